"""A file of accepted findings, which a check then leaves out.

Paragraph indices and clause numbers both move when a document is edited, so a finding is known by its words and by
its neighbours' words. Only digests of them are stored.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ooxml_numbering.errors import SettingsError, WriteError
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.records import to_json
from ooxml_numbering.model.report import Report
from ooxml_numbering.rules.registry import all_rules
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.write.output import content_of, replacing

BASELINE_VERSION = 1
_OPENING_LETTERS = 48
_TYPED_LABEL = re.compile(r"\s*[(\[]?\w{1,4}[.)\]]\s")
_NOT_A_LETTER = re.compile(r"[\W\d_]+")


class Accepted(NamedTuple):
    """One accepted finding."""

    type: str
    part: str
    place: str
    cited: str
    """The number that a reference gives, which tells apart the references of one paragraph."""
    words: str
    before: str
    after: str

    @classmethod
    def of(cls, finding: Finding) -> Accepted:
        index, lines = finding.paragraph_index, finding.context
        own = next((line.text for line in lines if line.paragraph_index == index), finding.excerpt)
        before = next((line.text for line in reversed(lines) if line.paragraph_index < index), "")
        after = next((line.text for line in lines if line.paragraph_index > index), "")
        cited = (finding.label or "") if finding.type.endswith("-reference") else ""
        return cls(finding.type, finding.part, finding.place, cited, *map(_digest, (own, before, after)))


# What a finding must share with an entry of its type, from the surest match down. None: this test does not apply.
_MATCHES: tuple[Callable[[Accepted], Hashable | None], ...] = (
    lambda entry: entry,
    lambda entry: (entry.words, entry.before, entry.after),
    lambda entry: (entry.words, entry.place),
    lambda entry: (entry.words, entry.before) if entry.before else None,
    lambda entry: (entry.words, entry.after) if entry.after else None,
    lambda entry: entry.words or None,
    lambda entry: (entry.place, entry.before, entry.after),
)


class Baseline:
    """Accepted findings by file. The paths are stored relative to the baseline, so that both can move together."""

    def __init__(self, path: str | os.PathLike[str], files: dict[str, list[Accepted]] | None = None) -> None:
        self.path = Path(path)
        self._folder = self.path.parent.resolve()
        self._files: dict[str, list[Accepted]] = {}
        for name, entries in (files or {}).items():
            self._files.setdefault(_composed(name), []).extend(entries)
        self._checked: set[str] = set()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Baseline:
        """Raises ``SettingsError`` for a file that is missing, damaged or of a later version."""
        try:
            stored = json.loads(Path(path).read_bytes())
            version = stored["baseline_version"]
            if type(version) is not int or version < 1:
                raise ValueError
            files = {} if version != BASELINE_VERSION else {n: _entries(rows) for n, rows in stored["files"].items()}
        except FileNotFoundError:
            raise SettingsError(f"{path}: There is no such baseline. Create it with --update-baseline.") from None
        except OSError as error:
            raise SettingsError(f"{path}: The baseline cannot be read ({error.strerror}).") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            at = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise SettingsError(f"{path}: This is not a baseline, or it is damaged{at}. Name another file.") from None
        if version != BASELINE_VERSION:
            raise SettingsError(
                f"{path}: This baseline has version {version}, and this release reads version {BASELINE_VERSION}. "
                "Upgrade ooxml-numbering."
            )
        return cls(path, files)

    def without_accepted(self, report: Report) -> Report:
        """The report with only its new findings. One entry accepts one finding."""
        unused = dict(enumerate(self._files.get(self._name(report), ()))) if report.findings else {}
        if not unused:
            return report
        new = {number: Accepted.of(finding) for number, finding in enumerate(report.findings)}
        for shared in _MATCHES:
            waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
            for number, entry in unused.items():
                if (key := shared(entry)) is not None:
                    waiting[entry.type, entry.part, entry.cited, key].append(number)
            for number, entry in list(new.items()):
                if candidates := waiting.get((entry.type, entry.part, entry.cited, shared(entry))):
                    del unused[candidates.popleft()], new[number]
        return replace(report, findings=[report.findings[number] for number in new])

    def accept(self, report: Report, settings: Settings | None = None) -> None:
        """Replace a file's entries with these findings. What this check did not look for keeps its entries."""
        if report.status == "checked":
            narrowed = or_default(settings).for_path(report.path)
            sought = {rule.name for rule in all_rules() if rule.runs_under(narrowed)}
            sought.update(finding.type for finding in report.findings)
            name = self._name(report)
            self._checked.add(name)
            kept = [entry for entry in self._files.get(name, ()) if entry.type not in sought]
            self._files[name] = [*map(Accepted.of, report.findings), *kept]

    def save(self) -> None:
        """Write the file, an entry a line, leaving out documents that no longer exist. Raises ``WriteError``."""
        files = ",".join(
            f"\n  {to_json(name)}: [" + ",".join(f"\n    {to_json(entry._asdict())}" for entry in entries) + "\n  ]"
            for name, entries in sorted(self._files.items())
            if entries and (name in self._checked or self._exists(name))
        )
        if (earlier := content_of(self.path)) and b"baseline_version" not in earlier.replace(b"\0", b""):
            raise WriteError(f"Cannot write {self.path}: it is not a baseline. Name another file.")
        with replacing(self.path) as stream:
            stream.write(f'{{"baseline_version": {BASELINE_VERSION}, "files": {{{files}\n}}}}\n'.encode())

    def _exists(self, name: str) -> bool:
        """Whether the document is still there, or the zip that held it."""
        spellings = (self._folder / unicodedata.normalize(form, name) for form in ("NFC", "NFD"))
        return any(os.path.exists(path) or any(map(os.path.isfile, path.parents)) for path in spellings)

    def _name(self, report: Report) -> str:
        file = Path(report.path or "")
        path = file.parent.resolve() / file.name
        relative = Path(os.path.relpath(path, self._folder)) if path.drive == self._folder.drive else path
        return _composed(relative.as_posix()) if report.path else "."


def _composed(name: str) -> str:
    """macOS stores an accent apart from its letter, and other systems with it."""
    return unicodedata.normalize("NFC", name)


def _entries(rows: list[dict[str, str]]) -> list[Accepted]:
    entries = [Accepted(*(row[name] for name in Accepted._fields)) for row in rows]
    if not all(isinstance(value, str) for entry in entries for value in entry):
        raise TypeError
    return entries


def _digest(text: str) -> str:
    """A digest of a paragraph's opening letters, without its typed label or any figure that renumbering changes."""
    label = _TYPED_LABEL.match(text + " ")
    letters = _NOT_A_LETTER.sub("", text[label.end() if label else 0 :]).casefold()[:_OPENING_LETTERS]
    return hashlib.sha256(letters.encode()).hexdigest()[:12] if letters else ""
