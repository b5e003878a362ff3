"""Set aside what is printed around the text: page numbers, running heads and feet, line numbers, stamps, notes."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from statistics import median
from unicodedata import normalize

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.model.document import Container, NoteMark
from ooxml_numbering.numbers.numerals.reading import SUPERSCRIPTS
from ooxml_numbering.read.pages.lines import PAGE_NUMBER, RAISED, Line, LineRow, Page, as_one

_NEIGHBOURS = 4  # pages on each side
_EDGE_ROWS = 4
_DIGITS = re.compile(r"\d{1,9}")
_MARK = re.compile(rf"[{SUPERSCRIPTS}]+|[*†‡]+")
_LABEL = re.compile(rf"{_MARK.pattern}|\d{{1,3}}(?![\d.,)])")


class _Edges:
    """A page with its outermost rows, as they were before any was taken away."""

    def __init__(self, page: Page) -> None:
        rows = page.rows = page.rows and _without_line_numbers(_without_watermarks(page.rows))
        self.page = page
        self.rows = [[as_one(row) for row in side[: _EDGE_ROWS + 1]] for side in (rows, rows[::-1])]
        """From the top inwards, and from the bottom inwards."""
        self.wordings = [{_wording(line): line.text for line in side} for side in self.rows]


def without_margins(pages: Iterable[Page]) -> Iterator[Page]:
    """The pages with their body and footnotes only. Each is held against a few neighbours, so few are in memory."""
    beyond = [_Edges(Page(None, []))] * _NEIGHBOURS
    window = deque(beyond * 2, maxlen=2 * _NEIGHBOURS + 1)
    for edges in chain(map(_Edges, pages), beyond):
        window.append(edges)
        if (page := window[_NEIGHBOURS].page) is not beyond[0].page:
            top, bottom = (_running_rows(list(window), side) for side in (0, 1))
            page.rows = _without_inner_page_numbers(page.rows[top : len(page.rows) - bottom])
            yield page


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
        paged = [away for away, step in steps.items() if step == away]
        alike = [away for away, step in steps.items() if step is not None and 0 <= step / away <= 1]
        is_running = bool(paged) or len(alike) >= min(3, sum(map(bool, others.values())) / 2 or 1)
        if is_number := PAGE_NUMBER.fullmatch(line.text):
            is_running = True
        elif marker and marker.word:  # "Schedule 2" heads its first page, and runs on those after it or at its foot
            is_spread = "\t" in line.text[len(marker.text) + 1 :]  # as when the page's number stands at the far side
            has_page = is_spread and any(others[away][wording].startswith(marker.text) for away in paged)
            is_at_foot = side == 1 and (is_running or fold(line.text) in heads)
            is_running = has_page or is_at_foot or 0 in (steps.get(-1), steps.get(-2))
        elif marker and not marker.text.isdecimal():
            is_running = bool(paged) and (line.is_label or marker.kind != "number")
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


def _without_inner_page_numbers(rows: list[LineRow]) -> list[LineRow]:
    """A web page that was printed keeps the page numbers of the original, far in from the text that follows."""
    return [
        row
        for row, (below, *_) in pairwise(rows)
        if row[0].left - below.left <= 12 * row[0].size
        or not (len(row) == 1 and below.y - row[0].y > 1.7 * row[0].size and PAGE_NUMBER.fullmatch(row[0].text))
    ] + rows[-1:]


def _without_watermarks(rows: list[LineRow]) -> list[LineRow]:
    """Large words that lie across other text."""
    lines, usual = list(chain.from_iterable(rows)), median(row[0].size for row in rows)
    large = [line for line in lines if line.size > 2.5 * usual]
    marks = [x for x in large if any(0 <= x.y - line.y < 0.7 * x.size and line.size < x.size / 2 for line in lines)]
    return [rest for row in rows if (rest := [line for line in row if line not in marks])] if marks else rows


def _without_line_numbers(rows: list[LineRow]) -> list[LineRow]:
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


class Footnotes:
    """A note stands at the foot of a page and has its mark above. It is small, or next in turn and set apart."""

    def __init__(self) -> None:
        self.notes: list[list[Line]] = []
        self.marks: list[NoteMark] = []
        """Those that have been met in the text."""
        self._due: dict[tuple[int | None, str], NoteMark] = {}
        self._next = "1"

    def take_from(self, page: Page) -> None:
        lines = [row[-1] for row in page.rows]
        usual = median(line.size for line in lines[:7])
        small = next((at for at in range(len(lines), 0, -1) if lines[at - 1].size > 0.95 * usual), 0)
        first = len(lines)
        for at, (above, line) in enumerate(pairwise(lines), 1):
            if first > at < small and not page.rows[at][0].text[0].isdigit():  # most lines
                continue
            line = as_one(page.rows[at])
            is_apart = line.y - above.y > 1.5 * line.size
            label = normalize("NFKC", found[0]) if (found := _LABEL.match(line.text)) else ""
            is_due = label == self._next and is_apart and 2 * at > len(lines) and not line.after_tab
            may_open = first < at or at >= small or is_due or line.text[0] in SUPERSCRIPTS
            is_late = bool(self.notes) and label == self._next and at >= small  # its mark's page had no room for it
            if label and may_open and (_raise_mark(label, page.rows[: min(at, first)]) or is_late):
                mark = NoteMark("footnotes", str(len(self.notes)), label=label)
                self._due[page.number, label.translate(RAISED)] = mark
                text, note = line.text[len(label) :].lstrip(), Container("note", note_id=mark.note_id)
                self.notes.append([replace(line, text=text, container=note)])
                first, self._next = min(first, at), str(int(label) + 1) if label.isdecimal() else self._next
            elif first < at or (at == small and is_apart and self._goes_on(line)):
                self.notes[-1].append(line)
                first = min(first, at)
        del page.rows[first:]

    def without_marks(self, line: Line, index: int, offset: int) -> str:
        """The text of a line that stands at this offset of this paragraph."""
        text = line.text
        for found in _MARK.finditer(text) if self._due else ():
            if mark := self._due.pop((line.page, found[0]), None):
                start = found.start() - len(line.text) + len(text)
                mark.paragraph_index, mark.start = index, offset + start
                self.marks.append(mark)
                text = text[:start] + text[start + len(found[0]) :]
        return text

    def _goes_on(self, line: Line) -> bool:
        """Whether small type at the foot of a page is the rest of the last note on the page before."""
        last = self.notes[-1][-1] if self.notes else line
        is_alike = (last.page or 0) + 1 == line.page and abs(last.size - line.size) < 0.3
        return is_alike and not (last.is_finished and (line.marker or line.after_tab))


def _raise_mark(label: str, rows: list[LineRow]) -> bool:
    """Whether a note's mark is in these rows. Plain text has it as digits stuck to a word, which are raised."""
    stuck = re.compile(rf"(?:(?<=[^\W\d_]{{2}})|(?<=[^\d\s.][.,;:)\]”])){re.escape(label)}(?![^\s.,;:)\]])")
    mark = label.translate(RAISED)
    for row in rows:
        for line in row:
            line.text = line.text if line.look else stuck.sub(mark, line.text, count=1)
            if mark in _MARK.findall(line.text, line is row[0]):
                return True
    return False
