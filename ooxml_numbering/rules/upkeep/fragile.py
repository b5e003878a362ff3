"""A number that is right only until a clause is added or removed before it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.places import finding_at
from ooxml_numbering.rules.rule import Rule

_FIXED = (
    "has a fixed start value, so it will not follow when a clause is added or removed before it",
    "Set Numbering Value was used on it, or it was pasted with its own list.",
    "Right-click the number and choose Continue Numbering.",
)
_TYPED = (
    "is typed among automatic numbers, so it will not move with them",
    "The number is text, and Word's list does not count it.",
    "Delete the typed number, and give the paragraph its neighbours' list or style.",
)


def find(analysis: Analysis) -> Iterator[Finding]:
    tree = analysis.tree
    faulty = {clause for each in analysis.breaks for clause in (each.clause, *each.others)}
    yield from (_finding(analysis, clause, *_FIXED) for clause in fixed_starts(tree) if clause not in faulty)
    fields = analysis.document.main.fields
    computed = {(each.paragraph_index, each.start) for each in fields if each.kind in ("SEQ", "REF", "STYLEREF")}
    for siblings in tree.sibling_lists:
        typed = [
            clause
            for clause in siblings.clauses
            if clause.origin == "typed" and clause.role != "implied" and clause not in faulty
            if not clause.number.ordinal % 1 and clause is tree.clause_at(clause.paragraph.index)
            if computed.isdisjoint((clause.paragraph.index, at) for at in range(clause.start, clause.end))
        ]
        repeats_parent = typed and typed[0].number.prefix and typed[0].parent and typed[0].parent.list_label
        if typed and (repeats_parent or any(clause.list_label for clause in siblings.clauses)):
            yield from (replace(_finding(analysis, clause, *_TYPED), group=typed[0]) for clause in typed)


def fixed_starts(tree: ClauseTree) -> dict[Clause, Clause]:
    """The automatic clauses that only a start value keeps in step, each with the clause that it seems to follow.

    That is its sibling, or the parent whose number it repeats from another list.
    """
    found: dict[Clause, Clause] = {}
    openers = {each.label.definition.list_id: each.label for each in reversed(tree.paragraphs) if each.label}
    for siblings in tree.sibling_lists:
        first = siblings.clauses[0]
        label, parent = first.list_label, first.parent
        repeats = parent and parent.list_label and first.number.prefix == parent.number.components
        if parent and repeats and label and label is openers[label.definition.list_id]:
            found[first] = parent
        carried = siblings.carries_on.clauses[-1:] if siblings.carries_on else []
        for previous, clause in pairwise(carried + siblings.clauses):
            label = clause.list_label
            is_pinned = label and (label.restarted or label is openers[label.definition.list_id])
            if is_pinned and clause.number.ordinal == int(previous.number.ordinal) + 1:
                found[clause] = previous
    return found


def _finding(analysis: Analysis, clause: Clause, message: str, cause: str, advice: str) -> Finding:
    return finding_at(
        analysis,
        clause.paragraph,
        clause.span or (0, 0),
        type=RULE.name,
        severity=RULE.severity,
        label=clause.label,
        message=f"{clause.citation} {message}.",
        cause=cause,
        advice=f"{advice} `ooxml-numbering convert` does that on a copy.",
    )


RULE = Rule(
    name="fragile-numbering",
    severity="info",
    summary="A number is right today, and will be wrong after the next edit.",
    explanation=(
        "A clause with a fixed start value, or a typed number among automatic ones, stays as it is when a clause is "
        "added or removed before it. `convert` cures both. The rule runs only when it is selected."
    ),
    failing="1. (automatic) Price\n2. (typed) Title\n3. (automatic, set to start at 3) Liability",
    passing="1. (automatic) Price\n2. (automatic) Title\n3. (automatic) Liability",
    find=find,
    text_examples=False,
    default=False,
)
