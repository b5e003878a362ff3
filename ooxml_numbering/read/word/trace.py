"""The elements behind each paragraph and field, for code that edits a part."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ooxml_numbering.model.document import Field
from ooxml_numbering.read.word.xml import Element


class Segment(NamedTuple):
    """A child of a run (``w:t``, ``w:tab``, ``w:br`` and the like) and the range of paragraph text that it gives.

    The text of a number field or a check box is given by the ``w:fldChar`` or ``w:fldSimple`` that closes it.
    """

    element: Element
    start: int
    end: int


@dataclass(slots=True)
class FieldElements:
    begin: Element
    """A ``w:fldChar``, or the ``w:fldSimple`` or ``w:hyperlink`` itself."""
    instruction: list[Element] = field(default_factory=list)
    """The field's own ``w:instrText`` elements."""
    separate: Element | None = None
    end: Element | None = None


@dataclass(slots=True)
class Trace:
    """Filled in by the walk of one part."""

    paragraphs: dict[int, Element] = field(default_factory=dict)
    """By paragraph index, those that the walk read. A paragraph that joins the next one is included."""
    segments: dict[int, list[Segment]] = field(default_factory=dict)
    """By paragraph index. Those of a joined paragraph may lie in earlier ``w:p`` elements."""
    fields: dict[Field, FieldElements] = field(default_factory=dict)
