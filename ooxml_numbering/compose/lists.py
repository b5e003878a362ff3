"""Move a fragment's paragraphs into the master's lists, or into new ones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from docx.shared import Twips

from ooxml_numbering.compose.catalog import Catalog, setting
from ooxml_numbering.compose.live import VALUE, W, add_child, remove
from ooxml_numbering.compose.matching import Matcher, Memory, Usage, names_schedule
from ooxml_numbering.compose.numbering_part import NumberingPart
from ooxml_numbering.compose.styles import StyleTransfer, set_style
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element

_QUOTED_LENGTH = 40


class ListTransfer:
    """The numbering of one fragment. Call ``renumber``, carry the styles over, then ``link_styles`` and ``settle``."""

    def __init__(
        self, master: Usage, fragment: Usage, matcher: Matcher, part: NumberingPart, memory: Memory, *, restart: bool
    ) -> None:
        self._master, self._fragment, self._matcher, self._part, self._memory = master, fragment, matcher, part, memory
        self._restart = restart
        self._targets: dict[Element, Element] = {}
        self._restarts: dict[Element, Element] = {}  # by the master's list, the copy in which it starts again
        self._nums: dict[int, int] = {}
        self._adopted_nums: dict[int, int] = {}
        self._wanted: list[tuple[Element, ListLevel | None]] = []
        self.imported: list[Element] = []
        """The definitions that were copied from the fragment."""
        self.notes: list[str] = []
        for abstract, identity in master.catalog.identities.items():
            memory.lists.setdefault(identity, abstract)

    def renumber(self, content: list[Element], styles: Iterable[Element]) -> None:
        """Give the master's ids to every ``w:numId`` of the content and of the styles that go with it."""
        own = self._fragment.catalog
        self._wanted = [
            (paragraph, own.definition_of(paragraph)) for root in content for paragraph in root.iter(W + "p")
        ]
        uses = [
            (use, xml.integer(use.get(VALUE)) or 0) for root in (*content, *styles) for use in root.iter(W + "numId")
        ]
        num_ids = dict.fromkeys(definition.num_id for _, definition in self._wanted if definition)
        num_ids |= dict.fromkeys(num_id for _, num_id in uses)
        num_ids |= dict.fromkeys(used.num_id for levels in self._fragment.levels.values() for used in levels.values())
        lists = {num_id: abstract for num_id in num_ids if (abstract := own.list_of(num_id)) is not None}
        distinct = list(dict.fromkeys(lists.values()))
        matches = self._matcher.match_all(distinct)
        for abstract in distinct:
            target = self._targets[abstract] = self._place(abstract, matches.get(abstract))
            self._place_nums(abstract, target, [num_id for num_id in lists if lists[num_id] is abstract])
        for use, num_id in uses:
            use.set(VALUE, str(self._nums.get(num_id, 0)))

    def settle(self, composed: Catalog, styles: StyleTransfer) -> None:
        """Number directly each paragraph that the master's styles would otherwise number in some other way."""
        gained: dict[tuple[bool, str], None] = {}
        for paragraph, wanted in self._wanted:
            given = composed.definition_of(paragraph)
            if wanted:
                num_id = self._nums[wanted.num_id]
                same_list = given is not None and composed.list_of(given.num_id) is composed.list_of(num_id)
                if not (given and same_list and given.level == wanted.level):
                    _number_directly(paragraph, num_id, wanted.level, composed)
            elif given:
                adopts = self._may_gain_numbers(composed.list_of(given.num_id))
                style = composed.styles.paragraph_style(setting(paragraph, "pStyle"))
                gained[adopts, style.name] = None
                if not adopts and style.id:
                    set_style(paragraph, styles.unnumbered(style.id))
                elif self._restart and (num_id := self._restarted_num(given.num_id)) != given.num_id:
                    _number_directly(paragraph, num_id, given.level, composed)
        self.notes += [
            f'paragraphs in the style "{name}" had no number, '
            + ("and take one from the master's style." if adopts else "and stay so, though the master numbers it.")
            for adopts, name in gained
        ]

    def _may_gain_numbers(self, target: Element | None) -> bool:
        """Bare headings take the master's numbers, as in docxcompose, unless those would upset the fragment's own."""
        fragment = self._fragment
        return not any(
            self._restart or len(fragment.levels[own]) > 1 or self._targets[own] is target
            for own in fragment.items
            if not fragment.is_bullets(own)
        )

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
            target = self._part.copy_list(fragment.catalog, abstract)
            self.imported.append(target)
            self._memory.lists.setdefault(fragment.catalog.identities[abstract], target)
            if not self._restart and abstract in fragment.items and not fragment.is_bullets(abstract):
                self._note_separate(abstract)
            return target
        if fragment.is_bullets(abstract):
            return match
        if not self._starts_again(abstract):
            return self._matcher.latest(match)
        if match not in self._master.levels:
            return match
        target = self._restarted(match)
        starts = {level.get(W + "ilvl"): level.find(W + "start") for level in fragment.catalog.written_levels(abstract)}
        for level in target.iterchildren(W + "lvl"):
            if (start := starts.get(level.get(W + "ilvl"))) is not None:
                _set_start(level, start.get(VALUE, "1"))
        return target

    def _starts_again(self, abstract: Element) -> bool:
        items = self._fragment.items.get(abstract)
        if not items:  # a list in a note or a comment never carries on from another fragment's
            return True
        label = items[0].label
        numbers_schedule = abstract is self._fragment.opening_list() and label and names_schedule(label.text)
        return self._restart and not numbers_schedule  # Schedule 2 follows Schedule 1

    def _restarted(self, original: Element) -> Element:
        if original not in self._restarts:
            copy = self._restarts[original] = self._part.copy_list(self._master.catalog, original)
            for link in list(copy.iter(W + "pStyle")):
                remove(link)
            self._memory.origins[copy] = self._memory.origins.get(original, original)
        return self._restarts[original]

    def _note_separate(self, abstract: Element) -> None:
        first = self._fragment.items[abstract][0]
        if first.label and first.label.text and self._master.items:
            opening = excerpt(f"{first.label.text} {first.text}", _QUOTED_LENGTH)
            self.notes.append(f'the list that opens with "{opening}" matches none before it, and stays separate.')

    # The w:num elements of a list

    def _place_nums(self, abstract: Element, target: Element, num_ids: list[int]) -> None:
        own, master, known = self._fragment.catalog, self._master.catalog, self._memory.nums
        for num_id, identity in master.num_identities(target).items():
            known.setdefault((target, identity), num_id)
        theirs = master.nums.get(target, [])
        interchangeable = {
            master.overrides(num_id): num_id for num_id in reversed(theirs) if not master.restarts(num_id)
        }
        identities = own.num_identities(abstract)
        for num_id in num_ids:
            key = target, identities[num_id]
            by_style, same = self._matcher.style_num(num_id), known.get(key)
            if by_style is not None and by_style in theirs:
                found: int | None = by_style
            elif same and same in theirs and not self._matcher.restarts_again(num_id, same):
                found = same
            else:
                found = interchangeable.get(own.overrides(num_id))
            if found is None:
                self.imported.append(copy := self._part.copy_num(own.num(num_id), target))
                found = known[key] = int(copy.get(W + "numId", ""))
            self._nums[num_id] = found

    def _restarted_num(self, num_id: int) -> int:
        """The ``numId`` in which a list of the master's starts again."""
        original = self._master.catalog.list_of(num_id)
        if original is None or original not in self._master.levels or self._master.is_bullets(original):
            return num_id
        if num_id not in self._adopted_nums:
            self._adopted_nums[num_id] = int(self._part.add_num(self._restarted(original)).get(W + "numId", ""))
        return self._adopted_nums[num_id]


def _set_start(level: Element, value: str) -> None:
    start = level.find(W + "start")
    if start is None:
        level.insert(0, start := add_child(level, "start"))
    start.set(VALUE, value)


def _number_directly(paragraph: Any, num_id: int, level: int, composed: Catalog) -> None:
    style = composed.styles.paragraph_style(setting(paragraph, "pStyle"))
    properties = paragraph.get_or_add_pPr()
    if style.properties.get("num_id") and setting(paragraph, "numId") is None:
        # A style's indents beat those of its own list level, but not those of a level that the paragraph names.
        indent = properties.find(W + "ind")
        written = set() if indent is None else {key[len(W) :] for key in indent.attrib}
        for key, attribute, names in (
            ("left", "ind_left", {"left", "start"}),
            ("right", "ind_right", {"right", "end"}),
            ("first_line", "first_line_indent", {"firstLine", "hanging"}),
        ):
            if key in style.own_indents and not names & written:
                setattr(properties, attribute, Twips(style.own_indents[key]))
    numbering = properties.get_or_add_numPr()
    numbering.get_or_add_ilvl().val = level
    numbering.get_or_add_numId().val = num_id
