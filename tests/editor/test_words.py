"""An edit loses no words, and takes no address for more than it says."""

import pytest

import ooxml_numbering as on
from tests.editor.contracts import CLAUSES, automatic, edited, typed
from tests.support.word import TRACKED, paragraph, run, table

SOURCE = automatic(*CLAUSES, ">The Buyer may (a) pay, (b) object or (c) wait for 130 days.")
DELETION = f"<w:del {TRACKED}><w:r><w:delText>secret</w:delText></w:r></w:del>"


@pytest.mark.parametrize("words", ["Signed by ____Name____ here.", "The price is 5*3*2 pounds.", "2025. It is due."])
def test_blanks_products_and_years_are_not_markdown(words):
    assert words in edited(SOURCE, lambda editor: editor.insert(f"Fees:\n\n{words}", after="5.2"))[0]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda editor: editor.delete("5.2(b)"), "item within the words of 5.2"),
        (lambda editor: editor.delete("3.1 and 3.2"), "Name one clause"),
        (lambda editor: editor.delete("3.1-3.2"), "Name one clause"),
        (lambda editor: editor.delete("3 (Secrecy)"), "3 is “Liability”"),
        (lambda editor: editor.insert("3.3 The cap is annual.", after="3.2"), "Leave out the number"),
        (lambda editor: editor.replace("5.2", "30 days", "45 days"), "No paragraph"),
        (lambda editor: editor.replace("5.1", "law", "a\0b"), "control character"),
        (lambda editor: editor.insert(typed("Schedule 1", "1. Audit", "2. Books"), after="2"), "A schedule"),
        (lambda editor: editor.insert(typed("AUDIT RIDER", "7. Audit", "7.1 Keep books."), after="2"), "AUDIT RIDER"),
        (lambda editor: editor.insert(automatic("Audit", ">" + run("Keep ") + DELETION), after="2"), "tracked changes"),
    ],
)
def test_a_step_that_would_do_more_than_it_says_is_refused(step, message):
    with pytest.raises(on.EditError, match=message):
        edited(SOURCE, step)


def test_a_file_that_cannot_be_brought_in_names_its_step():
    with pytest.raises(on.EditError, match=r"Step 1 .*Strict"):
        edited(automatic(*CLAUSES, strict=True), lambda editor: editor.insert(automatic("Audit", "Books"), after="2"))


def test_a_heading_is_reworded_by_its_number():
    found, _, _ = edited(SOURCE, lambda editor: editor.replace("3", "3. Liability", "3. Losses"))
    assert found[10:12] == ["3. Losses", "3.1 Liability is capped at the fees."]


def test_the_heading_of_the_next_clause_is_not_deleted():
    source = automatic(*CLAUSES[:13], paragraph(run("Confidential matters", "<w:b/>")), *CLAUSES[13:])
    assert edited(source, lambda editor: editor.delete("3.2"))[0][12:14] == ["Confidential matters", "4. Secrecy"]


def test_a_clause_that_ends_in_a_table_moves_to_the_front():
    editor = on.Editor(automatic(*CLAUSES, table([paragraph("Cap"), paragraph("See clause 3.1")])))
    editor.move("5", before="1")
    assert [(each.old, each.new) for each in editor.save(None).updated] == [("3.1", "4.1")]


def test_a_new_sub_clause_takes_the_new_level_of_a_clause_that_a_later_step_moves():
    found, _, _ = edited(
        SOURCE, lambda editor: (editor.insert("It is annual.", under="3"), editor.move("3", under="2"))
    )
    assert [each.split()[0] for each in found[10:14]] == ["2.4", "(a)", "(b)", "(c)"]


def test_a_schedule_is_inserted_before_another():
    schedules = map(paragraph, ["Schedule 1", "1. Charges", "2. Rates", "Schedule 2", "1. Staff", "2. Hours"])
    source = automatic(*CLAUSES, *schedules)
    found, _, _ = edited(source, lambda editor: editor.insert("Words mean what they say.", before="Schedule 1"))
    assert found[18:21] == ["Schedule 1", "Words mean what they say.", "Schedule 2"] and "Schedule 3" in found
