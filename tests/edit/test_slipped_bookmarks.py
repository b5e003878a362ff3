"""A field whose old number fits its words keeps that number."""

import pytest

import ooxml_numbering as on
from tests.support.copies import anchored, annotated, audit, comments, fixed, seen
from tests.support.word import abstract, bookmark, docx, field, num, paragraph, run

REF = r"REF _Ref1 \r \h"
TESTING = paragraph(bookmark("_Ref1", run("Testing")), level=0)
INVOCATION = "Invocation of the recovery plan"


def contract(before, after, *, marked=TESTING, third=INVOCATION, stored="3"):
    """The bookmark is on clause 2, and the field shows 3."""
    citing = paragraph(run(before) + field(REF, stored) + run(after), level=1)
    return docx(paragraph("Purpose", level=0), marked, paragraph(third, level=0), paragraph("Review", level=0), citing)


SLIPPED = {
    "title": contract("Work moves to the spare site under clause ", f" ({INVOCATION})."),
    "sentence": contract("Once the recovery plan is invoked under clause ", ", work moves to the spare site."),
    "limb after": contract("See clause ", "(iii).", third="It shall (i) stop, (ii) move and (iii) start again."),
    "limb before": contract("See paragraph (ii) of clause ", ".", third="It shall (i) stop and (ii) move."),
}


@pytest.mark.parametrize("track_changes", [True, False])
@pytest.mark.parametrize("data", SLIPPED.values(), ids=list(SLIPPED))
def test_the_number_is_kept_with_a_comment(data, track_changes):
    copy, repairs = fixed(data, track_changes=track_changes)
    assert seen(copy) == seen(data)
    assert [words for _, words in anchored(copy).values()] == ["3"]
    assert "has slipped" in next(iter(comments(copy).values()))[0]
    assert not repairs.applied and "kept" in repairs.left[0].reason
    assert not audit(copy) - audit(data)


def test_the_finding_shows_both_headings():
    (finding,) = on.check(SLIPPED["title"]).findings
    assert (finding.type, finding.severity, finding.label, finding.expected) == ("stale-reference", "error", "3", "2")
    assert finding.message == f"The reference shows “3” ({INVOCATION}), but its bookmark has slipped to “2” (Testing)."
    assert "the title after it" in finding.cause and "F9" not in finding.advice


def test_a_bookmark_that_runs_on_into_the_clause_shown_has_slipped():
    opened = paragraph('<w:bookmarkStart w:id="1" w:name="_Ref1"/>' + run("Testing"), level=0)
    data = contract("See clause ", ".", marked=opened, third=run("Notices") + '<w:bookmarkEnd w:id="1"/>')
    assert seen(fixed(data)[0]) == seen(data)


def test_a_number_that_was_typed_over_is_in_doubt():
    data = contract("See clause ", ".", stored="9(___)")
    assert "may have slipped" in on.check(data).findings[0].message
    assert "may have slipped" in fixed(data)[1].references[0].message


@pytest.mark.parametrize("after", [" (Testing), once the recovery plan is invoked.", "."])
def test_a_field_that_nothing_ties_to_its_old_number_is_refreshed(after):
    copy, repairs = fixed(contract("See clause ", after))
    assert seen(copy)[-1] == f"4.1 See clause 2{after}"
    assert repairs.applied[0].action == "Refreshed the field. “3” becomes “2”."
    assert not comments(copy)


def test_a_field_that_shows_the_number_of_its_own_paragraph_is_only_stale():
    citing = paragraph(run("Invoices follow clause ") + field(REF, "1") + run(" and are paid monthly."), level=0)
    assert fixed(docx(citing, TESTING))[1].applied


def test_a_refresh_never_cuts_a_full_number_down_to_its_last_item():
    data = docx(
        paragraph("Pay", level=0),
        paragraph("The wage is made up of:", level=1),
        paragraph(bookmark("_Ref1", run("a basic wage; and")), level=0, num=2, left=2160),
        paragraph("an allowance.", level=0, num=2, left=2160),
        paragraph(run("Only the sum in clause ") + field(REF, "1.3(a)") + run(" counts."), level=1),
        numbering=abstract() + abstract(2, [("lowerLetter", "%1)")]) + num() + num(2, 2),
    )
    assert "will show only “a)”" in on.check(data).findings[0].message
    copy, repairs = fixed(data)
    assert seen(copy) == seen(data)
    assert "cut it short" in repairs.references[0].message


def test_the_comment_gives_the_numbers_that_other_repairs_leave():
    citing = paragraph(run("See clause ") + field(REF, "3") + run(f" ({INVOCATION})."))
    limbs = [paragraph(text, level=1) for text in ("Test it.", "", "Report on it.")]
    copy, repairs = fixed(docx(paragraph("Purpose", level=0), TESTING, *limbs, paragraph(INVOCATION, level=0), citing))
    assert len(repairs.applied) == 1 and "clause 3" in seen(copy)[-1]
    assert (
        f"It seems to mean “{INVOCATION}”. Insert it anew. Its bookmark is on “Testing”, which is 2."
        in repairs.references[0].message
    )


def test_annotating_keeps_the_comment():
    copy, _ = fixed(SLIPPED["title"])
    assert comments(copy).items() <= comments(annotated(copy)).items()
