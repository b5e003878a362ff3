"""Bring up to date what repeats the numbers: fields, contents pages and, if asked, typed references."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TypeAlias

from ooxml_numbering.edit.harms import TYPED, describe
from ooxml_numbering.edit.plans.refresh import CONTENTS, Refresh, refreshes
from ooxml_numbering.edit.replay import Key, Place, Replay
from ooxml_numbering.edit.typed_references import TypedReferences
from ooxml_numbering.model.document import Field
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.fields.results import StaleField
from ooxml_numbering.write.changes import Change, ReplaceResult
from ooxml_numbering.write.replay import sift

REFRESH_ROUNDS = 3
"""A field may repeat the result of another."""
_MISFIRE = "With the new number, it would lead nowhere, or to a clause that its words do not fit."

Subject: TypeAlias = tuple[str, int, int]
"""A field, by its part, paragraph and position among the part's fields; or a line of a contents page."""


class Followers:
    """What was stale in the source is refreshed only for a finding that is due. What a repair makes stale always is."""

    def __init__(self, source: Replay, due: Collection[Key], kept: Collection[Field], typed: TypedReferences) -> None:
        """``kept`` are the stale fields whose old numbers may be right."""
        self._source = source
        self._typed = typed
        self._held: set[Place] = set()
        self._stale = {subject_of(change): change for _, change in refreshes(source.analysis)}
        self.findings = dict(self._findings_by_subject())
        """The finding that reports each stale subject of the source, if one does."""
        self._kept = {subject for subject, key in self.findings.items() if key not in due}
        self._kept |= {subject for subject in self._stale if self._field(subject) in kept}
        self.reasons: dict[Place, str] = {}
        """Why a paragraph that was stale from the start is not refreshed."""
        self._first = self._hold_back_harm()

    def brought_up(self, state: Replay) -> Replay:
        return self._first if state is self._source else self._refreshed(state)

    def _refreshed(self, state: Replay) -> Replay:
        """Typed references come after the fields, since a field may give a schedule or a clause its number."""
        state = self._with_fields(state)
        if changes := [each for each in self._typed.rewritings(state) if (each.part, each.index) not in self._held]:
            judged, state = state, self._with_fields(state.after(changes))
            state.before_rewriting = judged
        return state

    def _with_fields(self, state: Replay) -> Replay:
        tried: set[Change] = set(state.refused)
        for _ in range(REFRESH_ROUNDS):
            changes = [change for _, change in refreshes(state.analysis) if self._is_due(change)]
            changes = [each for each in changes if (each.part, each.index) not in self._held and each not in tried]
            if not changes:
                break
            tried.update(changes)
            state = state.after(changes)
        return state

    def _is_due(self, change: Refresh) -> bool:
        """With no finding of its own, a stale number only mirrors a fault, and waits until a repair moves it."""
        subject = subject_of(change)
        return subject not in self._kept and (subject in self.findings or change != self._stale.get(subject))

    def _hold_back_harm(self) -> Replay:
        """Refresh the source, but for the paragraphs in which that adds a finding."""
        result = self._refreshed(self._source)
        places = list(dict.fromkeys((change.part, change.index) for change in result.changes))
        entries = {subject[:2] for subject in self._stale if self._field(subject) is None}

        def test(chosen: list[Place]) -> dict[Place, str]:
            nonlocal result
            self._held = set(places).difference(chosen)
            result = self._refreshed(self._source) if self._held else result
            # No clause changes here. Once most typed references lead somewhere, a check dares to report the others.
            added = [each for each in result.added_since(self._source) if each.type not in TYPED]
            harm = {(finding.part, finding.paragraph_index): describe(finding) for finding in added}
            harm |= dict.fromkeys(self._typed.misfires(result), _MISFIRE)
            if of_table := next((finding for finding in added if finding.type.startswith("toc-")), None):
                harm |= dict.fromkeys(entries, describe(of_table))
            blamed = {place: harm[place] for place in chosen if place in harm}
            return blamed or (dict.fromkeys(chosen, describe(added[0])) if added else {})

        self.reasons = {(change.part, change.index): reason for change, reason in result.refused.items()}
        harmful = sift(places, test)
        self.reasons, self._held = self.reasons | harmful, set(harmful)
        return self._source if len(self._held) == len(places) else result

    def _findings_by_subject(self) -> Iterator[tuple[Subject, Key]]:
        source = self._source
        by_span = {span: source.key(finding) for finding in source.findings for span in fields_in(finding)}
        for subject in self._stale:
            field = self._field(subject)
            key = by_span.get((*subject[:2], field.start)) if field else source.table_key(subject[1])
            if key is not None and key in source.by_key:
                yield subject, key

    def _field(self, subject: Subject) -> Field | None:
        part, _, position = subject
        return self._source.part(part).fields[position] if position >= 0 else None


def subject_of(change: Refresh) -> Subject:
    return change.part, change.index, change.field if isinstance(change, ReplaceResult) else -1


def fields_in(finding: Finding) -> Iterator[tuple[str, int, int]]:
    """Where each result that a finding reports starts. One that shows an error text is a broken reference."""
    if finding.type == "broken-reference" and finding.span:
        yield finding.part, finding.paragraph_index, finding.span[0]
    for stale in finding.fault if isinstance(finding.fault, tuple) and finding.type != CONTENTS else ():
        if isinstance(stale, StaleField):
            yield stale.part.name, stale.field.paragraph_index, stale.field.start
