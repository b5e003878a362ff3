"""A document's structure, paragraph by paragraph."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Document
from ooxml_numbering.model.findings import Related
from ooxml_numbering.model.outline import Block, InlineItem
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.inline.items import SEPARATORS, inline_items
from ooxml_numbering.view.blocks import WRAPPED, read_blocks
from ooxml_numbering.view.clause_map import clause_pairs
from ooxml_numbering.view.markdown import to_markdown


@dataclass(frozen=True, slots=True)
class Outline:
    """The clauses, lists, prose and quotations of a document's main text."""

    blocks: list[Block]
    """One for each paragraph that shows a label or words, in reading order."""
    _pairs: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    def clause_map(self) -> list[tuple[str, str]]:
        """Each clause's number and text in reading order, as ``detect_numbering_errors`` takes them."""
        return list(self._pairs)

    def to_markdown(self) -> str:
        """The text as CommonMark that shows every label as it is printed."""
        return to_markdown(self.blocks)


def build_outline(
    document: Document, tree: ClauseTree, markers: MarkerGrammar, references: Mapping[int, Sequence[Related]]
) -> Outline:
    """``references`` gives, by paragraph index, the places that refer to a clause."""
    blocks: list[Block] = []
    citations: dict[int | None, str] = {None: ""}
    for passage in _passages(read_blocks(document, tree, markers, references)):
        first = passage[0]
        inherited = "" if first.kind == "quotation" else citations.get(first.parent, "")
        citation = citations[first.paragraph_index] = first.citation or inherited
        blocks += _with_inline_lists(passage, markers, citation)
    return Outline(blocks, tuple(clause_pairs(blocks, tree)))


def _passages(blocks: list[Block]) -> list[list[Block]]:
    """Each block with those that only a line or page break parts from it."""
    passages: list[list[Block]] = []
    for block in blocks:
        if passages and WRAPPED in block.evidence:
            passages[-1].append(block)
        else:
            passages.append([block])
    return passages


def _with_inline_lists(passage: list[Block], markers: MarkerGrammar, citation: str) -> Iterator[Block]:
    """An item belongs to the block that holds its label. Its range stops with that block, and its text goes on."""
    text = " ".join(block.text for block in passage)
    items = inline_items(text, markers, citation=citation)
    starts = [item.start for item in items]
    offset = 0
    for block in passage:
        end = offset + len(block.text)
        if own := items[bisect_left(starts, offset) : bisect_left(starts, end)]:
            opening = text[offset : max(starts[0], offset)].rstrip(" \t\n\xa0[")
            following = text[min(max(item.end for item in own), end) : end].lstrip(SEPARATORS + ".。")
            inline = tuple(_moved(item, offset, end) for item in own)
            block = replace(block, inline=inline, opening=opening, following=following)
        yield block
        offset = end + 1


def _moved(item: InlineItem, offset: int, end: int) -> InlineItem:
    return replace(item, start=item.start - offset, end=min(item.end, end) - offset)
