"""One document being put together: its fragments go in one by one, and what depends on all of them is done last."""

from __future__ import annotations

import sys
from itertools import chain
from typing import Any

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.compose import bookmarks, checking, marks, notes
from ooxml_numbering.compose.ids import SHAPE_TYPE, Identifiers
from ooxml_numbering.compose.live import ID, LiveDocument, W, kind_of, remove, within, words_of
from ooxml_numbering.compose.master import Master, open_for_editing
from ooxml_numbering.compose.matching import KnownLists, names_schedule
from ooxml_numbering.compose.origins import Origin, elements_of, outdated_in
from ooxml_numbering.compose.parts import PartsPackage
from ooxml_numbering.compose.scheme import ClauseScheme, is_main_clause, new_scheme, scheme_at, scheme_of_styles
from ooxml_numbering.compose.sections import SECTION, Sections
from ooxml_numbering.compose.transfer import FragmentOptions, Transfer
from ooxml_numbering.drafts.matching import Place
from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.document import Document as Model
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.results import FieldReferences, stale_fields
from ooxml_numbering.rules.templates.loops import repeats
from ooxml_numbering.settings import Settings
from ooxml_numbering.write import runs
from ooxml_numbering.write.field_results import retype, set_field_result

_MACROS = ("vbaProject", "keyMapCustomizations", "attachedToolbars")


class Assembly:
    def __init__(self, document: Document, settings: Settings, *, is_shared: bool) -> None:
        """``is_shared`` says that the caller holds the document too, and may edit it at any time."""
        self._document, self._settings, self._is_shared = document, settings, is_shared
        self._known, self._sections = KnownLists(), Sections()
        self._master: Master | None = None
        self._was_handed_out = False
        self._scheme: ClauseScheme | None = None
        self._has_one_scheme = False  # the same list serves wherever a fragment goes in
        self._rewritten: set[Element] = set()
        self._since_rewriting = Origin()
        model, traces = self._read_mended(live := open_for_editing(document))
        self._names = marks.take_names(live.body, model, traces[MAIN_PART])
        self.fragments = 0
        self._origins = [Origin.of(Analysis(model, settings), traces)]
        self.opening_notes = _drop_signature(document) + _drop_macros(document)

    def hand_out(self) -> Document:
        if not self._is_shared and self._master:
            self._master.mark_state()
        self._is_shared = self._was_handed_out = True
        return self._document

    def master(self) -> Master:
        """What is known of the document, which is read again if somebody has edited it."""
        known = self._master
        if known is None or (self._is_shared and not known.is_current(was_handed_out=self._was_handed_out)):
            known = self._master = Master(self._document, self._known)
            self._scheme = None
        self._was_handed_out = False
        return known

    def add(self, index: int | None, fragment: LiveDocument, options: FragmentOptions) -> list[str]:
        """Add a fragment before a child of the body, or at its end. Call ``master`` first. Returns remarks."""
        master, self._master = self._master, None  # if this fails half-way, nothing is known any more
        assert master is not None
        transfer = Transfer(master, fragment, options, self._settings)
        following, previous = _around(master.live.body, index)
        passed = master.list_use.move_to(previous)
        opens_schedule = any(names_schedule(words_of(each).strip()) for each in within(passed or [], W + "p"))
        if opens_schedule or (passed is None and not self._has_one_scheme):
            self._scheme = None
        if options.numbering == "adopt" and self._scheme is None:
            self._scheme = self._find_scheme(master, following, transfer.remarks)
        last = transfer.run(following, self._sections, self._scheme if options.numbering == "adopt" else None)
        if last is not None:
            master.list_use.move_to(last)
        tree = transfer.analysis.tree
        counts_anew = options.numbering == "restart" or len(tree.scopes) > 1
        self._has_one_scheme &= not counts_anew
        if transfer.scheme:
            self._scheme = transfer.scheme
        elif counts_anew:
            self._scheme = scheme_at(master, tree, transfer.trace.paragraphs, sys.maxsize)
        self._origins.append(transfer.origin)
        self._names |= transfer.names
        self.fragments += 1
        self._origins[0].updates |= options.update_references and index is not None
        self._master = master
        if self._is_shared:
            master.mark_state()
        return transfer.remarks

    def finished(self) -> LiveDocument:
        """The document with its fields and references up to date. More fragments may still be added."""
        live = open_for_editing(self._document)
        notes.put_in_order(live)
        _define_shapes_once(live.body)
        model, traces = self._read_mended(live)
        slipped = {begin for origin in self._origins for begin in origin.slipped}
        for stale in stale_fields(model):
            if (trace := traces[stale.part.name]).fields[stale.field].begin not in slipped:
                set_field_result(trace, stale.field, stale.right)
        if any(origin.updates and origin.alone for origin in self._origins):
            self._update_references(live)
        return live

    def to_bytes(self, *, keep_names: bool) -> bytes:
        with marks.marked(live := self.finished(), self._names if keep_names else {}):
            return PartsPackage(live.main.package).zipped()

    def check(self, settings: Settings) -> tuple[list[Finding], list[str]]:
        with marks.marked(live := self.finished(), self._names):
            model, traces = live.read()
        analysis = Analysis(model, settings)
        return checking.findings_in(analysis, traces, self._origins), analysis.notes

    def _read_mended(self, live: LiveDocument) -> tuple[Model, dict[str, Trace]]:
        """A master that a template rendered may repeat its bookmarks. Each pass of the loop gets its own."""
        model, traces = live.read()
        if repeated := repeats(model.main, FieldReferences(model)):
            bookmarks.separate_passes(live.body, repeated, traces[MAIN_PART])
            ids, stories = Identifiers(), live.stories()
            ids.annotations.taken.update(comment.get(ID) for comment in within(stories, W + "comment"))
            ids.separate_annotations(stories)
            self._master = None
            return live.read()
        return model, traces

    def _find_scheme(self, master: Master, following: Element | None, remarks: list[str]) -> ClauseScheme:
        model, traces = master.live.read()
        tree, elements = Analysis(model, self._settings).tree, traces[MAIN_PART].paragraphs
        after = () if following is None else chain([following], following.itersiblings())
        later = set(within(list(after), W + "p"))
        seam = min((index for index, element in elements.items() if element in later), default=sys.maxsize)
        lists = {
            each.paragraph.label.definition.list_id
            for each in tree.clauses
            if each.paragraph.label and is_main_clause(each)
        }
        self._has_one_scheme = len(tree.scopes) == 1 and len(lists) <= 1
        typed = [
            each for each in tree.clauses if each.paragraph.index < seam and each.label_in_text and is_main_clause(each)
        ]
        if scheme := scheme_at(master, tree, elements, seam) or (None if typed else scheme_of_styles(master)):
            return scheme
        remarks.append("the clauses are put on a new list, since the master has no automatic one to adopt them into.")
        carries_on = typed and typed[-1].scope is tree.scope_at(seam - 1)
        return new_scheme(master, int(typed[-1].number.ordinal) + 1 if carries_on else 1)

    def _update_references(self, live: LiveDocument) -> None:
        model, traces = live.read()
        composed, elements = Analysis(model, self._settings), elements_of(traces)
        own = outdated_in([origin for origin in self._origins if origin.updates], composed, elements)
        # A number that was rewritten no longer reads as in its fragment, and a later insertion may outdate it again.
        again = outdated_in([self._since_rewriting], composed, elements)
        again = [each for each in again if elements[_place(each)] in self._rewritten]
        for each in {(_place(each), each.span): each for each in again + own}.values():
            part, index = _place(each)
            if each.number and retype(runs.cut(traces[part].segments[index], *each.span), each.number):
                self._rewritten.add(elements[part, index])
        model, traces = live.read()
        self._since_rewriting = Origin.of(Analysis(model, self._settings), traces)


def _place(outdated: Reference) -> Place:
    return outdated.paragraph.part, outdated.paragraph.index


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
