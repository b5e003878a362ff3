"""Take off the numbers that stand in a clause's text, whether they are typed or made by a field."""

from __future__ import annotations

from collections.abc import Container
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.compose.bookmarks import set_instruction
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Field, Paragraph, Trait
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.citations import Citation
from ooxml_numbering.write import runs
from ooxml_numbering.write.elements import descendants, name_of
from ooxml_numbering.write.fields import unlink_field
from ooxml_numbering.write.guards import is_inserted, obstacle
from ooxml_numbering.write.paragraphs import get_property, join_next, next_paragraph

_LONGEST_TITLE = 120


class TypedLabels:
    def __init__(self, analysis: Analysis, traces: dict[str, Trace]) -> None:
        self._analysis, self._traces, self._main = analysis, traces, analysis.document.main
        self._trace = traces[self._main.name]

    def is_run_in(self, clause: Clause) -> bool:
        """Whether it shares its parent's paragraph, as (a) does in "1.1 (a) The Supplier shall"."""
        return clause.parent is not None and clause.parent.paragraph is clause.paragraph

    def can_strip(self, clause: Clause) -> bool:
        if self.is_run_in(clause):  # a LISTNUM field goes on counting in whatever list its paragraph has
            return clause.origin == "automatic"
        if not clause.label_in_text:
            return True
        paragraph, before = clause.paragraph, clause.paragraph.text[: clause.start]
        if self._analysis.tree.clause_at(paragraph.index) is not clause or any(map(str.isalnum, before)):
            return False  # it follows a line break
        if paragraph.traits & Trait.UNEDITABLE:
            return False
        elements = self._label_elements(clause)
        is_text = runs.is_plain_text([each for each in elements if name_of(each) not in ("fldChar", "fldSimple")])
        return is_text and not any(map(obstacle, elements))

    def strip(self, clause: Clause) -> None:
        if not clause.label_in_text:
            return
        index, (start, end) = clause.paragraph.index, _span(clause)
        self._remove_deleted_label(self._trace.paragraphs[index])
        for element in self._label_elements(clause):
            if name_of(element) not in ("fldChar", "fldSimple"):
                runs.remove(element)
        for field in self._fields.get(index, ()):
            if start <= field.start < field.end <= end and field.end_index == index:  # an index entry shows nothing
                unlink_field(self._trace.fields[field])
        for citation in self._repeating.get(clause.paragraph, ()):
            target = citation.target
            if target and target.bookmark.end_index == index and target.bookmark.start < target.bookmark.end <= end:
                # It repeated the typed number, which is gone. Without its word, it leaves out the master's too.
                shown = clause.paragraph.text[target.bookmark.start : target.bookmark.end]
                has_word = bool(clause.marker.word) and clause.marker.word in shown.lower()
                instruction = citation.field.instruction + (" \\n" if has_word else " \\n \\t")
                set_instruction(self._traces[citation.part.name].fields[citation.field], instruction)

    def join_title(self, clause: Clause, numbered: Container[Element]) -> Element | None:
        """A line such as "ARTICLE V" gives its number to the title below it, which is returned."""
        element, title = (
            self._trace.paragraphs[clause.paragraph.index],
            self._main.paragraph(clause.paragraph.index + 1),
        )
        if clause.text or not (clause.marker.word or clause.label_in_text) or title is None or title.label:
            return None
        following = next_paragraph(element)
        is_title = following is self._trace.paragraphs[title.index] and 0 < len(title.text.strip()) <= _LONGEST_TITLE
        if not is_title or following in numbered or get_property(element, "sectPr") is not None:
            return None
        join_next(element)
        return following

    def _remove_deleted_label(self, paragraph: Element) -> None:
        """Take out what tracked changes deleted of an earlier label, which a rejection would bring back."""
        pieces = [each for each in descendants(paragraph, "t", "delText", "tab") if name_of(each.getparent()) == "r"]
        pieces = [each for each in pieces if not is_inserted(each)]
        text = "".join("\t" if name_of(each) == "tab" else each.text or "" for each in pieces)
        found = self._analysis.markers.leading(text) if descendants(paragraph, "del") else None
        left = len(text) - len(text[found.end :].lstrip()) if found else 0
        for piece in pieces:
            length = 1 if name_of(piece) == "tab" else len(piece.text or "")
            if left > 0 and next(piece.iterancestors("{*}del"), None) is not None:
                piece.text = (piece.text or "")[left:]
                if not piece.text:
                    runs.remove(piece)
            left -= length

    def _label_elements(self, clause: Clause) -> list[Element]:
        return runs.cut(self._trace.segments[clause.paragraph.index], *_span(clause))

    @cached_property
    def _fields(self) -> dict[int, list[Field]]:
        by_paragraph: dict[int, list[Field]] = {}
        for field in self._main.fields:
            if field.kind != "LINK":
                by_paragraph.setdefault(field.paragraph_index, []).append(field)
        return by_paragraph

    @cached_property
    def _repeating(self) -> dict[Paragraph, list[Citation]]:
        """By the paragraph of their bookmark, the REF fields that repeat its text."""
        by_target: dict[Paragraph, list[Citation]] = {}
        for citation in self._analysis.field_references.citations:
            if citation.target and citation.field.kind == "REF" and not citation.shows_number:
                by_target.setdefault(citation.target.paragraph, []).append(citation)
        return by_target


def _span(clause: Clause) -> tuple[int, int]:
    """The label with the space around it, and the dash that parts "Article 5" from its title."""
    text = clause.paragraph.text
    rest = text[clause.end :].lstrip()
    if rest[:1] in ("-", "–", "—", ":") and rest[1:2].isspace():
        rest = rest[1:].lstrip()
    return (clause.start if text[: clause.start].strip() else 0), len(text) - len(rest)
