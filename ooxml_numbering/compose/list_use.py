"""Which lists the master uses, and in what order, up to the place at which a fragment goes in."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, islice, takewhile

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.markup import MARGIN_KINDS, NOTE_KINDS, W, within
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.read.word.xml import Element

_CANDIDATES = 32


class UsedLevels(dict[Element, dict[int, ListLevel]]):
    """By list, the levels in use anywhere, each as its first item has it."""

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
            self.levels.setdefault(abstract, {}).setdefault(definition.level, definition)

    def move_to(self, last: Element | None) -> list[Element] | None:
        """Read up to and including this block. Returns the blocks passed, or ``None`` if it had to start again."""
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
        self.levels.setdefault(abstract, {}).setdefault(definition.level, definition)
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
