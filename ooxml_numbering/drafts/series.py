"""Where a typed number would lead if the clauses of one series were counted a little differently."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause, Scope, Siblings
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.references.lookups import remembered
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.references.typed.resolve import Resolution


@dataclass(slots=True, eq=False)
class Series:
    """Siblings that count up together, across any headings of parts between them."""

    members: dict[float, Clause] = field(default_factory=dict)
    is_regular: bool = True
    """False if its numbers break, for then it is the break that a reference suffers from."""

    def extend(self, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            ordinal, latest = clause.number.ordinal, next(reversed(self.members), None)
            namesake = self.members.get(ordinal)
            if namesake is None or namesake.origin == clause.origin:  # a typed copy of an automatic number is no break
                self.is_regular &= latest is None or 0 < ordinal - latest <= 1
                self.members[ordinal] = clause


class Step(NamedTuple):
    """One component of a cited number: the 2 of 4.2(a) is the second of the series under 4."""

    cited: Resolution
    series: Series
    ordinal: float
    rest: Sequence[str]
    """The components after it."""


class SeriesIndex:
    """The series of one tree, each built when a reference first leads into it."""

    def __init__(self, analysis: Analysis) -> None:
        self._index = analysis.typed_references.index
        self._siblings = {clause: site.siblings for clause, site in analysis.tree.sites().items()}
        self._sequels = {each.carries_on: each for each in analysis.tree.sibling_lists if each.carries_on}
        self._built: dict[Siblings, Series] = {}

    def steps(self, cited: Resolution) -> Iterator[Step]:
        """From the last component that can be placed to the first."""
        limbs = (*limbs_of(cited.mention.head), *cited.mention.limbs)
        clause = cited.matches[0] if cited.matches else cited.reached
        placed = 0 if clause is None else len(limbs) - (cited.inline if cited.matches else len(cited.missing))
        if not cited.matches:
            if not cited.mention.head or not 0 <= placed < len(limbs):
                return
            yield from self._step_beyond(cited, clause, limbs[placed], limbs[placed + 1 :])
            yield from self._other_first_steps(cited, clause, limbs)
        while clause is not None and placed > 0:
            if series := self._series_of(clause):
                yield Step(cited, series, clause.number.ordinal, limbs[placed:])
            if clause.parent and clause.number.prefix[-1:] not in ((), (clause.parent.number.ordinal,)):
                return
            clause, placed = clause.parent, placed - 1

    def shifted(self, step: Step, shift: int) -> tuple[Clause | None, int]:
        """The clause that the number names with this component shifted, and how many of its limbs are inline."""
        start = step.series.members.get(step.ordinal + shift)
        if start is None or start.role != "clause":
            return None, 0
        clause, left = self._index.descend(start, step.rest)
        return (clause, len(left)) if not left or self._index.has_inline(clause, left) else (None, 0)

    def _series_of(self, clause: Clause) -> Series | None:
        siblings = self._siblings.get(clause)
        if siblings is not None and siblings not in self._built:
            series, first = Series(), siblings
            while first.carries_on and self._sequels[first.carries_on] is first:
                first = first.carries_on
            following: Siblings | None = first
            while following is not None:
                self._built[following] = series
                series.extend(following.clauses)
                following = self._sequels.get(following)
        return self._built[siblings] if siblings else None

    def _step_beyond(self, cited: Resolution, reached: Clause | None, limb: str, rest: Sequence[str]) -> Iterator[Step]:
        """The step for a component that no clause has, in the series that it would belong to."""
        if reached is not None:
            lasts = self._index.children.get(reached, [])[-1:]
        else:
            lasts = [last for scope in cited.scopes for last in self._last_lineage(scope)]
        readings = read_core(limb) + read_core(limb.upper())
        for last in lasts:
            ordinal = next((each.ordinal for each in readings if each.family == last.number.family), None)
            if ordinal is not None and (reached or not last.number.prefix) and (series := self._series_of(last)):
                if ordinal not in series.members:  # else it dangles for another reason
                    yield Step(cited, series, ordinal, rest)
                return

    def _other_first_steps(self, cited: Resolution, reached: Clause | None, limbs: Sequence[str]) -> Iterator[Step]:
        """A number such as 4.2 that leads nowhere may start from another 4 than the one that took it furthest."""
        if reached is not None and "." in cited.mention.head:
            tried = set(reached.lineage())
            for clause in self._index.numbered(reached.scope, limbs[0], cited.place):
                if clause not in tried and (series := self._series_of(clause)):
                    yield Step(cited, series, clause.number.ordinal, limbs[1:])

    @remembered
    def _last_lineage(self, scope: Scope) -> list[Clause]:
        """The last clause of the scope with those that hold it, outermost first."""
        return [outer for last in self._index.clauses_in(scope)[-1:] for outer in last.lineage()][::-1]
