"""The stack of open lists, and the operations that grow the tree."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator
from itertools import chain

from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, ClauseTree, Shape
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues.between import Opening, Surroundings
from ooxml_numbering.structure.cues.likeness import offset, outranks, same_column, same_list_level, set_alike
from ooxml_numbering.structure.cues.shapes import follows, is_first, shape_of
from ooxml_numbering.structure.tree.levels import Level
from ooxml_numbering.structure.tree.scopes import Scopes
from ooxml_numbering.structure.verdicts.labels import Neighbours, judge_label

DEEPEST = 20
REMEMBERED = 30
"""How many earlier lists of one shape can still be resumed."""
LOOK_AHEAD = 150


class Stack:
    """The open lists, the closed ones that may resume, and the candidates still to come."""

    def __init__(
        self, tree: ClauseTree, candidates: list[Clause], surroundings: Surroundings, markers: MarkerGrammar
    ) -> None:
        self.tree = tree
        self.candidates = candidates
        self.surroundings = surroundings
        self.markers = markers
        self.scopes = Scopes(tree, candidates, surroundings)
        self.position = 0
        self.top: Level | None = None
        self.previous: Clause | None = None
        """The last clause or heading placed."""
        self.history: dict[Shape, list[Level]] = {}

    # Looking back

    def open_levels(self) -> list[Level]:
        """From the innermost out."""
        found, level = [], self.top
        while level is not None:
            found.append(level)
            level = level.outer
        return found

    def continued_by(self, marker: Marker) -> list[tuple[Level, Number]]:
        """The open lists of which the marker can be the next, from the innermost out, each with that reading."""
        found, level = [], self.top
        while level is not None:
            last = level.last.number
            for number in marker.readings:
                if number.family == last.family and follows(last, number) and level.shape == shape_of(marker, number):
                    found.append((level, number))
            level = level.outer
        return found

    def closed_levels(self, shape: Shape, most: int = REMEMBERED) -> list[Level]:
        """The latest first."""
        latest = self.history.get(shape, [])[: -most - 1 : -1]
        still_open = self.open_levels() if latest else ()
        return [level for level in latest if level not in still_open]

    def peer_of(self, clause: Clause, number: Number) -> Level | None:
        """The open list of this shape that the clause most resembles."""
        shape = shape_of(clause.marker, number)
        similar = [level for level in self.open_levels() if level.shape == shape]
        if len(similar) < 2:
            return similar[0] if similar else None
        return min(
            similar,
            key=lambda level: (
                not same_list_level(clause, level.last),
                not same_column(clause, level.last),
                not set_alike(clause, level.last),
                abs(offset(clause, level.last)),
                outranks(clause, level.last),
                0 if is_first(number) else abs(number.ordinal - level.last.number.ordinal),
            ),
        )

    def opening(self, clause: Clause) -> Opening:
        """What stands between the last clause placed and this one."""
        return self.surroundings.opening(self.previous, clause)

    # Looking ahead

    def next_candidate(self) -> Clause | None:
        return self.candidates[self.position + 1] if self.position + 1 < len(self.candidates) else None

    def upcoming(self, shape: Shape) -> Iterator[tuple[Clause, Number]]:
        """The candidates after the current one, up to the next heading, that can be read in this shape."""
        candidates, family = self.candidates, shape[1]
        for position in range(self.position + 1, min(self.position + 1 + LOOK_AHEAD, len(candidates))):
            clause = candidates[position]
            if clause.role == "heading":
                return
            for number in clause.marker.readings:
                if number.family == family and shape_of(clause.marker, number) == shape:
                    yield clause, number
                    break

    def has_successor(self, clause: Clause, number: Number) -> bool:
        """Whether the next number of this shape, in the same column, comes straight after this one."""
        return _comes_next(clause, number, self.upcoming(shape_of(clause.marker, number)))

    def has_child(self, number: Number) -> bool:
        """Whether the next candidate is a first child that repeats this number as its prefix."""
        later = self.next_candidate()
        return later is not None and later.number.prefix == number.components and is_first(later.number)

    def resumes_later(self, level: Level, number: Number) -> bool:
        """Whether the list goes on after an inner list that starts with this number."""
        for _, reading in self.upcoming(level.shape):
            if not follows(number, reading):
                if level.is_continued_by(reading):
                    return True
                if not is_first(reading):
                    return False
            number = reading
        return False

    # Judging

    def is_label(self, clause: Clause, number: Number, level: Level | None) -> bool:
        """Whether the marker is a label, if it were to join this list."""
        if clause.origin == "automatic" or clause.role != "clause":
            return True
        upcoming = self.upcoming(shape_of(clause.marker, number))
        following = next(upcoming, None)
        near = Neighbours(
            siblings=level.siblings if level else None,
            has_parent=bool(number.prefix) and any(each.full_number == number.prefix for each in self.open_levels()),
            has_child=self.has_child(number),
            has_successor=following is not None and _comes_next(clause, number, chain([following], upcoming)),
            comes_again=following is not None and following[1] == number,
        )
        return self.tree.record(clause, judge_label(clause, number, near, self.surroundings)).outcome != "silent"

    # Growing

    def extend(self, level: Level, clause: Clause, number: Number) -> Level:
        """Add the clause to a list, which becomes the innermost."""
        clause.number, clause.parent = number, level.parent
        level.siblings.clauses.append(clause)
        level.last = clause
        self._record(level, clause)
        return level

    def break_into(self, level: Level, clause: Clause, number: Number) -> Level:
        """Add a clause that does not follow the list's last, for the sequence checker to find."""
        level.siblings.regular, level.broken = False, True
        return self.extend(level, clause, number)

    def open(self, outer: Level | None, clause: Clause, number: Number) -> Level:
        """Start a list under the last clause of another."""
        if outer is not None and outer.depth >= DEEPEST:
            outer = outer.outer
        clause.number = number
        level = Level(clause, outer)
        clause.parent = level.parent
        siblings = level.siblings
        if number.ordinal >= 2:
            siblings.regular = False
            siblings.may_open_late = not any(placed.role == "clause" for placed in self.tree.clauses[:50])
        self.history.setdefault(level.shape, []).append(level)
        self.tree.sibling_lists.append(siblings)
        self._record(level, clause)
        return level

    def add_run_in(self, outer: Level, clause: Clause) -> Level:
        """Start a list with a first child that shares an earlier paragraph."""
        previous = self.previous
        level = self.open(outer, clause, clause.number)
        for clauses in (self.tree.clauses, clause.scope.clauses):
            insort(clauses, clauses.pop(), key=BY_PARAGRAPH)
        self.previous = previous
        return level

    def resume(self, level: Level, clause: Clause) -> None:
        """Make a closed list, and the scope that it lies in, current again."""
        for interrupted in self.open_levels():
            interrupted.suspended = True
        self.top = level
        level.suspended = False
        self.scopes.resume(level.last.scope, clause.paragraph)

    def _record(self, level: Level, clause: Clause) -> None:
        self.top = level
        scope = clause.scope = self.scopes.current
        if clause.role == "clause":
            self.previous = clause
            scope.clauses.append(clause)
            self.tree.clauses.append(clause)
        else:
            level.siblings.has_implied = True


def _comes_next(clause: Clause, number: Number, upcoming: Iterator[tuple[Clause, Number]]) -> bool:
    for later, reading in upcoming:
        if same_column(clause, later) and (follows(number, reading) or reading is later.marker.readings[0]):
            return follows(number, reading)
    return False
