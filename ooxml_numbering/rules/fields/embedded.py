"""Check a document together with the Word documents embedded in it, as Word shows it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import MAIN_PART, Document
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.context import with_context


def findings_with_embedded(analysis: Analysis, run: Callable[[Analysis], list[Finding]]) -> list[Finding]:
    """What ``run`` finds in the merged document, at the places that users know.

    A finding has a fault only if the host alone shows it too, so a repair never rests on the merged indices.
    """
    with closing(Analysis(analysis.document.merged(), analysis.settings, earlier=analysis.earlier)) as merged:
        found = [_placed(each, merged.document) for each in with_context(merged.document, run(merged))]
    faults = {_identity(each): each.fault for each in run(analysis)}
    analysis.notes[:] = merged.notes
    return [replace(each, fault=faults.get(_identity(each))) for each in found]


def _identity(finding: Finding) -> tuple[object, ...]:
    return finding.type, finding.severity, finding.part, finding.paragraph_index, finding.span, finding.expected


def _placed(finding: Finding, merged: Document) -> Finding:
    related = []
    for each in finding.related:
        part, index = merged.place(each.paragraph_index, each.part)
        related.append(replace(each, part=part, paragraph_index=index))
    if finding.part != MAIN_PART:
        return replace(finding, related=tuple(related))
    part, index = merged.place(finding.paragraph_index)
    lines = ((line, *merged.place(line.paragraph_index)) for line in finding.context)
    context = tuple(replace(line, paragraph_index=own) for line, where, own in lines if where == part)
    return replace(finding, part=part, paragraph_index=index, related=tuple(related), context=context)
