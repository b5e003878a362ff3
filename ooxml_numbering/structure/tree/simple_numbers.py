"""Place a number such as 4. or (c), which prints no parent and continues no run."""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.between import Opening
from ooxml_numbering.structure.tree.candidates import is_firm
from ooxml_numbering.structure.tree.levels import (
    SUB_ITEM,
    Level,
    alike,
    is_first,
    list_depth,
    offset,
    opens_by_convention,
    outline_depth,
    rank,
    same_column,
    same_list_level,
    shape_of,
)
from ooxml_numbering.structure.tree.parents import outer_for, place_after_run_in
from ooxml_numbering.structure.tree.readings import NEAR
from ooxml_numbering.structure.tree.restarts import place_restart
from ooxml_numbering.structure.tree.stack import Stack

_OTHER_SERIES = "it is set differently from the clauses above, so it may belong to another series"
_NEW_TEXT = "a title stands before it, so it may open an extract from another text"


def place_simple(stack: Stack, clause: Clause, number: Number) -> None:
    home = stack.home(clause, number)
    if is_first(number):
        if home is None:
            stack.open(outer_for(stack, clause, number), clause, number)
        else:
            place_restart(stack, clause, number, home)
    elif opens_by_convention(number) and (home is None or abs(number.ordinal - home.last.number.ordinal) > NEAR):
        stack.open(outer_for(stack, clause, number), clause, number).run.may_open_late = True
    elif home is not None and alike(clause, home.last) and not _opens_own_list(stack, clause, number, home):
        _break(stack, home, clause, number)
    elif respelled := _respelled_run(stack, clause, number):
        stack.extend(respelled, clause, number)
    elif not place_after_run_in(stack, clause, number):
        if broken := _broken_run(stack, clause, number, home):
            _break(stack, broken, clause, number)
        else:
            stack.open(outer_for(stack, clause, number), clause, number)


def _break(stack: Stack, level: Level, clause: Clause, number: Number) -> None:
    doubt = ""
    if abs(number.ordinal - level.last.number.ordinal) > NEAR:
        if not alike(clause, level.last):
            doubt = _OTHER_SERIES
        elif clause.origin == "typed" and len(level.run.clauses) <= NEAR and stack.opening(clause) is Opening.TITLE:
            doubt = _NEW_TEXT
    stack.break_into(level, clause, number, doubt)


def _respelled_run(stack: Stack, clause: Clause, number: Number) -> Level | None:
    """The run that the clause continues with other brackets or another word: (a), (b), c)."""
    for level in stack.open_levels():
        last = level.last
        in_line = same_list_level(clause, last) or (same_column(clause, last) and not offset(clause, last))
        same_kind = clause.marker.word == last.marker.word or alike(clause, last) or stack.has_child(number)
        if level.is_continued_by(number) and in_line and same_kind and is_firm(clause):
            return level
    return None


def _broken_run(stack: Stack, clause: Clause, number: Number, home: Level | None) -> Level | None:
    """The run, open or lately closed, of which the clause is a misnumbered member."""
    for level in stack.closed_levels(shape_of(clause.marker, number), 4):
        close = abs(number.ordinal - level.last.number.ordinal) <= NEAR
        if close and level.intact and level.last.scope is stack.scopes.current and alike(clause, level.last):
            return None if _opens_own_list(stack, clause, number, level) else level
    if home is None or not same_column(clause, home.last) or _opens_own_list(stack, clause, number, home):
        return None
    if stack.has_child(number) and home.outer is None:
        return home
    is_slip = 0 <= number.ordinal - home.last.number.ordinal <= NEAR
    deeper = (offset(clause, home.last) > 0 and not is_slip) or (list_depth(clause, home.last) or 0) > 0
    return None if deeper or outline_depth(clause, home.last) else home


def _opens_own_list(stack: Stack, clause: Clause, number: Number, level: Level) -> bool:
    """Whether a lead-in of its own makes this the late first item of a new list."""
    if rank(level.shape) != SUB_ITEM or number.ordinal > level.last.number.ordinal:
        return False
    opening, lead_in = stack.surroundings.opening(stack.previous, clause)
    if opening is not Opening.LEAD_IN or lead_in is None or lead_in.text.lstrip()[:1].islower():
        return False
    return not stack.surroundings.offers_alternative(level.last, clause)
