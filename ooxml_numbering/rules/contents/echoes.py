"""Drop the findings on a Word contents page that only mirror a fault reported elsewhere, and group the rest."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Container
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.entries import Contents, Entry
from ooxml_numbering.contents.stale import differences
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, Finding, Related
from ooxml_numbering.rules.contents.detect import detection_of
from ooxml_numbering.rules.contents.findings import index_of
from ooxml_numbering.rules.contents.hits import Hit

_BODY_TYPES = BREAKS | {"phantom", "lost-number"}
_SEQUENCE_RULES = frozenset({"toc-numbering-discontinuous", "toc-chapter-gap"})
_HEADING_RULES = frozenset({"toc-empty-title", "toc-duplicate-entry", "toc-orphan-subsection"})
_HEADING_CATEGORIES = frozenset({"numbering", "depth", "unnumbered"})
_LINK_RULES = frozenset({"toc-hyperref-invalid", "toc-invalid-page-number"})
_CURED_BY_UPDATING = _LINK_RULES | {"toc-indentation-incorrect", "toc-page-not-sequential"}
_UPSET_BY_MISSING_ENTRIES = _SEQUENCE_RULES | {"toc-orphan-subsection"}
_MOST_APART = 3
_LOOKS = frozenset({"direction", "punctuation", "layout"})


def drop_echoes(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    detection = analysis.derived(detection_of)
    main = [finding for finding in findings if finding.part == MAIN_PART]
    faults = sorted(finding.paragraph_index for finding in main if finding.type in _BODY_TYPES)
    broken = {finding.paragraph_index for finding in main if finding.type == "broken-reference"}
    stale_at = {finding.paragraph_index for finding in main if finding.type == "stale-toc"}
    stale = {contents: _Staleness(contents, analysis, stale_at) for contents in detection.tables}
    echoes = set()
    for contents, hit in detection.hits:
        category = detection.config.rules[hit.rule]["category"]
        if (
            stale[contents].explains(hit, category)
            or (hit.rule in _SEQUENCE_RULES and _judged_in_body(hit, analysis))
            or (hit.rule in _LINK_RULES and hit.line - 1 in broken)
            or ((category in _HEADING_CATEGORIES or hit.rule in _HEADING_RULES) and _in_body(hit, faults))
        ):
            echoes.add((hit.rule, hit.part, index_of(contents, hit)))
    kept = [finding for finding in findings if (finding.type, finding.part, finding.paragraph_index) not in echoes]
    return _without_floods(kept, detection.config.rules)


def _without_floods(findings: list[Finding], rules: Container[str]) -> list[Finding]:
    """One habit or one slip of the template trips a rule at entry after entry, so many are given as one finding."""
    alike: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        if finding.type in rules:
            alike.setdefault((finding.type, finding.severity), []).append(finding)
    floods = {key: group for key, group in alike.items() if len(group) > _MOST_APART}
    kept = [finding for finding in findings if (finding.type, finding.severity) not in floods]
    for first, *others in floods.values():
        also = [Related(each.part, each.paragraph_index, each.location, f"Also: {each.message}") for each in others]
        message = f"{first.message} The like is in {len(others)} more entries."
        kept.append(replace(first, message=message, related=(*first.related, *also)))
    return kept


class _Staleness:
    """What a table's ``stale-toc`` finding, if it has one, already says."""

    def __init__(self, contents: Contents, analysis: Analysis, stale_at: set[int]) -> None:
        reported = contents.word and any(entry.line - 1 in stale_at for entry in contents.entries)
        found = differences(contents.word, analysis.markers) if reported and contents.word else []
        self.any = bool(found)
        self.entries = {difference.entry for difference in found if difference.kind != "unlisted"}
        self.reshaped = any(difference.kind != "title" for difference in found)

    def explains(self, hit: Hit, category: str) -> bool:
        if self.any and hit.rule in _CURED_BY_UPDATING:
            return True
        if self.reshaped and hit.rule in _UPSET_BY_MISSING_ENTRIES:
            return True
        return category not in _LOOKS and any(entry and entry.word in self.entries for entry in (hit.entry, hit.other))


def _judged_in_body(hit: Hit, analysis: Analysis) -> bool:
    """The numbering rules know more of why a run may break, so their silence on a clause stands too.

    They cannot see one thing: a chapter that keeps its number but is no longer a heading.
    """
    index, tree = _heading_index(hit.entry), analysis.tree
    if index is None or tree.clause_at(index) is None or not all(map(analysis.settings.enables, BREAKS)):
        return False
    start = _heading_index(hit.other)
    if hit.rule != "toc-chapter-gap" or start is None:
        return True
    between = filter(None, map(tree.clause_at, range(start + 1, index)))
    return not any(clause.parent is None and clause.marker.core == hit.expected for clause in between)


def _in_body(hit: Hit, faults: list[int]) -> bool:
    """Whether the body has a finding at the heading, or for a break, anywhere since the heading that it follows."""
    end = _heading_index(hit.entry)
    if end is None:
        return False
    start = end
    if hit.rule in _SEQUENCE_RULES and hit.entry:
        before = _heading_index(hit.other or hit.entry.parent)
        start = end if before is None else min(before, end)
    position = bisect_left(faults, start)
    return position < len(faults) and faults[position] <= end


def _heading_index(entry: Entry | None) -> int | None:
    return entry.word.heading.paragraph.index if entry and entry.word and entry.word.heading else None
