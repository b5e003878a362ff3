"""Cross-references, as fields and as typed words, and what they lead to."""

from __future__ import annotations

from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Document
from ooxml_numbering.model.findings import Related, excerpt
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.fields.results import FieldReferences, StaleField, stale_fields
from ooxml_numbering.references.targets import Reference, citing_place, resolved_fields, resolved_typed
from ooxml_numbering.references.typed.gathering import TypedReferences

__all__ = ["Reference", "StaleField", "references_by_target", "stale_fields", "typed_references"]


def typed_references(document: Document, tree: ClauseTree, markers: MarkerGrammar) -> list[Reference]:
    """The typed references that lead to a clause of this document, in reading order."""
    return list(resolved_typed(TypedReferences(document, tree, markers)))


def references_by_target(
    document: Document, tree: ClauseTree, markers: MarkerGrammar
) -> dict[int, tuple[Related, ...]]:
    """By the paragraph index of a clause, the fields and typed references that lead to it, in reading order."""
    order = {part.name: position for position, part in enumerate(document.parts)}
    references = [*resolved_fields(FieldReferences(document), tree), *typed_references(document, tree, markers)]
    references.sort(key=lambda each: (order[each.part], each.paragraph_index, each.span))
    by_target: dict[int, list[Related]] = {}
    for each in references:
        _, location = citing_place(tree, each.part, each.paragraph_index)
        message = f"{'Typed reference' if each.is_typed else 'Field showing'} “{excerpt(each.text)}”"
        by_target.setdefault(each.target.paragraph.index, []).append(
            Related(each.part, each.paragraph_index, location, message)
        )
    return {index: tuple(related) for index, related in by_target.items()}
