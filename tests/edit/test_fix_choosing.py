"""Which repairs are made, how many replays that takes, and what is said about them."""

import io

import pytest

import ooxml_numbering as on
from ooxml_numbering.edit.version import Version
from tests.support.copies import anchored, comments, fixed, seen
from tests.support.word import abstract, bookmark, docx, field, num, paragraph, run

TEXT = "The Supplier shall deliver the goods on time."
EMPTY = paragraph(level=0)


def clause(text=TEXT, **options):
    return paragraph(text, level=0, **options)


SEVERAL = docx(
    clause("Supply"),
    EMPTY,
    clause(bookmark("_Ref1", run("Payment"))),
    EMPTY,
    clause("Term"),
    paragraph(run("See clause ") + field(r"REF _Ref1 \r \h", "9")),
)


def repaired(data, **options):
    buffer = io.BytesIO()
    return on.fix(data, buffer, **options), buffer.getvalue()


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ([], ["1. Supply", "2. ", "3. Payment", "4. ", "5. Term", "See clause 9"]),
        ([0], ["1. Supply", "2. Payment", "3. ", "4. Term", "See clause 9"]),
        ([1, 2], ["1. Supply", "2. ", "3. Payment", "4. Term", "See clause 3"]),
    ],
)
def test_only_the_findings_named_are_repaired(chosen, expected):
    ids = [on.check(SEVERAL).findings[position].id for position in chosen]
    repairs, copy = repaired(SEVERAL, only=ids)
    assert seen(copy) == expected
    assert [applied.finding.id for applied in repairs.applied] == ids
    assert [left.reason for left in repairs.left] == ["Not selected."] * (3 - len(ids))


def test_an_id_that_no_finding_has_is_refused():
    with pytest.raises(ValueError, match="no finding with the id abc-1"):
        on.fix(SEVERAL, None, only=["abc-1"])


def test_a_dry_run_says_which_numbers_each_repair_changes():
    applied = on.fix(SEVERAL, None).applied
    assert [[(change.old, change.new) for change in each.changes] for each in applied] == [
        [("2.", None), ("3.", "2.")],
        [("4.", None), ("5.", "3.")],
        [("9", "2")],
    ]
    assert applied[0].action == "Removed the empty numbered paragraph. “2.” goes, “3.” becomes “2.”."


@pytest.mark.parametrize("track_changes", [True, False])
def test_a_gap_in_typed_numbers_is_closed_only_with_a_comment(track_changes):
    copy, repairs = fixed(docx(*(paragraph(f"{n}.\t{TEXT}") for n in (1, 2, 3, 5, 6))), track_changes=track_changes)
    assert list(anchored(copy).values()) == [(3, "4.")]
    assert next(iter(comments(copy).values()))[0] == "Check that no clause was lost here: there was no 4."
    assert "“5.” becomes “4.”" in repairs.applied[0].action


def test_one_mistyped_number_is_no_gap():
    assert not comments(fixed(docx(*(paragraph(f"{n}.\t{TEXT}") for n in (1, 2, 4, 4, 5))))[0])


def schedules(count):
    """Each has a phantom. In every second one, its removal would leave a reference with no target."""
    blocks = [clause()] * 3
    for number in range(1, count + 1):
        cites = f" See paragraph 4 of Schedule {number}." if number % 2 else ""
        blocks += [
            paragraph(f"Schedule {number}"),
            *(clause(text, num=number + 1) for text in (TEXT + cites, "", TEXT, TEXT)),
        ]
    restarts = "".join(num(number + 1, start_at={0: 1}) for number in range(1, count + 1))
    return docx(*blocks, numbering=abstract() + num() + restarts)


def one_list(count):
    return docx(*[clause(f"{TEXT} See clause {2 * count + 1}."), EMPTY] * count, clause())


@pytest.mark.parametrize("contract", [schedules, one_list])
def test_the_number_of_replays_does_not_grow_with_the_refused_repairs(contract, monkeypatch):
    replays, after = [], Version.after
    monkeypatch.setattr(Version, "after", lambda *arguments: replays.append(1) or after(*arguments))
    counts = []
    for size in (20, 80):
        assert len(on.fix(contract(size), None, update_references=False).left) >= size // 2
        counts.append(len(replays) - sum(counts))
    assert counts[0] == counts[1]


def test_one_run_makes_every_safe_repair():
    _, repairs = fixed(schedules(60), update_references=False)
    assert [each.finding.scope for each in repairs.applied] == [f"Schedule {number}" for number in range(2, 61, 2)]
