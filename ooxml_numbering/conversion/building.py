"""Write the lists and styles that counted items need, and put their paragraphs on them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property

from ooxml_numbering.conversion.counting import Count, Item, WordList
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.conversion.looks import Layout, can_draw, level_only, mark_look, overlaid
from ooxml_numbering.conversion.typed_labels import TypedLabel, remove_label
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.labels import LEVELS, Label, ListLevel
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.write.elements import attribute, child, descendants, discard, ensure, name_of, parent_of
from ooxml_numbering.write.lists import Level, Lists, move_num
from ooxml_numbering.write.paragraphs import clear_properties, get_property, set_numbering, set_property
from ooxml_numbering.write.styles import Indent, StyleSheet, clear_indent, look_of, set_indent, set_look

_SPARE_FORMATS = ("lowerLetter", "lowerRoman", "upperLetter", "decimal", "upperRoman")
_STEP = 720
_STEMS = {"body": "Clause", "schedule": "Schedule", "heading": "Division"}
_OTHER_STEM = "Item"


class Builder:
    def __init__(self, traced: TracedDocument, count: Count) -> None:
        self._traced, self._count = traced, count
        self._definitions = traced.definitions
        self._layout = Layout(traced)
        self._nums: dict[Hashable, int] = {}

    @cached_property
    def _lists(self) -> Lists:
        return Lists(self._traced.draft.part("numbering"), [*self._traced.draft.stories(), self._traced.styles.root])

    def build(self) -> None:
        for label in self._count.needless_starts:
            self._drop_starts(label)
        self._merge(self._count.merged)  # before the items, which join the list that their neighbours end up in
        by_list = by_key((item.position.word_list, item) for item in self._count.items)
        styles = LevelStyles(self._traced)
        for word_list, members in sorted(by_list.items(), key=lambda pair: -len(pair[1])):  # the first is named best
            if word_list.role:
                self._build_list(word_list, members, styles)
            else:
                for item, level in _levels_of(members).items():
                    self._join(item, level)

    def _drop_starts(self, label: Label) -> None:
        """Take the start values out of the ``w:num`` that fixed this label. They fire only at its first item."""
        self._traced.draft.part("numbering")
        for start in descendants(self._definitions.num_elements[label.definition.num_id], "startOverride"):
            discard(override := parent_of(start), "startOverride")
            if not len(override):
                parent_of(override).remove(override)

    def _merge(self, merged: Mapping[str, ListLevel]) -> None:
        """Give each ``w:num`` of these lists the counters of another list. It keeps the levels that its items have."""
        traced, definitions = self._traced, self._definitions
        labels = (each.label for part in traced.document.parts for each in part.paragraphs if each.label)
        deepest: dict[int, int] = {}
        for used in {label.definition for label in labels if label.definition.list_id in merged}:
            deepest[used.num_id] = max(used.level, deepest.get(used.num_id, 0))
        for num_id, depth in deepest.items():
            other, num = merged[definitions.list_id(num_id) or ""], definitions.num_elements[num_id]
            own = [traced.level_element(num_id, level) for level in range(depth + 1)]
            traced.draft.part("numbering")
            move_num(num, self._list_of(other.num_id), [level for level in own if level is not None])

    def _list_of(self, num_id: int) -> Element:
        abstract = self._definitions.abstract_of(num_id)
        assert abstract is not None
        return abstract

    def _build_list(self, word_list: WordList, items: list[Item], styles: LevelStyles) -> None:
        own = _levels_of(items)
        usual = dict(
            key for key, _ in reversed(Counter((each.position.level, own[each]) for each in items).most_common())
        )
        needs = {item: _departures(item, own[item], usual) for item in items}
        plain = {depth: [each for each in items if each.position.level == depth and not needs[each]] for depth in usual}
        links = styles.choose(word_list.role, plain)
        levels = _filled({depth: level._replace(style_id=links.get(depth)) for depth, level in usual.items()})
        num_id = self._lists.add_num(abstract := self._lists.add_list(levels))
        for depth, linked in links.items():
            styles.link(linked, num_id, depth, levels[depth].indent)
        for item in items:
            depth, paragraph = item.position.level, item.label.clause.paragraph
            element, style_id = self._traced.element(paragraph), links.get(depth)
            by_style = style_id is not None and styles.suits(paragraph, style_id)
            if by_style:
                set_property(element, "pStyle", val=style_id)
            if needs[item] or item.start is not None:
                set_numbering(element, self._num(abstract, needs[item], item), depth)
            elif by_style:
                clear_properties(element, "numPr")
            else:
                set_numbering(element, num_id, depth)
            self._replace_label(item, own[item])

    def _join(self, item: Item, own: Level) -> None:
        """Put an item on a list that the document has: on its neighbours' ``w:num``, if that draws it the same."""
        _, depth, num_id = item.position
        assert num_id is not None
        label = item.label
        definition = self._definitions.level(num_id, depth)
        element = self._traced.element(label.clause.paragraph)
        if (
            definition is not None
            and (item.start, definition.start_override) == (None, None)
            and (definition.pattern, definition.suffix) == (own.pattern, own.suffix)
            and all(definition.formats[level] == name for level, name in (*item.outer, (depth, own.format)))
            and self._draws_alike(label, self._traced.level_element(num_id, depth))
        ):
            set_numbering(element, num_id, depth)
            self._replace_label(item, own._replace(indent=None, look=frozenset()))
            return
        # Some readers take a replaced level's own start value, so it has to be the list's.
        keeps_starts = definition is not None and definition.list_id not in self._count.merged
        levels = {depth: own._replace(start=definition.starts[depth] if definition and keeps_starts else 1)}
        is_replaced = bool(descendants(self._definitions.num_elements[num_id], "lvl"))
        for level, name in () if item.legal else item.outer:
            outer = self._definitions.level(num_id, level)
            if outer and (is_replaced or outer.formats[-1] != name):
                levels[level] = Level(name, outer.pattern, outer.suffix, start=outer.starts[-1] if keeps_starts else 1)
        set_numbering(element, self._num(self._list_of(num_id), levels, item), depth)
        self._replace_label(item, own)

    def _draws_alike(self, label: TypedLabel, level: Element | None) -> bool:
        align = attribute(child(level, "lvlJc"), "val")
        look, style_id = look_of(child(level, "rPr")), label.clause.paragraph.format.style_id
        is_aligned = align == label.align if label.align else align in (None, "left", "start")
        layout = child(level, "pPr")
        only_indents = layout is None or all(name_of(setting) == "ind" for setting in layout)
        return is_aligned and only_indents and can_draw(look, label.look, self._traced.styles, style_id)

    def _num(self, abstract: Element, levels: Mapping[int, Level], item: Item) -> int:
        """A start value fires once for each ``w:num``, so an item that has one gets its own."""
        if item.start is not None:
            return self._lists.add_num(abstract, levels=levels, starts={item.position.level: item.start})
        key = abstract, frozenset(levels.items())
        if key not in self._nums:
            self._nums[key] = self._lists.add_num(abstract, levels=levels)
        return self._nums[key]

    def _replace_label(self, item: Item, level: Level) -> None:
        """Take out the typed text, and say on the paragraph whatever its level does not."""
        label, paragraph = item.label, item.label.clause.paragraph
        element = self._traced.element(paragraph)
        remove_label(self._traced, label.clause, 0, label.end)
        if label.starts_page:
            set_property(element, "pageBreakBefore")
        if label.indent == level.indent:
            clear_indent(element)
        else:
            set_indent(element, label.indent)
        self._layout.keep_text_in_place(paragraph, label.lead, is_tabbed=label.suffix == "tab")
        if overlaid(mark_look(element), level.look) != label.look:
            set_look(ensure(ensure(element, "pPr"), "rPr"), label.look)


def _levels_of(items: list[Item]) -> dict[Item, Level]:
    """Items of one shape share a level. It has their commonest indent, and as much of the look as they all have."""
    by_shape: defaultdict[tuple[int, Level], list[Item]] = defaultdict(list)
    for item in items:
        label = item.label
        shape = Level(
            label.format, item.pattern, label.suffix, item.legal, None, level_only(label.look), align=label.align
        )
        by_shape[item.position.level, shape].append(item)
    levels: dict[Item, Level] = {}
    for (_, shape), alike in by_shape.items():
        ((indent, _),) = Counter(item.label.indent for item in alike).most_common(1)
        look = frozenset.intersection(*{item.label.look for item in alike})
        levels |= dict.fromkeys(alike, shape._replace(indent=indent, look=look))
    return levels


def _departures(item: Item, own: Level, usual: Mapping[int, Level]) -> dict[int, Level]:
    """The levels that have to be replaced for this item."""
    departures = {} if own is usual[item.position.level] else {item.position.level: own}
    for outer, name in item.outer:
        level = usual.get(outer, Level("decimal", f"%{outer + 1}"))
        if name != ("decimal" if item.legal and level.format != "decimalZero" else level.format):
            departures[outer] = level._replace(format=name)
    return departures


def _filled(usual: Mapping[int, Level]) -> list[Level]:
    """All nine levels, so that Tab always has one to go to. A level that others show has to be in digits."""
    levels: list[Level] = []
    spare = [name for name in _SPARE_FORMATS if all(name != level.format for level in usual.values())] or ["decimal"]
    for depth in range(LEVELS):
        left = levels[-1].indent.left if levels and levels[-1].indent else 0
        indent = Indent(left + _STEP, -_STEP)
        if depth < max(usual):
            pattern = ".".join(f"%{outer + 1}" for outer in range(depth + 1))
            levels.append(usual.get(depth, Level("decimal", pattern, indent=indent)))
        else:
            name = spare[(depth - max(usual) - 1) % len(spare)]
            levels.append(usual.get(depth, Level(name, f"(%{depth + 1})", indent=indent)))
    return levels


class LevelStyles:
    def __init__(self, traced: TracedDocument) -> None:
        self._traced = traced
        self._bases: dict[str, str] = {}
        self._named_roles: set[str] = set()

    @cached_property
    def _sheet(self) -> StyleSheet:
        return StyleSheet(self._traced.draft.part("styles"))

    def choose(self, role: str, levels: Mapping[int, list[Item]]) -> dict[int, str]:
        """By level, the id of its style. ``levels`` has the items that the level draws as it stands."""
        stem = _OTHER_STEM if role in self._named_roles and role == "body" else _STEMS[role]
        stem = self._sheet.free_stem(stem, (f" Level {depth + 1}" for depth in levels))
        self._named_roles.add(role)
        chosen = {}
        for depth, items in sorted(levels.items()):
            paragraphs = [item.label.clause.paragraph for item in items]
            for base, count in Counter(each.format.style_id for each in paragraphs).most_common(1):
                if self._users[base] == count and self._can_be_numbered(base):
                    chosen[depth] = base
                elif self._can_be_replaced(next(each for each in paragraphs if each.format.style_id == base)):
                    chosen[depth] = self._sheet.add(f"{stem} Level {depth + 1}", base)
                else:
                    continue
                self._bases[chosen[depth]] = base
        return chosen

    def link(self, style_id: str, num_id: int, depth: int, indent: Indent | None) -> None:
        style = self._sheet.by_id[style_id]
        set_numbering(style, num_id, depth)
        if indent:
            set_indent(style, indent)

    def suits(self, paragraph: Paragraph, style_id: str) -> bool:
        """Whether the paragraph looks the same in the level's style as in its own."""
        spaced_by_style = get_property(self._traced.element(paragraph), "contextualSpacing") is not None
        own = paragraph.format.style_id
        return own == style_id or (own == self._bases[style_id] and not spaced_by_style)

    def _can_be_numbered(self, style_id: str) -> bool:
        style = self._sheet.by_id.get(style_id)
        is_default = xml.is_on(attribute(style, "default") or "0")
        return style is not None and not is_default and not self._sheet.inherited(style_id, "pPr", "numPr")

    def _can_be_replaced(self, paragraph: Paragraph) -> bool:
        """Contents and running heads find a style by name, and contextual spacing compares a neighbour's with it."""
        layout = paragraph.format
        if self._sheet.switches_on(layout.style_id, "pPr", "contextualSpacing"):
            return False
        is_heading = bool(self._sheet.inherited(layout.style_id, "pPr", "outlineLvl"))
        return not is_heading and not (layout.style_name and layout.style_name in self._instructions)

    @cached_property
    def _instructions(self) -> str:
        return " ".join({field.instruction.lower() for _, field in self._traced.fields("TOC", "STYLEREF")})

    @cached_property
    def _users(self) -> Counter[str]:
        """How many paragraphs have each style or one based on it, in any part and either view of tracked changes."""
        uses = (style for root in self._traced.draft.stories() for style in descendants(root, "pStyle"))
        return Counter(each for style in uses for each in self._sheet.chain(attribute(style, "val")))
