"""Bring stored field results and the numbers on a contents page up to date."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.stale import stale_numbers
from ooxml_numbering.rules.contents.stale import tables_of
from ooxml_numbering.rules.fields.slipped import loses_context
from ooxml_numbering.write.changes import ReplaceResult, ReplaceText
from ooxml_numbering.write.field_results import is_rewritable

FIELDS = "stale-reference"
CONTENTS = "stale-toc"

Refresh = ReplaceResult | ReplaceText


def refreshes(analysis: Analysis) -> Iterator[tuple[str, Refresh]]:
    """Each change, with the type of finding that it answers."""
    document = analysis.document
    if stale := [each for each in analysis.all_stale if not each.doubt and not loses_context(analysis, each)]:
        positions = {field: position for part in document.parts for position, field in enumerate(part.fields)}
        holders = {field.parent for field in positions if field.shown and field.kind != "LINK"}
        for item in stale:
            field = item.field
            if is_rewritable(field) and field not in holders:  # a field in the result has to be updated itself
                yield FIELDS, ReplaceResult(field.paragraph_index, positions[field], item.right, item.part.name)
    tables = [table for table in analysis.derived(tables_of) if not table.field.locked]
    for number in stale_numbers(tables, analysis.markers):
        yield CONTENTS, ReplaceText(number.paragraph_index, number.span, number.label)
