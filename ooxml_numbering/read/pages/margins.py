"""Set aside what is printed around the text: page numbers, running heads and feet, line numbers, stamps, footnotes."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.read.pages.lines import SUPERSCRIPTS, Line, Page, Row, as_one

PAGE_NUMBER = re.compile(r"[-–—\s]*(?:[A-Z]{1,2} ?- ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?/ ?\d+)?[-–—\s]*")

_NEIGHBOURS = 4  # pages on each side
_EDGE_ROWS = 5
_NUMBERS = re.compile(r"\d+|\b[ivx]+\b")
_NOTE_LABEL = re.compile(rf"[{SUPERSCRIPTS}]+|\d{{1,3}}(?![\d.,)])|[*†‡]+")
_RAISED, _LOWERED = str.maketrans("0123456789", SUPERSCRIPTS), str.maketrans(SUPERSCRIPTS, "0123456789")


class _Edges(NamedTuple):
    """A page with its outermost rows, as they were before any was taken away."""

    page: Page | None
    rows: tuple[list[Line], list[Line]]
    """From the top inwards, and from the bottom inwards."""
    wordings: tuple[dict[str, str], ...]
    """For each edge, the text of each row by its wording."""


def without_margins(pages: Iterable[Page | None]) -> Iterator[Page | None]:
    """The pages with their body and footnotes only. Each is held against a few neighbours, so few are in memory."""
    before: deque[_Edges] = deque(maxlen=_NEIGHBOURS)
    ahead: deque[_Edges] = deque()
    for edges in chain(map(_edges, pages), [None] * _NEIGHBOURS):
        ahead.extend([edges] if edges else [])
        if ahead and (edges is None or len(ahead) > _NEIGHBOURS):
            own = ahead.popleft()
            if own.page:
                top, bottom = (_running_rows(own, side, list(before), list(ahead)) for side in (0, 1))
                own.page.rows = _without_inner_page_numbers(own.page.rows[top : len(own.page.rows) - bottom])
            before.append(own)
            yield own.page


def _edges(page: Page | None) -> _Edges:
    rows = []
    if page and page.rows:
        rows = page.rows = _without_line_numbers(_without_watermarks(page.rows))
    outer = [as_one(row) for row in rows[: _EDGE_ROWS + 1]], [as_one(row) for row in rows[: -_EDGE_ROWS - 2 : -1]]
    return _Edges(page, outer, tuple({_wording(line): line.text for line in side} for side in outer))


def _wording(line: Line) -> str:
    """What a running head keeps from page to page. Facing pages may have its parts in either order."""
    return " ".join(sorted(_NUMBERS.sub("#", line.text).split()))


def _running_rows(own: _Edges, side: int, before: list[_Edges], after: list[_Edges]) -> int:
    """How many rows at the top (side 0) or the bottom (1) are not of the text. They must stand apart from it."""
    lines, count = own.rows[side], 0
    others = [each.wordings[side] for each in (*before, *after) if each.wordings[side]]
    for position, line in enumerate(lines[:_EDGE_ROWS]):
        wording = _wording(line)
        alike = [other[wording] for other in others if wording in other]
        counts_pages = bool(alike) and line.text not in alike
        is_number = PAGE_NUMBER.fullmatch(line.text) is not None
        is_running = is_number or counts_pages or len(alike) >= min(2, len(others) or 1)
        marker = line.marker
        if marker and (marker.brackets or marker.word or "." in marker.core) and not is_number:
            # "Schedule 2" heads its first page, and runs on those after it. In a footer it is never a heading.
            repeats = any(each.wordings[side].get(wording) == line.text for each in before[-2:])
            heads = (fold(head.text) for each in (*before, own) for head in each.rows[0][:3] if head is not line)
            is_footer = side == 1 and (is_running or (len(own.rows[0]) > 3 and fold(line.text) in heads))
            is_running = (repeats or is_footer) if marker.word else marker.text == line.text and counts_pages
        if not is_running:
            break
        inner = lines[position + 1] if position + 1 < len(lines) else None
        if is_number or not inner or abs(inner.y - line.y) > 1.7 * line.size or line.left - inner.left > 9 * line.size:
            count = position + 1
    return count


def _without_inner_page_numbers(rows: list[Row]) -> list[Row]:
    """A web page that was printed keeps the page numbers of the original, far in from the text that follows."""

    def is_one(line: Line, below: Line) -> bool:
        is_apart = line.left - below.left > 12 * line.size and below.y - line.y > 1.7 * line.size
        return is_apart and PAGE_NUMBER.fullmatch(line.text) is not None

    return [row for row, below in pairwise(rows) if len(row) > 1 or not is_one(row[0], below[0])] + rows[-1:]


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


def take_footnotes(page: Page, *, one_is_open: bool) -> list[tuple[str, list[Line]]]:
    """Remove the notes at the foot of a page: each label with its lines, or no label for the rest of an earlier note.

    A note has its mark in the text above, which is left there as a superscript. In a PDF it is in smaller type, too.
    """
    rows = page.rows
    if len(rows) < 2:
        return []
    usual = max(median(row[-1].size for row in rows), median(row[-1].size for row in rows[:9]))
    has_sizes = rows[0][0].look is not None
    first = len(rows)
    while first > 1 and (rows[first - 1][-1].size < 0.95 * usual if has_sizes else first > len(rows) * 2 / 3):
        first -= 1
    notes: list[tuple[str, list[Line]]] = [("", [])] if one_is_open and has_sizes else []
    for row in rows[first:]:
        line = as_one(row)
        is_apart = bool(notes) or has_sizes or line.y - rows[first - 1][0].y > 1.5 * line.size
        if is_apart and (label := _NOTE_LABEL.match(line.text)) and _raise_mark(label[0], rows[:first]):
            line.text = line.text[label.end() :].lstrip()
            notes.append((label[0].translate(_LOWERED), []))
        if notes:
            notes[-1][1].extend([line] if line.text else [])
        else:
            first += 1
    page.rows = rows[:first]
    return [note for note in notes if note[1]]


def raised(label: str) -> str:
    return label.translate(_RAISED)


def _raise_mark(label: str, rows: list[Row]) -> bool:
    """Whether a note's mark is in these rows. Plain text shows one as digits stuck to a word."""
    stuck = re.compile(rf"(?:(?<=[^\W\d_]{{2}})|(?<=[^\d\s.][.,;:)\]”]))({re.escape(label)})(?![^\s.,;:)\]])")
    for line in chain.from_iterable(rows):
        if line.look is None:
            line.text = stuck.sub(raised(label), line.text, count=1)
        if line.text.find(raised(label), 1) > 0 or line.text == raised(label):
            return True
    return False
