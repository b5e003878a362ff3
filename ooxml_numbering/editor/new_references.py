"""Tie the references in new words to their clauses. They use the numbers of the document as it was opened."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import Reference, typed_references
from ooxml_numbering.edit.version import Spot, Version
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.view.clauses import ClauseView


def new_references(
    version: Version, homes: Mapping[int, list[Analysis]], old: Container[Spot | None]
) -> Iterator[Reference]:
    """``homes`` has the paragraphs with new words, each with where its clauses are looked for: an inserted file first.

    ``old`` has the spots of the references that were there before.
    """
    for each in typed_references(version.analysis):
        cited = each.cited
        if not cited or cited.place not in homes or (each.paragraph, each.span) in old or not cited.mention.head:
            continue  # a bare "(b)" is an item of the list that it now stands in
        if cited.mention.is_this and len(homes[cited.place]) == 1 and (around := _around(version.analysis, cited)):
            yield replace(each, target=around, cited=replace(cited, matches=[], inline=0), doubt="")
            continue
        found = ((home, clause) for home in homes[cited.place] if (clause := _named(home, cited)))
        home, target = next(found, (homes[cited.place][-1], None))
        inline = len(cited.components) - len(limbs_of(target.citation)) if target and target.role == "clause" else 0
        cited = replace(cited, matches=[target] if target else [], inline=max(inline, 0))
        yield replace(each, home=home, target=target, cited=cited, doubt=each.doubt if each.target else "")


def _around(analysis: Analysis, cited: Resolution) -> Clause | None:
    """The clause that "this clause 5" stands in, whose number its author could not know."""
    own = (each for each in analysis.tree.around(cited.place) if len(limbs_of(each.citation)) == len(cited.components))
    return next(own, None)


def _named(home: Analysis, cited: Resolution) -> Clause | None:
    view, phrase = home.derived(ClauseView), cited.phrase
    number = cited.mention.head + "".join(f"({limb})" for limb in cited.mention.limbs)
    names = [", ".join(filter(None, [scope.path, number])) for scope in cited.scopes]
    if cited.holder:
        names = [cited.paragraph.text[phrase.start : phrase.end]]
    elif cited.mention.lemma in home.vocabulary["schedule"] or cited.mention.lemma in home.vocabulary["part"]:
        names = [cited.words]
    return next(filter(None, map(view.node, names)), None)
