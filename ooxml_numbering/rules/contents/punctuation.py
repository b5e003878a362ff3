"""Brackets and quotation marks in Hebrew titles."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.contents.entries import HEBREW, HEBREW_LETTERS
from ooxml_numbering.rules.contents.hits import Case, Hit, quoted

_BRACKETS = {
    "()": "toc-parentheses-reversed",
    "[]": "toc-brackets-reversed",
    "{}": "toc-curly-braces-reversed",
    "<>": "toc-angle-brackets-reversed",
}
_QUOTES = '"“”„'


def brackets_and_quotes(case: Case) -> Iterator[Hit]:
    # pdfTeX does not mirror brackets, so its authors have to type them the other way round.
    mirrors = case.contents.engine != "pdftex"
    for entry in case.contents.entries:
        if not entry.right_to_left or not HEBREW.search(entry.title):
            continue
        bare, title = entry.latex.heading.title.bare if entry.latex else entry.title, quoted(entry.title)
        for pair, rule in _BRACKETS.items():
            if mirrors and _reversed(bare, *pair):
                yield Hit(rule, entry, f"In {title} the closing {pair[1]} is typed first, so the pair faces outwards.")
        if sum(map(bare.count, _QUOTES)) % 2 and not re.search(
            f"[{HEBREW_LETTERS}][{_QUOTES}][{HEBREW_LETTERS}]", bare
        ):
            yield Hit("toc-quotes-hebrew-incorrect", entry, f"{title} has a quotation mark with no partner.")
        elif "“" in bare and any(map(HEBREW.search, re.findall("“([^“”]*)”", bare))):
            yield Hit("toc-quotes-english-in-hebrew", entry, f"{title} has English quotation marks around Hebrew.")


def _reversed(text: str, opener: str, closer: str) -> bool:
    """A closer that a space follows is a list marker or a comparison."""
    first = text.find(closer)
    return 0 <= first < text.find(opener) and text.count(opener) == text.count(closer) and not text[first + 1].isspace()
