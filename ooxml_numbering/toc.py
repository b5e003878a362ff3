"""Check a table of contents as a whole: a LaTeX .toc or .cot file, or the TOC fields of a Word document."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, get_args

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.config import SEVERITIES, load_config
from ooxml_numbering.contents.entries import Classification, Entry
from ooxml_numbering.contents.stale import differences
from ooxml_numbering.errors import SettingsError, UnreadableDocument
from ooxml_numbering.model.document import MAIN_PART, Document, Part
from ooxml_numbering.read.load import load
from ooxml_numbering.rules.contents.detect import detect
from ooxml_numbering.settings import Settings
from ooxml_numbering.settings.toc_options import TocOptions

__all__ = ["Entry", "Issue", "TOCComprehensiveDetector", "read_request", "run_request"]
_REQUEST_KEYS = ("toc_path", "expected_chapters", "engine", "direction", "strict")


@dataclass(frozen=True, slots=True)
class Issue:
    """One thing found in a table of contents."""

    rule: str
    severity: str
    """``CRITICAL``, ``WARNING`` or ``INFO``."""
    file: str
    line: int
    """From 1; in Word, the paragraph's position. 0 for the table as a whole."""
    content: str
    message: str
    fix: str
    classification: str | None = None
    """For an entry that needs no number, its kind."""
    count: int | None = None
    """How many entries this one issue stands for, where they are folded together."""

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


class TOCComprehensiveDetector:
    """Runs the contents rules. It remembers its latest detection, so give each thread its own.

    Raises ``SettingsError`` for an option, or rule data in ``config_dir``, that is not valid.
    """

    def __init__(
        self,
        expected_chapters: int | None = None,
        *,
        engine: str | None = None,
        direction: str | None = None,
        strict: bool = False,
        config_dir: str | os.PathLike[str] | None = None,
    ) -> None:
        self._options = TocOptions(expected_chapters, engine, direction, strict, config_dir)
        self._config = load_config(config_dir)
        self._classes: Counter[str] = Counter()
        self.notes: list[str] = []
        """What the latest detection could not read, such as a damaged line."""
        self.not_run: dict[str, str] = {}
        """The rules that lacked their evidence in the latest detection, each with what it needs."""

    def detect_in_file(self, path: str | os.PathLike[str]) -> list[Issue]:
        """The issues of a .toc, .cot or Word file. Raises ``FileNotFoundError`` or ``UnreadableDocument``."""
        return self._detect(_read(path), os.fspath(path))

    def detect_in_content(self, content: str, file_path: str | os.PathLike[str] = "") -> list[Issue]:
        """The issues in the text of a .toc file. ``file_path`` only names it: nothing is read from disk."""
        if not isinstance(content, str):
            raise TypeError(f"content must be the text of a .toc file, not {type(content).__name__}.")
        return self._detect(Document("latex", [Part(MAIN_PART)], source_text=content), os.fspath(file_path))

    def generate_report(self, issues: Iterable[Issue]) -> dict[str, Any]:
        """The issues and their totals, ready for JSON. The entry counts are those of the latest detection."""
        summary = {"total_issues": len(issues := list(issues))}
        summary |= {name.lower(): sum(issue.severity == name for issue in issues) for name in SEVERITIES}
        summary |= {"total_entries": self._classes.total()}
        summary |= {name.lower().replace("-", "_"): self._classes[name] for name in get_args(Classification)}
        report = {"summary": summary, "issues": [issue.to_dict() for issue in issues]}
        return {**report, "notes": list(self.notes)} if self.notes else report

    def get_all_rules(self) -> dict[str, str]:
        """The description of each rule, by id."""
        return {name: rule["description"] for name, rule in self._config.rules.items()}

    def get_unnumbered_entries(self, path: str | os.PathLike[str]) -> list[Entry]:
        """The entries of a file that have no number, each with its classification."""
        tables = detect(Analysis(_read(path), Settings()), self._options, self._config).tables
        return [entry for table in tables for entry in table.entries if not entry.label]

    def _detect(self, document: Document, file: str) -> list[Issue]:
        tables, hits, notes, self.not_run = detect(Analysis(document, Settings()), self._options, self._config)
        self._classes = Counter(entry.classification for table in tables for entry in table.entries)
        self.notes = [*document.notes, *notes]
        if not tables:
            self.notes.append("The document has no TOC field with contents entries, so no contents rule was run.")
        elif any(table.word and differences(table.word, table.markers) for table in tables):
            self.notes.append("The table of contents is out of date; `ooxml-numbering check` lists the differences.")
        fixes = {at: self._config.fixes[at.rule][document.kind] for _, at in hits}
        return [
            Issue(at.rule, at.severity, at.file or file, at.line, at.content, at.message, fix, at.kind, at.count)
            for at, fix in fixes.items()
        ]


def read_request(request: Mapping[str, Any] | str | bytes) -> tuple[str, dict[str, Any]]:
    """The path and the detector's arguments in a request, or in its JSON. Raises ``SettingsError``."""
    try:
        values = request if isinstance(request, Mapping) else json.loads(request)
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"The request is not valid JSON ({error}).") from None
    if not isinstance(values, Mapping) or not isinstance(values.get("toc_path"), str):
        raise SettingsError('The request must be a JSON object with the path of a file as "toc_path".')
    for key in values.keys() - _REQUEST_KEYS:
        raise SettingsError(f'The request has an unknown key "{key}". The choices are: {", ".join(_REQUEST_KEYS)}.')
    return values["toc_path"], {key: value for key, value in values.items() if key != "toc_path" and value is not None}


def run_request(request: Mapping[str, Any] | str | bytes) -> dict[str, Any]:
    """The report for a request such as ``{"toc_path": "book.toc", "expected_chapters": 11}``."""
    path, arguments = read_request(request)
    detector = TOCComprehensiveDetector(**arguments)
    return detector.generate_report(detector.detect_in_file(path))


def _read(path: str | os.PathLike[str]) -> Document:
    os.stat(path)  # which raises FileNotFoundError
    if os.fspath(path).lower().endswith(".tex"):
        raise UnreadableDocument("This is LaTeX source. Compile it, and give the .toc file that LaTeX writes.")
    if (document := load(path)).kind in ("text", "pdf"):
        raise UnreadableDocument("This is a text file or a PDF. Give a LaTeX .toc or .cot file, or a Word document.")
    return document
