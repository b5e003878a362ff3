"""Choose the repairs that a replay proves: each removes its finding, and none adds another."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from ooxml_numbering.edit.plans import PHANTOM, Planner
from ooxml_numbering.edit.plans.refresh import CONTENTS, FIELDS, Refresh, refreshes
from ooxml_numbering.edit.replay import Key, Replay
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.write.changes import Change, Plan, ReplaceResult, Unsafe

KNOCK_ON_ROUNDS = 3
"""How far a repair is followed through the typed numbers and fixed start values that it puts out of step."""
REFRESH_ROUNDS = 3
"""A field may repeat the result of another."""
LEAST_TRIALS, TRIED_PARAGRAPHS = 100, 400_000
"""Each trial replays the whole document, so their number is bounded, the more tightly the longer it is."""

_OUT_OF_TRIALS = "It was not tried, because too many other repairs in this document failed their replay."


class Mender:
    """``wanted`` says which types of finding to repair. The replay is judged by all of them."""

    def __init__(self, source: Replay, wanted: Callable[[str], bool]) -> None:
        self._source = self._current = source
        """With the numbering repaired so far. Fields are refreshed last, so that none is changed twice."""
        self._wanted = wanted
        self._held: set[tuple[str, int]] = set()
        self._failed_at: dict[Key, int] = {}
        self._trials = max(LEAST_TRIALS, TRIED_PARAGRAPHS // (1 + len(source.analysis.document.main.paragraphs)))
        self._planner: Planner | None = None
        self.actions: dict[Key, str] = {}
        self.reasons: dict[Key, str] = {}
        self.result = self._first_refresh()

    def mend(self) -> None:
        """Repair until nothing more can be, so that a second run has nothing to do."""
        while True:
            before = self._current
            self._settle(self._pending(frozenset({PHANTOM})))
            self._settle(self._pending(BREAKS))
            if self._current is before:
                return

    def _pending(self, types: frozenset[str]) -> list[Key]:
        state = self._current
        keys = (state.key(finding) for finding in state.findings if finding.type in types and self._is_due(finding))
        return [key for key in dict.fromkeys(keys) if self._failed_at.get(key) != len(state.changes)]

    def _is_due(self, finding: Finding) -> bool:
        return finding.severity != "info" and self._wanted(finding.type)

    def _settle(self, keys: list[Key]) -> None:
        """Try the repairs all at once, which nearly always holds, and otherwise each half."""
        state = self._current
        findings = [state.by_key[key] for key in keys if key in state.by_key and key in self.result.by_key]
        findings = list(filter(self._is_due, findings))
        chosen = self._plans().together(findings) if len(findings) > 1 else []
        if len(chosen) > 1:
            try:
                self._accept(self._try([change for _, plan in chosen for change in plan.changes]), chosen)
            except Unsafe:
                middle = findings.index(chosen[len(chosen) // 2][0])
                self._settle([state.key(finding) for finding in findings[:middle]])
                self._settle([state.key(finding) for finding in findings[middle:]])
            return
        for key in map(state.key, findings):
            if (finding := self._current.by_key.get(key)) and self._is_due(finding):
                try:
                    self._repair(finding)
                except Unsafe as reason:
                    self.reasons[key], self._failed_at[key] = str(reason), len(self._current.changes)
                else:
                    return  # the others are planned afresh, together

    def _repair(self, finding: Finding) -> None:
        """Raises ``Unsafe`` with the reason why the best plan fails."""
        reasons = []
        tried = []
        for plan in self._plans().plans(finding):
            try:
                tried.append((plan, self._try(plan.changes)))
                return self._accept(tried[-1][1], [(finding, plan)])
            except Unsafe as reason:
                reasons.append(reason)
        for plan, trial in tried:
            try:
                action = f"{plan.action} The numbers that this put out of step follow it."
                return self._accept(self._with_knock_on(trial), [(finding, plan._replace(action=action))])
            except Unsafe:
                continue
        raise reasons[0]

    def _with_knock_on(self, trial: Replay) -> Replay:
        start = trial
        if followers := self._plans().followers(trial.analysis):
            trial = self._try(followers, trial)
        for _ in range(KNOCK_ON_ROUNDS):
            added = [finding for finding in trial.added_since(self._current) if finding.type in BREAKS]
            added.sort(key=lambda finding: finding.paragraph_index)
            chosen = Planner(trial.analysis, trial.findings).together([f for f in added if f.severity != "info"])
            if not chosen:
                break
            trial = self._try([change for _, plan in chosen for change in plan.changes], trial)
        if trial is start:
            raise Unsafe("The repair puts nothing out of step that can be mended.")
        return trial

    def _try(self, changes: list[Change], base: Replay | None = None) -> Replay:
        if self._trials <= 0:
            raise Unsafe(_OUT_OF_TRIALS)
        self._trials -= 1
        return (base or self._current).after(changes)

    def _accept(self, trial: Replay, chosen: list[tuple[Finding, Plan]]) -> None:
        actions = {self._current.key(finding): plan.action for finding, plan in chosen}
        result = self._refreshed(trial)
        if any(result.counts[key] >= self.result.counts[key] for key in actions):
            raise Unsafe("Removing the likely cause would not mend it.")
        if added := result.added_since(self.result):
            raise Unsafe(_describe_harm(added[0]))
        self._current, self.result, self._planner = trial, result, None
        self.actions |= actions

    def _plans(self) -> Planner:
        if self._planner is None:
            self._planner = Planner(self._current.analysis, self._current.findings)
        return self._planner

    # Fields and contents pages

    def _first_refresh(self) -> Replay:
        """Refresh what was stale from the start, holding back whatever adds a finding when it is refreshed."""
        source = self._source
        while (result := self._refreshed(source)) is not source and (added := result.added_since(source)):
            changed = {(change.part, change.index) for change in result.changes}
            harm = {(finding.part, finding.paragraph_index): finding for finding in added}
            if any(finding.type.startswith("toc-") for finding in added):
                entries = {
                    (change.part, change.index) for kind, change in refreshes(source.analysis) if kind == CONTENTS
                }
                harm |= dict.fromkeys(entries, added[0])
            held = changed & harm.keys() or changed
            self._held |= held
            for key, finding in source.by_key.items():
                if finding.type in (FIELDS, CONTENTS) and (place := (finding.part, finding.paragraph_index)) in held:
                    self.reasons[key] = _describe_harm(harm.get(place, added[0]))
        return result

    def _refreshed(self, state: Replay) -> Replay:
        last: list[Refresh] = []
        for _ in range(REFRESH_ROUNDS):
            changes = [
                change
                for kind, change in refreshes(state.analysis)
                if (change.part, change.index) not in self._held
                and (self._wanted(kind) or _subject(change) not in self._stale_in_source)
            ]
            if not changes or changes == last:
                break
            state, last = state.after(changes, optional=True), changes
        return state

    @cached_property
    def _stale_in_source(self) -> set[tuple[str, int, int]]:
        return {_subject(change) for _, change in refreshes(self._source.analysis)}


def _subject(change: Refresh) -> tuple[str, int, int]:
    """The field, or the line of a contents page."""
    return change.part, change.index, change.field if isinstance(change, ReplaceResult) else -1


def _describe_harm(finding: Finding) -> str:
    place = f" at {finding.place}" if finding.place else ""
    return f"The repair would cause another finding ({finding.type}{place}): {finding.message}"
