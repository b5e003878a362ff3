"""Add lists to a numbering part (ECMA-376 Part 1, 17.9)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from itertools import count
from typing import NamedTuple
from zlib import crc32

from ooxml_numbering.numbers.numerals import CUSTOM
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, descendants, discard, insert, make, name_of, put
from ooxml_numbering.write.styles import Indent, Look, left_side, run_properties, set_indent


class Level(NamedTuple):
    """What one ``w:lvl`` says."""

    format: str
    pattern: str
    suffix: str = "tab"
    legal: bool = False
    indent: Indent | None = None
    look: Look = frozenset()
    style_id: str | None = None
    start: int = 1
    align: str = ""
    """Of the label at its place, if not to the left: ``right``, ``center``."""


class Lists:
    """``users`` are the roots of the parts that may name a ``numId``: the text and the styles."""

    def __init__(self, root: Element, users: Iterable[Element] = ()) -> None:
        self.root = root
        self._users = users
        self.last: dict[str, Element] = {}
        """By name, the element that was last added."""

    def add_list(self, levels: Sequence[Level]) -> Element:
        """Add a multilevel ``w:abstractNum``."""
        root, list_id = self.root, next(self._list_ids)
        identity = make(root, "nsid", val=self._new_nsid(f"{list_id} {[level[:3] for level in levels]}"))
        written = (self.make_level(depth, level) for depth, level in enumerate(levels))
        kind = make(root, "multiLevelType", val="multilevel")
        return self.add(make(root, "abstractNum", identity, kind, *written, abstractNumId=list_id))

    def add_num(
        self,
        abstract: Element,
        *,
        like: Element | None = None,
        levels: Mapping[int, Level] = {},
        starts: Mapping[int, int] = {},
    ) -> int:
        """Add a ``w:num`` that shares the list's counters, with some levels replaced or started anew.

        It replaces the levels that the ``w:num`` that it is ``like`` does, but has none of that one's start values.
        """
        num_id = next(self._num_ids)
        copied = () if like is None else descendants(like, "lvl")
        written = {xml.integer(attribute(each.getparent(), "ilvl")) or 0: deepcopy(each) for each in copied}
        for depth, level in levels.items():
            # Some readers take the level's own start in place of the override, so the two must agree.
            written[depth] = self.make_level(depth, level._replace(start=starts.get(depth, level.start)))
        self.add(make(self.root, "num", *_num_content(abstract, written, starts), numId=num_id))
        return num_id

    def add(self, element: Element) -> Element:
        """Put a list, a num or a picture bullet after the others of its kind."""
        name = name_of(element)
        if name in self.last:
            self.last[name].addnext(element)
        else:
            insert(self.root, element)
        self.last[name] = element
        return element

    def _new_nsid(self, seed: str) -> str:
        """Word joins lists that have one nsid. A new one is derived from the seed, so that output is reproducible."""
        candidates = (f"{crc32(f'{seed} {attempt}'.encode()) >> 1:08X}" for attempt in count(len(self._nsids)))
        self._nsids.add(nsid := next(candidate for candidate in candidates if candidate not in self._nsids))
        return nsid

    @cached_property
    def _nsids(self) -> set[str]:
        return {value.upper() for value in _values([self.root], "nsid", "val")}

    @cached_property
    def _list_ids(self) -> Iterator[int]:
        defined = _values([self.root], "abstractNum", "abstractNumId")
        return ids_above([*defined, *_values([self.root], "abstractNumId", "val")])

    @cached_property
    def _num_ids(self) -> Iterator[int]:
        # An id that is used without being defined must stay undefined, or its paragraphs would gain numbers.
        return ids_above([*_values([self.root], "num", "numId"), *_values(self._users, "numId", "val")])

    def make_level(self, depth: int, level: Level) -> Element:
        root = self.root
        element = make(root, "lvl", make(root, "start", val=level.start), ilvl=depth)
        if level.format.startswith(CUSTOM):
            element.append(make(root, "numFmt", val="custom", format=level.format.removeprefix(CUSTOM)))
        else:
            element.append(make(root, "numFmt", val=level.format))
        if level.style_id:
            element.append(make(root, "pStyle", val=level.style_id))
        if level.legal:
            element.append(make(root, "isLgl"))
        if level.suffix != "tab":
            element.append(make(root, "suff", val=level.suffix))
        element.append(make(root, "lvlText", val=level.pattern))
        element.append(make(root, "lvlJc", val=level.align or left_side(root)))
        if level.indent:
            set_indent(element, level.indent)
        if level.look:
            element.append(run_properties(root, level.look))
        return element


def move_num(num: Element, abstract: Element, levels: Iterable[Element]) -> None:
    """Make a ``w:num`` one of another list, with copies of these levels in place of that list's, and no starts."""
    copies = {xml.integer(attribute(level, "ilvl")) or 0: deepcopy(level) for level in levels}
    for level in copies.values():
        discard(level, "pStyle")
        put(level, make(num, "start", val=1))
    num[:] = list(_num_content(abstract, copies, {}))


def _num_content(abstract: Element, levels: Mapping[int, Element], starts: Mapping[int, int]) -> Iterator[Element]:
    yield make(abstract, "abstractNumId", val=attribute(abstract, "abstractNumId"))
    for depth in sorted({*levels, *starts}):
        override = make(abstract, "lvlOverride", ilvl=depth)
        if depth in starts:
            override.append(make(abstract, "startOverride", val=starts[depth]))
        if depth in levels:
            override.append(levels[depth])
        yield override


def _values(roots: Iterable[Element], name: str, key: str) -> set[str]:
    return {attribute(element, key) or "" for root in roots for element in descendants(root, name)}


def ids_above(values: Iterable[str | None]) -> Iterator[int]:
    """The numbers above all these ids, and above 0."""
    return count(max([0, *(xml.integer(value) or 0 for value in values)]) + 1)
