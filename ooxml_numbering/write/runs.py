"""Build, cut and rewrite runs."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from operator import attrgetter

from ooxml_numbering.read.word.trace import Segment
from ooxml_numbering.read.word.xml import SPACE, Element, namespace_of
from ooxml_numbering.write.elements import child, make, name_of, parent_of, xml_safe

_CHARACTER_NAMES = {"\t": "tab", "\n": "br", "\u2011": "noBreakHyphen"}
_CHARACTERS = re.compile("([\t\n\u2011])")
_PLAIN_TEXT = frozenset({"t", "tab", "ptab", "br", "cr", "noBreakHyphen", "sym"})
_LONG_TEXT = 10_000
_START, _END = attrgetter("start"), attrgetter("end")


def text_elements(like: Element, text: str) -> list[Element]:
    """The children of a run that shows this text."""
    return [
        make(like, _CHARACTER_NAMES[piece]) if piece in _CHARACTER_NAMES else _set_text(make(like, "t"), piece)
        for piece in _CHARACTERS.split(xml_safe(text))
        if piece
    ]


def run_like(run: Element, *children: Element) -> Element:
    """A new run with another's present formatting, but not its tracked changes."""
    new = make(run, "r", *children)
    if (properties := child(run, "rPr")) is not None:
        new.insert(0, properties := deepcopy(properties))
        properties[:] = [item for item in properties if name_of(item) not in ("rPrChange", "ins", "del")]
    return new


def is_plain_text(elements: Sequence[Element]) -> bool:
    """Whether all of them are characters in runs, and none the computed text of a field."""
    return all(name_of(element) in _PLAIN_TEXT and name_of(element.getparent()) == "r" for element in elements)


def is_empty(element: Element) -> bool:
    """Whether it is a run that shows nothing."""
    return name_of(element) == "r" and all(
        name_of(item) == "rPr" or (name_of(item) == "t" and not item.text) for item in element
    )


def cut(segments: list[Segment], start: int, end: int) -> list[Element]:
    """The elements that give this range of a paragraph's text, after any ``w:t`` that straddles an edge is split.

    ``segments`` is kept true to the text as first read, so ranges may be cut and rewritten in any order.
    """
    for offset in (start, end):
        while (position := bisect_right(segments, offset, key=_END)) < len(segments):
            element, first, last = segments[position]
            if first >= offset or name_of(element) != "t":
                break
            # A very long text is halved first, so that many cuts do not each copy all of it.
            at, text = offset if last - first < _LONG_TEXT else (first + last) // 2, element.text or ""
            rest = _set_text(make(element, "t"), text[at - first :])
            _set_text(element, text[: at - first]).addnext(rest)
            segments[position : position + 1] = Segment(element, first, at), Segment(rest, at, last)
    covered = segments[bisect_right(segments, start, key=_END) : bisect_left(segments, end, key=_START)]
    return [segment.element for segment in covered] if start < end else []


def split_before(element: Element, ids: Iterator[int]) -> Element:
    """Make the element the first content of its parent, by moving what precedes it to a twin. Returns the parent."""
    parent = parent_of(element)
    earlier = [item for item in element.itersiblings(preceding=True) if name_of(item) != "rPr"]
    if earlier:
        parent.addprevious(_twin(parent, earlier[::-1], ids))
    return parent


def split_after(element: Element, ids: Iterator[int]) -> Element:
    """Make the element the last content of its parent, by moving what follows it to a twin. Returns the parent."""
    parent = parent_of(element)
    if later := list(element.itersiblings()):
        parent.addnext(_twin(parent, later, ids))
    return parent


def isolate(elements: Sequence[Element], ids: Iterator[int]) -> list[Element]:
    """Give each of these children of runs a run to itself. Returns those runs."""
    for element in elements:
        split_before(element, ids)
        split_after(element, ids)
    return [parent_of(element) for element in elements]


def overwrite(elements: Sequence[Element], text: str) -> None:
    """Put text, untracked, in place of these children of runs. It takes the formatting of the first."""
    for new in text_elements(elements[0], text):
        elements[0].addprevious(new)
    for element in elements:
        remove(element)


def remove(element: Element) -> None:
    """Take an element out, along with a run or a tracked change that it leaves empty."""
    parent = parent_of(element)
    parent.remove(element)
    if name_of(parent) in ("r", "ins", "del", "moveFrom", "moveTo") and all(name_of(left) == "rPr" for left in parent):
        remove(parent)


def _twin(original: Element, content: list[Element], ids: Iterator[int]) -> Element:
    """A second run or tracked change like the first. Revision ids have to be unique, so it gets its own."""
    twin = make(original, name_of(original))
    twin.attrib.update(original.items())
    if (properties := child(original, "rPr")) is not None:
        twin.append(deepcopy(properties))
    key = namespace_of(original) + "id"
    for element in twin.iter("*"):
        if key in element.attrib:
            element.set(key, str(next(ids)))
    twin.extend(content)
    return twin


def _set_text(element: Element, text: str) -> Element:
    element.text = text
    element.set(SPACE, "preserve")
    return element
