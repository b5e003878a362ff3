"""The stack of open lists, and the operations that grow the tree."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator
from math import floor

from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, ClauseTree, Shape, Siblings
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Opening, Surroundings, same_row
from ooxml_numbering.structure.cues.likeness import (
    LIMB,
    PLAIN,
    WORDED,
    follows,
    is_first,
    list_depth,
    offset,
    outline_depth,
    outranks,
    rank,
    same_column,
    same_list_level,
    set_alike,
    shape_of,
)
from ooxml_numbering.structure.cues.run_in import find_marker, first_child, spell_like
from ooxml_numbering.structure.tree.scopes import Scopes
from ooxml_numbering.structure.verdicts.labels import judge_label

DEEPEST = 20
REMEMBERED = 30
"""How many earlier lists of one shape can still be resumed."""
LOOK_AHEAD = 150


class TreeList:
    """An open or a closed list. ``outer`` links the open ones into a stack."""

    def __init__(self, first: Clause, outer: TreeList | None) -> None:
        self.siblings = Siblings([first], prefix=first.number.prefix or None)
        self.last = first
        self.shape = shape_of(first.marker, first.number)
        self.outer = outer
        self.broken = False
        """Whether a clause after the first is out of sequence."""
        self.suspended = False
        """Whether a fresh start of the same kind of number closed it, so that it may yet resume."""
        self.owner: Clause | None = outer.last if outer else None
        self.parent: Clause | None = outer.parent if outer and outer.last.role == "implied" else self.owner
        self.depth: int = outer.depth + 1 if outer else 0

    @property
    def intact(self) -> bool:
        """Whether none of the lists above it has moved on."""
        level = self
        while level.outer is not None and level.outer.last is level.owner:
            level = level.outer
        return level.outer is None

    @property
    def full_number(self) -> tuple[float, ...]:
        return self.last.number.components

    def is_continued_by(self, number: Number) -> bool:
        return follows(self.last.number, number)


def may_head(level: TreeList, clause: Clause) -> bool:
    """Whether the list's numbers are of a kind that a child such as 4.1 or B.2 prints as its prefix."""
    word, family, brackets, components = level.shape
    brackets = "" if brackets in (".0", "°") else brackets
    if components or (list_depth(clause, level.last) or 0) > 0:
        return True
    if not clause.marker.core[:1].isdigit():
        return family != "decimal" and not brackets
    return bool(word) or not (brackets or "Letter" in family or family.startswith("lower"))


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
        self.top: TreeList | None = None
        self.previous: Clause | None = None
        """The last clause or heading placed."""
        self.history: dict[Shape, list[TreeList]] = {}

    # Looking back

    def open_levels(self) -> list[TreeList]:
        """From the innermost out."""
        found, level = [], self.top
        while level is not None:
            found.append(level)
            level = level.outer
        return found

    def continued_by(self, marker: Marker) -> list[tuple[TreeList, Number]]:
        """The open lists of which the marker can be the next, from the innermost out, each with that reading."""
        return [
            (level, number)
            for level in self.open_levels()
            for number in marker.readings
            if follows(level.last.number, number) and level.shape == shape_of(marker, number)
        ]

    def closed_levels(self, shape: Shape, most: int = REMEMBERED) -> list[TreeList]:
        """The latest first."""
        latest = self.history.get(shape, [])[: -most - 1 : -1]
        still_open = self.open_levels() if latest else ()
        return [level for level in latest if level not in still_open]

    def peer_of(self, clause: Clause, number: Number) -> TreeList | None:
        """The open list of this shape that the clause most resembles."""
        shape = shape_of(clause.marker, number)
        peers = [level for level in self.open_levels() if level.shape == shape]
        if len(peers) < 2:
            return peers[0] if peers else None
        return min(
            peers,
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
        for clause in self.candidates[self.position + 1 : self.position + 1 + LOOK_AHEAD]:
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
        """Whether the next candidate is a first child that repeats this number as its prefix."""
        later = self.next_candidate()
        return later is not None and later.number.prefix == number.components and is_first(later.number)

    def resumes_later(self, level: TreeList, number: Number) -> bool:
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

    def is_label(self, clause: Clause, number: Number, level: TreeList | None) -> bool:
        """Whether the marker is a label, if it were to join this list."""
        if clause.origin == "automatic" or clause.role != "clause":
            return True
        decision = judge_label(
            clause,
            number,
            level.siblings if level else None,
            self.surroundings,
            has_parent=bool(number.prefix) and any(each.full_number == number.prefix for each in self.open_levels()),
            has_child=self.has_child(number),
            has_successor=self.has_successor(clause, number),
            comes_again=next(self.upcoming(shape_of(clause.marker, number)), (None, None))[1] == number,
        )
        return self.tree.record(clause, decision).outcome != "silent"

    # Growing

    def extend(self, level: TreeList, clause: Clause, number: Number) -> None:
        """Add the clause to a list, which becomes the innermost."""
        clause.number, clause.parent = number, level.parent
        level.siblings.clauses.append(clause)
        level.last = clause
        self._record(level, clause)

    def break_into(self, level: TreeList, clause: Clause, number: Number) -> None:
        """Add a clause that does not follow the list's last, for the sequence checker to find."""
        level.siblings.regular, level.broken = False, True
        self.extend(level, clause, number)

    def open(self, outer: TreeList | None, clause: Clause, number: Number) -> TreeList:
        """Start a list under the last clause of another."""
        if outer is not None and outer.depth >= DEEPEST:
            outer = outer.outer
        clause.number = number
        level = TreeList(clause, outer)
        clause.parent = level.parent
        siblings = level.siblings
        if number.ordinal >= 2:
            siblings.regular = False
            siblings.may_open_late = not any(placed.role == "clause" for placed in self.tree.clauses[:50])
        self.history.setdefault(level.shape, []).append(level)
        self.tree.sibling_lists.append(siblings)
        self._record(level, clause)
        return level

    def add_run_in(self, outer: TreeList, clause: Clause) -> TreeList:
        """Start a list with a first child that shares an earlier paragraph."""
        previous = self.previous
        level = self.open(outer, clause, clause.number)
        for clauses in (self.tree.clauses, clause.scope.clauses):
            insort(clauses, clauses.pop(), key=BY_PARAGRAPH)
        self.previous = previous
        return level

    def resume(self, level: TreeList, clause: Clause) -> None:
        """Make a closed list, and the scope that it lies in, current again."""
        for interrupted in self.open_levels():
            interrupted.suspended = True
        self.top = level
        level.suspended = False
        self.scopes.resume(level.last.scope, clause.paragraph)

    def _record(self, level: TreeList, clause: Clause) -> None:
        self.top = level
        scope = clause.scope = self.scopes.current
        if clause.role == "clause":
            self.previous = clause
            scope.clauses.append(clause)
            self.tree.clauses.append(clause)
        else:
            level.siblings.has_implied = True


def open_list(stack: Stack, clause: Clause, number: Number, within: TreeList | None = None) -> TreeList:
    """Start a list under the innermost open clause that can hold it, but never outside ``within``."""
    own_rank = rank(shape_of(clause.marker, number))
    for level in stack.open_levels():
        if level is within or _holds(stack, level, clause, own_rank):
            return stack.open(level, clause, number)
        level.suspended = True
    return stack.open(None, clause, number)


def _holds(stack: Stack, level: TreeList, clause: Clause, own_rank: int) -> bool:
    """Weighs Word's list levels, then heading levels, then indents and the usual order of kinds of number."""
    last = level.last
    depth = list_depth(clause, last)
    if depth is not None and depth > 0:
        return True
    outer_rank = rank(level.shape)
    cell, here = last.paragraph.container, clause.paragraph.container
    has_left_table = here.kind != "cell" or (here.table != cell.table and here.outer is not cell)
    has_ended = (outer_rank == LIMB and not same_row(cell, here)) or (own_rank <= outer_rank and has_left_table)
    if cell.kind == "cell" and has_ended:
        return False
    is_own_series = bool(last.marker.word) and last.marker.word not in stack.markers.label_words  # LR14, Table 2
    if is_own_series and own_rank == PLAIN and stack.opening(clause) not in (Opening.NOTHING, Opening.LEAD_IN):
        return False
    if own_rank > outer_rank:
        return True
    heading_depth = outline_depth(clause, last)
    if heading_depth and outer_rank != LIMB and own_rank != LIMB:
        return heading_depth > 0 and (own_rank != WORDED or outer_rank == WORDED)
    if own_rank == WORDED:
        return outer_rank == WORDED and depth is None
    distance = offset(clause, last)
    if distance < 0:
        return False
    opening = stack.opening(clause)
    if opening is Opening.NOTHING:
        return distance > 0 or own_rank == outer_rank or outer_rank != LIMB or prose.is_lead_in(last.text, commas=True)
    if outer_rank == LIMB:
        return distance > 0 and own_rank == LIMB
    is_clause = level.shape[1] == "decimal" or prose.reads_as_title(last.text)  # as against a recital
    return distance > 0 or (is_clause and opening is not Opening.TITLE)


def place_after_run_in(stack: Stack, clause: Clause, number: Number) -> bool:
    """Place a list that opens late because its first items stand inside an earlier paragraph."""
    before = number._replace(ordinal=floor(number.ordinal) - 1)
    shape = shape_of(clause.marker, number)
    for level in stack.open_levels():
        holder = level.last
        if holder.number.prefix and holder.number._replace(prefix=()) == before and before.family != "decimal":
            stack.open(level.outer, clause, number).siblings.may_open_late = True  # (b) after 3.a is its sibling
            return True
        text = holder.paragraph.text[: holder.stop]
        if holder.role == "clause" and (
            span := find_marker(text, spell_like(clause, number, before.ordinal), stack.markers.vocabulary, holder.end)
        ):
            if is_first(before) and (child := first_child(holder, span, before, stack.markers)):
                stack.extend(stack.add_run_in(level, child), clause, number)
            else:
                stack.open(level, clause, number).siblings.may_open_late = True
            return True
        if level.shape == shape:
            break
    return False
