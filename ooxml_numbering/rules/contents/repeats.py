"""Drop the findings on a Word contents page that only mirror a fault reported elsewhere, and group the rest."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.entries import Contents, Entry
from ooxml_numbering.contents.stale import differences
from ooxml_numbering.contents.word import WordEntry
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.rules.contents.detect import detection_of
from ooxml_numbering.rules.contents.findings import index_of
from ooxml_numbering.rules.contents.hits import Hit

_BODY_TYPES = BREAKS | {"phantom", "lost-number", "unclear-numbering"}
_SEQUENCE_RULES = frozenset({"toc-numbering-discontinuous", "toc-chapter-gap"})
_HEADING_RULES = frozenset({"toc-empty-title", "toc-duplicate-entry", "toc-orphan-subsection"})
_HEADING_CATEGORIES = frozenset({"numbering", "depth", "unnumbered"})
_LINK_RULES = frozenset({"toc-hyperref-invalid", "toc-invalid-page-number"})
_CURED_BY_UPDATING = _LINK_RULES | {"toc-indentation-incorrect", "toc-page-not-sequential"}
_UPSET_BY_MISSING_ENTRIES = _SEQUENCE_RULES | {"toc-orphan-subsection"}
_MOST_APART = 3
_LOOKS = frozenset({"direction", "punctuation", "layout"})


def drop_repeats(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    detection = analysis.derived(detection_of)
    main = [finding for finding in findings if finding.part == MAIN_PART]
    faults = sorted(finding.paragraph_index for finding in main if finding.type in _BODY_TYPES)
    broken = {finding.paragraph_index for finding in main if finding.type == "broken-reference"}
    stale_at = {finding.paragraph_index for finding in main if finding.type == "stale-toc"}
    stale: dict[Contents, dict[str, set[WordEntry]]] = {}
    for contents in detection.tables:
        if contents.word and any(entry.line - 1 in stale_at for entry in contents.entries):
            for difference in differences(contents.word, analysis.markers):
                stale.setdefault(contents, {}).setdefault(difference.kind, set()).add(difference.entry)
    repeats = set()
    for contents, hit in detection.hits:
        category = detection.config.rules[hit.rule]["category"]
        if (
            (contents in stale and _is_cured_by_updating(hit, category, stale[contents]))
            or (hit.rule in _SEQUENCE_RULES and _judged_in_body(hit, analysis))
            or (hit.rule in _LINK_RULES and hit.line - 1 in broken)
            or ((category in _HEADING_CATEGORIES or hit.rule in _HEADING_RULES) and _in_body(hit, faults))
        ):
            repeats.add((hit.rule, hit.part, index_of(contents, hit)))
    kept = [finding for finding in findings if (finding.type, finding.part, finding.paragraph_index) not in repeats]
    # One habit or one slip of the template trips a rule at entry after entry, so many are given as one finding.
    counts = Counter((each.type, each.severity) for each in kept if each.type in detection.config.rules)
    many = {key for key, count in counts.items() if count > _MOST_APART}
    return [replace(each, group=each.severity) if (each.type, each.severity) in many else each for each in kept]


def _is_cured_by_updating(hit: Hit, category: str, kinds: dict[str, set[WordEntry]]) -> bool:
    """Whether the table's ``stale-toc`` finding already says it. ``kinds`` has the entries by their difference."""
    if hit.rule in _CURED_BY_UPDATING or (hit.rule in _UPSET_BY_MISSING_ENTRIES and kinds.keys() - {"title"}):
        return True
    own = {entry.word for entry in (hit.entry, hit.other) if entry and category not in _LOOKS}
    return any(not own.isdisjoint(entries) for kind, entries in kinds.items() if kind != "unlisted")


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
    return entry.heading.index if entry and entry.heading else None
