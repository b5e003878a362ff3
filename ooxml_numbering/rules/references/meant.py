"""The clause that the words around a typed reference point to, whatever its number says."""

from __future__ import annotations

from typing import NamedTuple

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.references.typed.gathering import TypedReferences
from ooxml_numbering.references.typed.mentions import Mention
from ooxml_numbering.references.typed.resolve import Resolution


class Meant(NamedTuple):
    clause: Clause
    number: str
    """As the reference would write it."""
    by_title: bool = False
    """Whether the reference's title is the heading of this clause, and of no other."""


def meant_clause(typed: TypedReferences, resolution: Resolution) -> Meant | None:
    return clause_titled(typed, resolution) or (own_clause(typed, resolution) if resolution.mention.is_this else None)


def clause_titled(typed: TypedReferences, resolution: Resolution) -> Meant | None:
    """The clause whose heading is the title after the number."""
    mention = resolution.mention
    clauses = typed.meaning(resolution.paragraph, resolution.span).titled(resolution.scopes)
    depth = len(limbs_of(mention.head)) + len(mention.limbs)
    numbers = ((each, _cited_from(_head_above(typed, each, mention), each)) for each in clauses)
    options = [Meant(each, number, len(clauses) == 1 and bool(mention.title)) for each, number in numbers]
    return min(options, key=lambda option: abs(len(limbs_of(option.number)) - depth), default=None)


def own_clause(typed: TypedReferences, resolution: Resolution) -> Meant | None:
    """The clause around "this Section 6" that is at the level which the number names."""
    mention, around = resolution.mention, typed.index.tree.around(resolution.place)
    is_in_clause = mention.head and around and resolution.paragraph.container.story.kind == "body"
    if not is_in_clause or not (head := _head_above(typed, around[0], mention)):
        return None
    clause = around[max(0, around.index(head) - len(mention.limbs))]
    return Meant(clause, _cited_from(head, clause))


def _head_above(typed: TypedReferences, clause: Clause, mention: Mention) -> Clause | None:
    """The clause, or one that holds it, whose number has the shape of the mention's."""
    shapes = {(reading.family, len(reading.prefix)) for reading in typed.index.read(mention.head)}
    alike = [each for each in clause.lineage() if (each.number.family, len(each.number.prefix)) in shapes]
    worded = [each for each in alike if typed.index.word_of(each) == mention.lemma]
    return (worded or alike)[-1] if alike else None


def _cited_from(head: Clause | None, clause: Clause) -> str:
    """The clause's citation without the numbers above ``head``, such as the letter of a group heading."""
    if head is None or ")" in head.marker.brackets or not clause.citation.startswith(head.citation):
        return clause.citation
    return head.marker.core + clause.citation.removeprefix(head.citation)
