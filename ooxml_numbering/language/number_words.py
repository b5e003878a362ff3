"""Read the numbers that labels and references write in words: "Twenty-First", "DÉCIMO TERCERA"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ooxml_numbering.language.files import Language
from ooxml_numbering.language.letter_case import bare
from ooxml_numbering.language.spelling import speller

LARGEST = 100
_MOST_WORDS = 4  # quatre-vingt-dix-neuf
_MARKS = r"\u0300-\u036f\u064b-\u0655\u0900-\u0963\u0980-\u0eff\u1000-\u103f\u1780-\u17d3\u200c"
WORD = rf"[^\W\d_](?:[^\W\d_]++|(?!\d)[{_MARKS}]|['’ʼ](?=[^\W\d_]))*+"
"""A regular expression for one word, with its vowel signs and inner apostrophes."""
_NEXT_WORD = re.compile(rf"(?:[‑-]|[ \xa0]{{0,3}})({WORD})")
_NOT_SOUNDED = re.compile(r"[\s‑\-'’ʼ\u200c]")


class Spelled(NamedTuple):
    """A number in words, and the series to which it belongs."""

    words: str
    value: int
    language: Language
    series: str

    @property
    def is_ordinal(self) -> bool:
        return self.series.startswith("ordinal")

    def sibling(self, value: int) -> str:
        """Another value in the same language and gender, in lower case; in digits if it has no words."""
        return speller(self.language).spell(self.series, value) or str(value)


class NumberWords:
    """The numbers up to a hundred, in some languages. Case, accents, spaces and hyphens make no difference."""

    def __init__(self, languages: Sequence[Language]) -> None:
        self._languages = languages

    def read(self, words: str) -> Spelled | None:
        key = sound(words)
        return next((table[key] for table in map(spelled_numbers, self._languages) if key in table), None)

    def ordinal_openers(self) -> set[str]:
        """The ``sound`` of each word with which an ordinal can start."""
        return {opener for language in self._languages for opener in _openers(language, "ordinal")}

    def end_of(self, text: str, position: int) -> int | None:
        """Where the longest number in words that starts at this position ends."""
        end, at = None, position
        for _ in range(_MOST_WORDS):
            word = _NEXT_WORD.match(text, at)
            if word is None:
                break
            if at == position and not any(sound(word[1]) in _openers(each, "") for each in self._languages):
                break
            at = word.end()
            if self.read(text[position:at]):
                end = at
        return end


@lru_cache(maxsize=4096)
def sound(words: str) -> str:
    """What the spellings of one number share."""
    return _NOT_SOUNDED.sub("", bare(words))


@cache
def _openers(language: Language, series: str) -> frozenset[str]:
    """The first words of the numbers whose series' names start so. A number may also be written as one word."""
    return frozenset(
        opener
        for key, spelled in spelled_numbers(language).items()
        if spelled.series.startswith(series)
        for opener in (key, sound(re.split("[ -]", spelled.words)[0]))
    )


@cache
def spelled_numbers(language: Language) -> dict[str, Spelled]:
    """By ``sound``. Of two series with one word, the earlier in the file has it."""
    table: dict[str, Spelled] = {}
    for series in language.numbers:
        for value in range(1, LARGEST + 1) if series.startswith(("cardinal", "ordinal")) else ():
            if words := speller(language).spell(series, value):
                table.setdefault(sound(words), Spelled(words, value, language, series))
    return table
