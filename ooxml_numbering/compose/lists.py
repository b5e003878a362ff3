"""Move a fragment's paragraphs into the master's lists, or into new ones."""

from __future__ import annotations

from collections.abc import Container, Iterable
from copy import deepcopy

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.markup import VALUE, W, remove, within
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.matching import FragmentLists, ListMatcher, names_schedule
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import child, ensure, make, put
from ooxml_numbering.write.paragraphs import get_property, set_property, style_of

_QUOTED_LENGTH = 40
_INDENT_NAMES = {"left": ("left", "start"), "right": ("right", "end"), "first_line": ("firstLine", "hanging")}


class ListTransfer:
    """The numbering of one fragment. Call ``renumber``, carry the styles over, then ``link_styles`` and ``settle``."""

    def __init__(self, master: Master, fragment: FragmentLists, matcher: ListMatcher, *, restart: bool) -> None:
        self._master, self._fragment, self._matcher, self._known = master, fragment, matcher, master.known_lists
        self._new_nsids: dict[str, str] = {}
        self._restart = restart
        self.targets: dict[Element, Element] = {}
        """The master's list for each of the fragment's."""
        self._restarts: dict[Element, Element] = {}  # by the master's list, the copy in which it starts again
        self._nums: dict[int, int] = {}
        self._restarted_nums: dict[int, int] = {}
        self._wanted: list[tuple[Element, ListLevel | None]] = []
        self.imported: list[Element] = []
        """The definitions that were copied from the fragment."""
        self.separate: list[str] = []
        """A note on each list that matched none."""
        self.notes: list[str] = []

    def renumber(
        self, content: list[Element], styles: Iterable[Element], adopted: Container[Element], *, joins: bool
    ) -> None:
        """Give the master's ids to every ``w:numId`` of the content and styles. Unless it ``joins``, all are new."""
        own = self._fragment.catalog
        self._wanted = [(each, own.definition_of(each)) for each in within(content, W + "p") if each not in adopted]
        uses = [(use, xml.integer(use.get(VALUE)) or 0) for use in within([*content, *styles], W + "numId")]
        num_ids = dict.fromkeys(definition.num_id for _, definition in self._wanted if definition)
        num_ids |= dict.fromkeys(num_id for _, num_id in uses)
        num_ids |= dict.fromkeys(used.num_id for levels in self._fragment.levels.values() for used in levels.values())
        lists: dict[Element, list[int]] = {}
        for num_id in num_ids:
            if (abstract := own.list_of(num_id)) is not None:
                lists.setdefault(abstract, []).append(num_id)
        matches = self._matcher.match_all(list(lists)) if joins else {}
        for abstract, own_nums in lists.items():
            target = self.targets[abstract] = self._place(abstract, matches.get(abstract))
            self._place_nums(abstract, target, own_nums)
        for use, num_id in uses:
            use.set(VALUE, str(self._nums.get(num_id, 0)))

    def settle(self, *, has_clauses: bool) -> None:
        """Number directly each paragraph that the master's styles would otherwise number in some other way.

        ``has_clauses`` says that the fragment has main clauses of its own, which a numbered heading would push down.
        """
        composed, fragment = self._master.catalog, self._fragment
        numbered = [own for own in fragment.items if not fragment.levels.are_bullets(own)]
        # Bare headings take the master's numbers, as in docxcompose, unless those would upset the fragment's own.
        is_upset = has_clauses or any(self._restart or len(fragment.levels[own]) > 1 for own in numbered)
        joined = {self.targets[own] for own in numbered}
        gained: dict[tuple[bool, str], None] = {}
        for paragraph, wanted in self._wanted:
            given = composed.definition_of(paragraph)
            if wanted:
                num_id = self._nums[wanted.num_id]
                same_list = given is not None and composed.list_of(given.num_id) is composed.list_of(num_id)
                if not (given and same_list and given.level == wanted.level):
                    number_directly(paragraph, num_id, wanted.level, composed)
            elif given:
                adopts = not is_upset and composed.list_of(given.num_id) not in joined
                style = composed.styles.paragraph_style(style_of(paragraph))
                gained[adopts, style.name] = None
                if not adopts and style.id:
                    set_property(paragraph, "pStyle", val=self._master.styles.unnumbered(style.id))
                elif self._restart and (num_id := self._restarted_num(given.num_id)) != given.num_id:
                    number_directly(paragraph, num_id, given.level, composed)
        self.notes += [
            f'paragraphs in the style "{name}" had no number, '
            + ("and take one from the master's style." if adopts else "and stay so, though the master numbers it.")
            for adopts, name in gained
        ]

    def link_styles(self, added_styles: dict[str, str]) -> None:
        """A style is linked to one level only, so a copied level keeps its link only to a style that came with it."""
        for link in [link for element in self.imported for link in element.iter(W + "pStyle")]:
            if link.get(VALUE) in added_styles:
                link.set(VALUE, added_styles[link.get(VALUE, "")])
            else:
                remove(link)

    # Lists

    def _place(self, abstract: Element, match: Element | None) -> Element:
        fragment = self._fragment
        if match is None:
            target = self._master.numbering.copy_list(fragment.catalog, abstract, self._new_nsids)
            self.imported.append(target)
            self._known.lists.setdefault(fragment.catalog.identities[abstract], target)
            if not self._restart and abstract in fragment.items and not fragment.levels.are_bullets(abstract):
                self._note_separate(abstract)
            return target
        if fragment.levels.are_bullets(abstract):
            return match
        if not self._starts_again(abstract):
            return self._master.list_use.latest(match)
        if match not in self._master.list_use.levels:
            return match
        target = self._restarted(match)
        starts = {level.get(W + "ilvl"): level.find(W + "start") for level in fragment.catalog.written_levels(abstract)}
        for level in target.iterchildren(W + "lvl"):
            if (start := starts.get(level.get(W + "ilvl"))) is not None:
                put(level, make(level, "start", val=start.get(VALUE, "1")))
        return target

    def _starts_again(self, abstract: Element) -> bool:
        items = self._fragment.items.get(abstract)
        if not items:  # a list in a note or a comment never carries on from another fragment's
            return True
        label = items[0].label
        numbers_schedule = abstract is self._fragment.opening_list and label and names_schedule(label.text)
        return self._restart and not numbers_schedule  # Schedule 2 follows Schedule 1

    def _restarted(self, original: Element) -> Element:
        if original not in self._restarts:
            self._restarts[original] = self._master.numbering.restarted(original, self._new_nsids)
        return self._restarts[original]

    def _note_separate(self, abstract: Element) -> None:
        first = self._fragment.items[abstract][0]
        if first.label and first.label.text and self._master.list_use.in_body:
            opening = excerpt(f"{first.label.text} {first.text}", _QUOTED_LENGTH)
            self.separate.append(f'the list that opens with "{opening}" matches none before it, and stays separate.')

    # The w:num elements of a list

    def _place_nums(self, abstract: Element, target: Element, num_ids: list[int]) -> None:
        own, master, known = self._fragment.catalog, self._master.catalog, self._known.nums
        if target not in self._master.plain_nums:
            for num_id, identity in master.num_identities(target).items():
                known.setdefault((target, identity), num_id)
            plain = (num_id for num_id in reversed(master.nums.get(target, [])) if not master.restarts(num_id))
            self._master.plain_nums[target] = {master.overrides(num_id): num_id for num_id in plain}
        interchangeable, identities = self._master.plain_nums[target], own.num_identities(abstract)
        made: dict[str, int] = {}
        for num_id in num_ids:
            key = target, identities[num_id]
            by_style, same = self._matcher.style_num(num_id), known.get(key)
            if by_style is not None and master.list_of(by_style) is target:
                found: int | None = by_style
            elif same and master.list_of(same) is target and not self._matcher.restarts_again(num_id, same):
                found = same
            else:
                found = interchangeable.get(own.overrides(num_id))
            if found is None:
                found = known[key] = self._master.numbering.add_num(target)
                master.num(found).extend(map(deepcopy, own.num(num_id).iterchildren(W + "lvlOverride")))
                self.imported.append(master.num(found))
                if not own.restarts(num_id):
                    made.setdefault(own.overrides(num_id), found)
            self._nums[num_id] = found
        interchangeable |= made

    def _restarted_num(self, num_id: int) -> int:
        """The ``numId`` in which a list of the master's starts again."""
        original, levels = self._master.catalog.list_of(num_id), self._master.list_use.levels
        if original is None or original not in levels or levels.are_bullets(original):
            return num_id
        if num_id not in self._restarted_nums:
            self._restarted_nums[num_id] = self._master.numbering.add_num(self._restarted(original))
        return self._restarted_nums[num_id]


def number_directly(paragraph: Element, num_id: int, level: int, composed: Catalog) -> None:
    style = composed.styles.paragraph_style(style_of(paragraph))
    if style.properties.get("num_id") and child(get_property(paragraph, "numPr"), "numId") is None:
        # A style's indents beat those of its own list level, but not those of a level that the paragraph names.
        for key, length in style.own_indents.items():
            indent = ensure(ensure(paragraph, "pPr"), "ind")
            if all(indent.get(W + name) is None for name in _INDENT_NAMES[key]):
                is_hanging = key == "first_line" and length < 0
                indent.set(
                    W + ("hanging" if is_hanging else _INDENT_NAMES[key][0]), str(-length if is_hanging else length)
                )
    numbering = ensure(ensure(paragraph, "pPr"), "numPr")  # it may hold a tracked change
    put(numbering, make(numbering, "ilvl", val=level))
    put(numbering, make(numbering, "numId", val=num_id))
