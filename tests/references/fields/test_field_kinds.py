"""STYLEREF, a REF without its keyword, and fields that only look wrong."""

import io

import pytest

import ooxml_numbering as on
from tests.support.reading import abstract_of, in_list, item, list_level, style
from tests.support.word import NORMAL, abstract, bookmark, docx, field, num, paragraph, run

TARGET = item() + item(content=bookmark("_Ref1", run("Rent")))
CHAPTERS = {
    "styles": NORMAL + style("heading 1", in_list()),
    "numbering": abstract_of(list_level(0, "Chapter %1.")) + num(),
}
HEADING = paragraph("Site", style="heading 1")


def found(*blocks, **options):
    report = on.check(docx(*blocks, **options))
    fields = [each for each in report.findings if each.type in ("stale-reference", "broken-reference")]
    return [(each.type.partition("-")[0], each.severity, each.expected) for each in fields]


def citing(instruction, stored):
    return paragraph(run("See ") + field(instruction, stored))


@pytest.mark.parametrize(
    ("instruction", "stored", "expected"),
    [
        (r"STYLEREF 1 \s", "2", None), (r"STYLEREF 1 \s", "1", "2"),
        (r'STYLEREF "Heading 1" \n', "Chapter 1", "Chapter 2"),
        (r'STYLEREF "Überschrift 1" \s', "1", None), ("STYLEREF 1", "Other words", None),
    ],
)  # fmt: skip
def test_a_chapter_number_is_that_of_the_heading_above(instruction, stored, expected):
    findings = found(HEADING * 2, citing(instruction, stored), HEADING, **CHAPTERS)
    assert findings == [("stale", "error", expected)] * bool(expected)


def test_a_chapter_number_with_no_heading_above_is_that_of_the_first_below():
    assert found(citing(r"STYLEREF 1 \s", "1"), HEADING * 2, **CHAPTERS) == []


def test_a_chapter_that_has_no_number_shows_zero():
    assert found(HEADING, citing(r"STYLEREF 1 \s", "0"), styles=NORMAL + style("heading 1")) == [
        ("broken", "error", None)
    ]


def test_fix_refreshes_a_caption_and_the_reference_to_it():
    label = run("Figure ") + field(r"STYLEREF 1 \s", "1") + run("-") + field(r"SEQ Figure \s 1", "2")
    blocks = HEADING * 2, paragraph(bookmark("_Ref1", label)), citing("REF _Ref1", "Figure 1-2")
    copy = io.BytesIO()
    on.fix(docx(*blocks, **CHAPTERS), copy)
    assert [block.text for block in on.outline(copy).blocks][-2:] == ["Figure 2-1", "See Figure 2-1"]


def test_a_seq_field_can_cite_the_number_in_a_bookmark():
    counts = paragraph(field("SEQ Table", "1")), paragraph(bookmark("Rates", field("SEQ Table", "2")))
    assert found(citing("SEQ Table Rates", "1"), *counts) == [("stale", "error", "2")]


@pytest.mark.parametrize(
    ("instruction", "findings"),
    [(r"_Ref1 \r \h", [("stale", "error", "2")]), (r"_Ref9 \h", [("broken", "error", None)]), ("SEITE", [])],
)
def test_a_name_alone_is_a_reference(instruction, findings):
    assert found(TARGET, citing(instruction, "3")) == findings


def test_a_bookmark_that_a_field_sets_is_not_lost():
    assert found(paragraph(field("SET Price 5")), citing("REF Price", "5")) == []


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("Error! Reference source not found", None),
        ("no such clause", "2 above"),
        ("3 ci-dessus", "2 ci-dessus"),
        ("3 más arriba", "2 más arriba"),
    ],
)
def test_only_a_direction_is_kept_from_the_old_result(stored, expected):
    source, copy = docx(TARGET, citing(r"REF _Ref1 \r \p", stored)), io.BytesIO()
    on.fix(source, copy)
    assert on.outline(copy).blocks[-1].text == f"See {expected or '2 above'}"


@pytest.mark.parametrize("parent", [item() + item(1) * 2, paragraph("1.2\tRent")], ids=["automatic", "typed"])
@pytest.mark.parametrize(("stored", "is_stale"), [("1.2(a)", False), ("1.1(a)", True), ("1.2(b)", True)])
def test_a_target_in_a_list_of_its_own_may_be_cited_with_the_clause_above(parent, stored, is_stale):
    numbering = abstract() + abstract(2, [("lowerLetter", "%1)")]) + num() + num(2, 2)
    limb = item(num=2, content=bookmark("_Ref1", run("Gas")))
    assert bool(found(parent, limb, citing(r"REF _Ref1 \w", stored), numbering=numbering)) is is_stale


@pytest.mark.parametrize(("name", "count"), [("_Ref1", 0), ("_Ref9", 1)])
def test_a_dead_link_around_a_sound_field_is_no_fault(name, count):
    inner = field(rf"REF {name} \r \h", "2")
    assert len(found(TARGET, paragraph(f'<w:hyperlink w:anchor="gone">{inner}</w:hyperlink>'))) == count


def test_an_empty_field_after_a_stop_is_left_over():
    assert found(TARGET, paragraph(run("It is due.") + field(r"REF _Ref1 \r"))) == [("stale", "info", "2")]
