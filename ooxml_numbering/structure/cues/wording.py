"""What a paragraph's words and punctuation say about its place: lead-ins, open sentences and quotation marks."""

from __future__ import annotations

import re
from functools import lru_cache

from ooxml_numbering.language.vocabulary import Vocabulary

LEAD_IN_ENDS = ":：—–-"
OPENING_MARKS = "“\"‘'«„‚»「『"

_HAN = "\u3000-\u9fff"
_DOUBLE_MARKS = re.compile('[“”"„«»「」『』]')
# An apostrophe has a letter on both sides, or ends a plural in mid-sentence.
_SINGLE_MARKS = re.compile(r"(?<![^\W_])[‘'‚]|(?<!s)[’'‘](?![^\W_])|[’'](?![^\W_]| [a-z])")
_FULL_STOP = re.compile(r"[.?!][”’\")\]]{0,2}(?=\s{1,9}[^\sa-zа-яà-ÿ\d])|[。！？]")
_CITATION_LENGTH = 60


@lru_cache(maxsize=64)
def phrase_finder(vocabulary: Vocabulary, *names: str) -> re.Pattern[str]:
    """Finds a whole word or phrase of these lists in lower-case text. Chinese needs no space around one."""
    letter = rf"[^\W\d_{_HAN}]"
    return re.compile(rf"(?<!{letter}){vocabulary.pattern(*names)}(?!{letter})")


def is_lead_in(text: str) -> bool:
    """Whether the text ends in a colon or a dash, and so introduces what comes next."""
    text = text.rstrip()
    return len(text) > 1 and text[-1] in LEAD_IN_ENDS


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
        elif depth:
            depth -= 1
            if not depth and closed is None:
                closed = at + 1
    return depth, closed


def _opens(text: str, at: int, first_mark: str) -> bool:
    mark = text[at]
    if mark in "\"'":
        return text[at - 1] in " \t\n\xa0([" and text[at + 1 : at + 2].strip() != ""
    if first_mark in "„‚»":  # German closes with the marks that others open with
        return mark in "„‚»"
    return mark in "“‘«„‚「『"


def is_citation(tail: str) -> bool:
    """Whether the words after a closing mark are no more than punctuation or a note of the source."""
    tail = tail.strip()
    words = tail.lstrip(".,;:。 \xa0")
    if len(words) < 4 or words[0] in "—–":
        return True
    if words[0] in "([（":
        return words.rstrip(".,; ")[-1:] in ")]）"
    return words != tail and len(words) < _CITATION_LENGTH and any(map(str.isdigit, words))


def sentence_end(text: str, start: int, limit: int) -> int | None:
    """The position after the first full stop in this range that another sentence follows."""
    for match in _FULL_STOP.finditer(text, start, limit):
        word = text[max(match.start() - 6, 0) : match.start()].rpartition(" ")[2]
        is_abbreviation = word.replace(".", "").isalpha() and ("." in word or (len(word) < 4 and word.istitle()))
        if match[0][0] != "." or not (is_abbreviation or word in ("Corp", "v", "vs")):
            return match.end()
    return None
