"""Read the word before or after a place in a text, with the names of the word lists that hold it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.vocabulary import WORD_LETTER, Vocabulary, list_names
from ooxml_numbering.numbers.numerals.east_asian import HAN_SIGNS

GAP = r"[ \xa0\u2000-\u200f\u202f\u3000]"
CITING = ("citing", "citing_several", "citing_article", "citing_subdivision", "citing_item")
"""The lists of the words that cite a clause."""
KEYWORD = "keyword"
"""Stands among a word's lists for those whose citations are being read."""

_SHARED_LISTS = ("other_instrument", "schedule", "part", "number_opener", "insertion_link", "number_word")
_REACH = 60
_SKIPPED = rf"{GAP}{{0,4}}+"
_RUN = rf"(?:{WORD_LETTER}|\d)++"
_KEY = rf"{WORD_LETTER}++|\d++|[{HAN_SIGNS}]++|(?s:.)"
_REST = rf"(?:(?<={WORD_LETTER}|\d)[-./:'’]?{_RUN})*+"
_FORWARDS = re.compile(rf"{_SKIPPED}(({_KEY}){_REST})")
_BACKWARDS = re.compile(rf"{_SKIPPED}((\.{WORD_LETTER}++|{_KEY}){_REST})")
_LETTER = re.compile(WORD_LETTER)
_NO_LISTS: frozenset[str] = frozenset()

_Table = dict[str, list[tuple[str, frozenset[str], bool]]]


class Word(NamedTuple):
    """A phrase of some list, or else a run of letters and digits, or one other sign. Empty at either end of a text."""

    text: str
    start: int
    end: int
    lists: frozenset[str] = _NO_LISTS


@lru_cache(maxsize=64)
def lexicon_of(vocabulary: Vocabulary, keyword_lists: tuple[str, ...]) -> Lexicon:
    return Lexicon(vocabulary, keyword_lists)


class Lexicon:
    """Phrases are looked up by their first word, so no pattern has to be compiled for a language."""

    def __init__(self, vocabulary: Vocabulary, keyword_lists: tuple[str, ...]) -> None:
        names = [name for name in list_names() if name.startswith(("citing", "reference_"))]
        lists = {name: vocabulary[name] for name in (*names, *_SHARED_LISTS)}
        lists[KEYWORD] = frozenset().union(*(vocabulary[name] for name in keyword_lists))
        holding: dict[str, set[str]] = {}
        for name, words in lists.items():
            for word in words:
                holding.setdefault(word, set()).add(name)
        for lemma, *forms in (row.split("|") for language in vocabulary.files for row in language.forms):
            for form in forms:
                holding.setdefault(form, set()).update(holding.get(lemma, set()) - {"citing_several"})
        holding |= {word.replace("'", "’"): held for word, held in holding.items()}
        self.keywords = frozenset(word for word, held in holding.items() if KEYWORD in held and word)
        self._forwards = _table(holding, _FORWARDS)
        self._backwards = _table({word[::-1]: held for word, held in holding.items()}, _BACKWARDS)

    def at(self, text: str, position: int) -> Word:
        """The next word from this position."""
        start, end, lists = _next(self._forwards, _FORWARDS, text, position)
        return Word(text[start:end], start, end, lists)

    def before(self, text: str, position: int) -> Word:
        """The last word up to this position."""
        near, far, lists = _next(self._backwards, _BACKWARDS, text[max(0, position - _REACH) : position][::-1], 0)
        return Word(text[position - far : position - near], position - far, position - near, lists)


def _table(holding: Mapping[str, Iterable[str]], token: re.Pattern[str]) -> _Table:
    table: _Table = {}
    for phrase in sorted(holding, key=len, reverse=True):
        if holding[phrase] and (first := token.match(phrase)):
            row = phrase, frozenset(holding[phrase]), _LETTER.match(phrase[-1]) is not None
            table.setdefault(first[2], []).append(row)
    return table


def _next(table: _Table, token: re.Pattern[str], text: str, position: int) -> tuple[int, int, frozenset[str]]:
    match = token.match(text, position)
    if match is None:
        return len(text), len(text), _NO_LISTS
    start, end = match.span(1)
    if rows := table.get(fold(match[2])):
        ahead = fold(text[start : start + len(rows[0][0])]).replace("\xa0", " ")
        for phrase, lists, ends_in_letter in rows:
            if ahead.startswith(phrase) and not (ends_in_letter and _LETTER.match(text, start + len(phrase))):
                return start, start + len(phrase), lists
    return start, end, _NO_LISTS
