"""Where a finding on some words stands, as a reader would look for it."""

from __future__ import annotations

from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import Finding, Related, Severity, excerpt
from ooxml_numbering.references.targets import citing_place

_LEAD = 40  # how much of the sentence before a reference its excerpt shows
_NOTE_NAMES = {"footnotes": "Footnote", "endnotes": "Endnote"}


def with_findable_places(analysis: Analysis, finding: Finding) -> Finding:
    """The finding with what a reader can look for in Word: a note's printed number, or a definition's term."""
    scope = _within(finding.scope, _landmark(analysis, finding.part, finding.paragraph_index))
    related = tuple(
        replace(each, location=_within(_landmark(analysis, each.part, each.paragraph_index), each.location))
        for each in finding.related
    )
    return replace(finding, scope=scope, related=related)


def _landmark(analysis: Analysis, part: str, index: int) -> str:
    if part == MAIN_PART:
        term = _term(analysis, index)
        return term and f"Definition of “{term}”"
    return analysis.derived(_note_names).get((part, index), "")


def _term(analysis: Analysis, index: int) -> str:
    return analysis.definitions.term_at(index) if analysis.document.kind != "latex" else ""


def _place(analysis: Analysis, part: str, index: int) -> tuple[str, str]:
    """As ``citing_place``, but a definition is no part of the last limb of the one before it."""
    scope, location = citing_place(analysis.tree, part, index)
    limb = analysis.tree.clause_before(index) if location.endswith(")") else None
    if (
        limb
        and limb.paragraph.index != index
        and _term(analysis, index) not in ("", _term(analysis, limb.paragraph.index))
    ):
        return scope, location.partition("(")[0]
    return scope, location


def _note_names(analysis: Analysis) -> dict[tuple[str, int], str]:
    labels = {(mark.part, mark.note_id): mark.label for mark in analysis.document.main.note_marks}
    return {
        (part.name, paragraph.index): f"{_NOTE_NAMES[part.kind]} {label}"
        for part in analysis.document.parts
        if part.kind in ("footnotes", "endnotes")
        for paragraph in part.paragraphs
        if (label := labels.get((part.kind, paragraph.container.story.note_id or "")))
    }


def _within(outer: str, inner: str) -> str:
    return ", ".join(filter(None, (outer, inner)))


def related_to(analysis: Analysis, part: str, index: int, message: str, *, same_fault: bool = False) -> Related:
    return Related(part, index, _place(analysis, part, index)[1], message, same_fault)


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
    scope, location = _place(analysis, paragraph.part, paragraph.index if anchor is None else anchor)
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
