"""A draft as it would be with all changes accepted, and what a check would then find."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.plans import PHANTOM
from ooxml_numbering.edit.plans.refresh import CONTENTS, FIELDS
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.changes import Change, RemoveParagraph
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.revisions import Signature, revised

Key: TypeAlias = tuple[str, str, int, str | None]
"""What stays the same about a finding while the numbers around it change."""

_COUNT_EVEN_IN_DOUBT = BREAKS | {PHANTOM, FIELDS}


class Replay:
    def __init__(self, draft: Draft, settings: Settings, signature: Signature, changes: Sequence[Change] = ()) -> None:
        self.draft = draft
        self.analysis = Analysis(draft.read(), settings)
        self.changes = changes
        """All that led here from the source."""
        self._signature = signature
        self._parts = {part.name: part for part in self.analysis.document.parts}

    def after(self, changes: Sequence[Change], *, optional: bool = False) -> Replay:
        draft = revised(self.draft, changes, self._signature, optional=optional)
        return Replay(draft, self.analysis.settings, self._signature, [*self.changes, *changes])

    @cached_property
    def findings(self) -> list[Finding]:
        return run_rules(self.analysis)

    @cached_property
    def by_key(self) -> dict[Key, Finding]:
        return {self.key(finding): finding for finding in reversed(self.findings)}

    @cached_property
    def counts(self) -> Counter[Key]:
        return Counter(map(self.key, self.findings))

    @property
    def removed(self) -> set[tuple[str, int]]:
        """The paragraphs whose marks our changes delete, by part and index."""
        places = ((change.part, change.index) for change in self.changes if isinstance(change, RemoveParagraph))
        return {(part, index) for part, index in places if self._parts[part].paragraph(index) is None}

    def key(self, finding: Finding) -> Key:
        part, index = finding.part, finding.paragraph_index
        if finding.type == CONTENTS:  # it stands at whichever entry is the first to be wrong
            return finding.type, part, self._table_at(index), None
        if finding.type == PHANTOM:
            return finding.type, part, index, None
        if finding.type not in BREAKS:
            return finding.type, part, index, finding.label if finding.type.endswith("-reference") else None
        paragraph, span = self._parts[part].paragraph(index), finding.span
        if paragraph and span and (paragraph.label or paragraph.text[: span[0]].strip().strip("[")):
            return "break", part, index, paragraph.text[span[0] : span[1]]  # not the paragraph's own number
        return "break", part, index, None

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

    def _table_at(self, index: int) -> int:
        fields = self.analysis.document.main.fields
        return sum(field.kind == "TOC" and field.paragraph_index <= index for field in fields)
