"""Assemble the paragraphs of one story from what the walk finds, and number them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from ooxml_numbering.counters import Counters
from ooxml_numbering.model.document import Container, Field, Paragraph, Part, Trait
from ooxml_numbering.model.labels import Label
from ooxml_numbering.word import limits, xml
from ooxml_numbering.word.containers import Place, Places
from ooxml_numbering.word.formats import Direct, Formats, Resolved
from ooxml_numbering.word.number_fields import NumberFields
from ooxml_numbering.word.text import TextBuilder
from ooxml_numbering.word.trace import Trace


@dataclass(slots=True)
class PartState:
    """What the stories of one part share: its main text and each of its text boxes."""

    part: Part
    namespace: str
    formats: Formats
    trace: Trace | None = None
    index: int = -1
    """That of the last ``w:p`` passed."""
    table_numbers: Iterator[int] = field(default_factory=count)
    embedded_files: int = 0
    has_text_boxes: bool = False


class Story:
    """The open paragraph of a story. A paragraph stays open until the next begins, since the walk sees no end tags."""

    def __init__(self, state: PartState, counters: Counters, container: Container) -> None:
        self.state = state
        self.counters = counters
        self.text = TextBuilder(state.part, state.trace, self._count_field)
        self.places = Places(state.namespace, state.formats.styles, container, state.table_numbers)
        self.place = Place(container)
        self.element: xml.Element | None = None
        self.index = -1
        self.style: str | None = None
        self.num: str | None = None
        self.level: str | None = None
        self.direct: Direct = ()
        self.traits = 0
        self.mark_removed = False
        self._holder: xml.Element | None = None
        self._label: Label | None = None
        self._counted = False
        self._last_traits = 0
        self._number_fields: NumberFields | None = None

    def open_paragraph(self, element: xml.Element) -> None:
        holder = element.getparent()
        place = self.place if holder is self._holder else self.places.place_in(holder)
        if self.element is not None:
            if self.mark_removed and place is self.place:
                # The text joins the next paragraph, whose properties survive.
                self.traits = self.traits & Trait.OBJECT | (Trait.JOINED if self.text.pieces else 0)
            else:
                self.close_paragraph()
        if place is not self.place:  # a hidden mark does not join paragraphs across the edge of a cell
            self._last_traits = 0
        state = self.state
        self.index = state.index = state.index + 1
        if self.index >= limits.PARAGRAPHS:
            raise limits.over_limit(f"it has more than {limits.PARAGRAPHS:,} paragraphs")
        self.element, self._holder, self.place = element, holder, place
        self.style = self.num = self.level = None
        self.direct = place.inherited
        self.mark_removed = False
        if state.trace is not None:
            state.trace.paragraphs[self.index] = element

    def close_paragraph(self) -> None:
        if self.element is None:
            return
        builder, place, traits = self.text, self.place, self.traits
        resolved = self.state.formats[self.style, self.num, self.level, self.direct]
        text = "".join(builder.pieces)
        if builder.has_marks:
            traits |= Trait.OBJECT if builder.has_blank_field else 0
            builder.place(self.index)
        builder.pieces.clear()
        empty = not text and not traits & Trait.OBJECT
        label = self._label
        if resolved.writer and not self._counted and not (empty and (traits & Trait.SECTION_END or place.merged)):
            label = self._count(resolved)
        if resolved.hidden:
            traits |= Trait.HIDDEN if empty else Trait.RUN_IN
        if label and (traits & Trait.HIDDEN or self._last_traits & Trait.RUN_IN):
            label.display = None
            label.uncertain |= not traits & Trait.HIDDEN
        if not (place.absent or (empty and self.mark_removed)):
            part = self.state.part
            part.paragraphs.append(
                Paragraph(part.name, self.index, text, resolved.format, place.container, label, traits)
            )
        if traits & Trait.SECTION_END:
            self.counters.end_section()
        self.element = self._label = None
        self._counted = False
        self._last_traits = traits
        self.traits = 0

    def finish(self) -> None:
        """Close the last paragraph, and give it any bookmarks that follow it."""
        self.close_paragraph()
        self.text.place_marks(self.index)

    def resolved(self) -> Resolved:
        return self.state.formats[self.style, self.num, self.level, self.direct]

    def holds(self, element: xml.Element) -> bool:
        """Whether the element lies in the open paragraph, and not after it."""
        own = self.element
        return own is not None and (element.getparent() is own or own in element.iterancestors())

    def _count(self, resolved: Resolved) -> Label | None:
        writer = resolved.writer
        if writer is None or self.mark_removed or self.place.absent:
            return None
        if writer.uses_language and self.element is not None:
            namespace = self.state.namespace
            language = self.element.find(f"{namespace}pPr/{namespace}rPr/{namespace}lang[@{namespace}val]")
            if language is not None:
                writer = self.state.formats.writer(writer.definition, resolved.caps, language.get(namespace + "val"))
        return self.counters.advance(writer)

    def _count_field(self, number_field: Field) -> Label | None:
        if self.place.absent:
            return None
        resolved = self.resolved()
        if not self._counted and not self.mark_removed:  # the paragraph's own number comes before its fields'
            self._label, self._counted = self._count(resolved), True
        if self._number_fields is None:
            self._number_fields = NumberFields(self.state.formats, self.counters)
        outline_level = self.state.formats.styles.paragraph_style(self.style).properties.get("outline_level")
        return self._number_fields.advance(number_field.instruction, resolved, self._label, outline_level)
