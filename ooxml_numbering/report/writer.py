"""What every format shares: reports go in one at a time, and the totals come last."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TextIO

from ooxml_numbering.model.findings import SEVERITIES, Finding, Severity
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.plain_text import counted

PASSED_OVER = "Passed over: files in this format are not checked."


@dataclass(slots=True)
class Summary:
    """The totals of a scan."""

    files: int = 0
    unreadable: int = 0
    partly_read: int = 0
    """The PDFs with pages that could not be read."""
    with_findings: int = 0
    with_notes: int = 0
    severities: Counter[Severity] = field(default_factory=Counter)
    accepted: int = 0
    """Findings that a baseline left out."""
    interrupted: bool = False
    passed_over: list[str] = field(default_factory=list)
    """The documents that are in no format that can be checked. They are known before the first report."""
    other_files: list[str] = field(default_factory=list)
    """The files that were passed over and are no documents, such as pictures."""

    def add(self, report: Report) -> None:
        self.files += 1
        self.unreadable += report.status == "unreadable"
        self.partly_read += bool(report.unread_pages)
        self.with_findings += bool(report.findings)
        self.with_notes += bool(report.notes)
        self.severities.update(finding.severity for finding in report.findings)

    def record(self) -> dict[str, int]:
        """The totals as the JSON reports give them. The last two appear only when they apply."""
        totals = {"files": self.files, "unreadable": self.unreadable}
        totals |= {severity: self.severities[severity] for severity in SEVERITIES}
        occasional = {"accepted": self.accepted, "interrupted": self.interrupted}
        return totals | {name: value for name, value in occasional.items() if value}

    def sentences(self) -> str:
        """The totals in words."""
        checked = self.files - self.unreadable
        if not checked:
            said = "No file was checked."
        else:
            found = _describe_counts(self.severities) or ("no new findings" if self.accepted else "no findings")
            found += " in what was read" if self.partly_read and not self.with_findings else ""
            spread = f" in {counted(self.with_findings, 'file')}" if self.with_findings and checked > 1 else ""
            said = f"Checked {counted(checked, 'file')}: {found}{spread}."
        further = {
            f"{counted(self.unreadable, 'file')} could not be read.": self.unreadable,
            f"{counted(self.partly_read, 'file')} could be read only in part.": self.partly_read,
            describe_passed_over(self.passed_over, self.other_files): self.passed_over or self.other_files,
            f"See the notes on {counted(self.with_notes, 'file')}.": self.with_notes,
            f"The baseline accepts {counted(self.accepted, 'finding')}.": self.accepted,
            "The scan was stopped before its end.": self.interrupted,
        }
        return " ".join([said, *(sentence for sentence, applies in further.items() if applies)])


def describe_passed_over(documents: list[str], others: list[str]) -> str:
    """``Passed over 2 documents in other formats and 5 other files.``"""
    counts = [f"{counted(len(documents), 'document')} in other formats"] if documents else []
    counts += [counted(len(others), "other file")] if others else []
    return f"Passed over {' and '.join(counts)}."


def describe_findings(findings: Iterable[Finding]) -> str:
    return _describe_counts(Counter(finding.severity for finding in findings))


def _describe_counts(severities: Counter[Severity]) -> str:
    """``2 errors, 1 warning, 3 for information``."""
    return ", ".join(
        f"{count:,} for information" if severity == "info" else counted(count, severity)
        for severity in SEVERITIES
        if (count := severities[severity])
    )


class Writer:
    """Writes one format to a text stream that does not translate line ends."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def start(self, summary: Summary) -> None:
        """Write what comes before the first file."""

    def add(self, report: Report) -> None:
        """Write one file's report."""

    def finish(self, summary: Summary) -> None:
        """Write what makes the output complete, however few files came."""
