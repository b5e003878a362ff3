"""Delete a typed number that was left behind when its paragraph was numbered."""

from __future__ import annotations

from ooxml_numbering.edit.plans.sites import Sites
from ooxml_numbering.edit.plans.typed import label_removal
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.write.changes import Change, Plan, Unsafe


def second_label_plan(finding: Finding, sites: Sites) -> Plan | None:
    """``None`` if the finding is about something else. It covers the siblings that the finding lists."""
    first = sites.tree.clause_at(finding.paragraph_index)
    site = sites.of_clause(first) if first else None
    if (
        site is None
        or finding.span is None
        or first is None
        or first.paragraph.text[first.end : finding.span[0]].strip()
    ):
        return None
    listed = {finding.paragraph_index, *(place.paragraph_index for place in finding.related)}
    changes: list[Change] = []
    for position in range(site.position, len(site.run.clauses)):
        clause = site.run.clauses[position]
        found = sites.analysis.markers.leading(clause.paragraph.text, clause.end)
        if found is None or clause.paragraph.index not in listed:
            break
        if not clause.paragraph.text[found.end :].strip():
            raise Unsafe("The typed number is all the text that the paragraph has.")
        shape = clause.number.family, len(clause.number.prefix)
        if shape not in [(number.family, len(number.prefix)) for number in found.marker.readings]:
            raise Unsafe("The two numbers are of different kinds, and either could be the one that is meant.")
        changes.append(label_removal(clause.paragraph, (found.start, found.end)))
    return Plan(
        "Deleted the second, typed number." if len(changes) == 1 else "Deleted the second, typed numbers.", changes
    )
