"""Clauses are matched through insertion, deletion, moving and rewording."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ooxml_numbering as on
from tests.drafts.drafting import SUPPLY, draft, paragraphs, with_audit
from tests.support.findings import typed
from tests.support.word import bookmark, docx, field, paragraph, run


def changes(old, new):
    return [
        (each.old and each.old.full_citation, each.new and each.new.full_citation, each.status, each.reworded)
        for each in on.compare(old, new).clauses
        if each.status != "same" or each.reworded
    ]


def test_a_draft_is_the_same_as_itself():
    comparison = on.compare(draft(SUPPLY), draft(SUPPLY))
    assert [each.status for each in comparison.clauses] == ["same"] * 11
    assert (comparison.findings, comparison.notes) == ([], [])


def test_an_insertion_renumbers_what_follows():
    assert changes(draft(SUPPLY), draft(with_audit(SUPPLY)))[:4] == [
        (None, "2", "added", False),
        (None, "2.1", "added", False),
        ("2", "3", "renumbered", False),
        ("2.1", "3.1", "renumbered", False),
    ]


def test_a_removed_clause_stands_where_it_was():
    new = SUPPLY.replace("  The Buyer shall pay each invoice in thirty days.\n", "")
    assert changes(draft(SUPPLY), draft(new)) == [("2.1", None, "removed", False), ("2.2", "2.1", "renumbered", False)]


def test_only_the_clause_that_moved_is_moved_though_it_was_reworded():
    ending = "Termination\n  Either party may end this agreement by notice.\n"
    new = ending.replace("by notice", "by written notice") + SUPPLY.replace(ending, "").lstrip()
    found = changes(draft(SUPPLY), draft(new))
    assert found[:2] == [("4", "1", "moved", False), ("4.1", "1.1", "moved", True)]
    assert {status for _, _, status, _ in found[2:]} == {"renumbered"}


def test_a_sub_clause_that_passes_a_heading_is_the_one_that_moved():
    interest = "  Interest runs on any late payment.\n"
    new = SUPPLY.replace(f"{interest}Insurance\n", f"Insurance\n{interest}")
    assert [each[:2] for each in changes(draft(SUPPLY), draft(new)) if each[2] == "moved"] == [("2.2", "3.1")]


def test_a_new_heading_is_known_by_its_sub_clauses():
    assert changes(draft(SUPPLY), draft(SUPPLY.replace("Price", "Charges"))) == [("2", "2", "same", True)]


def test_of_two_like_clauses_the_right_one_is_removed():
    buyer, seller = (f"  The {who} shall keep all the records of the {who} secret for six years.\n" for who in "AB")
    old, new = SUPPLY + buyer + seller, SUPPLY + seller.replace("six", "ten")
    assert changes(draft(old), draft(new)) == [("4.2", None, "removed", False), ("4.3", "4.2", "renumbered", True)]


def test_a_repeated_lead_in_goes_with_its_items():
    first, second = (f"  The Seller shall:\n    {duty}\n" for duty in ("stack the planks.", "sweep the floor."))
    assert changes(draft(SUPPLY + first + second), draft(SUPPLY + second)) == [
        ("4.2", None, "removed", False),
        ("4.2(a)", None, "removed", False),
        ("4.3", "4.2", "renumbered", False),
        ("4.3(a)", "4.2(a)", "renumbered", False),
    ]


def test_typed_numbers_match_automatic_ones():
    automatic = draft(SUPPLY)
    lines = "\n".join(f"{block.label} {block.text}" for block in on.outline(automatic).blocks)
    assert changes(docx(typed(lines)), automatic) == []


def test_a_bare_number_is_known_by_the_prose_under_it():
    def articles(*texts):
        return docx(*(paragraph(f"Article {n}") + paragraph(text) for n, text in enumerate(texts, 1)))

    rent, keys, end = "The rent is due monthly.", "The keys are returned at the end.", "Notice ends the lease."
    assert changes(articles(rent, keys, end), articles(rent, end)) == [
        ("2", None, "removed", False),
        ("3", "2", "renumbered", False),
    ]


def test_a_script_without_spaces_is_matched():
    def contract(*texts):
        return docx(*(paragraph(f"第{number}条 {text}") for number, text in zip("一二三", texts, strict=False)))

    rent, end = "承租人应当按月向出租人支付租金。", "任何一方可以提前三十日书面通知对方解除本合同。"
    found = changes(contract(rent, end), contract(rent, "房屋的维修由出租人负责。", end.replace("三十", "六十")))
    assert [each[2:] for each in found] == [("added", False), ("renumbered", True)]


def with_ids(texts, ids):
    pairs = zip(paragraphs(texts), ids, strict=True)
    return docx(*(each.replace("<w:p>", f'<w:p w14:paraId="{number:08X}">') for each, number in pairs))


def test_an_id_pairs_a_clause_that_was_written_afresh():
    new = SUPPLY.replace("Interest runs on any late payment.", "Overdue sums grow by four per cent.")
    assert changes(with_ids(SUPPLY, range(1, 12)), with_ids(new, range(1, 12))) == [("2.2", "2.2", "same", True)]
    assert {each[2] for each in changes(draft(SUPPLY), draft(new))} == {"added", "removed"}


def test_ids_that_only_count_up_are_not_trusted():
    counted = changes(with_ids(SUPPLY, range(1, 12)), with_ids(with_audit(SUPPLY), range(1, 14)))
    assert counted == changes(draft(SUPPLY), draft(with_audit(SUPPLY)))


@pytest.mark.parametrize(("number", "is_reworded"), [("3.2", False), ("4.1", True)])
def test_a_reference_that_follows_its_clause_is_no_rewording(number, is_reworded):
    old, new = f"{SUPPLY}  Clause 2.2 survives.", f"{with_audit(SUPPLY)}  Clause {number} survives."
    assert changes(draft(old), draft(new))[-1] == ("4.2", "5.2", "renumbered", is_reworded)


def test_a_refreshed_field_is_no_rewording():
    def cited(lines, shown):
        target = paragraph(bookmark("_Ref1", run("Rights survive.")), level=1)
        return draft(lines, target, paragraph(run("See clause ") + field(r"REF _Ref1 \r \h", shown), level=1))

    assert not any(each[3] for each in changes(cited(SUPPLY, "4.2"), cited(with_audit(SUPPLY), "5.2")))


def test_a_change_outside_the_clauses_is_noted():
    old, new = (docx(paragraph(f"Dated {day} May."), *paragraphs(SUPPLY)) for day in (1, 2))
    assert "differs too" in on.compare(old, new).notes[0]


@pytest.mark.parametrize("other", ["Pets\n  No dog may sleep upstairs.\nNoise\n  Music stops at midnight.", ""])
def test_unrelated_files_are_refused(other):
    unrelated = draft(other) if other else docx()
    with pytest.raises(on.UnrelatedDrafts, match="do not look like drafts of one document"):
        on.compare(draft(SUPPLY), unrelated)
    with pytest.raises(on.UnrelatedDrafts):
        on.check(unrelated, against=draft(SUPPLY))


def test_an_unreadable_draft_is_named(tmp_path):
    with pytest.raises(on.UnreadableDocument, match=r"The earlier draft, .*gone\.docx, cannot be read"):
        on.compare(tmp_path / "gone.docx", draft(SUPPLY))
    with pytest.raises(on.UnreadableDocument, match="The later draft cannot be read"):
        on.compare(draft(SUPPLY), b"not a document")


def test_a_comparison_can_be_sent_to_another_process():
    comparison = on.compare(draft(SUPPLY), draft(with_audit(SUPPLY)))
    assert pickle.loads(pickle.dumps(comparison)).to_dict() == comparison.to_dict()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 10_000))
def test_random_edits_are_traced(seed):
    chance = random.Random(seed)
    vocabulary = ["".join(chance.choices("bdfgklmnprstaeiou", k=6)) for _ in range(400)]
    old = [chance.choices(vocabulary, k=16) for _ in range(30)]
    order = [position for position in range(30) if chance.random() > 0.1]
    order.insert(chance.randrange(len(order)), order.pop(chance.randrange(len(order))))
    new = [
        [chance.choice(vocabulary) if at == position % 16 else word for at, word in enumerate(old[position])]
        for position in order
    ]
    comparison = on.compare(*(draft("\n".join(" ".join(words) + "." for words in side)) for side in (old, new)))
    assert [each.old.paragraph_index for each in comparison.clauses if each.new] == order
    assert sum(each.status == "moved" for each in comparison.clauses) == (order != sorted(order))
