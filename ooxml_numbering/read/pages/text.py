"""Take lines and pages from hard-wrapped text, such as ``pdftotext`` writes. A page ends at a form feed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ooxml_numbering.model.document import Paragraph, Part
from ooxml_numbering.read.pages import COLUMN_TWIPS
from ooxml_numbering.read.pages.lines import Line, Page, Row, as_one
from ooxml_numbering.read.pages.margins import PAGE_NUMBER
from ooxml_numbering.read.pages.parts import TWIPS, PartBuilder, in_their_language, parts_of

_WIDTH = COLUMN_TWIPS / TWIPS
_EM, _LINE_HEIGHT = 2 * _WIDTH, 2.4 * _WIDTH
_WORDS = re.compile(r"\S+(?:[^\S\t]{1,2}\S+)*")
_SHORTEST_PAGE = 20


def text_parts(lines: Sequence[Paragraph], pages: Sequence[int | None]) -> list[Part]:
    """Paragraphs from lines, given the page of each."""
    return parts_of(_pages(lines, pages), every_line=True)


def markdown_part(lines: Sequence[Paragraph]) -> Part:
    """Markdown has no pages or columns. Its headings, its code and the rows of its tables are never wrapped."""
    builder = PartBuilder(every_line=True)
    printed = []
    for line in filter(lambda line: line.text, lines):
        printed.append(as_one(_row(line, line.index, None)))
        printed[-1].text, printed[-1].style = line.text, line.format
    next(in_their_language([Page(None, [[line] for line in printed])]))
    builder.add(builder.layout.measure(printed, 0))
    return builder.main


def _pages(lines: Sequence[Paragraph], pages: Sequence[int | None]) -> Iterator[Page]:
    for number, on_page in groupby(lines, lambda line: pages[line.index]):
        rows: list[Row] = []
        top = 0
        for line in filter(lambda line: line.text, on_page):
            top = top if rows else line.index
            rows.append(_row(line, line.index - top, number))
            # Text that has lost its form feeds may still have its page numbers.
            if number is None and line.index - top > _SHORTEST_PAGE and PAGE_NUMBER.fullmatch(line.text):
                yield Page(number, rows)
                rows = []
        yield Page(number, rows)


def _row(line: Paragraph, row: int, page: int | None) -> Row:
    indent, text = line.format.left / TWIPS, line.text.replace("\t", "\t   ").expandtabs(4)
    return [
        Line(
            words[0],
            indent + words.start() * _WIDTH,
            indent + words.end() * _WIDTH,
            row * _LINE_HEIGHT,
            _EM,
            page,
            (line.index,),
        )
        for words in _WORDS.finditer(text)
    ]
