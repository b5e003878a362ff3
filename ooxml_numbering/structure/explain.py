"""Say in plain sentences why each paragraph is or is not a clause, and how each restart or gap was judged."""

from __future__ import annotations

from collections.abc import Iterable

from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak


def explain(tree: ClauseTree, breaks: Iterable[ClauseBreak], markers: MarkerGrammar) -> dict[int, list[str]]:
    """By paragraph index, at least one sentence for every paragraph of the main text that shows something."""
    reasons: dict[int, list[str]] = {}
    for paragraph in tree.paragraphs:
        if clause := tree.clause_at(paragraph.index):
            reasons[paragraph.index] = [f"It is clause {clause.citation}, by its {clause.origin} number."]
        elif paragraph.text.strip():
            found = markers.leading(paragraph.text)
            reasons[paragraph.index] = ["Its marker is no label." if found else "It opens with no number."]
    for fault in breaks:
        reasons[fault.clause.paragraph.index].append(fault.doubt or f"{fault.expected} was expected.")
    return reasons
