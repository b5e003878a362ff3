"""What the numbering rules have in common."""

from __future__ import annotations

from typing import Any

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.findings import Finding, Related, Severity, excerpt, with_doubt
from ooxml_numbering.structure.tree.build import side_trees


def all_trees(analysis: Analysis) -> list[ClauseTree]:
    """The main text's tree, then those of notes, headers and text boxes. Use through ``Analysis.derived``."""
    return [analysis.tree, *side_trees(analysis.document, analysis.tree, analysis.markers)]


def clause_finding(
    clause: Clause, type: str, severity: Severity, message: str, *, doubt: str = "", **details: Any
) -> Finding:
    """A finding on a clause. A doubt lowers it to ``info`` and is added to the message."""
    scope = clause.scope.parent if clause.role == "heading" else clause.scope
    place: dict[str, Any] = {
        "location": clause.citation,
        "label": clause.label,
        "fault": clause,
        "span": clause.span,
        "excerpt": excerpt(clause.text),
        "paragraph_index": clause.paragraph.index,
    }
    return Finding(
        type=type,
        severity="info" if doubt else severity,
        part=clause.paragraph.part,
        scope=scope.path if scope else "",
        message=with_doubt(message, doubt),
        **place | details,
    )


def related(clause: Clause, message: str, *, same_fault: bool = False) -> Related:
    return Related(clause.paragraph.part, clause.paragraph.index, clause.citation, message, same_fault)
