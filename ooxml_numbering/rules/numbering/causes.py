"""Why a number is wrong and how to mend it, in a Word user's terms."""

from __future__ import annotations

from typing import NamedTuple

from ooxml_numbering.model.labels import Label
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak

CONTINUE = "Right-click the number and choose Continue Numbering."
JOIN_LIST = "Give it the numbering of the clause above with the Format Painter, or apply that clause's style again."


class Cause(NamedTuple):
    cause: str
    advice: str


def cause_of(fault: ClauseBreak) -> Cause:
    clause, other = fault.clause, fault.other
    label = clause.list_label
    earlier = other.list_label if other else None
    if fault.shape == "translation":
        return Cause(
            "One language has a clause that the other lacks, or the two are numbered by separate lists.",
            "Compare the two versions from here on, and add or renumber so that they agree.",
        )
    if fault.shape == "parent":
        return Cause(
            f"This paragraph is a level too deep, or clause {fault.expected} was deleted or lost its number.",
            f"Restore {fault.expected}, or move this paragraph and its siblings up a level"
            + (" (Shift+Tab)." if label else "."),
        )
    if clause.origin == "typed":
        return _typed_cause(fault)
    if label is None:
        return Cause(
            "The number comes from a LISTNUM or AUTONUM field.", "Check the field's list name and start value."
        )
    return _automatic_cause(fault, label, earlier)


def _typed_cause(fault: ClauseBreak) -> Cause:
    amid_list = fault.other is not None and fault.other.origin == "automatic"
    cause = "The number is typed as text, so " + (
        "the automatic list around it does not count it."
        if amid_list
        else "it does not change when clauses are added, moved or deleted."
    )
    if fault.kind == "skip" and fault.shape == "plain":
        return Cause(cause, f"Restore {fault.expected}, add it as “[Not used]”, or renumber from here on.")
    return Cause(cause, f"Retype it as {fault.expected} and check the numbers after it, or use automatic numbering.")


def _automatic_cause(fault: ClauseBreak, label: Label, earlier: Label | None) -> Cause:
    definition = label.definition
    value = format_number(label.values[-1], definition.formats[-1])
    parent = fault.clause.parent
    neighbour = earlier or (parent.paragraph.label if parent else None)
    other_list = neighbour is not None and neighbour.definition.list_id != definition.list_id
    if fault.shape == "carried":
        return Cause(
            "The list carries on from an earlier one instead of starting again.",
            "Right-click the number and choose Restart Numbering.",
        )
    if (
        fault.shape == "prefix"
        and not other_list
        and any(character.isdigit() for character in _literals(definition.pattern))
    ):
        return Cause("The first part of the number is typed into the list's format, so it never changes.", JOIN_LIST)
    if other_list and (earlier is not None or fault.shape == "prefix"):
        return Cause(
            "It belongs to a different list from the clauses above, as often happens after pasting.", JOIN_LIST
        )
    if label.restarted:
        verb = "restart" if label.values[-1] == 1 else "start"
        return Cause(
            f"This paragraph is set to {verb} at {value}.",
            CONTINUE
            if earlier
            else "Right-click the number, choose Set Numbering Value, and start at the first value.",
        )
    if fault.other is not None and fault.other.inside:
        return Cause(
            "A line break (Shift+Enter) does not start a new paragraph, so Word's list does not count that line.",
            "Replace the line break with a paragraph break, and delete the typed number.",
        )
    if fault.other is not None and fault.other.origin == "typed":
        return Cause(
            f"The number {fault.other.label} above is typed as text, so Word's list does not count it.",
            "Delete the typed number and give that paragraph the list's numbering.",
        )
    if label.values[-1] == definition.starts[-1] != 1:
        return Cause(f"This list is set to start at {value}.", "Right-click the number and choose Set Numbering Value.")
    if fault.kind == "skip":
        return Cause("Other paragraphs of the same list, elsewhere or unseen, take the missing numbers.", JOIN_LIST)
    return Cause("A paragraph of the same list at a higher level makes this level start again.", JOIN_LIST)


def _literals(pattern: str) -> str:
    return "".join(piece[1:] for piece in f" {pattern}".split("%"))
