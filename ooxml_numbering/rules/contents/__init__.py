"""Rules about tables of contents."""

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.rule import Rule


def contents_rules(analysis: Analysis | None = None) -> tuple[Rule, ...]:
    """The ``toc-…`` rules; given an analysis, none if its document has no table of contents."""
    return ()


def without_echoes(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    """The findings, less those on a contents entry that only repeat a fault reported elsewhere."""
    return findings
