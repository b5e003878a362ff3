"""Count the labels as Word will, to learn what each one needs: its level text, and any start value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from ooxml_numbering.conversion.assigning import ListAssignment, ListPosition, WordList
from ooxml_numbering.conversion.typed_labels import TypedLabel
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.labels import LEVELS, Label, ListLevel
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.rules.upkeep.fragile import fixed_starts

_BETWEEN_NUMBERS = ".．-‑–()（） "
PINNED = "It does not follow from the number before it, so it has a fixed start value."
_UNSHOWN = "No clause above it has its leading number, so that is fixed text in the list level."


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
