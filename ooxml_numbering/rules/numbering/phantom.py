"""``phantom``: a number with nothing after it."""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.numbering.shared import clause_finding, related
from ooxml_numbering.structure.verdicts.empty_clauses import EmptyClause, remnant

_CAUSES = {
    Trait.REMOVED_TEXT: (
        "Its text is tracked as deleted but its paragraph mark is not, so the number outlives accepting the changes."
    ),
    Trait.HIDDEN_TEXT: "Its text is hidden, but its number is not.",
    Trait.PAGE_BREAK: "A page break stands in a numbered paragraph of its own.",
}


def phantom_finding(empty: EmptyClause) -> Finding:
    clause = empty.clause
    left = remnant(clause)
    return clause_finding(
        clause,
        "phantom",
        "warning" if left else "error",
        f"{clause.citation} has no text" + (f" but “{left}”." if left else "."),
        doubt=empty.decision.doubt,
        fault=empty,
        cause=_cause(clause),
        advice="Remove this paragraph." + _shift(empty),
        related=tuple(related(other, f"Also {other.citation} is empty.", same_fault=True) for other in empty.others),
    )


def _cause(clause: Clause) -> str:
    for trait, cause in _CAUSES.items():
        if clause.paragraph.traits & trait:
            return cause
    if clause.origin == "typed":
        return "The number is typed on a line with no text."
    return "An empty paragraph was left in the list, and Word numbers it like any other."


def _shift(empty: EmptyClause) -> str:
    """What the removal does to the later numbers."""
    siblings = empty.siblings.clauses
    if empty.position + 1 == len(siblings):
        return ""
    first, last = siblings[empty.position + 1].citation, siblings[-1].citation
    later = first if first == last else f"everything from {first} through {last}"
    effect = f"That renumbers {later}" if empty.clause.origin == "automatic" else f"Then retype {later}"
    return f" {effect}; to keep the numbers as they are, write “[Not used]” here instead."
