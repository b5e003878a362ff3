"""Assemble the paragraphs of one story from what the walk finds, and number them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import count

from ooxml_numbering.model.document import BY_INDEX, Comment, Container, Field, Paragraph, Part, Trait, position_of
from ooxml_numbering.model.labels import Label
from ooxml_numbering.numbers.counters import Counters, LabelWriter
from ooxml_numbering.numbers.numerals import language_of
from ooxml_numbering.read.word import compatibility, limits, xml
from ooxml_numbering.read.word.containers import Placement, Placements
from ooxml_numbering.read.word.formats import Direct, Formats, Resolved
from ooxml_numbering.read.word.notes import NoteOptions
from ooxml_numbering.read.word.number_fields import NumberFields
from ooxml_numbering.read.word.properties import entry_properties, has_right_to_left_code
from ooxml_numbering.read.word.text import TextBuilder
from ooxml_numbering.read.word.trace import Trace

_TRAITS_OF_TEXT = Trait.NESTED | Trait.EQUATION | Trait.OBJECT | Trait.PAGE_BREAK | Trait.HIDDEN_TEXT


Lifted = tuple[str | None, str | None, str | None, Direct, xml.Element]
"""The style, list, level and other properties of paragraphs, and a paragraph that has them."""


class PartState:
    """What the stories of one part share: its main text and each of its text boxes."""

    def __init__(self, part: Part, formats: Formats, room: int) -> None:
        self.part = part
        self.formats = formats
        self.room = room  # how many paragraphs the part may have, after those of the parts before it
        self.namespace = xml.TRANSITIONAL
        self.ignored: list[str] = []  # the namespaces whose elements are passed over
        self.trace: Trace | None = None
        self.index = -1  # that of the last w:p passed
        self.page = 0
        self.depth = 0  # how many links, simple fields and text boxes lie around the element being read
        self.table_numbers: Iterator[int] = count()
        self.sections: list[tuple[int, NoteOptions]] = []  # the last paragraph of each, and how it numbers its notes
        self.comments: list[Comment] = []
        self.lifted: dict[str, Lifted] = {}  # by key, the properties that condensing took out of the part
        self.lists_in_text_boxes: set[str] = set()
        self.embed: Callable[[xml.Element, PartState, Counters, Container], bool] | None = None
        """Reads the document that a ``w:altChunk`` names, and says whether it could."""
        self.embedded_files = 0  # those that could not be read
        self.nested_paragraphs = 0
        self.has_text_boxes = self.reads_ids = False

    def begin(self, root: xml.Element) -> PartState:
        self.namespace = xml.namespace_of(root)
        self.ignored = compatibility.ignored_namespaces(root)
        return self

    def finish(self) -> Iterator[str]:
        """Mark what only the whole part shows, and yield the notes on it."""
        part = self.part
        if self.has_text_boxes:  # their paragraphs are finished before the one that holds them
            part.paragraphs.sort(key=BY_INDEX)
        _mark_contents(part)
        for index in part.unread:
            if after := position_of(part.paragraphs, index + 1):
                part.paragraphs[after - 1].traits |= Trait.BEFORE_UNREAD
            if after < len(part.paragraphs):
                part.paragraphs[after].traits |= Trait.AFTER_UNREAD
        if self.embedded_files:
            yield (
                f"The {part.name} part embeds {self.embedded_files} other file(s) (altChunk or subDoc), "
                "which were not read and may shift the numbers after them. Merge them into the document in Word."
            )
        if self.nested_paragraphs:
            yield (
                f"The {part.name} part has {self.nested_paragraphs} paragraph(s) inside the text of another. They "
                "were read, but that is not valid, and other programs may drop them. In a docxtpl template, write "
                "{{p name }} for a subdocument."
            )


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


class Story(ABC):
    """The open paragraph of a story. A paragraph stays open until the next begins, since the walk sees no end tags."""

    def __init__(self, state: PartState, counters: Counters, container: Container) -> None:
        self.state = state
        self.counters = counters
        self.text = TextBuilder(state.part, state.trace, self._count_field)
        self.places = Placements(state.namespace, container, state.table_numbers)
        self.place = Placement(container)
        self.element: xml.Element | None = None
        self.index = -1
        self.style: str | None = None
        self.num: str | None = None
        self.level: str | None = None
        self.direct: Direct = ()
        self.traits = 0
        self.mark_removed = False
        self._formatted: xml.Element  # the open paragraph, or one with the properties that were lifted from it
        self._holder: xml.Element | None = None
        self._label: Label | None = None
        self._counted = False
        self._runs_on = False  # the line of an earlier paragraph, whose mark is hidden, is still open
        self._number_fields = NumberFields(state.formats, counters)

    def open_paragraph(self, element: xml.Element, holder: xml.Element | None, lifted: Lifted | None = None) -> None:
        """Give a paragraph its index and its place, which is that of the element that holds it."""
        state = self.state
        place = self.place if holder is self._holder else self.places.place_in(holder)
        if self.element is not None:
            if self.mark_removed and place is self.place:
                # The text joins the next paragraph, whose properties survive.
                self.traits = self.traits & _TRAITS_OF_TEXT | (Trait.JOINED if self.text.pieces else 0)
            else:
                self.close_paragraph()
        if place is not self.place:  # a hidden mark does not join paragraphs across the edge of a cell
            self._runs_on = False
        self.index = state.index = state.index + 1
        if self.index >= state.room:
            raise limits.over_limit(f"it has more than {limits.PARAGRAPHS:,} paragraphs")
        self.element, self._holder, self.place = element, holder, place
        self.mark_removed = False
        if lifted:
            self.style, self.num, self.level, self.direct, self._formatted = lifted
            if place.inherited:
                self.direct = place.inherited + self.direct
            return
        self.style = self.num = self.level = None
        self.direct, self._formatted = place.inherited, element
        if state.trace is not None:
            state.trace.paragraphs[self.index] = element
        if state.reads_ids and (identity := element.get(xml.PARAGRAPH_ID)):
            state.part.paragraph_ids[self.index] = identity.upper()

    def close_paragraph(self) -> None:
        if self.element is None:
            return
        builder, place, traits = self.text, self.place, self.traits
        if builder.has_marks and builder.in_contents:
            self.direct += entry_properties(self._formatted, self.state.namespace)
            if self._formatted is not self.element:  # properties that are not plain stay in place
                self.direct += entry_properties(self.element, self.state.namespace)
            if builder.spans and has_right_to_left_code(self.element, self.state.namespace):
                traits |= Trait.MONOSPACE
        resolved = self.state.formats[self.style, self.num, self.level, self.direct]
        pieces = builder.pieces
        text = "".join(pieces)
        if not text and pieces:
            traits |= Trait.EMPTY_RUN
        if builder.has_marks:
            traits |= Trait.OBJECT if builder.has_blank_field else 0
            builder.place(self.index)
        pieces.clear()
        empty = not text and not traits & Trait.OBJECT
        label = self._label
        if resolved.writer and not self._counted and not (empty and (traits & Trait.SECTION_END or place.merged)):
            label = self._count(resolved)
        if resolved.hidden or self._runs_on:
            traits |= self._hide(label, hidden_mark=resolved.hidden, empty=empty)
        if not (place.absent or (empty and self.mark_removed)):
            part = self.state.part
            part.paragraphs.append(
                Paragraph(part.name, self.index, text, resolved.format, place.container, label, traits)
            )
        self.element = self._label = None
        self._counted = False
        self.traits = 0
        if traits & Trait.SECTION_END:
            self.counters.end_section()
        if traits & Trait.NESTED:
            self.read_nested()

    @abstractmethod
    def read_nested(self) -> None:
        """Read the paragraphs inside the text of the one just closed."""

    def finish(self) -> None:
        """Close the last paragraph, and give it any bookmarks that follow it."""
        self.close_paragraph()
        self.text.finish(self.index)

    def holds(self, element: xml.Element) -> bool:
        """Whether the element lies in the open paragraph, and not after it."""
        own = self.element
        return own is not None and (element.getparent() is own or own in element.iterancestors())

    def _hide(self, label: Label | None, *, hidden_mark: bool, empty: bool) -> int:
        """Hide the label of a paragraph that has no line of its own, and return the paragraph's traits."""
        unseen = hidden_mark and empty
        if label and (unseen or self._runs_on):
            label.display = None
            if not unseen:
                self.counters.doubt_item(label)
        if unseen:
            return Trait.HIDDEN
        self._runs_on = hidden_mark
        return Trait.RUN_IN if hidden_mark else 0

    def _count(self, resolved: Resolved) -> Label | None:
        writer = resolved.writer
        if writer is None or self.mark_removed or self.place.absent:
            return None
        if writer.uses_language and self.element is not None and len(self.element) and not writer.definition.language:
            return self._count_in_words(self.element, writer, resolved.caps)
        return self.counters.advance(writer)

    def _count_in_words(self, paragraph: xml.Element, writer: LabelWriter, caps: bool) -> Label:
        """The paragraph mark's language decides. Some readers take that of a run."""
        namespace = self.state.namespace
        of_run = None
        for setting in paragraph.iter(namespace + "lang"):
            language, owner = setting.get(namespace + "val"), xml.grandparent(setting)
            if language and owner is not None and owner.getparent() is paragraph:
                if owner.tag != namespace + "pPr":
                    of_run = language
                    break
                writer = self.state.formats.writer(writer.definition, caps, language, writer.uncertain)
        label = self.counters.advance(writer)
        if of_run and language_of(of_run) is not language_of(writer.language):
            label.uncertain = True
        return label

    def _count_field(self, number_field: Field) -> Label | None:
        if self.place.absent:
            return None
        resolved = self.state.formats[self.style, self.num, self.level, self.direct]
        if not self._counted and not self.mark_removed:  # the paragraph's own number comes before its fields'
            self._label, self._counted = self._count(resolved), True
        outline_level = self.state.formats.styles.paragraph_style(self.style).properties.get("outline_level")
        return self._number_fields.advance(number_field.instruction, resolved, self._label, outline_level)
