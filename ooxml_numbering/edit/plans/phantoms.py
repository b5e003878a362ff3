"""Remove a number that should not be there: an empty numbered paragraph, or a typed number after an automatic one."""

from __future__ import annotations

from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.plans.typed import TypedRepairs, label_removal
from ooxml_numbering.model.clauses import Site
from ooxml_numbering.rules.numbering.double_label import SecondLabels
from ooxml_numbering.structure.verdicts.empty_clauses import EmptyClause
from ooxml_numbering.write.changes import Change, Plan, RemoveParagraph, SetNumbering, Unsafe


def phantom_plan(empty: EmptyClause, clauses: Clauses, typed: TypedRepairs) -> Plan:
    paragraph, site, label_end = empty.clause.paragraph, clauses.site_of(empty.clause), empty.clause.end
    if paragraph.text[label_end:].strip().strip("\u200b\u200e\u200f\ufeff"):
        raise Unsafe("The paragraph holds punctuation or a joining word, so its text may have been lost.")
    if site and next(clauses.descendants(site.clause), None):
        raise Unsafe("It has sub-clauses, which would pass to the clause before it. Its heading may have been lost.")
    if label_end and (site is None or paragraph.text[: empty.clause.start].strip()):
        raise Unsafe("A typed number is removed only where it opens a paragraph of the body.")
    removal = RemoveParagraph(paragraph.index, paragraph.part)
    if site is None or not label_end:
        return Plan("Removed the empty numbered paragraph.", [removal, *_kept_restart(site)])
    if clauses.is_computed(site.clause):
        raise Unsafe("A field gives its number, and fields are not deleted.")
    neighbours = [(site.previous, -1), (site.following, 1)]
    if not any(
        near and near.text and near.number.ordinal == site.clause.number.ordinal + step for near, step in neighbours
    ):
        raise Unsafe("The typed number does not count on from a clause beside it, so it may be a figure and no label.")
    closing = typed.closing_gap(site)
    return Plan(
        f"Removed the empty paragraph{' and renumbered those after it' if closing else ''}.", [removal, *closing]
    )


def _kept_restart(site: Site | None) -> list[SetNumbering]:
    """A phantom that opens its list may carry the restart, which then has to pass to the next item."""
    if site is None or site.previous is not None or site.following is None:
        return []
    own, following = site.clause.paragraph.label, site.following.paragraph.label
    if own is None or following is None or not own.restarted or following.restarted:
        return []
    here, there = own.definition, following.definition
    if here.num_id == there.num_id or here.list_id != there.list_id:
        return []
    return [SetNumbering(site.following.paragraph.index, here.num_id, there.level)]


def second_label_plan(fault: SecondLabels, *, is_chosen: bool = False) -> Plan:
    if not all(each.second.text for each in fault.labels):
        raise Unsafe("The typed number is all the text that the paragraph has.")
    if not (fault.is_proved or is_chosen):
        raise Unsafe("The typed number may be part of the wording, or be the one that is meant.")
    changes: list[Change] = [
        label_removal(each.clause.paragraph, (each.second.start, each.second.end)) for each in fault.labels
    ]
    own, typed = fault.labels[0].clause.label, fault.labels[0].second.label
    others = f", and likewise in the next {len(changes) - 1}" if len(changes) > 1 else ""
    return Plan(f"Deleted the second, typed number: “{own} {typed}” becomes “{own}”{others}.", changes)
