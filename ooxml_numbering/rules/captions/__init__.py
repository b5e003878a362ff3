"""Findings on the numbers of figures, tables and equations. They have the types that those of clauses have."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import BREAKS, Finding
from ooxml_numbering.rules.captions.reading import captions_of

TYPES = BREAKS | {"dangling-reference", "unclear-numbering"}


def find(analysis: Analysis) -> Iterator[Finding]:
    if captions := analysis.derived(captions_of):
        from ooxml_numbering.rules.captions.references import dangling, unresolved  # most documents have no captions
        from ooxml_numbering.rules.captions.sequence import broken_series, doubled_labels

        cited = unresolved(analysis, captions)
        yield from doubled_labels(analysis, captions)
        yield from broken_series(analysis, captions, cited)
        yield from dangling(analysis, cited)
