"""What the words of the open file lead to: clauses and definitions, in it or in another file of its contract."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import outline_of
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.together.checking import references_of
from ooxml_numbering.together.contract import Contract
from ooxml_numbering.view.blocks import text_offset
from ooxml_numbering.view.clauses import ClauseView
from ooxml_numbering.view.links import Cite, cite_of
from ooxml_numbering.view.references import Reference, read_references


class Link(NamedTuple):
    paragraph_index: int
    start: int
    end: int
    """With ``start``, a slice of the text of that paragraph's block."""
    target: int
    kind: str
    file: int | None = None
    """The position of the file that has the target, if that is another."""


def links_in(analysis: Analysis, contract: Contract) -> Iterator[Link]:
    """Of two that overlap, the earlier is meant."""
    own = outline_of(analysis)
    blocks = {block.paragraph_index: block for block in own.blocks}

    def placed(paragraph: Paragraph, start: int, end: int, target: int, kind: str, file: int) -> Iterator[Link]:
        if paragraph.part == MAIN_PART and (block := blocks.get(paragraph.index)):
            start, end = (max(0, at - text_offset(paragraph, block)) for at in (start, end))
            yield Link(paragraph.index, start, end, target, kind, file)

    others = list(_other_files(analysis, contract))
    for position, _, cites in others:
        for paragraph, link, clause in cites:
            yield from (
                placed(paragraph, link.start, link.end, clause.paragraph.index, "cites", position) if clause else ()
            )
    for index, block in blocks.items():
        yield from (Link(index, at.start, at.end, at.target, "cites") for at in block.links if at.target is not None)
    terms, known = analysis.terms, set(analysis.terms.defined)
    for position, other, _ in others:
        found = {terms.key(each.term): each.place for each in reversed(outline_of(other).terms)}
        found = {key: place for key, place in found.items() if key not in known and place.part == MAIN_PART}
        known |= found.keys()
        for key, uses in terms.uses_of(each.term for each in (*own.terms, *outline_of(other).terms)).items():
            for paragraph, span in uses if key in found else ():
                yield from placed(paragraph, *span, found[key].paragraph_index, "term", position)
    for term in own.terms:
        uses = (use for use in term.uses if use.part == term.place.part == MAIN_PART)
        yield from (Link(use.paragraph_index, use.start, use.end, term.place.paragraph_index, "term") for use in uses)


def references_in(analysis: Analysis, contract: Contract) -> list[Reference]:
    """The open file's own references, then those that lead to each other file."""
    found = list(outline_of(analysis).references)
    for position, other, cites in _other_files(analysis, contract):
        for each in read_references(analysis.derived(ClauseView), (other.derived(ClauseView), cites)):
            found.append(replace(each, target=each.target and f"{contract.members[position].shown}, {each.target}"))
    return found


def _other_files(analysis: Analysis, contract: Contract) -> Iterator[tuple[int, Analysis, list[Cite]]]:
    """Each with its position and the references that lead to it, the main terms first."""
    own = next((each for each in contract.members if each.analysis is analysis), None)
    for position, member in sorted(enumerate(contract.members), key=lambda each: each[1] is not contract.main):
        if own and member is not own and (other := member.analysis) and other.document.kind != "latex":
            cited = (each for file, each in references_of(contract, own).followed if file.member is member)
            yield position, other, list(map(cite_of, cited))
