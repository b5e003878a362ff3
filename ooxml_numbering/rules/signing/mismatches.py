"""``number-mismatch``: words that disagree with their figures."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.signing.figures import FigureReader, Mismatch


def find_mismatches(analysis: Analysis) -> Iterator[Finding]:
    reader = FigureReader(analysis.vocabulary)
    alike: dict[tuple[int, str], list[tuple[Paragraph, Mismatch]]] = {}
    for paragraph in (paragraph for part in analysis.document.parts for paragraph in part.paragraphs):
        for mismatch in reader.mismatches(paragraph.text):
            alike.setdefault((mismatch.in_words, mismatch.figures), []).append((paragraph, mismatch))
    for (paragraph, mismatch), *others in alike.values():
        printed = " ".join(paragraph.text[slice(*mismatch.span)].split())
        yield finding_at(
            analysis,
            paragraph,
            mismatch.span,
            type="number-mismatch",
            severity="warning",
            label=printed,
            message=f"In “{printed}” the words say {mismatch.in_words}, and the figures say {mismatch.figures}.",
            cause="One of the two was changed, and the other was not.",
            advice="Find out which was agreed, and change the other.",
            related=tuple(
                related_to(analysis, other.part, other.index, "Also here.", same_fault=True) for other, _ in others
            ),
        )
