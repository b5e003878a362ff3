"""Delete a typed number that was left behind when its paragraph was numbered."""

from __future__ import annotations

from ooxml_numbering.edit.plans.typed import label_removal
from ooxml_numbering.rules.numbering.double_label import SecondLabels
from ooxml_numbering.write.changes import Change, Plan, Unsafe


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
