"""Every reference of a document, typed or a field, from both of its ends."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import Related, excerpt
from ooxml_numbering.model.outline import Block, Link
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.view.blocks import in_block


class Cite(NamedTuple):
    """A reference with both its ends."""

    paragraph: Paragraph
    link: Link
    """Its slice is as yet one of the paragraph's text."""
    target: Clause | None


def find_cites(analysis: Analysis) -> list[Cite]:
    """In reading order, part by part."""
    order = {part.name: position for position, part in enumerate(analysis.document.parts)}
    cites = [*_fields(analysis), *_typed(analysis)]
    return sorted(cites, key=lambda cite: (order[cite.paragraph.part], cite.paragraph.index, cite.link.start))


def with_references(blocks: list[Block], analysis: Analysis) -> Iterator[Block]:
    """The blocks with the references that they make, and those made to them."""
    cites = analysis.derived(find_cites)
    made = by_key((cite.paragraph.index, cite) for cite in cites if cite.paragraph.part == MAIN_PART)
    received = by_key((cite.link.target, cite) for cite in cites)
    for block in blocks:
        links = tuple(
            replace(link, start=in_block(link.start, paragraph, block), end=in_block(link.end, paragraph, block))
            for paragraph, link, _ in made.get(block.paragraph_index, ())
        )
        references = tuple(_related(analysis, each) for each in received.get(block.paragraph_index, ()))
        yield replace(block, references=references, links=links) if links or references else block


def _related(analysis: Analysis, cite: Cite) -> Related:
    part, index, link = cite.paragraph.part, cite.paragraph.index, cite.link
    message = f"{'Typed reference' if link.origin == 'typed' else 'Field showing'} “{excerpt(link.text)}”"
    return Related(*analysis.document.place(index, part), citing_place(analysis.tree, part, index)[1], message)


def _fields(analysis: Analysis) -> Iterator[Cite]:
    """Those that lead to a clause, and those that show a number though their bookmark is gone."""
    for each in analysis.field_references.citations:
        clause = each.target.clause(analysis.tree) if each.target and each.field.kind == "REF" else None
        if (clause and not each.is_nested) or (each.target is None and each.shows_number):
            index, start = clause.paragraph.index if clause else None, each.field.start
            yield Cite(each.paragraph, Link(each.shown, start, start + len(each.shown), "field", index), clause)


def _typed(analysis: Analysis) -> Iterator[Cite]:
    typed = analysis.typed_references
    # The schedule in "paragraph 2 of Schedule 1" is no reference of its own, and nor is its heading.
    holders = {(cited.paragraph, number.casefold()) for cited in typed.all for _, number in cited.phrase.scopes}
    schedules = [
        each
        for each in typed.schedules
        if (each.paragraph, each.mention.head.casefold()) not in holders
        and not (each.scopes and each.scopes[0].heading is each.paragraph)
    ]
    return (cite_of(each) for each in (*typed.all, *schedules) if each.target or each.belongs != "unsure")


def cite_of(cited: Resolution) -> Cite:
    target, external = cited.target, cited.belongs == "elsewhere"
    index, work = target.paragraph.index if target else None, cited.phrase.work if external else ""
    link = Link(cited.words, cited.mention.opening, cited.mention.closing, "typed", index, external, work)
    return Cite(cited.paragraph, link, target)
