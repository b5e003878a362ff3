"""Labels that stand inside a paragraph: a first child run in with its parent, or a clause run into the one before."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice

from ooxml_numbering.language.letter_case import fold, in_capitals, starts_small
from ooxml_numbering.language.punctuation import DASHES, OPENING_QUOTES, marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.numbers.markers import MarkerGrammar, respell

_BEFORE_ITEM = marks(":;") + "*•|[]}\n\t"
_BEFORE_LABEL = _BEFORE_ITEM + marks(".,") + DASHES + OPENING_QUOTES.replace("”", "")
_HEADING_LENGTH = 150
_MOST_TRIES = 50
_ZEROS = "0０٠۰०๐"
_LOOSE = {".": "[.．]", "(": "[(（]", "（": "[(（]", ")": "[)）]", "）": "[)）]"}
_GOES_ON_IN_FIGURES = re.compile(r"\.?\d")


def spell_like(clause: Clause, number: Number, ordinal: float) -> str:
    """The label that the clause would print, read as this number, with another last value."""
    marker = clause.marker
    head, _, tail = marker.text.rpartition(marker.core or marker.text)  # Word writes no letter for 0
    head = head[-1:] if marker.brackets == "()" and not marker.word else head  # of 1.1(b), only the (b)
    return head + respell(marker, number, int(ordinal)) + tail


@lru_cache(maxsize=512)
def loosely(label: str) -> re.Pattern[str]:
    """Matches the label however it is spaced, in any kind of digit and, if it has a word, in any case."""
    pieces = [
        "".join(f"[{''.join(chr(ord(zero) + int(digit)) for zero in _ZEROS)}]" for digit in piece)
        if piece.isdecimal()
        else _LOOSE.get(piece) or re.escape(piece)
        for piece in re.findall(r"\d+|[^\W\d]+|\S", label)
    ]
    return re.compile(r"[^\S\n]{0,3}".join(pieces), re.IGNORECASE if len(label.split()) > 1 else 0)


def find_marker(text: str, label: str, vocabulary: Vocabulary, start: int = 0) -> tuple[int, int] | None:
    """Where the text holds the label in a position that a label can have, as against a reference or an amount."""
    is_plain = label[:-1].isalnum() and label.endswith(".")
    for match in islice(loosely(label if is_plain else label.rstrip(".:")).finditer(text, start), _MOST_TRIES):
        before, after = text[max(start, match.start() - 24) : match.start()], text[match.end() : match.end() + 24]
        words, following = before.rstrip(" \xa0\u3000"), after.lstrip(" \xa0\t.:-–—")
        word = fold(words.rpartition(" ")[2])
        in_number = words == before and words[-2:-1].isdigit() and words[-1] in ".,-"
        if in_number or any(word in vocabulary[name] for name in ("citing", "citing_several", "inline_amount")):
            continue
        opens = not words or words[-1] in _BEFORE_LABEL
        stands_free = words != before and not words.endswith(")")
        if label.endswith((")", "）")):
            is_label = (opens or stands_free) and not vocabulary.finder("inline_pointing").match(following)
        elif _GOES_ON_IN_FIGURES.match(after) or (label[-1:].isalpha() and after[:1].isalpha()):
            is_label = False
        elif not words or words[-1] in _BEFORE_ITEM:
            is_label = True
        else:  # "in full. 2.2 We may" and "VOTES 2.1 QUORUM", but not "clauses 2.1, 2.2 and"
            opens_words = not starts_small(following[:1]) and (not following or following[0].isalpha())
            is_label = opens_words and (opens or (stands_free and bool(following) and not label.rstrip(".").isalnum()))
        if is_label:
            return match.span()
    return None


def first_child(parent: Clause, span: tuple[int, int], number: Number, markers: MarkerGrammar) -> Clause | None:
    """The clause for a first child's label, if it follows the parent's label or heading directly."""
    start, end = span
    text = parent.paragraph.text
    before = text[parent.end : start].strip()
    marker = markers.parse(text[start:end])
    if marker is None or len(before) > _HEADING_LENGTH or not (before[-1:] in ".—–-:])）" or in_capitals(before)):
        return None
    return Clause(parent.paragraph, marker, number, "typed", start, end, parent.scope)
