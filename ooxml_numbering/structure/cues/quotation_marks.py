"""Follow quotation marks through a text."""

from __future__ import annotations

import re
from unicodedata import category, name

from ooxml_numbering.language.punctuation import CLOSED_BY, CLOSING_QUOTES, OPENING_QUOTES, marks

_ALL = OPENING_QUOTES + CLOSING_QUOTES
_SINGLE = "".join(mark for mark in _ALL if "SINGLE" in name(mark) or mark == "'")
_DOUBLE_MARKS = re.compile(f"[{''.join(mark for mark in _ALL if mark not in _SINGLE)}]")
# An apostrophe has a letter after it, and so has an opening mark, which has none before it.
_SINGLE_MARKS = re.compile(rf"[{_SINGLE}](?:(?<![^\W_].)(?<=[{OPENING_QUOTES}])|(?![^\W_]))")
_AFTER_QUOTATION = marks(".,;:") + " \xa0"
_CITATION_LENGTH = 60


def follow_marks(text: str, mark: str, depth: int = 0) -> tuple[int, int | None]:
    """How many quotations of this mark's kind are open after the text, and where the outermost first closed.

    ``depth`` is how many were open before it. A later paragraph of a quotation may repeat the opening mark.
    """
    first = len(text) - len(text.lstrip())
    closed = None
    for match in (_SINGLE_MARKS if mark in _SINGLE else _DOUBLE_MARKS).finditer(text):
        at = match.start()
        if at == first:
            depth = max(depth, 1)
        elif _opens(text, at, mark):
            depth += 1
        elif depth:
            depth -= 1
            if not depth and closed is None:
                closed = at + 1
    return depth, closed


def _opens(text: str, at: int, first_mark: str) -> bool:
    """German closes with the marks that English opens with, and Swedish opens and closes with one mark."""
    mark, closers = text[at], CLOSED_BY[first_mark]
    if category(mark) == "Po" or (mark == first_mark and mark in closers):  # it looks the same at both ends
        return text[at - 1] in " \t\n\xa0([" and text[at + 1 : at + 2].strip() != ""
    return mark == first_mark or (mark not in closers and category(mark) in ("Pi", "Ps"))


def is_citation(tail: str) -> bool:
    """Whether the words after a closing mark are no more than punctuation or a note of the source."""
    tail = tail.strip()
    words = tail.lstrip(_AFTER_QUOTATION)
    is_source = (words != tail or words[:1] in "([（") and any(map(str.isdigit, words))
    return len(words) < 4 or (is_source and len(words) < _CITATION_LENGTH)
