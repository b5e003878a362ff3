"""Read the word before or after a place in a text, with the names of the word lists that hold it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary, list_names
from ooxml_numbering.numbers.cores import read_core
from ooxml_numbering.numbers.numerals.east_asian import HAN_SIGNS

GAP = r"[ \xa0\u2000-\u200f\u202f\u3000]"
CITING = ("citing", "citing_several", "citing_article", "citing_subdivision", "citing_item", "citing_loosely")
"""The lists of the words that cite a clause."""
KEYWORD = "keyword"
"""Stands among a word's lists for those whose citations are being read."""

SCOPES = frozenset({"schedule", "part", "citing_schedule", "citing_part"})
PLACING = frozenset({"reference_above", "reference_below", "reference_here", "reference_elsewhere"})

_LINKS = frozenset({"reference_of", "reference_in", "reference_the", "reference_this", "reference_of_this"})
_MOST_LINKS = 6
_SHARED_LISTS = ("other_instrument", "schedule", "part", "number_opener", "insertion_link", "number_word")
_REACH = 40
_MOST_REMEMBERED = 4096
_SKIPPED = rf"{GAP}{{0,4}}+"
_RUN = rf"(?:{WORD_LETTER}|\d)++"
_KEY = rf"{WORD_LETTER}++|\d++|[{HAN_SIGNS}]++|(?s:.)"
_REST = rf"(?:(?<={WORD_LETTER}|\d)[-./:'’]?{_RUN})*+"
_FORWARDS = re.compile(rf"{_SKIPPED}(({_KEY}){_REST})")
_BACKWARDS = re.compile(rf"{_SKIPPED}((\.{WORD_LETTER}++|{_KEY}){_REST})")
_LETTER = re.compile(WORD_LETTER)
_NO_LISTS: frozenset[str] = frozenset()
_shared = lru_cache(maxsize=None)(frozenset[str])  # one object for each set of lists, to spare the cycle collector

_Row = tuple[str, frozenset[str], bool, bool]
"""A phrase, its lists, whether it is one word, and whether it ends in a letter."""


@dataclass(slots=True)
class Word:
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
        self.vocabulary = vocabulary
        self.common = frozenset(word for language in vocabulary.files for word in language.common.split())
        """The commonest words, such as "shall" and "of". No number counts them."""
        self._endings = tuple(vocabulary["other_instrument_ending"])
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
        self._forwards = _Table(holding, _FORWARDS)
        self._backwards = _Table({word[::-1]: held for word, held in holding.items()}, _BACKWARDS)

    def at(self, text: str, position: int) -> Word:
        """The next word from this position."""
        match = _FORWARDS.match(text, position)
        if match is None:
            return Word("", len(text), len(text))
        (start, end), lists = match.span(1), _NO_LISTS
        if rows := self._forwards[match[2]]:
            end, lists = _longest(rows, text, start, end)
        return Word(text[start:end], start, end, lists)

    def before(self, text: str, position: int) -> Word:
        """The last word up to this position."""
        backwards = text[max(0, position - _REACH) : position][::-1]
        match = _BACKWARDS.match(backwards)
        if match is None:
            return Word("", 0, 0)
        (start, end), lists = match.span(1), _NO_LISTS
        if rows := self._backwards[match[2]]:
            end, lists = _longest(rows, backwards, start, end)
        return Word(backwards[start:end][::-1], position - end, position - start, lists)

    def links(self, text: str, word: Word) -> tuple[frozenset[str], Word]:
        """The lists of the words such as "of the" that start with this one, and the word after them."""
        links = _NO_LISTS
        for _ in range(_MOST_LINKS):
            is_link = not word.lists.isdisjoint(_LINKS) and word.lists.isdisjoint(PLACING)
            if not (is_link or (links and word.text == "[")):
                break
            links, word = links | word.lists, self.at(text, word.end)
        return (links | {"reference_of", "reference_this"} if "reference_of_this" in links else links), word

    def is_instrument(self, word: Word) -> bool:
        """Whether the word names a kind of work: "Act", "Mietgesetz"."""
        return "other_instrument" in word.lists or self.has_ending(word)

    def has_ending(self, word: Word) -> bool:
        return bool(self._endings) and fold(word.text).endswith(self._endings)

    def is_scope_number(self, word: Word) -> bool:
        return not starts_small(word.text) and word.text[:1].isalnum() and bool(read_core(word.text, self.vocabulary))


class _Table(dict[str, Sequence[_Row]]):
    """By a word as printed, the phrases that start with it, longest first."""

    def __init__(self, holding: Mapping[str, Iterable[str]], token: re.Pattern[str]) -> None:
        self._rows: dict[str, list[_Row]] = {}
        for phrase in sorted(holding, key=len, reverse=True):
            if holding[phrase] and (first := token.match(phrase)):
                is_whole = first[2] == phrase
                row = phrase, _shared(frozenset(holding[phrase])), is_whole, _LETTER.match(phrase[-1]) is not None
                self._rows.setdefault(first[2], []).append(row)

    def __missing__(self, word: str) -> Sequence[_Row]:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        rows = self[word] = self._rows.get(fold(word), ())
        return rows


def _longest(rows: Sequence[_Row], text: str, start: int, end: int) -> tuple[int, frozenset[str]]:
    """The end and the lists of the first of these phrases that stands here, or else of the plain word."""
    ahead = ""
    for phrase, lists, is_whole, ends_in_letter in rows:
        stop = start + len(phrase)
        if not is_whole:
            ahead = ahead or fold(text[start:stop]).replace("\xa0", " ")
            if not ahead.startswith(phrase) or (ends_in_letter and _LETTER.match(text, stop)):
                continue
        return stop, lists
    return end, _NO_LISTS
