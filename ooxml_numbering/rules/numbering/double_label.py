"""A paragraph that carries two labels: a typed one left behind when automatic numbering was applied."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise, product, starmap, zip_longest
from typing import NamedTuple

from ooxml_numbering.evidence import SECOND_LABEL
from ooxml_numbering.language.letter_case import in_capitals, starts_small
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.rules.numbering.wording import clause_finding, related
from ooxml_numbering.structure.cues.likeness import follows, is_first
from ooxml_numbering.structure.cues.run_in import find_marker, spell_like
from ooxml_numbering.structure.verdicts.labels import is_tabbed, lookalike

_MOST_FINDINGS = 3
_AREA_CODE = 100  # (171) 555-2222
_AFTER_FIGURES = ("amount_unit", "time_unit", "reference_above", "reference_below", "reference_joiner")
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
    is_proved: bool
    """Whether each only repeats its clause's own label. Otherwise it may be wording, and is not deleted unasked."""


def double_labels(tree: ClauseTree, markers: MarkerGrammar) -> Iterator[Finding]:
    """One finding for each stretch of siblings that all have a second label."""

    def is_proved(label: SecondLabel) -> bool:
        return not tree.decisions[label.second, SECOND_LABEL].facts

    stretches: list[list[SecondLabel]] = []
    for label in _second_labels(tree, markers):
        last = stretches[-1][-1] if stretches else None
        if last is None or last.position + 1 != label.position or last.clause.parent is not label.clause.parent:
            stretches.append([])
        stretches[-1].append(label)
    firm = [stretch for stretch in stretches if _is_in_step(stretch, tree)]
    if len(firm) > _MOST_FINDINGS:  # numbering was applied over a whole typed text
        firm = [list(group) for _, group in groupby(sorted(chain(*firm), key=is_proved), is_proved)]
    return (_finding(stretch, all(map(is_proved, stretch))) for stretch in firm)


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
    is_like_label = marker.brackets.endswith(")") or (has_same_depth and not clause.label_in_text)
    is_sure = is_like_label and not lookalike(second) and second.number.ordinal < _AREA_CODE
    repeats = _repeats(clause, second)
    may_be_ordinal = marker.text[:-1].isdecimal() and marker.text[-1] == "." and not is_tabbed(second)
    writes_ordinals_so = may_be_ordinal and (vocabulary.files[0].dotted_ordinals or not vocabulary.recognised)
    child = following if following is not None and following.parent is clause else None
    runs_on = not is_tabbed(second) and starts_small(second.text)
    is_wording = runs_on and vocabulary.finder(*_AFTER_FIGURES).match(second.text)  # "1.2 million", "(b) above"
    return SECOND_LABEL.decide(
        lookalike=is_wording or (not repeats and (is_initial or is_in_heading or not is_sure)),
        ordinal=writes_ordinals_so and (not repeats or starts_small(second.text)),
        opens_list=not repeats
        and any(
            find_marker(text, spell_like(second, number, number.ordinal + 1), vocabulary, second.end)
            or (child and follows(number, child.number))
            for number in marker.readings
        ),
        first_paragraph=clause.origin == "typed" and clause.marker.word and not marker.word,
        unproved=not repeats or writes_ordinals_so or not second.text or (runs_on and len(second.number.prefix) == 1),
    )


def _repeats(clause: Clause, second: Clause) -> bool:
    own, typed = clause.marker, second.marker
    if typed.core != own.core or typed.word not in ("", own.word):
        return False
    return (
        bool(typed.word or second.number.prefix)
        or typed.brackets == (own.brackets or ".")
        or (not typed.brackets and not lookalike(second))
    )


def _is_in_step(stretch: list[SecondLabel], tree: ClauseTree) -> bool:
    """Whether the second labels repeat the first, or count on as the labels of one list do."""
    readings, (_, clause, first) = [label.second.marker.readings for label in stretch], stretch[0]
    counts_on = all(any(starmap(follows, product(*pair))) for pair in pairwise(readings))
    in_step = _repeats(clause, first) or (counts_on if len(stretch) > 1 else not any(map(is_first, readings[0])))
    tree.record(first, tree.decisions[first, SECOND_LABEL].adding(out_of_step=not in_step))
    return in_step


def _finding(stretch: list[SecondLabel], is_proved: bool) -> Finding:
    (_, clause, second), *others = stretch
    also = f" So do {len(others)} later clauses." if len(others) > 1 else " So does the next clause." if others else ""
    return clause_finding(
        clause,
        "duplicate",
        "error",
        f"{clause.citation} has a second number, a typed “{second.label}”.{also}",
        span=(second.start, second.end),
        expected=clause.citation,
        fault=SecondLabels(stretch, is_proved),
        cause="A typed number was left in the text when the paragraph was numbered.",
        advice=f"Delete the typed “{second.label}”" + ("." if is_proved else ", unless it is part of the text."),
        related=tuple(
            related(other.clause, f"Also {other.clause.citation} has a typed “{other.second.label}”.", same_fault=True)
            for other in others
        ),
    )
