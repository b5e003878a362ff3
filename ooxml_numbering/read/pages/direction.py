"""Put Hebrew and Arabic in the order in which it is read. PDFium misplaces the numbers and brackets in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from ooxml_numbering.read.pages.lines import WIDE_GAP, Line, Page

RIGHT_TO_LEFT = re.compile(r"[\u05d0-\u05f2\u0620-\u064a\u066e-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]")

_LATIN = re.compile(r"[A-Za-zÀ-ɏ]")
_OTHER_DIRECTION = {
    True: re.compile(r"(?:\d[^L R]* ?)?L(?:[^R]*L)?|\d+(?:[.,:/]\d+)*"),  # in a line that has been reversed
    False: re.compile(r"R(?:[^L]*R)?"),
}
_OPENING = re.compile(r"(?:^|(?<=[\s)]))[()](?=\w)|(?<=\d)[()](?=[^\W\d])")
_CLOSING = re.compile(r"(?<=\S)[()](?![^\W_])")


def in_reading_order(page: Page, characters: Callable[[Line], Iterable[Line]]) -> Page:
    """The page rebuilt from where its characters stand. If most of it runs right to left, it is mirrored."""
    page.right_to_left = _runs_leftwards("".join(line.text for row in page.rows for line in row))
    for row in page.rows:
        signs = [sign for line in row for sign in characters(line)]
        for sign in signs if page.right_to_left else ():
            sign.left, sign.right = -sign.right, -sign.left
        signs.sort(key=lambda sign: sign.left + sign.right)
        row[:] = [_line(stretch, page.right_to_left) for stretch in _stretches(signs)]
    return page


def _runs_leftwards(text: str) -> bool:
    return len(RIGHT_TO_LEFT.findall(text)) > len(_LATIN.findall(text))


def _stretches(signs: list[Line]) -> Iterator[list[Line]]:
    """The characters of a row with spaces put in, cut at wide gaps and at a tab after the first word."""
    stretch, gaps = signs[:1], 0
    for earlier, sign in pairwise(signs):
        gap = (sign.left - earlier.right) / sign.size
        if gap > (WIDE_GAP if gaps else 0.7):
            yield stretch
            stretch, gaps = [], 0
        elif gap > 0.15:
            stretch, gaps = [*stretch, replace(sign, text=" ", source=())], gaps + 1
        stretch.append(sign)
    yield stretch


def _line(signs: list[Line], is_mirrored: bool) -> Line:
    whole = replace(signs[0], right=signs[-1].right)
    text = "".join(sign.text for sign in signs)
    leftwards = _runs_leftwards(text) or (is_mirrored and not re.search(r"[A-Za-z]{4}", text))
    if leftwards != is_mirrored:
        signs.reverse()
    kinds = "".join("R" if RIGHT_TO_LEFT.match(x.text) else "L" if _LATIN.match(x.text) else x.text[0] for x in signs)
    for run in _OTHER_DIRECTION[leftwards].finditer(kinds):
        signs[run.start() : run.end()] = signs[run.start() : run.end()][::-1]
    # Some programs store the bracket that was typed and some the one that is drawn, so only its place tells.
    whole.text = _OPENING.sub("(", _CLOSING.sub(")", "".join(sign.text for sign in signs)))
    whole.source = tuple(at for sign in signs for at in sign.source)
    return whole
