"""References left behind by tracked changes, where the rejected view is the earlier draft."""

from __future__ import annotations

from itertools import chain

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import Matching, earlier_matching, match_tracked
from ooxml_numbering.drafts.outdated import outdated_references
from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Change
from ooxml_numbering.references.typed.resolve import Resolution


def outdated_by_changes(analysis: Analysis) -> list[Reference]:
    """The document is read again only if a change may alter a number that an older reference cites."""
    tree = analysis.tree
    first = next((change for change in analysis.document.main.changes if _may_renumber(change, tree)), None)
    if first is None:
        return []
    inserted: dict[tuple[str, int], list[Change]] = {}
    for part in analysis.document.parts:
        for change in part.changes:
            if change.kind == "insertion" and not change.of_mark:
                inserted.setdefault((part.name, change.paragraph_index), []).append(change)

    def is_inserted(cited: Resolution | Reference) -> bool:
        start, end = cited.span
        changes = inserted.get((cited.paragraph.part, cited.paragraph.index), ())
        return any(change.start < end and start < change.end for change in changes)

    def is_at_risk(cited: Resolution) -> bool:
        """A change leaves alone the numbers of the clauses before it."""
        is_before = cited.matches and max(clause.paragraph.index for clause in cited.matches) < first.paragraph_index
        return not is_before and not is_inserted(cited)

    typed = analysis.typed_references
    clauses = (cited for cited in typed.all if cited.scopes)  # the others name another work
    schedules = (cited for cited in typed.schedules if cited.belongs != "elsewhere") if len(tree.scopes) > 1 else ()
    if any(is_at_risk(cited) for cited in chain(clauses, schedules)):
        return [each for each in outdated_references(analysis.derived(match_tracked)) if not is_inserted(each)]
    return []


def field_matchings(analysis: Analysis) -> list[Matching]:
    """The earlier states that show what the number fields meant, the earliest last. Ask through ``derived``."""
    matchings = [analysis.derived(earlier_matching)] if analysis.earlier else []
    marks = {change.paragraph_index for change in analysis.document.main.changes if change.of_mark}
    is_pending = not matchings or matchings[0].old.document.has_tracked_changes
    if marks and is_pending and analysis.settings.enables("outdated-reference"):
        stale = {each.field for each in analysis.all_stale}
        cited = ((each.field, each.target) for each in analysis.field_references.citations if each.shows_number)
        near = ((field, target.paragraph.index) for field, target in cited if target)
        if any(field in stale or not marks.isdisjoint((index - 1, index)) for field, index in near):
            matchings.insert(0, analysis.derived(match_tracked))
    return matchings


def _may_renumber(change: Change, tree: ClauseTree) -> bool:
    index = change.paragraph_index
    if change.of_mark and change.kind in ("insertion", "move-to"):  # of a split paragraph, either half may be new
        return bool(tree.clauses_in(index) or tree.clauses_in(index + 1))
    if change.of_mark or change.kind == "paragraph":
        return True
    clause = tree.clause_at(index)
    if clause is None:  # a typed label may have been taken off
        return change.start == 0 and change.kind in ("deletion", "move-from")
    return clause.label_in_text and change.start <= clause.end
