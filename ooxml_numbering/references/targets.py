"""References seen from the clauses that they lead to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.references.fields.citations import stored_result
from ooxml_numbering.references.fields.results import FieldReferences
from ooxml_numbering.references.typed.gathering import TypedReferences


@dataclass(frozen=True, slots=True)
class Reference:
    """A typed reference or a field, with the clause that it leads to."""

    part: str
    paragraph_index: int
    span: tuple[int, int]
    """Where ``number`` stands in the paragraph's text."""
    number: str
    """As shown: ``4.2(a)``."""
    text: str
    """With its keyword, if it is typed: ``clause 4.2(a)``."""
    target: Clause
    """For an inline item, the clause whose words hold it."""
    is_typed: bool
    inline_limbs: int = 0
    """How many of the number's last components are inline items."""


def resolved_typed(typed: TypedReferences, within: set[Clause]) -> Iterator[Reference]:
    """Those that lead to these clauses, or below them. The others are not judged, which would take time."""
    for each in typed.all:
        if each.matches and not within.isdisjoint(each.matches[0].lineage()) and (target := each.target):
            part, index = each.paragraph.part, each.paragraph.index
            yield Reference(part, index, each.span, each.number, each.words, target, True, each.inline)


def resolved_fields(fields: FieldReferences, tree: ClauseTree, *, numbers_only: bool = False) -> Iterator[Reference]:
    """The REF fields whose bookmark is in a clause's own paragraph."""
    for citation in fields.citations:
        part, paragraph, field, _, target, _ = citation
        if field.kind != "REF" or target is None or target.part.name != MAIN_PART:
            continue
        if (field.parent is not None and field.parent.kind == "REF") or (numbers_only and not citation.shows_number):
            continue
        if clause := _clause_at(
            tree, target.paragraph, target.bookmark.start, is_field=target.label is not target.paragraph.label
        ):
            shown = stored_result(field, paragraph)
            yield Reference(
                part.name, paragraph.index, (field.start, field.start + len(shown)), shown, shown, clause, False
            )


def _clause_at(tree: ClauseTree, paragraph: Paragraph, offset: int, *, is_field: bool) -> Clause | None:
    """A paragraph has two clauses when a LISTNUM field runs its first child in."""
    first = tree.clause_at(paragraph.index)
    last = tree.clause_before(paragraph.index) if first and is_field else None
    return last if last is not None and last.start <= offset else first


def citing_place(tree: ClauseTree, part: str, index: int) -> tuple[str, str]:
    """The scope and the number of the clause in which a paragraph stands."""
    if part != MAIN_PART:
        return "", ""
    clause = tree.clause_before(index)
    return tree.scope_at(index).path, clause.citation if clause else ""
