"""Judge a number that goes back to its first value while a run of the same shape is open."""

from __future__ import annotations

from enum import Enum
from itertools import pairwise

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Opening
from ooxml_numbering.structure.tree.levels import (
    PLAIN,
    SUB_ITEM,
    Level,
    alike,
    list_depth,
    offset,
    outline_depth,
    rank,
    same_column,
    same_list_level,
)
from ooxml_numbering.structure.tree.parents import outer_for
from ooxml_numbering.structure.tree.stack import Stack

_PATTERN_LENGTH = 6
"""How many of a run's last clauses show what is usual in it."""
_MOST_BEFORE_CLAUSES = 10
_CAPTION_MEMORY = 40
_LONGEST_CAPTION = 2


class Restart(Enum):
    NESTED = 0  # a list inside the open clause
    FRESH = 1  # a new list beside the open one
    BROKEN = 2
    DOUBTFUL = 3


def place_restart(stack: Stack, clause: Clause, number: Number, home: Level) -> None:
    title = _instrument_title(stack, clause, number, home)
    verdict = Restart.FRESH if title else _judge(stack, clause, number, home)
    if verdict is Restart.BROKEN:
        stack.break_into(home, clause, number)
    elif verdict is Restart.DOUBTFUL:
        stack.break_into(home, clause, number, "the unnumbered line before it may be meant to open a new list")
    elif verdict is Restart.NESTED and not number.prefix:
        stack.open(outer_for(stack, clause, number, within=home), clause, number)
    else:
        for level in stack.open_levels():
            level.suspended = level.suspended or level.depth >= home.depth
        if title and _has_depth(stack, home):
            stack.scopes.open_instrument(title)
        stack.open(home.outer, clause, number)


def _instrument_title(stack: Stack, clause: Clause, number: Number, home: Level) -> Paragraph | None:
    """The title of a further document in the file, which may stand several paragraphs before its first clause."""
    if home.outer is not None or rank(home.shape) == SUB_ITEM or not same_column(clause, home.last):
        return None
    if stack.opening(clause) is Opening.NOTHING:
        return None
    title = stack.surroundings.title_between(home.last, clause)
    if title is None or (not alike(clause, home.last) and stack.resumes_later(home, number)):
        return None
    return None if _is_usual(stack, clause, home) else title


def _judge(stack: Stack, clause: Clause, number: Number, home: Level) -> Restart:
    last, previous = home.last, stack.previous
    if not same_column(clause, last):
        return Restart.FRESH if _is_left_behind(clause, home) else Restart.NESTED
    opening, kin = stack.opening(clause), alike(clause, last)
    is_mere_prose = opening is Opening.PROSE and kin and _is_spaced(stack, home, by_headings=False)
    if opening is not Opening.NOTHING and rank(home.shape) == SUB_ITEM and not is_mere_prose:
        return Restart.NESTED if not kin and stack.resumes_later(home, number) else Restart.FRESH
    if _is_deeper(clause, last) and not (kin and stack.has_child(number)):
        return Restart.NESTED
    if _is_in_own_cell(clause, home) or _has_unseen_parent(clause, last) or (outline_depth(clause, last) and not kin):
        return Restart.FRESH
    if previous is not None and stack.surroundings.offers_alternative(previous, clause):
        return Restart.BROKEN
    promised = opening is Opening.NOTHING and previous is not None and prose.is_lead_in(previous.text)
    if _is_preliminary(stack, clause, number, home):
        return Restart.FRESH
    may_be_inner = (promised or opening is Opening.LEAD_IN or not kin) and not same_list_level(clause, last)
    if may_be_inner and stack.resumes_later(home, number):
        return Restart.NESTED
    if number.prefix and kin and home.outer is not None and home.outer.last.role == "clause":
        return Restart.DOUBTFUL if opening in (Opening.LEAD_IN, Opening.TITLE) else Restart.BROKEN
    if opening is Opening.LEAD_IN:
        return Restart.NESTED if not kin and home.outer is None and _has_depth(stack, home) else Restart.FRESH
    if opening in (Opening.CAPTION, Opening.TITLE):
        return Restart.BROKEN if _is_usual(stack, clause, home) else Restart.FRESH
    if not kin and prose.reads_as_title(last.text) != prose.reads_as_title(clause.text):
        return Restart.NESTED if prose.reads_as_title(last.text) else Restart.FRESH
    if previous is not last and (promised or (opening is Opening.NOTHING and _ends_in_heading(stack))):
        return Restart.NESTED
    if (
        opening is Opening.PROSE
        and not number.prefix
        and not ((kin or stack.has_child(number)) and _is_spaced(stack, home))
    ):
        return Restart.FRESH
    return Restart.BROKEN


def _is_deeper(clause: Clause, last: Clause) -> bool:
    if same_list_level(clause, last):
        return False
    return (list_depth(clause, last) or 0) > 0 or offset(clause, last) > 0 or outline_depth(clause, last) > 0


def _is_preliminary(stack: Stack, clause: Clause, number: Number, home: Level) -> bool:
    """Whether the open run is a flat list ahead of the clauses: the parties, key terms, or the headings to come."""
    items, first = home.run.clauses, home.run.clauses[0]
    in_scope = first.scope.clauses
    if home.outer is not None or number.prefix or stack.previous is not home.last or len(items) < 2:
        return False
    if same_list_level(clause, home.last):
        return False
    if in_scope[max(0, len(in_scope) - len(items))] is not first or len(in_scope) > len(items) + _MOST_BEFORE_CLAUSES:
        return False
    between = (
        line for pair in pairwise(items[-_PATTERN_LENGTH:]) for line in stack.surroundings.written_between(*pair)
    )
    if any(line.container is first.paragraph.container for line in between):
        return False
    lists_headings = clause.text == first.text != items[1].text
    is_one_sentence = ";" in items[-2].text[-6:] and clause.text[:1].isupper() and ";" not in clause.text[-6:]
    return stack.has_child(number) or ((is_one_sentence or lists_headings) and prose.reads_as_title(clause.text))


def _ends_in_heading(stack: Stack) -> bool:
    """Whether the last clause is a heading such as "A. Common Stock", under which numbers start again."""
    top = stack.top
    return top is not None and rank(top.shape) <= PLAIN and (not top.last.text or prose.reads_as_title(top.last.text))


def _is_left_behind(clause: Clause, home: Level) -> bool:
    """Whether the open run lies in a table, a row or a cell that has ended."""
    old, new = home.last.paragraph.container, clause.paragraph.container
    if old.kind != "cell" or (new.kind == "cell" and new.outer is old):
        return False
    if new.kind != "cell" or (new.table, new.row) != (old.table, old.row):
        return True
    return len(home.run.clauses) > 1 and home.run.clauses[0].paragraph.container is old


def _is_in_own_cell(clause: Clause, home: Level) -> bool:
    """Whether the open run is a list inside one cell, and this clause is in another."""
    old = home.last.paragraph.container
    return clause.paragraph.container is not old and home.run.clauses[-2:][0].paragraph.container is old


def _has_unseen_parent(clause: Clause, last: Clause) -> bool:
    """Whether a level with no visible number stands between them, as one does to restart (a) under a definition."""
    own, earlier = clause.paragraph.label, last.paragraph.label
    if own is None or earlier is None or own.parent is None or own.parent is earlier.parent:
        return False
    return not own.parent.display or own.parent.definition.is_bullet


def _has_depth(stack: Stack, home: Level) -> bool:
    """Whether the run is a body of clauses, and not a flat list such as the parties or a cover note."""
    return len(home.run.clauses) > 1 and any(clause.parent for clause in stack.scopes.current.clauses[-200:])


def _is_spaced(stack: Stack, home: Level, *, by_headings: bool = True) -> bool:
    """Whether prose between items is usual in this run, so that it marks no end."""
    pairs = list(pairwise(home.run.clauses[-_PATTERN_LENGTH:]))
    if by_headings and pairs and prose.reads_as_title(home.last.text):
        return True
    spaced = [pair for pair in pairs if stack.surroundings.opening(*pair)[0] is not Opening.NOTHING]
    if not by_headings:  # the children of an item are no prose
        spaced = [pair for pair in spaced if stack.tree.clause_before(pair[1].paragraph.index - 1) is pair[0]]
    return len(spaced) * 2 >= len(pairs) > (0 if by_headings else 1)


def _is_usual(stack: Stack, clause: Clause, home: Level) -> bool:
    """Whether the run has gone on past such a line before, as clauses do under unnumbered captions."""
    surroundings = stack.surroundings
    between = surroundings.between(stack.previous, clause)
    written = [paragraph for paragraph in between if not prose.is_blank(paragraph)]
    if not written or len(written) > _LONGEST_CAPTION or any(map(prose.turns_page, between)):
        return False
    if not alike(clause, home.last) or not prose.reads_as_title(written[-1].text):
        return False
    passed = 0
    for earlier in home.run.clauses[1:][-_CAPTION_MEMORY:]:
        lines = surroundings.written_between(stack.tree.clause_before(earlier.paragraph.index - 1), earlier)
        passed += bool(lines) and prose.reads_as_title(lines[-1].text) and prose.look_alike(lines[-1], written[-1])
    return passed >= 2
