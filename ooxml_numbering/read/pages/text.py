"""Take lines and pages from hard-wrapped text, such as ``pdftotext`` writes. A page ends at a form feed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.read.pages import COLUMN_TWIPS
from ooxml_numbering.read.pages.lines import PAGE_NUMBER, Line, LineRow, Page, as_one
from ooxml_numbering.read.pages.parts import TWIPS

_WIDTH = COLUMN_TWIPS / TWIPS
_EM, _LINE_HEIGHT = 2 * _WIDTH, 2.4 * _WIDTH
_WORDS = re.compile(r"\S+(?:[^\S\t]{1,2}\S+)*")
_SHORTEST_PAGE = 20


def markdown_pages(lines: Sequence[Paragraph]) -> Iterator[Page]:
    """One page, with no columns."""
    rows = [[replace(as_one(_row(each, 0, None)), text=each.text, style=each.format)] for each in lines if each.text]
    yield Page(None, rows)


def text_pages(lines: Sequence[Paragraph], pages: Sequence[int | None]) -> Iterator[Page]:
    """``pages`` has the page of each line."""
    for number, on_page in groupby(lines, lambda line: pages[line.index]):
        rows: list[LineRow] = []
        top = 0
        for line in filter(lambda line: line.text, on_page):
            top = top if rows else line.index
            rows.append(_row(line, top, number, _hanging_words(lines, line)))
            # Text that has lost its form feeds may still have its page numbers.
            if number is None and line.index - top > _SHORTEST_PAGE and PAGE_NUMBER.fullmatch(line.text):
                yield Page(number, rows)
                rows = []
        yield Page(number, rows)


def _hanging_words(lines: Sequence[Paragraph], line: Paragraph) -> int:
    """Where the lines above and below start in this one, if only its first word sticks out from them. Otherwise 0."""
    above, below = lines[line.index - 1], lines[min(line.index + 1, len(lines) - 1)]
    column = (above.format.left - line.format.left) // COLUMN_TWIPS
    is_one_word = column > 0 and line.text[:column].endswith(" ") and " " not in line.text[:column].rstrip()
    return column if is_one_word and above.format.left == below.format.left else 0


def _row(line: Paragraph, top: int, page: int | None, cut: int = 0) -> LineRow:
    indent, y = line.format.left / TWIPS, (line.index - top) * _LINE_HEIGHT
    text = line.text.replace("\t", "\t   ").expandtabs(4)
    return [
        Line(words[0], indent + words.start() * _WIDTH, indent + words.end() * _WIDTH, y, _EM, page, (line.index,))
        for words in (*_WORDS.finditer(text, 0, cut), *_WORDS.finditer(text, cut))
    ]
