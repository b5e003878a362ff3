"""Decide which of the master's lists, if any, each list of a fragment belongs to."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.model.document import Document, Paragraph
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.read.word.xml import Element

_LONGEST_HEADING = 120


@dataclass(slots=True)
class Memory:
    """What a composer has learnt from earlier fragments. Lists are the master's ``w:abstractNum`` elements."""

    lists: dict[Hashable, Element] = field(default_factory=dict)
    """By identity."""
    nums: dict[tuple[Element, Hashable], int] = field(default_factory=dict)
    """By list and identity."""
    origins: dict[Element, Element] = field(default_factory=dict)
    """For each list made by a restart, the list that it was made from."""


class Usage:
    """The paragraphs that one document's lists count."""

    def __init__(self, catalog: Catalog, document: Document) -> None:
        self.catalog = catalog
        self.body = [paragraph for paragraph in document.main.paragraphs if paragraph.container.story.kind == "body"]
        self.items: dict[Element, list[Paragraph]] = {}
        """By list, in the order of first use, the items in the body."""
        self.levels: dict[Element, dict[int, ListLevel]] = {}
        """By list, the levels in use anywhere, each as its first item has it."""
        for part in document.parts:
            for paragraph in part.paragraphs:
                abstract = self._note(paragraph.label.definition) if paragraph.label else None
                if abstract is not None and part is document.main and paragraph.container.story.kind == "body":
                    self.items.setdefault(abstract, []).append(paragraph)
            for number_field in part.fields:
                if number_field.label:
                    self._note(number_field.label.definition)

    def _note(self, definition: ListLevel) -> Element | None:
        abstract = self.catalog.list_of(definition.num_id)
        if abstract is not None:
            self.levels.setdefault(abstract, {}).setdefault(definition.level, definition)
        return abstract

    def is_bullets(self, abstract: Element) -> bool:
        return all(level.is_bullet for level in self.levels.get(abstract, {}).values())

    def before(self, abstract: Element, index: int) -> list[Paragraph]:
        return [paragraph for paragraph in self.items.get(abstract, ()) if paragraph.index < index]

    def opening_list(self) -> Element | None:
        return next((abstract for abstract in self.items if not self.is_bullets(abstract)), None)


class Matcher:
    """Weighs, in this order, the styles that two lists share, their identity, and the definitions of their levels."""

    def __init__(self, master: Usage, fragment: Usage, seam: int, styles: dict[str, str], memory: Memory) -> None:
        """``seam`` counts the master's paragraphs before the fragment. ``styles`` maps style ids to the master's."""
        self._master, self._fragment, self._seam, self._memory = master, fragment, seam, memory
        self._links: dict[Element, list[tuple[str, int, int]]] = {}
        for style_id in fragment.catalog.styles.numbering_ids:
            own = fragment.catalog.formats[style_id, None, None, ()].writer
            theirs = master.catalog.formats[styles[style_id], None, None, ()].writer if style_id in styles else None
            if own and theirs and own.definition.level == theirs.definition.level:
                abstract = fragment.catalog.list_of(own.definition.num_id)
                assert abstract is not None
                self._links.setdefault(abstract, []).append((style_id, own.definition.num_id, theirs.definition.num_id))

    def match_all(self, lists: list[Element]) -> dict[Element, Element]:
        """The master's list for each of the fragment's that has one."""
        matches: dict[Element, Element] = {}
        for abstract in lists:
            if (found := self._by_style(abstract)) is not None:
                matches[abstract] = found
        for abstract in lists:
            if abstract not in matches and (found := self._by_identity(abstract)) is not None:
                matches[abstract] = found
        taken = set(map(self._origin, matches.values()))
        for abstract in lists:
            if abstract not in matches and (found := self._by_definition(abstract, taken)) is not None:
                matches[abstract] = found
                taken.add(self._origin(found))
        return matches

    def latest(self, target: Element) -> Element:
        """Of a list and its restarts, the one that was last used before the fragment."""
        family = [other for other in self._master.items if self._origin(other) is self._origin(target)]
        return max([target, *family], key=self._last_use)

    def style_num(self, num_id: int) -> int | None:
        """The master's ``numId`` for the styles that have this one in the fragment."""
        abstract = self._fragment.catalog.list_of(num_id)
        links = () if abstract is None else self._links.get(abstract, ())
        return next((theirs for _, own, theirs in links if own == num_id), None)

    def restarts_again(self, num_id: int, same_num: int) -> bool:
        """Whether a fragment's start override is a restart of its own, though the master has the very same one.

        It is not when both are pieces of one document, since an override fires only once.
        """
        if not self._fragment.catalog.restarts(num_id):
            return False
        own_list, target = self._fragment.catalog.list_of(num_id), self._master.catalog.list_of(same_num)
        assert own_list is not None and target is not None
        own = next((item for item in self._fragment.items.get(own_list, ()) if num_of(item) == num_id), None)
        fired = next((item for item in self._master.items.get(target, ()) if num_of(item) == same_num), None)
        if own is None or fired is None:
            return False
        earlier = self._fragment.before(own_list, own.index)
        since = earlier[-1].index if earlier else -1
        lead = (paragraph for paragraph in self._fragment.body if since < paragraph.index < own.index)
        if own.text == fired.text or any(map(is_schedule_heading, lead)):
            return True
        in_force = not earlier and [num_of(item) for item in self._master.before(target, self._seam)[-1:]] == [same_num]
        # Two documents written apart may well have one restart alike, but hardly several.
        return not in_force and sum(map(self._fragment.catalog.restarts, self._fragment.catalog.nums[own_list])) == 1

    def _by_style(self, abstract: Element) -> Element | None:
        uses = Counter(item.format.style_id for item in self._fragment.items.get(abstract, ()))
        votes: Counter[Element] = Counter()
        for style_id, _, theirs in self._links.get(abstract, ()):
            target = self._master.catalog.list_of(theirs)
            if target is not None and self._fits(abstract, target, akin=not uses[style_id]):
                votes[target] += 1 + uses[style_id]
        return votes.most_common(1)[0][0] if votes else None

    def _by_identity(self, abstract: Element) -> Element | None:
        target = self._memory.lists.get(self._fragment.catalog.identities[abstract])
        # Some generators give every document the same nsid values, so the lists must have something in common too.
        return target if target is not None and self._fits(abstract, target, akin=True) else None

    def _by_definition(self, abstract: Element, taken: set[Element]) -> Element | None:
        master, fragment = self._master, self._fragment
        if abstract not in fragment.items or fragment.is_bullets(abstract):
            return None
        first = fragment.items[abstract][0]
        position = bisect_left(fragment.body, first.index, key=lambda paragraph: paragraph.index)
        before = next((paragraph for paragraph in reversed(fragment.body[:position]) if paragraph.label), None)
        if before and first.format.left > before.format.left:
            return None  # it hangs under a clause of the fragment's own
        for other, items in fragment.items.items():
            if items[0].index < first.index and _alike(fragment, abstract, fragment, other):
                return None  # the author began a second list of the same kind
        free = (other for other in master.items if self._origin(other) not in taken)
        alike = [other for other in free if self._fits(abstract, other) and _alike(fragment, abstract, master, other)]
        if len(set(map(self._origin, alike))) > 1 and abstract is not fragment.opening_list():
            return None  # lists of this kind start afresh each time
        level = min(fragment.levels[abstract])
        indent = _indent(fragment.catalog, abstract, level)
        aligned = [other for other in alike if _indent(master.catalog, other, level) == indent]
        return max(aligned or alike, key=self._last_use, default=None)

    def _fits(self, abstract: Element, target: Element, *, akin: bool = False) -> bool:
        """Whether the master's list can number every item of the fragment's.

        To be ``akin``, their first levels must also count in the same way, or their second be written alike.
        """
        own, master = self._fragment.catalog, self._master.catalog
        if target not in master.nums:
            return False
        for level in self._fragment.levels.get(abstract, ()):
            ours, theirs = _shape(own, abstract, level), _shape(master, target, level)
            if ours and (not theirs or _kind(*ours) != _kind(*theirs)):
                return False
        second = _shape(own, abstract, 1)
        same_first = _shape(own, abstract, 0)[:1] == _shape(master, target, 0)[:1]
        return not akin or same_first or (bool(second) and second == _shape(master, target, 1))

    def _origin(self, target: Element) -> Element:
        return self._memory.origins.get(target, target)

    def _last_use(self, target: Element) -> int:
        return next(
            (item.index for item in reversed(self._master.items.get(target, ())) if item.index < self._seam), -1
        )


def num_of(item: Paragraph) -> int:
    return item.label.definition.num_id if item.label else 0


def is_schedule_heading(paragraph: Paragraph) -> bool:
    text = f"{paragraph.label.text if paragraph.label else ''} {paragraph.text}".strip()
    return len(text) <= _LONGEST_HEADING and names_schedule(text)


def names_schedule(text: str) -> bool:
    return re.match(load_vocabulary().pattern("schedule") + r"(?![a-z])", text, re.IGNORECASE) is not None


def _shape(catalog: Catalog, abstract: Element, level: int) -> tuple[str, ...]:
    """A level's number format and text; empty if the list lacks the level."""
    definition = catalog.level(catalog.plain_num(abstract), level)
    return (definition.formats[-1], definition.pattern.strip()) if definition else ()


def _kind(number_format: str, pattern: str) -> str:
    return number_format if number_format in ("bullet", "none") else "number" if "%" in pattern else "none"


def _indent(catalog: Catalog, abstract: Element, level: int) -> object:
    definition = catalog.level(catalog.plain_num(abstract), level)
    return catalog.layout(definition).get("left") if definition else None


def _alike(one: Usage, own: Element, other: Usage, theirs: Element) -> bool:
    """Whether two lists are written alike, down to the deepest level that either uses."""
    deepest = max(*one.levels[own], *other.levels[theirs])
    pairs = [(_shape(one.catalog, own, level), _shape(other.catalog, theirs, level)) for level in range(deepest + 1)]
    return all(first == second for first, second in pairs if first and second)
