"""Lay a document out for reading: its paragraphs and tables, with links, note marks and findings in place."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any

from ooxml_numbering.model.document import MAIN_PART, Document
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.outline import Block, Note
from ooxml_numbering.report.html import direction
from ooxml_numbering.view.blocks import in_block
from ooxml_numbering.view.outline import Outline
from ooxml_numbering.web.links import WebLink

_DEEPEST_INDENT = 5


@dataclass(slots=True)
class ShownParagraph:
    block: Block
    depth: int
    direction: str
    findings: list[Finding] = field(default_factory=list)
    """Those to show below it."""
    echoes: dict[str, Finding] = field(default_factory=dict)
    """By id, those that stand elsewhere, and whose cause shows here too."""
    spans: list[tuple[list[int], Finding | WebLink]] = field(default_factory=list)
    notes: list[tuple[int, Note]] = field(default_factory=list)

    def runs(self) -> Iterator[tuple[str, list[WebLink], list[Finding], list[tuple[int, Note]]]]:
        """Each stretch of words that is shown in one way, with its links, its findings and the notes that follow it."""
        ends = (at for span, _ in self.spans for at in span)
        cuts = sorted({0, len(self.block.text), *ends, *(note.offset for _, note in self.notes)})
        marks: defaultdict[tuple[int, type], list[Any]] = defaultdict(list)
        for (start, end), each in self.spans:
            for cut in cuts[bisect_right(cuts, start) : bisect_right(cuts, end)]:
                marks[cut, type(each)].append(each)
        for start, end in pairwise([0, *cuts]):
            notes = [each for each in self.notes if each[1].offset == end]
            yield self.block.text[start:end], marks[end, WebLink], marks[end, Finding], notes


class Layout:
    def __init__(self, document: Document, outline: Outline, findings: list[Finding], links: Iterable[WebLink]) -> None:
        self._document = document
        self._parts = {part.name: part for part in document.parts}
        self._note_places: dict[tuple[str, str | None], int] = {
            (mark.part, mark.note_id): mark.paragraph_index for mark in document.main.note_marks
        }
        # The text of embedded documents runs on in the main text here, but findings name their own parts.
        shown = document.main.paragraphs if document.stretches else ()
        self._merged = {document.place(paragraph.index): (MAIN_PART, paragraph.index) for paragraph in shown}
        # A finding in wrapped text names its own line, which may lie inside a paragraph.
        wrapped = document.main.lines.items() if document.kind == "text" else ()
        self._inside = {line.source[0]: (index, line.offset) for index, lines in wrapped for line in lines[1:]}
        self.direction = direction("".join(block.text[:80] for block in outline.blocks))
        self.unplaced: list[Finding] = []
        """The findings in headers and footers."""
        self._lines: dict[int, ShownParagraph] = {}
        for block in outline.blocks:
            parent = self._lines.get(-1 if block.parent is None else block.parent)
            depth = min(parent.depth + 1, _DEEPEST_INDENT) if parent and parent.block.table == block.table else 0
            paragraph = document.main.paragraph(block.paragraph_index)
            # A Hebrew line that is mostly an English name, or only figures, still runs from the right.
            runs = direction(block.text) if any(map(str.isalpha, block.text)) else self.direction
            runs = "rtl" if paragraph and paragraph.format.right_to_left else runs
            self._lines[block.paragraph_index] = ShownParagraph(block, depth, runs)
        self._indices = list(self._lines)
        for position, note in enumerate(outline.notes):
            if line := self._lines.get(note.paragraph_index):
                line.notes.append((position, note))
        for link in links:
            if link.paragraph.part == MAIN_PART and (line := self._lines.get(link.paragraph.index)):
                line.spans.append(([in_block(at, link.paragraph, line.block) for at in link.span], link))
        for finding in findings:
            self._place(finding)

    def passages(self) -> Iterator[tuple[list[ShownParagraph], list[list[list[ShownParagraph]]]]]:
        """Stretches of the text in order. Each has either its lines, or the rows of a table."""
        for table, group in groupby(self._lines.values(), key=lambda line: line.block.table):
            lines = list(group)
            yield (lines, []) if table is None else ([], _rows(lines))

    def shown_at(self, index: int) -> int:
        """The paragraph to go to for one of the main text, which may be empty and so not shown."""
        line = self._line_at(MAIN_PART, index)
        return line.block.paragraph_index if line else index

    def _place(self, finding: Finding) -> None:
        first, offset = self._inside.get(finding.paragraph_index, (finding.paragraph_index, 0))
        place = finding.part, first
        line = self._line_at(*place)
        (line.findings if line else self.unplaced).append(finding)
        part, index = self._merged.get(place, place)
        paragraph = self._document.main.paragraph(index) if part == MAIN_PART else None
        if line and paragraph and finding.span and line.block.paragraph_index == index:
            line.spans.append(([in_block(at + offset, paragraph, line.block) for at in finding.span], finding))
        for related in finding.related:
            other = self._line_at(related.part, related.paragraph_index)
            if other and other is not line and related.same_fault:
                other.echoes[finding.id] = finding

    def _line_at(self, part_name: str, index: int) -> ShownParagraph | None:
        """The line that shows a paragraph, or else the one that holds its note or text box, or the one before."""
        part_name, index = self._merged.get((part_name, index), (part_name, index))
        part = self._parts.get(part_name)
        paragraph = part.paragraph(index) if part else None
        story = paragraph.container.story if paragraph else None
        place: int | None = index if story is None or story.anchor is None else story.anchor
        if part is not self._document.main:
            place = self._note_places.get((part.kind, story.note_id)) if part and story else None
        if place is None or not self._indices:
            return None
        return self._lines[self._indices[max(0, bisect_right(self._indices, place) - 1)]]


def _rows(lines: Iterable[ShownParagraph]) -> list[list[list[ShownParagraph]]]:
    """The lines of each cell. A row ends with its last cell that has words, since that may be a merged one."""
    rows: defaultdict[int | None, defaultdict[int, list[ShownParagraph]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        rows[line.block.row][line.block.column or 0].append(line)
    columns = sorted({column for cells in rows.values() for column in cells})
    return [[cells[column] for column in columns[: columns.index(max(cells)) + 1]] for cells in rows.values()]
