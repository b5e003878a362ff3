"""CSV for spreadsheets: a row for each finding and each note, and at least one for every file."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping, Sequence
from typing import TextIO

from ooxml_numbering.model.records import finding_record
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.plain_text import one_line
from ooxml_numbering.report.text import describe_related
from ooxml_numbering.report.triage import IdenticalFiles
from ooxml_numbering.report.writer import PASSED_OVER, Summary, Writer

COLUMNS = (
    "path", "status", "severity", "type", "location", "scope", "part", "paragraph_index", "label", "expected",
    "message", "cause", "advice", "excerpt", "related", "fragment", "id", "page", "same_as",
)  # fmt: skip
_CELL_LENGTH = 32_000  # Excel spills what is beyond 32,767 characters into a new row
_FORMULA_SIGNS = "=+\\-@＝＋－＠"
# Where the list separator is a semicolon, Excel starts a new cell after each one, even inside our quotes.
_FORMULA = re.compile(f'^(?=[\\s"]*[{_FORMULA_SIGNS}])|(?<=;)(?="*[{_FORMULA_SIGNS}])')
# Excel would show clause 1.10 as 1.1, 01 as 1, (1) as -1, and 1-2 as a date.
_CHANGED_AS_NUMBER = re.compile(r"\d+\.\d*0|0\d+\.?\d*|\(\d+\.?\d*\)|\d+([-/:]\d+)+|\d+\.?\d*[eE]\d+")


class Sheet:
    """Rows of CSV that a spreadsheet shows as they are. Making one writes the heading."""

    def __init__(self, stream: TextIO, columns: Sequence[str]) -> None:
        stream.write("\ufeff")  # without it, Excel reads the file in the local code page
        self._rows = csv.DictWriter(stream, columns, extrasaction="ignore")
        self._rows.writeheader()

    def add(self, cells: Mapping[str, object]) -> None:
        self._rows.writerow({name: as_text(cell) if isinstance(cell, str) else cell for name, cell in cells.items()})


class CsvWriter(Writer):
    def start(self, summary: Summary) -> None:
        self._sheet = Sheet(self.stream, COLUMNS)
        self._identical = IdenticalFiles()

    def add(self, report: Report) -> None:
        rows: list[dict[str, object]] = [{"message": report.error}] if report.error else []
        for finding in report.findings:
            related = " | ".join(describe_related(report.path, other) for other in finding.related)
            rows.append(finding_record(finding) | {"related": related})
        rows += [{"type": "note", "message": note} for note in report.notes]
        if original := self._identical.earlier(report):
            rows = [{"message": f"Identical to {original}.", "same_as": original}]
        for row in rows or [{"message": "No findings."}]:
            self._sheet.add({"path": report.path, "status": report.status} | row)

    def finish(self, summary: Summary) -> None:
        for path in (*summary.passed_over, *summary.other_files):
            self._sheet.add({"path": path, "status": "passed-over", "type": "note", "message": PASSED_OVER})


def as_text(cell: str) -> str:
    """The cell, with an apostrophe wherever a spreadsheet would otherwise run it or change it."""
    cell = one_line(cell[:_CELL_LENGTH])
    return "'" + cell if _CHANGED_AS_NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)
