"""Drafting that looks wrong and is right. Where a pattern has a faulty twin, that twin must still be found."""

import pytest

from tests.support.findings import citations, explanation, findings, found, typed
from tests.support.word import TRACKED, abstract, field, num, paragraph, run, table

BODY = """
1. Supply
1.1 The Grower shall deliver the crop.
1.2 The Buyer shall collect it.
2. Price
2.1 The price is due on delivery.
2.2 Interest runs on late sums.
"""
TEXT = "The parties shall act in good faith."
CENTRED = '<w:jc w:val="center"/>'


def items(labels):
    return "\n".join(f"{label}\t{TEXT}" for label in labels.split()) + "\n"


# Each pattern, with words from the reason that `outline --explain` must give.
SOUND = {
    "a schedule restarts": (
        BODY + "Schedule 1\n" + items("1. 2.") + "SCHEDULE\xa02 – Fees\n" + items("1.1 1.2"),
        "opens a list in “SCHEDULE 2”",
    ),
    "an annex has no number": (BODY + "[ANNEX: Rates]\n" + items("1. 2."), "opens a list in “ANNEX”"),
    "parts restart in every schedule": (
        BODY
        + ("Schedule {}\n[Part 1:]\n" + items("1. 2.") + "PART 2\n" + items("1. 2.")).format(1)
        + ("Schedule {}\nPart 1\n" + items("1. 2.")).format(2),
        "opens a list in “Schedule 2, Part 1”",
    ),
    "a part heads an annex": (
        "Part A\n" + items("1. 2.") + "Part B\n" + items("1. 2.") + "Part B - ANNEX 1\n" + items("1. 2."),
        "opens a list in “ANNEX 1”",
    ),
    "numbers run on through parts": (
        "Part 1\n" + items("1. 2.") + "Part 2\n" + items("3. 4."),
        "numbers such clauses straight through",
    ),
    "a second instrument": (
        BODY + "NOTICE OF EXERCISE\nTo the Company\nThe holder gives notice as follows.\n" + items("1. 2."),
        "excused: a title stands before it",
    ),
    "a cover note": (items("1. 2.") + "Terms of Supply\n" + BODY, "is a preliminary one"),
    "parties and recitals": (
        "Between\n" + items("1. 2.") + "Background\n" + items("(A) (B)") + "It is agreed:\n" + BODY,
        "a lead-in or a definition",
    ),
    "definitions": (
        "1. Definitions\n“Crop” means:\n"
        + items("(a) (b)")
        + "Season means\n"
        + items("(a) (b)")
        + "2. Price\nIt is fixed.",
        "a lead-in or a definition",
    ),
    "two lists in one clause": (
        "1. The Grower shall:\n" + items("(a) (b)") + "In winter the Grower shall also:\n" + items("(a) (b)"),
        "a lead-in or a definition",
    ),
    "each article restarts": (
        "ARTICLE I\n" + items("1. 2.") + "ARTICLE II\n" + items("1. 2."),
        "II.1, under II: its number is typed, and opens a list",
    ),
    "articles in words": (
        "FIRST: The name is Orchard.\nSECOND: The shares are these.\n"
        + items("A. B.")
        + "THIRD: It lasts for ever.\n"
        + items("A. B."),
        "THIRD.A, under THIRD: its number is typed, and opens a list",
    ),
    "an enclosed charter": (
        items("1.")
        + "2. The charter is restated to read as follows:\nARTICLE I\n"
        + items("1. 2. 3.")
        + "ARTICLE II\n"
        + items("1. 2. 3. 4.")
        + "* * *\n"
        + items("3. 4."),
        "clause 3: its number is typed, and follows 2",
    ),
    "a typed contents page": (
        "Contents\n1. Supply\t1\n2. Price\t2\nSchedule 1\t5\n" + BODY + "Schedule 1\n" + items("1."),
        "a line of a contents page",
    ),
    "a contents page without pages": ("Contents\n1. Supply\n2. Price\n" + BODY, "a line of a contents page"),
    "a list of exhibits": (
        BODY
        + "The exhibits are these.\nExhibit A – Map\nExhibit B – Rates\n"
        + items("3.")
        + "EXHIBIT A\n"
        + items("1. 2.")
        + "EXHIBIT B\n"
        + items("1."),
        "“Exhibit B” is no label: it stands in a list of headings",
    ),
    "a quoted amendment": (
        items("1.")
        + "2. Clause 7.3 of the lease is replaced by the following:\n"
        + "    “7.3 The rent is due monthly.\n    7.4 It is paid by transfer.”\n"
        + items("3."),
        "the lead-in amends another text",
    ),
    "two languages in turn": (
        "1. Supply\n1. Lieferung\n" + items("1.1 1.1 1.2 1.2") + "2. Price\n2. Preis\n" + items("2.1 2.1"),
        "beside 2.1 in a second language",
    ),
    "insertions": (items("4. 5. 5A. 5A.1 5A.2 5A.2.1 6."), "is inserted after 5"),
    "statutory insertions": (
        items("1. 1ZA. 1A. 2. 3. 3B. 4. (a) (aa) (b)") + "5. Rent is due.\n5 bis. So is tax.\n" + items("6."),
        "is inserted after 1ZA",
    ),
    "reserved numbers": (
        items("1. 2.") + "3. [Reserved]\n4. Not used\n5-9 Reserved\n" + items("10."),
        "marked as reserved",
    ),
    "a label still to be settled": (
        items("1. 1.1") + f"1.[[2]/[3]]. {TEXT}\n[1.3. {TEXT}]\n" + items("1.4"),
        "printed in the gap",
    ),
    "limbs that stand for their number": (items("1. 2. 3. 4.a. 4.b. 5."), "It implies 4, which is not printed"),
    "a label after an instruction": (f"[Alternative 1: A. {TEXT}]\n" + items("B. C."), "opens a list late"),
    "the letter l for the digit": (BODY + "SCHEDULE 1\n" + items("l. 2. 3."), "printed in the gap"),
    "a first child run in": (
        "1. Supply\n1.1 Delivery. (a) The Grower shall deliver.\n" + items("(b) (c) 1.2"),
        "follows 1.1(a)",
    ),
    "i as a letter and as a numeral": (
        items("1. (a) (b) (c) (d) (e) (f) (g) (h) (i) (ii) (i) (j)"),
        "1(h)(i), under 1(h): its number is typed, and opens a list",
    ),
    "x and y as two limbs": (
        items("1.") + "2. The term ends on the earlier of (x) the harvest or (y) the first frost.",
        "clause 2: its number is typed, and follows 1",
    ),
    "capitals without I and O": (items("A. B. C. D. E. F. G. H. J. K. L. M. N. P."), "leaves those letters out"),
    "the Russian alphabet": (items("а) б) в) г) д) е) ж) з) и) к)"), "follows (и)"),
    "doubled letters": (
        items(" ".join(f"({letter})" for letter in [*"abcdefghijklmnopqrstuvwxyz", "aa", "bb"])),
        "follows (aa)",
    ),
    "letters that count on": (
        items(" ".join(f"({letter})" for letter in [*"abcdefghijklmnopqrstuvwxyz", "aa", "ab", "ac"])),
        "follows (ab)",
    ),
    "annexes named after clauses": (
        BODY + "".join(f"Annex {number}\n{TEXT}\n" for number in ("1.1", "1.4", "7.4.2", "8.2")),
        "Annex 7.4.2: its number is typed, and opens a list",
    ),
    "numbers that are no labels": (
        items("1.")
        + "7.5 Man Hours, worked on one day.\n1953 was a wet year.\n"
        + "(print)\n(Date)\n5G networks are excluded.\n"
        + items("2."),
        "“1953” is no label: it may be an amount, a date or a year",
    ),
    "a sentence about a schedule": (
        BODY + "Schedule 2 sets out the rates.\nSection 42, Housing Act\n" + items("3."),
        "the subject of its sentence",
    ),
    "an author's initial": (items("1.") + "2. K. Orchard Limited, Notes on Pruning", "“K.” is no second label"),
    "a telephone number": (items("1.") + "2. (171) 555-0100", "“(171)” is no second label"),
    "a letter as an answer": ("1. d.\n2. e.", "“d.” is no second label"),
    "a scale": ("1\n2\n3\n4\n5", "page numbers or a scale"),
    "a lone first limb": (items("1. (a) 2."), "1(a), under 1: its number is typed, and opens a list"),
    "a bare parent": (items("1. (a)") + "(b)\n" + items("(i) (ii) (c)"), "(b) is excused: it heads what comes next"),
    "a title on the line below": (
        "Article 1\nSupply\n" + TEXT + "\nArticle 2\nPrice\n" + TEXT,
        "Article 2 is excused: it heads what comes next",
    ),
    "lines to fill in": ("1. ______\n2. ______\n3. ______", "follows 2"),
    "tick boxes": (
        items("1.") + "( x ) Monthly\n( ) Yearly\n( x ) By transfer\n" + items("2."),
        "opens with no number",
    ),
    "group headings": (
        "A. Supply\n" + items("1. 2.") + "B. Price\n" + items("3. 4.") + "C. Notices\n" + items("5."),
        "numbers such clauses straight through",
    ),
    "a list inside one like it": (
        items("1. (a)") + f"    (a)\t{TEXT}\n    (b)\t{TEXT}\n" + items("(b)"),
        "at a deeper level or indent",
    ),
    "local lists under headings": (
        "1.0 Scope\n" + items("1. 2. 3.") + "2.0 Terms\n2.1 Price\n" + items("1. 2.") + "2.2 Tax\n" + items("1."),
        "clause 2.0: its number is typed, and follows 1.0",
    ),
    "placeholder numbers": (
        f"__.1.4 The Grower shall:\n{items('(a) (b)')}__.1.5 So:\n{items('(a) (b)')}XXX. Rider",
        "a lead-in or a definition",
    ),
    "questions and answers": (
        items("1.") + "Q: When?\nA: Today.\nQ: Where?\nA: Here.\n" + items("2."),
        "“Q:” is no label: it may be a code",
    ),
    "parents that are never printed": (
        "Supply\n" + items("1.1 1.2") + "Price\n" + items("2.1 2.2"),
        "It implies 2, which is not printed",
    ),
    "numbers under a lettered heading": (
        items("1. 2.")
        + "FOURTH: The shares are these.\nA. COMMON STOCK\n"
        + items("1. 2.")
        + "B. PREFERRED STOCK\n"
        + items("1. 2."),
        "a list inside the clause before",
    ),
    "a letter as prefix": (
        "".join(f"{letter}. Heading\n" + items(f"{letter}.1 {letter}.2") for letter in "ABCDEFGHIJ"),
        "I.1, under I: its number is typed, and opens a list",
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_sound_drafting_gives_no_finding_and_says_why(name):
    lines, reason = SOUND[name]
    assert found(typed(lines)) == []
    assert reason in explanation(typed(lines))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (BODY + "Schedule 1\n" + items("1. 2. 3. 1. 2."), [("reset", "1")]),
        ("Schedule 1\nPart 1 Fees\n" + items("1.") + "Part 1 Tax\n" + items("1."), [("duplicate", "Part 1")]),
        ("Between\n" + items("(1) (3)") + "It is agreed:\n" + BODY, [("skip", "(2)")]),
        (items("1. (a) (b) (a) (b)"), [("reset", "1(a)")]),
        ("ARTICLE I\n" + items("1.1 1.2") + "ARTICLE II\n" + items("1.1 1.2"), [("reset", "1.1")]),
        (items("4. 5. 5A. 5A. 6."), [("duplicate", "5A")]),
        (items("4. 5. 6. 7. 5A. 8."), [("order", "5A")]),
        (items("a) b) c) d) e) f) g) h) j)"), [("skip", "(i)")]),
        (items("1. (a)") + "(b)\n" + items("(c)"), [("phantom", "1(b)")]),
        ("Article 1\nSupply\nArticle 2\nArticle 3\nPrice", [("phantom", "2")]),
    ],
)
def test_the_faulty_twin_of_a_pattern_is_found(lines, expected):
    assert found(typed(lines)) == expected


@pytest.mark.parametrize("instruction", ["[Use the following for fixed prices:]", "[Alternative 2:]", "OR", "[ODER]"])
def test_alternative_clauses_are_info_with_the_reason(instruction):
    (finding,) = findings(typed(BODY + f"{instruction}\n" + items("2.1 2.2 3.")))
    assert (finding.type, finding.severity) == ("reset", "info")
    assert "alternative" in finding.message


@pytest.mark.parametrize("labels", ["3. 7. 12. 19.", "100. 200. 300. 400."])
def test_an_extract_with_many_gaps_gives_no_error(labels):
    assert {finding.severity for finding in findings(typed(items(labels)))} <= {"info"}


@pytest.mark.parametrize(
    "before",
    ["Schedule 1 – Not used\n", "The schedules are:\nSchedule 1 – Map\nSchedule 2 – Fees\nSchedule 1\nA map.\n"],
)
def test_a_heading_straight_after_another_still_opens_its_scope(before):
    (finding,) = findings(typed(BODY + before + "Schedule 2 – Fees\n" + items("1. 2. 4.")))
    assert (finding.type, finding.scope) == ("skip", "Schedule 2")


def test_a_finding_names_its_scope():
    (finding,) = findings(typed(BODY + "Schedule 2\nPart A\n" + items("1.") + "Part B\n" + items("1. 1.1 1.3")))
    assert finding.place == "Schedule 2, Part B, 1.2"


@pytest.mark.parametrize("heading", ["Anlage 1", "Annexe 1", "Anexo I", "Приложение № 1", "נספח א", "附件一"])
def test_schedule_words_are_known_in_seven_languages(heading):
    (finding,) = findings(typed(BODY + f"{heading}\n" + items("1. 2. 4.")))
    assert (finding.type, finding.scope) == ("skip", heading)


def test_a_run_in_child_has_its_own_citation():
    lines = "1.1 Delivery. (a) The Grower shall deliver.\n" + items("(b)")
    assert citations(typed(lines)) == ["1.1", "1.1(b)"]


def test_continuous_numbers_are_cited_without_their_group_heading():
    assert citations(typed(SOUND["group headings"][0])) == ["A", "1", "2", "B", "3", "4", "C", "5"]


def cell(text="", **options):
    return paragraph(text, **options)


def test_two_languages_in_columns_are_followed_separately():
    def rows(left, right):
        return table(
            *([cell(f"{one}\t{TEXT}"), cell(f"{other}\t{TEXT}")] for one, other in zip(left, right, strict=True))
        )

    sound = ["1.", "1.1", "1.2", "2.", "2.1", "2.2"]
    assert found(rows(sound, sound)) == []
    assert "beside 2.2 in a second language" in explanation(rows(sound, sound))
    assert found(rows(sound, ["1.", "1.1", "1.2", "3.", "3.1", "3.2"])) == [("order", "3")]


def test_two_languages_in_turn_that_drift_apart_are_one_finding():
    assert found(typed(items("1. 1. 2. 2. 3. 3. 4. 5. 5. 6."))) == [("order", "5")]


def test_an_annex_in_one_of_the_two_languages_is_no_drift():
    assert found(typed(items("1. 1. 2. 2. 3. 3. 4. 4.") + "Annex 1\nAnlage 1\n" + items("1. 2."))) == []


def test_each_cell_may_hold_its_own_list_but_a_column_is_one_run():
    lists = table([typed(items("1. 2.")), typed(items("1. 2. 3."))], [typed(items("1. 2.")), cell(TEXT)])
    assert found(lists) == []
    assert "lies in another cell" in explanation(lists)
    assert found(table(*([cell(label), cell(TEXT)] for label in ("1.", "2.", "3.", "5.", "6.")))) == [("skip", "4")]


def test_values_and_typed_footnotes_in_a_table_are_no_labels():
    versions = [[cell("Report"), cell(version)] for version in ("1.0", "2.0", "1.0", "T1", "2 660", "2 611")]
    rows = [[cell(level=0), cell(TEXT)], [cell("4 Support is extra"), cell()], [cell(level=0), cell(TEXT)]]
    assert found(table(*versions), table(*rows)) == []
    assert "a value in a table" in explanation(table(*versions), table(*rows))


def test_a_number_cell_is_a_phantom_only_when_its_whole_row_is_empty():
    filled, empty = [cell(level=0), cell(TEXT)], [cell(level=0), cell()]
    assert found(table(filled, filled, filled)) == []
    assert "its text is in another cell of the row" in explanation(table(filled, filled, filled))
    assert found(table(filled, empty, filled)) == [("phantom", "2")]
    assert found(table(filled, filled, empty, empty)) == []


def test_an_automatic_word_label_may_have_its_title_below():
    numbering = abstract(levels=[("upperLetter", "Exhibit %1")]) + num()
    exhibit = paragraph(level=0) + paragraph("Map", properties=CENTRED)
    assert found(exhibit, exhibit, numbering=numbering) == []
    assert "opens the scope “Exhibit B”" in explanation(exhibit, exhibit, numbering=numbering)


def test_a_note_mark_on_a_label_is_no_part_of_it():
    heading = paragraph(run("EXHIBIT A") + '<w:r><w:footnoteReference w:id="86"/></w:r>')
    (finding,) = findings(typed(BODY), heading, typed(items("1. 3.")))
    assert finding.scope == "EXHIBIT A"


def test_an_invisible_label_restarts_the_level_below():
    numbering = abstract(levels=[("none", ""), ("lowerLetter", "(%2)")]) + num()
    group = paragraph(level=0) + paragraph(TEXT, level=1) * 2
    assert found(group, group, numbering=numbering) == []
    assert "a level with no visible number" in explanation(group, group, numbering=numbering)


@pytest.mark.parametrize(
    "between",
    [
        paragraph(level=0, properties="<w:sectPr/>"),
        paragraph(
            f"<w:del {TRACKED}><w:r><w:delText>Old</w:delText></w:r></w:del>",
            level=0,
            properties=f"<w:rPr><w:del {TRACKED}/></w:rPr>",
        ),
        paragraph("Price.", level=0, properties="<w:rPr><w:vanish/><w:specVanish/></w:rPr>") + paragraph(TEXT),
        paragraph("<w:r><w:drawing/></w:r>", level=0),
        paragraph("<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", level=0),
        paragraph(field("MERGEFIELD rent"), level=0),
        paragraph("<w:sdt><w:sdtContent/></w:sdt>", level=0),
        paragraph(f"<w:ins {TRACKED}>{run(TEXT)}</w:ins>", level=0),
        paragraph(level=0) + table([cell(TEXT)]),
    ],
    ids=["section break", "deleted", "style separator", "picture", "equation", "field", "control", "inserted", "table"],
)
def test_a_paragraph_with_no_plain_text_need_not_be_a_phantom(between):
    assert found(paragraph(TEXT, level=0), between, paragraph(TEXT, level=0)) == []


def test_number_fields_count_as_labels():
    def exhibit():
        return paragraph(run("Exhibit ") + field(r"AUTONUMLGL \e")) + typed(items("1. 2."))

    first_child = paragraph(run("Delivery. ") + field(r"LISTNUM \l 3") + run(f" {TEXT}"), level=1)
    assert found(paragraph("Supply", level=0), first_child, paragraph(TEXT, level=2), exhibit(), exhibit()) == []


def test_a_gap_left_by_hidden_paragraphs_is_info():
    hidden = paragraph(level=0, properties="<w:rPr><w:vanish/></w:rPr>")
    assert found(paragraph(TEXT, level=0), hidden, paragraph(TEXT, level=0)) == [("skip", "2", "info")]
