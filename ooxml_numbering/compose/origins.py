"""What each fragment's references meant while it was alone, and which of them composing has outdated."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.compose import bookmarks
from ooxml_numbering.compose.ids import Identifiers
from ooxml_numbering.compose.markup import ID, W, within
from ooxml_numbering.compose.parts import DocumentParts, LiveDraft
from ooxml_numbering.compose.templates import rendered_references, template_of
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.drafts.matching import Matching, Place, match_known
from ooxml_numbering.drafts.outdated import outdated_references
from ooxml_numbering.drafts.references import Reference, is_renumbered, resolutions, typed_references
from ooxml_numbering.drafts.signs import is_shown_right
from ooxml_numbering.drafts.unread import unread_references
from ooxml_numbering.edit.following import follow_references
from ooxml_numbering.errors import OoxmlNumberingError
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.load import Source
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.rules.fields.slipped import Slip, slips_in
from ooxml_numbering.rules.templates.loops import repeats
from ooxml_numbering.settings import Settings

_OF_THE_WHOLE = "Other references near it use the numbers of the whole document, so it may be right as it stands."
_NO_TEMPLATE = "the template could not be read again, so typed references are taken to have the rendered numbers."


def elements_of(traced: TracedDocument) -> dict[Place, Element]:
    return {(part, index): each for part, trace in traced.traces.items() for index, each in trace.paragraphs.items()}


class Origin:
    """A fragment, or the master before any was added, as it read by itself."""

    def __init__(self, traced: TracedDocument, *, updates: bool) -> None:
        self.alone, self.elements = traced.analysis, elements_of(traced)
        self.updates = updates
        """Whether its typed references are rewritten."""
        self.carries_on = False
        """Whether its numbers are meant to carry on from those before it."""
        self.remarks: list[str] = []
        self.slipped: dict[Element, Slip] = {}
        """By their first elements, the fields whose bookmarks may have left their clauses."""
        self.unsettled: list[Reference] = []
        """The references that rendering its template has outdated, and that were not rewritten."""
        self.only: set[Place] | None = None
        """The paragraphs whose references it answers for, if not all."""

    def outdated(self, composed: Analysis, places: Mapping[Element, Place]) -> list[Reference]:
        """Its typed references that need another number or a look, as they stand in the composed document."""
        moves = {old: places[element] for old, element in self.elements.items() if element in places}
        matching = match_known(self.alone, composed, moves)
        renumbered = [each for each in self.alone.tree.clauses if is_renumbered(each, matching.clauses)]
        unsure = (*unread_references(self.alone, renumbered), *self.unsettled)
        found = {each.place: each for each in _if_typed_alone(matching, outdated_references(matching))}
        found |= {now.place: now for each in unsure if (now := _in_composed(each, composed, moves))}
        own = set(map(moves.get, self.only or ()))
        return [each for each in found.values() if self.only is None or each.place[:2] in own]


def open_alone(
    parts: DocumentParts, source: Source, settings: Settings, *, updates: bool
) -> tuple[TracedDocument, Origin]:
    """Read a master or a fragment. If it is a rendered template, its references first follow the rendering."""
    remarks = []
    try:
        template = template_of(source, settings)
    except (OoxmlNumberingError, ValueError):  # its file is gone, or closed
        template, remarks = None, [_NO_TEMPLATE]
    traced = read_mended(parts, settings)
    slips = slips_in(Analysis(traced.document, settings, earlier=template) if template else traced.analysis)
    slipped = {traced.field_elements(slip.stale.part.name, field).begin: slip for field, slip in slips.items()}
    unsettled = rendered_references(template, traced.analysis) if template else []
    if updates and unsettled:
        following = follow_references(traced.opened, unsettled)
        unsettled = [each for each in unsettled if each not in following.rewritten]
        traced = TracedDocument(following.version.draft(), settings)
    origin = Origin(traced, updates=updates)
    origin.remarks, origin.slipped, origin.unsettled = remarks, slipped, unsettled
    return traced, origin


def read_mended(parts: DocumentParts, settings: Settings) -> TracedDocument:
    """A template's loop repeats its bookmarks. Each pass gets its own before the document is read."""
    traced = TracedDocument(LiveDraft(parts), settings, tracked=False)
    if repeated := repeats(traced.document.main, traced.analysis.field_references):
        bookmarks.separate_passes(parts.body, repeated, traced.traces[MAIN_PART])
        ids, stories = Identifiers(), parts.stories()
        ids.annotations.taken.update(comment.get(ID) for comment in within(stories, W + "comment"))
        ids.separate_annotations(stories)
        return TracedDocument(traced.draft, settings, tracked=False)
    return traced


def outdated_in(origins: Iterable[Origin], composed: TracedDocument) -> list[Reference]:
    """Each reference once, as the first of the origins that knows it has it."""
    places = {element: place for place, element in elements_of(composed).items()}
    found: dict[object, Reference] = {}
    for origin in origins:
        found |= {each.place: each for each in origin.outdated(composed.analysis, places) if each.place not in found}
    return list(found.values())


def _if_typed_alone(matching: Matching, outdated: list[Reference]) -> list[Reference]:
    """Decide once whether a fragment's numbers are its own, or were typed for the place that it has now.

    A title or "this" speaks for the first. A number that led nowhere, and now leads to its own clause, for the second.
    """
    composed = matching.new
    nowhere = {each.words for each in typed_references(matching.old) if outdated and not each.target}
    own = [cited for paragraph in matching.origins for cited in composed.derived(resolutions).get(paragraph, ())]
    gained = [cited.matches[0] for cited in own if cited.words in nowhere and cited.matches]
    now = {(cited.paragraph, cited.span): cited for cited in own}
    shown = [
        each
        for each in outdated
        if (cited := now.get((each.paragraph, each.span))) and each.target
        if is_shown_right(composed, cited, each.target, next(iter(cited.matches), None))
    ]
    inward = sum(each in matching.survivors for each in gained)
    if not gained or len(shown) > inward:
        return outdated
    return shown if inward else [each if each in shown else replace(each, doubt=_OF_THE_WHOLE) for each in outdated]


def _in_composed(reference: Reference, composed: Analysis, moves: Mapping[Place, Place]) -> Reference | None:
    """The same words in the composed document. Taking a label off has not moved them from their paragraph's end."""
    old, (start, end) = reference.paragraph, reference.span
    part, index = moves.get((old.part, old.index), ("", -1))
    paragraph = next((each.paragraph(index) for each in composed.document.parts if each.name == part), None)
    if paragraph is None or reference.shown not in paragraph.text:
        return None
    offsets = (found.start() for found in re.finditer(re.escape(reference.shown), paragraph.text))
    offset = min(offsets, key=lambda each: abs(len(paragraph.text) - each - len(old.text) + start))
    place = moves.get((MAIN_PART, reference.target.paragraph.index)) if reference.target else None
    target = composed.tree.clause_at(place[1]) if place else None
    span = offset, offset + end - start
    return replace(reference, paragraph=paragraph, span=span, home=composed, target=target, basis="draft")
