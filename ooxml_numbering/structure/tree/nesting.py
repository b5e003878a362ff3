"""Give each candidate its place: carrying on a list, opening one, or breaking one."""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.between import Opening
from ooxml_numbering.structure.cues.likeness import offset
from ooxml_numbering.structure.cues.shapes import PLAIN, is_first, is_near, opens_by_convention, rank, shape_of
from ooxml_numbering.structure.tree.compound_numbers import implied_parent, place_compound
from ooxml_numbering.structure.tree.levels import Level, may_head
from ooxml_numbering.structure.tree.next_numbers import carry_on, resume
from ooxml_numbering.structure.tree.simple_numbers import place_simple
from ooxml_numbering.structure.tree.stack import Stack


def place_all(stack: Stack) -> None:
    for position, clause in enumerate(stack.candidates):
        stack.position = position
        if clause.role == "heading":
            for level in stack.open_levels():
                level.suspended = True
            stack.scopes.open_heading(clause)
            stack.top, stack.previous = None, clause
        elif clause.label_in_text or not _place_by_list(stack, clause):
            _place(stack, clause)


def _place_by_list(stack: Stack, clause: Clause) -> bool:
    """The usual case, kept short: Word's own list and the printed number agree."""
    label, number, level = clause.paragraph.label, clause.number, stack.top
    if label is None or level is None:
        return False
    if number.ordinal == 1:
        above = level.last
        if label.parent is None or label.parent is not above.paragraph.label or above.role != "clause":
            return False
        if number.prefix and number.prefix != level.full_number:
            return False
        stack.open(level, clause, number)
        return True
    while level is not None:
        last = level.last
        earlier = last.paragraph.label
        if earlier is not None and earlier.definition is label.definition and last.role == "clause":
            if last.number.ordinal + 1 != number.ordinal or last.number.prefix != number.prefix:
                return False
            stack.extend(level, clause, number)
            return True
        level = level.outer
    return False


def _place(stack: Stack, clause: Clause) -> None:
    if carry_on(stack, clause):
        return
    number = _likeliest_reading(stack, clause)
    if resume(stack, clause, number) or not stack.is_label(clause, number, _likeliest_list(stack, clause, number)):
        return
    if not number.prefix:
        place_simple(stack, clause, number)
    elif not place_compound(stack, clause, number):
        _place(stack, implied_parent(stack, clause, number))
        stack.open(stack.top, clause, number)


def _likeliest_reading(stack: Stack, clause: Clause) -> Number:
    """The reading that needs the smallest slip: (c) is a letter after (a), and (v) a numeral after (iii)."""
    readings = clause.marker.readings
    if len(readings) == 1:
        return readings[0]
    first_components = {level.full_number[0] for level in stack.open_levels() if may_head(level, clause)}

    def slip(number: Number) -> tuple[bool, float]:
        is_followed = stack.has_successor(clause, number)
        size = 2 * (not is_followed) if opens_by_convention(number) else max(0, number.ordinal - 1)
        if is_first(number) and not is_followed and _is_unannounced(stack, clause):
            size = 1.5
        if peer := stack.peer_of(clause, number):
            size = min(size, abs(number.ordinal - 1 - peer.last.number.ordinal) + 2 * bool(offset(clause, peer.last)))
        resumes = any(
            level.is_continued_by(number) for level in stack.closed_levels(shape_of(clause.marker, number), 2)
        )
        is_orphan = not resumes and bool(number.prefix) and number.prefix[0] not in first_components
        return is_orphan, (min(size, 1.5) if resumes else size) - 2 * is_followed

    return min(readings, key=slip)


def _is_unannounced(stack: Stack, clause: Clause) -> bool:
    """Whether it comes straight after a limb that has ended, as (i) does after "(g) rent; and"."""
    previous = stack.previous
    return previous is not None and ";" in previous.text[-6:] and stack.opening(clause) is Opening.NOTHING


def _likeliest_list(stack: Stack, clause: Clause, number: Number) -> Level | None:
    """An open list of its shape, or else the headings that the clauses under them have closed."""
    shape = shape_of(clause.marker, number)
    closed = stack.closed_levels(shape, 1) if rank(shape) <= PLAIN else []
    return stack.peer_of(clause, number) or next((each for each in closed if is_near(number, each.last.number)), None)
