"""Compute the clause numbers that Word shows, find the broken ones, and annotate or repair a copy."""

from __future__ import annotations

from importlib import import_module

TYPE_CHECKING = False  # as typing has it, but Ctrl-C during that slow import would print a traceback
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
        UnrelatedDrafts,
        WriteError,
    )
    from ooxml_numbering.model.findings import Finding, Related
    from ooxml_numbering.model.labels import NumberedParagraph
    from ooxml_numbering.model.outline import Block, InlineItem
    from ooxml_numbering.model.report import Report
    from ooxml_numbering.report.baseline import Baseline
    from ooxml_numbering.settings import PathSettings, Settings
    from ooxml_numbering.settings.file import load_settings
    from ooxml_numbering.view.outline import Outline

__version__ = "0.1.0"

__all__ = [
    "Baseline",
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
    "UnrelatedDrafts",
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
    "compare": "api",
    "Clause": "view.outline",
    "Comparison": "drafts.comparison",
    "convert": "conversion",
    "Conversion": "conversion",
    "check_together": "together",
    "scan": "batch",
    "Baseline": "report.baseline",
    "find_paragraph": "compose.paragraphs",
    "NumberingError": "errors",
    "OoxmlNumberingError": "errors",
    "SettingsError": "errors",
    "UnreadableDocument": "errors",
    "UnrelatedDrafts": "errors",
    "WriteError": "errors",
    "Link": "model.outline",
    "Note": "model.outline",
    "ClauseChange": "drafts.comparison",
    "Finding": "model.findings",
    "Related": "model.findings",
    "NumberedParagraph": "model.labels",
    "Report": "model.report",
    "Block": "model.outline",
    "InlineItem": "model.outline",
    "Outline": "view.outline",
    "Settings": "settings",
    "PathSettings": "settings",
    "load_settings": "settings.file",
}


if not TYPE_CHECKING:  # a type checker that saw this would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
