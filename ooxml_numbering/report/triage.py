"""Sort the files of a scan: which deserve attention first, and which are copies of others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.report import Report

_ORDER = [(True, "error"), (True, "warning"), (False, "error"), (False, "warning"), (True, "info"), (False, "info")]


def consequence(finding: Finding) -> int:
    """The lower, the graver. The words that bind the parties come before notes, headers and the table of contents."""
    is_operative = finding.part == MAIN_PART and "toc" not in finding.type.split("-")
    return _ORDER.index((is_operative, finding.severity))


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=consequence)


def rank(report: Report) -> tuple[int, ...]:
    """Sorts the files with the gravest findings first."""
    counts = Counter(map(consequence, report.findings))
    return tuple(-counts[level] for level in range(len(_ORDER)))


def group_of(report: Report) -> str:
    """The one total under which a file is counted. ``templates/triage.html`` has the words for each."""
    severities = {finding.severity for finding in report.findings}
    if report.error:
        return "unreadable"
    if severities - {"info"}:
        return "error" if "error" in severities else "warning"
    if report.unread_pages:
        return "partial"
    return "info" if report.findings or report.notes else "sound"


class IdenticalFiles:
    def __init__(self) -> None:
        self._first: dict[tuple[object, ...], str | None] = {}
        self.copies: dict[str | None, list[str | None]] = {}
        """By the path of a file, those of the later ones that are identical to it."""

    def earlier(self, report: Report) -> str | None:
        """The path of an earlier file with the same bytes and, since settings go by path, the same result."""
        if report.digest is None:
            return None
        result = hash((report.error, *report.notes, *((each.id, each.severity) for each in report.findings)))
        first = self._first.setdefault((report.digest, result), report.path)
        if first == report.path:
            return None
        self.copies.setdefault(first, []).append(report.path)
        return first
