"""Fields and contents pages are refreshed; typed references that are not to be updated get comments."""

import pytest

import ooxml_numbering as on
from tests.support.copies import anchored, annotated, audit, comments, find, fixed, seen, tree
from tests.support.word import NORMAL, TRACKED, bookmark, docx, field, paragraph, run

BOTH_WAYS = pytest.mark.parametrize("track_changes", [True, False])
SUPPLY, EMPTY = paragraph("Supply", level=0), paragraph(level=0)
PAYMENT = paragraph(bookmark("_Ref1", run("Payment")), level=0)
TERM = paragraph("Term", level=0)
REF = r"REF _Ref1 \r \h"
HEADING = (
    '<w:style w:type="paragraph" w:styleId="H1"><w:name w:val="heading 1"/>'
    '<w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
)


def citing(content):
    return paragraph(run("See clause ") + content + run(" too."))


def with_contents(listed, *headings):
    """A TOC field with an entry for each of ``listed``, then the headings; an empty one is a phantom."""
    opening, closing = field(r'TOC \o "1-1" \h', "<w:r/>").split("<w:r/>")
    lines = [
        f'<w:hyperlink w:anchor="_Toc{text.split()[1]}">{run(text + chr(9) + "1")}</w:hyperlink>' for text in listed
    ]
    body = [
        paragraph(bookmark(f"_Toc{text}", run(text), number) if text else "", style="H1", level=0)
        for number, text in enumerate(headings)
    ]
    return docx(
        paragraph(opening + lines[0]), *map(paragraph, lines[1:]), paragraph(closing), *body, styles=NORMAL + HEADING
    )


@BOTH_WAYS
@pytest.mark.parametrize(
    "stale",
    [
        field(REF, "7"),
        field(REF, run("7", "<w:b/>") + run(".1")),
        field(REF, ""),
        field(REF),
        f'<w:fldSimple w:instr="{REF}">{run("7")}</w:fldSimple>',
        f'<w:fldSimple w:instr="{REF}"/>',
        f"<w:ins {TRACKED}>{field(REF, '7')}</w:ins>",
        field(REF, "7").replace("</w:r><w:r>", ""),
    ],
)
def test_a_stale_result_is_refreshed_and_stays_a_field(stale, track_changes):
    data = docx(SUPPLY, PAYMENT, citing(stale))
    copy, repairs = fixed(data, track_changes=track_changes)
    assert seen(copy)[2] == "See clause 2 too."
    assert on.check(copy).findings == []
    assert [applied.action.endswith(" becomes “2”.") for applied in repairs.applied] == [True]
    assert not audit(copy) - audit(data)


def test_each_of_two_like_fields_has_its_own_action():
    _, repairs = fixed(docx(SUPPLY, PAYMENT, citing(field(REF, "7") + run(" and ") + field(REF, "7"))))
    assert [applied.action for applied in repairs.applied] == ["Refreshed the field. “7” becomes “2”."] * 2


def test_chapter_numbers_in_captions_and_references_to_notes_are_refreshed():
    number = field(r"STYLEREF 1 \s", "1") + run("-") + field(r"SEQ Table \* ARABIC \s 1", "4")
    mark = bookmark("_Ref2", '<w:r><w:footnoteReference w:id="5"/></w:r>')
    data = docx(
        *(paragraph(text, style="H1", level=0) for text in ("Supply", "Payment")),
        paragraph(run("Table ") + number + run(": Fees") + mark),
        paragraph(run("See note ") + field(r"NOTEREF _Ref2 \h", "3")),
        styles=NORMAL + HEADING,
        footnotes=f'<w:footnote w:id="5">{paragraph("Net of tax.")}</w:footnote>',
    )
    copy, repairs = fixed(data)
    assert seen(copy)[2:4] == ["Table 2-1: Fees", "See note 1"]
    assert [applied.finding.message for applied in repairs.applied] == [
        "The chapter number shows “1”, but its heading is now “2”.",
        "The Table number shows “4”, but counts as “1”.",
        "The reference shows “3”, but its note is now “1”.",
    ]


def test_a_direction_is_written_afresh_after_an_error_text():
    stale = field(r"REF _Ref1 \r \p \h", "Error! Reference source not found.")
    assert seen(fixed(docx(SUPPLY, PAYMENT, citing(stale)))[0])[-1] == "See clause 2 above too."


def test_fields_in_notes_and_headers_are_refreshed():
    note = f'<w:footnote w:id="5">{citing(field(REF, "7"))}</w:footnote>'
    marked = paragraph('<w:r><w:footnoteReference w:id="5"/></w:r>')
    copy, _ = fixed(docx(SUPPLY, PAYMENT, marked, footnotes=note, header=citing(field(REF, "8"))))
    assert seen(copy)[3:] == ["See clause 2 too."] * 2


def test_captions_are_counted_again():
    captions = [paragraph(run("Table ") + field(r"SEQ Table \* ARABIC", stored) + run(": Fees")) for stored in "113"]
    assert seen(fixed(docx(*captions))[0]) == [f"Table {number}: Fees" for number in (1, 2, 3)]


@pytest.mark.parametrize("chosen", [on.Settings(), on.Settings(select=["phantom"])])
def test_a_field_follows_the_clause_that_a_repair_renumbers(chosen):
    copy, _ = fixed(docx(SUPPLY, EMPTY, PAYMENT, citing(field(REF, "3"))), settings=chosen)
    assert seen(copy)[-1] == "See clause 2 too."


def test_a_field_that_a_repair_makes_right_again_is_not_touched():
    copy, repairs = fixed(docx(SUPPLY, EMPTY, PAYMENT, citing(field(REF, "2"))))
    assert not find(tree(copy), "ins")
    assert [applied.action for applied in repairs.applied][1:] == [
        "Mended by another repair: “2” is right as it stands."
    ]


def test_stale_fields_are_left_when_their_type_is_ignored():
    copy, _ = fixed(
        docx(SUPPLY, EMPTY, PAYMENT, citing(field(REF, "7"))), settings=on.Settings(ignore=["stale-reference"])
    )
    assert seen(copy) == ["1. Supply", "2. Payment", "See clause 7 too."]


def test_a_repair_that_would_strand_a_locked_field_is_left():
    locked = field(REF, "3").replace('"begin"', '"begin" w:fldLock="1"')
    data = docx(SUPPLY, EMPTY, PAYMENT, citing(locked))
    copy, repairs = fixed(data)
    assert copy == data
    assert "stale-reference" in repairs.left[0].reason


def test_one_unsafe_repair_does_not_hold_back_the_others():
    locked = field(REF, "3").replace('"begin"', '"begin" w:fldLock="1"')
    limbs = [paragraph(text, level=1) for text in ("Pay monthly.", "", "Pay on time.")]
    copy, repairs = fixed(docx(SUPPLY, EMPTY, PAYMENT, *limbs, citing(locked)))
    assert seen(copy)[:5] == ["1. Supply", "2. ", "3. Payment", "3.1 Pay monthly.", "3.2 Pay on time."]
    assert (len(repairs.applied), len(repairs.left)) == (1, 1)


def test_a_broken_reference_is_left():
    _, repairs = fixed(docx(SUPPLY, citing(field(REF, "2"))))
    assert [left.finding.type for left in repairs.left] == ["broken-reference"]


@BOTH_WAYS
def test_the_numbers_on_a_contents_page_follow_a_repair(track_changes):
    data = with_contents(["1.\tSupply", "3.\tPayment", "4.\tTerm"], "Supply", "", "Payment", "Term")
    copy, _ = fixed(data, track_changes=track_changes)
    assert seen(copy)[:3] == ["1.\tSupply\t1", "2.\tPayment\t1", "3.\tTerm\t1"]
    assert not audit(copy) - audit(data)


def test_a_contents_page_that_lacks_a_heading_is_left_for_word_to_update():
    _, repairs = fixed(with_contents(["1.\tSupply", "2.\tTerm"], "Supply", "Payment", "Term"))
    assert "updating in Word" in {left.finding.type: left.reason for left in repairs.left}["stale-toc"]


@BOTH_WAYS
def test_a_typed_reference_whose_target_moves_gets_a_comment_if_it_is_not_to_be_updated(track_changes):
    data = docx(SUPPLY, EMPTY, PAYMENT, TERM, paragraph("See clause 3 and clause 1."))
    copy, repairs = fixed(data, track_changes=track_changes, update_references=False)
    assert seen(copy)[-1] == "See clause 3 and clause 1."
    assert [words for _, words in anchored(copy).values()] == ["clause 3"]
    (lines,) = comments(copy).values()
    assert "“Payment”, which was 3 and is now 2" in lines[1]
    assert [(moved.paragraph_index, moved.text) for moved in repairs.references] == [(4, "clause 3")]


def test_a_reference_to_a_number_that_was_used_twice_gets_a_comment():
    clauses = ["1.\tSupply", "2.\tPayment", "2.\tTerm", "3.\tIt is subject to clause 2."]
    _, repairs = fixed(docx(*map(paragraph, clauses)), update_references=False)
    (moved,) = repairs.references
    assert "“Term”" in moved.message and "“Payment”" in moved.message


def test_annotating_keeps_the_comments_of_a_repair():
    copy, _ = fixed(docx(SUPPLY, EMPTY, PAYMENT, TERM, paragraph("See clause 3.")), update_references=False)
    assert comments(copy) and comments(copy).items() <= comments(annotated(copy)).items()


def test_a_repair_that_would_leave_a_typed_reference_dangling_is_left():
    data = docx(SUPPLY, EMPTY, PAYMENT, paragraph("See clause 1, clause 3 and this clause 4.", level=0))
    copy, repairs = fixed(data, update_references=False)
    assert copy == data
    assert "clause 4" in repairs.left[0].reason
