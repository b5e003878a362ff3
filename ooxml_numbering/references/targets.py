"""Name the clause in which a reference stands."""

from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import MAIN_PART


def citing_place(tree: ClauseTree, part: str, index: int) -> tuple[str, str]:
    """The scope and the number of the clause in which a paragraph stands."""
    if part != MAIN_PART:
        return "", ""
    clause = tree.clause_before(index)
    return tree.scope_at(index).path, clause.citation if clause else ""
