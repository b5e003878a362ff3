"""What ``outline`` returns for each paragraph."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Related

BlockKind = Literal["clause", "item", "task", "continuation", "quotation", "text"]


@dataclass(frozen=True, slots=True)
class InlineItem:
    """An item of a list that runs on inside a paragraph."""

    label: str
    citation: str
    parent: str | None
    """The citation of the inline item or the clause that holds it."""
    text: str
    """Its words after the label."""
    start: int
    end: int
    """With ``start``, the slice of the block's text from the item's label on."""


@dataclass(frozen=True, slots=True)
class Link:
    """A reference to a clause or a schedule, of this document or of another."""

    text: str
    """As it reads: ``clause 4.2``. Of a field, only its result."""
    start: int
    end: int
    """With ``start``, its slice of the text of its block."""
    origin: Literal["field", "typed"]
    target: int | None
    """The paragraph index of the clause that it leads to; ``None`` if it leads out, or nowhere."""
    external: bool = False
    """Whether it cites another document, such as a statute."""
    work: str = ""
    """The name of that document, where the words give one."""


@dataclass(frozen=True, slots=True)
class Note:
    """A footnote or an endnote."""

    kind: Literal["footnote", "endnote"]
    label: str
    """As its mark shows: ``3``, ``iv``, ``*``."""
    text: str
    paragraph_index: int
    """The paragraph of the main text that holds its mark."""
    offset: int
    """Where the mark stands in the text of that paragraph's block."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Block:
    """One paragraph of the body that a reader sees."""

    paragraph_index: int
    kind: BlockKind
    label: str | None = None
    """As printed."""
    origin: Literal["automatic", "typed"] | None = None
    citation: str | None = None
    scope: str = ""
    parent: int | None = None
    """The paragraph index of the clause or item that it belongs to."""
    text: str
    """The paragraph's words without its label."""
    inline: tuple[InlineItem, ...] = ()
    opening: str = ""
    following: str = ""
    evidence: tuple[str, ...] = ()
    """The names of the signals behind its kind."""
    heading_level: int | None = None
    """From 1, for a paragraph that is a heading and no more."""
    checked: bool | None = None
    """Whether a task is ticked."""
    references: tuple[Related, ...] = ()
    """The places that refer to this clause."""
    table: int | None = None
    """For a paragraph in a cell, the table's position among those of the main text, from 0."""
    row: int | None = None
    column: int | None = None
    links: tuple[Link, ...] = ()
    """The references that its words make."""
    part: str = MAIN_PART
    """The name of a Word file embedded in the document, for a paragraph of one. Its indices are its own."""
