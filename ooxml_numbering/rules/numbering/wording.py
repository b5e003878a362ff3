"""Findings on clauses: what is wrong, why, and how to mend it, in a Word user's terms."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.findings import Finding, Related, Severity, describe_break, excerpt, with_doubt
from ooxml_numbering.model.labels import Label
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.structure.verdicts.empty_clauses import EmptyClause, remnant

_CONTINUE = "Right-click the number and choose Continue Numbering."
_START_AT_FIRST = "Right-click the number, choose Set Numbering Value, and start at the first value."
_JOIN_LIST = "Give it the numbering of the clause above with the Format Painter, or apply that clause's style again."
_WHY_EMPTY = {
    Trait.REMOVED_TEXT: (
        "Its text is tracked as deleted but its paragraph mark is not, so the number outlives accepting the changes."
    ),
    Trait.HIDDEN_TEXT: "Its text is hidden, but its number is not.",
    Trait.PAGE_BREAK: "A page break stands in a numbered paragraph of its own.",
}


def clause_finding(
    clause: Clause, type: str, severity: Severity, message: str, *, doubt: str = "", **details: Any
) -> Finding:
    """A finding on a clause. A doubt lowers it to ``info`` and is added to the message."""
    scope = clause.scope.parent if clause.role == "heading" else clause.scope
    place: dict[str, Any] = {
        "location": clause.citation,
        "label": clause.label,
        "span": clause.span,
        "excerpt": excerpt(clause.text),
        "paragraph_index": clause.paragraph.index,
    }
    return Finding(
        type=type,
        severity="info" if doubt else severity,
        part=clause.paragraph.part,
        scope=scope.path if scope else "",
        message=with_doubt(message, doubt),
        **place | details,
    )


def related(clause: Clause, message: str, *, same_fault: bool = False) -> Related:
    return Related(clause.paragraph.part, clause.paragraph.index, clause.citation, message, same_fault)


def break_finding(fault: ClauseBreak) -> Finding:
    clause = fault.clause
    cause, advice = _cause_and_advice(fault)
    others = [related(fault.other, f"{fault.other.citation} {_relation(fault, fault.other)}.")] if fault.other else []
    others = [replace(each, is_neighbour=True) for each in others]
    also = "Also {} is out of step, for the same cause."
    others += [related(each, also.format(each.citation), same_fault=True) for each in fault.others]
    return clause_finding(
        clause,
        fault.kind,
        "error",
        _message(fault),
        doubt=fault.doubt,
        location=fault.expected if fault.kind == "skip" else clause.citation,
        expected=fault.expected,
        cause=cause,
        advice=advice,
        related=tuple(others),
        fault=fault,
    )


def _relation(fault: ClauseBreak, other: Clause) -> str:
    if fault.kind == "duplicate":
        return "has the same number"
    if fault.shape == "translation":
        return "is its counterpart"
    return "comes after it" if other.paragraph.index > fault.clause.paragraph.index else "comes before it"


def _message(fault: ClauseBreak) -> str:
    clause, expected = fault.clause, fault.expected
    found = clause.citation
    before = fault.other.citation if fault.other else ""
    if fault.shape == "translation":
        return f"{found} stands against {expected} in the other language."
    if fault.shape == "parent":
        return f"{expected} is missing: {found} has no clause above it."
    if fault.shape == "carried":
        return f"The list opens at {found}, carrying on from {before}; it should start at {expected}."
    if fault.shape == "prefix":
        inside = f"inside clause {clause.parent.citation}" if clause.parent else f"after {before}"
        return f"{found} stands {inside}; {expected} was expected."
    return describe_break(fault.kind, found, expected, before, fault.last_missing)


def _cause_and_advice(fault: ClauseBreak) -> tuple[str, str]:
    label = fault.clause.list_label
    if fault.shape == "translation":
        return (
            "One language has a clause that the other lacks, or the two are numbered by separate lists.",
            "Compare the two versions from here on, and add or renumber so that they agree.",
        )
    if fault.shape == "parent":
        return (
            f"This paragraph is a level too deep, or clause {fault.expected} was deleted or lost its number.",
            f"Restore {fault.expected}, or move this paragraph and its siblings up a level"
            + (" (Shift+Tab)." if label else "."),
        )
    if fault.clause.origin == "typed":
        return _typed_cause(fault)
    if label is None:
        return "The number comes from a LISTNUM or AUTONUM field.", "Check the field's list name and start value."
    return _automatic_cause(fault, label, fault.other.list_label if fault.other else None)


def _typed_cause(fault: ClauseBreak) -> tuple[str, str]:
    cause = "The number is typed as text, so it does not change when clauses are added, moved or deleted."
    if fault.other is not None and fault.other.origin == "automatic":
        cause = "The number is typed as text, so the automatic list around it does not count it."
    if fault.kind == "skip" and fault.shape == "plain":
        return cause, f"Restore {fault.expected}, add it as “[Not used]”, or renumber from here on."
    return cause, f"Retype it as {fault.expected} and check the numbers after it, or use automatic numbering."


def _automatic_cause(fault: ClauseBreak, label: Label, earlier: Label | None) -> tuple[str, str]:
    definition = label.definition
    value = format_number(label.values[-1], definition.formats[-1])
    parent = fault.clause.parent
    neighbour = earlier or (parent.paragraph.label if parent else None)
    other_list = neighbour is not None and neighbour.definition.list_id != definition.list_id
    if fault.shape == "carried":
        return (
            "The list carries on from an earlier one instead of starting again.",
            "Right-click the number and choose Restart Numbering.",
        )
    if fault.shape == "prefix" and not other_list and re.search(r"(?<!%)\d", definition.pattern):
        return "The first part of the number is typed into the list's format, so it never changes.", _JOIN_LIST
    if other_list and (earlier is not None or fault.shape == "prefix"):
        return "It belongs to a different list from the clauses above, as often happens after pasting.", _JOIN_LIST
    if label.restarted:
        verb = "restart" if label.values[-1] == 1 else "start"
        return f"This paragraph is set to {verb} at {value}.", _CONTINUE if earlier else _START_AT_FIRST
    if fault.other is not None and fault.other.inside:
        return (
            "A line break (Shift+Enter) does not start a new paragraph, so Word's list does not count that line.",
            "Replace the line break with a paragraph break, and delete the typed number.",
        )
    if fault.other is not None and fault.other.origin == "typed":
        return (
            f"The number {fault.other.label} above is typed as text, so Word's list does not count it.",
            "Delete the typed number and give that paragraph the list's numbering.",
        )
    if label.values[-1] == definition.starts[-1] != 1:
        return f"This list is set to start at {value}.", "Right-click the number and choose Set Numbering Value."
    if fault.kind == "skip":
        return "Other paragraphs of the same list, elsewhere or unseen, take the missing numbers.", _JOIN_LIST
    return "A paragraph of the same list at a higher level makes this level start again.", _JOIN_LIST


def phantom_finding(empty: EmptyClause) -> Finding:
    clause, left = empty.clause, remnant(empty.clause)
    usual = "An empty paragraph was left in the list, and Word numbers it like any other."
    if clause.origin == "typed":
        usual = "The number is typed on a line with no text."
    return clause_finding(
        clause,
        "phantom",
        "warning" if left else "error",
        f"{clause.citation} has no text" + (f" but “{left}”." if left else "."),
        doubt=empty.decision.doubt,
        fault=empty,
        cause=next((cause for trait, cause in _WHY_EMPTY.items() if clause.paragraph.traits & trait), usual),
        advice="Remove this paragraph." + _shift(empty),
        related=tuple(related(other, f"Also {other.citation} is empty.", same_fault=True) for other in empty.others),
    )


def _shift(empty: EmptyClause) -> str:
    """What the removal does to the later numbers."""
    if (following := empty.site.following) is None:
        return ""
    first, last = following.citation, empty.site.siblings.clauses[-1].citation
    later = first if first == last else f"everything from {first} through {last}"
    effect = f"That renumbers {later}" if empty.clause.origin == "automatic" else f"Then retype {later}"
    return f" {effect}; to keep the numbers as they are, write “[Not used]” here instead."
