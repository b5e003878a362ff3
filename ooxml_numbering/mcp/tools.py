"""The server's tools. Their docstrings are what the model reads."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from ooxml_numbering import api
from ooxml_numbering.edit.fixing import fix
from ooxml_numbering.edit.repairs import Repairs
from ooxml_numbering.editor.addresses import not_found
from ooxml_numbering.editor.editor import Editor
from ooxml_numbering.editor.steps import SCHEMA, take_steps
from ooxml_numbering.mcp.folders import Folders, version_of
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.settings import Settings

Result = dict[str, Any]
Offset = Annotated[int, Field(ge=0, description="The next_offset of the page before.")]
Version = Annotated[str, Field(description="As outline, read_clause or check gave it.")]
Output = Annotated[str | None, Field(description="The copy to write. Without it, nothing is written.")]
Steps = Annotated[list[Any], WithJsonSchema({key: SCHEMA[key] for key in ("description", "type", "items")})]

_ITEMS, _CHARACTERS = 60, 12_000


class Tools:
    def __init__(self, folders: Folders, settings: Settings, author: str) -> None:
        self._folders, self._settings, self._author = folders, settings, author

    def outline(self, path: str, depth: Annotated[int, Field(ge=1)] = 2, offset: Offset = 0) -> Result:
        """List a contract's clauses, with the numbers that Word shows, down to a depth."""
        source = self._folders.read(path)
        clauses = [each for each in api.outline(source, settings=self._settings).clauses if len(each.parents) < depth]
        rows = [{"citation": each.full_citation, "words": each.heading or excerpt(each.text)} for each in clauses]
        return _paged(source, offset, clauses=rows)

    def read_clause(self, path: str, clause: str, offset: Offset = 0) -> Result:
        """Read one clause with its sub-clauses, by citation ("4.2(a)", "Schedule 2, 1") or heading."""
        source = self._folders.read(path)
        outline = api.outline(source, settings=self._settings)
        if (found := outline.find(clause)) is None:
            raise ValueError(not_found(clause, outline.clauses))
        text, end = found.full_text, offset + _CHARACTERS
        return {
            "version": version_of(source),
            "citation": found.full_citation,
            "text": text[offset:end],
            "cites": [each.full_citation for each in found.cites],
            "cited_by": [each.full_citation for each in found.cited_by],
            "next_offset": end if end < len(text) else None,
        }

    def references(self, path: str, offset: Offset = 0) -> Result:
        """List the cross-references, each in its sentence, with the clause that it leads to."""
        source, shown = self._folders.read(path), ("text", "scope", "citation", "sentence", "target", "target_heading")
        references = api.outline(source, settings=self._settings).references
        return _paged(source, offset, references=[{key: getattr(each, key) for key in shown} for each in references])

    def check(self, path: str, against: str | None = None, terms: bool = False, offset: Offset = 0) -> Result:
        """Find broken numbers and references. `against` is an earlier draft; `terms` checks defined terms too."""
        source, earlier = self._folders.read(path), self._folders.read(against) if against else None
        report = api.check(source, settings=self._settings.updated(Settings(terms=terms)), against=earlier)
        return _paged(source, offset, findings=list(map(_brief, report.findings)), notes=report.notes)

    def compare(self, old: str, new: str, offset: Offset = 0) -> Result:
        """Say which clauses were added, removed, moved, renumbered or reworded, and which references that broke."""
        source = self._folders.read(new)
        comparison = api.compare(self._folders.read(old), source, settings=self._settings)
        changes = [
            {"old": each.old and each.old.full_citation, "new": each.new and each.new.full_citation}
            | {"heading": each.clause.heading, "status": each.status, "reworded": each.reworded}
            for each in comparison.clauses
            if each.status != "same" or each.reworded
        ]
        findings = list(map(_brief, comparison.findings))
        return _paged(source, offset, changes=changes, findings=findings, notes=comparison.notes)

    def edit(
        self, path: str, version: Version, steps: Steps, output: Output = None, tracked: bool = True, offset: Offset = 0
    ) -> Result:
        """Insert, delete, move and reword clauses of a Word file, in a copy. Numbers and references follow.

        Never type a clause's own number. Tell the user of each entry of `references_to_check`.
        """
        destination = self._folders.path(output) if output else None
        read = partial(self._folders.read, destination=destination)
        editor = Editor(source := read(path, version), settings=self._settings, author=self._author)
        take_steps(editor, steps, read)
        return _changed(source, offset, editor.save(destination, track_changes=tracked), output)

    def fix(
        self,
        path: str,
        version: Version,
        output: Output = None,
        against: str | None = None,
        choices: dict[str, str] | None = None,
        offset: Offset = 0,
    ) -> Result:
        """Repair numbers and references in a copy, as tracked changes. `choices` has a choice's name by finding id."""
        destination = self._folders.path(output) if output else None
        read = partial(self._folders.read, destination=destination)
        source, earlier = read(path, version), read(against) if against else None
        repairs = fix(
            source, destination, settings=self._settings, author=self._author, against=earlier, choices=choices
        )
        left = [
            _brief(each.finding) | {"reason": each.reason, "choices": {one.name: one.sentence for one in each.choices}}
            for each in repairs.left
        ]
        repaired = [_brief(each.finding) | {"action": each.action} for each in repairs.applied]
        return _changed(source, offset, repairs, output, repaired=repaired, left=left)


def _brief(finding: Finding) -> Result:
    return {key: getattr(finding, key) for key in ("id", "type", "severity", "place", "message")}


def _changed(source: NamedBytes, offset: int, result: Repairs, output: str | None, **more: Sequence[object]) -> Result:
    def rows(items: Iterable[Any]) -> list[Result]:
        return [{k: v for k, v in asdict(each).items() if k not in ("part", "paragraph_index")} for each in items]

    lists = {"references_to_check": rows(result.references), "updated": rows([*result.updated, *result.refreshed])}
    lists["renumbered"] = rows(result.renumbered)
    return {"written": output or None} | _paged(source, offset, **more, notes=result.notes, **lists)


def _paged(source: NamedBytes, offset: int, **lists: Sequence[object]) -> Result:
    """A page of each list, and the length of the whole."""
    end = offset + _ITEMS
    return {
        "version": version_of(source),
        **{name: items[offset:end] for name, items in lists.items()},
        "totals": {name: len(items) for name, items in lists.items()},
        "next_offset": end if any(len(items) > end for items in lists.values()) else None,
    }
