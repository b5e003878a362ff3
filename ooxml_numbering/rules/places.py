"""Where a finding on some words stands, as a reader would look for it."""

from __future__ import annotations

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding, Related, Severity, excerpt
from ooxml_numbering.references.targets import citing_place

_LEAD = 40  # how much of the sentence before a reference its excerpt shows


def related_to(analysis: Analysis, part: str, index: int, message: str) -> Related:
    return Related(part, index, citing_place(analysis.tree, part, index)[1], message)


def finding_at(
    analysis: Analysis,
    paragraph: Paragraph,
    span: tuple[int, int],
    *,
    type: str,
    severity: Severity,
    label: str,
    message: str,
    cause: str,
    advice: str,
    expected: str | None = None,
    related: tuple[Related, ...] = (),
) -> Finding:
    """A finding on some words of a paragraph, located by the clause that they stand in."""
    anchor = paragraph.container.story.anchor
    scope, location = citing_place(analysis.tree, paragraph.part, paragraph.index if anchor is None else anchor)
    return Finding(
        type=type,
        severity=severity,
        location=location,
        part=paragraph.part,
        paragraph_index=paragraph.index,
        scope=scope,
        label=label,
        expected=expected,
        message=message,
        cause=cause,
        advice=advice,
        excerpt=_words_around(paragraph.text, span[0]),
        span=span,
        related=related,
    )


def _words_around(text: str, position: int) -> str:
    start = text.find(" ", position - _LEAD, position) + 1 or position if position > _LEAD else 0
    return ("…" if start else "") + excerpt(text[start : start + 10 * _LEAD])
