"""A document as a reader sees it: parts, paragraphs, fields and bookmarks.

The classes made once per paragraph are not frozen, because a frozen dataclass takes several times as long to build.
Treat them as read-only once a reader has returned them.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Final, Literal, NamedTuple, Protocol

from ooxml_numbering.model.labels import Label

BY_INDEX = attrgetter("index")
MAIN_PART: Final = "document"

View = Literal["accepted", "rejected"]
PartKind = Literal["document", "footnotes", "endnotes", "header", "footer"]


class Trait:
    """The bits of ``Paragraph.traits``. Plain integers, since ``enum.IntFlag`` is slow in a loop over paragraphs."""

    OBJECT: Final = 1  # holds a picture, an equation, a form control or a note mark
    SECTION_END: Final = 2
    PAGE_BREAK: Final = 4  # holds a page break; see also Format.page_break_before
    RUN_IN: Final = 8  # its mark is hidden, so the next paragraph is drawn on the same line
    HIDDEN: Final = 16  # neither its text nor its mark is drawn
    HIDDEN_TEXT: Final = 32  # some of its text is hidden
    REMOVED_TEXT: Final = 64  # tracked changes take text out of it
    CONTENTS: Final = 128  # lies in the result of a TOC field
    MONOSPACE: Final = 256
    JOINED: Final = 512  # opens with the text of earlier paragraphs whose marks tracked changes remove
    EMPTY_RUN: Final = 1024  # has a run but no text, as a template tag that printed nothing leaves
    NESTED: Final = 2048  # holds paragraphs inside its text, as a docxtpl subdocument in a plain tag leaves it
    BEFORE_UNREAD: Final = 8192  # content that was not read, such as embedded HTML, follows it
    AFTER_UNREAD: Final = 16384  # such content lies between it and the paragraph before
    BESIDE_UNREAD: Final = BEFORE_UNREAD | AFTER_UNREAD
    EMBEDDED: Final = 32768  # lies inside the text of a NESTED paragraph, and is read as following it
    UNEDITABLE: Final = NESTED | EMBEDDED
    EQUATION: Final = 65536  # holds an equation, or an OLE object such as older editors make of one


class Look(NamedTuple):
    """How a paragraph's words are set, by their runs and styles together."""

    bold: bool = False
    opens_bold: bool = False
    size: float = 0
    """In points, of the opening words. 0 where the source has no sizes."""


@dataclass(slots=True, eq=False)
class Format:
    """Paragraph properties resolved through the numbering level and the styles. Lengths are in twips."""

    style_id: str = ""
    style_name: str = ""
    """In lower case: ``heading 1``, ``toc 2``."""
    outline_level: int | None = None
    """0-based; ``None`` for body text."""
    left: int = 0
    right: int = 0
    first_line: int = 0
    """Negative for a hanging indent."""
    align: str = "left"
    space_before: int = 0
    space_after: int = 0
    right_to_left: bool = False
    border: Literal["", "bar", "box", "other"] = ""
    framed: bool = False
    page_break_before: bool = False
    bold: bool = False
    """Set by the paragraph style; the formatting of single runs is not read."""
    look: Look | None = None
    """Only in a PDF. ``Document.look`` gives it for any source."""
    monospace: bool = False
    leader: bool = False
    """Whether its right-aligned tab has a leader. A paragraph's own tabs are read only inside a TOC field."""
    style_level: int | None = None
    """The list level that the paragraph's style alone would give it."""
    numbering_off: bool = False
    """Whether the paragraph itself switches numbering off (``numId`` 0)."""


@dataclass(slots=True, eq=False)
class Container:
    """What holds a paragraph. Paragraphs of one cell, note or text box share the instance."""

    kind: Literal["body", "cell", "note", "textbox"] = "body"
    outer: Container | None = None
    """What holds this cell's table, or this text box."""
    table: int = 0
    """The table's position among the tables of its part."""
    row: int = 0
    column: int = 0
    grid_column: int = 0
    """``column`` with merged cells and skipped columns counted. Read only with the layout."""
    note_id: str | None = None
    anchor: int | None = None
    """For a text box, the index of the paragraph that holds it."""

    @property
    def story(self) -> Container:
        """The body, note or text box that this container is, or lies in."""
        container = self
        while container.kind == "cell" and container.outer is not None:
            container = container.outer
        return container


@dataclass(slots=True, eq=False)
class Paragraph:
    """One paragraph in the chosen view of tracked changes, or rebuilt from the lines of a PDF or a text file."""

    part: str
    index: int
    text: str
    """The visible text without the automatic label. A tab is ``\\t`` and any break is ``\\n``.

    It holds the stored results of fields and the computed numbers of LISTNUM and AUTONUM fields.
    """
    format: Format
    container: Container
    label: Label | None = None
    traits: int = 0


@dataclass(slots=True, eq=False)
class Field:
    """A complex field, a ``w:fldSimple``, or a ``w:hyperlink`` to a bookmark (kind ``LINK``)."""

    kind: str = ""
    """The instruction's first word in capitals: ``REF``, ``TOC``."""
    instruction: str = ""
    """With the results of any fields nested in it. For ``LINK``, the bookmark's name."""
    paragraph_index: int = -1
    start: int = 0
    """Where the result starts in that paragraph's text."""
    end_index: int = -1
    """The paragraph in which the result ends; -1 if the field is never closed."""
    end: int = 0
    parent: Field | None = None
    """The field in whose instruction or result this one lies."""
    shown: bool = True
    """False when the field is hidden text or part of another field's instruction."""
    locked: bool = False
    label: Label | None = None
    """The number of a LISTNUM or AUTONUM field."""


@dataclass(slots=True, eq=False)
class Bookmark:
    """A named range. One that opens between paragraphs counts as opening at the start of the next."""

    name: str
    paragraph_index: int = -1
    start: int = 0
    end_index: int = -1
    """-1 if the bookmark is never closed."""
    end: int = 0
    fields_before: int = 0
    """How many of the part's fields begin before the bookmark does."""
    notes_before: int = 0
    """The same for its note marks."""


@dataclass(slots=True, eq=False)
class NoteMark:
    """A footnote or endnote reference. It adds nothing to the paragraph's text."""

    part: Literal["footnotes", "endnotes"]
    note_id: str
    paragraph_index: int = -1
    start: int = 0
    label: str = ""
    """The printed number, or the mark that the author chose. Empty if the view lacks the paragraph."""
    uncertain: bool = False
    """Whether the number rests on page breaks, on content that was not read, or on a disputed format."""
    custom: str = ""
    """The author's own mark, which is part of the paragraph's text."""
    page: int = 0
    """How many page breaks the file records before it."""


ChangeKind = Literal["insertion", "deletion", "move-to", "move-from", "paragraph", "formatting"]


@dataclass(slots=True, eq=False)
class Change:
    """A tracked change. ``paragraph`` is one of a paragraph's style, numbering or layout.

    Its range is empty unless it holds text of the view, and its paragraph may be one that the view lacks.
    """

    kind: ChangeKind
    author: str
    of_mark: bool = False
    """Whether it adds or removes a paragraph mark, a row, a cell or a paragraph's numbering, and not text."""
    paragraph_index: int = -1
    start: int = 0
    end_index: int = -1
    end: int = 0


@dataclass(slots=True, eq=False)
class Comment:
    """A comment, at the place of its mark: the end of the text that it is about."""

    id: str
    part: str
    paragraph_index: int = -1
    start: int = 0
    author: str = ""
    text: str = ""
    resolved: bool = False


class LineStart(NamedTuple):
    """Where a line of a PDF or a text file lies, in its paragraph and in the source."""

    offset: int
    page: int | None
    """From 1. ``None`` in text without form feeds."""
    source: tuple[int, ...]
    """In a text file, the line's index. In a PDF, the start and end of each stretch of the page's characters."""


@dataclass(slots=True, eq=False)
class Part:
    """The main text, the footnotes, the endnotes, a header or a footer."""

    name: str
    kind: PartKind = "document"
    paragraphs: list[Paragraph] = field(default_factory=list)
    """In index order. Those absent from the view, or in an unread ``mc:Fallback``, are left out."""
    fields: list[Field] = field(default_factory=list)
    """In the order in which they begin."""
    bookmarks: list[Bookmark] = field(default_factory=list)
    note_marks: list[NoteMark] = field(default_factory=list)
    right_to_left_spans: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    """By paragraph index, the ranges of text in runs marked ``w:rtl``."""
    overrides: list[Bookmark] = field(default_factory=list)
    """The ranges that a ``w:bdo`` forces to run right to left. They have no names."""
    changes: list[Change] = field(default_factory=list)
    """In the accepted view, the tracked changes in order. Those of formatting only in ``Document.reviewed()``."""
    unread: list[int] = field(default_factory=list)
    """For each piece of content that was not read, the index of the paragraph before it, or -1."""
    highlights: list[Bookmark] = field(default_factory=list)
    """The highlighted and underlined ranges, named ``highlight`` and ``u``. Only in ``Document.reviewed()``."""
    paragraph_ids: dict[int, str] = field(default_factory=dict)
    """By paragraph index, each ``w14:paraId``. Only in ``Document.reviewed()``."""
    lines: dict[int, tuple[LineStart, ...]] = field(default_factory=dict)
    """By paragraph index, the lines that it was rebuilt from. Of a PDF, as a rule only the first on each page."""

    def paragraph(self, index: int) -> Paragraph | None:
        """The paragraph with this index, if the view has it."""
        if 0 <= index < len(self.paragraphs) and self.paragraphs[index].index == index:
            return self.paragraphs[index]
        at = position_of(self.paragraphs, index)
        return self.paragraphs[at] if at < len(self.paragraphs) and self.paragraphs[at].index == index else None


def position_of(paragraphs: Sequence[Paragraph], index: int) -> int:
    """Where the paragraph with this index stands among some in reading order, or else the first after it."""
    return bisect_left(paragraphs, index, key=BY_INDEX)


class Stretch(NamedTuple):
    """Paragraphs of a merged document that come from one file."""

    start: int
    part: str
    first: int
    """The index that the paragraph at ``start`` has in that file."""


class WordFile(Protocol):
    """The Word file behind a document, for the facts that cost time and are seldom needed."""

    def look(self, part: str, index: int) -> Look: ...
    def languages(self) -> tuple[str, ...]: ...
    def read_again(self, *, view: View, review: bool, merge: bool) -> Document: ...


@dataclass(slots=True, eq=False)
class Document:
    """Everything read from one source."""

    kind: Literal["word", "text", "pdf", "latex"]
    parts: list[Part]
    """The main part comes first."""
    notes: list[str] = field(default_factory=list)
    """What could not be read."""
    source_text: str = ""
    """The whole text of a LaTeX contents file."""
    path: str | None = None
    """Where a LaTeX contents file lies, so that its .log, .aux and .tex can be found."""
    from_template: bool = False
    """Whether the source was a docxtpl template."""
    comments: list[Comment] = field(default_factory=list)
    """Only in ``reviewed()``."""
    embedded: dict[str, int] = field(default_factory=dict)
    """By name, each embedded Word document, with the index of the main part's paragraph before it, or -1."""
    stretches: list[Stretch] = field(default_factory=list)
    """Only in ``merged()``."""
    origin: WordFile | None = field(default=None, repr=False)
    unread_pages: list[int] = field(default_factory=list)
    """The pages of a PDF that show something but have no text that can be read. A note gives the cause."""

    @property
    def main(self) -> Part:
        return self.parts[0]

    @property
    def has_tracked_changes(self) -> bool:
        """Whether the rejected view may have other words or numbers than this, the accepted one."""
        return any(change.kind != "formatting" for part in self.parts for change in part.changes)

    def look(self, paragraph: Paragraph) -> Look:
        """Takes some microseconds, so ask only where the answer matters."""
        if self.origin is None:
            return paragraph.format.look or Look(paragraph.format.bold, paragraph.format.bold)
        return self.origin.look(*self.place(paragraph.index, paragraph.part))

    def line_at(self, index: int, part: str = MAIN_PART, offset: int = 0) -> LineStart | None:
        """The line that holds this position of a paragraph's text, if the paragraph was rebuilt from lines."""
        lines = next((each.lines.get(index) for each in self.parts if each.name == part), None)
        return lines[max(bisect_right(lines, offset, key=itemgetter(0)) - 1, 0)] if lines else None

    def page_of(self, index: int, part: str = MAIN_PART, offset: int = 0) -> int | None:
        """The page of a position in a paragraph's text: from 1, in a PDF and in text with form feeds."""
        line = self.line_at(index, part, offset)
        return line.page if line else None

    def languages(self) -> tuple[str, ...]:
        """The language tags that the file declares: those of its opening runs, commonest first, then its defaults."""
        return self.origin.languages() if self.origin else ()

    def rejected(self) -> Document:
        """The source read again with its tracked changes rejected. Paragraphs keep their indices."""
        return self._read_again("rejected", merge=bool(self.stretches))

    def reviewed(self) -> Document:
        """The source read again with its comments, highlights, paragraph ids and changes of formatting."""
        return self._read_again(review=True, merge=bool(self.stretches))

    def merged(self) -> Document:
        """The source with its embedded documents as part of the main text, whose indices run on through them."""
        return self._read_again(merge=True) if self.embedded and not self.stretches else self

    def place(self, index: int, part: str = MAIN_PART) -> tuple[str, int]:
        """The part and the index by which users know a paragraph. They differ only in a merged document."""
        position = bisect_right(self.stretches, index, key=itemgetter(0)) if part == MAIN_PART else 0
        if not position:
            return part, index
        stretch = self.stretches[position - 1]
        return stretch.part, stretch.first + index - stretch.start

    def _read_again(self, view: View = "accepted", *, review: bool = False, merge: bool) -> Document:
        if self.origin is None:
            return self
        again = self.origin.read_again(view=view, review=review, merge=merge)
        again.from_template = self.from_template
        return again
