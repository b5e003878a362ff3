"""Bring stored field results and the numbers on a contents page up to date."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.stale import stale_numbers
from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.edit.version import Spot, Version
from ooxml_numbering.model.document import Field, Trait
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.rules.contents.stale import tables_of
from ooxml_numbering.rules.fields.slipped import loses_context
from ooxml_numbering.write.changes import Change, ReplaceResult, ReplaceText
from ooxml_numbering.write.field_results import is_rewritable

ROUNDS = 3
"""A field may repeat the result of another."""


class Refresh(NamedTuple):
    """A stored number that is out of date."""

    spot: Spot
    field: Field | None
    """``None`` for a line of a contents page."""
    change: ReplaceResult | ReplaceText


def refreshes(analysis: Analysis) -> list[Refresh]:
    """The stored numbers that are out of date, and whose right values are sure. Ask through ``derived``."""
    document, found = analysis.document, []
    if stale := [each for each in analysis.all_stale if not each.doubt and not loses_context(analysis, each)]:
        positions = analysis.derived(field_positions)
        holders = {field.parent for field in positions if field.shown and field.kind != "LINK"}
        for each in stale:
            field, paragraph = each.field, each.paragraph
            if is_rewritable(field) and field not in holders:  # an inner field has to be updated itself
                change = ReplaceResult(paragraph.index, positions[field], each.right, each.part.name)
                found.append(Refresh((paragraph, (field.start, field.end)), field, change))
    tables = [table for table in analysis.derived(tables_of) if not table.field.locked]
    for index, span, label in stale_numbers(tables, analysis.markers):
        if line := document.main.paragraph(index):
            found.append(Refresh((line, span), None, ReplaceText(index, span, label)))
    return found


def typed_entries(version: Version) -> Iterator[Change]:
    """New numbers for the lines of a typed contents page that had both the number and the heading of a clause."""
    opened = version.editable.opened.analysis
    tree, index = opened.tree, opened.typed_references.index
    lines = [each for each in tree.paragraphs if each.index in tree.contents and not each.traits & Trait.CONTENTS]
    clauses = by_key((each.marker.core, each) for each in tree.clauses) if lines else {}
    for line in lines:
        if found := opened.markers.leading(line.text):
            core, words = found.marker.core, title_key(line.text[found.end :])
            numbered = [each for each in clauses.get(core, ()) if each.marker.word in ("", found.marker.word)]
            headed = [each for each in numbered if (key := index.heading(each)) and words.startswith(key)]
            now = version.successors.get(headed[0]) if headed else None
            start = line.text.rfind(core, 0, found.end)
            if now and now.marker.core != core and (spot := version.locate(line, (start, start + len(core)))):
                yield ReplaceText(spot[0].index, spot[1], now.marker.core)


def field_positions(analysis: Analysis) -> dict[Field, int]:
    """The position of each field in its part, by which a change names it. Ask through ``derived``."""
    return {field: position for part in analysis.document.parts for position, field in enumerate(part.fields)}


class Refresher:
    """Refreshes what an edit makes stale. What was stale before waits until the edit moves it, unless it is ``due``."""

    def __init__(self, opened: Version, due: Collection[Spot] = ()) -> None:
        self._waiting = {
            each.spot: each.change.text for each in opened.analysis.derived(refreshes) if each.spot not in due
        }
        self.held: set[Spot] = set()
        """What is never refreshed, as the document was opened."""

    def changes(self, version: Version, held: Collection[Spot] = ()) -> Iterator[Change]:
        if stale := version.analysis.derived(refreshes):
            never = {version.locate(*spot) for spot in (*self.held, *held)}
            waiting = {version.locate(*spot): text for spot, text in self._waiting.items()}
            refused = version.refused
            for spot, _, change in stale:
                if spot not in never and waiting.get(spot) != change.text and change not in refused:
                    yield change

    def refreshed(self, version: Version, held: Collection[Spot] = ()) -> Version:
        for _ in range(ROUNDS):
            if not (changes := list(self.changes(version, held))):
                break
            version = version.after(changes)
        return version

    def numbered(self, version: Version, references: Iterable[Reference]) -> Version:
        """The version with its SEQ fields refreshed, since they may number the clauses. The references wait."""
        if all(each.target is not None for each in version.analysis.all_stale):
            return version
        return self.refreshed(version, [(each.paragraph, each.span) for each in references if each.field])
