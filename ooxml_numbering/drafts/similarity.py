"""How alike two passages are, and which of their words differ."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel, LCSseq

from ooxml_numbering.language.scripts import UNSPACED

_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+|\s+|.", re.DOTALL)
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_LONGEST = 3000  # characters compared, since the cost grows with the square of the length
_MOST_TOKENS = 20_000
_RETOUCHED = 0.8
_SHORT = 60
_CHANCE = 0.45  # the share of their letters that two unrelated lines have in common
_FEWEST_KEPT = 5
_KEPT_WEIGHT = 0.7


class Piece(NamedTuple):
    """A stretch of one of two texts."""

    text: str
    changed: bool


def words_of(text: str) -> list[str]:
    """The words without case or punctuation. In a script with no spaces, each sign."""
    return _WORD.findall(text[:_LONGEST].casefold())


def similarity(old: Sequence[str], new: Sequence[str]) -> float:
    """From 0 to 1, for two lists of words. A text that was only added to, or only cut, stays like itself."""
    if not old or not new:
        return float(not old and not new)
    common, shorter = LCSseq.similarity(old, new), min(len(old), len(new))
    score = 2 * common / (len(old) + len(new))
    if shorter >= _FEWEST_KEPT:
        return max(score, _KEPT_WEIGHT * (common / shorter) ** 2)
    one, other = " ".join(old), " ".join(new)
    if max(len(one), len(other)) > _SHORT:
        return score
    return max(score, (Indel.normalized_similarity(one, other) - _CHANCE) / (1 - _CHANCE))  # Licence, License


def share_kept(piece: str, whole: str) -> float:
    """From 0 to 1, how many of a text's words stand in another, in their order."""
    words = words_of(piece)
    return LCSseq.similarity(words, words_of(whole)) / (len(words) or 1)


def is_retouched(old: str, new: str) -> bool:
    """Whether nearly all the letters are kept. It is much quicker than ``similarity``."""
    return bool(old and Indel.normalized_similarity(old[:_LONGEST], new[:_LONGEST], score_cutoff=_RETOUCHED))


def kept(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The positions, in each list, of the items that both have in the same order."""
    if max(len(old), len(new)) <= _MOST_TOKENS:
        for block in LCSseq.opcodes(old, new).as_matching_blocks():
            yield from ((block.a + step, block.b + step) for step in range(block.size))


def differences(old: str, new: str) -> tuple[list[Piece], list[Piece]]:
    """Each text in pieces, of which those that the other lacks are marked."""
    tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    words = [[at for at, token in enumerate(side) if not token.isspace()] for side in tokens]
    pairs = list(kept([tokens[0][at] for at in words[0]], [tokens[1][at] for at in words[1]]))
    return _pieces(tokens[0], {words[0][at] for at, _ in pairs}), _pieces(tokens[1], {words[1][at] for _, at in pairs})


def _pieces(tokens: list[str], same: set[int]) -> list[Piece]:
    def is_changed(position: int) -> bool:
        if tokens[position].isspace():  # marked only between two marked words
            return 0 < position < len(tokens) - 1 and same.isdisjoint((position - 1, position + 1))
        return position not in same

    runs = groupby(range(len(tokens)), is_changed)
    return [Piece("".join(tokens[position] for position in run), changed) for changed, run in runs]
