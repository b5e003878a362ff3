"""Give each finding its id, its page, its neighbouring paragraphs, and the fragment that it came from."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from hashlib import blake2b

from ooxml_numbering.model.document import Document, Paragraph, position_of
from ooxml_numbering.model.findings import ContextLine, Finding, excerpt
from ooxml_numbering.read.word.fragments import fragment_finder

NEIGHBOURS = 2
LINE_LENGTH = 160
_KNOWN_LETTERS = 48
_REACH = 12  # how far to look for neighbours that are not blank


def with_context(document: Document, findings: list[Finding]) -> list[Finding]:
    if not findings:
        return findings
    parts = {part.name: part.paragraphs for part in document.parts}
    fragment_of = fragment_finder(document)
    seen: Counter[str] = Counter()
    placed = []
    for finding in findings:
        context = finding.context or _context(parts.get(finding.part, []), finding.paragraph_index)
        finding = _on_its_line(document, replace(finding, context=context))
        digest = _digest(finding, finding.context)
        seen[digest] += 1
        fragment = finding.fragment or fragment_of(finding.part, finding.paragraph_index)
        placed.append(replace(finding, fragment=fragment, id=f"{digest}-{seen[digest]}", fault=None))
    return placed


def _on_its_line(document: Document, finding: Finding) -> Finding:
    """The finding with its pages. In wrapped text its index is that of its own line, and its span lies in that."""
    line = document.line_at(finding.paragraph_index, finding.part, finding.span[0] if finding.span else 0)
    if line is None:
        return finding
    related = tuple(replace(each, page=document.page_of(each.paragraph_index, each.part)) for each in finding.related)
    finding = replace(finding, page=line.page, related=related)
    if document.kind != "text" or not (line.offset and finding.span):
        return finding
    part = next(part for part in document.parts if part.name == finding.part)
    text = part.paragraphs[position_of(part.paragraphs, finding.paragraph_index)].text[line.offset :]
    own = ContextLine(line.source[0], "", excerpt(text, LINE_LENGTH))
    context = tuple(own if each.paragraph_index == finding.paragraph_index else each for each in finding.context)
    span = finding.span[0] - line.offset, finding.span[1] - line.offset
    return replace(finding, paragraph_index=own.paragraph_index, span=span, context=context)


def _digest(finding: Finding, context: tuple[ContextLine, ...]) -> str:
    """Indices and clause numbers move with every edit, so a finding is known by the letters of its paragraph."""
    own = next((line.text for line in context if line.paragraph_index == finding.paragraph_index), finding.excerpt)
    letters = "".join(filter(str.isalpha, own))[:_KNOWN_LETTERS]
    cited = finding.label if finding.type.endswith("-reference") else ""
    known_by = f"{finding.type} {finding.part} {cited} {letters}"
    return blake2b(known_by.encode(errors="replace"), digest_size=6).hexdigest()


def _context(paragraphs: list[Paragraph], index: int) -> tuple[ContextLine, ...]:
    position = position_of(paragraphs, index)
    before = list(filter(_shows_something, paragraphs[max(0, position - _REACH) : position]))
    after = list(filter(_shows_something, paragraphs[position + 1 : position + 1 + _REACH]))
    return tuple(
        ContextLine(near.index, (near.label and near.label.display) or "", excerpt(near.text, LINE_LENGTH))
        for near in (*before[-NEIGHBOURS:], *paragraphs[position : position + 1], *after[:NEIGHBOURS])
    )


def _shows_something(paragraph: Paragraph) -> bool:
    return bool((paragraph.text and not paragraph.text.isspace()) or (paragraph.label and paragraph.label.display))
