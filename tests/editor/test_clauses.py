"""Clauses are inserted, deleted, moved and reworded, and numbers and references follow."""

import io
import random
import re

import pytest

import ooxml_numbering as on
from tests.editor.contracts import FORMS, contract, edited, lines
from tests.support.copies import comments


@pytest.fixture(params=FORMS)
def data(request):
    return contract(request.param)


def test_a_new_clause_has_its_heading_and_sub_clauses(data):
    text = "Each party shall:\n- keep records; and\n- show them under clause 3.1."
    found, result, _ = edited(data, lambda editor: editor.insert(text, after="Supply", heading="Audit"))
    assert found[5:11] == [
        "2. Audit",
        "2.1 Each party shall:",
        "(a) keep records; and",
        "(b) show them under clause 4.1.",
        "3. Payment",
        "3.1 The Customer shall pay within 30 days.",
    ]
    assert found[1].endswith("subject to clause 4.1.")
    assert found[-2] == "4.2 Nothing limits a claim under clause 1.2(b) or clause 3."
    assert not result.references
    assert ("", "2.") in [(each.old, each.new) for each in result.renumbered]


def test_a_reference_to_a_deleted_clause_is_listed_and_has_a_comment(data):
    found, result, copy = edited(data, lambda editor: editor.delete("2"))
    assert [line.split()[0] for line in found] == ["1.", "1.1", "1.2", "(a)", "(b)", "2.", "2.1", "2.2", "Signed"]
    assert found[1].endswith("subject to clause 2.1.")
    assert [(each.paragraph_index, each.location) for each in result.references] == [(10, "3.2")]
    [[headline, *_]] = comments(copy).values()
    assert "“Payment”, is deleted" in headline


def test_keeping_the_number_changes_no_other(data):
    found, result, _ = edited(data, lambda editor: editor.delete("2.1", keep_number=True))
    assert found == [line.replace("The Customer shall pay within 30 days.", "[Not used]") for line in lines(data)]
    assert [each.location for each in result.references] == ["2.2"]


def test_a_moved_clause_takes_its_sub_clauses_and_references(data):
    found, result, _ = edited(data, lambda editor: editor.move("Liability", before="1"))
    assert found[:5] == [
        "1. Liability",
        "1.1 Neither party owes more than the price.",
        "1.2 Nothing limits a claim under clause 2.2(b) or clause 3.",
        "2. Supply",
        "2.1 The Supplier shall deliver the goods, subject to clause 1.1.",
    ]
    assert found[-2] == "3.2 Interest runs on a sum that is late under clause 3.1."
    assert not result.references


def test_a_moved_clause_takes_the_level_of_its_new_place(data):
    found, _, _ = edited(data, lambda editor: editor.move("2", under="3"))
    assert found[5:11] == [
        "2. Liability",
        "2.1 Neither party owes more than the price.",
        "2.2 Nothing limits a claim under clause 1.2(b) or clause 2.3.",
        "2.3 Payment",
        "(a) The Customer shall pay within 30 days.",
        "(b) Interest runs on a sum that is late under clause 2.3(a).",
    ]


def test_every_citation_means_the_document_as_it_was_opened(data):
    def steps(editor):
        first = editor.insert("Words have their usual sense.", before="1", heading="Meaning")
        editor.insert("This clause 9 prevails.", under=first)
        editor.replace("2.1", "within 30 days", "within 45 days, despite clause 3.1")
        editor.move("1.2(a)", after="1.2(b)")

    found, result, _ = edited(data, steps)
    assert found[:3] == ["1. Meaning", "1.1 Words have their usual sense.", "1.2 This clause 1 prevails."]
    assert "3.1 The Customer shall pay within 45 days, despite clause 4.1." in found
    assert found[-2] == "4.2 Nothing limits a claim under clause 2.2(a) or clause 3."
    assert not result.references


def test_words_around_a_reference_are_replaced_without_it(data):
    found, _, _ = edited(
        data, lambda editor: editor.replace("2", "late under clause 2.1.", "due under clause 2.1 too.")
    )
    assert found[7] == "2.2 Interest runs on a sum that is due under clause 2.1 too."


def test_a_reference_is_replaced_or_taken_out_with_its_words(data):
    def steps(editor):
        editor.replace("2.2", "clause 2.1", "clause 3.1")
        editor.replace("1.1", ", subject to clause 3.1.", " at once.")
        editor.delete("2.1")
        editor.move("3", before="1")

    found, result, _ = edited(data, steps)
    assert "2.1 The Supplier shall deliver the goods at once." in found
    assert found[-2] == "3.1 Interest runs on a sum that is late under clause 1.1." and not result.references


def test_a_file_is_inserted_with_its_own_references(data):
    found, result, _ = edited(data, lambda editor: editor.insert(contract("typed references"), before="3"))
    assert found[8:10] == ["3. Supply", "3.1 The Supplier shall deliver the goods, subject to clause 5.1."]
    assert found[18] == "5.2 Nothing limits a claim under clause 3.2(b) or clause 4." and found[20] == "6. Liability"
    assert found[1].endswith("subject to clause 6.1.") and not result.references


def test_a_file_takes_the_level_of_its_place(data):
    found, _, _ = edited(data, lambda editor: editor.insert(contract("fields"), under="3"), audited=True)
    assert found[11:13] == ["3.3 Supply", "(a) The Supplier shall deliver the goods, subject to clause 3.5(a)."]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_steps_each_reference_leads_to_the_words_that_it_did(data, seed):
    chance, clauses = random.Random(seed), on.outline(data).clauses

    def steps(editor):
        for _ in range(4):
            one, other = chance.sample([each for each in clauses if len(each.parents) == seed % 2], 2)
            place = {chance.choice(["before", "after"]): other}
            editor.move(one, **place) if chance.random() < 0.6 else editor.insert("Time is of the essence.", **place)

    def targets(source):
        outline = on.outline(source)
        return sorted(
            (re.sub(r"\d\S*", "", each.sentence), outline.find(each.target).text) for each in outline.references
        )

    _, result, copy = edited(data, steps)
    assert targets(copy) == targets(data) and not result.references


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda editor: editor.delete("2.3"), r"Step 2 \(delete 2.3\): No one clause .* nearest: .*2\.2"),
        (lambda editor: editor.delete("Liabilty"), "nearest: 3 Liability"),
        (lambda editor: editor.move("3", under="3.1"), "in itself"),
        (lambda editor: editor.move("1.1", after="2"), r"Step 1 \(delete 1\) has deleted"),
        (lambda editor: editor.insert("More.", after="1.1"), "has deleted"),
        (lambda editor: editor.insert("More."), "exactly one of"),
        (lambda editor: editor.insert("Lead:\n(a) one", after="2"), "Leave out the number “.a.”"),
        (lambda editor: editor.insert("", after="2"), "needs a heading or some opening words"),
        (lambda editor: editor.insert("missing.docx", after="2"), "Step 2"),
        (lambda editor: editor.replace("2.1", "within 60 days", ""), "nearest are “within 30 days”"),
        (lambda editor: editor.replace("3", "clause", "section"), "2 times"),
    ],
)
def test_a_step_that_cannot_be_done_says_what_would_work_and_changes_nothing(step, message):
    editor = on.Editor(contract("fields"))
    editor.delete("1")
    before = editor.save(None)
    with pytest.raises(on.EditError, match=message):
        step(editor)
    assert editor.save(None) == before


def test_a_clause_that_was_given_new_text_is_not_deleted_with_it():
    editor = on.Editor(contract("fields"))
    editor.move("3.1", under="2")
    with pytest.raises(on.EditError, match=r"Step 1 \(move 3.1\) has put a clause in it"):
        editor.delete("2")


def test_a_step_that_fails_when_it_is_carried_out_is_named_and_nothing_is_written(tmp_path):
    editor = on.Editor(contract("fields"))
    editor.delete("1.2")
    editor.replace("3.2", "(b)", "(a)")
    with pytest.raises(on.EditError, match=r"Step 2 \(replace in 3.2\): A field"):
        editor.save(tmp_path / "copy.docx")
    assert not list(tmp_path.iterdir())


def test_with_no_steps_the_copy_is_the_source(data):
    assert not on.Editor(data).save(copy := io.BytesIO()).changed
    assert copy.getvalue() == data


def test_the_source_is_never_the_destination(tmp_path):
    (source := tmp_path / "lease.docx").write_bytes(contract("fields"))
    with pytest.raises(on.WriteError):
        on.Editor(source).save(source, overwrite=True)
