"""Gather a paragraph's inline markers into runs of siblings."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.prose import sentence_end
from ooxml_numbering.structure.inline.tokens import Standing, Token

LONGEST_JUMP = 3
"""A marker further than this from the last value of a run is no part of it."""
_DEEPEST = 8
_FORMULA_LETTERS = frozenset("wxyWXY")  # (x), (y), (z) name the terms of a sum, and need no (a)
_COLON = re.compile(rf"[{marks(':')}][\s\[]*\Z")


@dataclass(slots=True, eq=False)
class InlineRun:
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
        """The token's value in this run, if it is spelled like the others."""
        if token.marker.brackets != self.tokens[0].marker.brackets:
            return None
        ordinals = [number.ordinal for number in token.marker.readings if number.family == self.family]
        return min(ordinals, key=lambda ordinal: abs(ordinal - self.ordinals[-1]), default=None)

    def is_next(self, token: Token) -> bool:
        ordinal, last = self.ordinal_of(token), self.ordinals[-1]
        return ordinal is not None and last < ordinal <= int(last) + 1


def find_runs(text: str, tokens: list[Token], vocabulary: Vocabulary) -> list[InlineRun]:
    """The runs that count as lists, in the order in which they open."""
    gatherer = _Gatherer(text, vocabulary)
    candidates = [token for token in tokens if token.standing]
    for position, token in enumerate(candidates):
        gatherer.place(token, candidates[position + 1 : position + 1 + _DEEPEST])
    return [run for run in gatherer.runs if _is_list(run)]


def _is_list(run: InlineRun) -> bool:
    if len(run.tokens) < 2:
        return False
    if not run.opens_late:
        return True
    in_order = run.ordinals[1] == run.ordinals[0] + 1
    return in_order and run.tokens[0].standing == run.tokens[1].standing == Standing.BOUNDED


class _Gatherer:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.text = text
        self.runs: list[InlineRun] = []
        self.open: list[InlineRun] = []  # the innermost last

    def place(self, token: Token, ahead: list[Token]) -> None:
        first = next((number for number in token.marker.readings if number.ordinal == 1), None)
        host = next((run for run in reversed(self.open) if run.is_next(token)), None)
        if host is not None and not (first and _is_followed_up(first, token, ahead[:1])):
            if not _has_better_twin(token, ahead):
                self._extend(host, token)
        elif token.standing == Standing.DOUBTFUL:
            if first and not token.cites:
                self._open(token, first)
        elif first and (repeated := self._run_repeated_by(token, first, ahead)):
            self._extend(repeated, token)
        elif first:
            self._open(token, first)
        elif token.standing == Standing.BOUNDED:
            self._place_stray(token, ahead)
        elif token.marker.core in ("x", "X"):
            self._open(token, token.marker.readings[0])

    def _run_repeated_by(self, token: Token, first: Number, ahead: list[Token]) -> InlineRun | None:
        """The run in which this first value is a slip, as in "(a) ...; and (a) ...", and opens no new list."""
        run = self.open[-1] if self.open and token.linked else None
        if run is None or run.opens_late or run.ordinal_of(token) != 1 or run.ordinals[-1] > LONGEST_JUMP:
            return None
        if self._gives_way(run, token, first) or (len(run.tokens) > 1 and _is_followed_up(first, token, ahead[:1])):
            return None
        return run

    def _place_stray(self, token: Token, ahead: list[Token]) -> None:
        """After a gap or as a repeat it joins the nearest run. Otherwise it may open one late."""
        jumps = [
            (abs(ordinal - run.ordinals[-1] - 1), -depth, run)
            for depth, run in enumerate(self.open)
            if (ordinal := run.ordinal_of(token)) is not None and (len(run.tokens) > 1 or not run.opens_late)
        ]
        if jumps and (nearest := min(jumps, key=lambda jump: jump[:2]))[0] <= LONGEST_JUMP:
            self._extend(nearest[2], token)
        else:
            readings = token.marker.readings
            self._open(token, next((each for each in readings if _is_followed_up(each, token, ahead)), readings[0]))

    def _extend(self, run: InlineRun, token: Token) -> None:
        run.add(token, run.ordinal_of(token) or 0)
        del self.open[self.open.index(run) + 1 :]

    def _open(self, token: Token, number: Number) -> None:
        self.open = [run for run in self.open[-_DEEPEST:] if not self._gives_way(run, token, number)]
        run = InlineRun(number.family)
        run.after_colon = _COLON.search(self.text, max(token.start - 8, 0), token.start) is not None
        run.add(token, number.ordinal)
        self.runs.append(run)
        self.open.append(run)

    def _gives_way(self, run: InlineRun, token: Token, number: Number) -> bool:
        """Whether a list that opens here takes the place of an earlier one, and does not lie in it."""
        if run.family != number.family or number.ordinal != 1:
            return False
        return sentence_end(self.text, run.tokens[-1].end, token.start + 1, self.vocabulary) is not None


def _is_followed_up(number: Number, token: Token, ahead: list[Token]) -> bool:
    successor = number._replace(ordinal=number.ordinal + 1)
    return any(successor in later.marker.readings and later.marker.brackets == token.marker.brackets for later in ahead)


def _has_better_twin(token: Token, ahead: list[Token]) -> bool:
    """Whether the same marker comes next with a better claim, so that this one only refers to it."""
    return any(later.marker.text == token.marker.text and later.standing > token.standing for later in ahead[:1])
