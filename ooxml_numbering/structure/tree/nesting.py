"""Give each candidate its place: carrying on a run, opening one, or breaking one.

A restart that its surroundings account for opens a new run. Any other stays in the old run, where the sequence
checker will find it.
"""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.structure.tree.carrying_on import carry_on, resume
from ooxml_numbering.structure.tree.compound_numbers import implied_parent, place_compound
from ooxml_numbering.structure.tree.readings import is_label, likeliest_reading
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
    number = likeliest_reading(stack, clause)
    if resume(stack, clause, number) or not is_label(stack, clause, number):
        return
    if not number.prefix:
        place_simple(stack, clause, number)
    elif not place_compound(stack, clause, number):
        _place(stack, implied_parent(stack, clause, number))
        stack.open(stack.top, clause, number)
