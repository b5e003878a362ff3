"""The editable document, and its versions: how it reads with some changes made and accepted.

A paragraph is known throughout by its part and the index that it had when the document was opened.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import Place
from ooxml_numbering.drafts.references import Span, Successors
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Document, Paragraph, Part
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.blocks import BlockEditor
from ooxml_numbering.write.changes import (
    BlockChange,
    Change,
    DeleteParagraphs,
    RemoveParagraph,
    ReplaceText,
    TextChange,
    Unsafe,
)
from ooxml_numbering.write.comments import DEFAULT_AUTHOR, checked_author, timestamp
from ooxml_numbering.write.draft import Checkpoint, Draft, Traced
from ooxml_numbering.write.revisions import Reviser
from ooxml_numbering.write.tracking import Signature, Tracker

Spot: TypeAlias = tuple[Paragraph, Span]
"""Some words of a paragraph."""


def text_at(spot: Spot) -> str:
    return spot[0].text[slice(*spot[1])]


class _Rewording:
    """The replacements that one step makes in a paragraph."""

    def __init__(self, edits: list[tuple[Span, str]]) -> None:
        self._edits = sorted(edits)
        self._ends = [end for (_, end), _ in self._edits]
        self._shifts = [0, *accumulate(len(text) - (end - start) for (start, end), text in self._edits)]

    def span(self, span: Span) -> Span | None:
        """Where a span is afterwards; ``None`` if a replacement cuts into it."""
        before = bisect_right(self._ends, span[0])
        if before and self._edits[before - 1][0] == span:  # an insertion at an empty span
            before -= 1
        if before == len(self._edits) or self._edits[before][0][0] >= span[1] > span[0]:
            return span[0] + self._shifts[before], span[1] + self._shifts[before]
        is_replaced = self._edits[before][0] == span
        if is_replaced or span[0] == span[1]:
            return span[0] + self._shifts[before], span[1] + self._shifts[before + is_replaced]
        return None

    def text(self, old: str) -> str:
        starts = [0, *self._ends]
        kept = (old[start : span[0]] + text for start, (span, text) in zip(starts, self._edits, strict=False))
        return "".join(kept) + old[starts[-1] :]


class _Step(NamedTuple):
    changes: Sequence[Change]
    refused: dict[Change, str]
    rewordings: dict[Place, _Rewording]
    places: dict[Place, Place] | None
    """Where each paragraph is afterwards, if any has moved."""

    def moved(self, place: Place | None) -> Place | None:
        return place if self.places is None or place is None else self.places.get(place)


class EditableDocument:
    """One draft, on which every version is made. Changes are undone, since a copy of a long document is large."""

    def __init__(
        self,
        draft: Draft,
        settings: Settings,
        *,
        author: str = DEFAULT_AUTHOR,
        tracked: bool = True,
        earlier: Analysis | None = None,
    ) -> None:
        self.draft = draft
        self._author = checked_author(author)
        # The changes are known, so no version has to work them out from its tracked changes.
        self.later_settings = replace(
            settings, select=(), extend_select=(), ignore=["outdated-reference"], severities={}, signing=False
        )
        self.imported: dict[int, list[Clause]] = {}
        """By the identities of their paragraphs, the clauses of other files that a step brings in."""
        self._made: list[tuple[Sequence[Change], Checkpoint]] = []
        self._traced: Traced | None = None
        self._ids: Iterator[int] | None = None  # kept from step to step, since finding them scans the document
        self.restart(tracked=tracked)
        self.opened = Version(self, Analysis(self.traced()[0], settings, earlier=earlier))

    def restart(self, *, tracked: bool) -> None:
        """Forget every version but the opened one."""
        if self._made:
            self._discard()
        self.is_tracking_enforced = not tracked and self.draft.protection == "trackedChanges"
        self.signature = Signature(self._author, timestamp(), tracked or self.is_tracking_enforced)

    def _discard(self) -> None:
        self.draft.discard_changes()
        self._made, self._traced, self._ids = [], None, None

    def traced(self) -> Traced:
        """The draft as it now reads."""
        self._traced = self._traced or self.draft.read_traced()
        return self._traced

    def show(self, steps: Sequence[_Step]) -> None:
        """Bring the draft to the state that these steps lead to."""
        shared = 0
        while shared < min(len(steps), len(self._made)) and steps[shared].changes is self._made[shared][0]:
            shared += 1
        if not all(undo.is_complete for _, undo in self._made[shared:]):
            self._discard()
            shared = 0
        while len(self._made) > shared:
            self._made.pop()[1].restore()
            self._traced = self._ids = None
        for step in steps[shared:]:
            self.make(step.changes)

    def make(self, changes: Sequence[Change]) -> _Step:
        """Make the changes that can be made. Those to words and numbers come before those to whole paragraphs."""
        document, traces = self.traced()
        self._made.append((changes, undo := Checkpoint(self.draft)))
        self._traced = None
        tracker = Tracker(self.signature, self.draft.main, self._ids or self.draft.fresh_ids())
        reviser, parts = Reviser(self.draft, document, traces, tracker, undo), {p.name: p for p in document.parts}
        refused: dict[Change, str] = {}
        edits: dict[Place, list[tuple[Span, str]]] = defaultdict(list)
        for change in changes:
            try:
                if not isinstance(change, BlockChange):
                    reviser.apply(change)
                if isinstance(change, TextChange):
                    edits[change.part, change.index].append((_span_of(change, parts[change.part]), change.text))
            except Unsafe as reason:
                refused[change] = str(reason)
        places = None
        if of_blocks := [change for change in changes if isinstance(change, BlockChange)]:
            editor = BlockEditor(self.draft, document, traces, tracker, undo)
            refused |= editor.apply(of_blocks)
            places = editor.places()
        self._ids = tracker.ids
        return _Step(changes, refused, {place: _Rewording(own) for place, own in edits.items()}, places)


class Version:
    """The document after some steps. Its methods take places and clauses as the document was opened."""

    def __init__(self, editable: EditableDocument, analysis: Analysis, steps: tuple[_Step, ...] = ()) -> None:
        self.editable, self.analysis, self.steps = editable, analysis, steps
        self.unplanned: list[Paragraph] = []
        """The paragraphs whose words a step changed without meaning to."""
        self._own = {(part.name, each.index): each for part in analysis.document.parts for each in part.paragraphs}

    def after(self, changes: Sequence[Change]) -> Version:
        """The next version. The changes give places as this version has them."""
        editable = self.editable
        editable.show(self.steps)
        step = editable.make(changes)
        later = Version(editable, Analysis(editable.traced()[0], editable.later_settings), (*self.steps, step))
        later.unplanned = [*self.unplanned, *_unplanned(self.analysis.document, later, step)]
        return later

    def draft(self) -> Draft:
        """The draft in this state, until another version is made."""
        self.editable.show(self.steps)
        return self.editable.draft

    @property
    def refused(self) -> dict[Change, str]:
        """The changes that could not be made, each with the reason."""
        return {change: reason for step in self.steps for change, reason in step.refused.items()}

    def own(self, part: str, index: int) -> Paragraph | None:
        """The paragraph that has this index in this version."""
        return self._own.get((part, index))

    def paragraph(self, part: str, index: int, since: int = 0) -> Paragraph | None:
        """``since`` is the number of steps after which the paragraph had this index."""
        place = self._place((part, index), since)
        return self._own.get(place) if place else None

    def _place(self, place: Place | None, since: int) -> Place | None:
        for step in self.steps[since:]:
            place = step.moved(place)
        return place

    def locate(self, paragraph: Paragraph, span: Span, since: int = 0) -> Spot | None:
        """Where some words of a paragraph are now, or those that took their place."""
        place: Place | None = paragraph.part, paragraph.index
        found: Span | None = span
        for step in self.steps[since:]:
            if found and place in step.rewordings:
                found = step.rewordings[place].span(found)
            place = step.moved(place)
        now = self.own(*place) if place else None
        return (now, found) if now and found else None

    def opened_index(self, part: str, index: int) -> int:
        """The identity of one of this version's paragraphs."""
        for origins in self._origins:
            index = origins.get((part, index), (part, index))[1]
        return index

    @cached_property
    def _origins(self) -> list[dict[Place, Place]]:
        return [{new: old for old, new in step.places.items()} for step in reversed(self.steps) if step.places]

    @cached_property
    def successors(self) -> Successors:
        """By each clause that survives, as it was opened or imported, the same clause in this version."""
        before = self.editable.opened.analysis.derived(clauses_by_paragraph) | self.editable.imported
        after = self.analysis.derived(clauses_by_paragraph)
        successors: dict[Clause, Clause] = {}
        for index, clauses in before.items():
            if place := self._place((MAIN_PART, index), 0):
                successors.update(zip(clauses, after.get(place[1], ()), strict=False))
        return successors

    def printed(self, paragraph: Paragraph | None) -> str | None:
        """The number that one of this version's paragraphs shows, automatic or typed."""
        if paragraph and paragraph.label:
            return paragraph.label.display
        clause = self.analysis.tree.clause_at(paragraph.index) if paragraph and paragraph.part == MAIN_PART else None
        return clause.label if clause else None

    def blanks_removed(self) -> Iterator[Place]:
        """The places in this version of the paragraphs that ``RemoveParagraph`` has marked."""
        for position, step in enumerate(self.steps):
            for change in step.changes:
                if isinstance(change, RemoveParagraph) and change not in step.refused:
                    place = self._place((change.part, change.index), position)
                    if place and place not in self._own:
                        yield place


def _span_of(change: TextChange, part: Part) -> Span:
    if isinstance(change, ReplaceText):
        return change.span
    return part.fields[change.field].start, part.fields[change.field].end


def clauses_by_paragraph(analysis: Analysis) -> dict[int, list[Clause]]:
    return by_key((clause.paragraph.index, clause) for clause in analysis.tree.clauses)


def _unplanned(before: Document, later: Version, step: _Step) -> Iterator[Paragraph]:
    """The paragraphs whose words are not as the step planned. Word computes those of a LISTNUM field."""
    emptied = {
        (change.part, index)
        for change in step.changes
        if isinstance(change, RemoveParagraph | DeleteParagraphs)
        for index in range(change.index, getattr(change, "last", change.index) + 1)
    }
    for part in before.parts:
        computed = {field.paragraph_index for field in part.fields if field.label}
        for old in part.paragraphs:
            place = part.name, old.index
            moved = step.moved(place)
            text = new.text if moved and (new := later.own(*moved)) else ""
            planned = step.rewordings[place].text(old.text) if place in step.rewordings else old.text
            if text == planned or place in emptied or old.index in computed:
                continue
            is_deleted_note = part.kind != "document" and emptied and not text.strip()
            if not is_deleted_note:
                yield old
