"""Where a finding lies in the clause tree."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause, Run
from ooxml_numbering.model.document import MAIN_PART, Field, Paragraph
from ooxml_numbering.model.findings import Finding


class Site(NamedTuple):
    """A clause among its siblings."""

    run: Run
    position: int

    @property
    def clause(self) -> Clause:
        return self.run.clauses[self.position]

    @property
    def previous(self) -> Clause | None:
        return self.run.clauses[self.position - 1] if self.position else None

    @property
    def following(self) -> Clause | None:
        return self.run.clauses[self.position + 1] if self.position + 1 < len(self.run.clauses) else None


class Sites:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.tree = analysis.tree
        self._parts = {part.name: part for part in analysis.document.parts}

    def paragraph(self, finding: Finding) -> Paragraph:
        paragraph = self._parts[finding.part].paragraph(finding.paragraph_index)
        assert paragraph is not None
        return paragraph

    def of(self, finding: Finding) -> Site | None:
        """``None`` if the finding is not about the label of a clause."""
        sites = self._by_paragraph.get(finding.paragraph_index, []) if finding.part == MAIN_PART else []
        if finding.span:
            start, end = finding.span
            sites = [site for site in sites if site.clause.start < end and start < site.clause.end]
        return min(sites, key=lambda site: (site.run.regular, site.clause.start), default=None)

    def of_clause(self, clause: Clause) -> Site | None:
        return next(
            (site for site in self._by_paragraph.get(clause.paragraph.index, []) if site.clause is clause), None
        )

    def descendants(self, clause: Clause) -> Iterator[Clause]:
        """In reading order."""
        clauses = self.tree.clauses
        position = bisect_left(clauses, clause.paragraph.index, key=lambda each: each.paragraph.index)
        while position < len(clauses) and clauses[position] is not clause:
            position += 1
        for later in range(position + 1, len(clauses)):
            if clause not in clauses[later].lineage():
                return
            yield clauses[later]

    def is_computed(self, clause: Clause) -> bool:
        """Whether a field gives some of a label that stands in the text."""
        fields = self._fields.get(clause.paragraph.index, ())
        return any(field.start < clause.end and clause.start < field.end for field in fields)

    @cached_property
    def _by_paragraph(self) -> dict[int, list[Site]]:
        sites: dict[int, list[Site]] = {}
        for run in self.tree.runs:
            for position, clause in enumerate(run.clauses):
                sites.setdefault(clause.paragraph.index, []).append(Site(run, position))
        return sites

    @cached_property
    def _fields(self) -> dict[int, list[Field]]:
        fields: dict[int, list[Field]] = {}
        for field in self.analysis.document.main.fields:
            if field.kind not in ("LINK", "HYPERLINK") and field.end_index == field.paragraph_index:
                fields.setdefault(field.paragraph_index, []).append(field)
        return fields
