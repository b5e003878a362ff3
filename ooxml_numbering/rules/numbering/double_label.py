"""A paragraph that carries two labels: a typed one left behind when automatic numbering was applied."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.numbers.markers import Found, MarkerGrammar
from ooxml_numbering.rules.numbering.shared import clause_finding, related
from ooxml_numbering.structure.cues.run_in import find_marker
from ooxml_numbering.structure.cues.shapes import follows, is_first
from ooxml_numbering.structure.verdicts.labels import is_firm

_MOST_FINDINGS = 3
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
        may_be_label = clause.marker.word or _LABEL_LIKE.match(text, clause.end)
        if not may_be_label or not (found := markers.leading(text, clause.end)):
            continue
        following = clauses[position + 1] if position + 1 < len(clauses) else None
        if second := _second_label(clause, found, following, markers.vocabulary):
            last = stretches[-1][-1] if stretches else None
            if last is None or last.position + 1 != position or last.clause.parent is not clause.parent:
                stretches.append([])
            stretches[-1].append(SecondLabel(position, clause, second))
    leftovers = list(filter(_is_leftover, stretches))
    firm = [stretch for stretch in leftovers if _is_like_label(stretch[0])]
    if len(firm) > _MOST_FINDINGS:  # numbering was applied over a whole typed text
        leftovers = [list(chain(*firm)), *(stretch for stretch in leftovers if not _is_like_label(stretch[0]))]
    yield from map(_finding, leftovers)


def _second_label(clause: Clause, found: Found, following: Clause | None, vocabulary: Vocabulary) -> Clause | None:
    """The typed marker as a clause, unless it is no label or opens a list in earnest."""
    marker, start, end = found
    if marker.kind != "number" or (following is not None and following.paragraph is clause.paragraph):
        return None
    second = Clause(clause.paragraph, marker, marker.readings[0], "typed", start, end, clause.scope)
    if clause.origin == "typed" and clause.marker.word and not marker.word:
        return None  # Art. 1. 1. opens its first paragraph
    if _repeats(clause, second):
        return second
    is_initial = marker.brackets == "." and len(marker.core) == 1 and marker.core.isupper()
    is_area_code = second.number.ordinal >= 100  # (171) 555-2222
    if is_initial or is_area_code or marker.word or clause.role == "heading" or not second.text or not is_firm(second):
        return None
    child = following if following is not None and following.parent is clause else None
    for number in marker.readings:
        runs_inline = find_marker(
            clause.paragraph.text, second, number._replace(ordinal=number.ordinal + 1), vocabulary, end
        )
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


def _is_like_label(label: SecondLabel) -> bool:
    _, clause, second = label
    same_depth = len(second.number.prefix) == len(clause.number.prefix)
    return _repeats(clause, second) or second.marker.brackets.endswith(")") or (same_depth and not clause.label_in_text)


def _finding(stretch: list[SecondLabel]) -> Finding:
    (_, clause, second), *others = stretch
    also = f" So do {len(others)} later clauses." if len(others) > 1 else " So does the next clause." if others else ""
    return clause_finding(
        clause,
        "duplicate",
        "error",
        f"{clause.citation} has a second number, a typed “{second.label}”.{also}",
        doubt="" if _is_like_label(stretch[0]) else "the second number may cite another document",
        span=(second.start, second.end),
        expected=clause.citation,
        fault=SecondLabels(stretch),
        cause="A typed number was left in the text when the paragraph was numbered.",
        advice=f"Delete the typed “{second.label}”.",
        related=tuple(
            related(other.clause, f"Also {other.clause.citation} has a typed “{other.second.label}”.")
            for other in others
        ),
    )
