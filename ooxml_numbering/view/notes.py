"""Footnotes and endnotes, each with the place of its mark."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ooxml_numbering.model.document import Document
from ooxml_numbering.model.outline import Block, Note
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.view.blocks import in_block


def read_notes(document: Document, blocks: Sequence[Block]) -> Iterator[Note]:
    """In the order of their marks."""
    lines = by_key(
        ((part.kind, each.container.story.note_id), line)
        for part in document.parts[1:]
        for each in part.paragraphs
        if (line := f"{(each.label and each.label.display) or ''} {each.text.strip()}".strip())
    )
    shown = {block.paragraph_index: block for block in blocks}
    for mark in (each for each in document.main.note_marks if each.label):
        index, text = mark.paragraph_index, "\n".join(lines.get((mark.part, mark.note_id), ()))
        block, citing = shown.get(index), document.main.paragraph(index)
        offset = in_block(mark.start, citing, block) if block and citing else 0
        yield Note("footnote" if mark.part == "footnotes" else "endnote", mark.label, text, index, offset)
