"""One document being put together: its fragments go in one by one, and what depends on all of them is done last."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE

from ooxml_numbering.compose import checking, marks, notes
from ooxml_numbering.compose.errors import ComposeError
from ooxml_numbering.compose.ids import SHAPE_TYPE
from ooxml_numbering.compose.markup import W, remove, within, words_of
from ooxml_numbering.compose.master import Master, open_for_editing
from ooxml_numbering.compose.matching import KnownLists, names_schedule
from ooxml_numbering.compose.origins import Origin, open_alone, outdated_in, read_mended
from ooxml_numbering.compose.parts import DocumentParts, LiveDraft, PartsPackage, kind_of
from ooxml_numbering.compose.scheme import ClauseScheme, find_scheme, scheme_at
from ooxml_numbering.compose.sections import SECTION, Sections
from ooxml_numbering.compose.transfer import FragmentOptions, Transfer
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.drafts.references import Reference, field_references
from ooxml_numbering.edit.following import follow_references
from ooxml_numbering.edit.proof import proved_copy
from ooxml_numbering.edit.refreshing import Refresher, refreshes
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.read.load import Source
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.settings import Settings

_MACROS = ("vbaProject", "keyMapCustomizations", "attachedToolbars")


class Assembly:
    def __init__(self, document: Document, source: Source, settings: Settings, *, updates: bool) -> None:
        """``document`` is the ``source`` itself, which the caller may then edit at any time, or a copy of it."""
        self.document, self._settings, self._is_shared = document, settings, document is source
        self._known, self._sections = KnownLists(), Sections()
        self._master: Master | None = None
        self._was_handed_out = False
        self._scheme: ClauseScheme | None = None
        self._has_one_scheme = False  # the same list serves wherever a fragment goes in
        traced, origin = open_alone(parts := open_for_editing(document), source, settings, updates=updates)
        self._names = marks.take_names(parts.body, traced)
        self.origins = [origin]
        """The master's, and then each fragment's."""
        self._rewritten: list[Origin] = []
        """Each of the paragraphs in which one round of updating rewrote references, as they read afterwards."""
        self.opening_notes = _drop_signature(document) + _drop_macros(document)
        self.opening_notes += [f"In the master, {remark}" for remark in origin.remarks]
        self._finish_before_saving()

    def hand_out(self) -> Document:
        if not self._is_shared and self._master:
            self._master.mark_state()
        self._is_shared = self._was_handed_out = True
        return self.document

    def add(self, index: int | None, source: Source, options: FragmentOptions) -> list[str]:
        """Add a fragment before a child of the body, or at its end. Returns remarks."""
        master, self._master = self._current_master(), None  # if this fails half-way, nothing is known any more
        transfer = Transfer(master, source, options, self._settings)
        following, previous = _around(master.parts.body, index)
        passed = master.list_use.move_to(previous)
        opens_schedule = any(names_schedule(words_of(each).strip()) for each in within(passed or [], W + "p"))
        if opens_schedule or (passed is None and not self._has_one_scheme):
            self._scheme = None
        if options.numbering == "adopt" and self._scheme is None:
            traced = TracedDocument(LiveDraft(master.parts), self._settings)
            self._scheme, self._has_one_scheme = find_scheme(master, traced, following, transfer.remarks)
        for last in transfer.run(following, self._sections, self._scheme if options.numbering == "adopt" else None)[
            -1:
        ]:
            master.list_use.move_to(last)
        tree = transfer.traced.analysis.tree
        counts_anew = options.numbering == "restart" or len(tree.scopes) > 1
        self._has_one_scheme &= not counts_anew
        if transfer.scheme:
            self._scheme = transfer.scheme
        elif counts_anew:
            self._scheme = scheme_at(master, tree, transfer.traced.traces[MAIN_PART].paragraphs, sys.maxsize)
        transfer.traced.document.origin = None  # which holds the fragment's whole package
        self.origins.append(transfer.origin)
        self.origins[0].updates &= options.update_references or index is None
        self._names |= transfer.names
        self._master = master
        if self._is_shared:
            master.mark_state()
        self._finish_before_saving()
        return transfer.remarks

    def to_bytes(self, *, keep_names: bool) -> bytes:
        with marks.marked(parts := self._finished(), self._names if keep_names else {}):
            return PartsPackage(parts.main.package).zipped()

    def check(self, settings: Settings) -> tuple[list[Finding], list[str]]:
        with marks.marked(parts := self._finished(), self._names):
            composed = TracedDocument(LiveDraft(parts), settings)
        outdated = outdated_in([*self._rewritten, *self.origins], composed)
        return checking.findings_in(composed, self.origins, outdated), composed.analysis.notes

    def _current_master(self) -> Master:
        """What is known of the document, which is read again if somebody has edited it."""
        known = self._master
        if known is None or (self._is_shared and not known.is_current(was_handed_out=self._was_handed_out)):
            known, self._scheme = Master(open_for_editing(self.document), self._known), None
        self._was_handed_out = False
        return known

    def _finish_before_saving(self) -> None:
        """Programs written for docxcompose often save ``doc`` itself. python-docx calls this hook as it does so."""
        vars(self.document.part)["before_marshal"] = self._finished

    def _finished(self) -> DocumentParts:
        """The document with its fields and references up to date. More fragments may still be added."""
        vars(self.document.part).pop("before_marshal", None)
        parts = open_for_editing(self.document)
        notes.put_in_order(parts)
        _define_shapes_once(parts.body)
        composed = read_mended(parts, self._settings)
        references = outdated_in([*self._rewritten, *(each for each in self.origins if each.updates)], composed)
        refresher = Refresher(
            composed.opened, {each.spot for each in composed.analysis.derived(refreshes) if each.field}
        )
        references += self._slipped_fields(composed, refresher)
        following = follow_references(composed.opened, references, refresher)
        if following.version.steps or following.remarks:
            self._master = None
            if proved_copy(following.version, list(following.remarks.values())) is None:
                raise ComposeError("The updated references did not read back as they should. Please report this.")
        if following.rewritten:  # they no longer read as in their fragments, and an insertion may outdate them again
            origin = Origin(TracedDocument(LiveDraft(parts), self._settings), updates=True)
            origin.only = {each.place[:2] for each in following.rewritten}
            self._rewritten.insert(0, origin)
        return parts

    def _slipped_fields(self, composed: TracedDocument, refresher: Refresher) -> Iterator[Reference]:
        """Hold back the fields whose bookmarks had slipped in their own files, and yield those that need a comment."""
        slipped = {begin: slip for origin in self.origins for begin, slip in origin.slipped.items()}
        results = {each.field: each.right for each in composed.analysis.all_stale}
        for each in field_references(composed.analysis) if slipped else ():
            if each.field and (slip := slipped.get(composed.field_elements(each.paragraph.part, each.field).begin)):
                refresher.held.add((each.paragraph, each.span))
                if results.get(each.field) != slip.stale.right:  # composing has moved its clauses too
                    yield replace(each, doubt=slip.doubt, basis="draft")


def _around(body: Element, index: int | None) -> tuple[Element | None, Element | None]:
    """The children of the body after and before a position. None lies beyond the last section's properties."""
    last = next(body.iterchildren(reversed=True), None)
    following = last if last is not None and last.tag == SECTION else None
    if index is not None and (position := slice(index).indices(length := len(body))[1]) < length:
        following = body[position]
    return following, last if following is None else following.getprevious()


def _define_shapes_once(body: Element) -> None:
    """Each type of VML shape is defined at its first use."""
    seen = set()
    for shape_type in list(body.iter(SHAPE_TYPE)):
        if (key := shape_type.get("id")) in seen:
            remove(shape_type)
        seen.add(key)


def _drop_signature(document: Document) -> list[str]:
    """Any change breaks a signature (ECMA-376 Part 2, 10.4), and Word would warn that the file was tampered with."""
    package: Any = document.part.package
    keys = [key for key, link in package.rels.items() if link.reltype == RELATIONSHIP_TYPE.ORIGIN]
    for key in keys:
        del package.rels[key]
    return ["The master is digitally signed. Composing breaks the signature, so it is left out."] * bool(keys)


def _drop_macros(document: Document) -> list[str]:
    links = document.part.rels
    dropped = {kind_of(links.pop(key)) for key, link in list(links.items()) if kind_of(link) in _MACROS}
    return ["The master's macros are left out, since the result is a .docx."] * (_MACROS[0] in dropped)
