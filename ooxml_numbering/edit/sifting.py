"""Find the edits that hold together, in a few trials."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

Edit = TypeVar("Edit", bound=Hashable)

ROUNDS = 6
"""Each round reads the whole document, so their number must not grow with the number of edits."""


def sift(edits: Sequence[Edit], test: Callable[[list[Edit]], Mapping[Edit, str]]) -> dict[Edit, str]:
    """Try all the edits together, and again without those that fail, until the rest pass. Returns why each failed.

    ``test`` makes the edits that it is given, and returns those that it blames, each with the reason. Unless all have
    failed, its last call was the one that passed.
    """
    refused: dict[Edit, str] = {}
    reason = ""
    for _ in range(ROUNDS):
        rest = [edit for edit in edits if edit not in refused]
        if not rest or not (blamed := test(rest)):
            return refused
        refused |= blamed
        reason = next(iter(blamed.values()))
    return dict.fromkeys(edits, reason) | refused
