"""``phantom``: a number with nothing after it."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.numbering.shared import all_trees, clause_finding, related
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.structure.verdicts.empty_clauses import EmptyClause, find_empty_clauses, remnant

_CAUSES = {
    Trait.REMOVED_TEXT: (
        "Its text is tracked as deleted but its paragraph mark is not, so the number outlives accepting the changes."
    ),
    Trait.HIDDEN_TEXT: "Its text is hidden, but its number is not.",
    Trait.PAGE_BREAK: "A page break stands in a numbered paragraph of its own.",
}


def find(analysis: Analysis) -> Iterator[Finding]:
    for tree in analysis.derived(all_trees):
        yield from map(_finding, find_empty_clauses(tree, analysis.vocabulary, analysis.document.from_template))


def _finding(empty: EmptyClause) -> Finding:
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
        related=tuple(related(other, f"Also {other.citation} is empty.") for other in empty.others),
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


PHANTOM = Rule(
    name="phantom",
    severity="error",
    summary="A numbered paragraph is empty.",
    explanation=(
        "The paragraph shows a number and nothing else; one with only “; and” left is a warning. A number whose text "
        "is in the next cell, a heading with its title below, and a bare parent above its children are not reported."
    ),
    failing="1. The Supplier shall deliver.\n2.\n3. The Customer shall pay.",
    passing="1. The Supplier shall deliver.\n2. The Customer shall pay.",
    find=find,
)
