"""A paragraph that carries two labels: a typed one left behind when automatic numbering was applied."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, product, starmap, zip_longest
from typing import NamedTuple

from ooxml_numbering.evidence import SECOND_LABEL
from ooxml_numbering.language.letter_case import in_capitals
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.rules.numbering.shared import clause_finding, related
from ooxml_numbering.structure.cues.run_in import find_marker
from ooxml_numbering.structure.cues.shapes import follows, is_first
from ooxml_numbering.structure.verdicts.labels import is_firm

_MOST_FINDINGS = 3
_AREA_CODE = 100  # (171) 555-2222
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
    for label in _second_labels(tree, markers):
        last = stretches[-1][-1] if stretches else None
        if last is None or last.position + 1 != label.position or last.clause.parent is not label.clause.parent:
            stretches.append([])
        stretches[-1].append(label)
    judged = [(stretch, _judge_stretch(stretch, tree)) for stretch in stretches]
    firm = [(stretch, decision) for stretch, decision in judged if decision.outcome == "error"]
    if len(firm) > _MOST_FINDINGS:  # numbering was applied over a whole typed text
        firm = [([label for stretch, _ in firm for label in stretch], firm[0][1])]
    doubtful = [(stretch, decision) for stretch, decision in judged if decision.outcome == "info"]
    yield from starmap(_finding, firm + doubtful)


def _second_labels(tree: ClauseTree, markers: MarkerGrammar) -> Iterator[SecondLabel]:
    for position, (clause, following) in enumerate(zip_longest(tree.clauses, tree.clauses[1:])):
        text = clause.paragraph.text
        found = (clause.marker.word or _LABEL_LIKE.match(text, clause.end)) and markers.leading(text, clause.end)
        if found and found.marker.kind == "number" and not (following and following.paragraph is clause.paragraph):
            marker, start, end = found
            second = Clause(clause.paragraph, marker, marker.readings[0], "typed", start, end, clause.scope)
            if tree.record(second, _judge(clause, second, following, markers.vocabulary)).outcome != "silent":
                yield SecondLabel(position, clause, second)


def _judge(clause: Clause, second: Clause, following: Clause | None, vocabulary: Vocabulary) -> Decision:
    marker, text = second.marker, clause.paragraph.text
    is_initial = marker.brackets == "." and len(marker.core) == 1 and in_capitals(marker.core)
    is_in_heading = marker.word or clause.role == "heading" or not second.text
    has_same_depth = len(second.number.prefix) == len(clause.number.prefix)
    child = following if following is not None and following.parent is clause else None
    return SECOND_LABEL.decide(
        marker=True,
        repeats_label=_repeats(clause, second),
        like_a_label=marker.brackets.endswith(")") or (has_same_depth and not clause.label_in_text),
        lookalike=is_initial or is_in_heading or second.number.ordinal >= _AREA_CODE or not is_firm(second),
        opens_list=any(
            find_marker(text, second, number._replace(ordinal=number.ordinal + 1), vocabulary, second.end)
            or (child and follows(number, child.number))
            for number in marker.readings
        ),
        first_paragraph=clause.origin == "typed" and clause.marker.word and not marker.word,
    )


def _repeats(clause: Clause, second: Clause) -> bool:
    own, typed = clause.marker, second.marker
    if typed.core != own.core or typed.word not in ("", own.word):
        return False
    return (
        bool(typed.word or second.number.prefix)
        or typed.brackets == (own.brackets or ".")
        or (not typed.brackets and is_firm(second))
    )


def _judge_stretch(stretch: list[SecondLabel], tree: ClauseTree) -> Decision:
    readings, first = [label.second.marker.readings for label in stretch], stretch[0].second
    counts_on = all(any(starmap(follows, product(*pair))) for pair in pairwise(readings))
    out_of_step = not counts_on if len(stretch) > 1 else any(map(is_first, readings[0]))
    return tree.record(first, tree.decisions[first, SECOND_LABEL].adding(out_of_step=out_of_step))


def _finding(stretch: list[SecondLabel], decision: Decision) -> Finding:
    (_, clause, second), *others = stretch
    also = f" So do {len(others)} later clauses." if len(others) > 1 else " So does the next clause." if others else ""
    return clause_finding(
        clause,
        "duplicate",
        "error",
        f"{clause.citation} has a second number, a typed “{second.label}”.{also}",
        doubt="" if decision.outcome == "error" else "the second number may cite another document",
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
