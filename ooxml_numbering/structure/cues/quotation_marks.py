"""Follow quotation marks through a text."""

from __future__ import annotations

import re

OPENING_MARKS = "“”\"‘'«„‚»「『"
"""Those of all languages, since a passage is often pasted with the marks of another."""

_DOUBLE_MARKS = re.compile('[“”"„«»「」『』]')
# An apostrophe has a letter on both sides.
_SINGLE_MARKS = re.compile(r"(?<![^\W_])[‘'‚]|[’'‘](?![^\W_])")
_CITATION_LENGTH = 60


def follow_marks(text: str, mark: str, depth: int = 0) -> tuple[int, int | None]:
    """How many quotations of this mark's kind are open after the text, and where the outermost first closed.

    ``depth`` is how many were open before it. A later paragraph of a quotation may repeat the opening mark.
    """
    first = len(text) - len(text.lstrip())
    closed = None
    for match in (_SINGLE_MARKS if mark in "‘'‚" else _DOUBLE_MARKS).finditer(text):
        at = match.start()
        if at == first:
            depth = max(depth, 1)
        elif _opens(text, at, mark):
            depth += 1
        elif depth and not _is_apostrophe(text, at):
            depth -= 1
            if not depth and closed is None:
                closed = at + 1
    return depth, closed


def _is_apostrophe(text: str, at: int) -> bool:
    """Whether the mark ends a word in mid-sentence, and another such mark is still to come."""
    return (
        text[at] in "’'" and text[at - 1].isalpha() and text[at + 1 : at + 2] == " " and text.find(text[at], at + 1) > 0
    )


def _opens(text: str, at: int, first_mark: str) -> bool:
    mark = text[at]
    if mark in "\"'" or mark == first_mark == "”":  # Swedish opens and closes with the same mark
        return text[at - 1] in " \t\n\xa0([" and text[at + 1 : at + 2].strip() != ""
    if first_mark in "„‚»":  # German closes with the marks that others open with
        return mark in "„‚»"
    return mark in "“‘«„‚「『" and not (first_mark == "”" and mark == "“")


def is_citation(tail: str) -> bool:
    """Whether the words after a closing mark are no more than punctuation or a note of the source."""
    tail = tail.strip()
    words = tail.lstrip(".,;:。 \xa0")
    if len(words) < 4 or words[0] in "—–":
        return True
    if words[0] in "([（":
        return words.rstrip(".,; ")[-1:] in ")]）"
    return words != tail and len(words) < _CITATION_LENGTH and any(map(str.isdigit, words))
