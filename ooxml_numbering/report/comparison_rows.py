"""The lines of the table that compares two drafts. A run of clauses to which the same happened is one line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ooxml_numbering.drafts.comparison import ClauseChange, Comparison
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.view.clauses import Clause

_SUBJECT_LENGTH = 44


@dataclass(frozen=True, slots=True)
class Row:
    changes: list[ClauseChange]

    @property
    def first(self) -> ClauseChange:
        return self.changes[0]

    @property
    def is_run(self) -> bool:
        """Whether it stands for clauses that at most shifted, and not for one clause with its sub-clauses."""
        return _at_most_shifted(self.first)

    @property
    def old(self) -> str:
        return self._numbers(self.first.old, self.changes[-1].old)

    @property
    def new(self) -> str:
        return self._numbers(self.first.new, self.changes[-1].new)

    @property
    def subject(self) -> str:
        return subject(self.first)

    @property
    def outcome(self) -> str:
        count, what = len(self.changes), outcome(self.first)
        if count == 1:
            return what
        return f"{count:,} clauses {what}" if self.is_run else f"{what}, with {counted(count - 1, 'sub-clause')}"

    def _numbers(self, first: Clause | None, last: Clause | None) -> str:
        if first is None or last is None:
            return ""
        if first is last or not self.is_run:
            return first.full_citation
        return f"{first.full_citation} to {last.citation if last.scope == first.scope else last.full_citation}"


def rows(changes: Iterable[ClauseChange]) -> list[Row]:
    found: list[Row] = []
    for change in changes:
        if found and _joins(found[-1].first, change):
            found[-1].changes.append(change)
        else:
            found.append(Row([change]))
    return found


def subject(change: ClauseChange) -> str:
    """The heading, or else the opening words."""
    return excerpt(change.clause.heading or change.new_text or change.old_text, _SUBJECT_LENGTH)


def outcome(change: ClauseChange) -> str:
    if change.status == "same":
        return "reworded" if change.reworded else "unchanged"
    return change.status + " and reworded" * change.reworded


def totals(comparison: Comparison) -> dict[str, int]:
    """How many clauses each thing happened to. One that is reworded may be counted as moved or renumbered too."""
    counts: Counter[str] = Counter(change.status for change in comparison.clauses)
    counts["reworded"] = sum(change.reworded for change in comparison.clauses)
    return {name: counts[name] for name in ("added", "removed", "moved", "renumbered", "reworded")}


def references_affected(comparison: Comparison) -> int:
    also = (each for finding in comparison.findings for each in finding.related if each.same_fault)
    return len(comparison.findings) + sum(1 for _ in also)


def summary(comparison: Comparison) -> str:
    changed = ", ".join(f"{count:,} {name}" for name, count in totals(comparison).items() if count)
    unchanged = "No clause has changed." if comparison.clauses else "Neither draft has numbered clauses."
    affected = references_affected(comparison)
    references = f"{counted(affected, 'reference')} left behind." if affected else "No reference is left behind."
    return f"{f'Clauses: {changed}.' if changed else unchanged} {references}"


def _at_most_shifted(change: ClauseChange) -> bool:
    return change.status in ("same", "renumbered") and not change.reworded


def _joins(first: ClauseChange, change: ClauseChange) -> bool:
    if change.status != first.status or change.reworded:
        return False
    if _at_most_shifted(first):
        return _levels_moved(first) == _levels_moved(change)
    return first.status not in ("same", "renumbered") and first.clause in change.clause.parents


def _levels_moved(change: ClauseChange) -> int:
    return len(change.new.parents) - len(change.old.parents) if change.old and change.new else 0
