"""A label is drawn with its paragraph mark's run properties, and over those its level's (ECMA-376 Part 1, 17.9.24)."""

from __future__ import annotations

from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import child
from ooxml_numbering.write.paragraphs import get_property
from ooxml_numbering.write.styles import Look, StyleSheet, look_of

_NOT_FROM_THE_MARK = frozenset({"u", "highlight", "shd"})
_OFF = ("0", "false", "off", "none", "nil", "auto", "baseline")


def overlaid(under: Look, over: Look) -> Look:
    return frozenset({**dict(under), **dict(over)}.items())


def level_only(look: Look) -> Look:
    """What of a look only a level can give to a label."""
    return frozenset([item for item in look if item[0] in _NOT_FROM_THE_MARK])


def mark_look(paragraph: Element) -> Look:
    """What a paragraph's mark gives to its label."""
    look = look_of(get_property(paragraph, "rPr"))
    return look - level_only(look)


def label_look(paragraph: Element, level: Element | None) -> Look:
    return overlaid(mark_look(paragraph), look_of(child(level, "rPr")))


def can_draw(level: Look, wanted: Look, styles: StyleSheet, style_id: str) -> bool:
    """Whether a level lacks nothing that the mark cannot give, and adds only what the paragraph's style says anyway."""
    for name, attributes in level - wanted:
        values = {key.rpartition("}")[2]: value for key, value in attributes}
        inherited = styles.inherited(style_id, "rPr", name)
        says_nothing = tuple(inherited[0].items()) == attributes if inherited else values.get("val") in _OFF
        if name in dict(wanted) or not (says_nothing or values.keys() == {"hint"}):
            return False
    return level_only(wanted) <= level
