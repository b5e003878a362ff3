"""Place a number that goes back to its first value while a list of the same shape is open."""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.likeness import same_column
from ooxml_numbering.structure.cues.shapes import LIMB, rank
from ooxml_numbering.structure.tree.levels import Level
from ooxml_numbering.structure.tree.parents import outer_for
from ooxml_numbering.structure.tree.stack import Stack
from ooxml_numbering.structure.verdicts.restarts import Restart, judge_restart

_INNER = frozenset({"deeper", "inner_list", "under_heading", "other_digits", "old_list_resumes"})
_AFTER_TEXT = frozenset({"prose", "lead_in", "caption", "title"})


def place_restart(stack: Stack, clause: Clause, number: Number, level: Level) -> None:
    """A fault stays in the old list, for the sequence checker to find. Any other restart opens a list."""
    last, previous = level.last, stack.previous or level.last
    resumes = stack.resumes_later(level, number)
    ahead = stack.has_child(number), resumes, stack.has_successor(clause, number)
    decision = stack.tree.record(
        clause, judge_restart(Restart(clause, level.siblings, previous, *ahead), stack.surroundings)
    )
    if decision.outcome == "error":
        stack.break_into(level, clause, number)
        return
    facts = set(decision.facts)
    is_outermost = level.outer is None and rank(level.shape) != LIMB and same_column(clause, last)
    opens_text = is_outermost and "title" in facts and not (resumes and "set_alike" not in facts)
    if not opens_text and not number.prefix and _is_inner(stack, clause, level, facts):
        opened = stack.open(outer_for(stack, clause, number, within=level), clause, number)
    else:
        for each in stack.open_levels():
            each.suspended = each.suspended or each.depth >= level.depth
        if opens_text and _has_depth(stack, level) and (title := stack.surroundings.title_between(last, clause)):
            stack.scopes.open_instrument(title)
        opened = stack.open(level.outer, clause, number)
    if decision.outcome == "info":
        opened.siblings.restarts_after = last


def _is_inner(stack: Stack, clause: Clause, level: Level, facts: set[str]) -> bool:
    """Whether the new list lies inside the open clause, and not beside it."""
    if not same_column(clause, level.last):
        return not _is_left_behind(clause, level)
    if rank(level.shape) == LIMB and facts & _AFTER_TEXT:
        return "inner_list" in facts and "set_alike" not in facts
    if "other_container" in facts or "unseen_parent" in facts or "other_heading_level" in facts:
        return "deeper" in facts
    return bool(facts & _INNER)


def _is_left_behind(clause: Clause, level: Level) -> bool:
    """Whether the open list lies in a table, a row or a cell that has ended."""
    old, new = level.last.paragraph.container, clause.paragraph.container
    if old.kind != "cell" or (new.kind == "cell" and new.outer is old):
        return False
    if new.kind != "cell" or (new.table, new.row) != (old.table, old.row):
        return True
    return len(level.siblings.clauses) > 1 and level.siblings.clauses[0].paragraph.container is old


def _has_depth(stack: Stack, level: Level) -> bool:
    """Whether the list is a body of clauses, and not a flat list such as the parties or a cover note."""
    return len(level.siblings.clauses) > 1 and any(clause.parent for clause in stack.scopes.current.clauses[-200:])
