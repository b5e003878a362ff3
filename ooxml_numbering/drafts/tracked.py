"""References left behind by tracked changes, where the rejected view is the earlier draft."""

from __future__ import annotations

from itertools import chain

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import match_tracked
from ooxml_numbering.drafts.outdated import Outdated, outdated_references
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Change
from ooxml_numbering.references.typed.resolve import Resolution


def outdated_by_changes(analysis: Analysis) -> list[Outdated]:
    """The document is read again only if a change may alter a number, and a reference is older than the changes."""
    if not any(_may_renumber(change, analysis.tree) for change in analysis.document.main.changes):
        return []
    inserted: dict[tuple[str, int], list[Change]] = {}
    for part in analysis.document.parts:
        for change in part.changes:
            if change.kind == "insertion" and not change.of_mark:
                inserted.setdefault((part.name, change.paragraph_index), []).append(change)

    def is_inserted(cited: Resolution) -> bool:
        start, end = cited.span
        changes = inserted.get((cited.paragraph.part, cited.paragraph.index), ())
        return any(change.start < end and start < change.end for change in changes)

    typed = analysis.typed_references
    cited = chain(typed.all, typed.schedules if len(analysis.tree.scopes) > 1 else ())
    if all(is_inserted(each) or (each.phrase.work and each.belongs == "elsewhere") for each in cited):
        return []
    return [each for each in outdated_references(match_tracked(analysis)) if not is_inserted(each.resolution)]


def _may_renumber(change: Change, tree: ClauseTree) -> bool:
    if change.of_mark or change.kind == "paragraph":
        return True
    clause = tree.clause_at(change.paragraph_index)
    if clause is None:  # a typed label may have been deleted
        return change.start == 0
    return clause.label_in_text and change.start <= clause.end
