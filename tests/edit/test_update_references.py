"""Typed references follow their clauses, and never on a guess."""

import io

import pytest

import ooxml_numbering as on
from tests.support.copies import anchored, annotated, audit, comments, find, fixed, seen, tree
from tests.support.word import TRACKED, docx, field, paragraph, run

BOTH_WAYS = pytest.mark.parametrize("track_changes", [True, False])
CLAUSES = {
    "Supply": "Supply. The Supplier shall deliver the goods to the warehouse.",
    "Audit": "Audit. Each party shall keep a register of visitors.",
    "Payment": "Payment. The Customer shall settle every invoice within a month.",
    "Term": "Term. This agreement lasts for three years from signature.",
    "Notices": "Notices. Letters go by courier to the registered office.",
    "Law": "Law. The courts of England decide any dispute.",
    "-": "",
}
OLD, NEW = "Supply Payment Term Notices Law", "Supply Audit Payment Term Notices Law"
PHANTOM = "Supply - Payment Term Notices Law"


def contract(names, *closing):
    return docx(*(paragraph(CLAUSES[name], level=0) for name in names.split()), *map(paragraph, closing))


@BOTH_WAYS
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("See clause 2.", "See clause 3."),
        ("See Sections 1, 2 and 3.", "See Sections 1, 3 and 4."),
        ("See clauses 2 to 4 above.", "See clauses 3 to 5 above."),
        ("See clause 2 of the Companies Act 2006.", "See clause 2 of the Companies Act 2006."),
    ],
)
def test_a_reference_follows_its_clause_from_the_earlier_draft(before, after, track_changes):
    old, new = contract(OLD, before), contract(NEW, before)
    copy, repairs = fixed(new, against=old, track_changes=track_changes)
    assert seen(copy)[-1] == after
    assert not repairs.left and not comments(copy)
    assert not audit(copy) - audit(new)


def test_only_the_number_is_changed_and_it_keeps_its_formatting():
    citing = run("See clause ") + run("2", "<w:b/>") + run(" too.")
    copy, repairs = fixed(contract(NEW, citing), against=contract(OLD, citing))
    (inserted,) = find(tree(copy), "ins")
    assert "".join(inserted.itertext()) == "3" and find(inserted, "b")
    assert [(each.text, each.old, each.new) for each in repairs.updated] == [("clause 2", "2", "3")]
    assert repairs.applied[0].action == "Rewrote the reference. “2” becomes “3”."


def test_nothing_is_rewritten_if_the_caller_says_so():
    new = contract(NEW, "See clause 2.")
    copy, repairs = fixed(new, against=contract(OLD, "See clause 2."), update_references=False)
    assert copy == new
    assert "not to be updated" in repairs.left[0].reason


def test_a_reference_to_a_removed_clause_gets_a_comment():
    old, new = contract(NEW, "See clause 2 and clause 3."), contract(OLD, "See clause 2 and clause 3.")
    repairs = on.fix(new, buffer := io.BytesIO(), against=old)
    assert seen(copy := buffer.getvalue())[-1] == "See clause 2 and clause 2."
    assert list(anchored(copy).values()) == [(5, "clause 2")]
    assert len(repairs.left) == 1


def inserting(content):
    inserted = paragraph(
        f"<w:ins {TRACKED}>{content}</w:ins>",
        level=0,
        properties=f"<w:rPr><w:ins {TRACKED.replace('900', '901')}/></w:rPr>",
    )
    first, *others = (paragraph(CLAUSES[name], level=0) for name in OLD.split())
    return docx(first, inserted, *others, paragraph("See clause 2."))


def test_tracked_changes_serve_as_the_earlier_draft():
    assert seen(fixed(inserting(run(CLAUSES["Audit"])))[0])[-1] == "See clause 3."


@pytest.mark.parametrize("update_references", [True, False])
def test_a_reference_that_a_repair_makes_right_again_is_not_touched(update_references):
    old, new = contract(OLD, "See clause 3."), contract(PHANTOM, "See clause 3.")
    copy, repairs = fixed(new, against=old, update_references=update_references)
    assert seen(copy) == seen(old)
    assert len(repairs.applied) == 2 and not comments(copy)


@BOTH_WAYS
def test_references_follow_the_clauses_that_a_repair_moves(track_changes):
    data = contract(PHANTOM, "See clause 1, clause 3 and clause 6 above.")
    copy, repairs = fixed(data, track_changes=track_changes)
    assert seen(copy)[-1] == "See clause 1, clause 2 and clause 5 above."
    assert not repairs.left and not comments(copy)


def test_a_phantom_that_is_cited_is_left():
    data = contract(PHANTOM, "See clause 2.", "See clause 4.")
    copy, repairs = fixed(data)
    assert copy == data
    assert [choice.name for choice in repairs.left[0].choices] == ["remove", "remove-keep-references", "not-used"]


@pytest.mark.parametrize("update_references", [True, False])
def test_a_reference_whose_title_has_the_new_number_already_is_left_in_silence(update_references):
    copy, _ = fixed(contract(PHANTOM, "See clause 3 (Term)."), update_references=update_references)
    assert seen(copy)[-1] == "See clause 3 (Term)."
    assert not comments(copy)


def test_where_one_reference_has_the_new_number_the_others_have_it_too():
    copy, repairs = fixed(contract(PHANTOM, "See clause 3 (Term).", "See clause 4."))
    assert seen(copy)[-5:] == [f"3. {CLAUSES['Term']}", *seen(copy)[-4:-2], "See clause 3 (Term).", "See clause 4."]
    assert not repairs.left and not comments(copy)


def test_references_from_before_and_after_the_fault_hold_back_those_that_show_neither():
    data = contract(PHANTOM, "See clause 3 (Term).", "See clause 3 (Payment).", "See clause 5.")
    _, repairs = fixed(data)
    assert "Nothing shows whether" in repairs.left[0].reason


def test_a_number_that_was_used_twice_and_is_cited_is_not_guessed():
    data = docx(*map(paragraph, ["1.\tSupply", "2.\tPayment", "2.\tTerm", "3.\tIt is subject to clause 2."]))
    copy, repairs = fixed(data)
    assert copy == data
    assert "More than one clause" in repairs.left[0].reason


def test_a_reference_that_only_a_repair_gives_a_target_needs_no_comment():
    clauses = [f"{number}.\t{CLAUSES[name]}" for number, name in zip("1224", OLD.split(), strict=False)]
    copy, repairs = fixed(docx(*map(paragraph, [*clauses, "See clause 3."])))
    assert repairs.applied and not comments(copy)


def test_a_misdirected_reference_follows_its_title():
    copy, _ = fixed(contract(OLD, "See clause 2 (Term)."))
    assert seen(copy)[-1] == "See clause 3 (Term)."


def test_a_reference_that_never_led_anywhere_does_not_hold_back_the_others():
    closing = ("See clauses 2, 3, 4 and 5.", "See clause 2(z) and clause 7.")
    on.fix(contract(NEW, *closing), copy := io.BytesIO(), against=contract(OLD, *closing))
    assert seen(copy.getvalue())[-2] == "See clauses 3, 4, 5 and 6."


def test_an_inferred_edit_never_sends_a_reference_away_from_its_title():
    data = contract("Supply Payment Term", "See clause 2 (Supply).", "See clause 4 (Payment).")
    assert seen(fixed(data)[0])[-1] != "See clause 3 (Payment)."


def test_a_number_that_may_belong_to_a_statute_is_not_rewritten():
    closing = ("Article 9 of the Treaty on European Union applies.", "The Article 4 process has begun.")
    assert seen(fixed(contract(PHANTOM, *closing))[0])[-1] == closing[-1]


def test_a_reference_to_a_clause_that_a_refreshed_field_renumbers_is_pointed_out():
    numbers = [field("SEQ Clause", stored) for stored in "1245"]
    clauses = [
        paragraph(number + run(f".\t{CLAUSES[name]}")) for number, name in zip(numbers, OLD.split(), strict=False)
    ]
    data = docx(*clauses, paragraph("See clause 4."))
    assert [moved.text for moved in fixed(data, update_references=False)[1].references] == ["clause 4"]
    assert seen(fixed(data)[0])[-1] == "See clause 3."


def test_a_copy_that_was_repaired_without_its_references_can_be_updated_later():
    copy, _ = fixed(contract(PHANTOM, "See clause 4."), update_references=False)
    assert seen(fixed(copy)[0])[-1] == "See clause 3."


def test_annotating_against_an_earlier_draft_marks_the_reference():
    copy = annotated(contract(NEW, "See clause 2."), against=contract(OLD, "See clause 2."))
    assert [index for index, _ in anchored(copy).values()] == [6]


@pytest.mark.parametrize("write", [on.fix, on.annotate])
def test_the_earlier_draft_is_never_overwritten(write, tmp_path):
    old = tmp_path / "old.docx"
    old.write_bytes(contract(OLD))
    with pytest.raises(on.WriteError):
        write(io.BytesIO(contract(NEW)), old, against=old)
    assert old.read_bytes() == contract(OLD)
