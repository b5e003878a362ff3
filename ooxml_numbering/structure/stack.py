"""The stack of open runs, and the operations that grow the tree."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.levels import Level, Shape, follows, is_first, same_column, shape_of
from ooxml_numbering.structure.scopes import Scopes

DEEPEST = 20
REMEMBERED = 30
"""How many earlier runs of one shape can still be resumed."""
LOOK_AHEAD = 150


class Stack:
    """The open runs, the closed ones that may resume, and the candidates still to come."""

    def __init__(self, tree: ClauseTree, scopes: Scopes, candidates: list[Clause]) -> None:
        self.tree = tree
        self.scopes = scopes
        self.candidates = candidates
        self.position = 0
        self.top: Level | None = None
        self.previous: Clause | None = None
        """The last clause or heading placed."""
        self.history: dict[Shape, list[Level]] = {}

    def open_levels(self) -> list[Level]:
        """From the innermost out."""
        return list(self.top.chain()) if self.top else []

    def extend(self, level: Level, clause: Clause, number: Number, *, regular: bool = True) -> Level:
        """Add the clause to a run, which becomes the innermost."""
        clause.number, clause.parent = number, level.parent
        level.run.clauses.append(clause)
        level.last = clause
        if not regular:
            level.run.regular = False
        self._record(level, clause)
        return level

    def open(self, outer: Level | None, clause: Clause, number: Number) -> Level:
        """Start a run under the last clause of another."""
        if outer is not None and outer.depth >= DEEPEST:
            outer = outer.outer
        clause.number = number
        level = Level(clause, outer, self.scopes.current)
        clause.parent = level.parent
        run = level.run
        if number.prefix:
            run.prefix = number.prefix
        if number.ordinal >= 2:
            run.regular = False
            run.may_open_late = not self.history or (
                outer is not None
                and outer.run.may_open_late
                and outer.last.role == "implied"
                and len(outer.run.clauses) == 1
            )
        self.history.setdefault(level.shape, []).append(level)
        self.tree.runs.append(run)
        self._record(level, clause)
        return level

    def add_run_in(self, outer: Level, clause: Clause) -> Level:
        """Start a run with a first child that shares an earlier paragraph."""
        previous = self.previous
        level = self.open(outer, clause, clause.number)
        for clauses in (self.tree.clauses, clause.scope.clauses):
            insort(clauses, clauses.pop(), key=lambda placed: placed.paragraph.index)
        self.previous = previous
        return level

    def resume(self, level: Level, clause: Clause) -> None:
        """Make a closed run, and the scope that it lies in, current again."""
        self.top = level
        level.suspended = False
        self.scopes.resume(level.last.scope, clause.paragraph)

    def closed_levels(self, shape: Shape) -> list[Level]:
        """The latest first."""
        still_open = self.open_levels()
        return [level for level in self.history.get(shape, [])[: -REMEMBERED - 1 : -1] if level not in still_open]

    def upcoming(self, shape: Shape, reach: int = LOOK_AHEAD) -> Iterator[tuple[Clause, Number]]:
        """The candidates after the current one, up to the next heading, that can be read in this shape."""
        for clause in self.candidates[self.position + 1 : self.position + 1 + reach]:
            if clause.role == "heading":
                return
            for number in clause.marker.readings:
                if number.family == shape[1] and shape_of(clause.marker, number) == shape:
                    yield clause, number
                    break

    def has_successor(self, clause: Clause, number: Number) -> bool:
        """Whether the next number of this shape, in the same column, comes straight after this one."""
        for later, reading in self.upcoming(shape_of(clause.marker, number)):
            if same_column(clause, later) and (follows(number, reading) or reading is later.marker.readings[0]):
                return follows(number, reading)
        return False

    def has_child(self, number: Number) -> bool:
        """Whether the next candidate repeats this number as its prefix."""
        following = self.candidates[self.position + 1 : self.position + 2]
        return any(
            later.number.prefix == (*number.prefix, number.ordinal) and is_first(later.number) for later in following
        )

    def resumes_later(self, level: Level, number: Number) -> bool:
        """Whether the run goes on after an inner run that starts with this number."""
        for _, reading in self.upcoming(level.shape):
            if follows(number, reading):
                number = reading
            elif level.is_continued_by(reading):
                return True
            elif is_first(reading):
                number = reading
            else:
                return False
        return False

    def _record(self, level: Level, clause: Clause) -> None:
        self.top = level
        scope = clause.scope = self.scopes.current
        if clause.role == "clause":
            self.previous = clause
            scope.clauses.append(clause)
            self.tree.clauses.append(clause)
        else:
            level.run.has_implied = True
