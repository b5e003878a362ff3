"""What ``outline`` returns for each paragraph."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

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
