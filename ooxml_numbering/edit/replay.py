"""A draft as it would be with some changes made and accepted, and what a check would then find."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.plans import PHANTOM
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.plans.refresh import CONTENTS, FIELDS
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Field, Paragraph, Part
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.write.changes import Change, RemoveParagraph
from ooxml_numbering.write.draft import Checkpoint, Draft
from ooxml_numbering.write.revisions import Signature, revise

Key: TypeAlias = tuple[str, str, int, str | None]
"""What stays the same about a finding while the numbers around it change."""
Place: TypeAlias = tuple[str, int]
"""A part, and the index of a paragraph in it. Changes move no paragraph."""

_COUNT_EVEN_IN_DOUBT = BREAKS | {PHANTOM, FIELDS}


class _Step(NamedTuple):
    changes: Sequence[Change]
    undo: Checkpoint


class Bench:
    """The one draft on which every replay is made. Changes are undone, since a copy of a long document is large."""

    def __init__(self, draft: Draft, signature: Signature) -> None:
        self.draft = draft
        self.signature = signature
        self._made: list[_Step] = []

    def show(self, steps: Sequence[Sequence[Change]]) -> dict[Change, str]:
        """Bring the draft to the state that these steps lead to. Returns the changes that could not be made now."""
        shared = 0
        while shared < min(len(steps), len(self._made)) and steps[shared] is self._made[shared].changes:
            shared += 1
        while len(self._made) > shared:
            self._made.pop().undo.restore()
        refused: dict[Change, str] = {}
        for changes in steps[shared:]:
            self._made.append(_Step(changes, Checkpoint(self.draft)))
            refused |= revise(self.draft, changes, self.signature, self._made[-1].undo)
        return refused


class Replay:
    def __init__(self, bench: Bench, analysis: Analysis, findings: list[Finding] | None = None) -> None:
        self.analysis = analysis
        self.steps: tuple[Sequence[Change], ...] = ()
        """All that led here from the source."""
        self.refused: dict[Change, str] = {}
        """Those of the changes that could not be made, each with the reason."""
        self.before_rewriting: Replay | None = None
        """The state in which typed references were judged, if any were then rewritten."""
        self.bench = bench
        self._findings = findings
        self._parts = {part.name: part for part in analysis.document.parts}

    def after(self, changes: Sequence[Change]) -> Replay:
        steps = (*self.steps, changes)
        refused = self.bench.show(steps)
        later = Replay(self.bench, Analysis(self.bench.draft.read(), self.analysis.settings))
        later.steps, later.refused = steps, self.refused | refused
        return later

    def draft(self) -> Draft:
        """The draft in this state, until another replay is made."""
        self.bench.show(self.steps)
        return self.bench.draft

    @property
    def changes(self) -> list[Change]:
        """Those that were made."""
        return [change for step in self.steps for change in step if change not in self.refused]

    @property
    def findings(self) -> list[Finding]:
        if self._findings is None:
            self._findings = run_rules(self.analysis)
        return self._findings

    @cached_property
    def by_key(self) -> dict[Key, Finding]:
        return {self.key(finding): finding for finding in reversed(self.findings)}

    @cached_property
    def counts(self) -> Counter[Key]:
        return Counter(map(self.key, self.findings))

    @cached_property
    def removed(self) -> set[Place]:
        """The paragraphs whose marks our changes delete."""
        places = ((change.part, change.index) for change in self.changes if isinstance(change, RemoveParagraph))
        return {place for place in places if self.paragraph(*place) is None}

    @property
    def clauses(self) -> Clauses:
        return self.analysis.derived(Clauses)

    def counterpart(self, clause: Clause, other: Replay) -> Clause | None:
        """One of this state's clauses as it is in another."""
        return self.clauses.counterpart(clause, other.clauses)

    def twin_field(self, part: str, field: Field, other: Replay) -> Field:
        """One of this state's fields as it is in another. No change adds or removes a field."""
        return other.part(part).fields[self._positions[field]]

    def part(self, name: str) -> Part:
        return self._parts[name]

    def paragraph(self, part: str, index: int) -> Paragraph | None:
        return self._parts[part].paragraph(index) if part in self._parts else None

    def printed(self, part: str, index: int) -> str | None:
        """The number that a paragraph shows, automatic or typed."""
        paragraph = self.paragraph(part, index)
        if paragraph is not None and paragraph.label is not None:
            return paragraph.label.display
        clause = self.analysis.tree.clause_at(index) if part == MAIN_PART else None
        return clause.label if clause else None

    def key(self, finding: Finding) -> Key:
        part, index = finding.part, finding.paragraph_index
        if finding.type == CONTENTS:
            return self.table_key(index)
        if finding.type == PHANTOM:
            return finding.type, part, index, None
        if finding.type not in BREAKS:
            return finding.type, part, index, finding.label if finding.type.endswith("-reference") else None
        paragraph, span = self.paragraph(part, index), finding.span
        if paragraph and span and (paragraph.label or paragraph.text[: span[0]].strip().strip("[")):
            return "break", part, index, paragraph.text[span[0] : span[1]]  # not the paragraph's own number
        return "break", part, index, None

    def table_key(self, index: int) -> Key:
        """A stale table's finding stands at whichever entry is the first to be wrong, so the table is its key."""
        return CONTENTS, MAIN_PART, bisect_right(self._tables, index), None

    def added_since(self, earlier: Replay) -> list[Finding]:
        """The findings that are new or have become graver. A new doubt counts if it is about a number."""
        added = []
        for key, count in self.counts.items():
            finding = self.by_key[key]
            if count > earlier.counts[key]:
                if finding.severity != "info" or finding.type in _COUNT_EVEN_IN_DOUBT:
                    added.append(finding)
            elif finding.severity != "info" and earlier.by_key[key].severity == "info":
                added.append(finding)
        return added

    @cached_property
    def _positions(self) -> dict[Field, int]:
        return {field: position for part in self._parts.values() for position, field in enumerate(part.fields)}

    @cached_property
    def _tables(self) -> list[int]:
        return sorted(field.paragraph_index for field in self.analysis.document.main.fields if field.kind == "TOC")
