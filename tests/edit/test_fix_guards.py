"""Places that must not be changed, or not in the usual way."""

import io

import pytest

import ooxml_numbering as on
from tests.support.copies import anchored, annotated, audit, comments, find, fixed, seen, tree, value
from tests.support.word import NAMESPACES, TRACKED, abstract, bookmark, docx, field, num, paragraph, parts, run, zipped

BOTH_WAYS = pytest.mark.parametrize("track_changes", [True, False])
SUPPLY, EMPTY = paragraph("Supply", level=0), paragraph(level=0)
PAYMENT = paragraph(bookmark("_Ref1", run("Payment")), level=0)
STALE = field(r"REF _Ref1 \r \h", "7")
CONTROLS = {
    '<w:dataBinding w:xpath="/a" w:storeItemID="{1}"/>': "data",
    '<w15:dataBinding w:xpath="/a" w:storeItemID="{1}"/>': "data",
    '<w:lock w:val="contentLocked"/>': "locked",
    '<w:lock w:val="sdtContentLocked"/>': "locked",
    "<w:group/>": "locked",
}


def control(settings, content):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def typed(third):
    lines = [paragraph(f"{number}.\tThe Supplier shall deliver.") for number in (1, 2, 4)]
    return docx(*lines[:2], paragraph(third + run("\tThe Buyer shall pay.")), lines[2])


def text_box(*paragraphs):
    box = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    twin = box.replace('w:id="8"', 'w:id="9"')
    return paragraph(
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wps:txbx>{box}</wps:txbx></w:drawing>'
        f"</mc:Choice><mc:Fallback><w:pict><v:shape><v:textbox>{twin}</v:textbox></v:shape></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


@BOTH_WAYS
@pytest.mark.parametrize(("settings", "reason"), CONTROLS.items())
def test_nothing_is_changed_in_a_mapped_or_locked_control(settings, reason, track_changes):
    for data in (
        typed(control(settings, run("2."))),
        docx(SUPPLY, PAYMENT, paragraph(run("See ") + control(settings, STALE))),
        docx(control(settings, SUPPLY + EMPTY + PAYMENT)),
    ):
        copy, repairs = fixed(data, track_changes=track_changes)
        assert copy == data
        assert reason in repairs.left[0].reason


def test_a_control_that_only_cannot_be_deleted_is_repaired():
    copy, _ = fixed(typed(control('<w:lock w:val="sdtLocked"/>', run("2."))))
    assert seen(copy)[2] == "3.\tThe Buyer shall pay."


def test_a_repair_that_would_strand_a_field_in_a_locked_control_is_left():
    locked = control('<w:lock w:val="contentLocked"/>', field(r"REF _Ref1 \r \h", "3"))
    data = docx(SUPPLY, EMPTY, PAYMENT, paragraph(run("See ") + locked))
    assert fixed(data)[0] == data


def test_a_comment_on_a_paragraph_in_a_plain_text_control_stands_before_it():
    inner = control("<w:text/>", paragraph("Payment is due as set out in clause 9 of this Agreement."))
    copy = annotated(docx(SUPPLY, PAYMENT, paragraph("Term", level=0), inner, paragraph("End.")))
    assert [index for index, _ in anchored(copy).values()] == [2]
    assert next(iter(comments(copy).values()))[1].startswith("In the content control below: “Payment is due")


def test_a_note_says_when_no_paragraph_can_hold_a_comment():
    data = docx(control("<w:text/>", SUPPLY + EMPTY + PAYMENT))
    assert "No comments were written" in on.annotate(data, io.BytesIO()).notes[0]


def test_an_untracked_repair_leaves_a_paragraph_that_holds_somebody_elses_deletion():
    struck = f"<w:del {TRACKED}><w:r><w:delText>The old clause.</w:delText></w:r></w:del>"
    data = docx(SUPPLY, paragraph(struck, level=0), PAYMENT)
    copy, repairs = fixed(data, track_changes=False)
    assert copy == data
    assert "somebody else's tracked change" in repairs.left[0].reason


def test_an_untracked_repair_never_passes_for_somebody_elses_insertion():
    copy, repairs = fixed(typed(f"<w:ins {TRACKED}>{run('2.')}</w:ins>"), track_changes=False)
    inserted = {value(each, "author"): "".join(each.itertext()) for each in find(tree(copy), "ins")[:2]}
    assert inserted == {"Counsel": "2", "ooxml-numbering": "3"}
    assert "tracked" in repairs.notes[0]


@pytest.mark.parametrize(("enforcement", "deletions"), [("1", 1), ("0", 0)])
def test_enforced_tracking_is_obeyed(enforcement, deletions):
    settings = f'<w:documentProtection w:edit="trackedChanges" w:enforcement="{enforcement}"/>'
    copy, repairs = fixed(docx(SUPPLY, EMPTY, PAYMENT, settings=settings), track_changes=False)
    assert len(find(tree(copy), "del")) == len(repairs.notes) == deletions


def test_other_protection_gives_a_note():
    data = docx(SUPPLY, EMPTY, PAYMENT, settings='<w:documentProtection w:edit="readOnly" w:enforcement="1"/>')
    assert "protected" in on.fix(data, None).notes[0]


@BOTH_WAYS
def test_both_copies_of_a_text_box_get_a_repair(track_changes):
    data = docx(SUPPLY, PAYMENT, text_box(paragraph(bookmark("note", run("See "), 8) + STALE)))
    copy, _ = fixed(data, track_changes=track_changes)
    boxes = find(tree(copy), "txbxContent")
    assert ["".join(t.text for t in find(box, "t")) for box in boxes] == ["See 2", "See 2"]
    assert [value(find(box, "bookmarkStart")[0], "id") for box in boxes] == ["8", "9"]
    assert not audit(copy) - audit(data)


def test_both_copies_of_a_text_box_lose_a_phantom():
    items = (paragraph(text, level=0) for text in ("Deliver the goods.", "", "Pay the price."))
    copy, _ = fixed(docx(text_box(*items)), track_changes=False)
    assert [len(find(box, "p")) for box in find(tree(copy), "txbxContent")] == [2, 2]


@pytest.mark.parametrize("other_levels", [(), (("lowerLetter", "%2."),)])
def test_no_paragraph_loses_its_number_or_its_format(other_levels):
    numbering = abstract(1, (("decimal", "%1."), *other_levels)) + abstract(2) + num(1, 1) + num(2, 2)
    under = [paragraph(f"The {side} ground is dry.", level=1, num=2) for side in ("north", "south")]
    data = docx(paragraph("Site", level=0), *under, paragraph("Soil", level=0), *under, numbering=numbering)
    copy, repairs = fixed(data)
    assert copy == data
    assert "lacks a level" in repairs.left[0].reason


def test_an_embedded_document_is_never_edited_and_its_comments_stand_before_it():
    named = parts(paragraph("Terms"), paragraph("Annexed:"), '<w:altChunk r:id="chunk"/>', paragraph("End."))
    link = f'<Relationship Id="chunk" Type="{NAMESPACES["r"]}/aFChunk" Target="inner.docx"/></Relationships>'
    named["word/_rels/document.xml.rels"] = named["word/_rels/document.xml.rels"].replace("</Relationships>", link)
    data = zipped(named | {"word/inner.docx": docx(SUPPLY, EMPTY, PAYMENT)})
    copy, repairs = fixed(data)
    assert copy == data and "embedded" in repairs.left[0].reason
    assert [index for index, _ in anchored(annotated(data)).values()] == [1]


def test_a_subdocument_inside_a_paragraphs_text_is_never_edited():
    holder = f"<w:p><w:r><w:t>{EMPTY}{paragraph('Fees', level=0)}</w:t></w:r></w:p>"
    data = docx(SUPPLY, holder, PAYMENT)
    copy, repairs = fixed(data)
    assert copy == data
    assert any("embedded" in left.reason for left in repairs.left)
    assert {index for index, _ in anchored(annotated(data)).values()} == {1}
