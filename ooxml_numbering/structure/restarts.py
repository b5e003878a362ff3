"""Judge a number that goes back to its first value while a run of the same shape is open."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure import prose
from ooxml_numbering.structure.between import Opening, Surroundings
from ooxml_numbering.structure.levels import Level, alike, list_depth, offset, rank, same_column, same_list_level
from ooxml_numbering.structure.stack import Stack


class Restart(Enum):
    NESTED = 0  # a list inside the open clause
    FRESH = 1  # a new list beside the open one
    BROKEN = 2


class Verdict(NamedTuple):
    restart: Restart
    doubt: str = ""
    """Why a broken restart may yet be intended."""
    title: Paragraph | None = None
    """The title of a further instrument that opens here."""


def judge_restart(clause: Clause, number: Number, home: Level, stack: Stack, surroundings: Surroundings) -> Verdict:
    last, previous = home.last, stack.previous
    if not same_column(clause, last):
        return Verdict(Restart.FRESH if _left_behind(clause, home) else Restart.NESTED)
    opening, paragraph = surroundings.opening(previous, clause)
    kin = alike(clause, last)
    deeper = (list_depth(clause, last) or 0) > 0 or (offset(clause, last) > 0 and not same_list_level(clause, last))
    if home.outer is None and not number.prefix and rank(home.shape) < 3:
        title = (
            paragraph
            if opening is Opening.TITLE
            else surroundings.title_between(last, clause)
            if opening is not Opening.NOTHING
            else None
        )
        if title is not None and not (not kin and stack.resumes_later(home, number)):
            return Verdict(Restart.FRESH, title=title if _has_depth(home, stack) else None)
    if opening is not Opening.NOTHING and rank(home.shape) == 3:
        inside = (
            deeper
            and paragraph is not None
            and paragraph.format.left > last.paragraph.format.left + last.paragraph.format.first_line + prose.TOLERANCE
            and stack.resumes_later(home, number)
        )
        return Verdict(Restart.NESTED if inside or (not kin and stack.resumes_later(home, number)) else Restart.FRESH)
    if deeper or _in_own_cell(clause, home) or _restarted_by_unseen_parent(clause, last):
        return Verdict(Restart.NESTED if deeper else Restart.FRESH)
    if previous is not None and surroundings.offers_alternative(previous, clause):
        return Verdict(Restart.BROKEN)
    promised = opening is Opening.LEAD_IN or (
        opening is Opening.NOTHING and previous is not None and prose.is_lead_in(previous.text)
    )
    if (promised or not kin) and not same_list_level(clause, last) and stack.resumes_later(home, number):
        return Verdict(Restart.NESTED)
    if opening in (Opening.LEAD_IN, Opening.CAPTION, Opening.TITLE):
        if _keeps_pattern(clause, home, opening, surroundings):
            return Verdict(Restart.BROKEN)
        return Verdict(
            Restart.NESTED
            if not kin and home.outer is None and _has_depth(home, stack) and opening is Opening.LEAD_IN
            else Restart.FRESH
        )
    if not kin and _is_heading(last) != _is_heading(clause):
        return Verdict(Restart.NESTED if _is_heading(last) else Restart.FRESH)
    if promised and previous is not last:
        return Verdict(Restart.NESTED)
    if opening is Opening.PROSE and not number.prefix:
        if not kin or not _is_spaced(home, surroundings):
            return Verdict(Restart.FRESH)
    return Verdict(Restart.BROKEN)


def _left_behind(clause: Clause, home: Level) -> bool:
    """Whether the open run lies in a table, or in a row, that has ended."""
    old, new = home.last.paragraph.container, clause.paragraph.container
    if old.kind != "cell" or (new.kind == "cell" and new.outer is old):
        return False
    return (
        new.kind != "cell"
        or new.table != old.table
        or new.row != old.row
        or new.column < old.column
        or home.run.clauses[0].paragraph.container is old
    )


def _in_own_cell(clause: Clause, home: Level) -> bool:
    """Whether the open run is a list inside one cell, or ends in a cell of several items, and this is another cell."""
    old = home.last.paragraph.container
    clauses = home.run.clauses
    return clause.paragraph.container is not old and clauses[max(0, len(clauses) - 2)].paragraph.container is old


def _restarted_by_unseen_parent(clause: Clause, last: Clause) -> bool:
    """Whether a level with no visible number stands between them, as one does to restart (a) under a definition."""
    own, earlier = clause.paragraph.label, last.paragraph.label
    if own is None or earlier is None or own.parent is None or own.parent is earlier.parent:
        return False
    return not own.parent.display or own.parent.definition.is_bullet


def _has_depth(home: Level, stack: Stack) -> bool:
    """Whether the run is a body of clauses, and not a flat list such as the parties or a cover note."""
    clauses = stack.scopes.current.clauses[-200:]
    return len(home.run.clauses) > 1 and any(clause.parent is not None for clause in clauses)


def _is_heading(clause: Clause) -> bool:
    return prose.reads_as_title(clause.text)


def _is_spaced(home: Level, surroundings: Surroundings) -> bool:
    """Whether prose between items is usual in this run, so that it marks no end."""
    clauses = home.run.clauses[-6:]
    pairs = list(zip(clauses, clauses[1:], strict=False))
    spaced = sum(bool(surroundings.written_between(earlier, later)) for earlier, later in pairs)
    return spaced * 2 >= len(pairs) > 0 or _is_heading(home.last) and len(clauses) > 1


def _keeps_pattern(clause: Clause, home: Level, opening: Opening, surroundings: Surroundings) -> bool:
    """Whether the run has gone on past the same kind of line before, as clauses do under unnumbered captions."""
    if not alike(clause, home.last) or opening is Opening.LEAD_IN:
        return False
    clauses = home.run.clauses[-5:]
    pairs = list(zip(clauses, clauses[1:], strict=False))
    return len(pairs) >= 2 and sum(
        surroundings.opening(earlier, later)[0] is opening for earlier, later in pairs
    ) * 2 > len(pairs)
