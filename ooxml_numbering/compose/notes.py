"""Carry over what a fragment's text points to in other parts: footnotes, endnotes and comments."""

from __future__ import annotations

from copy import deepcopy

from ooxml_numbering.compose.markup import ID, NOTE_KINDS, W, declare_namespaces, remove
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.media import MediaTransfer
from ooxml_numbering.compose.parts import DocumentParts, kind_of
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.lists import ids_above
from ooxml_numbering.write.notes import put_in_order

_COMMENT_MARKS = (W + "commentRangeStart", W + "commentRangeEnd", W + "commentReference")
_THREADS = "commentsExtended"
_THREAD_ID, _THREAD_PARENT = xml.WORD_2012 + "paraId", xml.WORD_2012 + "paraIdParent"


class NoteTransfer:
    def __init__(self, master: Master, fragment: DocumentParts, media: MediaTransfer) -> None:
        self._master, self._fragment, self._media = master, fragment, media
        self._notes: dict[str, list[tuple[Element, Element]]] = {}
        for kind in NOTE_KINDS:
            by_id = self._by_id(kind)
            self._notes[kind], used = [], set()
            for reference in list(fragment.body.iter(f"{W}{kind[:-1]}Reference")):
                if (note := by_id.get(reference.get(ID))) is None:
                    remove(reference)  # it would show some note of the master's
                else:  # a template's loop repeats a reference
                    self._notes[kind].append((reference, deepcopy(note) if note in used else note))
                    used.add(note)
        self.content = [fragment.body, *(note for pairs in self._notes.values() for _, note in pairs)]
        """The body and all else that will be carried over."""
        self._marks = [mark for root in self.content for mark in root.iter(*_COMMENT_MARKS)]
        marked = {mark.get(ID) for mark in self._marks if mark.tag == W + "commentReference"}
        self._comments = [comment for key, comment in self._by_id("comments").items() if key in marked]
        self.content += self._comments

    def carry(self, paragraph_ids: dict[str, str]) -> None:
        master = self._master
        new_ids = {comment.get(ID): master.ids.annotations.claim(comment.get(ID)) for comment in self._comments}
        for element in *self._comments, *self._marks:
            if (new_id := new_ids.get(element.get(ID))) is None:
                remove(element)
            else:
                element.set(ID, new_id)
        if self._comments:
            self._add("comments", self._comments)
            self._carry_threads(paragraph_ids)
        for kind, pairs in self._notes.items():
            if pairs:
                self._carry_notes(kind, pairs)

    def _carry_notes(self, kind: str, pairs: list[tuple[Element, Element]]) -> None:
        parts, ids = self._master.parts, self._master.note_ids
        if not parts.related(kind):  # the line above the notes, and the like, come along
            self._add(kind, [each for each in self._by_id(kind).values() if each.get(W + "type", "normal") != "normal"])
        if kind not in ids:
            ids[kind] = ids_above(note.get(ID) for note in parts.tree(parts.related(kind)[0]))
        for reference, note in pairs:
            reference.set(ID, key := str(next(ids[kind])))
            note.set(ID, key)
        self._add(kind, [note for _, note in pairs])

    def _carry_threads(self, paragraph_ids: dict[str, str]) -> None:
        """Replies and the resolved mark, which Word keeps in a part of their own under each comment's paragraph id."""
        carried = {paragraph.get(xml.PARAGRAPH_ID) for comment in self._comments for paragraph in comment.iter(W + "p")}
        root = self._fragment.root(_THREADS)
        entries = [] if root is None else [e for e in root if paragraph_ids.get(e.get(_THREAD_ID, ""), "") in carried]
        for entry in entries:
            entry.set(_THREAD_ID, paragraph_ids[entry.get(_THREAD_ID, "")])
            if parent := paragraph_ids.get(entry.attrib.pop(_THREAD_PARENT, "")):
                entry.set(_THREAD_PARENT, parent)
        if entries:
            self._add(_THREADS, entries)

    def _add(self, kind: str, elements: list[Element]) -> None:
        source, parts = self._fragment.related(kind)[0], self._master.parts
        own = self._fragment.tree(source)
        if not parts.related(kind):
            link_type = next(link.reltype for link in self._fragment.main.rels.values() if kind_of(link) == kind)
            parts.add_xml(link_type, own.makeelement(own.tag, nsmap=own.nsmap))
        root = parts.tree(part := parts.related(kind)[0])
        declare_namespaces(root, own)
        for element in elements:
            self._media.relink(source, part, element)
            root.append(element)

    def _by_id(self, kind: str) -> dict[str | None, Element]:
        root = self._fragment.root(kind)
        return {} if root is None else {element.get(ID): element for element in root.iterchildren(W + kind[:-1])}


def order_notes(document: DocumentParts) -> None:
    for part in document.related(*NOTE_KINDS):
        put_in_order(document.tree(part), document.body)
