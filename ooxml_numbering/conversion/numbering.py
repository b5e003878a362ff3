"""Make typed labels automatic, as many of them as read back the same."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from ooxml_numbering.conversion.building import Builder
from ooxml_numbering.conversion.counting import Count
from ooxml_numbering.conversion.reading import Reading, differences
from ooxml_numbering.conversion.result import Unconverted
from ooxml_numbering.conversion.typed_labels import TypedLabels
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.write.fields import set_instruction
from ooxml_numbering.write.replay import ROUNDS, sift

_STARTS = -1
"""Stands among paragraph indices for one more edit: taking out the needless start values."""
_WOULD_SHIFT = "As a list item it would change automatic numbers after it. Mend the sequence first."
_STRAY = "It stands in no sequence with its neighbours, so no list would count it."
_DRAWN_OTHERWISE = "Word would not draw it the same as a list item."


class Numbered(NamedTuple):
    reading: Reading
    """Of the draft with its new lists."""
    labels: int
    fixed_starts: int
    left: list[Unconverted]
    can_drop_starts: bool = True
    """False once taking out the needless start values has failed."""


def number(reading: Reading) -> Numbered:
    """A label that was left may fit in once its neighbours are automatic, so this goes on until none does."""
    done = _one_pass(reading, drop_starts=True)
    for _ in range(ROUNDS):
        if not ((done.labels or done.fixed_starts) and _has_more(done)):
            break
        more = _one_pass(reading.of(done.reading.draft.to_bytes()), drop_starts=done.can_drop_starts)
        if not (more.labels or more.fixed_starts):
            break
        pinned = [each for each in done.left if each.kind == "fixed-value"]
        labels, fixed_starts = done.labels + more.labels, done.fixed_starts + more.fixed_starts
        done = more._replace(labels=labels, fixed_starts=fixed_starts, left=pinned + more.left)
    return done


def _has_more(done: Numbered) -> bool:
    reading = done.reading
    count = Count(
        reading.analysis.tree, TypedLabels(reading).usable, reading.definitions, drop_starts=done.can_drop_starts
    )
    return bool(count.merged or count.needless_starts) or len(count.items) > len(count.shifting)


def _one_pass(reading: Reading, *, drop_starts: bool) -> Numbered:
    trial = _Trial(reading)
    clauses = {index: label.clause for index, label in trial.typed.usable.items()}
    refused = sift([*clauses, _STARTS] if drop_starts else [*clauses], trial.run) | trial.strays
    can_drop_starts = drop_starts and not refused.pop(_STARTS, None)
    result = trial.result or Numbered(trial.unedited(), 0, 0, [])
    left = [
        reading.left("label", clauses[index].paragraph, clauses[index].label, why) for index, why in refused.items()
    ]
    return result._replace(
        left=[*trial.typed.left, *trial.typed.outside_the_tree(), *left, *result.left], can_drop_starts=can_drop_starts
    )


class _Trial:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._attempts = 0
        self.typed = TypedLabels(reading)
        self.strays: dict[int, str] = {}
        self.result: Numbered | None = None

    def unedited(self) -> Reading:
        if self._reading.draft.is_changed:
            self._reading = self._reading.of(self._reading.draft.data)
            self.typed = TypedLabels(self._reading)
        return self._reading

    def run(self, edits: list[int]) -> dict[int, str]:
        """Make these edits, and return those that fail."""
        before = self.unedited()
        self._attempts += 1
        typed = {index: self.typed.usable[index] for index in edits if index != _STARTS}
        count = Count(before.analysis.tree, typed, before.definitions, drop_starts=_STARTS in edits)
        self.strays = dict.fromkeys(sorted(count.strays), _STRAY)
        joined = [item.label.clause.paragraph.index for item in count.items if not item.position.word_list.role]
        if count.merging_shifts:
            return {_STARTS: _WOULD_SHIFT}
        if count.shifting:  # if that has no end, the document's own lists are left as they are
            return dict.fromkeys(count.shifting.union(joined if self._attempts > ROUNDS // 2 else ()), _WOULD_SHIFT)
        starts = len({*count.merged, *(label.definition.num_id for label in count.needless_starts)})
        if not (count.items or starts):
            return {}
        after = _build(before, count)
        if changed := differences(before.document, after.document):
            indices = [paragraph.index if paragraph.part == MAIN_PART else -1 for paragraph in changed]
            return _blame(indices, list(typed), dropped_starts=bool(starts))
        suspects = [_STARTS] if starts else joined
        if suspects and (reason := _later_harm(before, after)):
            return dict.fromkeys(suspects, reason)
        pinned = ((typed[index].clause, reason) for index, reason in count.pinned.items())
        left = [before.left("fixed-value", clause.paragraph, clause.label, reason) for clause, reason in pinned]
        self.result = Numbered(after, len(count.items), starts, left)
        return {}


def _build(reading: Reading, count: Count) -> Reading:
    builder = Builder(reading)
    for label in count.needless_starts:
        builder.drop_starts(label)
    builder.merge(count.merged)
    builder.build(count.items)  # last, so that an item joins the list that its neighbours end up in
    if count.items:
        _name_lists_of_fields(reading)
    return Reading(reading.draft, reading.analysis.settings)


def _later_harm(before: Reading, after: Reading) -> str:
    """What a change to the document's own lists would do that does not show yet."""
    if before.document.embedded or before.document.main.unread:
        return "As a list item it could change numbers in embedded content, which may share its list."
    if before.newly_stale(after.document):
        return "As a list item it would change what a field shows at its next update."
    if before.document.has_tracked_changes and differences(before.as_rejected, after.draft.read("rejected")):
        return "As a list item it would change other numbers if the tracked changes were rejected."
    return ""


def _name_lists_of_fields(reading: Reading) -> None:
    """A LISTNUM field that names no list takes the one before it, and so would leave Word's default for a new one."""
    for field in reading.document.main.fields:
        if field.kind == "LISTNUM" and field.label and not field.label.definition.num_id:
            instruction = parse_instruction(field.instruction)
            if not instruction.arguments:
                level = "" if "l" in instruction.switches else f" \\l {field.label.definition.level + 1}"
                named = f"LISTNUM NumberDefault{level}{field.instruction[len(field.kind) :]}"
                set_instruction(reading.traces[MAIN_PART].fields[field], named)


def _blame(changed: list[int], typed: list[int], *, dropped_starts: bool) -> dict[int, str]:
    """A paragraph that was not edited has changed because of a start value, or of the nearest edit before it."""
    edited = set(typed)
    if dropped_starts and not edited.issuperset(changed):
        return {_STARTS: _WOULD_SHIFT}
    own = dict.fromkeys(edited.intersection(changed), _DRAWN_OTHERWISE)
    return own or {typed[max(0, bisect_right(typed, index) - 1)]: _WOULD_SHIFT for index in changed}
