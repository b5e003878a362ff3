"""Make typed labels automatic, as many of them as read back the same."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field

from ooxml_numbering.conversion import sameness
from ooxml_numbering.conversion.building import Builder
from ooxml_numbering.conversion.counting import Count
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.conversion.result import Unconverted
from ooxml_numbering.conversion.typed_labels import TypedLabels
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
_JUDGED_OTHERWISE = "As a list item it would be cited or checked otherwise than it is now."


@dataclass(slots=True)
class Numbered:
    traced: TracedDocument
    """With its new lists."""
    labels: int = 0
    fixed_starts: int = 0
    left: list[Unconverted] = field(default_factory=list)


def number(traced: TracedDocument) -> Numbered:
    """A label that was left may fit in once its neighbours are automatic, so this goes on until none does."""
    done = Numbered(traced)
    for _ in range(_ROUNDS):
        more = _Pass(done.traced).run()
        pinned = [each for each in done.left if each.kind == "fixed-value"]
        done = Numbered(
            more.traced, done.labels + more.labels, done.fixed_starts + more.fixed_starts, pinned + more.left
        )
        if not (more.labels or more.fixed_starts):
            break
    return done


class _Pass:
    """Tries all the labels together, and again without those that fail, until the rest pass."""

    def __init__(self, traced: TracedDocument) -> None:
        self._reopen = traced.snapshot()
        self._result = Numbered(traced)
        self._strays: dict[int, str] = {}

    def run(self) -> Numbered:
        first, refused = self._result.traced, dict[int, str]()
        typed = labels = TypedLabels(first)
        left = [*typed.left, *typed.outside_the_tree()]
        for attempt in range(_ROUNDS):
            edits = [index for index in (*typed.usable, _STARTS) if index not in refused]
            blamed = self._try(labels, edits, is_late=attempt >= _ROUNDS // 2)
            if not blamed:
                break
            refused |= blamed
            if self._result.traced is not labels.traced:  # the attempt was made, and is thrown away
                self._result = Numbered(self._reopen())
                labels = TypedLabels(self._result.traced)
        else:
            refused = dict.fromkeys(typed.usable, next(iter(blamed.values()))) | refused
        for index, reason in (refused | self._strays).items():
            if label := typed.usable.get(index):
                left.append(first.left("label", label.clause.paragraph, label.clause.label, reason))
        self._result.left += left
        return self._result

    def _try(self, labels: TypedLabels, edits: list[int], *, is_late: bool) -> dict[int, str]:
        """Make these edits, and return those that fail. A late attempt blames more widely, so that there is an end."""
        before = labels.traced
        typed = {index: labels.usable[index] for index in edits if index != _STARTS}
        count = Count(before.analysis.tree, typed, before.definitions, drop_starts=_STARTS in edits)
        self._strays = dict.fromkeys(sorted(count.strays), _STRAY)
        made = [item.label.clause.paragraph.index for item in count.items]
        joined = [item.label.clause.paragraph.index for item in count.items if not item.position.word_list.role]
        if count.merging_shifts:
            return {_STARTS: _WOULD_SHIFT}
        if count.shifting:
            return dict.fromkeys(count.shifting.union(joined if is_late else ()), _WOULD_SHIFT)
        starts = len({*count.merged, *(label.definition.num_id for label in count.needless_starts)})
        if not (made or starts):
            return {}
        after = _build(before, count)
        pinned = ((typed[index].clause, reason) for index, reason in count.pinned.items())
        left = [before.left("fixed-value", clause.paragraph, clause.label, reason) for clause, reason in pinned]
        self._result = Numbered(after, len(made), starts, left)
        if changed := sameness.changed_paragraphs(before.document, after.document):
            indices = [paragraph.index if paragraph.part == MAIN_PART else -1 for paragraph in changed]
            return _blame(indices, made, dropped_starts=bool(starts))
        suspects = [_STARTS] if starts else joined
        if suspects and (reason := self._later_harm(before, after)):
            return dict.fromkeys(suspects, reason)
        sites = sameness.changed_clauses(before.analysis, after.analysis)
        sites = sites or sameness.changed_findings(before.analysis, after.analysis, numbering.RULES)
        return dict.fromkeys(_near(before, sites, made) or [_STARTS] if sites else (), _JUDGED_OTHERWISE)

    def _later_harm(self, before: TracedDocument, after: TracedDocument) -> str:
        """What a change to the document's own lists would do that does not show yet."""
        if before.document.embedded or before.document.main.unread:
            return "As a list item it could change numbers in embedded content, which may share its list."
        if sameness.has_newly_stale_field(before.analysis, after.document):
            return "As a list item it would change what a field shows at its next update."
        rejected = (
            (self._reopen().draft.read("rejected"), after.draft.read("rejected"))
            if before.document.has_tracked_changes
            else None
        )
        if rejected and sameness.changed_paragraphs(*rejected):
            return "As a list item it would change other numbers if the tracked changes were rejected."
        return ""


def _build(traced: TracedDocument, count: Count) -> TracedDocument:
    builder = Builder(traced)
    for label in count.needless_starts:
        builder.drop_starts(label)
    builder.merge(count.merged)
    builder.build(count.items)  # last, so that an item joins the list that its neighbours end up in
    if count.items:
        _name_lists_of_fields(traced)
    return TracedDocument(traced.draft, traced.analysis.settings)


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
