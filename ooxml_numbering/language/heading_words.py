"""Find the words with which a document heads its clauses, whatever its language."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.number_words import WORD
from ooxml_numbering.language.scripts import UNSPACED
from ooxml_numbering.model.document import Paragraph

_LONGEST_HEADING = 80
_HEADING = re.compile(rf"\n([{UNSPACED}]{{1,2}}|{WORD}(?:-{WORD}| [a-z]{{2,3}}(?= \d))?+(?= ?\d| (?:[IVX]+|\w)\b))")
_NUMBERED = re.compile(r"(\D{3,24}) (\d{1,3})\b(?![.,]\d)\W*(.?)")
_SHORTEST_SERIES = 3
_LARGEST_STEP = 2


def heading_words(paragraphs: Sequence[Paragraph]) -> Counter[str]:
    """The words that open a short line and have something like a number after them, in lower case."""
    lines = ["", *[text for paragraph in paragraphs if 0 < len(text := paragraph.text) < _LONGEST_HEADING]]
    return Counter(fold("\n".join(_HEADING.findall("\n".join(lines)))).splitlines())


def series_words(paragraphs: Sequence[Paragraph], words: Counter[str], *, share: float) -> list[str]:
    """Those of the words that head a series: short lines that rise in number from 1, each with some text under it.

    A series must stretch over this ``share`` of the document, or it may be only the steps of a plan.
    """
    series: dict[str, list[tuple[int, int]]] = {word: [] for word in words if words[word] >= _SHORTEST_SERIES}
    for position, (paragraph, below) in enumerate(pairwise(paragraphs) if series else ()):
        match = len(paragraph.text) < _LONGEST_HEADING and _NUMBERED.match(paragraph.text)
        if match and not starts_small(match[3]) and paragraph.container.kind == below.container.kind == "body":
            series.get(fold(match[1]), []).append((position, int(match[2])))
    reach = share * len(paragraphs)
    return sorted(word for word, lines in series.items() if _rises(lines) and lines[-1][0] - lines[0][0] >= reach)


def _rises(lines: Sequence[tuple[int, int]]) -> bool:
    """Whether most steps go up a little and none goes back to the start. A fault must not hide its own series."""
    steps = [(below - above, later - earlier) for (above, earlier), (below, later) in pairwise(lines)]
    good = sum(distance > 1 and 0 < rise <= _LARGEST_STEP for distance, rise in steps)
    numbers = [number for _, number in lines]
    return len(lines) >= _SHORTEST_SERIES and numbers[0] == 1 and 1 not in numbers[2:] and 3 * good >= 2 * len(steps)
