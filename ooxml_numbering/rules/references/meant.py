"""The clause that the words around a typed reference point to, whatever its number says."""

from __future__ import annotations

from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.references.typed.clause_index import limbs_of, title_key
from ooxml_numbering.references.typed.gathering import TypedReferences
from ooxml_numbering.references.typed.mentions import Mention, word_family
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule


class Meant(NamedTuple):
    clause: Clause
    number: str
    """As the reference would write it."""


def meant_clause(typed: TypedReferences, resolution: Resolution) -> Meant | None:
    return clause_titled(typed, resolution) or (own_clause(typed, resolution) if resolution.mention.is_this else None)


def clause_titled(typed: TypedReferences, resolution: Resolution) -> Meant | None:
    """The clause whose heading is the title in brackets after the number."""
    mention = resolution.mention
    if not mention.title:
        return None
    depth = len(limbs_of(mention.head)) + len(mention.limbs)
    for scope in resolution.scopes:
        if clauses := typed.index.headed(scope, title_key(mention.title)):
            options = [Meant(clause, _cited_from(_head_above(clause, mention), clause)) for clause in clauses]
            return min(options, key=lambda option: abs(len(limbs_of(option.number)) - depth))
    return None


def own_clause(typed: TypedReferences, resolution: Resolution) -> Meant | None:
    """The clause around "this Section 6" that is at the level which the number names."""
    mention = resolution.mention
    around = typed.resolver.around(resolution.place)
    if not mention.head or not around or resolution.paragraph.container.story.kind != "body":
        return None
    head = _head_above(around[0], mention)
    if head is None:
        return None
    clause = around[max(0, around.index(head) - len(mention.limbs))]
    return Meant(clause, _cited_from(head, clause))


def _head_above(clause: Clause, mention: Mention) -> Clause | None:
    """The clause, or one that holds it, whose number has the shape of the mention's."""
    shapes = {(reading.family, len(reading.prefix)) for reading in read_core(mention.head)} if mention.head else set()
    alike = [each for each in clause.lineage() if (each.number.family, len(each.number.prefix)) in shapes]
    worded = [each for each in alike if each.marker.word and word_family(each.marker.word) == word_family(mention.word)]
    return (worded or alike)[-1] if alike else None


def _cited_from(head: Clause | None, clause: Clause) -> str:
    """The clause's citation without the numbers above ``head``, such as the letter of a group heading."""
    if head is None or ")" in head.marker.brackets or not clause.citation.startswith(head.citation):
        return clause.citation
    return head.marker.core + clause.citation.removeprefix(head.citation)


def typed_finding(
    analysis: Analysis, rule: Rule, resolution: Resolution, meant: Meant | None, message: str, cause: str
) -> Finding:
    mention = resolution.mention
    notes = [(meant.clause, "Probably meant")] if meant else []
    notes += [(clause, "The clause cited") for clause in resolution.matches[:1]]
    return finding_at(
        analysis,
        resolution.paragraph,
        (mention.opening, mention.end),
        type=rule.name,
        severity=rule.severity,
        label=resolution.number,
        expected=meant.number if meant else None,
        message=f"{message} It probably means {meant.number}." if meant else message,
        cause=cause,
        advice="Correct the number. A field from References > Cross-reference will follow its clause from then on.",
        related=tuple(
            related_to(analysis, clause.paragraph.part, clause.paragraph.index, f"{note}: {excerpt(clause.text)}")
            for clause, note in notes
        ),
    )
