"""Take lines and pages from hard-wrapped text, such as ``pdftotext`` writes. A page ends at a form feed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.read.pages import COLUMN_TWIPS
from ooxml_numbering.read.pages.lines import PAGE_NUMBER, Line, Page, Row, as_one
from ooxml_numbering.read.pages.parts import TWIPS

_WIDTH = COLUMN_TWIPS / TWIPS
_EM, _LINE_HEIGHT = 2 * _WIDTH, 2.4 * _WIDTH
_WORDS = re.compile(r"\S+(?:[^\S\t]{1,2}\S+)*")
_SHORTEST_PAGE = 20


def markdown_pages(lines: Sequence[Paragraph]) -> Iterator[Page]:
    """One page, with no columns."""
    yield Page(None, [[replace(as_one(_row(x, 0, None)), text=x.text, style=x.format)] for x in lines if x.text])


def text_pages(lines: Sequence[Paragraph], pages: Sequence[int | None]) -> Iterator[Page]:
    """``pages`` has the page of each line."""
    for number, on_page in groupby(lines, lambda line: pages[line.index]):
        rows: list[Row] = []
        top = 0
        for line in filter(lambda line: line.text, on_page):
            top = top if rows else line.index
            rows.append(_row(line, top, number))
            # Text that has lost its form feeds may still have its page numbers.
            if number is None and line.index - top > _SHORTEST_PAGE and PAGE_NUMBER.fullmatch(line.text):
                yield Page(number, rows)
                rows = []
        yield Page(number, rows)


def _row(line: Paragraph, top: int, page: int | None) -> Row:
    indent, y = line.format.left / TWIPS, (line.index - top) * _LINE_HEIGHT
    return [
        Line(words[0], indent + words.start() * _WIDTH, indent + words.end() * _WIDTH, y, _EM, page, (line.index,))
        for words in _WORDS.finditer(line.text.replace("\t", "\t   ").expandtabs(4))
    ]
