"""Compute the clause numbers that Word shows, find the broken ones, and annotate or repair a copy."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ooxml_numbering.api import check, detect_numbering_errors, labels, outline
    from ooxml_numbering.batch import scan
    from ooxml_numbering.compose.paragraphs import find_paragraph
    from ooxml_numbering.edit import Repairs, annotate, fix
    from ooxml_numbering.errors import (
        NumberingError,
        OoxmlNumberingError,
        SettingsError,
        UnreadableDocument,
        WriteError,
    )
    from ooxml_numbering.model.findings import Finding, Related
    from ooxml_numbering.model.labels import NumberedParagraph
    from ooxml_numbering.model.outline import Block, InlineItem
    from ooxml_numbering.results import Report
    from ooxml_numbering.settings import PathSettings, Settings
    from ooxml_numbering.settings_file import load_settings
    from ooxml_numbering.structure.outline import Outline

__version__ = "0.1.0"

__all__ = [
    "Block",
    "Finding",
    "InlineItem",
    "NumberedParagraph",
    "NumberingError",
    "OoxmlNumberingError",
    "Outline",
    "PathSettings",
    "Related",
    "Repairs",
    "Report",
    "Settings",
    "SettingsError",
    "UnreadableDocument",
    "WriteError",
    "annotate",
    "check",
    "detect_numbering_errors",
    "find_paragraph",
    "fix",
    "labels",
    "load_settings",
    "outline",
    "scan",
]

# Each name is imported on first use, so that a caller pays only for what it calls.
_HOMES = {
    "check": "api",
    "labels": "api",
    "detect_numbering_errors": "api",
    "outline": "api",
    "annotate": "edit",
    "fix": "edit",
    "Repairs": "edit",
    "scan": "batch",
    "find_paragraph": "compose.paragraphs",
    "NumberingError": "errors",
    "OoxmlNumberingError": "errors",
    "SettingsError": "errors",
    "UnreadableDocument": "errors",
    "WriteError": "errors",
    "Finding": "model.findings",
    "Related": "model.findings",
    "NumberedParagraph": "model.labels",
    "Report": "results",
    "Block": "model.outline",
    "InlineItem": "model.outline",
    "Outline": "structure.outline",
    "Settings": "settings",
    "PathSettings": "settings",
    "load_settings": "settings_file",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
