"""Footnotes and endnotes, each with the place of its mark."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ooxml_numbering.model.document import Document, Paragraph
from ooxml_numbering.model.outline import Block, Note
from ooxml_numbering.view.blocks import text_offset


def read_notes(document: Document, blocks: Sequence[Block]) -> Iterator[Note]:
    """In the order of their marks."""
    lines: dict[tuple[str, str | None], list[str]] = {}
    for part in document.parts[1:]:
        for paragraph in part.paragraphs:
            if line := _line(paragraph):
                lines.setdefault((part.kind, paragraph.container.story.note_id), []).append(line)
    shown = {block.paragraph_index: block for block in blocks}
    for mark in document.main.note_marks:
        if not mark.label:
            continue
        block, citing = shown.get(mark.paragraph_index), document.main.paragraph(mark.paragraph_index)
        offset = min(max(mark.start - text_offset(citing, block), 0), len(block.text)) if block and citing else 0
        text = "\n".join(lines.get((mark.part, mark.note_id), ()))
        yield Note(
            "footnote" if mark.part == "footnotes" else "endnote", mark.label, text, mark.paragraph_index, offset
        )


def _line(paragraph: Paragraph) -> str:
    return f"{(paragraph.label and paragraph.label.display) or ''} {paragraph.text.strip()}".strip()
