"""Give each candidate its place. One that continues no list opens a new one, or breaks into an old one.

A number such as 4.2 is nested by position and not by its prefix; otherwise a 1.1 inside clause 10 would be filed under
clause 1.
"""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.structure.cues.between import Opening, same_row
from ooxml_numbering.structure.cues.likeness import (
    LIMB,
    NEAR,
    PLAIN,
    is_first,
    is_near,
    list_depth,
    offset,
    opens_by_convention,
    outline_depth,
    rank,
    same_column,
    same_list_level,
    set_alike,
    shape_of,
)
from ooxml_numbering.structure.cues.prose import reads_as_title
from ooxml_numbering.structure.tree.continuing import carry_on, resume
from ooxml_numbering.structure.tree.stack import Stack, TreeList, may_head, open_list, place_after_run_in
from ooxml_numbering.structure.verdicts.labels import lookalike
from ooxml_numbering.structure.verdicts.restarts import judge_restart

_INNER = frozenset({"deeper", "inner_list", "under_heading", "other_digits", "old_list_resumes"})
_AFTER_TEXT = frozenset({"prose", "lead_in", "caption", "title"})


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
        is_under = (
            label.parent is not None and label.parent is level.last.paragraph.label and level.last.role == "clause"
        )
        if is_child := is_under and number.prefix in ((), level.full_number):
            stack.open(level, clause, number)
        return is_child
    while level is not None:
        earlier, last = level.last.paragraph.label, level.last.number
        if earlier is not None and earlier.definition is label.definition and level.last.role == "clause":
            if is_next := last.ordinal + 1 == number.ordinal and last.prefix == number.prefix:
                stack.extend(level, clause, number)
            return is_next
        level = level.outer
    return False


def _place(stack: Stack, clause: Clause) -> None:
    if carry_on(stack, clause):
        return
    number = _likeliest_reading(stack, clause)
    if resume(stack, clause, number) or not stack.is_label(clause, number, _likeliest_list(stack, clause, number)):
        return
    place = _place_compound if number.prefix else _place_simple
    place(stack, clause, number)


def _likeliest_reading(stack: Stack, clause: Clause) -> Number:
    """The reading that needs the smallest slip: (c) is a letter after (a), and (v) a numeral after (iii)."""
    readings = clause.marker.readings
    if len(readings) == 1:
        return readings[0]
    first_components = {level.full_number[0] for level in stack.open_levels() if may_head(level, clause)}
    after_limb = stack.previous and ";" in stack.previous.text[-6:] and stack.opening(clause) is Opening.NOTHING

    def slip(number: Number) -> tuple[bool, float]:
        is_followed = stack.has_successor(clause, number)
        size = 2 * (not is_followed) if opens_by_convention(number) else max(0, number.ordinal - 1)
        if is_first(number) and not is_followed and after_limb:  # (i) after "(g) rent; and" opens no list
            size = 1.5
        if peer := stack.peer_of(clause, number):
            size = min(size, abs(number.ordinal - 1 - peer.last.number.ordinal) + 2 * bool(offset(clause, peer.last)))
        closed = stack.closed_levels(shape_of(clause.marker, number), 2)
        resumes = any(level.is_continued_by(number) for level in closed)
        is_orphan = not resumes and bool(number.prefix) and number.prefix[0] not in first_components
        return is_orphan, (min(size, 1.5) if resumes else size) - 2 * is_followed

    return min(readings, key=slip)


def _likeliest_list(stack: Stack, clause: Clause, number: Number) -> TreeList | None:
    """An open list of its shape, or else the headings that the clauses under them have closed."""
    shape = shape_of(clause.marker, number)
    closed = stack.closed_levels(shape, 1) if rank(shape) <= PLAIN else []
    return stack.peer_of(clause, number) or next((each for each in closed if is_near(number, each.last.number)), None)


def _place_simple(stack: Stack, clause: Clause, number: Number) -> None:
    """A number such as 4. or (c), which prints no parent and continues no list."""
    peer = stack.peer_of(clause, number)
    if is_first(number) and peer is not None:
        _place_restart(stack, clause, number, peer)
    elif is_first(number):
        open_list(stack, clause, number)
    elif opens_by_convention(number) and (peer is None or not is_near(number, peer.last.number)):
        open_list(stack, clause, number).siblings.may_open_late = True
    elif peer is not None and _is_member(clause, number, peer):
        stack.break_into(peer, clause, number)
    elif respelled := _respelled_list(stack, clause, number):
        stack.extend(respelled, clause, number)
        if rank(respelled.shape) == LIMB:  # the next is likelier to be spelled like the last than like the first
            respelled.shape = shape_of(clause.marker, number)
    elif not place_after_run_in(stack, clause, number):
        if broken := _broken_list(stack, clause, number, peer):
            stack.break_into(broken, clause, number)
        else:
            open_list(stack, clause, number)


def _is_member(clause: Clause, number: Number, level: TreeList) -> bool:
    """A heading's word or style tells its series, however carelessly it is set."""
    own, last = clause.paragraph.format, level.last.paragraph.format
    same_heading_style = own.outline_level is not None and own.style_id == last.style_id
    is_told = bool(clause.marker.word) or (same_heading_style and number.ordinal > level.last.number.ordinal)
    return set_alike(clause, level.last) or (is_told and is_near(number, level.last.number))


def _respelled_list(stack: Stack, clause: Clause, number: Number) -> TreeList | None:
    """The list that the clause continues with other brackets or another word: (a), (b), c)."""
    for level in stack.open_levels():
        last = level.last
        in_line = same_list_level(clause, last) or (same_column(clause, last) and not offset(clause, last))
        same_kind = clause.marker.word == last.marker.word or (set_alike(clause, last) and reads_as_title(clause.text))
        if level.is_continued_by(number) and in_line and same_kind and not lookalike(clause):
            return level
    return None


def _broken_list(stack: Stack, clause: Clause, number: Number, peer: TreeList | None) -> TreeList | None:
    """The list, open or lately closed, of which the clause is a misnumbered member."""
    for level in stack.closed_levels(shape_of(clause.marker, number), 4):
        close = is_near(number, level.last.number)
        if close and level.intact and level.last.scope is stack.scopes.current and _is_member(clause, number, level):
            return level
    if peer is None or not same_column(clause, peer.last):
        return None
    if stack.has_child(number) and peer.outer is None:
        return peer
    is_slip = 0 <= number.ordinal - peer.last.number.ordinal <= NEAR
    deeper = (offset(clause, peer.last) > 0 and not is_slip) or (list_depth(clause, peer.last) or 0) > 0
    return None if deeper or outline_depth(clause, peer.last) else peer


def _place_compound(stack: Stack, clause: Clause, number: Number) -> None:
    """A number such as 4.2. If its parent is printed nowhere, one is implied."""
    peer = stack.peer_of(clause, number)
    above = _level_above(stack, clause, number, peer)
    if parent := _open_parent(stack, clause, number) or _closed_parent(stack, clause, number, peer):
        _place_under(stack, parent, clause, number)
    elif above is None or above.last.role == "implied" or _lacks_parent(stack, clause, number, above):
        _place(stack, _implied_parent(clause, number, above))
        stack.open(stack.top, clause, number)
    elif peer is not None and peer.outer is above:
        stack.break_into(peer, clause, number)
    else:
        siblings = stack.open(above, clause, number).siblings
        siblings.prefix, siblings.regular = above.full_number, False


def _implied_parent(child: Clause, number: Number, above: TreeList | None) -> Clause:
    core = child.marker.core
    core = core[: core.rfind(".")] if "." in core else core.rstrip("0123456789").rstrip("-‑") or core
    word, family = above.shape[:2] if above else ("", "decimal" if core[-1:].isdigit() else "upperLetter")
    implied = Number(family, number.prefix[-1], number.prefix[:-1])
    marker = Marker(core, "number", word, core, "", (implied,))
    return Clause(child.paragraph, marker, implied, child.origin, 0, child.end, child.scope, None, "implied")


def _place_under(stack: Stack, parent: TreeList | None, clause: Clause, number: Number) -> None:
    shape = shape_of(clause.marker, number)
    for level in (*stack.open_levels(), *stack.closed_levels(shape, 3)):
        if level.shape == shape and level.outer is parent and level.intact and level.last.scope is stack.scopes.current:
            if is_first(number) and level.last.number.prefix == number.prefix:
                _place_restart(stack, clause, number, level)
            else:
                stack.break_into(level, clause, number)
            return
    if is_first(number) or not place_after_run_in(stack, clause, number):
        stack.open(parent, clause, number)


def _open_parent(stack: Stack, clause: Clause, number: Number) -> TreeList | None:
    named = [level for level in stack.open_levels() if level.full_number == number.prefix and may_head(level, clause)]
    return min(
        (level for level in named if not _is_local_item(stack, level, clause)),
        key=lambda level: (list_depth(clause, level.last) is None, rank(level.shape) == LIMB),
        default=None,
    )


def _is_local_item(stack: Stack, level: TreeList, clause: Clause) -> bool:
    """Whether item 3 of a list inside clause 2.4 only seems to head 3.1, whose own heading is missing."""
    outer = stack.peer_of(clause, clause.number)
    is_inside = outer is not None and outer.depth < level.depth and set_alike(clause, outer.last)
    return is_inside and list_depth(clause, level.last) is None and not reads_as_title(level.last.text)


def _closed_parent(stack: Stack, clause: Clause, number: Number, peer: TreeList | None) -> TreeList | None:
    """The clause that the prefix names, if a local list or a doubtful heading has closed it."""
    outer = peer.outer if peer else None
    if peer and outer and outer.last.role == "clause" and outer.siblings.clauses[1:] and set_alike(clause, peer.last):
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


def _level_above(stack: Stack, clause: Clause, number: Number, peer: TreeList | None) -> TreeList | None:
    """The open list that the parent belongs in, going by position."""
    in_place = (level for level in stack.open_levels() if peer is None or level is peer.outer)
    return next((each for each in in_place if each.shape[3] == len(number.prefix) - 1 and may_head(each, clause)), None)


def _lacks_parent(stack: Stack, clause: Clause, number: Number, above: TreeList) -> bool:
    """Whether the prefix names a parent that is not printed, and is not merely wrong."""
    if not is_first(number):
        return False
    if number.prefix < above.full_number:
        return set(number.prefix) == {1} and stack.opening(clause) in (Opening.TITLE, Opening.CAPTION)
    if above.last is stack.previous and above.broken:
        return False  # the parent's own number is the one at fault
    following = next(stack.upcoming(above.shape), None)
    return following is None or is_first(following[1]) or following[1].components > number.prefix


def _place_restart(stack: Stack, clause: Clause, number: Number, level: TreeList) -> None:
    """A fault stays in the old list, for the sequence checker to find. Any other restart opens a list."""
    last, resumes = level.last, stack.resumes_later(level, number)
    decision = judge_restart(
        clause,
        level.siblings,
        stack.previous or last,
        stack.surroundings,
        has_child=stack.has_child(number),
        resumes=resumes,
        has_successor=stack.has_successor(clause, number),
    )
    stack.tree.record(clause, decision)
    if decision.outcome == "error":
        stack.break_into(level, clause, number)
        return
    facts = set(decision.facts)
    is_outermost = level.outer is None and rank(level.shape) != LIMB and same_column(clause, last)
    opens_text = is_outermost and "title" in facts and not (resumes and "set_alike" not in facts)
    if not opens_text and not number.prefix and _is_inner(clause, level, facts):
        opened = open_list(stack, clause, number, within=level)
    else:
        for each in stack.open_levels():
            each.suspended = each.suspended or each.depth >= level.depth
        # A flat list, such as the parties or a cover note, is no body that a further instrument could follow.
        is_body = len(level.siblings.clauses) > 1 and any(each.parent for each in stack.scopes.current.clauses[-200:])
        if opens_text and is_body and (title := stack.surroundings.title_between(last, clause)):
            stack.scopes.open_instrument(title)
        opened = stack.open(level.outer, clause, number)
    if decision.outcome == "info":
        opened.siblings.restarts_after = last


def _is_inner(clause: Clause, level: TreeList, facts: set[str]) -> bool:
    """Whether the new list lies inside the open clause, and not beside it."""
    if not same_column(clause, level.last):
        return not _is_left_behind(clause, level)
    if rank(level.shape) == LIMB and facts & _AFTER_TEXT:
        return "inner_list" in facts and "set_alike" not in facts
    if facts & {"other_container", "unseen_parent", "other_heading_level"}:
        return "deeper" in facts
    return bool(facts & _INNER)


def _is_left_behind(clause: Clause, level: TreeList) -> bool:
    """Whether the open list lies in a table, a row or a cell that has ended."""
    old, new = level.last.paragraph.container, clause.paragraph.container
    if not same_row(old, new):
        return old.kind == "cell" and new.outer is not old
    return len(level.siblings.clauses) > 1 and level.siblings.clauses[0].paragraph.container is old
