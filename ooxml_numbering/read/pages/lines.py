"""Printed lines, and the rows that they make on a page. Lengths are in points, and ``y`` grows downwards."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from ooxml_numbering.language.files import DEFAULT_LANGUAGE
from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, marks
from ooxml_numbering.language.scripts import UNSPACED
from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.model.document import Container, Format, Look
from ooxml_numbering.model.numbers import Marker
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.numbers.numerals.reading import SUPERSCRIPTS
from ooxml_numbering.read.pages import BODY

WIDE_GAP = 1.2
"""In ems. Words this far apart may belong to two columns, so a source gives them as two lines."""
TAB_GAP = 2.2
"""In ems. Justified text seldom has wider spaces."""
UNSPACED_SIGN = re.compile(rf"(?![가-힣])[{UNSPACED}\u3000-\u303f\uff00-\uffef]")
"""A character after which a line can end with no space. Korean has spaces."""
RAISED = str.maketrans("0123456789", SUPERSCRIPTS)
PAGE_NUMBER = re.compile(r"[-–—\s]*(?:[A-Z]{1,2} ?- ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?/ ?\d+)?[-–—\s]*")

_CLOSERS = CLOSING_QUOTES + SUPERSCRIPTS + "]) "
_STOPS = tuple(marks(".;:!?"))


@dataclass(slots=True, eq=False)
class Line:
    """Words on one baseline. On a right-to-left page, positions are mirrored."""

    text: str
    left: float
    right: float
    y: float
    size: float
    page: int | None
    source: tuple[int, ...]
    """As in ``LineStart``."""
    look: Look | None = None
    style: Format | None = None
    """What Markdown says of it."""
    after_tab: float | None = None
    """How far from ``left`` the words after its first tab start."""
    # Set when the line gets its place in the reading order:
    container: Container = BODY
    room: float = 0
    """How much wider it could have been."""
    gap: float | None = None
    """The extra space above it, in ems. ``None`` at the top of a page, a column or a cell."""
    traits: int = 0
    """Whether a page break that was meant, or a page that was not read, comes before it."""
    markers: MarkerGrammar = MarkerGrammar(load_vocabulary(languages=[DEFAULT_LANGUAGE]))  # noqa: RUF009
    """Set to that of the document's language once the first pages have shown it."""

    @property
    def marker(self) -> Marker | None:
        """What may be a label at its start."""
        found = self.markers.leading(self.text)
        return found.marker if found else None

    @property
    def is_label(self) -> bool:
        """Whether it is a label or a bullet, and no more."""
        return len(self.text) < 24 and self.markers.parse(self.text) is not None

    @property
    def is_finished(self) -> bool:
        """Whether a paragraph may end as it does: in a stop, or in "; and"."""
        *others, last = self.text[-24:].rstrip(_CLOSERS).split() or [""]
        words = self.markers.vocabulary
        if last.endswith(_STOPS):
            return fold(last) not in words["citing"]
        return bool(others) and others[-1].endswith((*_STOPS, ",")) and fold(last) in words["conjunction"]


LineRow = list[Line]
"""The lines on one baseline, in reading order."""


@dataclass(slots=True, eq=False)
class Page:
    """The rows of one page, from the top down."""

    number: int | None
    rows: list[LineRow]
    turned: int = 0
    """By how many quarter turns its text is rotated."""
    right_to_left: bool = False
    unread: str = ""
    """Why it has no rows, though it shows something."""


def rows_of(lines: Iterable[Line]) -> list[LineRow]:
    rows: list[LineRow] = []
    for line in sorted(lines, key=attrgetter("y"), reverse=True):  # upwards, to meet a superscript after its line
        if not rows or (rise := rows[-1][0].y - line.y) > 0.55 * min(rows[-1][0].size, 2.5 * line.size):
            rows.append([line])
            continue
        if rise > line.size / 4 and line.size < 0.85 * rows[-1][0].size and line.text.isdecimal():
            line.text = line.text.translate(RAISED)
        rows[-1].append(line)
    return [sorted(row, key=attrgetter("left")) for row in reversed(rows)]


def as_one(row: LineRow) -> Line:
    """The lines of a row as one, with a tab after a label and at each wide gap."""
    whole = row[0]
    for line in row[1:]:
        size = (whole if len(whole.text) > len(line.text) else line).size
        gap = (line.left - whole.right) / size
        is_tab = gap > TAB_GAP or (whole.is_label and line.text[0] not in SUPERSCRIPTS)
        look = whole.look and line.look and Look(whole.look.bold and line.look.bold, *whole.look[1:])
        whole = Line(
            whole.text + ("\t" if is_tab else " " if gap > 0.15 else "") + line.text,
            whole.left, max(whole.right, line.right), max(whole.y, line.y), size, line.page, whole.source + line.source,
            look, after_tab=whole.after_tab or (line.left - whole.left if is_tab else None),
            markers=line.markers,
        )  # fmt: skip
    return whole
