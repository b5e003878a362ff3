"""Gather a paragraph's inline markers into lists of siblings."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.prose import sentence_end
from ooxml_numbering.structure.inline.tokens import Standing, Token

LONGEST_JUMP = 3
"""A marker further than this from the last value of a list is no part of it."""
_DEEPEST = 8
_FORMULA_LETTERS = frozenset("wxyWXY")  # (x), (y), (z) name the terms of a sum, and need no (a)
_COLON = re.compile(rf"[{marks(':')}][\s\[]*\Z")


@dataclass(slots=True, eq=False)
class InlineList:
    """Markers of one family that a reader takes as one list."""

    family: str
    tokens: list[Token] = field(default_factory=list)
    ordinals: list[float] = field(default_factory=list)
    after_colon: bool = False

    @property
    def opens_late(self) -> bool:
        return self.ordinals[0] != 1 and self.tokens[0].marker.core not in _FORMULA_LETTERS

    def add(self, token: Token, ordinal: float) -> None:
        self.tokens.append(token)
        self.ordinals.append(ordinal)

    def ordinal_of(self, token: Token) -> float | None:
        """The token's value in this list, if it is spelled like the others."""
        if token.marker.brackets != self.tokens[0].marker.brackets:
            return None
        ordinals = [number.ordinal for number in token.marker.readings if number.family == self.family]
        return min(ordinals, key=lambda ordinal: abs(ordinal - self.ordinals[-1]), default=None)

    def is_next(self, token: Token) -> bool:
        ordinal, last = self.ordinal_of(token), self.ordinals[-1]
        return ordinal is not None and last < ordinal <= int(last) + 1


def find_lists(text: str, tokens: list[Token], vocabulary: Vocabulary) -> list[InlineList]:
    """The markers that make lists, list by list in the order in which they open."""
    gatherer = _Gatherer(text, vocabulary)
    candidates = [token for token in tokens if token.standing]
    for position, token in enumerate(candidates):
        gatherer.place(token, candidates[position + 1 : position + 1 + _DEEPEST])
    return [siblings for siblings in gatherer.lists if _is_list(siblings)]


def _is_list(siblings: InlineList) -> bool:
    if len(siblings.tokens) < 2:
        return False
    if not siblings.opens_late:
        return True
    in_order = siblings.ordinals[1] == siblings.ordinals[0] + 1
    return in_order and siblings.tokens[0].standing == siblings.tokens[1].standing == Standing.BOUNDED


class _Gatherer:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.text = text
        self.lists: list[InlineList] = []
        self.open: list[InlineList] = []  # the innermost last

    def place(self, token: Token, ahead: list[Token]) -> None:
        first = next((number for number in token.marker.readings if number.ordinal == 1), None)
        host = next((siblings for siblings in reversed(self.open) if siblings.is_next(token)), None)
        if host is not None and not (first and _is_followed_up(first, token, ahead[:1])):
            if not _has_better_twin(token, ahead):
                self._extend(host, token)
        elif token.standing == Standing.DOUBTFUL:
            if first and not token.cites:
                self._open(token, first)
        elif first and (repeated := self._list_repeated_by(token, first, ahead)):
            self._extend(repeated, token)
        elif first:
            self._open(token, first)
        elif token.standing == Standing.BOUNDED:
            self._place_stray(token, ahead)
        elif token.marker.core in ("x", "X"):
            self._open(token, token.marker.readings[0])

    def _list_repeated_by(self, token: Token, first: Number, ahead: list[Token]) -> InlineList | None:
        """The list in which this first value is a slip, as in "(a) ...; and (a) ...", and opens no new list."""
        siblings = self.open[-1] if self.open and token.linked else None
        if (
            siblings is None
            or siblings.opens_late
            or siblings.ordinal_of(token) != 1
            or siblings.ordinals[-1] > LONGEST_JUMP
        ):
            return None
        if self._gives_way(siblings, token, first) or (
            len(siblings.tokens) > 1 and _is_followed_up(first, token, ahead[:1])
        ):
            return None
        return siblings

    def _place_stray(self, token: Token, ahead: list[Token]) -> None:
        """After a gap or as a repeat it joins the nearest list. Otherwise it may open one late."""
        jumps = [
            (abs(ordinal - siblings.ordinals[-1] - 1), -depth, siblings)
            for depth, siblings in enumerate(self.open)
            if (ordinal := siblings.ordinal_of(token)) is not None
            and (len(siblings.tokens) > 1 or not siblings.opens_late)
        ]
        if jumps and (nearest := min(jumps, key=lambda jump: jump[:2]))[0] <= LONGEST_JUMP:
            self._extend(nearest[2], token)
        else:
            readings = token.marker.readings
            self._open(token, next((each for each in readings if _is_followed_up(each, token, ahead)), readings[0]))

    def _extend(self, siblings: InlineList, token: Token) -> None:
        siblings.add(token, siblings.ordinal_of(token) or 0)
        del self.open[self.open.index(siblings) + 1 :]

    def _open(self, token: Token, number: Number) -> None:
        self.open = [siblings for siblings in self.open[-_DEEPEST:] if not self._gives_way(siblings, token, number)]
        siblings = InlineList(number.family)
        siblings.after_colon = _COLON.search(self.text, max(token.start - 8, 0), token.start) is not None
        siblings.add(token, number.ordinal)
        self.lists.append(siblings)
        self.open.append(siblings)

    def _gives_way(self, siblings: InlineList, token: Token, number: Number) -> bool:
        """Whether a list that opens here takes the place of an earlier one, and does not lie in it."""
        if siblings.family != number.family or number.ordinal != 1:
            return False
        return sentence_end(self.text, siblings.tokens[-1].end, token.start + 1, self.vocabulary) is not None


def _is_followed_up(number: Number, token: Token, ahead: list[Token]) -> bool:
    successor = number._replace(ordinal=number.ordinal + 1)
    return any(successor in later.marker.readings and later.marker.brackets == token.marker.brackets for later in ahead)


def _has_better_twin(token: Token, ahead: list[Token]) -> bool:
    """Whether the same marker comes next with a better claim, so that this one only refers to it."""
    return any(later.marker.text == token.marker.text and later.standing > token.standing for later in ahead[:1])
