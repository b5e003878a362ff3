"""Carry over what a fragment's text points to in other parts: footnotes, endnotes and comments."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy

from docx.opc.part import Part

from ooxml_numbering.compose.catalog import highest
from ooxml_numbering.compose.ids import Ids
from ooxml_numbering.compose.live import ID, NOTE_KINDS, LiveDocument, W, declare_namespaces, remove
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element

Relink = Callable[[Part, Part, Element], None]
"""Gives the second part the pictures and links that an element had in the first."""

_COMMENT_MARKS = (W + "commentRangeStart", W + "commentRangeEnd", W + "commentReference")
_THREADS = "commentsExtended"
_THREAD_ID, _THREAD_PARENT = xml.WORD_2012 + "paraId", xml.WORD_2012 + "paraIdParent"


class NoteTransfer:
    def __init__(self, master: LiveDocument, fragment: LiveDocument) -> None:
        self._master, self._fragment = master, fragment
        self._notes: dict[str, list[tuple[Element, Element]]] = {}
        for kind in NOTE_KINDS:
            by_id = self._by_id(kind)
            self._notes[kind] = []
            for reference in _references(fragment.body, kind):
                if (note := by_id.get(reference.get(ID))) is None:
                    remove(reference)  # it would show some note of the master's
                else:
                    self._notes[kind].append((reference, deepcopy(note)))  # a template's loop repeats a reference
        self.content = [fragment.body, *(note for pairs in self._notes.values() for _, note in pairs)]
        """The body and all else that will be carried over."""
        self._marks = [mark for root in self.content for mark in root.iter(*_COMMENT_MARKS)]
        marked = {mark.get(ID) for mark in self._marks if mark.tag == W + "commentReference"}
        self._comments = [comment for key, comment in self._by_id("comments").items() if key in marked]
        self.content += self._comments

    def carry(self, ids: Ids, paragraph_ids: dict[str, str], relink: Relink) -> None:
        new_ids = {comment.get(ID): ids.claim(comment.get(ID)) for comment in self._comments}
        for element in *self._comments, *self._marks:
            if (new_id := new_ids.get(element.get(ID))) is None:
                remove(element)
            else:
                element.set(ID, new_id)
        if self._comments:
            self._add("comments", self._comments, relink)
            self._carry_threads(paragraph_ids, relink)
        for kind, pairs in self._notes.items():
            if pairs:
                if not self._master.related(kind):
                    self._add(kind, [deepcopy(note) for note in self._by_id(kind).values() if _is_rule(note)], relink)
                first = highest(note.get(ID) for note in self._master.tree(self._master.related(kind)[0])) + 1
                for number, pair in enumerate(pairs, first):
                    for element in pair:
                        element.set(ID, str(number))
                self._add(kind, [note for _, note in pairs], relink)

    def put_in_order(self) -> None:
        """Once the text is in place, store the notes in the order of their marks, as LibreOffice needs them."""
        for kind in NOTE_KINDS:
            root = self._master.root(kind)
            if root is None or not self._notes[kind]:
                continue
            references = _references(self._master.body, kind)
            ranks = {reference.get(ID): rank for rank, reference in reversed(list(enumerate(references)))}
            notes = [note for note in root.iterchildren(W + kind[:-1]) if not _is_rule(note)]
            notes.sort(key=lambda note: ranks.get(note.get(ID), len(references)))
            first = highest(note.get(ID) for note in root if _is_rule(note)) + 1
            new_ids = {note.get(ID): str(number) for number, note in enumerate(notes, first)}
            root.extend(notes)
            for element in *notes, *references:
                element.set(ID, new_ids.get(element.get(ID), element.get(ID, "")))

    def _carry_threads(self, paragraph_ids: dict[str, str], relink: Relink) -> None:
        """Replies and the resolved mark, which Word keeps in a part of their own under each comment's paragraph id."""
        carried = {paragraph.get(xml.PARAGRAPH_ID) for comment in self._comments for paragraph in comment.iter(W + "p")}
        root = self._fragment.root(_THREADS)
        entries = [] if root is None else [e for e in root if paragraph_ids.get(e.get(_THREAD_ID, ""), "") in carried]
        for entry in entries:
            entry.set(_THREAD_ID, paragraph_ids[entry.get(_THREAD_ID, "")])
            if parent := paragraph_ids.get(entry.attrib.pop(_THREAD_PARENT, "")):
                entry.set(_THREAD_PARENT, parent)
        if entries:
            self._add(_THREADS, entries, relink)

    def _add(self, kind: str, elements: list[Element], relink: Relink) -> None:
        source, part = self._fragment.related(kind)[0], self._master.part_like(kind, self._fragment)
        root = self._master.tree(part)
        declare_namespaces(root, self._fragment.tree(source))
        for element in elements:
            relink(source, part, element)
            root.append(element)

    def _by_id(self, kind: str) -> dict[str | None, Element]:
        root = self._fragment.root(kind)
        return {} if root is None else {element.get(ID): element for element in root.iterchildren(W + kind[:-1])}


def _references(body: Element, kind: str) -> list[Element]:
    return list(body.iter(f"{W}{kind[:-1]}Reference"))


def _is_rule(note: Element) -> bool:
    """Whether this is no note but the line above the notes, or the like."""
    return note.get(W + "type", "normal") != "normal"
