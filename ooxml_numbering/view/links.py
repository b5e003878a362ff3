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
from ooxml_numbering.references.targets import citing_place, resolved_fields
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.view.blocks import text_offset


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


def with_references(blocks: list[Block], cites: list[Cite], analysis: Analysis) -> Iterator[Block]:
    """The blocks with the references that they make, and those made to them."""
    made: dict[int, list[Cite]] = {}
    received: dict[int, list[Related]] = {}
    for cite in cites:
        part, index, link = cite.paragraph.part, cite.paragraph.index, cite.link
        if part == MAIN_PART:
            made.setdefault(index, []).append(cite)
        if link.target is not None:
            message = f"{'Typed reference' if link.origin == 'typed' else 'Field showing'} “{excerpt(link.text)}”"
            location = citing_place(analysis.tree, part, index)[1]
            received.setdefault(link.target, []).append(Related(part, index, location, message))
    for block in blocks:
        if (index := block.paragraph_index) in made or index in received:
            links = tuple(_in_block(cite, block) for cite in made.get(index, ()))
            block = replace(block, references=tuple(received.get(index, ())), links=links)
        yield block


def _in_block(cite: Cite, block: Block) -> Link:
    offset = text_offset(cite.paragraph, block)
    start, end = (min(max(position - offset, 0), len(block.text)) for position in (cite.link.start, cite.link.end))
    return replace(cite.link, start=start, end=end)


def _fields(analysis: Analysis) -> Iterator[Cite]:
    parts = {part.name: part for part in analysis.document.parts}
    for field in resolved_fields(analysis.field_references, analysis.tree):
        if paragraph := parts[field.part].paragraph(field.paragraph_index):
            yield Cite(paragraph, Link(field.text, *field.span, "field", field.target.paragraph.index), field.target)
    for each in analysis.field_references.citations:
        if each.target is None and each.shows_number:  # its bookmark is gone
            start, end = each.field.start, each.field.end
            yield Cite(each.paragraph, Link(each.paragraph.text[start:end], start, end, "field", None), None)


def _typed(analysis: Analysis) -> Iterator[Cite]:
    typed = analysis.typed_references
    for cited in typed.all:
        if cited.target or cited.belongs != "unsure":
            yield _cite(cited)
    # The schedule in "paragraph 2 of Schedule 1" is no reference of its own.
    holders = {(cited.paragraph, number.casefold()) for cited in typed.all for _, number in cited.phrase.scopes}
    for cited in typed.schedules:
        is_heading = cited.scopes and cited.scopes[0].heading is cited.paragraph
        is_own = (cited.paragraph, cited.mention.head.casefold()) not in holders and not is_heading
        if is_own and (cited.target or cited.belongs != "unsure"):
            yield _cite(cited)


def _cite(cited: Resolution) -> Cite:
    target = cited.target
    index, external = target.paragraph.index if target else None, cited.belongs == "elsewhere"
    work = cited.phrase.work if external else ""
    link = Link(cited.words, cited.mention.opening, cited.mention.closing, "typed", index, external, work)
    return Cite(cited.paragraph, link, target)
