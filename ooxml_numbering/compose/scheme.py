"""How the master sets its clauses at the place where a fragment goes in: the list, and a style for each level."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.lists import number_directly
from ooxml_numbering.compose.markup import W, within
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.matching import names_schedule
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.labels import LEVELS, ListLevel
from ooxml_numbering.numbers.counters import PLACEHOLDER
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.elements import ensure, insert, make, parent_of, put
from ooxml_numbering.write.lists import Level
from ooxml_numbering.write.paragraphs import get_property, set_property, style_of
from ooxml_numbering.write.styles import Indent

_USUAL_FORMATS = ("lowerLetter", "lowerRoman", "upperLetter", "upperRoman")
_STEP = 720  # twips
_LAYOUT = ("ind", "tabs", "spacing", "jc", "outlineLvl")


@dataclass(frozen=True, slots=True)
class SchemeLevel:
    """One depth of clause."""

    level: int
    num_id: int = 0
    """0 while the master's list has no usable number at this level."""
    style_id: str | None = None
    layout: tuple[Element, ...] = ()
    """What the master's own clauses of this depth set directly, such as an indent."""


@dataclass(frozen=True, slots=True)
class ClauseScheme:
    abstract: Element
    levels: tuple[SchemeLevel, ...]

    def apply(self, paragraph: Element, entry: SchemeLevel, catalog: Catalog) -> None:
        """Make a paragraph that has no style and no number one of the master's clauses."""
        if entry.style_id:
            set_property(paragraph, "pStyle", val=entry.style_id)
        for setting in entry.layout:
            put(ensure(paragraph, "pPr"), deepcopy(setting))
        given = catalog.style_level(entry.style_id)
        if given is None or (given.num_id, given.level) != (entry.num_id, entry.level):
            number_directly(paragraph, entry.num_id, entry.level, catalog)

    def restarted(self, master: Master) -> ClauseScheme:
        """The same, in a list that starts again."""
        copy = master.numbering.restarted(self.abstract, {})
        for level in copy.iterchildren(W + "lvl"):
            put(level, make(level, "start", val=1))
        nums = {entry.num_id: 0 for entry in self.levels}
        nums |= {each: master.numbering.add_num(copy, like=master.catalog.num(each)) for each in nums if each}
        return ClauseScheme(copy, tuple(replace(entry, num_id=nums[entry.num_id]) for entry in self.levels))

    def deepened(self, master: Master, depth: int) -> ClauseScheme:
        """With a number at this depth, where the master's list has none. Its own paragraphs are not affected."""
        if depth >= len(self.levels) or self.levels[depth].num_id:
            return self
        top, level, numbering = self.levels[0], self.levels[depth].level, master.numbering
        usual = _usual_level(depth, top.level, level)
        if master.catalog.level(top.num_id, level):
            num_id = numbering.add_num(self.abstract, levels={level: usual})
        else:
            num_id, owner = top.num_id, parent_of(master.catalog.written_levels(self.abstract)[0])
            for missing in range(top.level + 1, level + 1):  # the levels of a list stand in order
                if not master.catalog.level(num_id, missing):
                    insert(owner, numbering.make_level(missing, _usual_level(missing - top.level, top.level, missing)))
            put(owner, make(owner, "multiLevelType", val="multilevel"))
            master.catalog.reread()
        return ClauseScheme(
            self.abstract, (*self.levels[:depth], SchemeLevel(level, num_id), *self.levels[depth + 1 :])
        )


def is_main_clause(clause: Clause) -> bool:
    """Whether a clause at the top of the tree is one of the terms, and not a party, a recital or a lettered item."""
    if clause.parent is not None or clause.role != "clause" or clause.number.prefix:
        return False
    is_lettered = "Letter" in clause.number.family or clause.number.family == "lowerRoman"
    return bool(clause.marker.word) or not (is_lettered or clause.marker.brackets == "()")


def main_clauses(tree: ClauseTree) -> list[Clause]:
    """With any other clause whose number its sub-clauses repeat."""
    parents = {clause.parent for clause in tree.clauses if clause.number.prefix}
    own = (each for each in tree.clauses if each.role == "clause")
    return [each for each in own if is_main_clause(each) or (each in parents and not each.number.prefix)]


def scheme_ahead_of(master: Master, following: Element | None, settings: Settings, remarks: list[str]) -> ClauseScheme:
    """The scheme for clauses that go in ahead of this block. One is made if the master has none."""
    traced = master.parts.read(settings)
    tree, elements = traced.analysis.tree, traced.paragraphs
    later = set(within([] if following is None else [following, *following.itersiblings()], W + "p"))
    seam = min((index for index, element in elements.items() if element in later), default=sys.maxsize)
    scope = tree.scope_at(seam - 1)
    near = [each for each in tree.clauses if each.scope.schedule is scope.schedule and each.role == "clause"]
    if scheme := _scheme_of(master, near, elements, seam):
        return scheme
    body = [each for each in tree.clauses if not each.scope.schedule]
    if scope.schedule and (scheme := _scheme_of(master, body, elements, seam)):
        return scheme.restarted(master)  # a schedule that has no clauses yet takes the body's look
    typed = [
        each for each in filter(is_main_clause, tree.clauses) if each.paragraph.index < seam and each.label_in_text
    ]
    if not typed and (scheme := _scheme_of_styles(master)):
        return scheme
    remarks.append("the clauses are put on a new list, since the master has no automatic one to adopt them into.")
    return _new_scheme(master, int(typed[-1].number.ordinal) + 1 if typed and typed[-1].scope is scope else 1)


def _scheme_of(
    master: Master, clauses: list[Clause], elements: Mapping[int, Element], seam: int
) -> ClauseScheme | None:
    catalog = master.catalog
    items: list[tuple[Clause, Element, ListLevel]] = []
    for clause in clauses:
        element = elements[clause.paragraph.index]
        if clause.end == 0 and (definition := catalog.definition_of(element)):
            items.append((clause, element, definition))
    parents = {each.parent for each, _, _ in items if each.parent and each.parent.parent is None}
    tops = [(clause, level) for clause, _, level in items if is_main_clause(clause) or clause in parents]
    tops = [top for top in tops if top[0].paragraph.index < seam] or tops
    if not tops:
        return None
    # The list of the last clause, unless that is a short one and the terms are in another.
    sizes = Counter(catalog.list_of(level.num_id) for _, _, level in items)
    lists = [catalog.list_of(level.num_id) for _, level in tops]
    goes_on = tops[-1][0].number.ordinal > lists.count(lists[-1]) or tops[-1][0] in parents
    abstract = lists[-1] if goes_on else max(reversed(lists), key=sizes.__getitem__)
    assert abstract is not None
    top = next(level for _, level in reversed(tops) if catalog.list_of(level.num_id) is abstract)
    own = [item for item in items if catalog.list_of(item[2].num_id) is abstract]
    examples: dict[int, dict[tuple[str | None, int], list[Element]]] = {}
    for clause, element, level in own:
        # A numId that comes later may hold a restart, which fires at its first use.
        num_id = level.num_id if clause.paragraph.index < seam or not catalog.restarts(level.num_id) else top.num_id
        examples.setdefault(level.level, {}).setdefault((style_of(element), num_id), []).append(element)
    return ClauseScheme(abstract, _levels(catalog, top, examples))


def _levels(
    catalog: Catalog, top: ListLevel, examples: Mapping[int, Mapping[tuple[str | None, int], list[Element]]]
) -> tuple[SchemeLevel, ...]:
    levels = []
    by_style = {
        (each.list_id, each.level): key for key in catalog.styles.numbering_ids if (each := catalog.style_level(key))
    }
    for level in range(top.level, LEVELS):
        definition = catalog.level(top.num_id, level)
        if definition is None or not _is_number(definition, top, is_used=level in examples):
            if level > max(examples, default=0):
                levels.append(SchemeLevel(level))
        elif level in examples:
            (style_id, num_id), alike = max(examples[level].items(), key=lambda item: len(item[1]))
            settings = (get_property(alike[len(alike) // 2], name) for name in _LAYOUT)
            levels.append(
                SchemeLevel(level, num_id, style_id, tuple(deepcopy(each) for each in settings if each is not None))
            )
        else:
            linked = catalog.style_level(definition.style_id) if definition.style_id else None
            style_id = definition.style_id if linked else by_style.get((definition.list_id, level))
            levels.append(SchemeLevel(level, top.num_id, style_id))
    return tuple(levels)


def _is_number(level: ListLevel, top: ListLevel, *, is_used: bool) -> bool:
    """A level that the master never uses may hold anything, such as a fixed "1.1." before its own number."""
    shown = [int(digit) - 1 for digit in PLACEHOLDER.findall(level.pattern)]
    is_sound = shown in ([level.level], list(range(top.level, level.level + 1)))
    is_sound &= not any(map(str.isdigit, PLACEHOLDER.sub("", level.pattern)))
    return level.level == top.level or (level.formats[-1] not in ("bullet", "none") and (is_sound or is_used))


def _scheme_of_styles(master: Master) -> ClauseScheme | None:
    """For a master that has no clauses yet, the list that numbers most of its styles."""
    catalog = master.catalog
    levels = [level for key in catalog.styles.numbering_ids if (level := catalog.style_level(key))]
    counts = Counter(level.list_id for level in levels if not level.is_bullet)
    tops = [level for level in levels if level.level == 0 and counts[level.list_id] > 1 and "%" in level.pattern]
    top = max(tops, key=lambda level: (not names_schedule(level.pattern), counts[level.list_id]), default=None)
    abstract = catalog.list_of(top.num_id) if top else None
    return None if top is None or abstract is None else ClauseScheme(abstract, _levels(catalog, top, {}))


def _new_scheme(master: Master, start: int) -> ClauseScheme:
    """A list of 1., 1.1, (a), (i), for a master that has none."""
    levels = [_usual_level(depth, 0, depth) for depth in range(LEVELS)]
    abstract = master.numbering.add_list([levels[0]._replace(start=start), *levels[1:]])
    num_id = master.numbering.add_num(abstract)
    return ClauseScheme(abstract, tuple(SchemeLevel(level, num_id) for level in range(LEVELS)))


def _usual_level(depth: int, top: int, level: int) -> Level:
    indent, own = Indent(_STEP * max(depth, 1), -_STEP), f"%{level + 1}"
    if depth < 2:
        return Level("decimal", f"%{top + 1}.{own * depth}", indent=indent)
    return Level(_USUAL_FORMATS[(depth - 2) % len(_USUAL_FORMATS)], f"({own})", indent=indent)
