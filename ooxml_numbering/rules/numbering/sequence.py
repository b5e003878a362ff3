"""The rules on a run of numbers: the four ways in which it breaks, an empty clause, and a poor reading."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.numbering.double_label import double_labels
from ooxml_numbering.rules.numbering.inline import inline_findings
from ooxml_numbering.rules.numbering.unclear import UNCLEAR, as_one, poorly_read
from ooxml_numbering.rules.numbering.wording import break_finding, phantom_finding
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.structure.tree.build import side_trees
from ooxml_numbering.structure.verdicts.breaks import find_clause_breaks
from ooxml_numbering.structure.verdicts.empty_clauses import find_empty_clauses


def find(analysis: Analysis) -> Iterator[Finding]:
    """The findings of every rule in this module."""
    unclear: list[Finding] = []
    poor = analysis.derived(poorly_read)
    for tree in (analysis.tree, *side_trees(analysis.document, analysis.tree, analysis.markers)):
        breaks = analysis.breaks if tree is analysis.tree else find_clause_breaks(tree, analysis.markers)
        empties = find_empty_clauses(tree, analysis.vocabulary, analysis.document.from_template)
        for finding in (
            *map(break_finding, breaks),
            *map(phantom_finding, empties),
            *double_labels(tree, analysis.markers),
        ):
            if poor and tree.scope_at(finding.paragraph_index) in poor:
                unclear.append(finding)
            else:
                yield finding
    yield from as_one(analysis, unclear)
    yield from inline_findings(analysis)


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
UNCLEAR_NUMBERING = Rule(
    name=UNCLEAR,
    severity="warning",
    summary="So many numbers do not fit that the numbering may have been misread.",
    explanation=(
        "Four or more typed numbers break their lists, and they are at least one in eight of those in the document, "
        "in a schedule or in a series of captions. One finding lists the places, and nothing is repaired there. "
        "Ignore this type to get a finding for each place."
    ),
    failing="1. Supply\n2. Price\n2. Tax\n3. Term\n5. Notices\n6. Costs\n6. Waiver\n7. Law\n9. Courts",
    passing="1. Supply\n2. Price\n3. Tax\n4. Term\n5. Notices\n6. Costs\n7. Waiver\n8. Law\n9. Courts",
    find=find,
)
