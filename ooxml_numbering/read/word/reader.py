"""Read a whole package: the main text, the notes, the headers and the footers."""

from __future__ import annotations

import posixpath
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from operator import attrgetter
from typing import Literal, NamedTuple, cast

from ooxml_numbering.model.document import MAIN_PART, Container, Document, Part, Trait, View
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.read.word import limits, sieve, xml
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.formats import Formats
from ooxml_numbering.read.word.package import Package, Relationship
from ooxml_numbering.read.word.story import PartState
from ooxml_numbering.read.word.stream import element_batches, word_namespace
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail, Walk

PartKind = Literal["document", "footnotes", "endnotes", "header", "footer"]
_TEXT_KINDS = ("footnotes", "endnotes", "header", "footer")
_WANTED = frozenset({"styles", "numbering", *_TEXT_KINDS})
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
        self.main_file = package.main_part()
        self._missing: list[Relationship] = []
        self._links = package.relationships(self.main_file, _WANTED, missing=self._missing)
        self.text_parts = [TextPart(MAIN_PART, "document", self.main_file), *self._other_text_parts()]
        if sum(package.size(part.file) for part in self.text_parts) > limits.UNPACKED_BYTES:
            raise limits.over_limit(f"its text unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB")

    def file_of(self, kind: Literal["styles", "numbering"]) -> str | None:
        return next((link.target for link in self._links if link.kind == kind), None)

    def read(
        self, *, view: View = "accepted", detail: Detail = Detail.STRUCTURE, traces: dict[str, Trace] | None = None
    ) -> Document:
        """The document in one view. ``traces`` is given a ``Trace``, by part name, for each part in ``trees``."""
        styles = Styles(self._whole(self.file_of("styles")))
        definitions = Definitions(self._whole(self.file_of("numbering")), styles)
        formats = Formats(styles, definitions, layout=detail > Detail.LABELS)
        document = Document(
            "word", [], [_note_on_missing(kind) for kind in sorted({link.kind for link in self._missing})]
        )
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
        return document

    def _walk(self, file: str, state: PartState, counters: Counters, view: View, detail: Detail) -> None:
        walks: list[Walk] = []

        def tags_for(namespace: str) -> Collection[str]:
            if not walks:
                state.namespace = namespace
                walks.append(Walk(state, counters, Container(), view, detail))
            return walks[0].tags

        root = self._trees.get(file)
        if root is None:
            batches = element_batches(self.package, file, tags_for)
        else:
            batches = iter([root.iter(*tags_for(word_namespace(root)))])
        for batch in batches:
            walks[0].read(batch)
            walks[0].end_batch()
        walks[0].finish()
        if state.has_text_boxes:  # a text box's paragraphs are finished before the one that holds them
            state.part.paragraphs.sort(key=_INDEX)
        _mark_contents(state.part)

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
