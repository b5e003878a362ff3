"""List the paragraphs that Word's lists count. The result of a number field is text, not a paragraph's label."""

from __future__ import annotations

from ooxml_numbering.model.document import MAIN_PART, Document, Part
from ooxml_numbering.model.labels import NumberedParagraph


def numbered_paragraphs(document: Document | Part) -> list[NumberedParagraph]:
    parts = [document] if isinstance(document, Part) else document.parts
    numbered = [
        NumberedParagraph(
            paragraph.part, paragraph.index, label.text, label.display, (level := label.definition).level, label.values,
            level.num_id, level.formats[-1] == "bullet", paragraph.text, label.uncertain,
        )
        for part in parts
        for paragraph in part.paragraphs
        if (label := paragraph.label) is not None
    ]  # fmt: skip
    if isinstance(document, Document) and document.stretches:
        for each in numbered:
            if each.part == MAIN_PART:
                each.part, each.paragraph_index = document.place(each.paragraph_index)
    return numbered
