"""What every command that writes a copy checks, and says about it."""

from __future__ import annotations

import os

from ooxml_numbering.errors import WriteError
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.read.word.package import FlatPackage
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, refuse_inputs

_SUFFIXES = {
    "wordprocessingml.document.main+xml": ".docx",
    "wordprocessingml.template.main+xml": ".dotx",
    "document.macroEnabled.main+xml": ".docm",
    "template.macroEnabledTemplate.main+xml": ".dotm",
}
OTHER_SUFFIXES = (".doc", ".rtf", ".odt", ".pdf", ".html", ".htm", ".txt", ".md")
"""Those of formats that are never written. A file with such a name would be ruined."""


def check_destination(draft: Draft, source: Source, destination: Destination, against: Source | None = None) -> None:
    """Refuse the input itself, and a name under which Word would not open the copy."""
    refuse_inputs(destination, [source, against])
    suffix = _suffix(path_of(destination))
    if suffix == _suffix(path_of(source)) or suffix not in (*_SUFFIXES.values(), ".xml", *OTHER_SUFFIXES):
        return
    fitting = (right for ending, right in _SUFFIXES.items() if draft.main_content_type().endswith(ending))
    right = ".xml" if isinstance(draft.package, FlatPackage) else next(fitting, ".docx")
    if suffix != right:
        raise WriteError(
            f"Cannot write {path_of(destination)}: the copy keeps the format of its source, and Word would not open "
            f"it under that name. End the name in {right}."
        )


def signature_notes(draft: Draft) -> list[str]:
    """A warning if the package is digitally signed (ECMA-376 Part 2, 10.4)."""
    if not draft.package.relationships("", frozenset({"origin"})):
        return []
    fate = "The changes break the signature in the copy" if draft.is_changed else "Nothing in it had to change"
    return [f"The document is digitally signed. {fate}; keep the original."]


def protection_notes(draft: Draft, *allowed: str) -> list[str]:
    """A warning if the copy was changed in a way that the document's protection forbids in Word."""
    if not draft.is_changed or draft.protection in ("", "trackedChanges", *allowed):
        return []
    return ["The document is protected against editing, and so is the copy. Stop the protection in Word to review it."]


def _suffix(path: str | None) -> str:
    return os.path.splitext(path or "")[1].lower()
