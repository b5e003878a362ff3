"""The editable document, with look-ups from its paragraphs to their elements, lists and styles."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property
from operator import attrgetter

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.version import EditableDocument
from ooxml_numbering.model.document import MAIN_PART, Document, Field, Paragraph, Part, Trait
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.trace import FieldElements, Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.seq import HEADING
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.write import guards, runs
from ooxml_numbering.write.bookmarks import NewBookmarks
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.elements import attribute, descendants, make
from ooxml_numbering.write.fields import set_instruction
from ooxml_numbering.write.styles import StyleSheet
from ooxml_numbering.write.text_boxes import mirror

QUOTED = "It is in a quotation, whose numbers must not move."
TRACKED = "It is part of a tracked change. Accept or reject that first."


class TracedDocument(EditableDocument):
    """Places stay those of the document as it was opened, however its elements are then changed."""

    @property
    def analysis(self) -> Analysis:
        return self.opened.analysis

    @property
    def document(self) -> Document:
        return self.analysis.document

    @property
    def traces(self) -> dict[str, Trace]:
        return self.traced()[1]

    @property
    def paragraphs(self) -> dict[int, Element]:
        """The elements of the main part's paragraphs, by index."""
        return self.traces[MAIN_PART].paragraphs

    def reread(self) -> TracedDocument:
        """The document as its elements now have it."""
        return TracedDocument(self.draft, self.analysis.settings, tracked=False)

    def snapshot(self) -> Callable[[], TracedDocument]:
        """A function that opens the document anew as it is now, for when an attempt has to be thrown away."""
        data, settings = self.draft.to_bytes(), self.analysis.settings
        return lambda: TracedDocument(Draft(data), settings)

    @cached_property
    def bookmarks(self) -> NewBookmarks:
        return NewBookmarks(self.draft.stories(), self.ids)

    @cached_property
    def ids(self) -> Iterator[int]:
        return self.draft.fresh_ids()

    @cached_property
    def styles(self) -> StyleSheet:
        """For looking up. Styles are added to ``draft.part("styles")``."""
        root = self.draft.root("styles")
        return StyleSheet(make(self.draft.main, "styles") if root is None else root)

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(self.draft.root("numbering"), Styles(self.styles.root))

    def level_element(self, num_id: int, depth: int) -> Element | None:
        """The ``w:lvl`` that a ``w:num`` has at this level: its own, or else its list's."""
        abstract = self.definitions.abstract_of(num_id)
        shared = () if abstract is None else self.definitions.written_levels(abstract)
        written = (*descendants(self.definitions.num_elements[num_id], "lvl"), *shared)
        return next((each for each in written if attribute(each, "ilvl") == str(depth)), None)

    def element(self, paragraph: Paragraph) -> Element:
        return self.traces[paragraph.part].paragraphs[paragraph.index]

    def cut(self, paragraph: Paragraph, start: int, end: int) -> list[Element]:
        return runs.cut(self.traces[paragraph.part].segments[paragraph.index], start, end)

    def starts_run(self, paragraph: Paragraph, offset: int) -> bool:
        segments = self.traces[paragraph.part].segments[paragraph.index]
        position = bisect_left(segments, offset, key=attrgetter("start"))
        if not 0 < position < len(segments) or segments[position].start != offset:
            return False
        return segments[position].element.getparent() is not segments[position - 1].element.getparent()

    def touch(self, paragraph: Paragraph) -> None:
        """Call after each change: the part has to be written anew, and a text box is stored twice."""
        self.draft.change(self.draft.files[paragraph.part])
        if paragraph.container.story.kind == "textbox":
            mirror(self.element(paragraph), self.ids)

    def fields(self, *kinds: str) -> Iterator[tuple[Part, Field]]:
        return ((part, each) for part in self.document.parts for each in part.fields if each.kind in kinds)

    def fields_over(self, paragraph: Paragraph, start: int, end: int) -> list[Field]:
        """The fields of one line whose results overlap this range. A link is none: it never rewrites its text."""
        fields = self._fields.get((paragraph.part, paragraph.index), ())
        return [each for each in fields if each.start < end and start < each.end]

    def field_elements(self, part: str, field: Field) -> FieldElements:
        return self.traces[part].fields[field]

    def set_instruction(self, part: str, field: Field, instruction: str) -> None:
        set_instruction(elements := self.field_elements(part, field), instruction)
        mirror(elements.begin)

    def obstacle(self, paragraph: Paragraph, element: Element | None = None) -> str:
        """Why a paragraph, or an element in it, must not be changed. Empty if it may be."""
        if paragraph.traits & Trait.UNEDITABLE:
            return "It is in a subdocument that a template put inside a line of text."
        return guards.obstacle(self.element(paragraph) if element is None else element)

    @cached_property
    def _fields(self) -> dict[tuple[str, int], list[Field]]:
        own = ((part.name, each) for part in self.document.parts for each in part.fields if each.kind != "LINK")
        return by_key(((name, each.end_index), each) for name, each in own if each.paragraph_index == each.end_index)


def first_argument(field: Field) -> str:
    """In lower case: the series of a SEQ field, or the style of a STYLEREF."""
    return "".join(parse_instruction(field.instruction).arguments[:1]).lower()


def style_name(argument: str) -> str:
    """The style that a field names. A number stands for the heading of that level."""
    return HEADING + argument if argument.isdecimal() else argument.lower()
