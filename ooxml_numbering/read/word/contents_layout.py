"""Layout that only the contents rules need, and that is therefore read only inside a TOC field."""

from __future__ import annotations

from typing import Any

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.properties import MONOSPACE, page_leader


def entry_properties(paragraph: xml.Element, namespace: str) -> tuple[tuple[str, Any], ...]:
    """An entry's own spacing and tab leader, in the form of a paragraph's direct properties."""
    found: tuple[tuple[str, Any], ...] = ()
    if len(paragraph) and (properties := paragraph[0]).tag == namespace + "pPr":
        for child in properties.iterchildren(namespace + "spacing", namespace + "tabs"):
            if child.tag == namespace + "spacing":
                found += (("spacing", tuple(child.items())),)
            elif (leader := page_leader(child, namespace)) is not None:
                found += (("leader", leader),)
    return found


def has_right_to_left_code(paragraph: xml.Element, namespace: str) -> bool:
    """Whether a run marked ``w:rtl`` is in a monospace font."""
    return any(
        MONOSPACE.search(font.get(namespace + "ascii", ""))
        for mark in paragraph.iter(namespace + "rtl")
        for font in mark.itersiblings(namespace + "rFonts", preceding=True)
    )
