"""JSON and JSON Lines."""

from __future__ import annotations

from ooxml_numbering.model.records import SCHEMA_VERSION, file_record, to_json
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.writer import Summary, Writer


class JsonWriter(Writer):
    """One object for the whole scan, written a file at a time."""

    _separator = ""

    def start(self, summary: Summary) -> None:
        self.stream.write(f'{{\n  "schema_version": {SCHEMA_VERSION},\n  "files": [')

    def add(self, report: Report) -> None:
        lines = "\n" + to_json(file_record(report), indent=2)
        self.stream.write(self._separator + lines.replace("\n", "\n    "))
        self._separator = ","

    def finish(self, summary: Summary) -> None:
        self.stream.write(f'\n  ],\n  "summary": {to_json(summary.record())},\n')
        self.stream.write(f'  "passed_over": {to_json(summary.passed_over)}\n}}\n')


class JsonLinesWriter(Writer):
    """A line for each file, and no other kind of line, so that reports can be joined and split."""

    def start(self, summary: Summary) -> None:
        self._unsaid = {"passed_over": summary.passed_over} if summary.passed_over else {}

    def add(self, report: Report) -> None:
        self.stream.write(to_json(report.to_dict() | self._unsaid) + "\n")
        self._unsaid = {}
