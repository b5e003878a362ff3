"""Find the clause under which a new list opens."""

from __future__ import annotations

from math import floor

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Opening, same_row
from ooxml_numbering.structure.cues.likeness import list_depth, offset, outline_depth
from ooxml_numbering.structure.cues.run_in import find_marker, first_child, spell_like
from ooxml_numbering.structure.cues.shapes import LIMB, PLAIN, WORDED, is_first, rank, shape_of
from ooxml_numbering.structure.tree.levels import Level
from ooxml_numbering.structure.tree.stack import Stack


def outer_for(stack: Stack, clause: Clause, number: Number, within: Level | None = None) -> Level | None:
    """The open list whose last clause is the parent. It is never outside ``within``."""
    own_rank = rank(shape_of(clause.marker, number))
    for level in stack.open_levels():
        if level is within or _holds(stack, level, clause, own_rank):
            return level
        level.suspended = True
    return None


def _holds(stack: Stack, level: Level, clause: Clause, own_rank: int) -> bool:
    """Weighs Word's list levels, then heading levels, then indents and the usual order of kinds of number."""
    last = level.last
    depth = list_depth(clause, last)
    if depth is not None and depth > 0:
        return True
    outer_rank = rank(level.shape)
    cell = last.paragraph.container
    if cell.kind == "cell" and outer_rank == LIMB and not same_row(cell, clause.paragraph.container):
        return False
    here = clause.paragraph.container
    has_left_table = here.kind != "cell" or (here.table != cell.table and here.outer is not cell)
    if cell.kind == "cell" and own_rank <= outer_rank and has_left_table:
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
