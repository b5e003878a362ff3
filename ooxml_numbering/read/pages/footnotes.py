"""Tell the footnotes of a page from its body, and take their marks out of the text."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from statistics import median
from unicodedata import normalize

from ooxml_numbering.model.document import Container, NoteMark
from ooxml_numbering.read.pages.lines import RAISED, SUPERSCRIPTS, Line, Page, Row, as_one

_MARK = re.compile(rf"[{SUPERSCRIPTS}]+|[*†‡]+")
_LABEL = re.compile(rf"{_MARK.pattern}|\d{{1,3}}(?![\d.,)])")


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


def _raise_mark(label: str, rows: list[Row]) -> bool:
    """Whether a note's mark is in these rows. Plain text has it as digits stuck to a word, which are raised."""
    stuck = re.compile(rf"(?:(?<=[^\W\d_]{{2}})|(?<=[^\d\s.][.,;:)\]”])){re.escape(label)}(?![^\s.,;:)\]])")
    mark = label.translate(RAISED)
    for row in rows:
        for line in row:
            line.text = line.text if line.look else stuck.sub(mark, line.text, count=1)
            if mark in _MARK.findall(line.text, line is row[0]):
                return True
    return False
