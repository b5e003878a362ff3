"""Make the fields that cite adopted clauses read well with the master's labels.

A reference may be put together from pieces: a field for "2", then a field or typed text for "(a)".
Once (a) has been adopted as 12.1, that would read "1212.1" or "12(a)", so the pieces become one field.
"""

from __future__ import annotations

import re
from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Field
from ooxml_numbering.references.fields.citations import Citation
from ooxml_numbering.write import runs
from ooxml_numbering.write.field_results import is_rewritable
from ooxml_numbering.write.fields import unlink_field
from ooxml_numbering.write.guards import obstacle

_FULL_OR_OWN = re.compile(r"\\[wn]\b", re.IGNORECASE)
_WORD = re.compile(r"\S+\s+\w")
_LIMB = re.compile(r"\((\w{1,6})\)")


class _Pieces(NamedTuple):
    """A field, with the text and the fields around it that belong to the same number."""

    start: int
    end: int
    later: list[Field]
    clauses: list[Clause]
    """Those that the pieces after the first name."""


class AdoptedFields:
    def __init__(self, fragment: TracedDocument) -> None:
        self._fragment, self._tree = fragment, fragment.analysis.tree
        self._fields = {
            (each.paragraph, each.field.start): (each, clause)
            for each in fragment.analysis.field_references.citations
            if each.shows_number and each.target and each.target.part.name == MAIN_PART
            if is_rewritable(each.field) and each.field.start < each.field.end
            if (clause := self._tree.clause_at(each.target.paragraph.index))
        }

    def rewrite(self, adopted: Container[Clause], reformed: Container[Clause], full: str, *, has_words: bool) -> None:
        """``reformed`` are the clauses whose labels take another form in the master.

        ``full`` is the switch that gives a whole number there, and ``has_words`` says that its labels have a word.
        """
        absorbed: set[Field] = set()
        for citation, clause in self._fields.values():
            if citation.field not in absorbed:
                pieces = self._pieces(citation, clause)
                absorbed.update(pieces.later)
                field, text = citation.field, citation.paragraph.text
                instruction, shown = field.instruction, text[field.start : field.end]
                if any(each in reformed for each in pieces.clauses) and self._join(citation, pieces):
                    target = self._fragment.element(pieces.clauses[-1].paragraph)
                    instruction = f"REF {self._fragment.bookmarks.on_paragraph(target)} {full} \\h"
                elif clause not in adopted:
                    continue
                elif clause.citation in shown:  # it showed the whole number, and still should
                    instruction = _FULL_OR_OWN.sub(lambda _: full, instruction)
                if has_words and "\\t" not in instruction and not _WORD.match(shown):
                    instruction += " \\t"
                if instruction != field.instruction:
                    self._fragment.set_instruction(citation.part.name, field, instruction)

    def _pieces(self, citation: Citation, clause: Clause) -> _Pieces:
        text, start, end = citation.paragraph.text, citation.field.start, citation.field.end
        later, clauses = [], []
        if clause.parent and text[start] == "(" and text.endswith(clause.parent.citation, 0, start):
            start -= len(clause.parent.citation)
            clauses.append(clause)
        while True:
            following, target = self._fields.get((citation.paragraph, end), (None, None))
            if following and target and clause in list(target.lineage())[1:]:
                later.append(following.field)
                end = following.field.end
            elif (limb := not following and _LIMB.match(text, end)) and (target := self._limbs.get((clause, limb[1]))):
                end = limb.end()
            else:
                return _Pieces(start, end, later, clauses)
            clauses.append(clause := target)

    def _join(self, citation: Citation, pieces: _Pieces) -> bool:
        """Take out all the pieces but the first field. Returns whether that was possible."""
        cut, paragraph, field = self._fragment.cut, citation.paragraph, citation.field
        spare = cut(paragraph, pieces.start, field.start) + cut(paragraph, field.end, pieces.end)
        if not runs.is_plain_text(spare) or any(map(obstacle, spare)):
            return False
        for element in spare:
            runs.remove(element)
        for later in pieces.later:
            unlink_field(self._fragment.field_elements(paragraph.part, later))
        return True

    @cached_property
    def _limbs(self) -> dict[tuple[Clause | None, str], Clause]:
        return {(each.parent, each.marker.core): each for each in reversed(self._tree.clauses)}
