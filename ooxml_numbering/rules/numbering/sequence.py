"""``reset``, ``duplicate``, ``skip`` and ``order``: the four ways in which a run of numbers breaks."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.numbering.causes import cause_of
from ooxml_numbering.rules.numbering.double_label import double_labels
from ooxml_numbering.rules.numbering.inline import inline_findings
from ooxml_numbering.rules.numbering.shared import all_trees, clause_finding, related
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak, find_clause_breaks


def find(analysis: Analysis) -> Iterator[Finding]:
    for tree in analysis.derived(all_trees):
        breaks = analysis.breaks if tree is analysis.tree else find_clause_breaks(tree, analysis.markers)
        yield from map(_finding, breaks)
        yield from double_labels(tree, analysis.markers)
    yield from inline_findings(analysis)


def _finding(fault: ClauseBreak) -> Finding:
    clause = fault.clause
    cause, advice = cause_of(fault)
    others = [related(fault.other, f"{fault.other.citation} {_relation(fault, fault.other)}.")] if fault.other else []
    others += [related(echo, f"Also {echo.citation} is out of step, for the same cause.") for echo in fault.echoes]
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
    if fault.kind == "skip":
        missing = f"{expected} to {fault.last_missing} are" if fault.last_missing else f"{expected} is"
        return f"{missing} missing: " + (
            f"{before} is followed by {found}." if before else f"the list opens at {found}."
        )
    if fault.kind == "reset":
        return f"The numbering starts again at {found} after {before}; {expected} was expected."
    if fault.kind == "duplicate":
        return f"{found} is used twice; {expected} was expected."
    return f"{found} is out of order; {expected} was expected here."


RESET = Rule(
    name="reset",
    severity="error",
    summary="The numbering starts again in mid-scope.",
    explanation=(
        "A run of numbers returns to its first value, or a clause prints a prefix below its parent's number, as 1.1 "
        "does inside clause 10. A restart after a schedule heading, a title, a definition or a lead-in is not reported."
    ),
    failing="9. Notices\n10. Termination\n1.1 Either party may terminate.\n1.2 Accrued rights survive.",
    passing="9. Notices\n10. Termination\n10.1 Either party may terminate.\n10.2 Accrued rights survive.",
    find=find,
)
DUPLICATE = Rule(
    name="duplicate",
    severity="error",
    summary="A number is used twice, or one paragraph has two.",
    explanation=(
        "A clause repeats the number of an earlier sibling, or a typed number is left after an automatic one. "
        "A repeat inside an inline list is a warning, and alternative versions of a clause are info."
    ),
    failing="26.2 Fees are due monthly.\n26.3 Interest runs on late sums.\n26.3 Fees exclude tax.",
    passing="26.2 Fees are due monthly.\n26.3 Interest runs on late sums.\n26.4 Fees exclude tax.",
    find=find,
)
SKIP = Rule(
    name="skip",
    severity="error",
    summary="A number is missing.",
    explanation=(
        "There is a gap between siblings, a sub-clause has no parent, or a list opens after its first value. The "
        "document's first number may be anything. The finding is located at the first missing number. A gap inside an "
        "inline list is a warning."
    ),
    failing="26.1 Fees are due monthly.\n26.2 Interest runs on late sums.\n26.4 Fees exclude tax.",
    passing="26.1 Fees are due monthly.\n26.2 Interest runs on late sums.\n26.3 [Not used]\n26.4 Fees exclude tax.",
    find=find,
)
ORDER = Rule(
    name="order",
    severity="error",
    summary="A number is out of order.",
    explanation=(
        "Siblings are swapped, a clause prints a prefix ahead of its parent's number, or the two languages of a "
        "bilingual document drift apart."
    ),
    failing="1. Supply\n3. Payment\n2. Delivery\n4. Notices",
    passing="1. Supply\n2. Delivery\n3. Payment\n4. Notices",
    find=find,
)
