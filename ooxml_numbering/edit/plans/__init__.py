"""Propose repairs. A plan is only a proposal until a trial has proved it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeVar

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.plans.lists import ListRepairs
from ooxml_numbering.edit.plans.phantoms import phantom_plan, second_label_plan
from ooxml_numbering.edit.plans.typed import TypedRepairs
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.numbers.sequence import Break
from ooxml_numbering.rules.numbering.double_label import SecondLabels
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.structure.verdicts.empty_clauses import EmptyClause
from ooxml_numbering.write.changes import Change, Plan, SetNumbering, Unsafe

BY_HAND = "There is no automatic repair for this."

Name = TypeVar("Name")


class Planner:
    """Plans for the numbering findings of one state of a document."""

    def __init__(self, analysis: Analysis, findings: list[Finding]) -> None:
        self.clauses = analysis.derived(Clauses)
        self._lists = ListRepairs(self.clauses)
        self.typed = TypedRepairs(self.clauses, findings)

    def together(self, findings: Mapping[Name, Finding], rank: int = 0) -> tuple[dict[Name, Plan], dict[Name, str]]:
        """Each finding's plan of this rank, and for those that can have none, the reason.

        A plan that would change a paragraph again is in neither.
        """
        plans, reasons = {}, {}
        taken: set[tuple[str, int]] = set()
        moved: dict[int, SetNumbering] = {}
        for name, finding in findings.items():
            if (finding.part, finding.paragraph_index) in taken:
                continue
            try:
                plan = next(islice(self._plans(finding, moved), rank, None), None)
            except Unsafe as reason:
                reasons[name] = str(reason)
                continue
            if plan and taken.isdisjoint(places := {(change.part, change.index) for change in plan.changes}):
                taken |= places
                moved |= {change.index: change for change in plan.changes if isinstance(change, SetNumbering)}
                plans[name] = plan
        return plans, reasons

    def forced(self, finding: Finding) -> Plan:
        """What would mend a finding, doubts aside, for a person to choose. Raises ``Unsafe`` if nothing would."""
        match finding.fault:
            case EmptyClause() as empty:
                return phantom_plan(empty, self.clauses, self.typed)._replace(action="Remove the empty paragraph.")
            case SecondLabels() as doubled:
                return second_label_plan(doubled, is_chosen=True)._replace(action="Delete the second, typed number.")
            case ClauseBreak(site=site) if site and self.clauses.site_of(site.clause) and site.clause.role != "implied":
                changes = self.typed.forced(site) if site.clause.label_in_text else self._lists.forced(site)
                return Plan(f"Make it {finding.expected}, and count on from there.", changes)
        raise Unsafe(BY_HAND)

    def followers(self, repaired: Analysis) -> list[Change]:
        """What typed sub-clauses need to keep up with automatic parents that a repair has renumbered."""
        try:
            return list(self.typed.followers(repaired))
        except Unsafe:
            return []

    def _plans(self, finding: Finding, moved: dict[int, SetNumbering]) -> Iterable[Plan]:
        """The ways to repair a finding, the best first. Raises ``Unsafe`` if there is none.

        ``moved`` holds the paragraphs that other plans will have moved to another list by then.
        """
        match finding.fault:
            case None:
                raise Unsafe(BY_HAND)
            case ClauseBreak(decision=decision) | EmptyClause(decision=decision) if decision.reasons_against:
                raise Unsafe(f"It may be intended: {decision.reasons_against[0]}.")
            case EmptyClause() as empty:
                return [phantom_plan(empty, self.clauses, self.typed)]
            case Break():
                raise Unsafe(
                    "The labels of a list inside a paragraph are not changed: only its wording shows which is wrong."
                )
            case SecondLabels() as doubled if self.clauses.site_of(doubled.labels[0].clause):
                return [second_label_plan(doubled)]
            case ClauseBreak(site=site) if site and self.clauses.site_of(site.clause):
                if site.clause.role == "implied":
                    raise Unsafe(
                        "A whole level is missing. Add the missing clause, or move its sub-clauses up a level."
                    )
                if adoption := self._lists.adoption(site):
                    return [adoption]
                if site.clause.label_in_text:
                    return [self.typed.plan(site)]
                return self._lists.plans(site, moved, out_of_order=finding.type == "order")
        paragraph = self.clauses.analysis.document.main.paragraph(finding.paragraph_index)
        if finding.part != MAIN_PART or paragraph is None or paragraph.container.story.kind != "body":
            raise Unsafe("Lists in notes, headers and text boxes are not renumbered.")
        raise Unsafe("It is not clear which list the paragraph belongs to.")
