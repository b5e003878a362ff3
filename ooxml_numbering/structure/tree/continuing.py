"""Whether a candidate goes on with a list that is open, or with one that something in between has closed."""

from __future__ import annotations

from itertools import product

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.between import Opening
from ooxml_numbering.structure.cues.likeness import (
    LIMB,
    NEAR,
    PLAIN,
    follows,
    is_first,
    is_near,
    offset,
    opens_by_convention,
    outline_depth,
    outranks,
    rank,
    same_column,
    same_digits,
    same_list_level,
    set_alike,
    shape_of,
)
from ooxml_numbering.structure.tree.stack import Stack, TreeList, open_list, place_after_run_in
from ooxml_numbering.structure.verdicts.labels import lookalike


def carry_on(stack: Stack, clause: Clause) -> bool:
    """Add the clause to the open list that it continues, if there is one."""
    options = stack.continued_by(clause.marker)
    if not options:
        return False
    level, number = options[0] if len(options) == 1 else min(options, key=lambda pair: _misfit(stack, clause, *pair))
    if clause.role == "clause" and (
        not _is_credible(stack, clause, level, number)
        or _belongs_elsewhere(stack, clause, level, number)
        or (len(clause.marker.readings) > 1 and _reads_otherwise(stack, clause, level, number))
    ):
        return False
    stack.extend(level, clause, number)
    return True


def resume(stack: Stack, clause: Clause, number: Number) -> bool:
    """Carry on a list that something in between has closed."""
    shape = shape_of(clause.marker, number)
    closed = () if is_first(number) else stack.closed_levels(shape)
    earlier = [level for level in closed if level.is_continued_by(number)]
    if not earlier:
        return _nearly_resume(stack, clause, number)
    level = min(earlier, key=lambda level: (not same_list_level(clause, level.last), not set_alike(clause, level.last)))
    if not _is_credible(stack, clause, level, number) or _open_list_comes_first(stack, clause, level, number):
        return False
    scope = stack.scopes.current
    elsewhere = level.last.scope is not scope and stack.scopes.is_firm(scope)
    opens_scope = elsewhere and not scope.clauses
    if level.intact and not opens_scope and not (elsewhere and (scope.kind == "part" or rank(shape) == LIMB)):
        stack.resume(level, clause)
        stack.extend(level, clause, number)
        return True
    if number.prefix and not opens_scope:
        return False
    if not place_after_run_in(stack, clause, number):
        open_list(stack, clause, number).siblings.carries_on = level.siblings
    return True


def _nearly_resume(stack: Stack, clause: Clause, number: Number) -> bool:
    """Carry on a series that runs through the chapters, though it slips just after a chapter's heading."""
    shape = shape_of(clause.marker, number)
    level = next(iter(stack.closed_levels(shape, 1)), None) if rank(shape) <= PLAIN else None
    if level is None or stack.peer_of(clause, number) or lookalike(clause):
        return False
    last, scope = level.last, stack.scopes.current
    has_moved_on = not level.intact or (last.scope is not scope and scope.kind == "part")
    slip = abs(number.ordinal - last.number.ordinal - 1)
    is_next_part = scope.kind == last.scope.kind == "part" and scope.parent is last.scope.parent
    restarts_once = is_first(number) and level.siblings.carries_on and stack.tree.profile.openings.get(shape) == 2
    is_slip = slip < min(NEAR, number.ordinal - 1) or (restarts_once and is_next_part and scope in stack.scopes.counted)
    if not has_moved_on or not is_slip or not set_alike(clause, last):
        return False
    siblings = open_list(stack, clause, number).siblings
    siblings.carries_on, siblings.regular = level.siblings, False
    return True


def _misfit(stack: Stack, clause: Clause, level: TreeList, number: Number) -> tuple[bool, ...]:
    """Orders the lists that a clause could continue, the best first."""
    last = level.last
    return (
        not same_list_level(clause, last),
        not same_column(clause, last),
        not same_digits(clause, last),
        bool(starts_small(clause.text)) and not starts_small(last.text),
        stack.has_child(number) and level.outer is not None and rank(level.outer.shape) > 0,
        bool(offset(clause, last)),
        outranks(clause, last),
        clause.paragraph.format.style_id != last.paragraph.format.style_id,
    )


def _is_credible(stack: Stack, clause: Clause, level: TreeList, number: Number) -> bool:
    """The next whole number, set and punctuated like the last, needs no weighing."""
    last = level.last
    is_plain = clause.marker.brackets == last.marker.brackets and not number.ordinal % 1 and set_alike(clause, last)
    if is_plain and not clause.inside and not starts_small(stack.surroundings.line_above(clause)[-1:]):
        return True
    return stack.is_label(clause, number, level)


def _belongs_elsewhere(stack: Stack, clause: Clause, level: TreeList, number: Number) -> bool:
    """Whether the clause continues this list only by chance, and is set like the members of another."""
    if level.outer is not None and _is_heading_above(stack, clause, level, number):
        return True
    if set_alike(clause, level.last):
        return False
    closed = stack.closed_levels(level.shape, 4) if outline_depth(clause, level.last) else ()
    if any(other.is_continued_by(number) and other.intact and set_alike(clause, other.last) for other in closed):
        return True
    peer = stack.peer_of(clause, number)
    is_like_peer = peer is not None and peer is not level and set_alike(clause, peer.last)
    return is_like_peer and (bool(offset(clause, level.last)) or not stack.has_successor(clause, number))


def _is_heading_above(stack: Stack, clause: Clause, level: TreeList, number: Number) -> bool:
    """Whether a heading only seems to go on with a local list, as 4 does after heading 2 and its items 1 to 3."""
    outer = next((each for each in stack.open_levels() if each.depth < level.depth and each.shape == level.shape), None)
    if outer is None or same_list_level(clause, level.last) or not is_near(number, outer.last.number):
        return False
    pairs = product((clause, outer.last), level.siblings.clauses[-3:])
    return set_alike(clause, outer.last) and all(outranks(*pair) for pair in pairs)


def _reads_otherwise(stack: Stack, clause: Clause, level: TreeList, number: Number) -> bool:
    """Whether another reading of an ambiguous marker opens a list."""
    readings = clause.marker.readings
    if readings[0] is not number and is_first(readings[0]) and _opens_instead(stack, clause, level, number):
        return True
    others = (other for other in readings if other is not number and opens_by_convention(other))
    return any(stack.has_successor(clause, other) for other in others)  # (x) before (y) is no numeral, even after (ix)


def _opens_instead(stack: Stack, clause: Clause, level: TreeList, number: Number) -> bool:
    """Whether (i) after (h) is a numeral."""
    deeper, following = offset(clause, level.last) > 0, stack.next_candidate()
    if following and follows(number, following.number) and not deeper:
        return False
    if stack.has_successor(clause, clause.marker.readings[0]):
        return level is stack.top or deeper
    return deeper and not stack.has_successor(clause, number)


def _open_list_comes_first(stack: Stack, clause: Clause, closed: TreeList, number: Number) -> bool:
    """Whether the clause is rather a break in an open list than the next of a closed one."""
    peer = stack.peer_of(clause, number)
    if peer is None:
        return False
    following = next(stack.upcoming(peer.shape), None)
    peer_goes_on = following and peer.is_continued_by(following[1]) and set_alike(following[0], peer.last)
    if same_list_level(clause, peer.last) or (peer_goes_on and closed.depth <= peer.depth):
        return True
    if same_list_level(clause, closed.last) or not set_alike(clause, peer.last):
        return False
    is_slip = is_near(number, peer.last.number) and stack.opening(clause) is Opening.NOTHING
    if is_slip and closed.last.scope is not peer.last.scope:
        return True
    interrupted = closed.suspended and closed.intact and closed.depth <= peer.depth
    return not (interrupted and set_alike(clause, closed.last) and rank(closed.shape) != LIMB)
