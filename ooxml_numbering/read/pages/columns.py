"""Put a page's lines in reading order, through columns and tables, and measure each against its column."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.model.document import Container
from ooxml_numbering.read.pages import BODY
from ooxml_numbering.read.pages.lines import PAGE_NUMBER, WIDE_GAP, Line, LineRow, Page, as_one

_Gutter = tuple[float, float]
_FEWEST_FULL_LINES = 3
_SHORTEST_FULL_LINE = 25


class PageLayout:
    """Reads pages in turn. A page too bare to show its margins or its line spacing takes those of the one before."""

    def __init__(self) -> None:
        self._margins: dict[tuple[bool, int], float] = {}
        self._width = 0.0
        self._spacing = 1.2
        self._tables = self._rows = 0

    def lines(self, page: Page) -> Iterator[Line]:
        rows = [_with_labels_attached(row) if len(row) > 1 else row for row in _with_labels_raised(page.rows)]
        if not rows:
            return
        margin = self._margins.get(kind := (page.right_to_left, page.turned), min(row[0].left for row in rows))
        if sum(len(row[0].text) > 2 * _SHORTEST_FULL_LINE for row in rows) > 2 * _FEWEST_FULL_LINES:  # no cover page
            self._margins[kind] = margin
        blocks = list(_blocks(rows))
        plain = [as_one(row) for block, gutters in blocks if not gutters for row in block]
        remaining = iter(self._measure(plain, margin))
        for block, gutters in blocks:
            if not gutters:
                if block and self._rows:  # a table may run on over pages, until other text comes
                    self._tables, self._rows = self._tables + 1, 0
                yield from (next(remaining) for _ in block)
            elif _is_prose(columns := _columns(block, gutters)):
                starts = [min(line.left for line in column) for column in columns]
                for column, start in zip(columns, starts, strict=True):
                    yield from self._measure(column, margin + start - starts[0])
            else:
                yield from self._table(block, gutters, margin)

    def _measure(self, lines: list[Line], margin: float, cell: Container = BODY, edge: float = 0) -> list[Line]:
        """Set each line's container, room and gap, and make its position relative to the margin."""
        rights = sorted(line.right - margin for line in lines if len(line.text) >= _SHORTEST_FULL_LINE)
        if not edge and rights:
            edge = rights[len(rights) * 9 // 10]
            if len(rights) - bisect_right(rights, edge * 0.9) < _FEWEST_FULL_LINES:
                edge = max(rights[-1], self._width)
            self._width = edge
            steps = Counter(
                round((line.y - above.y) / line.size, 1)
                for above, line in pairwise(lines)
                if above.right - margin > edge * 0.85 and above.text[-1] not in ".:;"
            )
            usual = [step for step, count in steps.items() if 3 * count > max(steps.values()) > 1 and step < 3]
            self._spacing = min(usual, default=self._spacing)
        for above, line in zip([None, *lines], lines, strict=False):
            line.left, line.right, line.container = line.left - margin, line.right - margin, cell
            line.room = (edge or float("inf")) - line.right
            line.gap = (line.y - above.y) / line.size - self._spacing if above else None
        return lines

    def _table(self, block: list[LineRow], gutters: list[_Gutter], margin: float) -> Iterator[Line]:
        has_side_headings = len(gutters) == 1 and any(map(_has_side_heading, block))
        extents = [(min(x.left for x in lines), max(x.right for x in lines)) for lines in _columns(block, gutters)]
        for rows in self._table_rows(block):
            cells = list(zip(_columns(rows, gutters), extents, strict=True))
            if label := _take_row_number([lines for lines, _ in cells]):
                cells.insert(0, ([label], extents[0]))
            for column, (lines, (left, right)) in enumerate(cells):
                cell = Container("cell", BODY, self._tables, self._rows, column, grid_column=column)
                cell, left = (BODY, margin) if has_side_headings else (cell, left)
                yield from self._measure(lines, left, cell, right - left)
            self._rows += 1

    def _table_rows(self, block: list[LineRow]) -> list[list[LineRow]]:
        """A row of cells starts after a gap or at a label. With neither, wherever no cell goes on in small letters."""
        spacing = min(self._spacing, 1.3) + 0.25
        starts = [
            row[0].y - above[0].y > spacing * row[0].size or (len(row) > 1 and bool(row[0].marker))
            for above, row in pairwise(block)
        ]
        if not any(starts):
            starts = [len(row) > 1 and not all(starts_small(line.text) for line in row) for row in block[1:]]
        cuts = [0, *(position for position, start in enumerate(starts, 1) if start), len(block)]
        return [block[start:end] for start, end in pairwise(cuts)]


def _has_side_heading(row: LineRow) -> bool:
    """Whether a clause such as 4.1 starts to the right of some words that have no number."""
    marker = row[1].marker if len(row) == 2 and len(row[1].text) > _SHORTEST_FULL_LINE and not row[0].marker else None
    return marker is not None and any(number.prefix for number in marker.readings)


def _take_row_number(cells: list[list[Line]]) -> Line | None:
    """Part a bare number from the first cell of a row, in which it has a cell of its own. A translation repeats it."""
    if not cells[0] or not (marker := (line := cells[0][0]).marker) or marker.brackets or marker.word:
        return None
    if not line.after_tab or any(lines and lines[0].text.startswith(marker.text + "\t") for lines in cells[1:]):
        return None
    cells[0][0] = replace(line, text=line.text.partition("\t")[2], left=line.left + line.after_tab, after_tab=None)
    return replace(line, text=marker.text, right=line.left + line.size, after_tab=None)


def _with_labels_raised(rows: list[LineRow]) -> list[LineRow]:
    """The rows with each label that a table has centred beside its paragraph moved up to the first line."""
    for at, (row_above, row) in enumerate(pairwise(rows), 1):
        if row_above and row[0].right < row_above[0].left and row[0].is_label and not row[0].text.isalpha():
            label, left = row[0], (row[1:] or row_above)[0].left
            above, below = _lines_at(left, label, rows[at - 1 :: -1]), _lines_at(left, label, rows[at + 1 :])
            top = at - len(above)
            opens = not top or not rows[top - 1] or rows[top][0].y - rows[top - 1][-1].y > 1.7 * label.size
            if above and abs(len(above) - len(below)) < 2 and opens and (len(row) == 1 or not above[0].is_finished):
                label.y = above[-1].y
                rows[top].insert(0, row.pop(0))
    return [row for row in rows if row]


def _lines_at(left: float, start: Line, rows: list[LineRow]) -> list[Line]:
    """The lines that lead away from one, for as long as they start at this position and no gap parts them."""
    lines = [start]
    for row in rows:
        if not row or abs(row[0].left - left) > start.size / 2 or abs(row[0].y - lines[-1].y) > 1.7 * start.size:
            break
        lines.append(row[0])
    return lines[1:]


def _with_labels_attached(row: LineRow) -> LineRow:
    """The row with each label joined to its words, and so too a contents entry's page number: they are no columns."""
    groups = [[row[0]]]
    for earlier, line in pairwise(row):
        gap = (line.left - earlier.right) / max(line.size, earlier.size)
        follows_label = earlier.is_label and (gap < 8 or len(row) == 2)
        is_page_number = line is row[-1] and len(groups) == 1 and PAGE_NUMBER.fullmatch(line.text)
        if gap < WIDE_GAP or follows_label or is_page_number:
            groups[-1].append(line)
        else:
            groups.append([line])
    return [as_one(group) for group in groups]


def _blocks(rows: list[LineRow]) -> Iterator[tuple[list[LineRow], list[_Gutter]]]:
    """The rows in runs, each with the empty strips that run down through all of it."""
    done = 0
    for start, first in enumerate(rows):
        if start < done or len(first) == 1:
            continue
        gutters = [(one.right, other.left) for one, other in pairwise(first)]
        end = start + 1
        while end < len(rows) and (narrower := _narrowed(gutters, rows[end])):
            gutters, end = narrower, end + 1
        divided = sum(all(_columns([row], gutters[:1])) for row in rows[start:end])
        is_justified = sum(len(row) > 4 for row in rows[start:end]) == divided < 4
        if not is_justified and (divided > 1 or _has_side_heading(first)):
            yield from ((rows[done:start], []), (rows[start:end], gutters))
            done = end
    yield rows[done:], []


def _narrowed(gutters: list[_Gutter], row: LineRow) -> list[_Gutter]:
    """What is left of the gutters beside this row. A line that lies within one leaves the wider side."""
    for line in row:
        sides = [((left, min(right, line.left)), (max(left, line.right), right)) for left, right in gutters]
        wider = [max(pair, key=lambda side: side[1] - side[0]) for pair in sides]
        gutters = [(left, right) for left, right in wider if right - left > 0.9 * line.size]
    return gutters


def _columns(rows: list[LineRow], gutters: list[_Gutter]) -> list[list[Line]]:
    columns: list[list[Line]] = [[] for _ in range(len(gutters) + 1)]
    for row in rows:
        places = [bisect_right(gutters, (line.left,)) for line in row]
        for place in set(places):
            columns[place].append(as_one([line for line, own in zip(row, places, strict=True) if own == place]))
    return columns


def _is_prose(columns: list[list[Line]]) -> bool:
    """Whether text flows from one column into the next. A translation has the same labels side by side."""
    if not all(columns):
        return False
    widths = [max(line.right for line in lines) - min(line.left for line in lines) for lines in columns]
    filled = [line for line in columns[0] if line.right - line.left > 0.7 * widths[0] and len(line.text) > 15]
    one, other = (
        {(round(line.y / line.size), marker.core) for line in lines if (marker := line.marker) and marker.core}
        for lines in columns[:2]
    )
    is_translated = 2 * len(one & other) > len(one)
    return min(widths) > 0.7 * max(widths) and len(filled) > max(3, len(columns[0]) / 3) and not is_translated
