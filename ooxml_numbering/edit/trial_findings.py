"""What a check would find in a version, by keys that stay the same while the numbers around them change."""

from __future__ import annotations

import copy
from bisect import bisect_right
from collections import Counter
from typing import TypeAlias
from weakref import WeakKeyDictionary

from ooxml_numbering.edit.version import Version
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.rules.registry import all_rules, run_rules

Key: TypeAlias = tuple[str, str, int, str | None]
"""A kind of finding, its part, the identity of its paragraph, and what tells it from others there."""

PHANTOM, FIELDS, CONTENTS = "phantom", "stale-reference", "stale-toc"
TYPED = frozenset({"dangling-reference", "misdirected-reference", "outdated-reference"})
_COUNT_EVEN_IN_DOUBT = BREAKS | {PHANTOM, FIELDS}
_KNOWN: WeakKeyDictionary[Version, TrialFindings] = WeakKeyDictionary()


def is_reference(finding: Finding) -> bool:
    return finding.type.endswith("-reference")


def findings_in(version: Version) -> TrialFindings:
    if version not in _KNOWN:
        _KNOWN[version] = TrialFindings(version)
    return _KNOWN[version]


def key_of(finding: Finding, version: Version) -> Key:
    part, index = finding.part, version.opened_index(finding.part, finding.paragraph_index)
    if finding.type == CONTENTS:  # it stands at whichever entry is the first to be wrong
        return table_key(version, finding.paragraph_index)
    if finding.type not in BREAKS:
        return finding.type, part, index, finding.label if is_reference(finding) else None
    paragraph, span = version.own(part, finding.paragraph_index), finding.span
    if paragraph and span and (paragraph.label or paragraph.text[: span[0]].strip().strip("[")):
        return "break", part, index, paragraph.text[span[0] : span[1]]  # not the paragraph's own number
    return "break", part, index, None


def table_key(version: Version, index: int) -> Key:
    tables = sorted(field.paragraph_index for field in version.analysis.document.main.fields if field.kind == "TOC")
    return CONTENTS, MAIN_PART, bisect_right(tables, index), None


class TrialFindings:
    """The findings of every usual type, whichever the caller selects. Typed references have their own proof."""

    def __init__(self, version: Version) -> None:
        analysis = copy.copy(version.analysis) if not version.steps else version.analysis
        analysis.tree = version.analysis.tree  # whose clauses the findings' faults hold
        analysis.settings, analysis.notes = version.editable.later_settings, []
        rules = [rule for rule in all_rules(analysis) if rule.name not in TYPED and not rule.name.endswith("-term")]
        self.all = run_rules(analysis, rules)
        keys = [key_of(finding, version) for finding in self.all]
        self.by_key = dict(zip(keys[::-1], self.all[::-1], strict=True))
        self.counts = Counter(keys)

    def added_since(self, earlier: TrialFindings) -> list[Finding]:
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
