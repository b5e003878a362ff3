"""Give each finding its neighbouring paragraphs, and the fragment that it came from."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace

from ooxml_numbering.model.document import Document, Paragraph
from ooxml_numbering.model.findings import ContextLine, Finding, excerpt
from ooxml_numbering.word.fragments import fragment_finder

NEIGHBOURS = 2
LINE_LENGTH = 160
_REACH = 12  # how far to look for neighbours that are not blank


def with_context(document: Document, findings: list[Finding]) -> list[Finding]:
    if not findings:
        return findings
    parts = {part.name: part.paragraphs for part in document.parts}
    fragment_of = fragment_finder(document)
    return [
        replace(
            finding,
            context=finding.context or _context(parts.get(finding.part, []), finding.paragraph_index),
            fragment=finding.fragment or fragment_of(finding.part, finding.paragraph_index),
        )
        for finding in findings
    ]


def _context(paragraphs: list[Paragraph], index: int) -> tuple[ContextLine, ...]:
    position = bisect_left(paragraphs, index, key=lambda paragraph: paragraph.index)
    before = list(filter(_shows_something, paragraphs[max(0, position - _REACH) : position]))
    after = list(filter(_shows_something, paragraphs[position + 1 : position + 1 + _REACH]))
    return tuple(
        ContextLine(near.index, (near.label and near.label.display) or "", excerpt(near.text, LINE_LENGTH))
        for near in (*before[-NEIGHBOURS:], *paragraphs[position : position + 1], *after[:NEIGHBOURS])
    )


def _shows_something(paragraph: Paragraph) -> bool:
    return bool((paragraph.text and not paragraph.text.isspace()) or (paragraph.label and paragraph.label.display))
