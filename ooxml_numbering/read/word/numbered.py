"""List the paragraphs that Word's lists count. The result of a number field is text, not a paragraph's label."""

from __future__ import annotations

from ooxml_numbering.model.document import Part
from ooxml_numbering.model.labels import NumberedParagraph


def numbered_paragraphs(part: Part) -> list[NumberedParagraph]:
    name = part.name
    return [
        NumberedParagraph(
            name, paragraph.index, label.text, label.display, (level := label.definition).level, label.values,
            level.num_id, level.formats[-1] == "bullet", paragraph.text, label.uncertain,
        )
        for paragraph in part.paragraphs
        if (label := paragraph.label) is not None
    ]  # fmt: skip
