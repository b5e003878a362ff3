"""The weight and size of a paragraph's type. Runs are many, so they are read only for the paragraphs asked about."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.model.document import Look
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.properties import Properties
from ooxml_numbering.read.word.styles import Styles

_HALF_POINTS = 20  # the size of text for which nothing sets one
_RUNS = 12  # a paragraph that is bold for so long is taken to be bold throughout


def look_of(paragraph: xml.Element, styles: Styles) -> Look:
    named = paragraph[0][0] if len(paragraph) and len(paragraph[0]) else None
    style_id = next(iter(named.values()), None) if named is not None and str(named.tag).endswith("}pStyle") else None
    inherited = styles.paragraph_style(style_id).properties
    looks = _looks_of_runs(paragraph, inherited, styles)
    opens_bold, size = next(looks, None) or (inherited.get("bold", False), inherited.get("size", _HALF_POINTS))
    bold = opens_bold and all(bold for _, (bold, _) in zip(range(_RUNS), looks, strict=False))
    return Look(bold, opens_bold, size / 2)


def _looks_of_runs(paragraph: xml.Element, inherited: Properties, styles: Styles) -> Iterator[tuple[bool, int]]:
    """Whether each run with a letter or a digit is bold, and its size in half points."""
    namespace = xml.namespace_of(paragraph)
    value, cut = namespace + "val", len(namespace)
    for text in paragraph.iter(namespace + "t"):
        if not any(map(str.isalnum, text.text or "")) or (run := text.getparent()) is None:
            continue
        own = {str(child.tag)[cut:]: child.get(value) for child in run[0]}
        bold, size = inherited.get("bold", False), inherited.get("size", _HALF_POINTS)
        if "rStyle" in own:
            of_style = styles.character_style(own["rStyle"] or "")
            bold, size = bold != of_style.get("bold", False), of_style.get("size", size)  # a toggle (17.7.3)
        script = "Cs" if "rtl" in own or "cs" in own else ""
        if "b" + script in own:
            bold = xml.is_on(own["b" + script])
        yield bold, xml.integer(own.get("sz" + script)) or size
