"""Decide "fault or intended" from named facts, and keep the reasons. The facts are listed in ``evidence.py``."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import Final, Literal, NamedTuple

Outcome = Literal["error", "info", "silent"]
_Reasons = Mapping[str, str]
_NONE: _Reasons = {}

VETO: Final = -1000
"""The weight of a hard rule, which nothing outweighs."""


class Evidence(NamedTuple):
    """One row of a table."""

    weight: int
    """Above 0 it speaks for a fault, and below 0 against one."""
    reason: str
    """What was seen, as the middle of a sentence: "a title stands before it"."""
    doubts: bool = False
    """Whether it holds the outcome down to ``info``, however much speaks for a fault."""


@dataclass(frozen=True, slots=True, eq=False)
class Question:
    """Something to decide, the evidence that bears on it, and the least score for each outcome."""

    name: str
    error: int
    info: int
    evidence: Mapping[str, Evidence]

    @classmethod
    def of_reasons(cls, name: str, excuses: _Reasons, doubts: _Reasons = _NONE, cautions: _Reasons = _NONE) -> Question:
        """A question with no weights: the answer is an error unless a reason speaks against it.

        An excuse makes it silent, and a doubt makes it ``info``. A caution leaves the error but forbids a repair.
        """
        kinds = (excuses, VETO), (doubts, -1), (cautions, 0)
        rows = {fact: Evidence(weight, why, weight == -1) for named, weight in kinds for fact, why in named.items()}
        return cls(name, error=0, info=VETO + 1, evidence=rows)

    def decide(self, **facts: object) -> Decision:
        """Weigh the facts that are true. Each is named after a row of the table."""
        return _weigh(self, tuple(compress(facts, facts.values())))


@lru_cache(maxsize=2048)
def _weigh(question: Question, seen: tuple[str, ...]) -> Decision:
    rows = [question.evidence[name] for name in seen]
    score = sum([row.weight for row in rows])
    if score >= question.error and not any(row.doubts for row in rows):
        return Decision(question, "error", score, seen)
    return Decision(question, "info" if score >= question.info else "silent", score, seen)


class Decision(NamedTuple):
    """An outcome, with the names of the facts that led to it."""

    question: Question
    outcome: Outcome
    score: int
    facts: tuple[str, ...]

    @property
    def reasons_for(self) -> list[str]:
        """What speaks for a fault, the weightiest first."""
        return [row.reason for row in reversed(self._rows()) if row.weight > 0]

    @property
    def reasons_against(self) -> list[str]:
        """What speaks against a fault, the weightiest first."""
        return [row.reason for row in self._rows() if row.weight <= 0 or row.doubts]

    @property
    def doubt(self) -> str:
        """The chief reason why this is no error; empty if it is one."""
        if self.outcome == "error":
            return ""
        doubts = [row.reason for row in self._rows() if row.doubts]
        return next(iter(doubts or self.reasons_against), "too little shows that it is a fault")

    def adding(self, **facts: object) -> Decision:
        """The decision with further facts weighed in."""
        return self.question.decide(**facts | dict.fromkeys(self.facts, True))

    def _rows(self) -> list[Evidence]:
        return sorted((self.question.evidence[name] for name in self.facts), key=lambda row: row.weight)
