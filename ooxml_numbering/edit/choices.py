"""The ways in which a person can settle a finding that ``fix`` leaves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from heapq import nlargest

from ooxml_numbering.drafts.history import Typed
from ooxml_numbering.drafts.references import Reference, quoted, standing_in
from ooxml_numbering.edit.mender import planner_for
from ooxml_numbering.edit.plans import Planner
from ooxml_numbering.edit.plans.reserved import filling, reserved_text
from ooxml_numbering.edit.refreshing import field_positions
from ooxml_numbering.edit.repairs import Choice, Renumbered
from ooxml_numbering.edit.results import change_in
from ooxml_numbering.edit.trial_findings import CONTENTS, TYPED, is_reference
from ooxml_numbering.edit.version import Version, text_at
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Field, Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.fields.slipped import slips_in
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.structure.verdicts.empty_clauses import EmptyClause
from ooxml_numbering.view.clauses import ClauseView
from ooxml_numbering.write.changes import Change, NewParagraph, PlaceParagraphs, ReplaceText, Retarget, Unsafe
from ooxml_numbering.write.field_results import is_rewritable

CITE = "cite:"
"""Followed by any citation, it points a reference at that clause."""
_KEEPING = "-keep-references"
_SUGGESTIONS = 2
_MOST_COMPARED = 40


@dataclass(frozen=True)
class Option:
    """A choice, with what it takes to carry it out."""

    name: str
    sentence: str
    changes: Sequence[Change] = ()
    shows: str | None = None
    """What will stand in place of the finding's label."""
    typed: Typed = "after"
    """When the references that it displaces are taken to have been typed, if their words do not show it."""
    references: dict[Reference, Reference | None] = field(default_factory=dict)
    """Those that it ties to another clause or, with ``None``, changes itself."""


class Options:
    """For the findings of one version. ``references`` are those that stand in it."""

    def __init__(self, version: Version, references: Sequence[Reference] = ()) -> None:
        self._version, self._analysis = version, version.analysis
        self._references = {each.place: each for each in references}

    def choices(self, finding: Finding) -> tuple[Choice, ...]:
        paragraph = self._version.own(finding.part, finding.paragraph_index)
        return tuple(
            Choice(each.name, each.sentence, tuple(self._changes(each, finding, paragraph)))
            for each in self.of(finding)
        )

    def _changes(self, option: Option, finding: Finding, own: Paragraph | None) -> Iterator[Renumbered]:
        texts = [each for each in option.changes if isinstance(each, ReplaceText)]
        placed = [new for each in option.changes if isinstance(each, PlaceParagraphs) for new in each.content]
        for new in (each for each in placed if own and isinstance(each, NewParagraph)):
            words = " ".join("".join(each.text for each in new.words).split())
            yield Renumbered(finding.part, -1, "", words, finding.scope, "")
        if own and not placed and not any(each.index == own.index for each in texts):
            yield change_in(self._version, own, finding.label or "", option.shows)
        for each in texts:
            if paragraph := self._version.own(each.part, each.index):
                yield change_in(self._version, paragraph, paragraph.text[slice(*each.span)], each.text or None)

    def named(self, finding: Finding, name: str) -> Option | None:
        clause = self._view.node(name.removeprefix(CITE)) if name.startswith(CITE) else None
        return next((each for each in self.of(finding, clause) if clause or each.name == name), None)

    def of(self, finding: Finding, cited: Clause | None = None) -> list[Option]:
        """With ``cited``, only that of pointing the finding's reference at this clause."""
        paragraph = self._version.own(finding.part, finding.paragraph_index)
        options: list[Option] = []
        if paragraph and is_reference(finding):
            own = self._fields.get((paragraph, finding.span))
            if own and is_rewritable(own) and (finding.type not in TYPED or own.kind == "REF"):
                options += self._of_field(finding, paragraph, own, cited)
            else:
                options += self._of_typed(finding, cited)
        elif paragraph and not cited:
            options += self._of_numbering(finding, paragraph)
        names = [each.name for each in options]
        return [each for position, each in enumerate(options) if each.name not in names[:position]]

    def _of_numbering(self, finding: Finding, paragraph: Paragraph) -> Iterator[Option]:
        fault, reserved = finding.fault, reserved_text(self._analysis)
        with suppress(Unsafe):
            action, changes = self._planner.forced(finding)
            name = {"phantom": "remove", "skip": "close-gap"}.get(finding.type, "renumber")
            if not isinstance(fault, ClauseBreak | EmptyClause):
                yield Option("remove", action, changes)
                return
            yield Option(name, f"{action} References follow their clauses.", changes, finding.expected)
            if self._analysis.typed_references.all:
                sentence = f"{action} Typed references stay as they are, since they are older than the fault."
                yield Option(name + _KEEPING, sentence, changes, finding.expected, "before")
        with suppress(Unsafe):
            if isinstance(fault, EmptyClause) or (isinstance(fault, ClauseBreak) and fault.kind == "skip"):
                changes = filling(fault, reserved)
                yield Option("not-used", f"Write “{reserved}”, so that no number changes.", changes, reserved)
            elif isinstance(fault, ClauseBreak) and fault.site and fault.clause.label_in_text:
                changes = self._planner.typed.alone(fault.site)
                yield Option("suggested", f"Make this one {finding.expected}, and leave those after it.", changes)
        span, expected = finding.span, finding.expected
        is_plain = finding.type != CONTENTS and not isinstance(fault, ClauseBreak)
        if is_plain and span and expected and text_at((paragraph, span)) == finding.label:
            change = ReplaceText(paragraph.index, span, expected, paragraph.part)
            yield Option("suggested", f"Change it to “{expected}”.", [change])

    def _of_typed(self, finding: Finding, cited: Clause | None) -> Iterator[Option]:
        faults = finding.fault if isinstance(finding.fault, tuple) else ()
        known = [each for each in faults if isinstance(each, Reference) and each.target]
        if known and not cited and (known[1:] or known[0].doubt):
            sure: dict[Reference, Reference | None] = {
                self._references[each.place]: replace(each, doubt="", basis="choice") for each in known
            }
            yield Option("suggested", f"Rewrite all {len(sure)} as suggested.", (), finding.expected, references=sure)
        own = standing_in(self._references, finding) if finding.type in TYPED else []
        if own and (further := {(each.part, each.paragraph_index) for each in finding.related if each.same_fault}):
            own += [each for place, each in self._references.items() if place[:2] in further]
        alike = [each for each in own if each.cited and each.shown == finding.label]
        if not alike:
            return
        for clause in [cited] if cited else self._likely(finding, alike[0]):
            tied = {each: _tied(each, clause) for each in alike}
            yield Option(self._name(clause), self._sentence(clause), (), tied[alike[0]].number, references={**tied})

    def _of_field(self, finding: Finding, paragraph: Paragraph, own: Field, cited: Clause | None) -> Iterator[Option]:
        position, shown = self._analysis.derived(field_positions)[own], paragraph.text[own.start : own.end]
        records = standing_in(self._references, finding)
        dropped: dict[Reference, Reference | None] = {each: None for each in records if each.field is own}
        slip = self._analysis.derived(slips_in).get(own)
        named = slip.shown if slip and slip.shown else self._view.node(shown)
        near = next((each.target for each in dropped if each.target), None)
        for clause in [cited] if cited else [each for each in (named, near) if each and each.text]:
            target, text = (clause.paragraph.index, shown) if clause.list_label else (None, clause.citation)
            change = Retarget(paragraph.index, position, target, text, paragraph.part)
            yield Option(self._name(clause), self._sentence(clause), [change], clause.citation, references=dropped)
        if not cited:
            change = Retarget(paragraph.index, position, None, shown, paragraph.part)
            yield Option("unlink", f"Keep “{shown}” as plain text.", [change], shown, references=dropped)

    def _likely(self, finding: Finding, reference: Reference) -> list[Clause]:
        """The suggested clause, or else those near the one cited whose words fit the sentence best."""
        names = [f"{finding.scope}, {finding.expected}".lstrip(", "), finding.expected] if finding.expected else []
        if suggested := next(filter(None, map(self._view.node, names)), None):
            return [suggested]
        typed, near = self._analysis.typed_references, (reference.cited and reference.cited.reached) or reference.target
        children, others = typed.index.children, [c for c in self._analysis.tree.scopes[0].clauses if not c.parent]
        if near:
            others = [near, *children.get(near, ()), *(children.get(near.parent, ()) if near.parent else others)]
        others = [each for each in dict.fromkeys(others) if each.paragraph is not reference.paragraph]
        others = [each for each in others if reference.cited and reference.cited.matches[:1] != [each]][:_MOST_COMPARED]
        return nlargest(_SUGGESTIONS, others, partial(typed.fit.sentence, reference.paragraph, reference.span))

    def _name(self, clause: Clause) -> str:
        shown = self._view.shown.get(clause)
        return CITE + (shown.full_citation if shown else clause.citation)

    def _sentence(self, clause: Clause) -> str:
        return f"Point it at {self._name(clause).removeprefix(CITE)}, {quoted(clause)}."

    @cached_property
    def _fields(self) -> dict[object, Field]:
        cited = self._analysis.field_references.citations
        return {(each.paragraph, (each.field.start, each.field.end)): each.field for each in cited}

    @cached_property
    def _planner(self) -> Planner:
        return planner_for(self._version)

    @cached_property
    def _view(self) -> ClauseView:
        return self._analysis.derived(ClauseView)


def _tied(reference: Reference, clause: Clause) -> Reference:
    assert reference.cited is not None
    cited = replace(reference.cited, matches=[], inline=0)
    return replace(reference, target=clause, cited=cited, basis="choice", doubt="", removed="")
