"""The comparison of two drafts as a table in plain text, and as CSV."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TextIO
from unicodedata import combining, east_asian_width

from ooxml_numbering.drafts.comparison import Comparison
from ooxml_numbering.report.comparison_rows import rows, subject
from ooxml_numbering.report.csv import Sheet
from ooxml_numbering.report.plain_text import one_line

COLUMNS = (
    "kind", "old", "new", "heading", "status", "reworded", "old_paragraph_index", "new_paragraph_index", "message",
)  # fmt: skip
_WIDEST_COLUMN = 46


def table_lines(comparison: Comparison) -> Iterator[str]:
    """A line for each change. Clauses that are as they were are left out."""
    changed = (row for row in rows(comparison.clauses) if row.first.status != "same" or row.first.reworded)
    table = [[one_line(cell) or "-" for cell in (row.old, row.new, row.subject, row.outcome)] for row in changed]
    if table:
        table.insert(0, ["Old", "New", "Heading", "What happened"])
        widths = [min(max(map(_width, column)), _WIDEST_COLUMN) for column in zip(*table, strict=True)]
        for cells in table:
            padded = (cell + " " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True))
            yield "  ".join(padded).rstrip()


def write_csv(comparison: Comparison, stream: TextIO) -> None:
    """A row for every clause, so that any number can be looked up; then one for each reference and each note."""
    sheet = Sheet(stream, COLUMNS)
    for row in _records(comparison):
        sheet.add(row)


def _records(comparison: Comparison) -> Iterator[dict[str, object]]:
    for change in comparison.clauses:
        old, new = change.old, change.new
        yield {
            "kind": "clause",
            "old": old and old.full_citation,
            "new": new and new.full_citation,
            "heading": subject(change),
            "status": change.status,
            "reworded": "yes" if change.reworded else "no",
            "old_paragraph_index": old and old.paragraph_index,
            "new_paragraph_index": new and new.paragraph_index,
        }
    for finding in comparison.findings:
        yield {
            "kind": "reference",
            "old": finding.label,
            "new": finding.expected,
            "heading": finding.excerpt,
            "status": finding.type,
            "new_paragraph_index": finding.paragraph_index,
            "message": f"In {finding.place or finding.part}: {finding.message}",
        }
    for note in comparison.notes:
        yield {"kind": "note", "message": note}


def _width(text: str) -> int:
    """In the columns of a terminal."""
    return sum(0 if combining(sign) else 1 + (east_asian_width(sign) in "WF") for sign in text)
