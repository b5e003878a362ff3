"""``unclear-numbering``: so many numbers do not fit that the reading is in doubt, and not just the document."""

from __future__ import annotations

from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Scope
from ooxml_numbering.model.findings import Finding, Related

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
    findings = sorted(findings, key=lambda finding: finding.paragraph_index)
    alarms = [finding for finding in findings if finding.severity != "info"]
    first = (alarms or findings)[0]
    message = f"The numbering is unclear: {len(findings)} numbers do not fit, so it may have been misread."
    others = tuple(
        Related(each.part, each.paragraph_index, each.location, f"Also: {each.message}", same_fault=True)
        for each in findings
        if each is not first
    )
    unclear = replace(
        first,
        type=UNCLEAR,
        severity="warning" if alarms else "info",
        message=f"{message} Here, {first.message}",
        expected=None,
        cause="Some of these may be no labels, or the labels between them may be typed in an unusual way.",
        advice="Check each place by eye. None of them is repaired.",
        related=others,
        fault=None,
    )
    return [unclear]
