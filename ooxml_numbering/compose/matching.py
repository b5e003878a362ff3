"""Decide which of the master's lists, if any, each list of a fragment belongs to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import islice, takewhile

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.markup import words_of
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.master_lists import UsedLevels
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.model.document import Paragraph, position_of
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.read.word.xml import Element

_LONGEST_HEADING = 120
_FIRST_LISTS = 32


class FragmentLists:
    """The paragraphs that a fragment's lists count, but for those that are ``adopted``."""

    def __init__(self, catalog: Catalog, traced: TracedDocument, adopted: Container[Element]) -> None:
        document = traced.document
        self.catalog, self.elements = catalog, traced.paragraphs
        self.body = [paragraph for paragraph in document.main.paragraphs if paragraph.container.story.kind == "body"]
        self.items: dict[Element, list[Paragraph]] = {}
        """By list, in the order of first use, the items in the body."""
        self.levels = UsedLevels()
        self.openings: dict[int, tuple[Paragraph, Paragraph | None]] = {}
        """By ``numId``, its first item, and the item before that in the same list."""
        for part in document.parts:
            for paragraph in part.paragraphs:
                is_main = part is document.main
                if paragraph.label is None or (is_main and self.elements.get(paragraph.index) in adopted):
                    continue
                abstract = self._note(definition := paragraph.label.definition)
                if abstract is not None and is_main and paragraph.container.story.kind == "body":
                    items = self.items.setdefault(abstract, [])
                    self.openings.setdefault(definition.num_id, (paragraph, items[-1] if items else None))
                    items.append(paragraph)
            for number_field in part.fields:
                if number_field.label:
                    self._note(number_field.label.definition)
        self.opening_list = next((each for each in self.items if not self.levels.are_bullets(each)), None)

    def _note(self, definition: ListLevel) -> Element | None:
        abstract = self.catalog.list_of(definition.num_id)
        if abstract is not None:
            self.levels.add(abstract, definition)
        return abstract

    def backwards_from(self, paragraph: Paragraph) -> Iterator[Paragraph]:
        position = position_of(self.body, paragraph.index)
        return (self.body[earlier] for earlier in range(position - 1, -1, -1))


class ListMatcher:
    """Weighs, in this order, the styles that two lists share, their identity, and the definitions of their levels."""

    def __init__(self, master: Master, fragment: FragmentLists, styles: dict[str, str], barred: Element | None) -> None:
        """``styles`` maps style ids to the master's. No list is matched with the ``barred`` one, or its restarts."""
        self._catalog, self._use, self._known = master.catalog, master.list_use, master.known_lists
        self._fragment = fragment
        self._barred = None if barred is None else self._use.origin(barred)
        self._links: dict[Element, list[tuple[str, int, int]]] = {}
        for style_id in fragment.catalog.styles.numbering_ids:
            own = fragment.catalog.style_level(style_id) if style_id in styles else None
            theirs = own and master.catalog.style_level(styles[style_id])
            if own and theirs and own.level == theirs.level:
                abstract = fragment.catalog.list_of(own.num_id)
                assert abstract is not None
                self._links.setdefault(abstract, []).append((style_id, own.num_id, theirs.num_id))

    def match_all(self, lists: list[Element]) -> dict[Element, Element]:
        """The master's list for each of the fragment's that has one."""
        matches: dict[Element, Element] = {}
        for abstract in lists:
            if (found := self._by_style(abstract)) is not None:
                matches[abstract] = found
        for abstract in lists:
            if abstract not in matches and (found := self._by_identity(abstract)) is not None:
                matches[abstract] = found
        taken = set(map(self._use.origin, matches.values()))
        for abstract in lists:
            if abstract not in matches and (found := self._by_definition(abstract, taken)) is not None:
                matches[abstract] = found
                taken.add(self._use.origin(found))
        return matches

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
        fragment, fired = self._fragment, self._use.first_items.get(same_num)
        own_list, target = fragment.catalog.list_of(num_id), self._catalog.list_of(same_num)
        assert own_list is not None and target is not None
        if num_id not in fragment.openings or fired is None:
            return False
        own, earlier = fragment.openings[num_id]
        lead = takewhile(lambda paragraph: paragraph is not earlier, fragment.backwards_from(own))
        if words_of(fragment.elements[own.index]) == words_of(fired) or any(map(is_schedule_heading, lead)):
            return True
        restarts = filter(fragment.catalog.restarts, fragment.catalog.nums[own_list])
        in_force = earlier is None and self._use.last_nums.get(target) == same_num
        # Two documents written apart may well have one restart alike, but hardly several.
        return not in_force and len(list(islice(restarts, 2))) == 1

    def _by_style(self, abstract: Element) -> Element | None:
        uses = Counter(item.format.style_id for item in self._fragment.items.get(abstract, ()))
        votes: Counter[Element] = Counter()
        for style_id, _, theirs in self._links.get(abstract, ()):
            target = self._catalog.list_of(theirs)
            if target is not None and self._fits(abstract, target, akin=not uses[style_id]):
                votes[target] += 1 + uses[style_id]
        return votes.most_common(1)[0][0] if votes else None

    def _by_identity(self, abstract: Element) -> Element | None:
        target = self._known.lists.get(self._fragment.catalog.identities[abstract])
        # Some generators give every document the same nsid values, so the lists must have something in common too.
        return target if target is not None and self._fits(abstract, target, akin=True) else None

    def _by_definition(self, abstract: Element, taken: set[Element]) -> Element | None:
        fragment, use = self._fragment, self._use
        if abstract not in fragment.items or fragment.levels.are_bullets(abstract):
            return None
        first = fragment.items[abstract][0]
        before = next((paragraph for paragraph in fragment.backwards_from(first) if paragraph.label), None)
        if before and first.format.left > before.format.left:
            return None  # it hangs under a clause of the fragment's own
        for other in islice(takewhile(lambda other: other is not abstract, fragment.items), _FIRST_LISTS):
            if self._is_alike(abstract, fragment.catalog, other, fragment.levels[other]):
                return None  # the author began a second list of the same kind
        alike = [
            other
            for other in use.candidates()
            if use.origin(other) not in taken
            and self._is_alike(abstract, self._catalog, other, use.levels[other])
            and self._fits(abstract, other)
        ]
        if len(alike) > 1 and abstract is not fragment.opening_list:
            return None  # lists of this kind start afresh each time
        level = min(fragment.levels[abstract])
        indent = _indent(fragment.catalog, abstract, level)
        aligned = [other for other in alike if _indent(self._catalog, other, level) == indent]
        return next(iter(aligned or alike), None)

    def _is_alike(self, own: Element, catalog: Catalog, other: Element, used: Iterable[int]) -> bool:
        """Whether two lists are written alike, down to the deepest level that either uses."""
        levels = range(max(*self._fragment.levels[own], *used) + 1)
        pairs = ((_shape(self._fragment.catalog, own, level), _shape(catalog, other, level)) for level in levels)
        return all(first == second for first, second in pairs if first and second)

    def _fits(self, abstract: Element, target: Element, *, akin: bool = False) -> bool:
        """Whether the master's list can number every item of the fragment's.

        To be ``akin``, their first levels must also count in the same way, or their second be written alike.
        """
        own, master = self._fragment.catalog, self._catalog
        if target not in master.nums or self._use.origin(target) is self._barred:
            return False
        for level in self._fragment.levels.get(abstract, ()):
            ours, theirs = _shape(own, abstract, level), _shape(master, target, level)
            if ours and (not theirs or _kind(*ours) != _kind(*theirs)):
                return False
        second = _shape(own, abstract, 1)
        same_first = _shape(own, abstract, 0)[:1] == _shape(master, target, 0)[:1]
        return not akin or same_first or (bool(second) and second == _shape(master, target, 1))


def is_schedule_heading(paragraph: Paragraph) -> bool:
    return names_schedule(f"{paragraph.label.text if paragraph.label else ''} {paragraph.text}".strip())


def names_schedule(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and load_vocabulary().finder("schedule").match(text) is not None


def _shape(catalog: Catalog, abstract: Element, level: int) -> tuple[str, ...]:
    """A level's number format and text; empty if the list lacks the level."""
    definition = catalog.level(catalog.plain_num(abstract), level)
    return (definition.formats[-1], definition.pattern.strip()) if definition else ()


def _kind(number_format: str, pattern: str) -> str:
    return number_format if number_format in ("bullet", "none") else "number" if "%" in pattern else "none"


def _indent(catalog: Catalog, abstract: Element, level: int) -> object:
    definition = catalog.level(catalog.plain_num(abstract), level)
    return catalog.layout(definition).get("left") if definition else None
