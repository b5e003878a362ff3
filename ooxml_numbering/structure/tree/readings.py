"""Decide how a marker that continues no run is to be read, and whether it is a label at all."""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.prose import reads_as_title
from ooxml_numbering.structure.tree.candidates import is_firm, is_tabbed
from ooxml_numbering.structure.tree.levels import alike, is_first, may_head, offset, opens_by_convention, shape_of
from ooxml_numbering.structure.tree.stack import Stack

NEAR = 3
"""A slip puts a number out by no more than this."""


def likeliest_reading(stack: Stack, clause: Clause) -> Number:
    """The reading that needs the smallest slip: (c) is a letter after (a), and (v) a numeral after (iii)."""
    readings = clause.marker.readings
    if len(readings) == 1:
        return readings[0]
    first_components = {level.full_number[0] for level in stack.open_levels() if may_head(level, clause)}

    def slip(number: Number) -> tuple[bool, float]:
        size = 2 if opens_by_convention(number) else max(0, number.ordinal - 1)
        if home := stack.home(clause, number):
            size = min(size, abs(number.ordinal - 1 - home.last.number.ordinal) + 2 * bool(offset(clause, home.last)))
        resumes = any(
            level.is_continued_by(number) for level in stack.closed_levels(shape_of(clause.marker, number), 2)
        )
        is_orphan = bool(number.prefix) and number.prefix[0] not in first_components and not resumes
        return is_orphan, (min(size, 1.5) if resumes else size) - 2 * stack.has_successor(clause, number)

    return min(readings, key=slip)


def is_label(stack: Stack, clause: Clause, number: Number) -> bool:
    if clause.origin == "automatic" or clause.role == "implied" or stack.has_child(number):
        return True
    if clause.paragraph.traits & Trait.WRAPPED:
        return is_first(number) and bool(clause.marker.brackets) and stack.has_successor(clause, number)
    home = stack.home(clause, number)
    at_home = home is not None and alike(clause, home.last)
    has_parent = bool(number.prefix) and any(level.full_number == number.prefix for level in stack.open_levels())
    if is_firm(clause):
        if at_home or has_parent or not stack.tree.clauses or stack.has_successor(clause, number):
            return True
        if number.prefix:
            return is_tabbed(clause) or len(number.prefix) > 1 or bool(clause.marker.brackets or clause.marker.word)
        if clause.marker.word:
            return is_first(number) or reads_as_title(clause.text) or not clause.text
        return home is not None or 0 < number.ordinal <= NEAR
    in_cell = clause.paragraph.container.kind == "cell"
    in_sequence = stack.has_successor(clause, number)
    if is_first(number) and (in_sequence or (has_parent and not in_cell)):
        return True
    if home is None or not at_home or clause.marker.brackets != home.last.marker.brackets:
        return False
    close = abs(number.ordinal - home.last.number.ordinal) <= NEAR and number.prefix == home.last.number.prefix
    if in_cell and not clause.marker.brackets:
        return close and len(home.run.clauses) > 2 and (in_sequence or not clause.text)
    established = len(home.run.clauses) > 1 and bool(clause.marker.brackets or number.prefix or is_tabbed(clause))
    return (close and in_sequence) or (established and number.ordinal > 0 and (close or is_first(number)))
