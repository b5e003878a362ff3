"""Make typed labels automatic, as many of them as read back the same."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from ooxml_numbering.conversion.building import Builder
from ooxml_numbering.conversion.counting import WOULD_SHIFT, Count
from ooxml_numbering.conversion.reading import Reading, differences
from ooxml_numbering.conversion.result import Unconverted
from ooxml_numbering.conversion.typed_labels import TypedLabels
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.write.fields import set_instruction
from ooxml_numbering.write.replay import sift

_STARTS = -1
"""Stands among paragraph indices for one more edit: taking out the needless start values."""
_DRAWN_OTHERWISE = "Word would not draw it the same as a list item."


class Numbered(NamedTuple):
    reading: Reading
    """Of the draft with its new lists."""
    labels: int
    fixed_starts: int
    left: list[Unconverted]


def number(reading: Reading) -> Numbered:
    trial = _Trial(reading)
    labels = trial.typed.usable
    left = trial.typed.left
    refused = sift([*labels, _STARTS], trial.run)
    result = trial.result or Numbered(trial.unedited(), 0, 0, [])
    for index, reason in refused.items():
        if index != _STARTS:
            left.append(reading.left("label", labels[index].clause.paragraph, labels[index].clause.label, reason))
    return result._replace(left=left + result.left)


class _Trial:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.typed = TypedLabels(reading)
        self.result: Numbered | None = None

    def unedited(self) -> Reading:
        if self._reading.draft.is_changed:
            self._reading = self._reading.afresh()
            self.typed = TypedLabels(self._reading)
        return self._reading

    def run(self, edits: list[int]) -> dict[int, str]:
        """Make these edits, and return those that fail."""
        before = self.unedited()
        typed = {index: self.typed.usable[index] for index in edits if index != _STARTS}
        count = Count(before.analysis.tree, typed, before.definitions)
        starts = count.needless_starts if _STARTS in edits else []
        if count.refused or not (typed or starts):
            return count.refused
        builder = Builder(before)
        builder.build(count.items)
        for label in starts:
            builder.drop_starts(label)
        if typed:
            _name_lists_of_fields(before)
        after = Reading(before.draft, before.analysis.settings)
        if changed := differences(before.document, after.document):
            indices = [paragraph.index if paragraph.part == MAIN_PART else -1 for paragraph in changed]
            return _blame(indices, list(typed), dropped_starts=bool(starts))
        pinned = ((typed[index].clause, reason) for index, reason in count.pinned.items())
        left = [before.left("fixed-value", clause.paragraph, clause.label, reason) for clause, reason in pinned]
        self.result = Numbered(after, len(typed), len(starts), left)
        return {}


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
        return {_STARTS: WOULD_SHIFT}
    own = dict.fromkeys(edited.intersection(changed), _DRAWN_OTHERWISE)
    return own or {typed[max(0, bisect_right(typed, index) - 1)]: WOULD_SHIFT for index in changed}
