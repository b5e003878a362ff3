"""What each fragment's references meant while it was alone, and which of them composing has outdated."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.compose.ids import separate_passes
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.compose.templates import rendered_references, template_of
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.drafts.matching import Matching, Place, match_known
from ooxml_numbering.drafts.outdated import outdated_references
from ooxml_numbering.drafts.references import Reference, field_references, is_renumbered, resolutions, typed_references
from ooxml_numbering.drafts.signs import is_shown_right, sentence_prefers, signs_for
from ooxml_numbering.drafts.unread import unread_references
from ooxml_numbering.edit.following import follow_references
from ooxml_numbering.edit.proof import proved_copy
from ooxml_numbering.edit.refreshing import Refresher, refreshes
from ooxml_numbering.errors import ComposeError, OoxmlNumberingError
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.load import Source
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.rules.fields.slipped import Slip, slips_in
from ooxml_numbering.rules.templates.loops import repeats
from ooxml_numbering.settings import Settings

_FITS_ITS_OWN, _FITS_ANOTHER = 1.0, -2.0
_MANY_CLAUSES = 30  # among fewer, a shared word says little
_OF_THE_WHOLE = "The text around it seems to use the numbers of the whole document, so it may be right as it stands."
_EITHER = "Its words fit the clause that has this number in the whole document, so it may be right as it stands."
_NO_TEMPLATE = "the template could not be read again, so typed references are taken to have the rendered numbers."


class Origin:
    """A fragment, or the master before any was added, as it read by itself."""

    def __init__(self, traced: TracedDocument, *, updates: bool) -> None:
        self.alone, self.elements = traced.analysis, _elements_of(traced)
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


class Origins:
    """The master and its fragments, whose references keep the meaning that they had alone."""

    def __init__(self, master: Origin) -> None:
        self.all = [master]
        self.slipped = dict(master.slipped)
        self._rewritten: list[Origin] = []
        """For each round of following, the latest first, the paragraphs that it rewrote, as they read afterwards."""

    def add(self, fragment: Origin, *, is_appended: bool) -> None:
        """A fragment that is inserted, and whose references are not to be updated, leaves the master's too."""
        self.all[0].updates &= fragment.updates or is_appended
        self.all.append(fragment)
        self.slipped |= fragment.slipped

    def outdated(self, composed: TracedDocument, *, to_update: bool = False) -> list[Reference]:
        """Each reference once, as the first of the origins that knows it has it."""
        places = {element: place for place, element in _elements_of(composed).items()}
        origins = [each for each in (*self._rewritten, *self.all) if each.updates or not to_update]
        found = (each for origin in reversed(origins) for each in origin.outdated(composed.analysis, places))
        return list({each.place: each for each in found}.values())

    def follow(self, parts: DocumentParts, settings: Settings) -> bool:
        """Update the fields and typed references, and comment on those in doubt. Returns whether anything changed."""
        composed = _with_separate_passes(parts.read(settings), parts)
        due = {each.spot for each in composed.analysis.derived(refreshes) if each.field}
        refresher = Refresher(composed.opened, due)
        references = [*self.outdated(composed, to_update=True), *self._slipped_fields(composed, refresher)]
        following = follow_references(composed.opened, references, refresher)
        if not (following.version.steps or following.remarks):
            return False
        if proved_copy(following.version, list(following.remarks.values())) is None:
            raise ComposeError("The updated references did not read back as they should. Please report this.")
        if following.rewritten:  # they no longer read as in their fragments, and an insertion may outdate them again
            self._rewritten.insert(0, origin := Origin(parts.read(settings), updates=True))
            origin.only = {each.place[:2] for each in following.rewritten}
        return True

    def _slipped_fields(self, composed: TracedDocument, refresher: Refresher) -> Iterator[Reference]:
        """Hold back the fields whose bookmarks had slipped in their own files, and yield those that need a comment."""
        results = {each.field: each.right for each in composed.analysis.all_stale}
        for each in field_references(composed.analysis) if self.slipped else ():
            assert each.field is not None
            if slip := self.slipped.get(composed.field_elements(each.paragraph.part, each.field).begin):
                refresher.held.add((each.paragraph, each.span))
                if results.get(each.field) != slip.stale.right:  # composing has moved its clauses too
                    yield replace(each, doubt=slip.doubt, basis="draft")


def open_alone(
    parts: DocumentParts, source: Source, settings: Settings, *, updates: bool
) -> tuple[TracedDocument, Origin]:
    """Read a master or a fragment. If it is a rendered template, its references first follow the rendering."""
    remarks = []
    try:
        template = template_of(source, settings)
    except (OoxmlNumberingError, ValueError):  # its file is gone, or closed
        template, remarks = None, [_NO_TEMPLATE]
    traced = parts.read(settings)
    slips = slips_in(Analysis(traced.document, settings, earlier=template) if template else traced.analysis)
    slipped = {traced.field_elements(slip.stale.part.name, field).begin: slip for field, slip in slips.items()}
    traced = _with_separate_passes(traced, parts)
    unsettled = rendered_references(template, traced.analysis) if template else []
    if updates and unsettled:
        following = follow_references(traced.opened, unsettled)
        unsettled = [each for each in unsettled if each not in following.rewritten]
        traced = TracedDocument(following.version.draft(), settings)
    origin = Origin(traced, updates=updates)
    origin.remarks, origin.slipped, origin.unsettled = remarks, slipped, unsettled
    return traced, origin


def _with_separate_passes(traced: TracedDocument, parts: DocumentParts) -> TracedDocument:
    """A template's loop repeats its bookmarks. Each pass gets its own, and the document is then read again."""
    if repeated := repeats(traced.document.main, traced.analysis.field_references):
        separate_passes(parts.stories(), repeated, traced.traces[MAIN_PART])
        return traced.reread()
    return traced


def _elements_of(traced: TracedDocument) -> dict[Place, Element]:
    return {(part, index): each for part, trace in traced.traces.items() for index, each in trace.paragraphs.items()}


def _if_typed_alone(matching: Matching, outdated: list[Reference]) -> list[Reference]:
    """Decide once whether a fragment's numbers are its own, or may be those of the whole document.

    They may if a number that led nowhere now leads to a clause, if some words fit the clause that a number now names,
    or if it opens in the middle of a clause. Then only a reference whose words bear out its own clause is rewritten.
    A few shared words do not do so where another file's clause has the number too.
    """
    if not outdated:
        return []
    composed, clauses = matching.new, matching.old.tree.clauses
    own = (cited for paragraph in matching.origins for cited in composed.derived(resolutions).get(paragraph, ()))
    now = {(cited.paragraph, cited.span): cited for cited in own}
    nowhere = {each.words for each in typed_references(matching.old) if not each.target}
    gained = [cited.matches[0] for cited in now.values() if cited.words in nowhere and cited.matches]
    shown, contested, fits = set(), set(), {}
    for each in outdated:
        if (cited := now.get((each.paragraph, each.span))) and each.target:
            named = next(iter(cited.matches), None)
            fits[each] = sentence_prefers(composed, cited, each.target, named)
            is_rival = named is not None and named not in matching.survivors
            if is_shown_right(composed, cited, each.target, named):
                shown.add(each)
            elif is_rival and signs_for(composed, cited, named) >= signs_for(composed, cited, each.target):
                contested.add(each)
    is_piece = bool(clauses[0].number.prefix) and any(not (each.parent or each.number.prefix) for each in clauses)
    is_long = len(composed.tree.clauses) >= _MANY_CLAUSES
    if not (gained or is_piece or (is_long and min(fits.values(), default=0) <= _FITS_ANOTHER)):
        unsure = {each for each in contested if is_long and fits[each] <= -_FITS_ITS_OWN}
        return [replace(each, doubt=each.doubt or _EITHER) if each in unsure else each for each in outdated]
    inward = sum(each in matching.survivors for each in gained)
    if inward and not shown:  # it was typed for its place
        outdated = [each for each, fit in fits.items() if fit >= _FITS_ITS_OWN]
    if len(shown) > inward + is_piece or not (gained or is_piece):  # it cites its own clauses, and the master's too
        shown.update(each for each, fit in fits.items() if fit >= _FITS_ITS_OWN and each not in contested)
    return [each if each in shown else replace(each, doubt=each.doubt or _OF_THE_WHOLE) for each in outdated]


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
