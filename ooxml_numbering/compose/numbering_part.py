"""Copy lists into the master's numbering part."""

from __future__ import annotations

from copy import deepcopy

from ooxml_numbering.compose.catalog import Catalog, highest, nsid
from ooxml_numbering.compose.ids import Names
from ooxml_numbering.compose.markup import VALUE, W
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child, discard, insert, make
from ooxml_numbering.write.lists import Lists


class NumberingPart(Lists):
    """Tells the master's catalog of all that is added, and ``origins`` of the list that each restart is made from."""

    def __init__(self, root: Element, users: list[Element], catalog: Catalog, origins: dict[Element, Element]) -> None:
        super().__init__(root, users)
        self._catalog, self._origins = catalog, origins
        self._names = Names(name.get(VALUE, "") for name in root.iter(W + "name"))
        self._last_bullet = highest(each.get(W + "numPicBulletId") for each in root.iterchildren(W + "numPicBullet"))

    def add(self, element: Element) -> Element:
        self._catalog.register(super().add(element))
        return element

    def copy_list(self, catalog: Catalog, abstract: Element, new_nsids: dict[str, str]) -> Element:
        """A list with the same levels and counters of its own. Lists that had one nsid still do, in ``new_nsids``."""
        copy = deepcopy(abstract)
        # A numbering style stands for one list only, so the copy spells its levels out.
        discard(copy, "lvl", "styleLink", "numStyleLink")
        copy.extend(map(deepcopy, catalog.written_levels(abstract)))
        if (name := child(copy, "name")) is not None:
            if name.get(VALUE, "") in self._names:
                copy.remove(name)
            self._names.add(name.get(VALUE, ""))
        if (mark := child(copy, "nsid")) is not None:
            old = nsid(abstract)
            mark.set(VALUE, new_nsids.get(old) or new_nsids.setdefault(old, self.new_nsid(old)))
        copy.set(W + "abstractNumId", str(self.new_list_id()))
        return self.add(copy)

    def restarted(self, abstract: Element, new_nsids: dict[str, str]) -> Element:
        """A copy of one of the master's own lists. A style is linked to one level only, so the links stay behind."""
        copy = self.copy_list(self._catalog, abstract, new_nsids)
        for level in copy.iterchildren(W + "lvl"):
            discard(level, "pStyle")
        self._origins[copy] = self._origins.get(abstract, abstract)
        return copy

    def name_of(self, abstract: Element, wanted: str) -> str:
        """The name by which a LISTNUM field finds a list. One that has none gets the ``wanted`` one, or one like it."""
        if child(abstract, "name") is None:
            insert(abstract, make(abstract, "name", val=self._names.claim(wanted)))
        return attribute(child(abstract, "name"), "val") or ""

    def add_num_to(self, abstract: Element, like: Element | None = None) -> int:
        """A new ``numId`` of the list, with the overrides of the ``w:num`` that it is to be ``like``."""
        num_id = self.add_num(abstract.get(W + "abstractNumId", ""))
        if like is not None:
            self._catalog.num(num_id).extend(map(deepcopy, like.iterchildren(W + "lvlOverride")))
        return num_id

    def copy_picture_bullet(self, bullet: Element) -> Element:
        copy = deepcopy(bullet)
        self._last_bullet += 1
        copy.set(W + "numPicBulletId", str(self._last_bullet))
        return self.add(copy)
