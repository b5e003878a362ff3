"""Check a caller's own clause map against its raw text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Document
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.read import plain
from ooxml_numbering.rules.context import with_context
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.settings import Settings

ClauseMap = Mapping[str, str] | Iterable[tuple[str, str]]

_TYPES = (*BREAKS, "phantom")


def check_clause_map(clause_map: ClauseMap | None, content: Document | None) -> list[Finding]:
    """The content decides order and repeats if it shows the map's numbers; otherwise the map is read by itself."""
    settings = Settings(select=_TYPES)
    pairs = [] if clause_map is None else _pairs(clause_map)
    analysis = None if content is None else Analysis(content, settings)
    if analysis is None or (pairs and not _shows(analysis, pairs)):
        analysis = Analysis(plain.read_pairs(pairs), settings)
    findings = [finding for finding in run_rules(analysis) if finding.severity != "info"]
    findings += _empty_entries(analysis, pairs, findings)
    findings.sort(key=lambda finding: finding.paragraph_index)
    # The caller knows four types, so a number out of order counts as the expected one missing from its place.
    findings = [replace(finding, type="skip") if finding.type == "order" else finding for finding in findings]
    return with_context(analysis.document, findings)


def _pairs(clause_map: ClauseMap) -> list[tuple[str, str]]:
    entries = clause_map.items() if isinstance(clause_map, Mapping) else clause_map
    try:
        return [(str(number), str(text or "")) for number, text in entries]
    except (TypeError, ValueError):
        raise TypeError("clause_map must be a mapping from number to text, (number, text) pairs, or None.") from None


def _key(number: str) -> str:
    return "".join(number.split()).rstrip(".").lower()


def _printed(analysis: Analysis) -> set[str]:
    return {_key(name) for clause in analysis.tree.clauses for name in (clause.label, clause.citation)}


def _shows(analysis: Analysis, pairs: list[tuple[str, str]]) -> bool:
    """Whether most of the map's numbers are in the content. Text taken from a Word file often has none."""
    printed = _printed(analysis)
    return sum(_key(number) in printed for number, _ in pairs) * 2 > len(pairs)


def _empty_entries(analysis: Analysis, pairs: list[tuple[str, str]], known: list[Finding]) -> list[Finding]:
    """Phantoms that only the map shows: entries with no text that the content lacks altogether."""
    printed = _printed(analysis)
    if all(text.strip() or _key(number) in printed for number, text in pairs):
        return []
    alone = run_rules(Analysis(plain.read_pairs(pairs), Settings(select=("phantom",))))
    missing = {finding.location: finding for finding in known if finding.type == "skip"}
    phantoms = []
    for finding in alone:
        if finding.severity != "info" and _key(finding.location) not in printed:
            gap = missing.get(finding.location)  # the same cause, seen from the content
            if gap is not None:
                known.remove(gap)
            phantoms.append(replace(finding, paragraph_index=gap.paragraph_index) if gap else finding)
    return phantoms
