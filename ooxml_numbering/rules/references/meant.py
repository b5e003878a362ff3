"""The clause that the words around a typed reference point to, whatever its number says."""

from __future__ import annotations

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.references.clause_index import limbs_of, title_key
from ooxml_numbering.references.mentions import word_family
from ooxml_numbering.references.resolve import Resolution
from ooxml_numbering.references.typed import TypedReferences
from ooxml_numbering.rules.references.shared import finding_at, related_to
from ooxml_numbering.rules.rule import Rule


def meant_clause(typed: TypedReferences, resolution: Resolution) -> Clause | None:
    return clause_titled(typed, resolution) or (own_clause(typed, resolution) if resolution.mention.is_this else None)


def clause_titled(typed: TypedReferences, resolution: Resolution) -> Clause | None:
    """The clause whose heading is the title in brackets after the number."""
    if not resolution.mention.title:
        return None
    title, depth = title_key(resolution.mention.title), len(limbs_of(resolution.mention.head))
    for scope in resolution.scopes:
        if clauses := typed.index.headed(scope, title):
            return min(clauses, key=lambda clause: abs(len(limbs_of(clause.citation)) - depth))
    return None


def own_clause(typed: TypedReferences, resolution: Resolution) -> Clause | None:
    """The clause around "this Section 6" that is at the level which the number names."""
    mention = resolution.mention
    if not mention.head or resolution.paragraph.container.story.kind != "body":
        return None
    family, depth = word_family(mention.word), len(limbs_of(mention.head)) + len(mention.limbs)
    around = [
        clause
        for clause in reversed(typed.resolver.around(resolution.place))
        if len(limbs_of(clause.citation)) == depth
    ]
    worded = [clause for clause in around if clause.marker.word and word_family(clause.marker.word) == family]
    return next(iter(worded or around), None)


def typed_finding(
    analysis: Analysis, rule: Rule, resolution: Resolution, meant: Clause | None, message: str, cause: str
) -> Finding:
    mention = resolution.mention
    notes = [(meant, "Probably meant")] if meant else []
    notes += [(clause, "The clause cited") for clause in resolution.matches[:1]]
    return finding_at(
        analysis,
        resolution.paragraph,
        (mention.opening, mention.end),
        type=rule.name,
        severity=rule.severity,
        label=resolution.number,
        expected=meant.citation if meant else None,
        message=f"{message} It probably means {meant.citation}." if meant else message,
        cause=cause,
        advice="Correct the number. A field from References > Cross-reference will follow its clause from then on.",
        related=tuple(
            related_to(analysis, clause.paragraph.part, clause.paragraph.index, f"{note}: {excerpt(clause.text)}")
            for clause, note in notes
        ),
    )
