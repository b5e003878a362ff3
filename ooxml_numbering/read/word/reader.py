"""Read a package: the main text with the documents embedded in it, the notes, the headers and the footers."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import MAIN_PART, Container, Document, Look, Part, Stretch, View
from ooxml_numbering.model.labels import NumberedParagraph
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.read.word import condense, limits, notes, stream, xml
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.formats import Formats
from ooxml_numbering.read.word.looks import Looks
from ooxml_numbering.read.word.package import Package, open_package
from ooxml_numbering.read.word.parts import COMMENT_KINDS, Parts, stem
from ooxml_numbering.read.word.story import PartState
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail, Walk

_OWN_NAMES = (MAIN_PART, "footnotes", "endnotes", "header", "footer")
_OPENING_BYTES = 32_000
_LANGUAGE = re.compile(rb"<w:lang ([^>]*)>")
_VALUE = re.compile(rb'"([\w-]+)"')
_STYLE = re.compile(rb'<w:pStyle w:val="([\w -]+)" ?/>')
_CONTENT = re.compile(rb"<(?!w:(?:pPr|rPr|p|r|hdr|ftr|(?:foot|end)notes?|spacing|jc|\w*[sS]eparator)[ />]|[/?])")
_MISSING = "A {} part that the document refers to is missing, and the document was read without it. Get a fresh copy."
_REPEATED = (
    "The numbering part defines {} more than once, in different ways. The first definition was used, and "
    "other programs may show other numbers. Give each list an id of its own."
)


class WordReader(Parts):
    """Reads one package, and answers later for the facts that are seldom needed."""

    def __init__(self, package: Package, trees: Mapping[str, xml.Element] | None = None) -> None:
        super().__init__(package, trees)
        self.looks: dict[str, Looks] = {}

    def read(
        self,
        *,
        view: View = "accepted",
        detail: Detail = Detail.STRUCTURE,
        merge: bool = False,
        traces: dict[str, Trace] | None = None,
    ) -> Document:
        """The document in one view. With ``merge``, embedded documents are read as part of the main text.

        ``traces`` is given a ``Trace``, by part name, for each part in ``trees``.
        """
        try:
            return _Reading(self, view, detail, merge, condenses=detail <= Detail.STRUCTURE).read(traces)
        except xml.DamagedXml:  # the bytes as written give the true line and column
            return _Reading(self, view, detail, merge, condenses=False).read(traces)

    def read_again(self, *, view: View, review: bool, merge: bool) -> Document:
        return self.read(view=view, detail=Detail.REVIEW if review else Detail.STRUCTURE, merge=merge)

    def look(self, part: str, index: int) -> Look:
        return self.looks[part].at(index)

    def languages(self) -> tuple[str, ...]:
        opening = self.opening or next(self.package.chunks(self.main_file), b"")
        tags = Counter(_VALUE.findall(b"".join(_LANGUAGE.findall(opening))))
        return tuple(dict.fromkeys([*(tag.decode() for tag, _ in tags.most_common()), *self.styles().languages()]))


class _Reading:
    """One pass over the parts."""

    def __init__(self, reader: WordReader, view: View, detail: Detail, merge: bool, *, condenses: bool) -> None:
        self._reader = reader
        self._view = view
        self._detail = detail
        self._merge = merge
        self._condenses = condenses
        self._document = Document("word", [], origin=reader)
        self._embedded_bytes = 0

    def read(self, traces: dict[str, Trace] | None) -> Document:
        document, parts, formats = self._document, self._reader, self._formats(self._reader)
        document.notes += map(_MISSING.format, parts.missing_kinds)
        margins = Counters()  # headers and footers count together, which is certain only within one section
        kinds = [text_part.kind for text_part in parts.text_parts]
        room = limits.PARAGRAPHS
        for name, kind, file in parts.text_parts:
            state = PartState(Part(name, kind), formats, room)
            if file in parts.trees and traces is not None:
                state.trace = traces.setdefault(name, Trace())
            if kind == "document":
                state.embed = partial(self._embed, parts, MAIN_PART, 0)
            counters = margins if kind in ("header", "footer") else Counters()
            if kinds.count("header") > 1 or kinds.count("footer") > 1:
                counters.doubt_continuing()
            if kind == "document" or not _is_blank(parts, file, formats):
                self._walk(parts, file, state, counters, Container())
                document.notes += state.finish()
            if state.part.note_marks:
                notes.number_notes(state.part, state.sections, parts.note_options)
            if name not in parts.looks:
                parts.looks[name] = Looks(parts, file, formats.styles)
            room -= state.index + 1
            document.parts.append(state.part)
            document.comments += state.comments
        document.notes += map(_REPEATED.format, formats.definitions.repeated_in_use)
        if document.comments:
            root, extended = map(parts.whole, COMMENT_KINDS)
            document.comments = [] if root is None else notes.fill_comments(document.comments, root, extended)
        return document

    def _formats(self, parts: Parts, host: Definitions | None = None, name: str = "") -> Formats:
        styles = parts.styles(self._view)
        definitions = Definitions(parts.whole("numbering"), styles, host=host, name=name)
        return Formats(styles, definitions, layout=self._detail > Detail.LABELS)

    def _walk(self, parts: Parts, file: str, state: PartState, counters: Counters, container: Container) -> None:
        root, size, condenser = parts.trees.get(file), parts.package.size(file), None
        if root is None and self._condenses and size >= condense.SMALLEST:
            needs = {"rStyle": state.formats.styles.hide_runs, "lang": parts.may_spell_numbers}
            condenser = condense.Condenser(tuple(name for name in needs if needs[name]))
        if root is None and size < stream.WHOLE_BELOW:
            data = parts.package.read(file)
            parts.opening = parts.opening or data[:_OPENING_BYTES]
            root = xml.parse(condenser.whole(data) if condenser else data, file)
        batches: Iterable[tuple[xml.Element, xml.Element | None]] = [] if root is None else [(root, None)]
        if root is None:
            chunks = parts.package.chunks(file)
            batches = stream.batches(condenser.chunks(chunks) if condenser else chunks, file)
        walk = None
        for root, unfinished in batches:
            walk = walk or Walk(state.begin(stream.text_root(root)), counters, container, self._view, self._detail)
            if condenser and (lifted := condenser.newly_lifted(file)) is not None:
                walk.learn(lifted)
            elements = root.iter(*walk.tags)
            walk.read(elements if unfinished is None else iter(elements.__next__, unfinished))
            if unfinished is None:
                walk.finish()
            elif not walk.mark_removed:  # its element is about to go, unless its text is to join the next
                walk.close_paragraph()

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
        self._reader.looks[name] = Looks(inner, inner.main_file, formats.styles)
        state = PartState(host.part if self._merge else Part(name), formats, host.room)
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


def _is_blank(parts: Parts, file: str, formats: Formats) -> bool:
    """Whether a part's bytes show no text, number, field, bookmark or drawing. Most headers and notes have none."""
    if file in parts.trees or parts.package.size(file) > condense.SMALLEST:
        return False
    pieces = _STYLE.split(parts.package.read(file))
    rest, styles = b"".join(pieces[::2]), {None, *map(bytes.decode, pieces[1::2])}
    is_plain = b"<w:p" in rest and not _CONTENT.search(rest)
    return is_plain and not any(formats[style, None, None, ()].writer for style in styles)


def numbered_paragraphs(document: Document) -> list[NumberedParagraph]:
    """The paragraphs that Word's lists count. The result of a number field is text, not a paragraph's label."""
    numbered = [
        NumberedParagraph(
            paragraph.part, paragraph.index, label.text, label.display, (level := label.definition).level, label.values,
            level.num_id, level.formats[-1] == "bullet", paragraph.text, label.uncertain,
        )
        for part in document.parts
        for paragraph in part.paragraphs
        if (label := paragraph.label) is not None
    ]  # fmt: skip
    if document.stretches:
        for each in numbered:
            if each.part == MAIN_PART:
                each.part, each.paragraph_index = document.place(each.paragraph_index)
    return numbered
