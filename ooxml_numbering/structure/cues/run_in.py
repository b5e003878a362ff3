"""Labels that stand inside a paragraph: a first child run in with its parent, or a number after a line break."""

from __future__ import annotations

from ooxml_numbering.language.letter_case import fold, in_capitals, starts_small
from ooxml_numbering.language.punctuation import DASHES, OPENING_QUOTES, marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.numbers.markers import MarkerGrammar, respell

_BEFORE_LABEL = marks(".:;") + DASHES + OPENING_QUOTES.replace("”", "") + ",*•|[]}\n\t"
_HEADING_LENGTH = 150
_MOST_TRIES = 50


def spell_like(clause: Clause, number: Number) -> str:
    """The label that the clause would print with another last value."""
    marker = clause.marker
    head, _, tail = marker.text.rpartition(marker.core)
    head = head[-1:] if marker.brackets == "()" and not marker.word else head  # of 1.1(b), only the (b)
    return (
        head
        + respell(marker, clause.number if clause.number.family == number.family else number, int(number.ordinal))
        + tail
    )


def find_marker(
    text: str, like: Clause, number: Number, vocabulary: Vocabulary, start: int = 0
) -> tuple[int, int] | None:
    """Where the text holds a sibling's label in a position that a label can have, as against a reference to it."""
    label = spell_like(like, number)
    bracketed = label.endswith((")", "）"))
    label = label if bracketed or not number.prefix else label.rstrip(".")
    position = text.find(label, start)
    for _ in range(_MOST_TRIES):
        if position < 0 or not label:
            break
        end = position + len(label)
        before = text[max(start, position - 24) : position]
        words = before.rstrip(" \xa0\u3000")
        in_number = words == before and words[-2:-1].isdigit() and words[-1] in ".,-"
        opens = not words or (words[-1] in _BEFORE_LABEL and not in_number)
        cites = words.endswith(")") or fold(words.rpartition(" ")[2]) in vocabulary["citing"]
        stands_free = words != before and not cites
        after = text[end : end + 3].lstrip(".")[:1]
        if bracketed:
            is_label = opens or stands_free
        elif number.prefix and stands_free and not starts_small(words.rpartition(" ")[2]):  # VOTES 2.1 QUORUM
            is_label = not after.isdigit() and starts_small(text[end : end + 9].lstrip(".")) is False
        else:
            is_whole = label[-1] == "." or not after.isalpha() or (bool(number.prefix) and not position)
            is_label = opens and not after.isdigit() and is_whole
        if is_label:
            return position, end
        position = text.find(label, end)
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
