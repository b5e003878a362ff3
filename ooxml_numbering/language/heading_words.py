"""Find the words with which a document heads its clauses, whatever its language."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from itertools import pairwise

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.model.document import Paragraph

_LONGEST_HEADING = 80
_HEADING = re.compile(r"\n([\u3400-\u9fff]{2}|[^\W\d]{2,16}+(?= ?(?:\d|[IVX]+\b|\w\b)))")
_NUMBERED = re.compile(r"(\S{3,16}) (\d{1,3})\b(?![.,]\d)\W*(.?)")
_SHORTEST_SERIES = 3
_LARGEST_STEP = 2


def heading_words(paragraphs: Sequence[Paragraph]) -> set[str]:
    """The words that open a short line and have something like a number after them, in lower case."""
    lines = ["", *[text for paragraph in paragraphs if 0 < len(text := paragraph.text) < _LONGEST_HEADING]]
    return set(map(fold, set(_HEADING.findall("\n".join(lines)))))


def series_words(paragraphs: Sequence[Paragraph], words: Set[str], *, with_titles: bool) -> list[str]:
    """Those of the words that head a series: short lines that rise in number from 1, each with some text under it.

    Lines with titles may as well be captions or the steps of a plan, so they count only ``with_titles``.
    """
    series: dict[str, list[tuple[int, int]]] = {}
    for position, (paragraph, below) in enumerate(pairwise(paragraphs) if words else ()):
        match = len(paragraph.text) < _LONGEST_HEADING and _NUMBERED.match(paragraph.text)
        if not match or fold(match[1]) not in words or (match[3] and (starts_small(match[3]) or not with_titles)):
            continue
        if paragraph.container.kind == below.container.kind == "body":
            series.setdefault(fold(match[1]), []).append((position, int(match[2])))
    return sorted(word for word, lines in series.items() if _rises(lines))


def _rises(lines: Sequence[tuple[int, int]]) -> bool:
    """Whether most steps go up a little and none goes back to the start. A fault must not hide its own series."""
    steps = [(below - above, later - earlier) for (above, earlier), (below, later) in pairwise(lines)]
    good = sum(distance > 1 and 0 < rise <= _LARGEST_STEP for distance, rise in steps)
    numbers = [number for _, number in lines]
    return len(lines) >= _SHORTEST_SERIES and numbers[0] == 1 and 1 not in numbers[2:] and 3 * good >= 2 * len(steps)
