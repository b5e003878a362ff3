"""Check each file as ``check`` does, with its references followed into the others."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import analyse, check_analysis
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.report import Report
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.rules import drafts, references, schedules, terms
from ooxml_numbering.rules.registry import all_rules
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.settings import Settings
from ooxml_numbering.together.contract import Contract
from ooxml_numbering.together.crossing import CrossFileReferences
from ooxml_numbering.together.members import Member, identify


def check_together(sources: Iterable[Source], *, settings: Settings | None = None) -> list[Report]:
    """Check the files of one contract: a report for each, in order, whose notes say what the file was taken for.

    A file that cannot be read gives a report with the status ``unreadable``.
    """
    if isinstance(sources, str | bytes | os.PathLike) or hasattr(sources, "read"):
        raise TypeError("check_together takes a list of sources. For one file, use check.")
    sources, analyses, errors = list(sources), list[Analysis | None](), {}
    for position, source in enumerate(sources):
        try:
            analyses.append(analyse(source, settings))
        except UnreadableDocument as error:
            analyses.append(None)
            errors[position] = str(error)
    contract = contract_of(sources, analyses)
    reports = []
    for position, member in enumerate(contract.members):
        report = Report(member.path, "unreadable", errors.get(position))
        if member.analysis:
            report = check_analysis(member.analysis, member.path, rules_for(contract, member))
        reports.append(replace(report, notes=[*contract.conclusions(member), *report.notes]))
    return reports


def contract_of(sources: Sequence[Source], analyses: Sequence[Analysis | None]) -> Contract:
    """``None`` stands for a file that could not be read."""
    any_language, files = MarkerGrammar(load_vocabulary()), enumerate(zip(sources, analyses, strict=True))
    return Contract([identify(at, path_of(source), analysis, any_language) for at, (source, analysis) in files])


def references_of(contract: Contract, member: Member) -> CrossFileReferences:
    """Those of a file that was read. They are worked out once."""
    assert member.analysis is not None
    member.references = found = member.references or CrossFileReferences(contract, member, member.analysis)
    return found


def rules_for(contract: Contract, member: Member) -> list[Rule]:
    """The usual rules, of which those about references, schedules and terms see the other files too."""

    def find(rule: Rule, analysis: Analysis) -> list[Finding]:
        across = [finding for finding in references_of(contract, member).findings if finding.type == rule.name]
        return across if rule in schedules.RULES else [*across, *rule.find(analysis)]

    widened = (*drafts.RULES, *references.RULES, *schedules.RULES)
    others = [each.analysis for each in contract.members if each.analysis and each is not member]
    find_terms = partial(terms.find, contract=others)
    rules = (replace(rule, find=find_terms) if rule in terms.RULES else rule for rule in all_rules(member.analysis))
    return [replace(rule, find=partial(find, rule), default=True) if rule in widened else rule for rule in rules]
