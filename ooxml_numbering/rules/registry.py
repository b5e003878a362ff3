"""Every rule, and the running of those that the settings enable."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import BREAKS, Finding, grouped, in_reading_order
from ooxml_numbering.rules import (
    captions,
    contents,
    drafts,
    fields,
    numbering,
    references,
    schedules,
    signing,
    templates,
    terms,
    upkeep,
)
from ooxml_numbering.rules.fields.embedded import findings_with_embedded
from ooxml_numbering.rules.places import with_findable_places
from ooxml_numbering.rules.rule import Rule


def all_rules(analysis: Analysis | None = None) -> tuple[Rule, ...]:
    """Every rule; given an analysis, those that can apply to its document."""
    # The rule on drafts comes before those on references, which pass over what it has explained.
    groups = (numbering, fields, drafts, references, schedules, templates, terms, upkeep, signing)
    return (*(rule for group in groups for rule in group.RULES), *contents.contents_rules(analysis))


def run_rules(analysis: Analysis, rules: Iterable[Rule] | None = None) -> list[Finding]:
    """The findings of these rules or of all, in reading order, part by part."""
    if analysis.document.embedded and not analysis.document.stretches:
        return findings_with_embedded(analysis, lambda each: _run_rules(each, rules))
    return _run_rules(analysis, rules)


def _run_rules(analysis: Analysis, rules: Iterable[Rule] | None) -> list[Finding]:
    settings = analysis.settings
    if settings.named_types:
        settings.require_types([rule.name for rule in all_rules()])
    enabled = {rule.name: rule for rule in rules or all_rules(analysis) if rule.runs_under(settings)}
    finders = dict.fromkeys(rule.find for rule in enabled.values())
    if not (BREAKS if rules else captions.TYPES).isdisjoint(enabled):
        finders[captions.find] = None
    findings = [finding for find in finders for finding in find(analysis) if finding.type in enabled]
    if not findings:
        return findings
    findings = contents.without_repeats(analysis, _without_stale_labels(findings))
    findings = references.with_shifted_references(analysis, findings)
    findings = grouped(in_reading_order(findings, analysis.document))
    return [with_findable_places(analysis, _regraded(finding, analysis, enabled[finding.type])) for finding in findings]


def _without_stale_labels(findings: list[Finding]) -> list[Finding]:
    """A heading numbered by a stale SEQ field breaks its sequence too. The field is the cause, so only it is kept."""
    stale = {(found.part, found.paragraph_index): found.span for found in findings if found.type == "stale-reference"}

    def is_explained(finding: Finding) -> bool:
        field, label = stale.get((finding.part, finding.paragraph_index)), finding.span
        return field is not None and label is not None and label[0] <= field[0] < label[1]

    return [found for found in findings if found.type not in BREAKS or not is_explained(found)]


def _regraded(finding: Finding, analysis: Analysis, rule: Rule) -> Finding:
    """Apply a severity from the settings. A finding that its rule holds doubtful stays ``info``."""
    severity = analysis.settings.severity_of(finding.type)
    if severity is None or (finding.severity == "info" and rule.severity != "info"):
        return finding
    return replace(finding, severity=severity)
