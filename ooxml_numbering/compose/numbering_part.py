"""Add lists to the master's numbering part."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from itertools import count
from zlib import crc32

from ooxml_numbering.compose.catalog import Catalog, highest, nsid
from ooxml_numbering.compose.live import VALUE, LiveDocument, W, add_child, remove
from ooxml_numbering.read.word.xml import Element

_ORDER = [W + name for name in ("numPicBullet", "abstractNum", "num", "numIdMacAtCleanup")]


class NumberingPart:
    """``open_root`` gives the part's root, making the part if need be, and is called only when something is added."""

    def __init__(self, master: LiveDocument, open_root: Callable[[], Element]) -> None:
        self._master = master
        self._open_root = open_root
        self._new_nsids: dict[str, str] = {}

    def copy_list(self, catalog: Catalog, abstract: Element) -> Element:
        """A list with the same levels and counters of its own."""
        copy = deepcopy(abstract)
        # A numbering style stands for one list only, so the copy spells its levels out.
        for child in list(copy.iterchildren(W + "lvl", W + "styleLink", W + "numStyleLink")):
            remove(child)
        copy.extend(map(deepcopy, catalog.written_levels(abstract)))
        name = copy.find(W + "name")
        if name is not None and any(name.get(VALUE) == other.get(VALUE) for other in self._root.iter(W + "name")):
            remove(name)
        if (mark := copy.find(W + "nsid")) is not None:
            mark.set(VALUE, self._new_nsid(nsid(abstract)))
        copy.set(W + "abstractNumId", str(next(self._list_ids)))
        return self._add(copy)

    def copy_num(self, num: Element, abstract: Element) -> Element:
        """A ``w:num`` with the same overrides, for another list or the same."""
        copy = self.add_num(abstract)
        copy.extend(map(deepcopy, num.iterchildren(W + "lvlOverride")))
        return copy

    def add_num(self, abstract: Element) -> Element:
        num = add_child(self._root, "num", numId=str(next(self._num_ids)))
        add_child(num, "abstractNumId", val=abstract.get(W + "abstractNumId", ""))
        return self._add(num)

    def copy_picture_bullet(self, bullet: Element) -> Element:
        copy = deepcopy(bullet)
        taken = (other.get(W + "numPicBulletId") for other in self._root.iterchildren(W + "numPicBullet"))
        copy.set(W + "numPicBulletId", str(highest(taken) + 1))
        return self._add(copy)

    def _add(self, element: Element) -> Element:
        later = _ORDER[_ORDER.index(str(element.tag)) + 1 :]
        following = next(self._root.iterchildren(*later), None)
        if following is None:
            self._root.append(element)
        else:
            following.addprevious(element)
        return element

    def _new_nsid(self, old: str) -> str:
        """Word joins lists that have one nsid. The new one is derived from the old, so that output is reproducible."""
        if old not in self._new_nsids:
            taken = {old, *map(nsid, self._root.iterchildren(W + "abstractNum"))}
            candidates = (f"{crc32(f'{old} {attempt}'.encode()) >> 1:08X}" for attempt in count())
            self._new_nsids[old] = next(candidate for candidate in candidates if candidate not in taken)
        return self._new_nsids[old]

    @cached_property
    def _root(self) -> Element:
        return self._open_root()

    @cached_property
    def _list_ids(self) -> count[int]:
        defined = [abstract.get(W + "abstractNumId") for abstract in self._root.iterchildren(W + "abstractNum")]
        return count(highest([*defined, *(used.get(VALUE) for used in self._root.iter(W + "abstractNumId"))]) + 1)

    @cached_property
    def _num_ids(self) -> count[int]:
        # An id that the master uses without defining it must stay undefined, or its paragraphs would gain numbers.
        roots = [*self._master.stories(), *map(self._master.tree, self._master.related("styles"))]
        used = [element.get(VALUE) for root in roots for element in root.iter(W + "numId")]
        return count(highest([*used, *(num.get(W + "numId") for num in self._root.iterchildren(W + "num"))]) + 1)
