"""What a repair has to know about the clauses around its fault."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, Site
from ooxml_numbering.model.document import Field
from ooxml_numbering.references.lookups import by_key


class Clauses:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.tree = analysis, analysis.tree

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
        fields = self.fields_in(clause.paragraph.index)
        return any(each.start < clause.end and clause.start < each.end for each in fields)

    def fields_in(self, index: int) -> list[Field]:
        """Those that compute words of a paragraph of the body."""
        return self._fields.get(index, [])

    @cached_property
    def _sites(self) -> dict[Clause, Site]:
        return self.tree.sites()

    @cached_property
    def _fields(self) -> dict[int, list[Field]]:
        fields = (each for each in self.analysis.document.main.fields if each.kind not in ("LINK", "HYPERLINK"))
        return by_key((each.paragraph_index, each) for each in fields if each.end_index == each.paragraph_index)
