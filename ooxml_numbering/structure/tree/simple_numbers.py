"""Place a number such as 4. or (c), which prints no parent and continues no list."""

from __future__ import annotations

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.between import Opening
from ooxml_numbering.structure.cues.likeness import (
    list_depth,
    offset,
    outline_depth,
    same_column,
    same_list_level,
    set_alike,
)
from ooxml_numbering.structure.cues.prose import reads_as_title
from ooxml_numbering.structure.cues.shapes import (
    LIMB,
    NEAR,
    PLAIN,
    is_first,
    is_near,
    opens_by_convention,
    rank,
    shape_of,
)
from ooxml_numbering.structure.tree.levels import Level
from ooxml_numbering.structure.tree.parents import outer_for, place_after_run_in
from ooxml_numbering.structure.tree.restarts import place_restart
from ooxml_numbering.structure.tree.stack import Stack
from ooxml_numbering.structure.verdicts.labels import is_firm


def place_simple(stack: Stack, clause: Clause, number: Number) -> None:
    peer = stack.peer_of(clause, number)
    if is_first(number):
        if peer is None:
            stack.open(outer_for(stack, clause, number), clause, number)
        else:
            place_restart(stack, clause, number, peer)
    elif opens_by_convention(number) and (peer is None or not is_near(number, peer.last.number)):
        stack.open(outer_for(stack, clause, number), clause, number).siblings.may_open_late = True
    elif peer is not None and _is_member(clause, number, peer) and not _opens_own_list(stack, clause, number, peer):
        stack.break_into(peer, clause, number)
    elif respelled := _respelled_list(stack, clause, number):
        stack.extend(respelled, clause, number)
        if rank(respelled.shape) == LIMB:  # the next is likelier to be spelled like the last than like the first
            respelled.shape = shape_of(clause.marker, number)
    elif not place_after_run_in(stack, clause, number):
        if broken := _broken_list(stack, clause, number, peer):
            stack.break_into(broken, clause, number)
        else:
            stack.open(outer_for(stack, clause, number), clause, number)


def _is_member(clause: Clause, number: Number, level: Level) -> bool:
    """A heading's word, style or rare kind of numeral tells its series, however carelessly it is set."""
    is_rare = rank(level.shape) == PLAIN and number.family != "decimal" and "Letter" not in number.family
    own, last = clause.paragraph.format, level.last.paragraph.format
    same_heading_style = own.outline_level is not None and own.style_id == last.style_id
    is_told = bool(clause.marker.word) or is_rare or (same_heading_style and number.ordinal > level.last.number.ordinal)
    return set_alike(clause, level.last) or (is_told and is_near(number, level.last.number))


def _respelled_list(stack: Stack, clause: Clause, number: Number) -> Level | None:
    """The list that the clause continues with other brackets or another word: (a), (b), c)."""
    for level in stack.open_levels():
        last = level.last
        in_line = same_list_level(clause, last) or (same_column(clause, last) and not offset(clause, last))
        same_kind = clause.marker.word == last.marker.word or (set_alike(clause, last) and reads_as_title(clause.text))
        if level.is_continued_by(number) and in_line and same_kind and is_firm(clause):
            return level
    return None


def _broken_list(stack: Stack, clause: Clause, number: Number, peer: Level | None) -> Level | None:
    """The list, open or lately closed, of which the clause is a misnumbered member."""
    for level in stack.closed_levels(shape_of(clause.marker, number), 4):
        close = is_near(number, level.last.number)
        if close and level.intact and level.last.scope is stack.scopes.current and _is_member(clause, number, level):
            return level
    if peer is None or not same_column(clause, peer.last) or _opens_own_list(stack, clause, number, peer):
        return None
    if stack.has_child(number) and peer.outer is None:
        return peer
    is_slip = 0 <= number.ordinal - peer.last.number.ordinal <= NEAR
    deeper = (offset(clause, peer.last) > 0 and not is_slip) or (list_depth(clause, peer.last) or 0) > 0
    return None if deeper or outline_depth(clause, peer.last) else peer


def _opens_own_list(stack: Stack, clause: Clause, number: Number, level: Level) -> bool:
    """Whether a lead-in of its own makes this the late first item of a new list."""
    if rank(level.shape) != LIMB or number.ordinal > level.last.number.ordinal:
        return False
    surroundings = stack.surroundings
    return (
        stack.opening(clause) is Opening.LEAD_IN
        and not starts_small(surroundings.written_between(stack.previous, clause)[-1].text)
        and not surroundings.offers_alternative(level.last, clause)
    )
