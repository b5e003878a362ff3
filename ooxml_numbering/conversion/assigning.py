"""Give each list of typed labels a list and a level. Siblings that are automatic already decide it for them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ooxml_numbering.conversion.typed_labels import TypedLabel
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.labels import LEVELS, ListLevel

_FREE_LISTS_TRIED = 8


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
