"""Propose repairs. A plan is only a proposal until a replay has proved it."""

from __future__ import annotations

from collections.abc import Iterable

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.plans.lists import ListRepairs
from ooxml_numbering.edit.plans.phantoms import phantom_plan
from ooxml_numbering.edit.plans.second_labels import second_label_plan
from ooxml_numbering.edit.plans.sites import Sites
from ooxml_numbering.edit.plans.typed import TypedRepairs
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.write.changes import Change, Plan, SetNumbering, Unsafe

PHANTOM = "phantom"


class Planner:
    """Plans for the numbering findings of one state of a document."""

    def __init__(self, analysis: Analysis, findings: list[Finding]) -> None:
        self._analysis = analysis
        self._sites = Sites(analysis)
        self._lists = ListRepairs(self._sites)
        self._typed = TypedRepairs(self._sites, [finding for finding in findings if finding.type in BREAKS])

    def together(self, findings: list[Finding]) -> list[tuple[Finding, Plan]]:
        """The first plan for each finding that has one, leaving out those that would change a paragraph again."""
        chosen = []
        taken: set[tuple[str, int]] = set()
        moved: dict[int, SetNumbering] = {}
        for finding in findings:
            if (finding.part, finding.paragraph_index) in taken:
                continue
            try:
                plan = next(iter(self.plans(finding, moved)))
            except Unsafe:
                continue
            places = {(change.part, change.index) for change in plan.changes}
            if taken.isdisjoint(places):
                taken |= places
                moved |= {change.index: change for change in plan.changes if isinstance(change, SetNumbering)}
                chosen.append((finding, plan))
        return chosen

    def followers(self, repaired: Analysis) -> list[Change]:
        """What typed sub-clauses need to keep up with automatic parents that a repair has renumbered."""
        return list(self._typed.followers(repaired))

    def plans(self, finding: Finding, moved: dict[int, SetNumbering] | None = None) -> Iterable[Plan]:
        """The ways to repair a finding, the best first. Raises ``Unsafe`` if there is none.

        ``moved`` holds the paragraphs that other plans will have moved to another list by then.
        """
        if finding.type == PHANTOM:
            return [phantom_plan(finding, self._sites, self._typed)]
        paragraph = self._sites.paragraph(finding)
        if finding.part != MAIN_PART or paragraph.container.story.kind != "body":
            raise Unsafe("Lists in notes, headers and text boxes are not renumbered.")
        site = self._sites.of(finding)
        if site is None:
            if finding.type == "duplicate" and (plan := second_label_plan(finding, self._sites)):
                return [plan]
            raise Unsafe(
                "The labels of a list inside a paragraph are not changed: only its wording shows which is wrong."
                if finding.span
                else "It is not clear which list the paragraph belongs to."
            )
        if site.clause.role == "implied":
            raise Unsafe("A whole level is missing. Add the missing clause, or move its sub-clauses up a level.")
        if adoption := self._lists.adoption(site):
            return [adoption]
        if site.clause.end:
            return [self._typed.plan(site)]
        return self._lists.plans(site, moved or {}, out_of_order=finding.type == "order")
