"""A clause's heading, for the layers that hold an analysis."""

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause


def heading_of(clause: Clause, analysis: Analysis) -> str:
    return analysis.typed_references.index.printed_heading(clause)
