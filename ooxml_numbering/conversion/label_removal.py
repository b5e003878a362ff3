"""Take a label out of its paragraph's text, so that a list can draw it. Converting and adopting both do this."""

from __future__ import annotations

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.citations import Citation
from ooxml_numbering.write import runs
from ooxml_numbering.write.elements import descendants, name_of
from ooxml_numbering.write.fields import unlink_field
from ooxml_numbering.write.guards import is_inserted

NOT_FIRST = "Something stands before it in its paragraph, and Word draws a number first."


def why_not_removable(traced: TracedDocument, clause: Clause, start: int, end: int) -> str:
    """Why the label, which this range of the text holds, has to stay. Empty if it may go."""
    paragraph = clause.paragraph
    if traced.analysis.tree.clause_at(paragraph.index) is not clause or any(map(str.isalnum, paragraph.text[:start])):
        return NOT_FIRST
    pieces = _characters(traced, paragraph, start, end)
    reasons = (traced.obstacle(paragraph, each) for each in (None, *pieces))
    return next(filter(None, reasons), "" if runs.is_plain_text(pieces) else "It is not plain text.")


def remove_label(traced: TracedDocument, clause: Clause, start: int, end: int) -> None:
    """Take out this range with the fields that gave it. A field that repeated the label shows the number instead."""
    paragraph = clause.paragraph
    pieces = _characters(traced, paragraph, start, end)
    _remove_deleted_label(traced.analysis, traced.element(paragraph))
    for piece in pieces:
        runs.remove(piece)
    for field in traced.fields_over(paragraph, start, end):
        if start <= field.start < field.end <= end:  # an index or contents entry shows nothing, and stays
            unlink_field(traced.field_elements(paragraph.part, field))
    for citation in traced.analysis.derived(repeating_fields).get(paragraph, ()):
        mark = citation.target and citation.target.bookmark
        if mark and mark.end_index == paragraph.index and mark.start < mark.end <= end:
            has_word = bool(clause.marker.word) and clause.marker.word in paragraph.text[mark.start : mark.end].lower()
            switches = " \\n" if has_word else " \\n \\t"
            traced.set_instruction(citation.part.name, citation.field, citation.field.instruction + switches)
    traced.touch(paragraph)


def repeating_fields(analysis: Analysis) -> dict[Paragraph, list[Citation]]:
    """By the paragraph of their bookmark, the REF fields that repeat its text. Ask through ``derived``."""
    by_target: dict[Paragraph, list[Citation]] = {}
    for citation in analysis.field_references.citations:
        if citation.target and citation.field.kind == "REF" and not citation.shows_number:
            by_target.setdefault(citation.target.paragraph, []).append(citation)
    return by_target


def _characters(traced: TracedDocument, paragraph: Paragraph, start: int, end: int) -> list[Element]:
    return [each for each in traced.cut(paragraph, start, end) if name_of(each) not in ("fldChar", "fldSimple")]


def _remove_deleted_label(analysis: Analysis, paragraph: Element) -> None:
    """Take out what tracked changes deleted of an earlier label, which a rejection would bring back."""
    pieces = descendants(paragraph, "t", "delText", "tab") if descendants(paragraph, "del") else []
    pieces = [each for each in pieces if name_of(each.getparent()) == "r" and not is_inserted(each)]
    texts = ["\t" if name_of(each) == "tab" else each.text or "" for each in pieces]
    found = analysis.markers.leading(text := "".join(texts))
    left = len(text) - len(text[found.end :].lstrip()) if found else 0
    for piece, own in zip(pieces, texts, strict=True):
        if left > 0 and next(piece.iterancestors("{*}del"), None) is not None:
            piece.text = own[left:]
            if not piece.text:
                runs.remove(piece)
        left -= len(own)
