"""The numbers of figures, tables and equations."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.read.load import load
from ooxml_numbering.rules import captions
from tests.support.reading import abstract_of, item, list_level, style, text_box
from tests.support.word import NORMAL, abstract, bookmark, docx, field, num, paragraph, run, table

PROSE = "The readings were taken at noon."
STYLES = NORMAL + style("caption")
MATH = "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>"


def document(*lines, **options):
    """Each line stands after a sentence, so that line n has index 2n + 1."""
    blocks = (paragraph(PROSE) + (line if line.startswith("<w:") else paragraph(line)) for line in lines)
    return docx(*blocks, **{"styles": STYLES} | options)


def findings(source, language=None):
    return list(captions.find(Analysis(load(source), on.Settings(language=language))))


def found(*lines, language=None, **options):
    listed = findings(document(*lines, **options), language)
    return [(each.type, each.label, each.expected, *[each.severity] * (each.severity == "info")) for each in listed]


def titled(word, *numbers):
    return [f"{word} {number}: Site {'x' * place}" for place, number in enumerate(numbers)]


def counted(stored, code="SEQ Figure", title=": Site"):
    return paragraph(run("Figure ") + field(code, str(stored)) + run(title), style="caption")


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ("1 2 4", ("skip", "4", "3")),
        ("1 2 2 3", ("duplicate", "2", "3")),
        ("1 2 3 2 4 5 2 6", ("duplicate", "2", "4")),
        ("1 3 2 4", ("order", "3", "2")),
        ("1 2 1 4", ("reset", "1", "3")),
        ("I II IV", ("skip", "IV", "III")),
        ("A B D", ("skip", "D", "C")),
        ("1-1 1-2 2-1 2-3", ("skip", "2-3", "2-2")),
        ("1.1 1.2 2.2", ("skip", "2.2", "2.1")),
        ("A1 A2 A2", ("duplicate", "A2", "A3")),
        ("1 4 7 7 12", ("skip", "4", "2", "info")),
        ("2 3", ("skip", "2", "1", "info")),
        ("1 2 3 1 2", ("reset", "1", "4", "info")),
    ],
)
def test_a_break_in_typed_captions_is_one_finding(numbers, expected):
    assert found(*titled("Table", *numbers.split())) == [expected]


@pytest.mark.parametrize(
    "lines",
    [
        titled("Table", 1, 2, "2a", "2b", 3),
        titled("Table", "1(a)", "1(b)", 2),
        titled("Table", "1-1", "1-2", "2-3", "4-4"),
        titled("Table", 1, 2, "A.1", "A.2", 3),
        titled("Table", 7),
        ["Table 1: Rates", "Figure 1: Site", "Chart 1: Sales", "Table 2: Hours", "Fig. 2. Yard", "Figure 3 Gate"],
        ["Table 1: Rates", "Table 1 (continued)", "Table 1: Rates (cont.)", "Table 2: Hours"],
        ["Table 1: Rates", "Table 1 shows the rates.", "Table 2: Hours"],
        ["Figure 1: The yard is shown below, with its gates, its sheds and its well:", "Figure 1: Yard"],
        ["Figure 1: Site", "Figures 2 and 3: Before and after", "Figure 4: Gate"],
        ["Table 2", "Table 1: Rates", "Table 2: Hours", "Table 1"],
        ["1. Rent", "Table 1: Rates", "2. Term", "Table 1: Days"],
        ["Figure 1: Site\tFigure 2: Yard", "Figure 3: Gate"],
        ["Table 1: Rates\t4", "Table 2: Hours\t9", "Table 1: Rates", "Table 2: Hours"],
        ["".join(map(paragraph, titled("Table", 1, 2, 3))), *titled("Table", 1, 2, 3)],
        ["1. Rent", "2. Term", *titled("Table", 1, 2), "Schedule 1", "1. Rates", "2. Hours", *titled("Table", 1, 2)],
        ["1. Rent", "1.1 Sum", "1.2 Day", "Table 1.2: Days", "2. Term", "2.1 Start", "2.2 End", "Table 2.2: Ends"],
        ["Figure 1: Site", paragraph(text_box(paragraph("Figure 3: Gate"))), "Figure 2: Yard"],
        [counted(1), counted(1, r"SEQ Figure \c"), counted(5, r"SEQ Figure \r 5")],
        [counted(1, title=bookmark("_Ref1", run(""))), paragraph(field("REF _Ref1", "Figure 1")), counted(2)],
    ],
    ids=lambda lines: " ".join(line[:9] for line in lines)[:50],
)
def test_sound_captions_are_silent(lines):
    assert found(*lines) == []


def test_a_typed_caption_among_counted_ones_repeats_a_number():
    assert found(counted(1), "Figure 2: Yard", counted(2)) == [("duplicate", "2", "3")]


def test_a_stale_field_is_the_only_finding():
    source = document(counted(1), counted(2), counted(4))
    assert (findings(source), [each.type for each in on.check(source).findings]) == ([], ["stale-reference"])


def test_any_word_makes_a_series_in_the_caption_style():
    plates = [paragraph(line, style="caption") for line in titled("Plate", 1, 3)]
    assert found(*plates) == [("skip", "3", "2")]


def test_a_chapter_prefix_is_that_of_its_chapter():
    lines = ["1. Site", *titled("Figure", "1-1", "1-2"), "2. Soil", "Figure 2-1: Clay", "3. Water", "Figure 2-1: Wells"]
    assert found(*lines) == [("order", "2-1", "3-1")]


@pytest.mark.parametrize("title", [" Figure 1: Site", ": Figure 7. Site"])
def test_a_second_label_is_a_duplicate(title):
    (finding,) = findings(document(counted(1, title=title)))
    assert (finding.type, finding.label) == ("duplicate", title.strip(": ")[:8])


def test_a_list_can_give_the_label():
    numbering = abstract_of(list_level(0, "Figure %1.")) + num()
    lines = item(content="Site"), item(content="Figure 2: Yard"), "See Figure 2 and Figure 3."
    assert found(*lines, numbering=numbering) == [("duplicate", "Figure 2", None), ("dangling-reference", "3", None)]


@pytest.mark.parametrize(
    "equation",
    [
        lambda number: paragraph(MATH + run(f"\t({number})")),
        lambda number: paragraph(f"y = {number}x\t({number})"),
        lambda number: table([paragraph(MATH), paragraph(f"({number})")]),
    ],
    ids=["math", "text", "table"],
)
def test_equations_are_a_series(equation):
    lines = *map(equation, (1, 2, 4)), "It follows from Equation (2) and Eq. 6."
    assert found(*lines) == [("skip", "4", "3"), ("dangling-reference", "6", None)]


@pytest.mark.parametrize(
    ("language", "word"),
    [
        ("de", "Abb."),
        ("fr", "Tableau"),
        ("ru", "Рисунок"),
        ("tr", "ŞEKİL"),
        ("vi", "Biểu đồ"),
        ("ko", "그림"),
        ("he", "איור"),
    ],
)
def test_captions_in_other_languages(language, word):
    assert found(*titled(word, 1, 2, 4), language=language) == [("skip", "4", "3")]


def test_captions_without_spaces():
    assert found("图1 总平面", "图1所示为总平面。", "图2 剖面", "图4 立面", language="zh") == [("skip", "4", "3")]


def test_a_missing_caption_is_one_finding_however_often_it_is_cited():
    (finding,) = findings(document(*titled("Table", 1, 2), "See Tables 2 and 3.", "The rates in Table 3 apply."))
    assert (finding.type, finding.severity, finding.paragraph_index) == ("dangling-reference", "warning", 5)
    assert [(each.paragraph_index, each.message[:4]) for each in finding.related] == [(7, "Also")]


def test_a_reference_into_a_gap_goes_with_the_gap():
    (finding,) = findings(document(*titled("Table", 1, 3), "See Table 2."))
    assert (finding.type, finding.related[-1].paragraph_index) == ("skip", 5)


def test_a_reference_with_a_chapter_prefix():
    lines = *titled("Figure", "1-1", "1-2"), "See Figure 1-2 and Figure 1-3."
    assert found(*lines) == [("dangling-reference", "1-3", None)]


@pytest.mark.parametrize(
    "sentence",
    [
        "See Table 2(a) and table 1.",
        "See Table 4 of the Companies Act.",
        "See Figure 3.",
        "Source: census, Table 2, 2021",
        "See Table 4.1.",
        "See Tables 3, 4 and 5.",
    ],
)
def test_references_that_are_sound_or_not_ours(sentence):
    assert found(*titled("Table", 1, 2), sentence, numbering=abstract() + num()) == []


def test_no_error_after_content_that_was_not_read():
    lines = "Table 1: Rates", '<w:altChunk r:id="html"/>', "Table 3: Hours", "See Table 4."
    assert found(*lines) == [("skip", "3", "2", "info"), ("dangling-reference", "4", None, "info")]


def test_captions_in_markdown(tmp_path):
    lines = (
        "![Figure 1: Site](a.png)",
        "It is as shown in\nFigure 2. It is dry.",
        "*Figure 2: Yard*",
        "**Figure 4:** Gate",
    )
    (tmp_path / "report.md").write_text("\n\n".join(lines))
    assert [(each.type, each.expected) for each in findings(tmp_path / "report.md")] == [("skip", "3")]
