"""Give each typed label a list and a level, and count as Word will, to learn its level text and any start value."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ooxml_numbering.conversion.typed_labels import TypedLabel
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.labels import LEVELS, Label, ListLevel
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.rules.upkeep.fragile import fixed_starts

_BETWEEN_NUMBERS = ".．-‑–()（） "
PINNED = "It does not follow from the number before it, so it has a fixed start value."
_UNSHOWN = "No clause above it has its leading number, so that is fixed text in the list level."
_FREE_LISTS_TRIED = 8


@dataclass(slots=True, eq=False)
class Item:
    """A typed label as a list item."""

    label: TypedLabel
    position: ListPosition
    pattern: str
    outer: tuple[tuple[int, str], ...]
    """The shallower levels that it shows, each with the format in which it does."""
    legal: bool
    """Whether it shows in digits a level that has other numerals."""
    start: int | None


@dataclass(slots=True)
class _State:
    values: list[int | None] = field(default_factory=lambda: [None] * LEVELS)
    formats: list[str] = field(default_factory=lambda: ["decimal"] * LEVELS)
    typed_since: list[list[int]] = field(default_factory=lambda: [[] for _ in range(LEVELS)])
    """For each level, the typed labels that have been counted since its last automatic one."""
    is_shared: bool = False
    """Whether another of the document's lists is counted with it."""

    def advance(self, level: int, value: int, name: str, definition: ListLevel | None) -> None:
        for outer in range(level):
            if self.values[outer] is None:  # a skipped parent uses up its start value
                self.values[outer] = definition.starts[outer] if definition else 1
        self.values[level], self.formats[level] = value, name
        for deeper in definition.resets if definition else range(level + 1, LEVELS):
            self.values[deeper] = None

    def following(self, level: int, definition: ListLevel | None) -> int:
        value = self.values[level]
        return value + 1 if value is not None else definition.starts[level] if definition else 1


class Count:
    def __init__(
        self, tree: ClauseTree, typed: Mapping[int, TypedLabel], definitions: Definitions, *, drop_starts: bool
    ) -> None:
        self.items: list[Item] = []
        self.strays: set[int] = set()
        """The paragraphs whose labels stay typed, because each would need a start value to itself."""
        self.shifting: set[int] = set()
        """Those whose labels would change automatic ones. The count has to be made again without them."""
        self.pinned: dict[int, str] = {}
        """By paragraph index, why a label will not follow later edits."""
        self.needless_starts: list[Label] = []
        """Automatic labels with a fixed start value that the count reaches by itself."""
        self.merged: dict[str, ListLevel] = {}
        """By ``list_id``, the lists that only carry on from another, each with a level of that one."""
        self.merging_shifts = False
        """Whether counting those lists together changes a later label."""
        self._fixed = {each.list_label: earlier for each, earlier in fixed_starts(tree).items()} if drop_starts else {}
        self._assignment = ListAssignment(tree, typed)
        self._definitions = definitions
        self._states: defaultdict[WordList, _State] = defaultdict(_State)
        self._parents = {clause.parent for clause in tree.clauses}
        all_series = (series.clauses for series in set(self._assignment.series.values()))
        self._next = {one: other for clauses in all_series for one, other in pairwise(clauses)}
        self._previous = {other: one for one, other in self._next.items()}
        for paragraph in tree.paragraphs:
            if label := typed.get(paragraph.index):
                self._typed(label, self._assignment.positions[label.clause])
            elif paragraph.label:
                self._automatic(paragraph.label)
        self.dropped_starts = len({*self.merged, *(label.definition.num_id for label in self.needless_starts)})

    def _automatic(self, label: Label) -> None:
        definition = label.definition
        level, own = definition.level, self._assignment.existing[definition.list_id]
        earlier = self._assignment.positions.get(self._fixed[label]) if label in self._fixed else None
        if earlier and own not in self._states:
            self._merge(label, own, earlier)
        state = self._states[own]
        if definition.list_id in self.merged:
            definition = self._definitions.level(self.merged[definition.list_id].num_id, level) or definition
        value, reached = label.values[level], state.following(level, definition)
        if label.restarted and value == reached and label in self._fixed:
            self.needless_starts.append(label)
        state.advance(level, value if label.restarted else reached, definition.formats[level], definition)
        for depth, value in enumerate(label.values):
            if state.values[depth] != value and f"%{depth + 1}" in label.definition.pattern:
                blamed = state.typed_since[depth] or [index for indices in state.typed_since for index in indices]
                self.shifting.update(blamed)
                self.merging_shifts |= state.is_shared and not blamed
                state.values[depth] = value
        for typed_since in state.typed_since[level:]:
            typed_since.clear()

    def _merge(self, first: Label, own: WordList, earlier: ListPosition) -> None:
        """Count a list with the one that it seems to follow, if that reaches its first number."""
        level, state = first.definition.level, self._states[earlier.word_list]
        other = None if earlier.num_id is None else self._definitions.level(earlier.num_id, level)
        if other and (*state.values[:level], state.following(level, other)) == first.values:
            self._states[own], state.is_shared = state, True
            self.merged[first.definition.list_id] = self.merged.get(other.list_id, other)

    def _typed(self, label: TypedLabel, position: ListPosition) -> None:
        clause, level, state = label.clause, position.level, self._states[position.word_list]
        index = clause.paragraph.index
        definition = None if position.num_id is None else self._definitions.level(position.num_id, level)
        start = None if label.value == state.following(level, definition) else label.value
        previous, following = self._previous.get(clause), self._next.get(clause)
        if start is not None and (start > 1 or previous):
            if following:
                is_stray = int(following.number.ordinal) != start + 1
            else:
                is_stray = previous is None or self.pinned.get(previous.paragraph.index) == PINNED
                is_stray |= previous is not None and previous.paragraph.index in self.strays
            if is_stray and clause not in self._parents:
                self.strays.add(index)
                return
            self.pinned[index] = PINNED
        state.advance(level, label.value, label.format, definition)
        state.typed_since[level].append(index)
        head, outer = _with_placeholders(label.head, state, level)
        if len(outer) < len(clause.number.prefix) and not (previous and previous.number.prefix == clause.number.prefix):
            self.pinned.setdefault(index, _UNSHOWN)
        in_digits = all(name.startswith("decimal") for _, name in (*outer, (level, label.format)))
        legal = in_digits and any(name != state.formats[depth] for depth, name in outer)
        self.items.append(Item(label, position, f"{head}%{level + 1}{label.tail}", outer, legal, start))


def _with_placeholders(head: str, state: _State, level: int) -> tuple[str, tuple[tuple[int, str], ...]]:
    """The text before a label's own number, with ``%1`` and the like for each outer number that it repeats."""
    pattern = ""
    outer: list[tuple[int, str]] = []
    for depth in reversed(range(level)):
        numbers = head.rstrip(_BETWEEN_NUMBERS)
        for name in (state.formats[depth], "decimal") if numbers else ():
            spelled = format_number(state.values[depth] or 0, name)
            before = numbers.removesuffix(spelled)
            if before != numbers and not before[-1:].isalnum():
                pattern, head = f"%{depth + 1}{head[len(numbers) :]}{pattern}", before
                outer.append((depth, name))
                break
    return head + pattern, tuple(outer)


@dataclass(slots=True, eq=False)
class WordList:
    """One set of Word's counters: a list that the document has, or one to be made."""

    role: str = ""
    """For a new list: ``body``, ``schedule`` or ``heading``. Empty for one that the document has."""
    busy_until: list[int] = field(default_factory=lambda: [-1] * LEVELS)
    """For each level, the paragraph index up to which a list needs its counter undisturbed."""


class ListPosition(NamedTuple):
    word_list: WordList
    level: int
    num_id: int | None = None
    """In a list that the document has, the ``w:num`` of the nearest automatic clause."""


@dataclass(slots=True, eq=False)
class Series:
    """Clauses that one counter numbers: a list, with the lists that carry on from it."""

    clauses: list[Clause]
    position: ListPosition | None = None


class ListAssignment:
    def __init__(self, tree: ClauseTree, typed: Mapping[int, TypedLabel]) -> None:
        self.positions: dict[Clause, ListPosition] = {}
        """Those of the automatic clauses too."""
        self.existing: defaultdict[str, WordList] = defaultdict(WordList)
        """By ``list_id``."""
        self.series = _series_of(tree)
        self._new: defaultdict[Hashable, list[WordList]] = defaultdict(list)
        self._last_child = {clause.parent: clause for clause in tree.clauses}
        self._usual_depths = _usual_depths(typed)
        for clause in tree.clauses:
            series, label = self.series[clause], typed.get(clause.paragraph.index)
            if clause.list_label:
                self.positions[clause] = series.position = self._position_of(clause.list_label.definition)
            elif label is not None and label.clause is clause:
                self.positions[clause] = series.position = series.position or self._choose(series, label)

    def _position_of(self, definition: ListLevel) -> ListPosition:
        return ListPosition(self.existing[definition.list_id], definition.level, definition.num_id)

    def _choose(self, series: Series, label: TypedLabel) -> ListPosition:
        automatic = next(filter(None, (clause.list_label for clause in series.clauses)), None)
        if automatic:
            return self._position_of(automatic.definition)
        position = self._below_parent(series, label) or self._at_the_top(label)
        position.word_list.busy_until[position.level] = series.clauses[-1].paragraph.index
        return position

    def _below_parent(self, series: Series, label: TypedLabel) -> ListPosition | None:
        """``None`` if there is no parent in a list, or if the next parent must not make the series start again."""
        clause, last = label.clause, series.clauses[-1]
        parent = next((each for each in clause.lineage() if each in self.positions), None)
        if parent is None or (last.parent is not clause.parent and not clause.number.prefix):
            return None
        word_list, above, num_id = self.positions[parent]
        level = above + 1 + max(0, len(clause.number.prefix) - len(parent.number.components))
        # An (a) directly under clause 7 goes where the other (a)s are. A skipped level uses up its first number,
        # so nothing else of that parent may follow.
        if not clause.number.prefix and self._last_child.get(parent) is last:
            level = max(level, self._usual_depths[_kind(label)])
        if level >= LEVELS or max(word_list.busy_until[above + 1 :]) > clause.paragraph.index:
            return None
        return ListPosition(word_list, level, num_id)

    def _at_the_top(self, label: TypedLabel) -> ListPosition:
        """A list that an earlier series of the same look has finished with is used again."""
        clause = label.clause
        paragraph, level = clause.paragraph, min(len(clause.number.prefix), LEVELS - 1)
        role = "heading" if clause.role == "heading" else "schedule" if clause.scope.schedule else "body"
        alike = self._new[role, _kind(label), level, paragraph.format.style_id, paragraph.container.kind]
        free = (each for each in alike[:_FREE_LISTS_TRIED] if max(each.busy_until) < paragraph.index)
        word_list = next(free, None)
        if word_list is None:
            alike.append(word_list := WordList(role))
        return ListPosition(word_list, level)


def _series_of(tree: ClauseTree) -> dict[Clause, Series]:
    series: dict[Clause, Series] = {}
    translation_of = dict(tree.translations)
    for siblings in sorted(tree.sibling_lists, key=lambda siblings: siblings.clauses[0].paragraph.index):
        printed = [clause for clause in siblings.clauses if clause.role != "implied"]
        earlier = siblings.carries_on.clauses[-1] if siblings.carries_on else None
        translated = [translation_of[clause] for clause in printed if clause in translation_of]
        for clauses, before in ((printed, earlier), (translated, earlier and translation_of.get(earlier))):
            own = (before and series.get(before)) or Series([])
            own.clauses += clauses
            series |= dict.fromkeys(clauses, own)
    return series | {clause: Series([clause]) for clause in tree.clauses if clause not in series}


def _kind(label: TypedLabel) -> Hashable:
    marker = label.clause.marker
    return label.clause.number.family, marker.word, marker.brackets


def _usual_depths(typed: Mapping[int, TypedLabel]) -> defaultdict[Hashable, int]:
    """For each kind of simple label, the depth at which the document mostly has it."""
    depths: dict[Clause | None, int] = {None: -1}
    counts: Counter[tuple[Hashable, int]] = Counter()
    for label in typed.values():
        clause = label.clause
        depths[clause] = max(depths.get(clause.parent, 0) + 1, len(clause.number.prefix))
        if clause.parent and not clause.number.prefix:
            counts[_kind(label), depths[clause]] += 1
    return defaultdict(int, (key for key, _ in reversed(counts.most_common())))
