from __future__ import annotations

from ooxml_numbering.markers import MarkerGrammar
from ooxml_numbering.model.clauses import ClauseTree, Scope
from ooxml_numbering.model.document import Document


def build_tree(document: Document, markers: MarkerGrammar) -> ClauseTree:
    return ClauseTree(scopes=[Scope("body")])
