"""Repair one document: choose the repairs, carry out the user's choices, and make the references follow."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ooxml_numbering.drafts.history import History, Typed
from ooxml_numbering.drafts.matching import Place
from ooxml_numbering.drafts.references import Reference, Successors
from ooxml_numbering.edit.choices import CITE, Option, Options
from ooxml_numbering.edit.following import Following, follow_references, references_in
from ooxml_numbering.edit.harms import Reach, describe
from ooxml_numbering.edit.mender import NOT_MENDED, Mender, sift, with_knock_on
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.refreshing import Refresher, refreshes
from ooxml_numbering.edit.remarks import ASKED
from ooxml_numbering.edit.trial_findings import CONTENTS, FIELDS, Key, findings_in, is_reference, key_of, table_key
from ooxml_numbering.edit.version import Spot, Version
from ooxml_numbering.model.clauses import Siblings
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.fields.results import StaleField
from ooxml_numbering.rules.context import with_context
from ooxml_numbering.write.changes import Plan


class Repair:
    """Call ``select``, ``mend`` and ``follow`` in turn. ``findings`` are the document's own, with their faults."""

    def __init__(self, opened: Version, findings: list[Finding], *, rewrite: bool) -> None:
        self.opened = self.version = opened
        self.rewrite = rewrite
        shown = with_context(opened.analysis.document, findings)
        self.ids = {each.id for each in shown}
        self.alarms = {one: other for one, other in zip(shown, findings, strict=True) if one.severity != "info"}
        """Each error and warning as a report gives it, and with its fault."""
        self.plans: dict[Key, Plan] = {}
        self.reasons: dict[Key | Place, str] = {}
        """Why a finding, or a stale number in some paragraph, is left."""
        self.chosen: dict[Finding, Option] = {}
        self.tied: dict[Reference, Reference | None] = {}
        """The references that do not just follow the clauses that they name: as they are tied, or ``None`` if left."""
        self.selected: set[Finding] = set()
        """The findings that the caller wants repaired, or has made a choice for."""

    @cached_property
    def references(self) -> list[Reference]:
        """The references that stand in the document. A finding's account of one outranks its number."""
        own = {each.place: each for each in references_in(self.opened)}
        for shown in self.alarms:
            for each in self.reported(shown):
                known = own.get(each.place)
                own[each.place] = replace(each, doubt=ASKED) if known and known.doubt == ASKED else each
        return list(own.values())

    def reported(self, shown: Finding) -> list[Reference]:
        """The references that a finding knows the clauses of."""
        fault = self.alarms[shown].fault
        return [each for each in fault if isinstance(each, Reference)] if isinstance(fault, tuple) else []

    @cached_property
    def options(self) -> Options:
        return Options(self.opened, self.references)

    def spots(self, shown: Finding) -> Iterator[Spot]:
        """The stored numbers that a finding reports. One that shows an error text is a broken reference."""
        fault, opened = self.alarms.get(shown, shown).fault, self.opened
        if shown.type == CONTENTS:
            lines = (each.spot for each in opened.analysis.derived(refreshes) if each.field is None)
            yield from (spot for spot in lines if table_key(opened, spot[0].index) == key_of(shown, opened))
        elif shown.type == FIELDS and isinstance(fault, tuple):
            stale = (each for each in fault if isinstance(each, StaleField))
            yield from ((each.paragraph, (each.field.start, each.field.end)) for each in stale)
        elif is_reference(shown) and shown.span and (own := opened.own(shown.part, shown.paragraph_index)):
            yield own, shown.span

    def select(self, only: Collection[str] | None, choices: Mapping[str, str]) -> None:
        """Raises ``ValueError`` for a choice that its finding does not have."""
        self.chosen = {shown: self._option(shown, choices[shown.id]) for shown in self.alarms if shown.id in choices}
        self.selected = {shown for shown in self.alarms if only is None or shown.id in only or shown in self.chosen}

    def _option(self, shown: Finding, name: str) -> Option:
        if option := self.options.named(self.alarms[shown], name):
            return option
        names = [each.name for each in self.options.of(self.alarms[shown])]
        if is_reference(shown):
            names.append(f"{CITE}CLAUSE, with a clause of the document")
        raise ValueError(f"The finding {shown.id} has no choice “{name}”. It has: {', '.join(names) or 'none'}.")

    def mend(self, incoming: Sequence[Reference] = (), doubts: Mapping[Reference, Reference] = {}) -> None:
        """Repair the numbering. ``incoming`` are the references of other files that lead here."""
        self.tied, self.plans, self.reasons = {**self._left_alone(), **doubts}, {}, {}
        version = self._with_choices_on_references()
        own = (each for each in self.references if each.home is self.opened.analysis)
        references = {each: now for each in (*own, *incoming) if (now := self.tied.get(each, each))}
        self._refresher = self._refresher_for(version)
        due = (each for shown, each in self.alarms.items() if shown in self.selected and shown not in self.chosen)
        keys = dict.fromkeys(key_of(each, self.opened) for each in due)
        mender = Mender(version, keys, self._refresher, list(references.values()), self.rewrite)
        mender.mend()
        self.version, self.plans = mender.repaired, mender.plans
        self.reasons |= mender.reasons.items()
        undecided = {key: plan for key, plan in mender.undecided.items() if key not in self.plans}
        if undecided and not self.chosen:
            self._keep_evidence(references, undecided)
        told = dict(self._carry_out_choices())
        self.version = mender.result if self.version is mender.repaired else self._refresher.refreshed(self.version)
        settled = History(self.opened.analysis, self.version.successors).settled(references.values(), told=told)
        for each, now in references.items():
            if now in settled and self.tied.get(each, now):
                self.tied[each] = settled[now]

    def _with_choices_on_references(self) -> Version:
        options = [option for shown, option in self.chosen.items() if is_reference(shown)]
        for option in options:
            self.tied |= option.references
        changes = [change for option in options for change in option.changes]
        return self.opened.after(changes) if changes else self.opened

    def _keep_evidence(self, references: Mapping[Reference, Reference], undecided: Mapping[Key, Plan]) -> None:
        """Leave the outdated references into a list whose repair is left. They show that others may be as old."""
        reach = Reach(self.opened.analysis.derived(Clauses), undecided)
        for each, now in references.items():
            is_outdated = now.cited and now.basis in ("words", "inference")
            if is_outdated and now.target and reach.causes((MAIN_PART, now.target.paragraph.index)):
                self.tied[each] = None

    def _left_alone(self) -> dict[Reference, Reference | None]:
        """The references that only a finding which is not to be repaired would change."""
        places = {
            each.place
            for shown in self.alarms
            for each in self.reported(shown)
            if shown not in self.selected or (each.cited and not self.rewrite)
        }
        unselected = {spot for shown in self.alarms if shown not in self.selected for spot in self.spots(shown)}
        return {
            each: None
            for each in self.references
            if each.place in places or (each.field and (each.paragraph, each.span) in unselected)
        }

    def _refresher_for(self, version: Version) -> Refresher:
        """A refresher for the selected findings, but for the paragraphs in which it would add a finding."""
        due = {spot for shown in self.selected for spot in self.spots(shown)}
        refresher = Refresher(self.opened, due)
        # Never refreshed: fields in doubt or tied by a draft, and what was stale before and is not selected.
        fields = ((each, self.tied.get(each, each)) for each in self.references if each.field)
        kept = {(each.paragraph, each.span) for each, now in fields if now and (now.doubt or now.basis == "draft")}
        known = (each for each in findings_in(self.opened).all if each.type in (FIELDS, CONTENTS))
        kept |= {spot for each in known for spot in self.spots(each)} - due
        stale = [each for each in self.opened.analysis.derived(refreshes) if each.spot in due - kept]
        entries = {each.spot[0] for each in stale if each.field is None}

        def test(chosen: list[Paragraph]) -> dict[Paragraph, str]:
            """Refresh only these paragraphs, and blame those that then have a new finding."""
            refresher.held = kept | {each.spot for each in stale if each.spot[0] not in chosen}
            result = refresher.refreshed(version)
            self.reasons |= {(change.part, change.index): reason for change, reason in result.refused.items()}
            added = findings_in(result).added_since(findings_in(version))
            harm = {self.opened.own(each.part, each.paragraph_index): describe(each) for each in added}
            if of_table := next((each for each in added if each.type.startswith("toc-")), None):
                harm |= dict.fromkeys(entries, describe(of_table))
            blamed = {each: harm[each] for each in chosen if each in harm}
            return blamed or (dict.fromkeys(chosen, describe(added[0])) if added else {})

        harmful = sift(list(dict.fromkeys(each.spot[0] for each in stale)), test)
        self.reasons |= {(each.part, each.index): reason for each, reason in harmful.items()}
        refresher.held = kept | {each.spot for each in stale if each.spot[0] in harmful}
        return refresher

    def _carry_out_choices(self) -> Iterator[tuple[Siblings, Typed]]:
        """Make the choices on numbering, one after another. Gives what each says of the references to its list."""
        for shown, first in self.chosen.items():
            key, version = key_of(shown, self.opened), self.version
            finding = None if is_reference(shown) else findings_in(version).by_key.get(key)
            if finding is None:
                continue
            option = Options(version).named(finding, first.name)
            trial = version.after(option.changes) if option else version
            if not option or trial.steps[-1].refused:
                self.reasons[key] = next(iter(trial.steps[-1].refused.values())) if option else NOT_MENDED
                continue
            self.version = with_knock_on(version, trial)
            self.plans[key] = Plan(f"As chosen: {option.sentence}", list(first.changes))
            if site := self.opened.analysis.derived(Clauses).at(shown.paragraph_index):
                yield site.siblings, option.typed

    def follow(self, tied: Mapping[Reference, Reference | None], others: Successors) -> Following:
        """``tied`` is what ``mend`` concluded in every file, and ``others`` gives the other files' clauses."""
        references = [now for each in self.references if (now := tied.get(each, each))]
        self._refresher.held -= {(each.paragraph, each.span) for each in references if each.basis == "draft"}
        return follow_references(self.version, references, self._refresher, successors=others, rewrite=self.rewrite)
