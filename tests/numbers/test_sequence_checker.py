import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ooxml_numbering.numbers.sequence import Policy, Sibling, find_breaks


def breaks(ordinals, **policy):
    found = find_breaks([Sibling(ordinal) for ordinal in ordinals], policy=Policy(**policy))
    return [(item.kind, item.position, item.expected) for item in found]


@pytest.mark.parametrize(
    ("ordinals", "expected"),
    [
        ([1, 2, 3], []),
        ([0, 1, 2], []),
        ([1, 2, 2.04, 2.07, 3], []),
        ([1, 2, 2, 3], [("duplicate", 2, 3)]),
        ([1, 2, 2, 4], [("duplicate", 2, 3)]),
        ([1, 1, 2], [("duplicate", 1, 2)]),
        ([1, 2, 4, 5], [("skip", 2, 3)]),
        ([1, 2, 4, 4, 5], [("skip", 2, 3)]),
        ([3, 4], [("skip", 0, 1)]),
        ([1, 2, 3, 1, 2, 3, 4], [("reset", 3, 4)]),
        ([1, 2, 3, 1, 2, 4], [("reset", 3, 4)]),
        ([1, 2, 3, 1, 2, 6], [("reset", 3, 4)]),
        ([1, 3, 2, 4], [("order", 1, 2)]),
        ([1, 2, 5, 3, 4, 6], [("order", 2, 3)]),
        ([1, 3, 4, 2, 5], [("order", 3, 5)]),
        ([1, 2, 9, 4], [("order", 2, 3)]),
        ([1, 2, 4, 5, 5, 6], [("skip", 2, 3), ("duplicate", 4, 6)]),
    ],
)
def test_each_cause_gives_one_break(ordinals, expected):
    assert breaks(ordinals) == expected


def test_a_policy_can_allow_a_late_start():
    assert breaks([7, 8], may_open_late=True) == []


def test_neighbours_with_one_wrong_prefix_are_one_break():
    steps = [Sibling(1, (10,)), Sibling(1, (1,)), Sibling(2, (1,)), Sibling(2, (10,))]
    (item,) = find_breaks(steps, parent=(10,))
    assert (item.kind, item.position, item.wrong_prefix) == ("reset", 1, True)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(5, 40), st.data())
def test_one_dropped_repeated_or_swapped_number_is_one_break(length, data):
    sound = list(range(1, length + 1))
    at = data.draw(st.integers(1, length - 2))
    swapped = [*sound[:at], sound[at + 1], sound[at], *sound[at + 2 :]]
    assert breaks(sound[:at] + sound[at + 1 :]) == [("skip", at, at + 1)]
    assert breaks(sound[: at + 1] + sound[at:]) == [("duplicate", at + 1, at + 2)]
    assert breaks(swapped) == [("order", at, at + 1)]
