"""``unclear-numbering``: so many numbers do not fit that the reading is in doubt, and not just the document."""

from __future__ import annotations

from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Scope
from ooxml_numbering.model.findings import Finding, grouped

UNCLEAR = "unclear-numbering"

_FEWEST_BREAKS = 4
_NUMBERS_FOR_A_BREAK = 8


def is_poor(breaks: int, numbers: int) -> bool:
    """The one measure of a reading. Slips are rare, so many breaks among few numbers show a misreading."""
    return breaks >= _FEWEST_BREAKS and breaks * _NUMBERS_FOR_A_BREAK >= numbers


def poorly_read(analysis: Analysis) -> set[Scope]:
    """The scopes of the main text that were read poorly, by their typed numbers. Use through ``Analysis.derived``."""
    tree = analysis.tree
    breaks = [each.clause.scope for each in analysis.breaks if each.clause.origin == "typed"]
    candidates = set(breaks)
    if is_poor(len(breaks), len(tree.clauses)):
        return candidates
    return {scope for scope in candidates if is_poor(breaks.count(scope), len(scope.clauses))}


def as_one(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    """One finding that lists these, of a poorly read stretch. Where its type is switched off they stay, unrepaired."""
    if not findings or not analysis.settings.enables(UNCLEAR):
        return [replace(finding, fault=None) for finding in findings]
    first, *others = sorted(findings, key=lambda each: (each.severity == "info", each.paragraph_index))
    first = replace(
        first,
        severity="info" if first.severity == "info" else "warning",
        message=f"{len(findings)} numbers do not fit, so the numbering may have been misread. {first.message}",
        expected=None,
        cause="Some of these may be no labels, or the labels between them may be typed in an unusual way.",
        advice="Check each place by eye. None of them is repaired.",
        fault=None,
    )
    return grouped(replace(each, type=UNCLEAR, group=UNCLEAR) for each in (first, *others))
