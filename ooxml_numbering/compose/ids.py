"""Keep apart the ids of a fragment's bookmarks, revisions, content controls and paragraphs from the master's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count

from ooxml_numbering.compose.live import ID, VALUE, W, remove
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element

_START_OF = {f"{W}{name}End": f"{W}{name}Start" for name in xml.RANGES}
_OWNERS = (*_START_OF.values(), *(W + name for name in xml.REVISIONS))


class Ids:
    """Hands out ids that are not in use. One that is free is kept, so that a range may end in the next fragment."""

    def __init__(self, taken: Iterable[str | None], spelling: str = "d") -> None:
        self._taken = set(taken)
        self._fresh: Iterator[str] = (format(number, spelling) for number in count(1))

    def claim(self, wanted: str | None = None) -> str:
        if wanted is None or wanted in self._taken:
            wanted = next(fresh for fresh in self._fresh if fresh not in self._taken)
        self._taken.add(wanted)
        return wanted


def annotation_ids(roots: list[Element]) -> Ids:
    """Bookmarks, comments and revisions share one set of ids (ECMA-376 Part 1, 17.13)."""
    return Ids(element.get(ID) for root in roots for element in root.iter(*_OWNERS, *_START_OF, W + "comment"))


def separate_annotations(content: list[Element], master: list[Element]) -> Ids:
    """Each end takes the new id of its own start. Returns the ids that are then in use."""
    marks = [(str(mark.tag), mark.get(ID)) for root in master for mark in root.iter(*_START_OF, *_START_OF.values())]
    ended = {(_START_OF[tag], key) for tag, key in marks if tag in _START_OF}
    unfinished = {(tag, key): key or "" for tag, key in marks if tag not in _START_OF and (tag, key) not in ended}
    ids = annotation_ids(master)
    for root in content:
        for element in list(root.iter(*_OWNERS, *_START_OF)):
            tag, old = str(element.tag), element.get(ID)
            if tag not in _START_OF:
                unfinished[tag, old] = ids.claim(old)
                element.set(ID, unfinished[tag, old])
            elif (_START_OF[tag], old) in unfinished:
                element.set(ID, unfinished.pop((_START_OF[tag], old)))
            else:
                remove(element)
    return ids


def separate_paragraphs(content: list[Element], master: list[Element]) -> dict[str, str]:
    """Give new ids to content controls, paragraphs and rows that need them. Returns each paragraph's by its old one."""
    controls = Ids(element.get(VALUE) for root in master for element in root.iter(ID))
    for element in [element for root in content for element in root.iter(ID)]:
        if xml.integer(element.get(VALUE)) is not None:
            element.set(VALUE, controls.claim(element.get(VALUE)))
    ids = Ids((element.get(xml.PARAGRAPH_ID) for root in master for element in root.iter(W + "p", W + "tr")), "08X")
    new_ids = {}
    for root in content:
        for element in root.iter(W + "p", W + "tr"):
            if old := element.get(xml.PARAGRAPH_ID):
                new_ids[old] = ids.claim(old)
                element.set(xml.PARAGRAPH_ID, new_ids[old])
    return new_ids
