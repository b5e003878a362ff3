"""One pass over a package: the main text with the documents embedded in it, the notes, the headers and the footers."""

from __future__ import annotations

import io
import re
from collections.abc import Collection, Iterator
from functools import partial

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import (
    BY_INDEX,
    MAIN_PART,
    Container,
    Document,
    Part,
    Stretch,
    Trait,
    View,
    position_of,
)
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.read.word import condense, limits, notes, stream, xml
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.formats import Formats
from ooxml_numbering.read.word.looks import Looks
from ooxml_numbering.read.word.package import open_package
from ooxml_numbering.read.word.parts import Parts, TextPart, stem
from ooxml_numbering.read.word.story import PartState
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail, Walk

_OWN_NAMES = (MAIN_PART, "footnotes", "endnotes", "header", "footer")
_OPENING_BYTES = 32_000
_NEEDS_PARSING = (b"numPr", b"LISTNUM", b"tblStyle", b"\0")  # NUL: it is UTF-16, and the other tests would miss
_CONTENT = re.compile(rb"<(?!w:(?:pPr|rPr|pStyle|p|r|hdr|ftr|(?:foot|end)notes?|spacing|jc|\w*[sS]eparator)[ />]|[/?])")
_STYLE = re.compile(rb"""pStyle\s[^<>="']*=\s*["']([^<"'&]*)["']""")


class PackagePass:
    def __init__(self, view: View, detail: Detail, *, merge: bool, condense: bool) -> None:
        self._view = view
        self._detail = detail
        self._merge = merge
        self._condense = condense
        self._document = Document("word", [])
        self._embedded_bytes = 0
        self.has_condensed = False
        self.looks: dict[str, Looks] = {}
        self.opening = b""
        """The first bytes of the main part, if they were at hand."""

    def read(self, parts: Parts, traces: dict[str, Trace] | None) -> Document:
        document, formats = self._document, self._formats(parts)
        document.notes += map(_note_on_missing, parts.missing_kinds)
        margins = Counters()  # headers and footers count together, which is certain only within one section
        kinds = [text_part.kind for text_part in parts.text_parts]
        several_margins = max(kinds.count("header"), kinds.count("footer")) > 1
        room = limits.PARAGRAPHS
        for text_part in parts.text_parts:
            state = PartState(Part(text_part.name, text_part.kind), xml.TRANSITIONAL, formats, room=room)
            if text_part.file in parts.trees and traces is not None:
                state.trace = traces.setdefault(text_part.name, Trace())
                state.elements = state.trace.paragraphs
            elif text_part.file in parts.trees and not self._merge:
                state.elements = {}
            if text_part.kind == "document":
                state.embed = partial(self._embed, parts, MAIN_PART, 0)
            counters = margins if text_part.kind in ("header", "footer") else Counters()
            if several_margins:
                counters.doubt_continuing()
            if not self._can_pass_over(parts, text_part, formats):
                self._walk(parts, text_part.file, state, counters, Container())
                self._finish(parts, state)
            self.looks[text_part.name] = Looks(parts.package, text_part.file, formats.styles, state.elements)
            room -= state.index + 1
            document.parts.append(state.part)
        document.notes += map(_note_on_repeated, formats.definitions.repeated_in_use)
        return document

    def _can_pass_over(self, parts: Parts, part: TextPart, formats: Formats) -> bool:
        """Whether a small part's bytes show that it has nothing for this reading."""
        largest = limits.MEGABYTE if self._detail == Detail.LABELS else condense.SMALLEST
        if part.kind == "document" or part.file in parts.trees or parts.package.size(part.file) > largest:
            return False
        data = parts.package.read(part.file)
        return (self._detail == Detail.LABELS or _is_blank(data)) and _is_unnumbered(data, formats)

    def _formats(self, parts: Parts, host: Definitions | None = None, name: str = "") -> Formats:
        styles = parts.styles(self._view)
        definitions = Definitions(parts.whole("numbering"), styles, host=host, name=name)
        return Formats(styles, definitions, layout=self._detail > Detail.LABELS)

    def _walk(self, parts: Parts, file: str, state: PartState, counters: Counters, container: Container) -> None:
        walks: list[Walk] = []

        def tags_for(root: xml.Element) -> Collection[str]:
            if not walks:
                state.begin(root)
                walks.append(Walk(state, counters, container, self._view, self._detail))
            return walks[0].tags

        root, size, condenser = parts.trees.get(file), parts.package.size(file), None
        if root is None and self._condense and size >= condense.SMALLEST:
            self.has_condensed = True
            needs = {"rStyle": state.formats.styles.hide_runs, "lang": parts.may_spell_numbers}
            condenser = condense.Condenser(tuple(name for name in needs if needs[name]))
        if root is None and size < stream.WHOLE_BELOW:
            data = parts.package.read(file)
            self.opening = self.opening or data[:_OPENING_BYTES]
            root = xml.parse(condenser.whole(data) if condenser else data, file)
        if root is None:
            chunks = parts.package.chunks(file)
            batches = stream.element_batches(condenser.chunks(chunks) if condenser else chunks, file, tags_for)
        else:
            batches = iter([root.iter(*tags_for(stream.text_root(root)))])
        for batch in batches:
            if condenser and (lifted := condenser.newly_lifted(file)) is not None:
                walks[0].learn(lifted)
            walks[0].read(batch)
            walks[0].end_batch()
        walks[0].finish()

    def _finish(self, parts: Parts, state: PartState) -> None:
        part = state.part
        if state.has_text_boxes:  # a text box's paragraphs are finished before the one that holds them
            part.paragraphs.sort(key=BY_INDEX)
        if part.fields:
            _mark_contents(part)
        _mark_unread(part)
        if part.note_marks and self._detail > Detail.LABELS:
            notes.number_notes(part, state.sections, parts.note_options)
        self._document.comments += state.comments
        self._document.notes += _notes_on(state)

    def _embed(
        self, parts: Parts, host_name: str, depth: int, chunk: xml.Element,
        host: PartState, counters: Counters, place: Container,
    ) -> bool:  # fmt: skip
        """Read the document that a ``w:altChunk`` names, and say whether that was possible."""
        file = parts.chunk_files.get(next((value for key, value in chunk.items() if key.endswith("}id")), ""))
        if file is None or depth >= limits.EMBEDDING or not self._may_unpack(parts.package.size(file)):
            return False
        document, name = self._document, self._name_for(file)
        try:
            inner = Parts(open_package(io.BytesIO(parts.package.read(file))))
            read = filter(None, (inner.main_file, inner.file_of("styles"), inner.file_of("numbering")))
            if not self._may_unpack(sum(map(inner.package.size, read))):
                return False
            formats = self._formats(inner, host.formats.definitions, name)
            inner = Parts(inner.package, {inner.main_file: stream.text_root(inner.package.parse(inner.main_file))})
        except UnreadableDocument:
            return False
        own_styles = chunk.find(f"*/{host.namespace}matchSrc")  # ECMA-376 Part 1, 17.17.2.3
        if own_styles is None or not xml.is_on(own_styles.get(host.namespace + "val")):
            formats.host = host.formats
        host_index = document.place(host.index + 1)[1] - 1
        document.embedded[name] = host_index if host_name == MAIN_PART else document.embedded[host_name]
        self.looks[name] = Looks(inner.package, inner.main_file, formats.styles)
        state = PartState(host.part if self._merge else Part(name), host.namespace, formats, room=host.room)
        state.embed, state.table_numbers = partial(self._embed, inner, name, depth + 1), host.table_numbers
        if self._merge:
            state.index = host.index
            document.stretches.append(Stretch(host.index + 1, name, 0))
        marks = len(state.part.note_marks)
        self._walk(inner, inner.main_file, state, counters, place)
        if self._merge:
            document.stretches.append(Stretch(state.index + 1, host_name, host_index + 1))
            host.index, host.has_text_boxes = state.index, host.has_text_boxes or state.has_text_boxes
        else:
            host.part.unread.append(host.index)
        for mark in state.part.note_marks[marks:]:  # they are counted, but their ids mean nothing in the host
            mark.note_id = f"{name} {mark.note_id}"
        if len(state.part.note_marks) > marks:
            document.notes.append(f"The notes of the embedded document {name} were not read. Check it on its own.")
        host.embedded_files += state.embedded_files
        return True

    def _may_unpack(self, size: int) -> bool:
        self._embedded_bytes += max(size, limits.LEAST_EMBEDDED_BYTES)
        return self._embedded_bytes <= limits.EMBEDDED_BYTES

    def _name_for(self, file: str) -> str:
        name = stem(file)
        is_taken = name in self._document.embedded or name.rstrip("0123456789") in _OWN_NAMES
        return f"{name}-{len(self._document.embedded) + 1}" if is_taken else name


def _notes_on(state: PartState) -> Iterator[str]:
    if state.embedded_files:
        yield (
            f"The {state.part.name} part embeds {state.embedded_files} other file(s) (altChunk or subDoc), "
            "which were not read and may shift the numbers after them. Merge them into the document in Word."
        )
    if state.nested_paragraphs:
        yield (
            f"The {state.part.name} part has {state.nested_paragraphs} paragraph(s) inside the text of another. They "
            "were read, but that is not valid, and other programs may drop them. In a docxtpl template, write "
            "{{p name }} for a subdocument."
        )


def _note_on_missing(kind: str) -> str:
    return (
        f"A {kind} part that the document refers to is missing, and the document was read without it. Get a fresh copy."
    )


def _note_on_repeated(name: str) -> str:
    return (
        f"The numbering part defines {name} more than once, in different ways. The first definition was used, and "
        "other programs may show other numbers. Give each list an id of its own."
    )


def _mark_unread(part: Part) -> None:
    for index in part.unread:
        after = position_of(part.paragraphs, index + 1)
        if after:
            part.paragraphs[after - 1].traits |= Trait.BEFORE_UNREAD
        if after < len(part.paragraphs):
            part.paragraphs[after].traits |= Trait.AFTER_UNREAD


def _mark_contents(part: Part) -> None:
    reached = -1
    for field in part.fields:
        if field.kind == "TOC" and field.end_index > reached:
            # The field often ends at the very start of the paragraph after its last entry.
            first = position_of(part.paragraphs, max(field.paragraph_index, reached))
            last = part.paragraph(field.end_index)
            holds_entry = last is not None and bool(last.text[: field.end].strip())
            after = position_of(part.paragraphs, field.end_index + holds_entry)
            for paragraph in part.paragraphs[first:after]:
                paragraph.traits |= Trait.CONTENTS
            reached = field.end_index


def _is_blank(data: bytes) -> bool:
    """Whether it has no text, field, bookmark or drawing, as most headers and most notes parts have none."""
    return _CONTENT.search(data) is None and b"<w:p" in data


def _is_unnumbered(data: bytes, formats: Formats) -> bool:
    """True only when that is certain. Most headers, footers and notes are."""
    if any(sign in data for sign in _NEEDS_PARSING):
        return False
    named = _STYLE.findall(data)
    if len(named) != data.count(b"pStyle") or not all(name.isascii() for name in named):
        return False
    return not any(formats[style, None, None, ()].writer for style in {None, *(name.decode() for name in named)})
