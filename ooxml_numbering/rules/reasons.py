"""The reasons recorded while a document was read, for ``outline --explain``."""

from __future__ import annotations

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.numbering.phantom import PHANTOM
from ooxml_numbering.rules.numbering.sequence import SKIP
from ooxml_numbering.structure.explain import explain
from ooxml_numbering.view.clauses import ClauseView

_BELONGING = {
    "here": "means this document",
    "unsure": "may mean this document or another",
    "elsewhere": "means another document",
}


def reasons_by_place(analysis: Analysis) -> dict[tuple[str, int], list[str]]:
    """By part and paragraph index: why it is or is not a clause, how its number was judged, and its references."""
    view = analysis.derived(ClauseView)
    for rule in (SKIP, PHANTOM):  # for the decisions that they leave in the tree
        list(rule.find(analysis))
    reasons = explain(analysis.tree, analysis.breaks)
    for block in view.blocks:
        if block.kind != "clause" and block.evidence:
            reasons.setdefault(block.paragraph_index, []).append(f"Read as {block.kind}: {', '.join(block.evidence)}.")
    for cited in analysis.typed_references.all:
        where = "" if cited.paragraph.part == MAIN_PART else " in its note"
        reasons.setdefault(cited.place, []).append(f"“{cited.words}”{where} {_judgement(cited, view)}")
    return {analysis.document.place(index): sentences for index, sentences in reasons.items()}


def _judgement(cited: Resolution, view: ClauseView) -> str:
    judgement = _BELONGING[cited.belongs] + (f": {cited.reason.rstrip('.')}." if cited.reason else ".")
    if cited.target in view.shown:
        return f"{judgement} It leads to {view.shown[cited.target].full_citation}."
    return judgement + " No clause has that number." * (cited.belongs != "elsewhere" and not cited.matches)
