"""Gather the visible text of the open paragraph, with the fields, bookmarks and note marks that lie in it."""

from __future__ import annotations

from collections.abc import Callable

from ooxml_numbering.model.document import Bookmark, Change, Comment, Field, NoteMark, Part
from ooxml_numbering.model.labels import Label
from ooxml_numbering.read.word import limits
from ooxml_numbering.read.word.instructions import kind_of
from ooxml_numbering.read.word.number_fields import NUMBER_FIELDS
from ooxml_numbering.read.word.trace import FieldElements, Segment, Trace
from ooxml_numbering.read.word.xml import Element

Range = Field | Bookmark | Change
Mark = Range | NoteMark | Comment

_UNSEEN_FIELDS = frozenset({"TC", "XE", "TA", "SET", "ADVANCE", "LINK", *NUMBER_FIELDS})


class _OpenField:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.instruction: list[str] = []
        self.in_result = False


class TextBuilder:
    """The text of one story, a paragraph at a time. Fields may span paragraphs and nest."""

    def __init__(self, part: Part, trace: Trace | None, count_field: Callable[[Field], Label | None]) -> None:
        self.pieces: list[str] = []
        self.direct = trace is None
        """Whether text can be appended to ``pieces`` with no further ado."""
        self.has_marks = trace is not None
        """Whether ``place`` has anything to do."""
        self.has_blank_field = False
        self._part = part
        self._trace = trace
        self._count_field = count_field
        self._open: list[_OpenField] = []
        self._instruction: list[str] | None = None  # where text goes while an instruction is being read
        self._starts: list[Mark] = []
        self._ends: list[Range] = []
        self._bookmarks: dict[str | None, Bookmark] = {}
        self._segments: list[Segment] = []
        self.spans: list[tuple[int, int]] = []  # those of right-to-left text
        self._measured = self._length = 0

    def offset(self) -> int:
        """The length of the paragraph's text so far."""
        if self._measured < len(self.pieces):
            self._length += sum(map(len, self.pieces[self._measured :]))
            self._measured = len(self.pieces)
            self.has_marks = True
        return self._length

    def add(self, text: str, element: Element, *, right_to_left: bool = False) -> None:
        while self._open and not self._open[-1].in_result and self._open[-1].field.paragraph_index >= 0:
            # Ordinary text in a later paragraph: the field was never finished, and must not swallow the document.
            self._open.pop()
            self._redirect()
        if self._instruction is not None:
            self._instruction.append(text)
            return
        if self._trace is not None or right_to_left:
            start = self.offset()
            self.has_marks = True
            if self._trace is not None:
                self._segments.append(Segment(element, start, start + len(text)))
            if right_to_left:
                joins = bool(self.spans) and self.spans[-1][1] == start
                self.spans.append((self.spans.pop()[0] if joins else start, start + len(text)))
        self.pieces.append(text)

    def begin_field(self, element: Element, *, hidden: bool = False, locked: bool = False) -> None:
        if len(self._open) >= limits.FIELD_NESTING:
            del self._open[0]
        parent = self._open[-1].field if self._open else None
        field = Field(parent=parent, shown=not hidden and self._instruction is None, locked=locked)
        self._part.fields.append(field)
        self.start(field)
        self._open.append(_OpenField(field))
        self._instruction, self.direct = self._open[-1].instruction, False
        if self._trace is not None:
            self._trace.fields[field] = FieldElements(element)

    def add_instruction(self, text: str, element: Element | None = None) -> None:
        if self._instruction is not None:
            self._instruction.append(text)
            if self._trace is not None and element is not None and not self._open[-1].in_result:
                self._trace.fields[self._open[-1].field].instruction.append(element)

    def separate_field(self, element: Element | None = None) -> None:
        if not self._open or self._open[-1].in_result:
            return
        current = self._open[-1]
        field = current.field
        field.instruction = "".join(current.instruction).strip()
        field.kind = kind_of(field.instruction)
        # Whatever a number field stores as its result is ignored, as Word ignores it.
        current.in_result = field.kind not in NUMBER_FIELDS
        current.instruction = [field.instruction, " "] if not current.in_result else []
        self._redirect()
        if self._trace is not None:
            self._trace.fields[field].separate = element

    def end_field(self, element: Element) -> None:
        if not self._open:
            return
        if not self._open[-1].field.instruction:
            self.separate_field()
        field = self._open.pop().field
        self._redirect()
        if field.kind in NUMBER_FIELDS:
            field.label = self._count_field(field)
            if field.label and field.label.display and (field.shown or self._instruction is not None):
                self.add(field.label.display, element)
        self.end(field)
        if field.end == field.start and field.shown and field.kind not in _UNSEEN_FIELDS:
            self.has_blank_field = True
        if self._trace is not None:
            self._trace.fields[field].end = element

    def begin_link(self, element: Element, anchor: str) -> Field:
        field = Field("LINK", anchor, parent=self._open[-1].field if self._open else None)
        self._part.fields.append(field)
        self.start(field)
        if self._trace is not None:
            self._trace.fields[field] = FieldElements(element, end=element)
        return field

    def add_range(self, length: int) -> Bookmark:
        """A nameless range over the text that comes next."""
        added = Bookmark("")
        self.start(added)
        self.end(added)
        added.end += length
        return added

    @property
    def in_contents(self) -> bool:
        return bool(self._open) and self._open[0].field.kind == "TOC"

    def begin_bookmark(self, key: str | None, name: str) -> None:
        part = self._part
        self.end_bookmark(key)  # some programs give every bookmark one id
        bookmark = self._bookmarks[key] = Bookmark(name, -1, 0, -1, 0, len(part.fields), len(part.note_marks))
        part.bookmarks.append(bookmark)
        self.start(bookmark)

    def end_bookmark(self, key: str | None) -> None:
        if bookmark := self._bookmarks.pop(key, None):
            self.end(bookmark)

    def place_marks(self, index: int) -> None:
        for started in self._starts:
            started.paragraph_index = index
        for ended in self._ends:
            ended.end_index = index
        self._starts.clear()
        self._ends.clear()

    def finish(self, index: int) -> None:
        self.place_marks(index)
        del self._count_field  # it leads back here, and the cycle would keep the whole part alive

    def place(self, index: int) -> None:
        """Give all that was noted since the last call its paragraph. The caller then empties ``pieces``."""
        self.place_marks(index)
        if self.spans:
            self._part.right_to_left_spans[index], self.spans = self.spans, []
        if self._trace is not None:
            self._trace.segments[index], self._segments = self._segments, []
        self._measured = self._length = 0
        self.has_marks, self.has_blank_field = self._trace is not None, False

    def start(self, mark: Mark) -> None:
        mark.start = self.offset()
        self._starts.append(mark)
        self.has_marks = True

    def end(self, mark: Range) -> None:
        mark.end = self.offset()
        self._ends.append(mark)
        self.has_marks = True

    def _redirect(self) -> None:
        self._instruction = next((each.instruction for each in reversed(self._open) if not each.in_result), None)
        self.direct = self._instruction is None and self._trace is None
