"""Give blocks the lists that run on inside their words."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.model.outline import Block
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.structure.inline.items import SEPARATORS, inline_items
from ooxml_numbering.view.blocks import WRAPPED


def with_inline_lists(blocks: list[Block], markers: MarkerGrammar) -> Iterator[Block]:
    citations: dict[int | None, str] = {None: ""}
    openings = accumulate(WRAPPED not in block.evidence for block in blocks)
    for passage in by_key(zip(openings, blocks, strict=True)).values():  # a block with those wrapped from it
        first = passage[0]
        inherited = "" if first.kind == "quotation" else citations.get(first.parent, "")
        citation = citations[first.paragraph_index] = first.citation or inherited
        yield from _with_items(passage, markers, citation)


def _with_items(passage: list[Block], markers: MarkerGrammar, citation: str) -> Iterator[Block]:
    """An item belongs to the block that holds its label. Its range stops with that block, and its text goes on."""
    text = " ".join(block.text for block in passage)
    items = inline_items(text, markers, citation=citation)
    starts = [item.start for item in items]
    offset = 0
    for block in passage:
        end = offset + len(block.text)
        if own := items[bisect_left(starts, offset) : bisect_left(starts, end)]:
            opening = text[offset : max(starts[0], offset)].rstrip(" \t\n\xa0[")
            following = text[min(max(item.end for item in own), end) : end].lstrip(SEPARATORS + marks("."))
            inline = tuple(replace(item, start=item.start - offset, end=min(item.end, end) - offset) for item in own)
            block = replace(block, inline=inline, opening=opening, following=following)
        yield block
        offset = end + 1
