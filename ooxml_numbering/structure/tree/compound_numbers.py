"""Place a number such as 4.2, which prints its parent and continues no list.

It is nested by position and not by its prefix; otherwise a 1.1 inside clause 10 would be filed under clause 1.
"""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Opening
from ooxml_numbering.structure.cues.likeness import list_depth, set_alike
from ooxml_numbering.structure.cues.shapes import LIMB, is_first, rank, shape_of
from ooxml_numbering.structure.tree.levels import Level, may_head
from ooxml_numbering.structure.tree.parents import place_after_run_in
from ooxml_numbering.structure.tree.restarts import place_restart
from ooxml_numbering.structure.tree.stack import Stack


def place_compound(stack: Stack, clause: Clause, number: Number) -> bool:
    """Place the clause, unless its parent is printed nowhere and has to be implied first."""
    peer = stack.peer_of(clause, number)
    if parent := _open_parent(stack, clause, number) or _closed_parent(stack, clause, number, peer):
        _place_under(stack, parent, clause, number)
    else:
        above = _level_above(stack, clause, number, peer)
        if above is None or above.last.role == "implied" or _lacks_parent(stack, clause, number, above):
            return False
        if peer is not None and peer.outer is above:
            stack.break_into(peer, clause, number)
        else:
            siblings = stack.open(above, clause, number).siblings
            siblings.prefix, siblings.regular = above.full_number, False
    return True


def implied_parent(stack: Stack, child: Clause, number: Number) -> Clause:
    above = _level_above(stack, child, number, stack.peer_of(child, number))
    core = child.marker.core
    core = core[: core.rfind(".")] if "." in core else core.rstrip("0123456789").rstrip("-‑") or core
    if above is not None:
        word, family = above.shape[:2]
    else:
        word, family = "", "decimal" if core[-1:].isdigit() or len(number.prefix) > 1 else "upperLetter"
    implied = Number(family, number.prefix[-1], number.prefix[:-1])
    marker = Marker(core, "number", word, core, "", (implied,))
    return Clause(child.paragraph, marker, implied, child.origin, 0, child.end, child.scope, None, "implied")


def _place_under(stack: Stack, parent: Level | None, clause: Clause, number: Number) -> None:
    shape = shape_of(clause.marker, number)
    for level in (*stack.open_levels(), *stack.closed_levels(shape, 3)):
        if level.shape == shape and level.outer is parent and level.intact and level.last.scope is stack.scopes.current:
            if is_first(number) and level.last.number.prefix == number.prefix:
                place_restart(stack, clause, number, level)
            else:
                stack.break_into(level, clause, number)
            return
    if is_first(number) or not place_after_run_in(stack, clause, number):
        stack.open(parent, clause, number)


def _open_parent(stack: Stack, clause: Clause, number: Number) -> Level | None:
    named = [level for level in stack.open_levels() if level.full_number == number.prefix and may_head(level, clause)]
    return min(
        (level for level in named if not _is_local_item(stack, level, clause)),
        key=lambda level: (list_depth(clause, level.last) is None, rank(level.shape) == LIMB),
        default=None,
    )


def _is_local_item(stack: Stack, level: Level, clause: Clause) -> bool:
    """Whether item 3 of a list inside clause 2.4 only seems to head 3.1, whose own heading is missing."""
    outer = stack.peer_of(clause, clause.number)
    is_inside = outer is not None and outer.depth < level.depth and set_alike(clause, outer.last)
    return is_inside and list_depth(clause, level.last) is None and not prose.reads_as_title(level.last.text)


def _closed_parent(stack: Stack, clause: Clause, number: Number, peer: Level | None) -> Level | None:
    """The clause that the prefix names, if a local list or a doubtful heading has closed it."""
    outer = peer.outer if peer else None
    if (
        peer
        and outer
        and set_alike(clause, peer.last)
        and outer.last.role == "clause"
        and len(outer.siblings.clauses) > 1
    ):
        return None
    scope = stack.scopes.current
    may_leave_scope = not stack.scopes.is_firm(scope) and (number.ordinal, *number.prefix) != (1, 1)
    for shape, levels in stack.history.items():
        for level in levels[:-4:-1] if shape[3] == len(number.prefix) - 1 else ():
            is_named = level.full_number == number.prefix and may_head(level, clause)
            if is_named and level.suspended and level.intact and (level.last.scope is scope or may_leave_scope):
                stack.resume(level, clause)
                return level
    return None


def _level_above(stack: Stack, clause: Clause, number: Number, peer: Level | None) -> Level | None:
    """The open list that the parent belongs in, going by position."""
    for level in stack.open_levels():
        in_place = peer is None or level is peer.outer
        if in_place and level.shape[3] == len(number.prefix) - 1 and may_head(level, clause):
            return level
    return None


def _lacks_parent(stack: Stack, clause: Clause, number: Number, above: Level) -> bool:
    """Whether the prefix names a parent that is not printed, and is not merely wrong."""
    if not is_first(number):
        return False
    if number.prefix < above.full_number:
        return set(number.prefix) == {1} and stack.opening(clause) in (Opening.TITLE, Opening.CAPTION)
    if above.last is stack.previous and above.broken:
        return False  # the parent's own number is the one at fault
    following = next(stack.upcoming(above.shape), None)
    return following is None or is_first(following[1]) or following[1].components > number.prefix
