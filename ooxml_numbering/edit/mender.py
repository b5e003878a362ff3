"""Choose the repairs that a trial proves: each removes its finding, and none harms anything else.

Each trial reads the whole document, so their number must not grow with that of the findings. Repairs are tried
together, and a harm is traced to those that reach it. What is tried depends on the document alone, with no budget to
run out of, so a second run has nothing to do.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from itertools import chain, product, zip_longest
from typing import TypeVar

from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.edit.harms import IN_DOUBT, Reach, added_findings, changed_parents, lost_looks, references_in_doubt
from ooxml_numbering.edit.plans import Planner
from ooxml_numbering.edit.refreshing import Refresher
from ooxml_numbering.edit.trial_findings import PHANTOM, Key, findings_in
from ooxml_numbering.edit.version import Version
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.write.changes import Change, Plan

KNOCK_ON_ROUNDS = 3
"""How far a repair is followed through the typed numbers and fixed start values that it puts out of step."""
PLANS = 4
"""The most that a finding has."""
TRIED_SINGLY = 8
"""More failing repairs than this in one list are only tried together."""

NOT_MENDED = "Removing the likely cause would not mend it."
_CROWDED = "It was tried only together with the many other repairs in its list. "
_Edit = TypeVar("_Edit", bound=Hashable)

_SIFTING_ROUNDS = 6


class Mender:
    def __init__(
        self,
        opened: Version,
        due: Collection[Key],
        refresher: Refresher,
        references: Sequence[Reference],
        rewrite: bool,
    ) -> None:
        """``references`` are all that lead into the document, from whichever file."""
        self.repaired = opened
        """With the numbering repaired so far. What follows the numbers is changed last, and so only once."""
        self.result = refresher.refreshed(opened)
        self.plans: dict[Key, Plan] = {}
        self.reasons: dict[Key, str] = {}
        self.undecided: dict[Key, Plan] = {}
        """The repairs that were held back for a reference in doubt."""
        self._due, self._refresher, self._references, self._rewrite = due, refresher, references, rewrite
        self._planner = planner_for(opened)
        self._failures: dict[object, dict[Key, str]] = {}
        self._may_knock_on: set[Key] = set()

    def mend(self) -> None:
        before = None
        while self.repaired is not before:
            before = self.repaired
            for types in ({PHANTOM}, BREAKS):
                self._settle([key for key in self._due if (found := self._open(key)) and found.type in types])

    def _open(self, key: Key) -> Finding | None:
        finding = findings_in(self.repaired).by_key.get(key)
        return finding if finding and finding.severity != "info" and key in findings_in(self.result).by_key else None

    def _settle(self, keys: list[Key]) -> None:
        """Try the best plans all at once, which nearly always holds. If none does, take the findings in turns."""
        before = self.repaired
        unplanned = self._attempt(keys)
        if self.repaired is not before:
            return
        for turn, is_crowded in self._turns([key for key in keys if key not in unplanned]):
            for knock_on, rank in product((False, True), range(PLANS)):
                self._attempt([key for key in turn if not knock_on or key in self._may_knock_on], rank, knock_on)
            for key in turn if is_crowded else ():
                self.reasons[key] = _CROWDED + self.reasons.get(key, "").removeprefix(_CROWDED)

    def _turns(self, keys: list[Key]) -> Iterator[tuple[list[Key], bool]]:
        """Repairs in different lists seldom bear on each other, so a turn takes one from each."""
        sites = {key: self._planner.clauses.at(key[2]) if len(keys) > TRIED_SINGLY else None for key in keys}
        lanes = by_key((site and site.siblings, key) for key, site in sites.items())
        for turn in zip_longest(*(lane for lane in lanes.values() if len(lane) <= TRIED_SINGLY)):
            yield list(filter(None, turn)), False
        yield [key for lane in lanes.values() if len(lane) > TRIED_SINGLY for key in lane], True

    def _attempt(self, keys: Sequence[Key], rank: int = 0, knock_on: bool = False) -> Collection[Key]:
        """Keep those of the findings' plans of this rank that hold. Returns the findings that have no plan."""
        findings = {key: finding for key in keys if (finding := self._open(key))}
        plans, unplanned = self._planner.together(findings, rank)

        def test(chosen: list[Key]) -> dict[Key, str]:
            tried = knock_on, tuple(chosen), tuple(change for key in chosen for change in plans[key].changes)
            if tried not in self._failures and (blamed := self._try({key: plans[key] for key in chosen}, knock_on)):
                self._failures[tried] = blamed
            return self._failures.get(tried, {})

        refused = sift(list(plans), test)
        if not rank and not knock_on:
            self.reasons |= refused | unplanned
        return unplanned

    def _try(self, plans: dict[Key, Plan], knock_on: bool) -> dict[Key, str]:
        """Keep the plans if they hold together. Otherwise returns those that are to blame, each with the reason."""
        owners: dict[Change, Key] = {change: key for key, plan in plans.items() for change in plan.changes}
        trial = self.repaired.after(list(owners))
        if trial.refused:
            return {owners[change]: reason for change, reason in trial.refused.items()}
        trial = with_knock_on(self.repaired, trial) if knock_on else trial
        result = self._refresher.refreshed(trial)
        clauses, before, after = self._planner.clauses, findings_in(self.result), findings_in(result)
        harms = [*lost_looks(self.repaired, trial, clauses), *added_findings(self.result, result)]
        unmended = [key for key in plans if after.counts[key] >= before.counts[key]]
        if not harms:  # what these two show of a wrong repair would only mislead
            harms += changed_parents(result, (change for step in trial.steps for change in step.changes))
            harms += references_in_doubt(result, self._references, rewrite=self._rewrite)
        reach = Reach(clauses, plans)
        blamed = reach.blame(harms)
        self.undecided |= {key: plans[key] for key, harm in blamed.items() if harm.type == IN_DOUBT}
        if blamed or unmended:
            self._may_knock_on.update(unmended, reach.blame(harm for harm in harms if harm.type in BREAKS))
            return {key: harm.reason for key, harm in blamed.items()} | dict.fromkeys(unmended, NOT_MENDED)
        self.repaired, self.result = trial, result
        self.plans |= plans
        self._planner = planner_for(trial)
        self._failures.clear()
        self._may_knock_on.clear()
        return {}


def planner_for(version: Version) -> Planner:
    return Planner(version.analysis, findings_in(version).all)


def with_knock_on(before: Version, trial: Version) -> Version:
    """The trial with the typed numbers and start values mended that it has put out of step."""
    changes = planner_for(before).followers(trial.analysis) if trial.steps[-1].places is None else []
    for _round in range(KNOCK_ON_ROUNDS + 1):
        added = [] if changes else findings_in(trial).added_since(findings_in(before))
        if breaks := [each for each in added if each.type in BREAKS and each.severity != "info"]:
            plans, _ = planner_for(trial).together(dict(enumerate(breaks)))
            changes = list(chain.from_iterable(plan.changes for plan in plans.values()))
        if not changes or (later := trial.after(changes)).steps[-1].refused:
            break
        trial, changes = later, []
    return trial


def sift(edits: Sequence[_Edit], test: Callable[[list[_Edit]], Mapping[_Edit, str]]) -> dict[_Edit, str]:
    """Try all the edits together, and again without those that fail, until the rest pass. Returns why each failed.

    ``test`` makes the edits that it is given, and returns those that it blames, each with the reason. Unless all have
    failed, its last call was the one that passed.
    """
    refused: dict[_Edit, str] = {}
    reason = ""
    for _ in range(_SIFTING_ROUNDS):
        rest = [edit for edit in edits if edit not in refused]
        if not rest or not (blamed := test(rest)):
            return refused
        refused |= blamed
        reason = next(iter(blamed.values()))
    return dict.fromkeys(edits, reason) | refused
