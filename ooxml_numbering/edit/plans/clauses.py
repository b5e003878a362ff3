"""What a repair has to know about the clauses around its fault."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, ClauseTree, Site
from ooxml_numbering.model.document import Field


class Clauses:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    @property
    def tree(self) -> ClauseTree:
        return self.analysis.tree

    def site_of(self, clause: Clause) -> Site | None:
        """``None`` for a clause of a note, a header or a text box."""
        return self._sites.get(clause)

    def at(self, index: int) -> Site | None:
        """The site of the clause whose label opens this paragraph of the body."""
        clause = self.tree.clause_at(index)
        return self._sites.get(clause) if clause else None

    def descendants(self, clause: Clause) -> Iterator[Clause]:
        """In reading order."""
        clauses = self.tree.clauses
        position = bisect_left(clauses, clause.paragraph.index, key=BY_PARAGRAPH)
        while position < len(clauses) and clauses[position] is not clause:
            position += 1
        for later in range(position + 1, len(clauses)):
            if clause not in clauses[later].lineage():
                return
            yield clauses[later]

    def is_computed(self, clause: Clause) -> bool:
        """Whether a field gives some of a label that stands in the text."""
        return any(
            each.start < clause.end and clause.start < each.end for each in self.fields_in(clause.paragraph.index)
        )

    def fields_in(self, index: int) -> list[Field]:
        """Those that compute words of a paragraph of the body."""
        return self._fields.get(index, [])

    @cached_property
    def _sites(self) -> dict[Clause, Site]:
        return self.tree.sites()

    @cached_property
    def _fields(self) -> dict[int, list[Field]]:
        fields: dict[int, list[Field]] = {}
        for field in self.analysis.document.main.fields:
            if field.kind not in ("LINK", "HYPERLINK") and field.end_index == field.paragraph_index:
                fields.setdefault(field.paragraph_index, []).append(field)
        return fields
