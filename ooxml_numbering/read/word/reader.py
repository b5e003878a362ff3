"""Read a whole package: the main text, the notes, the headers and the footers."""

from __future__ import annotations

import posixpath
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import Literal, NamedTuple, cast

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import MAIN_PART, Comment, Container, Document, Look, Paragraph, Part, Trait, View
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.read.word import limits, notes, sieve, stream, xml
from ooxml_numbering.read.word.comments import fill_comments
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.formats import Formats
from ooxml_numbering.read.word.looks import look_of
from ooxml_numbering.read.word.package import Package, Relationship
from ooxml_numbering.read.word.story import PartState
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail, Walk

PartKind = Literal["document", "footnotes", "endnotes", "header", "footer"]
_TEXT_KINDS = ("footnotes", "endnotes", "header", "footer")
_NEEDED = frozenset({"styles", "numbering", *_TEXT_KINDS})
_COMMENT_KINDS = ("comments", "commentsExtended")
_WANTED = _NEEDED | {"settings", *_COMMENT_KINDS}
_SAMPLED = 60  # of the runs that name a language
_INDEX = attrgetter("index")


class TextPart(NamedTuple):
    name: str
    """As findings give it: ``document``, ``footnotes``, ``header1``."""
    kind: PartKind
    file: str
    """Its name in the package."""


class WordReader:
    """Reads one package. ``trees`` holds parsed parts, by file name, to be read in place of the package's own."""

    def __init__(self, package: Package, trees: Mapping[str, xml.Element] | None = None) -> None:
        self.package = package
        self._trees = trees or {}
        self._elements: dict[str, dict[int, xml.Element]] = {}  # by part name, for the parts that were parsed whole
        self._streamed_looks: dict[str, list[Look]] = {}
        self.main_file = package.main_part()
        self._missing: list[Relationship] = []
        self._links = package.relationships(self.main_file, _WANTED, missing=self._missing)
        self.text_parts = [TextPart(MAIN_PART, "document", self.main_file), *self._other_text_parts()]
        if sum(package.size(part.file) for part in self.text_parts) > limits.UNPACKED_BYTES:
            raise limits.over_limit(f"its text unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB")

    def file_of(self, kind: str) -> str | None:
        return next((link.target for link in self._links if link.kind == kind), None)

    def read(
        self, *, view: View = "accepted", detail: Detail = Detail.STRUCTURE, traces: dict[str, Trace] | None = None
    ) -> Document:
        """The document in one view. ``traces`` is given a ``Trace``, by part name, for each part in ``trees``."""
        definitions = Definitions(self._whole(self.file_of("numbering")), self._styles)
        formats = Formats(self._styles, definitions, layout=detail > Detail.LABELS)
        missing = sorted(_NEEDED.intersection(link.kind for link in self._missing))
        document = Document("word", [], [_note_on_missing(kind) for kind in missing], origin=self)
        margins = Counters()  # headers and footers count together, which is certain only within one section
        kinds = [text_part.kind for text_part in self.text_parts]
        several_margins = max(kinds.count("header"), kinds.count("footer")) > 1
        room = limits.PARAGRAPHS
        for text_part in self.text_parts:
            trace = None
            if traces is not None and text_part.file in self._trees:
                trace = traces[text_part.name] = Trace()
            state = PartState(Part(text_part.name, text_part.kind), xml.TRANSITIONAL, formats, trace, room=room)
            counters = margins if text_part.kind in ("header", "footer") else Counters()
            if several_margins:
                counters.doubt_continuing()
            if detail > Detail.LABELS or not self._is_unnumbered(text_part, formats):
                self._walk(text_part.file, state, counters, view, detail)
            room -= state.index + 1
            document.parts.append(state.part)
            document.notes += _notes_on_unread(state)
            document.comments += state.comments
            if state.part.note_marks and detail > Detail.LABELS:
                notes.number_notes(state.part, state.sections, self._note_options)
        if detail == Detail.REVIEW:
            document.comments = self._filled(document.comments)
        elif detail > Detail.LABELS:
            for file in filter(None, map(self.file_of, _COMMENT_KINDS)):
                self.package.keep(file)
        return document

    def rejected(self) -> Document:
        return self.read(view="rejected")

    def reviewed(self) -> Document:
        return self.read(detail=Detail.REVIEW)

    def look(self, paragraph: Paragraph) -> Look:
        if paragraph.part in self._elements:
            return look_of(self._elements[paragraph.part][paragraph.index], self._styles)
        if paragraph.part not in self._streamed_looks:
            file = next(part.file for part in self.text_parts if part.name == paragraph.part)
            shared: dict[Look, Look] = {}
            looks = (look_of(element, self._styles) for element in self._streamed(file, "p"))
            self._streamed_looks[paragraph.part] = [shared.setdefault(look, look) for look in looks]
        return self._streamed_looks[paragraph.part][paragraph.index]

    def languages(self) -> tuple[str, ...]:
        if MAIN_PART in self._elements:
            paragraphs = islice(self._elements[MAIN_PART].values(), _SAMPLED)
        else:
            paragraphs = islice(self._streamed(self.main_file, "p"), _SAMPLED)
        settings = (setting for each in paragraphs for setting in each.iter(xml.namespace_of(each) + "lang"))
        tags = Counter(tag for setting in islice(settings, _SAMPLED) for tag in setting.values())
        return tuple(dict.fromkeys([*(tag for tag, _ in tags.most_common()), *self._styles.languages()]))

    @cached_property
    def _styles(self) -> Styles:
        return Styles(self._whole(self.file_of("styles")))

    @cached_property
    def _note_options(self) -> notes.NoteOptions:
        file = self.file_of("settings")
        try:
            data = b"" if file is None or self.package.size(file) > sieve.LARGEST_SIEVED else self.package.read(file)
            has_any = any(name.encode() in data for name in notes.OPTION_NAMES)
            return notes.note_options(xml.parse(data, "settings")) if has_any else {}
        except UnreadableDocument:  # each section repeats what matters
            return {}

    def _filled(self, anchored: list[Comment]) -> list[Comment]:
        root, extended = (self._whole(self.file_of(kind)) for kind in _COMMENT_KINDS)
        return [] if root is None else fill_comments(anchored, root, extended)

    def _streamed(self, file: str, name: str) -> Iterator[xml.Element]:
        for batch in stream.element_batches(self.package, file, lambda namespace: [namespace + name]):
            yield from batch

    def _walk(self, file: str, state: PartState, counters: Counters, view: View, detail: Detail) -> None:
        walks: list[Walk] = []

        def tags_for(namespace: str) -> Collection[str]:
            if not walks:
                state.namespace = namespace
                walks.append(Walk(state, counters, Container(), view, detail))
            return walks[0].tags

        root = self._trees.get(file)
        if root is None and self.package.size(file) < stream.WHOLE_BELOW:
            root = self.package.parse(file)
        if root is None:
            batches = stream.element_batches(self.package, file, tags_for)
        else:
            batches = iter([root.iter(*tags_for(stream.word_namespace(root)))])
            if state.trace is not None or detail > Detail.LABELS:
                state.elements = {} if state.trace is None else state.trace.paragraphs
                self._elements[state.part.name] = state.elements
        for batch in batches:
            walks[0].read(batch)
            walks[0].end_batch()
        walks[0].finish()
        if state.has_text_boxes:  # a text box's paragraphs are finished before the one that holds them
            state.part.paragraphs.sort(key=_INDEX)
        _mark_contents(state.part)
        _mark_unread(state.part)

    def _is_unnumbered(self, part: TextPart, formats: Formats) -> bool:
        if part.kind == "document" or part.file in self._trees or self.package.size(part.file) > sieve.LARGEST_SIEVED:
            return False
        return sieve.is_unnumbered(self.package.read(part.file), formats)

    def _whole(self, file: str | None) -> xml.Element | None:
        if file is None:
            return None
        return self._trees[file] if file in self._trees else self.package.parse(file)

    def _other_text_parts(self) -> list[TextPart]:
        def order(link: Relationship) -> tuple[int, int, str]:
            return _TEXT_KINDS.index(link.kind), len(link.target), link.target

        links = sorted((link for link in self._links if link.kind in _TEXT_KINDS), key=order)
        kinds = {link.target: cast(PartKind, link.kind) for link in links if link.target != self.main_file}
        return [
            TextPart(posixpath.splitext(posixpath.basename(file.replace("\\", "/")))[0], kind, file)
            for file, kind in kinds.items()
        ]


def _notes_on_unread(state: PartState) -> Iterator[str]:
    if state.embedded_files:
        yield (
            f"The {state.part.name} part embeds {state.embedded_files} other file(s) (altChunk or subDoc), "
            "which were not read and may shift the numbers after them. Merge them into the document in Word."
        )
    if state.misplaced_paragraphs:
        yield (
            f"The {state.part.name} part has {state.misplaced_paragraphs} paragraph(s) inside the text of another, "
            "which is not valid, so they were not read. In a docxtpl template, write {{p name }} for a subdocument."
        )


def _note_on_missing(kind: str) -> str:
    return (
        f"A {kind} part that the document refers to is missing, and the document was read without it. Get a fresh copy."
    )


def _mark_unread(part: Part) -> None:
    for index in part.unread:
        after = bisect_left(part.paragraphs, index + 1, key=_INDEX)
        if after:
            part.paragraphs[after - 1].traits |= Trait.BEFORE_UNREAD
        if after < len(part.paragraphs):
            part.paragraphs[after].traits |= Trait.AFTER_UNREAD


def _mark_contents(part: Part) -> None:
    reached = -1
    for field in part.fields:
        if field.kind == "TOC" and field.end_index > reached:
            # The field often ends at the very start of the paragraph after its last entry.
            first = bisect_left(part.paragraphs, max(field.paragraph_index, reached), key=_INDEX)
            last = part.paragraph(field.end_index)
            holds_entry = last is not None and bool(last.text[: field.end].strip())
            after = bisect_left(part.paragraphs, field.end_index + holds_entry, key=_INDEX)
            for paragraph in part.paragraphs[first:after]:
                paragraph.traits |= Trait.CONTENTS
            reached = field.end_index
