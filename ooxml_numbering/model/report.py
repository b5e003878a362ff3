"""The result of checking one source."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from ooxml_numbering.errors import NumberingError, UnreadableDocument
from ooxml_numbering.model.findings import Finding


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

    def raise_for_errors(self) -> None:
        """Raise ``NumberingError`` if any finding is an error, and ``UnreadableDocument`` if nothing was read."""
        if self.status == "unreadable":
            raise UnreadableDocument(self.error)
        if errors := [finding for finding in self.findings if finding.severity == "error"]:
            raise NumberingError(errors, self.path)
