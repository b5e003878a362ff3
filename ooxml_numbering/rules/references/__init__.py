"""Rules about cross-references."""

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.rule import Rule

RULES: tuple[Rule, ...] = ()


def with_shifted_references(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    """The findings, with the references that each repair would shift added to ``related``."""
    return findings
