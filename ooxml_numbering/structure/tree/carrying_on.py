"""Clauses whose number comes straight after an earlier one, in an open run or in one that was closed."""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.between import Opening
from ooxml_numbering.structure.tree.candidates import is_firm
from ooxml_numbering.structure.tree.levels import (
    SUB_ITEM,
    Level,
    alike,
    is_first,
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
from ooxml_numbering.structure.tree.stack import Stack

_NEXT_INSERTION = 0.1
"""5A is this near to 5, and 5B to 5A; 5G is not."""


def carry_on(stack: Stack, clause: Clause) -> bool:
    """Add the clause to the open run that it continues, if there is one."""
    marker = clause.marker
    options = [
        (level, number)
        for level in stack.open_levels()
        for number in marker.readings
        if level.is_continued_by(number) and level.shape == shape_of(marker, number)
    ]
    if not options:
        return False
    level, number = options[0] if len(options) == 1 else min(options, key=lambda pair: _misfit(stack, clause, *pair))
    if clause.role == "clause":
        if not _is_credible(stack, clause, level, number) or _belongs_elsewhere(stack, clause, level, number):
            return False
        first = marker.readings[0]
        may_open = first is not number and (is_first(first) or (opens_by_convention(first) and number.ordinal % 1))
        if may_open and _opens_instead(stack, clause, level, number):
            return False
    stack.extend(level, clause, number)
    return True


def resume(stack: Stack, clause: Clause, number: Number) -> bool:
    """Carry on a run that something in between has closed."""
    if is_first(number):
        return False
    shape = shape_of(clause.marker, number)
    earlier = [level for level in stack.closed_levels(shape) if level.is_resumed_by(number)]
    if not earlier:
        return False
    level = min(earlier, key=lambda level: (not same_list_level(clause, level.last), not alike(clause, level.last)))
    if not _is_credible(stack, clause, level, number) or _open_run_comes_first(stack, clause, level, number):
        return False
    scope = stack.scopes.current
    elsewhere = level.last.scope is not scope and stack.scopes.is_firm(scope)
    opens_scope = elsewhere and not scope.clauses
    if level.intact and not opens_scope and not (elsewhere and (scope.kind == "part" or rank(shape) == SUB_ITEM)):
        stack.resume(level, clause)
        stack.extend(level, clause, number)
        return True
    if number.prefix and not opens_scope:
        return False
    if not place_after_run_in(stack, clause, number):
        stack.open(outer_for(stack, clause, number), clause, number).run.carries_on = level.run
    return True


def _misfit(stack: Stack, clause: Clause, level: Level, number: Number) -> tuple[bool, ...]:
    """Orders the runs that a clause could continue, the best first."""
    last = level.last
    return (
        not same_list_level(clause, last),
        not same_column(clause, last),
        stack.has_child(number) and level.outer is not None and rank(level.outer.shape) > 0,
        bool(offset(clause, last)),
        clause.paragraph.format.style_id != last.paragraph.format.style_id,
        not stack.has_successor(clause, number),
    )


def _is_credible(stack: Stack, clause: Clause, level: Level, number: Number) -> bool:
    """A marker that could be a quantity or an initial must be set like the number before it, or be followed up."""
    if is_firm(clause):
        return True
    last = level.last
    if clause.paragraph.traits & Trait.WRAPPED:  # unless the next of its kind is the one that it only cites
        following = next(stack.upcoming(level.shape), None)
        same_form = (clause.marker.word, clause.marker.brackets) == (last.marker.word, last.marker.brackets)
        return same_form and alike(clause, last) and bool(clause.text) and not (following and following[1] == number)
    if number.ordinal % 1 - (last.number.ordinal % 1 if number.ordinal // 1 == last.number.ordinal // 1 else 0) > (
        _NEXT_INSERTION
    ):
        return False
    if alike(clause, last) and (clause.marker.brackets == last.marker.brackets or bool(number.prefix)):
        return True
    return same_column(clause, last) and (
        bool(number.prefix or clause.marker.brackets)
        or stack.has_child(number)
        or (stack.has_successor(clause, number) and clause.text[:1].isupper())
    )


def _belongs_elsewhere(stack: Stack, clause: Clause, level: Level, number: Number) -> bool:
    """Whether the clause continues this run only by chance, and is set like the members of another."""
    if alike(clause, level.last):
        return False
    closed = stack.closed_levels(level.shape, 4) if outline_depth(clause, level.last) else ()
    if any(other.is_continued_by(number) and other.intact and alike(clause, other.last) for other in closed):
        return True
    home = stack.home(clause, number)
    if home is None or home is level or not alike(clause, home.last):
        return False
    return bool(
        same_list_level(clause, home.last) or offset(clause, level.last) or not stack.has_successor(clause, number)
    )


def _opens_instead(stack: Stack, clause: Clause, level: Level, number: Number) -> bool:
    """Whether (i) after (h) is a numeral, or (aa) after (a) the first of a new level."""
    deeper = offset(clause, level.last) > 0
    following = stack.next_candidate()
    if following is not None and following.marker is clause.marker:
        return deeper and offset(following, clause) < 0
    if stack.has_successor(clause, clause.marker.readings[0]):
        return level is stack.top or deeper
    return deeper and not stack.has_successor(clause, number)


def _open_run_comes_first(stack: Stack, clause: Clause, closed: Level, number: Number) -> bool:
    """Whether the clause is rather a break in an open run than the next of a closed one."""
    home = stack.home(clause, number)
    if home is None:
        return False
    if same_list_level(clause, home.last):
        return True
    following = next(stack.upcoming(home.shape), None)
    if (
        following
        and home.is_continued_by(following[1])
        and alike(following[0], home.last)
        and closed.depth <= home.depth
    ):
        return True  # the open run goes on straight after it
    if same_list_level(clause, closed.last) or not alike(clause, home.last):
        return False
    is_slip = abs(number.ordinal - home.last.number.ordinal) <= NEAR and stack.opening(clause) is Opening.NOTHING
    if is_slip and closed.last.scope is not home.last.scope:
        return True
    interrupted = closed.suspended and closed.intact and closed.depth <= home.depth
    return not (interrupted and alike(clause, closed.last) and rank(closed.shape) != SUB_ITEM)
