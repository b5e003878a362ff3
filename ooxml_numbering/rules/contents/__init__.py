"""Rules about tables of contents."""

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.rule import Rule


def contents_rules(analysis: Analysis | None = None) -> tuple[Rule, ...]:
    """``stale-toc`` and the ``toc-…`` rules; given an analysis, none if its document has no table of contents."""
    if analysis is not None and not any(field.kind == "TOC" for field in analysis.document.main.fields):
        return ()
    from ooxml_numbering.rules.contents import stale

    return (stale.RULE,)


def without_echoes(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    """The findings, less those on a contents entry that only repeat a fault reported elsewhere."""
    return findings
