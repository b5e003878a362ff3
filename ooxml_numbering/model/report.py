"""The result of checking one source."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from ooxml_numbering.errors import NumberingError, UnreadableDocument
from ooxml_numbering.model.findings import SEVERITIES, Finding, Severity, at_least
from ooxml_numbering.model.records import SCHEMA_VERSION, file_record, to_json


@dataclass(frozen=True, slots=True)
class Report:
    """The findings for one source, or the reason why it could not be read."""

    path: str | None
    """``None`` for a source in memory."""
    status: Literal["checked", "unreadable"] = "checked"
    error: str | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What could not be judged."""
    unread_pages: list[int] = field(default_factory=list)
    """The pages of a PDF that have no text that can be read. A file with any is never clean."""
    digest: str | None = field(default=None, compare=False, repr=False)
    """The SHA-256 of the file, if a scan read it, by which reports show identical files once."""

    def raise_for_errors(self, fail_on: Severity = "error") -> None:
        """Raise ``NumberingError`` for findings at least this grave, and ``UnreadableDocument`` unless all was read."""
        if fail_on not in SEVERITIES:
            raise ValueError(f'fail_on must be "error", "warning" or "info", not {fail_on!r}.')
        if self.status == "unreadable":
            raise UnreadableDocument(self.error)
        failing = at_least(fail_on)
        if findings := [finding for finding in self.findings if finding.severity in failing]:
            raise NumberingError(findings, self.path)
        if self.unread_pages:
            raise UnreadableDocument(" ".join(self.notes))

    def to_dict(self) -> dict[str, Any]:
        """As a line of ``check --format jsonl`` has it."""
        return {"schema_version": SCHEMA_VERSION} | file_record(self)

    def to_json(self, *, indent: int | None = None) -> str:
        return to_json(self.to_dict(), indent=indent)
