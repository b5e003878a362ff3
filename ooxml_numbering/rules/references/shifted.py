"""The references that mending a break in the numbering would shift."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from operator import itemgetter

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause, Siblings, Site
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, Finding, Related, excerpt, is_further_place
from ooxml_numbering.model.labels import LEVELS
from ooxml_numbering.references.targets import Reference, resolved_fields, resolved_typed
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.rules.places import related_to

SEQUENCE_TYPES = BREAKS | {"phantom"}
MOST_LISTED = 20
"""A list with many breaks would otherwise give each of its references many times over."""
_CITES_RESTORED = "It cites {}, which exists only once this is repaired."
_CITES_GAP = "Also cited here: {}."
_WIDEST_GAP = 20


def with_shifted_references(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    """The findings, with the references that each repair would shift added to ``related``.

    A typed reference that dangles only because of a break joins that break's finding.
    """
    if not any(finding.type in SEQUENCE_TYPES for finding in findings):
        return findings
    shifts = _Shifts(analysis, findings)
    cures = shifts.cures(findings)
    cured: dict[int, list[Related]] = {}
    for position, cure in cures.items():
        echo = findings[position]
        is_gap = findings[cure].type == "skip"
        message = (_CITES_GAP if is_gap else _CITES_RESTORED).format(echo.label)
        cured.setdefault(cure, []).append(Related(echo.part, echo.paragraph_index, echo.location, message))
        cured[cure] += [replace(each, message=message) for each in echo.related if is_further_place(each)]
    return [
        replace(finding, related=finding.related + related) if related else finding
        for position, finding in enumerate(findings)
        if position not in cures
        for related in [(*cured.get(position, ()), *shifts.related(finding))]
    ]


class _Shifts:
    def __init__(self, analysis: Analysis, findings: list[Finding]) -> None:
        self._analysis = analysis
        self._breaks: dict[Siblings, list[int]] = {}
        self._references: dict[Siblings, list[tuple[int, Reference]]] = {}
        self._related: dict[Reference, Related] = {}
        sibling_lists = {stretch[0] for stretch in map(self._stretch, findings) if stretch}
        self._spelling = _references_spelling(
            analysis, {clause for siblings in sibling_lists for clause in siblings.clauses}
        )

    @cached_property
    def _sites(self) -> dict[Clause, Site]:
        return self._analysis.tree.sites()

    def _stretch(self, finding: Finding) -> tuple[Siblings, int, int] | None:
        """The repair moves the finding's clause and those that count on from it, up to the next break."""
        clause = self._clause_of(finding) if finding.type in SEQUENCE_TYPES and finding.part == MAIN_PART else None
        if clause is None or clause not in self._sites:
            return None
        siblings, position = self._sites[clause]
        breaks = self._breaks_in(siblings)
        return siblings, position, breaks[bisect_left(breaks, position + 1)]

    def cures(self, findings: list[Finding]) -> dict[int, int]:
        """By the position of a dangling reference, that of the finding whose repair gives it a target."""
        dangling = {at: each for at, each in enumerate(findings) if each.type == "dangling-reference"}
        restored = dict(self._restored(findings)) if dangling else {}
        cures = {}
        for at, finding in dangling.items():
            parts = limbs_of(finding.label or "")[:LEVELS]
            keys = [(scope, parts[:length]) for scope in (finding.scope, "") for length in range(len(parts), 0, -1)]
            if key := next((key for key in keys if key in restored), None):
                cures[at] = restored[key]
        return cures

    def _restored(self, findings: list[Finding]) -> Iterator[tuple[tuple[str, tuple[str, ...]], int]]:
        """The scope and number of each clause that a repair brings into being, with the position of its finding."""
        index = self._analysis.typed_references.index
        for at, finding in enumerate(findings):
            *prefix, last = limbs_of(finding.expected or "") or ("",)
            if finding.type not in ("reset", "duplicate", "skip") or finding.severity == "info" or not last.isdecimal():
                continue
            if stretch := self._stretch(finding):
                siblings, start, end = stretch
                gap = min(int(siblings.clauses[start].number.ordinal) - int(last), _WIDEST_GAP)
                for step in range(gap if finding.type == "skip" else end - start):
                    parts = (*prefix, str(int(last) + step).zfill(len(last)))
                    if not index.numbered(siblings.clauses[start].scope, ".".join(parts), finding.paragraph_index):
                        yield (finding.scope, parts), at

    def related(self, finding: Finding) -> tuple[Related, ...]:
        stretch = self._stretch(finding) if self._spelling else None
        if stretch is None:
            return ()
        siblings, position, end = stretch
        references = self._references_to(siblings)
        first, last = (bisect_left(references, edge, key=itemgetter(0)) for edge in (position, end))
        related = [self._describe(reference) for _, reference in references[first : min(last, first + MOST_LISTED)]]
        if more := last - first - len(related):
            related[-1] = replace(related[-1], message=f"{related[-1].message} So would {more:,} more.")
        return tuple(related)

    def _clause_of(self, finding: Finding) -> Clause | None:
        """``None`` for a finding on an inline list, whose repair moves no clause."""
        tree, index = self._analysis.tree, finding.paragraph_index
        for clause in (tree.clause_at(index), tree.clause_before(index)):
            if clause and clause.paragraph.index == index and (finding.span is None or finding.span[0] <= clause.end):
                return clause
        return None

    def _breaks_in(self, siblings: Siblings) -> list[int]:
        """The positions at which the list's count breaks or ends."""
        if siblings not in self._breaks:
            numbers = [clause.number for clause in siblings.clauses]
            breaks = [
                position
                for position in range(1, len(numbers))
                if not 0 < numbers[position].ordinal - numbers[position - 1].ordinal <= 1
                or numbers[position].prefix != numbers[position - 1].prefix
            ]
            self._breaks[siblings] = [*breaks, len(numbers)]
        return self._breaks[siblings]

    def _references_to(self, siblings: Siblings) -> list[tuple[int, Reference]]:
        """Each with its clause's position in the list."""
        if siblings not in self._references:
            self._references[siblings] = [
                (position, reference)
                for position, clause in enumerate(siblings.clauses)
                for reference in self._spelling.get(clause, ())
            ]
        return self._references[siblings]

    def _describe(self, reference: Reference) -> Related:
        if reference not in self._related:
            shown = excerpt(reference.text)
            message = (
                f"The repair would shift the clause that “{shown}” cites. It is typed, so check it."
                if reference.is_typed
                else f"The repair would shift the field that shows “{shown}”."
            )
            self._related[reference] = related_to(self._analysis, reference.part, reference.paragraph_index, message)
        return self._related[reference]


def _references_spelling(analysis: Analysis, clauses: set[Clause]) -> dict[Clause, list[Reference]]:
    """For these clauses, the references that spell out their number: "4.2(a)" does so for three, "(a)" for one."""
    spelling: dict[Clause, list[Reference]] = {}
    fields = resolved_fields(analysis.field_references, analysis.tree, numbers_only=True)
    for reference in chain(fields, resolved_typed(analysis.typed_references, clauses)):
        components = len(limbs_of(reference.number)) - reference.inline_limbs
        for _, clause in zip(range(components), reference.target.lineage(), strict=False):
            spelling.setdefault(clause, []).append(reference)
            if clause.marker.word and not clause.number.prefix:
                break
    return spelling
