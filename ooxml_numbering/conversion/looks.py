"""Where a label stands and how it looks (ECMA-376 Part 1, 17.3.1.37, 17.9.24 and 17.15.1.25).

A list's label is drawn with its paragraph mark's run properties, and over those its level's.
"""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy

from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child, ensure, is_set, make
from ooxml_numbering.write.paragraphs import get_property
from ooxml_numbering.write.styles import Indent, Look, StyleSheet, left_side, look_of

SUFFIXES = {"space": " ", "nothing": ""}
"""What follows a list's label, where that is no tab."""
_USUAL_STEP = 720
_USUAL_SIZE = 20  # half-points
_TWIPS_PER_HALF_POINT = 10
_WIDTHS = {" ": 0.25, "\xa0": 0.25, "\u3000": 1.0}
"""In ems. The usual text fonts have spaces of 0.22 to 0.28."""
_LEFT_ALIGNED = ("left", "start", "num")
_NOT_FROM_THE_MARK = frozenset({"u", "highlight", "shd"})
_OFF = ("0", "false", "off", "none", "nil", "auto", "baseline")


class Layout:
    def __init__(self, traced: TracedDocument) -> None:
        self._traced, settings = traced, traced.draft.root("settings")
        self._step = max(xml.twips(attribute(child(settings, "defaultTabStop"), "val") or ""), 0) or _USUAL_STEP
        self._ignores_hanging_indent = is_set(child(child(settings, "compat"), "doNotUseIndentAsNumberingTabStop"))
        """Whether the tab after an automatic label passes over the indent, as in Word 2003."""

    def after_lead(self, paragraph: Paragraph, lead: str, first: Element) -> tuple[Indent, str]:
        """The indent and alignment that do what the tabs and spaces before a label do. ``first`` gives the first."""
        left, align = paragraph.format.left, ""
        position = left + paragraph.format.first_line
        em = self._size(paragraph, first) * _TWIPS_PER_HALF_POINT
        stops = self._stops(paragraph) if "\t" in lead else {}
        for character in lead:
            if character == "\t":
                position, align = self._next_stop(stops, position)
            else:
                position += round(em * _WIDTHS.get(character, 0))
        return Indent(left, position - left), align

    def keep_text_in_place(self, paragraph: Paragraph, lead: str, *, is_tabbed: bool) -> None:
        """Set what a new list item needs besides its indent in twips. ``lead`` is the white space that it has lost."""
        element, layout = self._traced.element(paragraph), paragraph.format
        if is_tabbed and layout.first_line < 0 and self._ignores_hanging_indent:
            self.add_stops(paragraph, [make(element, "tab", val=left_side(element), pos=layout.left)])
        # An indent in hundredths of a character overrides that in twips, unless it is 0 (17.3.1.12).
        indents = get_property(element, "ind"), *self._traced.styles.inherited(layout.style_id, "pPr", "ind")
        for name, sign in (("firstLineChars", 1), ("hangingChars", -1)) if lead else ():
            if width := xml.integer(next(filter(None, (attribute(each, name) for each in indents)), None)):
                width = 0 if "\t" in lead else max(0, width + sign * round(100 * sum(_WIDTHS.get(c, 0) for c in lead)))
                ensure(ensure(element, "pPr"), "ind").set(xml.namespace_of(element) + name, str(width))

    def align_label(self, paragraph: Paragraph, align: str) -> Indent:
        """Set a tab stop where the paragraph's label is aligned. Returns the indent from which one tab leads there."""
        left, element = paragraph.format.left, self._traced.element(paragraph)
        place = left + paragraph.format.first_line
        start = max([place - _USUAL_STEP, *(stop for stop in self._stops(paragraph) if stop < place)])
        self.add_stops(paragraph, [make(element, "tab", val=align, pos=place)])
        return Indent(left, start - left)

    def add_stops(self, paragraph: Paragraph, stops: Iterable[Element]) -> None:
        """Give the paragraph these tab stops too. A list's own kind of stop becomes an ordinary one."""
        tabs = ensure(ensure(self._traced.element(paragraph), "pPr"), "tabs")
        by_position = {_position(stop): deepcopy(stop) for stop in stops} | {_position(stop): stop for stop in tabs}
        tabs[:] = [by_position[position] for position in sorted(by_position)]
        for stop in tabs:
            if attribute(stop, "val") == "num":
                stop.set(xml.namespace_of(stop) + "val", left_side(stop))

    def _size(self, paragraph: Paragraph, piece: Element) -> int:
        own = child(child(piece.getparent(), "rPr"), "sz")
        sizes = (own, *self._traced.styles.inherited(paragraph.format.style_id, "rPr", "sz"))
        return next(filter(None, (xml.integer(attribute(size, "val")) for size in sizes)), _USUAL_SIZE)

    def _stops(self, paragraph: Paragraph) -> dict[int, str | None]:
        """The kind of each tab stop, by its position. A hanging indent is one."""
        own = get_property(self._traced.element(paragraph), "tabs")
        inherited = self._traced.styles.inherited(paragraph.format.style_id, "pPr", "tabs")
        stops = {
            _position(stop): attribute(stop, "val")
            for tabs in (*reversed(inherited), () if own is None else own)
            for stop in tabs
        }
        stops = {position: kind for position, kind in stops.items() if kind not in ("clear", "bar")}
        return {paragraph.format.left: "left"} | stops

    def _next_stop(self, stops: dict[int, str | None], position: int) -> tuple[int, str]:
        following = min((stop for stop in stops if stop > position), default=None)
        if following is None:
            return (position // self._step + 1) * self._step, ""
        return following, "" if stops[following] in _LEFT_ALIGNED else stops[following] or ""


def _position(stop: Element) -> int:
    return xml.twips(attribute(stop, "pos") or "")


def overlaid(under: Look, over: Look) -> Look:
    return frozenset({**dict(under), **dict(over)}.items())


def level_only(look: Look) -> Look:
    """What of a look only a level can give to a label."""
    return frozenset([item for item in look if item[0] in _NOT_FROM_THE_MARK])


def mark_look(paragraph: Element) -> Look:
    """What a paragraph's mark gives to its label."""
    look = look_of(get_property(paragraph, "rPr"))
    return look - level_only(look)


def can_draw(level: Look, wanted: Look, styles: StyleSheet, style_id: str) -> bool:
    """Whether a level lacks nothing that the mark cannot give, and adds only what the paragraph's style says anyway."""
    for name, attributes in level - wanted:
        values = {key.rpartition("}")[2]: value for key, value in attributes}
        inherited = styles.inherited(style_id, "rPr", name)
        says_nothing = tuple(inherited[0].items()) == attributes if inherited else values.get("val") in _OFF
        if name in dict(wanted) or not (says_nothing or values.keys() == {"hint"}):
            return False
    return level_only(wanted) <= level
