"""Make typed labels automatic, as many of them as read back the same."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable

from ooxml_numbering.conversion import sameness
from ooxml_numbering.conversion.building import Builder
from ooxml_numbering.conversion.counting import Count
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.conversion.result import Tally
from ooxml_numbering.conversion.typed_labels import TypedLabels, leave_other_labels
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.rules import numbering

_ROUNDS = 10
"""Each attempt reads the whole document, so their number must not grow with the number of labels."""
_STARTS = -1
"""Stands among paragraph indices for one more edit: taking out the needless start values."""
_WOULD_SHIFT = "As a list item it would change automatic numbers after it. Mend the sequence first."
_STRAY = "It stands in no sequence with its neighbours, so no list would count it."
_DRAWN_OTHERWISE = "Word would not draw it the same as a list item."
_SHIFTS_EMBEDDED = "As a list item it could change numbers in embedded content, which may share its list."
_SHIFTS_IF_REJECTED = "As a list item it would change other numbers if the tracked changes were rejected."
_OUTDATES_FIELD = "As a list item it would change what a field shows at its next update."
_JUDGED_OTHERWISE = "As a list item it would be cited or checked otherwise than it is now."


def number(traced: TracedDocument, tally: Tally) -> TracedDocument:
    """A label that was left may fit in once its neighbours are automatic, so this goes on until none does."""
    for _ in range(_ROUNDS):
        traced, count, left = _number_most(traced)
        if count is None:
            break
        tally.counts["label"] += len(count.items)
        tally.fixed_starts += count.dropped_starts
        for item in count.items:
            if reason := count.pinned.get((clause := item.label.clause).paragraph.index):
                tally.leave("fixed-value", clause.paragraph, clause.label, reason)
    for clause, reason in left:
        tally.leave("label", clause.paragraph, clause.label, reason)
    leave_other_labels(traced.analysis, tally)
    return traced


def _number_most(traced: TracedDocument) -> tuple[TracedDocument, Count | None, list[tuple[Clause, str]]]:
    """Try all the labels together, and again without those that fail, until the rest pass.

    Returns the document as it then is, the count if that changed anything, and the labels that stay, with reasons.
    """
    reopen, labels, refused = traced.snapshot(), TypedLabels(traced), dict[int, str]()
    for attempt in range(_ROUNDS):
        typed = {index: label for index, label in labels.usable.items() if index not in refused}
        count = Count(traced.analysis.tree, typed, traced.definitions, drop_starts=_STARTS not in refused)
        strays = dict.fromkeys(sorted(count.strays), _STRAY)
        if count.merging_shifts:
            blamed = {_STARTS: _WOULD_SHIFT}
        elif count.shifting:  # a late attempt blames more widely, so that there is an end
            is_late = attempt >= _ROUNDS // 2
            blamed = dict.fromkeys(count.shifting.union(_joined(count) if is_late else ()), _WOULD_SHIFT)
        elif not (count.items or count.dropped_starts):
            return traced, None, labels.left(refused | strays)
        else:
            Builder(traced, count).build()
            if count.items:
                _name_lists_of_fields(traced)
            if not (blamed := _failures(traced, after := traced.reread(), count, reopen)):
                return after, count, labels.left(refused | strays)
            labels = TypedLabels(traced := reopen())
        refused |= blamed
    return traced, None, labels.left(dict.fromkeys(labels.usable, next(iter(blamed.values()))) | refused)


def _failures(
    before: TracedDocument, after: TracedDocument, count: Count, reopen: Callable[[], TracedDocument]
) -> dict[int, str]:
    """By paragraph index, the edits that have changed what they must not, each with the reason."""
    made = [item.label.clause.paragraph.index for item in count.items]
    if changed := sameness.changed_paragraphs(before.document, after.document):
        indices = [paragraph.index if paragraph.part == MAIN_PART else -1 for paragraph in changed]
        return _blame(indices, made, dropped_starts=bool(count.dropped_starts))
    # A change to the document's own lists may do harm that does not show yet.
    if suspects := [_STARTS] if count.dropped_starts else _joined(count):
        if before.document.embedded or before.document.main.unread:
            return dict.fromkeys(suspects, _SHIFTS_EMBEDDED)
        if sameness.has_newly_stale_field(before.analysis, after.document):
            return dict.fromkeys(suspects, _OUTDATES_FIELD)
        if before.document.has_tracked_changes and sameness.differ_if_rejected(reopen().draft, after.draft):
            return dict.fromkeys(suspects, _SHIFTS_IF_REJECTED)
    sites = sameness.changed_clauses(before.analysis, after.analysis)
    sites = sites or sameness.changed_findings(before.analysis, after.analysis, numbering.RULES)
    return dict.fromkeys(_near(before, sites, made) or [_STARTS] if sites else (), _JUDGED_OTHERWISE)


def _joined(count: Count) -> list[int]:
    """The paragraphs whose labels go on lists that the document has."""
    return [item.label.clause.paragraph.index for item in count.items if not item.position.word_list.role]


def _near(traced: TracedDocument, sites: list[int], made: list[int]) -> set[int]:
    """The new items in the list at each site. Failing that, those in the list above it, or else the nearest one."""
    tree, items, blamed = traced.analysis.tree, set(made), set[int]()
    lists = {clause: siblings.clauses for siblings in tree.sibling_lists for clause in siblings.clauses}
    for index in sites if made else ():
        own = ({each.paragraph.index for each in lists.get(clause, [clause])} & items for clause in tree.around(index))
        blamed |= next(filter(None, own), {made[max(0, bisect_right(made, index) - 1)]})
    return blamed


def _name_lists_of_fields(traced: TracedDocument) -> None:
    """A LISTNUM field that names no list takes the one before it, and so would leave Word's default for a new one."""
    for each in traced.document.main.fields:
        if each.kind == "LISTNUM" and each.label and not each.label.definition.num_id:
            instruction = parse_instruction(each.instruction)
            if not instruction.arguments:
                level = "" if "l" in instruction.switches else f" \\l {each.label.definition.level + 1}"
                named = f"LISTNUM NumberDefault{level}{each.instruction[len(each.kind) :]}"
                traced.set_instruction(MAIN_PART, each, named)


def _blame(changed: list[int], typed: list[int], *, dropped_starts: bool) -> dict[int, str]:
    """A paragraph that was not edited has changed because of a start value, or of the nearest edit before it."""
    edited = set(typed)
    if dropped_starts and not edited.issuperset(changed):
        return {_STARTS: _WOULD_SHIFT}
    own = dict.fromkeys(edited.intersection(changed), _DRAWN_OTHERWISE)
    return own or {typed[max(0, bisect_right(typed, index) - 1)]: _WOULD_SHIFT for index in changed}
