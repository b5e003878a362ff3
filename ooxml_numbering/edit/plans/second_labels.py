"""Delete a typed number that was left behind when its paragraph was numbered."""

from __future__ import annotations

from ooxml_numbering.edit.plans.typed import label_removal
from ooxml_numbering.rules.numbering.double_label import SecondLabels
from ooxml_numbering.write.changes import Change, Plan, Unsafe


def second_label_plan(fault: SecondLabels) -> Plan:
    changes: list[Change] = []
    for each in fault.labels:
        clause, second = each.clause, each.second
        if not second.text:
            raise Unsafe("The typed number is all the text that the paragraph has.")
        shape = clause.number.family, len(clause.number.prefix)
        if shape not in [(number.family, len(number.prefix)) for number in second.marker.readings]:
            raise Unsafe("The two numbers are of different kinds, and either could be the one that is meant.")
        if not fault.is_proved:
            raise Unsafe("The typed number may be part of the wording.")
        changes.append(label_removal(clause.paragraph, (second.start, second.end)))
    own, typed = fault.labels[0].clause.label, fault.labels[0].second.label
    others = f", and likewise in the next {len(changes) - 1}" if len(changes) > 1 else ""
    return Plan(f"Deleted the second, typed number: “{own} {typed}” becomes “{own}”{others}.", changes)
