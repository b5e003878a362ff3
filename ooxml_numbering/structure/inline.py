"""Lists that run on inside one paragraph."""

from __future__ import annotations

from ooxml_numbering.markers import MarkerGrammar
from ooxml_numbering.model.outline import InlineItem


def inline_items(text: str, markers: MarkerGrammar, *, citation: str = "") -> tuple[InlineItem, ...]:
    """The inline items in a paragraph's words (its label left out). ``citation`` is that of its clause."""
    return ()
