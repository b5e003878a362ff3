"""SARIF 2.1.0, for code-scanning services and editors."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from ooxml_numbering import __version__
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.records import finding_record, to_json
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.text import is_text_file, position, sentence
from ooxml_numbering.report.writer import PASSED_OVER, Summary, Writer
from ooxml_numbering.rules.registry import all_rules
from ooxml_numbering.rules.rule import Rule

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_LONGEST_DESCRIPTION = 1000  # GitHub takes 1,024 characters
_PROPERTIES = ("location", "scope", "part", "paragraph_index", "label", "expected", "excerpt", "fragment", "page")


class SarifWriter(Writer):
    """Results are written as they come. Notifications belong in a later member, so they wait."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream)
        self._types: set[str] = set()
        self._notifications: list[str] = []

    def start(self, summary: Summary) -> None:
        self.stream.write(f'{{"$schema": "{SCHEMA}", "version": "2.1.0", "runs": [{{\n"results": [')

    def add(self, report: Report) -> None:
        path = report.path or "document"
        for finding in report.findings:
            self.stream.write((",\n" if self._types else "\n") + to_json(_result(finding, path)))
            self._types.add(finding.type)
        if report.error:
            self._notify("error", report.error, path)
        for note in report.notes:
            self._notify("note", note, path)

    def _notify(self, level: str, text: str, path: str) -> None:
        self._notifications.append(to_json({"level": level, "message": _message(text), "locations": [_file(path)]}))

    def finish(self, summary: Summary) -> None:
        for path in summary.passed_over:
            self._notify("warning", PASSED_OVER, path)
        rules = [_descriptor(rule) for rule in all_rules() if rule.name in self._types]
        tool = {"driver": {"name": "ooxml-numbering", "version": __version__, "rules": rules}}
        complete = to_json(not (summary.unreadable or summary.interrupted))
        self.stream.write(f'\n],\n"tool": {to_json(tool)},\n"properties": {to_json(summary.record())},\n')
        self.stream.write(f'"invocations": [{{"executionSuccessful": {complete}, "toolExecutionNotifications": [')
        self.stream.write(",".join(f"\n{each}" for each in self._notifications) + "\n]}]}]}\n")


def _descriptor(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(rule.explanation[:_LONGEST_DESCRIPTION]),
        "help": _message(f"{rule.explanation}\n\nFails:\n{rule.failing}\n\nPasses:\n{rule.passing}"),
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: Finding, path: str) -> dict[str, Any]:
    at = f"page {finding.page}" if finding.page else position(path, finding.part, finding.paragraph_index)
    where = ", ".join(filter(None, (finding.place, at)))
    sentences = (finding.message, sentence(finding.cause), sentence(finding.advice), f"({where})")
    record = finding_record(finding)
    return {
        "ruleId": finding.type,
        "level": _LEVELS[finding.severity],
        "message": _message(" ".join(filter(None, sentences))),
        "locations": [_location(path, finding.part, finding.paragraph_index, finding.place)],
        "relatedLocations": [
            {"id": number, "message": _message(other.message)}
            | _location(path, other.part, other.paragraph_index, other.location)
            for number, other in enumerate(finding.related, 1)
        ],
        # GitHub follows an alert through later commits by this key alone.
        "partialFingerprints": {"primaryLocationLineHash": finding.id},
        "properties": {name: record[name] for name in _PROPERTIES},
    }


def _message(text: str) -> dict[str, str]:
    # A viewer would turn "[words](target)" from a document into a link (SARIF 2.1.0, 3.11.6), and take a lone
    # brace for a placeholder (3.11.5).
    return {"text": text.replace("](", "] (").replace("{", "{{").replace("}", "}}")}


def _location(path: str, part: str, paragraph_index: int, place: str) -> dict[str, Any]:
    """A Word file has no lines, but GitHub needs one. So it gets the first, and its paragraph as a logical location."""
    location = _file(path)
    location["physicalLocation"]["region"] = {"startLine": paragraph_index + 1 if is_text_file(path) else 1}
    name = place or position(path, part, paragraph_index)
    logical = {"name": name, "fullyQualifiedName": f"{part}/paragraph[{paragraph_index}]", "kind": "element"}
    return location | {"logicalLocations": [logical]}


def _file(path: str) -> dict[str, Any]:
    file = Path(path)
    uri = file.as_uri() if file.is_absolute() else quote(os.fsencode(file.as_posix()))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}}}
