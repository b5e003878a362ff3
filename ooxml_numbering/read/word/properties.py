"""Read paragraph and run properties into plain dictionaries, keyed like the fields of ``Format``."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from ooxml_numbering.read.word import xml

Properties = dict[str, Any]

INDENTS = ("left", "right", "first_line")
MONOSPACE = re.compile(r"courier|consolas|mono\b|menlo|monaco|lucida console|source code", re.IGNORECASE)

_LENGTHS = {
    "ind": {"left": "left", "start": "left", "right": "right", "end": "right", "firstLine": "first_line"},
    "spacing": {"before": "space_before", "after": "space_after"},
}
_SWITCHES = {
    "bidi": "right_to_left", "pageBreakBefore": "page_break_before",
    "rtl": "rtl", "caps": "caps", "vanish": "hidden", "b": "bold",
}  # fmt: skip
_NAMES = frozenset({*_LENGTHS, *_SWITCHES, "jc", "outlineLvl", "framePr", "lang", "rFonts", "sz"})
_OF_LISTS = {"numId": "num_id", "ilvl": "level"}
_BODY_TEXT_LEVEL = 9


def apply(properties: Properties, name: str, attributes: Iterable[tuple[str, str]]) -> None:
    """Add what one property element says. ``name`` is its local name."""
    values = {key[key.find("}") + 1 :]: value for key, value in attributes}
    if name in _LENGTHS:
        properties.update({_LENGTHS[name][key]: xml.twips(values[key]) for key in values if key in _LENGTHS[name]})
        if "hanging" in values:
            properties["first_line"] = -xml.twips(values["hanging"])
    elif name in _SWITCHES:
        properties[_SWITCHES[name]] = xml.is_on(values.get("val"))
    elif name == "jc":
        properties["align"] = values.get("val", "left")
    elif name == "outlineLvl":
        level = xml.integer(values.get("val"))
        properties["outline_level"] = level if level is not None and 0 <= level < _BODY_TEXT_LEVEL else None
    elif name == "framePr":
        properties["framed"] = True
    elif name == "sz" and (size := xml.integer(values.get("val"))):
        properties["size"] = size
    elif name == "lang" and "val" in values:
        properties["language"] = values["val"]
    elif name == "rFonts" and (font := values.get("ascii") or values.get("hAnsi")):
        properties["font"] = font


def read_properties(element: xml.Element) -> Properties:
    """The contents of a ``w:pPr`` or a ``w:rPr``. A ``w:numPr`` gives ``num_id`` and ``level``."""
    properties: Properties = {}
    namespace = xml.namespace_of(element)
    for child in element:
        name = str(child.tag)[len(namespace) :]
        if name in _NAMES:
            apply(properties, name, child.items())
        elif name == "tabs" and (leader := page_leader(child, namespace)) is not None:
            properties["leader"] = leader
        elif name == "pBdr":
            properties["border"] = border_kind(child, namespace)
        elif name == "numPr":
            for setting in child:
                if key := _OF_LISTS.get(str(setting.tag)[len(namespace) :]):
                    properties[key] = xml.integer(setting.get(namespace + "val")) or 0
    return properties


def page_leader(tabs: xml.Element, namespace: str) -> bool | None:
    """Whether the last right-aligned stop of a ``w:tabs`` has a leader; ``None`` if there is no such stop."""
    for stop in reversed(tabs):
        if stop.get(namespace + "val") in ("right", "end"):
            return stop.get(namespace + "leader", "none") != "none"
    return None


def border_kind(borders: xml.Element, namespace: str) -> str:
    sides = {str(side.tag)[len(namespace) :] for side in borders if side.get(namespace + "val") not in ("nil", "none")}
    if sides in ({"left"}, {"start"}):
        return "bar"
    return "box" if len(sides - {"between", "bar"}) >= 4 else "other" if sides else ""


def entry_properties(paragraph: xml.Element, namespace: str) -> tuple[tuple[str, Any], ...]:
    """A contents entry's own spacing and tab leader, in the form of a paragraph's direct properties."""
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
