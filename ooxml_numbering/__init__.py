"""Compute the clause numbers that Word shows, find the broken ones, and annotate or repair a copy."""

from __future__ import annotations

from importlib import import_module

TYPE_CHECKING = False  # as typing has it, but Ctrl-C during that slow import would print a traceback
if TYPE_CHECKING:
    from ooxml_numbering.api import check, compare, detect_numbering_errors, labels, outline
    from ooxml_numbering.batch import scan
    from ooxml_numbering.compose.paragraphs import find_paragraph
    from ooxml_numbering.conversion import Conversion, Unconverted, convert
    from ooxml_numbering.drafts.comparison import ClauseChange, Comparison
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
    from ooxml_numbering.model.outline import Block, InlineItem, Link, Note
    from ooxml_numbering.model.report import Report
    from ooxml_numbering.report.baseline import Baseline
    from ooxml_numbering.settings import PathSettings, Settings
    from ooxml_numbering.settings.file import load_settings
    from ooxml_numbering.together import check_together
    from ooxml_numbering.view.clauses import Clause
    from ooxml_numbering.view.outline import Outline

__version__ = "0.2.0"

__all__ = [
    "Baseline",
    "Block",
    "Clause",
    "ClauseChange",
    "Comparison",
    "Conversion",
    "Finding",
    "InlineItem",
    "Link",
    "Note",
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
    "Unconverted",
    "UnreadableDocument",
    "UnrelatedDrafts",
    "WriteError",
    "annotate",
    "check",
    "check_together",
    "compare",
    "convert",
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
    "compare": "api",
    "detect_numbering_errors": "api",
    "labels": "api",
    "outline": "api",
    "scan": "batch",
    "find_paragraph": "compose.paragraphs",
    "Conversion": "conversion",
    "Unconverted": "conversion",
    "convert": "conversion",
    "ClauseChange": "drafts.comparison",
    "Comparison": "drafts.comparison",
    "Repairs": "edit",
    "annotate": "edit",
    "fix": "edit",
    "NumberingError": "errors",
    "OoxmlNumberingError": "errors",
    "SettingsError": "errors",
    "UnreadableDocument": "errors",
    "UnrelatedDrafts": "errors",
    "WriteError": "errors",
    "Finding": "model.findings",
    "Related": "model.findings",
    "NumberedParagraph": "model.labels",
    "Block": "model.outline",
    "InlineItem": "model.outline",
    "Link": "model.outline",
    "Note": "model.outline",
    "Report": "model.report",
    "Baseline": "report.baseline",
    "PathSettings": "settings",
    "Settings": "settings",
    "load_settings": "settings.file",
    "check_together": "together",
    "Clause": "view.clauses",
    "Outline": "view.outline",
}


if not TYPE_CHECKING:  # a type checker that saw this would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
