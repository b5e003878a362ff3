"""The master's lists: which are in use up to the place where a fragment goes in, and how more are added."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile

from ooxml_numbering.compose.catalog import Catalog, nsid
from ooxml_numbering.compose.ids import Names
from ooxml_numbering.compose.markup import MARGIN_KINDS, NOTE_KINDS, VALUE, W, within
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child, discard, insert, make
from ooxml_numbering.write.lists import Lists, ids_above

_CANDIDATES = 32


@dataclass(slots=True)
class KnownLists:
    """What a composer has learnt from earlier fragments. Lists are the master's ``w:abstractNum`` elements."""

    lists: dict[Hashable, Element] = field(default_factory=dict)
    """By identity."""
    nums: dict[tuple[Element, Hashable], int] = field(default_factory=dict)
    """By list and identity."""
    origins: dict[Element, Element] = field(default_factory=dict)
    """For each list made by a restart, the list that it was made from."""


class UsedLevels(dict[Element, dict[int, ListLevel]]):
    """By list, the levels in use anywhere, each as its first item has it."""

    def add(self, abstract: Element, definition: ListLevel) -> None:
        self.setdefault(abstract, {}).setdefault(definition.level, definition)

    def are_bullets(self, abstract: Element) -> bool:
        return all(level.is_bullet for level in self.get(abstract, {}).values())


class ListUse:
    """Fragments mostly go in one after another, so it reads on from where it last stopped."""

    def __init__(self, catalog: Catalog, parts: DocumentParts, origins: dict[Element, Element]) -> None:
        """``origins`` has, for each list made by a restart, the list that it was made from."""
        self._catalog, self._body, self._origins = catalog, parts.body, origins
        self.levels = UsedLevels()
        self.first_items: dict[int, Element] = {}
        """By ``numId``."""
        self.in_body: dict[Element, None] = {}
        """The lists that have items in the body, in the order of their first use."""
        self._reached: Element | None = None
        self._latest: dict[Element, Element] = {}  # by origin, in the order of last use
        self.last_nums: dict[Element, int] = {}
        """By list, the ``numId`` of its last item up to the block that has been reached."""
        self.note(list(map(parts.tree, parts.related(*NOTE_KINDS, *MARGIN_KINDS))))
        for paragraph, definition, abstract in self._items([parts.body]):
            self._note(paragraph, definition, abstract)

    def note(self, roots: list[Element]) -> None:
        """Take in content that lies outside the body."""
        for _, definition, abstract in self._items(roots):
            self.levels.add(abstract, definition)

    def move_to(self, following: Element | None) -> list[Element] | None:
        """Read up to this block, or to the end. Returns the blocks passed, or ``None`` if it had to start again."""
        last = next(reversed(self._body), None) if following is None else following.getprevious()
        if last is self._reached:
            return []
        backwards = () if last is None else chain([last], last.itersiblings(preceding=True))
        passed = list(takewhile(lambda block: block is not self._reached, backwards))[::-1]
        goes_on = self._reached is None or (bool(passed) and passed[0].getprevious() is self._reached)
        if not goes_on:
            self._latest, self.last_nums = {}, {}
        for paragraph, definition, abstract in self._items(passed):
            if self._note(paragraph, definition, abstract):
                self.last_nums[abstract] = definition.num_id
                self._latest.pop(origin := self.origin(abstract), None)
                self._latest[origin] = abstract
        self._reached = last
        return passed if goes_on else None

    def origin(self, abstract: Element) -> Element:
        return self._origins.get(abstract, abstract)

    def latest(self, abstract: Element) -> Element:
        """Of a list and its restarts, the one that was last used."""
        return self._latest.get(self.origin(abstract), abstract)

    def candidates(self) -> list[Element]:
        """Lists that a fragment's might continue: those used last, nearest first, and then those used first."""
        lists = [*islice(reversed(self._latest.values()), _CANDIDATES), *islice(self.in_body, _CANDIDATES)]
        return list(dict.fromkeys(map(self.latest, lists)))

    def _note(self, paragraph: Element, definition: ListLevel, abstract: Element) -> bool:
        """Returns whether the item counts with the body, as one in a text box does not."""
        self.levels.add(abstract, definition)
        if paragraph.getparent() is not self._body and any(True for _ in paragraph.iterancestors(W + "txbxContent")):
            return False
        self.first_items.setdefault(definition.num_id, paragraph)
        self.in_body[abstract] = None
        return True

    def _items(self, roots: list[Element]) -> Iterable[tuple[Element, ListLevel, Element]]:
        for paragraph in within(roots, W + "p"):
            definition = self._catalog.definition_of(paragraph)
            if definition and (abstract := self._catalog.list_of(definition.num_id)) is not None:
                yield paragraph, definition, abstract


class NumberingPart(Lists):
    """Tells the master's catalog of all that is added, and ``origins`` of the list that each restart is made from."""

    def __init__(self, root: Element, users: list[Element], catalog: Catalog, origins: dict[Element, Element]) -> None:
        super().__init__(root, users)
        self._catalog, self._origins = catalog, origins
        self._names = Names(name.get(VALUE, "") for name in root.iter(W + "name"))
        self._bullet_ids = ids_above(each.get(W + "numPicBulletId") for each in root.iterchildren(W + "numPicBullet"))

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
            mark.set(VALUE, new_nsids.get(old) or new_nsids.setdefault(old, self._new_nsid(old)))
        copy.set(W + "abstractNumId", str(next(self._list_ids)))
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

    def add_picture_bullet(self, bullet: Element) -> Element:
        bullet.set(W + "numPicBulletId", str(next(self._bullet_ids)))
        return self.add(bullet)
