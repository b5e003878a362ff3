"""Rules about tables of contents. Nothing else here is imported, and no rule data read, for a document without one."""

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.rule import Rule


def contents_rules(analysis: Analysis | None = None) -> tuple[Rule, ...]:
    """``stale-toc`` and the ``toc-…`` rules; given an analysis, none if its document has no table of contents."""
    document = analysis.document if analysis else None
    if document and document.kind != "latex" and "TOC" not in [field.kind for field in document.main.fields]:
        return ()
    from ooxml_numbering.rules.contents import findings, stale

    return (stale.RULE, *findings.toc_rules(analysis))


def without_repeats(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    """The findings, less those on a contents entry that only repeat a fault reported elsewhere."""
    if analysis.document.kind != "word" or not any(finding.type.startswith("toc-") for finding in findings):
        return findings
    from ooxml_numbering.rules.contents.findings import drop_repeats

    return drop_repeats(analysis, findings)
