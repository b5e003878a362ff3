"""The comparison of two drafts as a table: in plain text, in CSV, and side by side in HTML."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TextIO
from unicodedata import combining, east_asian_width

from ooxml_numbering.drafts.comparison import ClauseChange, Comparison
from ooxml_numbering.drafts.similarity import differences
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.report.csv import Sheet
from ooxml_numbering.report.plain_text import counted, one_line
from ooxml_numbering.view.clauses import Clause

COLUMNS = (
    "kind", "old", "new", "heading", "status", "reworded", "old_paragraph_index", "new_paragraph_index", "message",
)  # fmt: skip
_SUBJECT_LENGTH = 44
_WIDEST_COLUMN = 46


class Row:
    """A run of clauses that at most shifted, or one changed clause with its sub-clauses."""

    def __init__(self, changes: list[ClauseChange]) -> None:
        self.changes, first, last, count = changes, changes[0], changes[-1], len(changes)
        self.status, self.is_run = first.status, _at_most_shifted(first)
        self.old, self.new = self._numbers(first.old, last.old), self._numbers(first.new, last.new)
        several = (
            f"{count:,} clauses {outcome(first)}"
            if self.is_run
            else f"{outcome(first)}, with {counted(count - 1, 'sub-clause')}"
        )
        self.outcome = outcome(first) if count == 1 else several

    def _numbers(self, first: Clause | None, last: Clause | None) -> str:
        if first is None or last is None or first is last or not self.is_run:
            return first.full_citation if first else ""
        return f"{first.full_citation} to {last.citation if last.scope == first.scope else last.full_citation}"


def rows(changes: Iterable[ClauseChange]) -> list[Row]:
    found: list[list[ClauseChange]] = []
    for change in changes:
        if not (found and _joins(found[-1][0], change)):
            found.append([])
        found[-1].append(change)
    return list(map(Row, found))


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
    return sum(1 + sum(each.same_fault for each in finding.related) for finding in comparison.findings)


def summary(comparison: Comparison) -> str:
    changed = ", ".join(f"{count:,} {name}" for name, count in totals(comparison).items() if count)
    unchanged = "No clause has changed." if comparison.clauses else "Neither draft has numbered clauses."
    affected = references_affected(comparison)
    references = f"{counted(affected, 'reference')} left behind." if affected else "No reference is left behind."
    partly = " That holds only for the pages that were read." if comparison.is_partial else ""
    return f"{f'Clauses: {changed}.' if changed else unchanged} {references}{partly}"


HELPERS = {each.__name__: each for each in (differences, outcome, references_affected, rows, subject, summary, totals)}
"""What ``comparison.html`` calls."""


def comparison_page(comparison: Comparison) -> str:
    from ooxml_numbering.report.html import whole_page  # which loads Jinja

    return "".join(whole_page("comparison.html", "Comparison of drafts", comparison=comparison, table=HELPERS))


def table_lines(comparison: Comparison) -> Iterator[str]:
    """A line for each change. Clauses that are as they were are left out."""
    changed = (row for row in rows(comparison.clauses) if not (row.status == "same" and row.is_run))
    table = [
        [one_line(cell) or "-" for cell in (row.old, row.new, subject(row.changes[0]), row.outcome)] for row in changed
    ]
    if table:
        table.insert(0, ["Old", "New", "Heading", "What happened"])
        widths = [min(max(map(_width, column)), _WIDEST_COLUMN) for column in zip(*table, strict=True)]
        for cells in table:
            padded = (cell + " " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True))
            yield "  ".join(padded).rstrip()


def write_csv(comparison: Comparison, stream: TextIO) -> None:
    """A row for every clause, so that any number can be looked up; then one for each reference and each note."""
    sheet = Sheet(stream, COLUMNS)
    for change in comparison.clauses:
        numbers = (each and each.full_citation for each in (change.old, change.new))
        indices = (each and each.paragraph_index for each in (change.old, change.new))
        cells = "clause", *numbers, subject(change), change.status, "yes" if change.reworded else "no", *indices, ""
        sheet.add(dict(zip(COLUMNS, cells, strict=True)))
    for each in comparison.findings:
        message = f"In {each.place or each.part}: {each.message}"
        cells = "reference", each.label, each.expected, each.excerpt, each.type, "", "", each.paragraph_index, message
        sheet.add(dict(zip(COLUMNS, cells, strict=True)))
    for note in comparison.notes:
        sheet.add({"kind": "note", "message": note})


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


def _width(text: str) -> int:
    """In the columns of a terminal."""
    return sum(0 if combining(sign) else 1 + (east_asian_width(sign) in "WF") for sign in text)
