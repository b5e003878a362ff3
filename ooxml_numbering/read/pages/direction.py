"""Put the characters of Hebrew and Arabic lines in the order in which they are read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from ooxml_numbering.read.pages.lines import Line, Page

RIGHT_TO_LEFT = re.compile(r"[\u05d0-\u05f2\u0620-\u064a\u066e-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]")


def in_reading_order(page: Page, characters: Callable[[Line], Iterable[Line]]) -> Page:
    return page
