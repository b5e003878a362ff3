import pytest

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from ooxml_numbering.references import stale_fields
from tests.support.word import NORMAL, TRACKED, abstract, bookmark, docx, field, num, paragraph, run, table

ARTICLES = (("upperRoman", "Article %1."), ("decimalZero", "Section %1.%2"), ("lowerLetter", "(%3)"))
DOTTED = (("decimal", "%1."), ("lowerLetter", "%2."), ("lowerRoman", "%3."))
BRACKETED = (("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "(%3)"))
HEADING = NORMAL + '<w:style w:type="paragraph" w:styleId="H1"><w:name w:val="heading 1"/></w:style>'


def target(text="Pay the price.", **options):
    return paragraph(bookmark("_Ref1", run(text)), **options)


def cite(instruction="REF _Ref1 \\r \\h", result="99", **options):
    return paragraph(run("See clause ") + field(instruction, result) + run(" for more."), **options)


def clause(level=0):
    return paragraph("Some words.", level=level)


def results(data):
    return [stale.right for stale in stale_fields(load(data))]


def findings(data):
    return [finding for finding in on.check(data).findings if finding.type.endswith("-reference")]


@pytest.mark.parametrize(
    ("levels", "switches", "expected"),
    [
        (BRACKETED, "\\n", "(i)"),
        (BRACKETED, "\\w", "1(a)(i)"),
        (BRACKETED, "\\r", "1(a)(i)"),
        (BRACKETED, "\\w \\n", "(i)"),
        (BRACKETED, '\\w \\d "-"', "1-(a)-(i)"),
        (BRACKETED, "\\w \\p", "1(a)(i) above"),
        (BRACKETED, "\\w \\* Upper", "1(A)(I)"),
        (DOTTED, "\\w", "1.a.i"),
        (ARTICLES, "\\w", "Section I.01(a)"),
        (ARTICLES, "\\w \\t", "I.01(a)"),
        (ARTICLES, "\\w \\* Lower \\* MERGEFORMAT", "section i.01(a)"),
    ],
)
def test_switches_decide_the_form_of_the_number(levels, switches, expected):
    blocks = clause(0), clause(1), target(level=2), cite(f"REF _Ref1 {switches}", level=0)
    assert results(docx(*blocks, numbering=abstract(levels=levels) + num())) == [expected]


def test_a_relative_number_leaves_out_what_the_field_shares_with_its_target():
    blocks = clause(0), clause(1), target(level=2), cite(level=2), cite(), cite(level=1)
    assert results(docx(*blocks)) == ["(a)", "(a)", "1.1(a)"]


def test_a_field_before_its_target_says_below():
    assert results(docx(cite("REF _Ref1 \\r \\p", "1 above"), target(level=0))) == ["1 below"]
    assert results(docx(cite("REF _Ref1 \\p", "above"), target(level=0))) == ["below"]


@pytest.mark.parametrize(("switches", "stored"), [("\\r", "\u200e1"), ("\\r", "1."), ("\\r \\p", "1 oben")])
def test_differences_that_mean_nothing_to_a_reader_are_not_stale(switches, stored):
    assert findings(docx(target(level=0), cite(f"REF _ref1 {switches}", stored))) == []


def test_a_number_with_more_or_less_context_still_names_its_clause():
    assert findings(docx(clause(0), clause(1), target(level=2), cite(result="1.1(a)", level=2))) == []


def test_a_bookmark_after_a_listnum_field_cites_that_field():
    run_in = paragraph(field("LISTNUM NumberDefault \\l 5") + bookmark("_Ref1", run(" Pay the price.")), level=0)
    assert results(docx(run_in, cite("REF _Ref1 \\n"))) == ["(a)"]


def test_a_stale_field_is_reported_with_both_numbers_and_its_target():
    [finding] = findings(docx(clause(), target(level=0), cite(result="1", level=0)))
    assert (finding.type, finding.severity, finding.location) == ("stale-reference", "error", "3")
    assert (finding.label, finding.expected, finding.paragraph_index, finding.span) == ("1", "2", 2, (11, 12))
    assert [related.paragraph_index for related in finding.related] == [1]


def test_fields_are_judged_in_tables_notes_and_headers():
    simple = paragraph(f'<w:fldSimple w:instr=" REF _Ref1 \\r ">{run("7")}</w:fldSimple>')
    note = f'<w:footnote w:id="2">{cite()}</w:footnote>'
    data = docx(target(level=0), table([simple]), footnotes=note, header=cite())
    assert sorted(finding.part for finding in findings(data)) == ["document", "footnotes", "header"]


def test_a_field_within_a_field_gives_one_finding():
    nested = cite(result=field("REF _Ref1 \\r", "4"))
    assert [finding.type for finding in findings(docx(target(level=0), nested))] == ["stale-reference"]
    assert [finding.type for finding in findings(docx(clause(), nested))] == ["broken-reference"]


def test_a_deleted_field_is_not_judged():
    assert findings(docx(target(level=0), paragraph(f"<w:del {TRACKED}>{field('REF _Gone', '4')}</w:del>"))) == []


def test_a_locked_field_is_only_noted_and_never_refreshed():
    locked = cite().replace('w:fldCharType="begin"', 'w:fldCharType="begin" w:fldLock="1"')
    data = docx(target(level=0), locked)
    assert [finding.severity for finding in findings(data)] == ["info"]
    assert results(data) == []


def test_a_target_without_a_number_is_reported_but_zero_is_never_offered_for_writing():
    data = docx(target(), cite(result="4"))
    assert [(finding.type, finding.expected) for finding in findings(data)] == [("stale-reference", "0")]
    assert results(data) == []
    assert [finding.type for finding in findings(docx(target(), cite(result="0")))] == ["broken-reference"]


def test_an_empty_field_is_filled_unless_a_number_is_typed_beside_it():
    assert results(docx(target(level=0), cite(result=None))) == ["1"]
    assert results(docx(target(level=0), paragraph(run("See 1") + field("REF _Ref1 \\r")))) == []


@pytest.mark.parametrize(
    "content",
    [
        field("REF _Gone \\r", "4.2"),
        field("PAGEREF _Gone \\h", "7"),
        field("NOTEREF _Gone", "3"),
        field('HYPERLINK \\l "_Gone"', "the price"),
        field("REF _Gone \\r", "Error! Reference source not found."),
        field("REF _Ref1 \\r", "Fehler! Verweisquelle konnte nicht gefunden werden."),
        f'<w:hyperlink w:anchor="_Gone">{run("see ")}{field("PAGEREF _Gone", "7")}</w:hyperlink>',
        run("See clause Error! Reference source not found. for more."),
    ],
)
def test_a_lost_bookmark_or_an_error_text_is_one_broken_reference(content):
    assert [finding.type for finding in findings(docx(target(level=0), paragraph(content)))] == ["broken-reference"]


@pytest.mark.parametrize(
    "content",
    [
        '<w:hyperlink w:anchor="_Gone"/>',
        f'<w:hyperlink w:anchor="_top">{run("Back")}</w:hyperlink>',
        field('HYPERLINK "other.docx" \\l "_Gone"', "there"),
        field('LINK Excel.Sheet.12 "prices.xlsx" "Sheet1!R1C1"', "12"),
        run("Word may show “Error! Reference source not found.” here."),
    ],
)
def test_links_that_need_no_bookmark_and_quoted_error_texts_are_sound(content):
    assert findings(docx(paragraph(content))) == []


def caption(stored, switches="", name="Table", marked=False):
    label = run(f"{name} ") + field(f"SEQ {name} {switches}", stored)
    return paragraph((bookmark("_Ref1", label) if marked else label) + run(": Prices"))


@pytest.mark.parametrize(
    ("switches", "expected"),
    [("", "2"), ("\\c", "1"), ("\\r 7", "7"), ("\\* ROMAN", "II"), ("\\* alphabetic", "b"), ("\\h", "")],
)
def test_seq_fields_are_replayed(switches, expected):
    assert results(docx(caption("1"), caption("1", name="Figure"), caption("99", switches, name="TABLE"))) == [expected]


def test_a_sequence_restarts_after_a_heading_when_told_to():
    heading = paragraph("Prices", style="H1")
    blocks = heading, caption("1", "\\s 1"), caption("2", "\\s 1"), heading, caption("3", "\\s 1")
    assert results(docx(*blocks, styles=HEADING)) == ["1"]


def test_one_copied_caption_is_one_finding_however_many_fields_it_puts_out():
    data = docx(caption("1"), caption("1"), caption("2", marked=True), cite("REF _Ref1 \\h", "Table 2"))
    [finding] = findings(data)
    assert (finding.paragraph_index, finding.label, finding.expected) == (1, "1", "2")
    assert [related.paragraph_index for related in finding.related] == [2, 3]
    assert results(data) == ["2", "3", "Table 3"]


def test_a_field_that_repeats_words_is_judged_by_their_numbers_only():
    assert results(docx(caption("1", marked=True), cite("REF _Ref1 \\h", "Table 4"))) == ["Table 1"]
    assert results(docx(target("Liability"), cite("REF _Ref1 \\h", "Limits of liability"))) == []


def test_a_bookmark_with_no_end_after_its_start_does_not_exist():
    start, end = '<w:bookmarkStart w:id="1" w:name="_Ref1"/>', '<w:bookmarkEnd w:id="1"/>'
    for marks in (start, end + start):
        data = docx(paragraph(run("Pay") + marks + run(" it."), level=0), cite(result="1"))
        assert [finding.type for finding in findings(data)] == ["broken-reference"]


def test_the_first_start_of_a_name_counts_where_only_a_later_one_is_closed():
    first = paragraph(run("Price") + '<w:bookmarkStart w:id="7" w:name="_Ref1"/>', level=0)
    assert findings(docx(first, target(), cite(result="1"))) == []
