"""A paragraph that carries two labels: a typed one left behind when automatic numbering was applied."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.numbers.markers import Found, MarkerGrammar
from ooxml_numbering.rules.numbering.shared import finding_at, related
from ooxml_numbering.structure.cues.run_in import find_marker
from ooxml_numbering.structure.tree.candidates import is_firm
from ooxml_numbering.structure.tree.levels import follows, is_first

_LABEL_LIKE = re.compile(r"\s*+\[?(?:[(（]|\w{1,5}+[.)、]|\d++\t)")


class SecondLabel(NamedTuple):
    """A clause, and the typed label that follows its own."""

    position: int
    """Among the tree's clauses."""
    clause: Clause
    second: Clause


class SecondLabels(NamedTuple):
    """The fault: siblings in a row that all have one."""

    labels: list[SecondLabel]


def double_labels(tree: ClauseTree, markers: MarkerGrammar) -> Iterator[Finding]:
    """One finding for each stretch of siblings that all have a second label."""
    stretches: list[list[SecondLabel]] = []
    clauses = tree.clauses
    for position, clause in enumerate(clauses):
        text = clause.paragraph.text
        if "\n" in text and position + 1 < len(clauses):
            yield from _after_line_break(clause, clauses[position + 1], markers)
        may_be_label = clause.marker.word or _LABEL_LIKE.match(text, clause.end)
        if not may_be_label or not (found := markers.leading(text, clause.end)):
            continue
        if second := _second_label(clause, found, clauses[position + 1] if position + 1 < len(clauses) else None):
            last = stretches[-1][-1] if stretches else None
            if last is None or last.position + 1 != position or last.clause.parent is not clause.parent:
                stretches.append([])
            stretches[-1].append(SecondLabel(position, clause, second))
    yield from (_finding(stretch) for stretch in stretches if _is_leftover(stretch))


def _second_label(clause: Clause, found: Found, following: Clause | None) -> Clause | None:
    """The typed marker as a clause, unless it is no label or opens a list in earnest."""
    marker, start, end = found
    if marker.kind != "number" or (following is not None and following.paragraph is clause.paragraph):
        return None
    second = Clause(clause.paragraph, marker, marker.readings[0], "typed", start, end, clause.scope)
    if _repeats(clause, second):
        return second
    is_initial = marker.brackets == "." and len(marker.core) == 1 and marker.core.isupper()
    is_area_code = second.number.ordinal >= 100  # (171) 555-2222
    if is_initial or is_area_code or marker.word or clause.role == "heading" or not second.text or not is_firm(second):
        return None
    child = following if following is not None and following.parent is clause else None
    for number in marker.readings:
        runs_inline = find_marker(clause.paragraph.text, second, number._replace(ordinal=number.ordinal + 1), end)
        if runs_inline or (child is not None and follows(number, child.number)):
            return None
    return second


def _repeats(clause: Clause, second: Clause) -> bool:
    own, typed = clause.marker, second.marker
    if typed.core != own.core or typed.word not in ("", own.word):
        return False
    return (
        bool(typed.word or second.number.prefix)
        or typed.brackets == (own.brackets or ".")
        or (not typed.brackets and is_firm(second))
    )


def _is_leftover(stretch: list[SecondLabel]) -> bool:
    _, clause, second = stretch[0]
    if _repeats(clause, second):
        return True
    if len(stretch) == 1:
        return not any(map(is_first, second.marker.readings))  # a lone first limb is no fault
    return all(
        any(follows(earlier, later) for earlier in one.second.marker.readings for later in other.second.marker.readings)
        for one, other in pairwise(stretch)
    )


def _finding(stretch: list[SecondLabel]) -> Finding:
    _, clause, second = stretch[0]
    same_depth = len(second.number.prefix) == len(clause.number.prefix)
    like_label = (
        _repeats(clause, second) or second.marker.brackets.endswith(")") or (same_depth and not clause.label_in_text)
    )
    others = stretch[1:]
    also = f" So do the next {len(others)}." if len(others) > 1 else " So does the next clause." if others else ""
    return finding_at(
        clause,
        "duplicate",
        "error",
        f"{clause.citation} has a second number, a typed “{second.label}”.{also}",
        doubt="" if like_label else "the second number may cite another document",
        span=(second.start, second.end),
        expected=clause.citation,
        fault=SecondLabels(stretch),
        cause="A typed number was left in the text when the paragraph was numbered.",
        advice=f"Delete the typed “{second.label}”.",
        related=tuple(related(other.clause, f"It also has a typed “{other.second.label}”.") for other in others),
    )


def _after_line_break(clause: Clause, following: Clause, markers: MarkerGrammar) -> Iterator[Finding]:
    """A number typed after a line break, which the list does not count and so gives to the next clause too."""
    if following.origin != "automatic" or following.parent is not clause.parent:
        return
    last_line = clause.text.rpartition("\n")
    found = markers.leading(last_line[2]) if last_line[1] else None
    if found and found.marker.text == following.label:
        yield finding_at(
            following,
            "duplicate",
            "error",
            f"{following.citation} is used twice: it is also typed inside {clause.citation}, after a line break.",
            cause="A line break (Shift+Enter) does not start a new paragraph, so Word's list does not count that line.",
            advice="Replace the line break with a paragraph break, and delete the typed number.",
            related=(related(clause, "The typed number is in this clause."),),
        )
