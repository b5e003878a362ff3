"""Set aside what is printed around the text: page numbers, running heads and feet, line numbers, stamps."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.read.pages.lines import PAGE_NUMBER, Line, Page, Row, as_one

_NEIGHBOURS = 4  # pages on each side
_EDGE_ROWS = 4
_DIGITS = re.compile(r"\d{1,9}")


class _Edges(NamedTuple):
    """A page with its outermost rows, as they were before any was taken away."""

    page: Page
    rows: tuple[list[Line], list[Line]]
    """From the top inwards, and from the bottom inwards."""
    wordings: tuple[dict[str, str], ...]
    """For each edge, the text of each row by its wording."""


def without_margins(pages: Iterable[Page]) -> Iterator[Page]:
    """The pages with their body and footnotes only. Each is held against a few neighbours, so few are in memory."""
    beyond = [_edges(Page(None, []))] * _NEIGHBOURS
    window = deque(beyond * 2, maxlen=2 * _NEIGHBOURS + 1)
    for edges in chain(map(_edges, pages), beyond):
        window.append(edges)
        if (page := window[_NEIGHBOURS].page) is not beyond[0].page:
            top, bottom = (_running_rows(list(window), side) for side in (0, 1))
            page.rows = _without_inner_page_numbers(page.rows[top : len(page.rows) - bottom])
            yield page


def _edges(page: Page) -> _Edges:
    rows = page.rows = page.rows and _without_line_numbers(_without_watermarks(page.rows))
    outer = [as_one(row) for row in rows[: _EDGE_ROWS + 1]], [as_one(row) for row in rows[: -_EDGE_ROWS - 2 : -1]]
    return _Edges(page, outer, tuple({_wording(line): line.text for line in side} for side in outer))


def _wording(line: Line) -> str:
    """What a running head keeps from page to page."""
    return " ".join(_DIGITS.sub("#", line.text).split())


def _running_rows(window: list[_Edges], side: int) -> int:
    """How many rows at the top (side 0) or the bottom (1) of the middle page stand apart and are not of the text."""
    lines, count = window[_NEIGHBOURS].rows[side], 0
    others = {away: each.wordings[side] for away, each in enumerate(window, -_NEIGHBOURS) if away}
    heads = [fold(head.text) for each in window[: _NEIGHBOURS + 1] for head in each.rows[0][:2] if len(lines) > 3]
    for position, line in enumerate(lines[:_EDGE_ROWS]):
        wording, marker = _wording(line), line.marker
        steps = {away: _step(line.text, other[wording]) for away, other in others.items() if wording in other}
        counts_pages = any(step == away for away, step in steps.items())
        alike = [away for away, step in steps.items() if step is not None and 0 <= step / away <= 1]
        is_running = counts_pages or len(alike) >= min(3, sum(map(bool, others.values())) / 2 or 1)
        if is_number := PAGE_NUMBER.fullmatch(line.text):
            is_running = True
        elif marker and marker.word:  # "Schedule 2" heads its first page, and runs on those after it or at its foot
            is_running = 0 in (steps.get(-1), steps.get(-2)) or (side == 1 and (is_running or fold(line.text) in heads))
        elif marker and not marker.text.isdecimal():
            is_running = counts_pages and (line.is_label or marker.kind != "number")
        if not is_running or line.text.endswith(":"):
            break
        inner = lines[position + 1] if position + 1 < len(lines) else None
        if is_number or not inner or abs(inner.y - line.y) > 1.7 * line.size or line.left - inner.left > 9 * line.size:
            count = position + 1
    return count


def _step(text: str, other: str) -> int | None:
    """By how much the one number that differs between two texts goes up: 0 if none differs, ``None`` if several do."""
    pairs = zip(_DIGITS.findall(text), _DIGITS.findall(other), strict=False)
    steps = [int(theirs) - int(own) for own, theirs in pairs if own != theirs]
    return sum(steps) if len(steps) < 2 else None


def _without_inner_page_numbers(rows: list[Row]) -> list[Row]:
    """A web page that was printed keeps the page numbers of the original, far in from the text that follows."""
    return [
        row
        for row, (below, *_) in pairwise(rows)
        if row[0].left - below.left <= 12 * row[0].size
        or not (len(row) == 1 and below.y - row[0].y > 1.7 * row[0].size and PAGE_NUMBER.fullmatch(row[0].text))
    ] + rows[-1:]


def _without_watermarks(rows: list[Row]) -> list[Row]:
    """Large words that lie across other text."""
    usual = median(row[0].size for row in rows)
    for mark in [line for row in rows for line in row if line.size > 2.5 * usual]:
        if any(0 <= mark.y - line.y < 0.7 * mark.size and line.size < mark.size / 2 for row in rows for line in row):
            rows = [rest for row in rows if (rest := [line for line in row if line is not mark])]
    return rows


def _without_line_numbers(rows: list[Row]) -> list[Row]:
    """Numbers that count evenly down the margin, also beside lines that open no clause."""
    numbered = [row for row in rows if row[0].text.isdecimal() and len(row[0].text) < 6]
    if len(numbered) < 4:
        return rows
    margin = min((line.left for row in rows[2:-2] for line in row if not line.text.isdecimal()), default=0)
    numbered = [row for row in numbered if row[0].right < margin]
    steps = [int(later[0].text) - int(earlier[0].text) for earlier, later in pairwise(numbered)]
    uncalled_for = sum(len(row) == 1 or bool(starts_small(row[1].text) or row[1].marker) for row in numbered)
    is_dense = steps.count(1) > 0.7 * len(rows) or (len(steps) > 2 and set(steps) <= {5, 10})
    if is_dense and uncalled_for > len(numbered) / 5:
        for row in numbered:
            del row[0]
    return [row for row in rows if row]
