"""The exceptions that the library raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ooxml_numbering.model.findings import Finding

LISTED_FINDINGS = 20
SHORT_OF_MEMORY = "There was not enough memory for this file. Free some, or split the file."


class OoxmlNumberingError(Exception):
    """The base of the library's exceptions."""


class UnreadableDocument(OoxmlNumberingError):
    """A source cannot be read. The message names the cause and the cure."""


class UnrelatedDrafts(OoxmlNumberingError):
    """Two files do not look like drafts of one document."""


class SettingsError(OoxmlNumberingError, ValueError):
    """Settings, a baseline or rule data are not valid."""


class WriteError(OoxmlNumberingError, OSError):
    """A result cannot be written. Nothing was left half-written."""


class EditError(OoxmlNumberingError):
    """A step of an edit cannot be done. The message says why."""


class ComposeError(OoxmlNumberingError):
    """A fragment cannot be added. The message names it."""


class NumberingError(OoxmlNumberingError):
    """A document has numbering errors, which are in ``findings``."""

    def __init__(self, findings: Iterable[Finding], path: str | None = None) -> None:
        self.findings = list(findings)
        self.path = path
        count = len(self.findings)
        kind = "error" if all(finding.severity == "error" for finding in self.findings) else "finding"
        lines = [f"{count} numbering {kind}{'' if count == 1 else 's'} in {path or 'the document'}:"]
        lines += map(_describe, self.findings[:LISTED_FINDINGS])
        if count > LISTED_FINDINGS:
            lines.append(f"  and {count - LISTED_FINDINGS} more")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.findings, self.path)


def _describe(finding: Finding) -> str:
    origin = f", from {finding.fragment}" if finding.fragment else ""
    place = f" at {finding.place}" if finding.place else ""
    line = f"  {finding.type}{place} ({finding.part} paragraph {finding.paragraph_index}{origin}): {finding.message}"
    return "".join(character if character.isprintable() else " " for character in line)
