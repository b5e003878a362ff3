"""Write and read numbers in words, such as "Twenty-First", by the rules under ``_numbers`` in a language's file.

A series is a list of rules such as ``"20: twenty[-{>}]"``, each for the values from its own up to the next rule's.
docs/development.md gives the notation, which is a small part of ICU's rule-based number formats.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from ooxml_numbering.language.files import Language
from ooxml_numbering.language.letter_case import bare

LARGEST = 100
_MOST_WORDS = 4  # quatre-vingt-dix-neuf
_MARKS = r"\u0300-\u036f\u064b-\u0655\u0900-\u0963\u0980-\u0eff\u1000-\u103f\u1780-\u17d3\u200c"
WORD = rf"[^\W\d_](?:[^\W\d_]++|(?!\d)[{_MARKS}]|['’ʼ](?=[^\W\d_]))*+"
"""A regular expression for one word, with its vowel signs and inner apostrophes."""
_NEXT_WORD = re.compile(rf"(?:[‑-]|[ \xa0]{{0,3}})({WORD})")
_NOT_SOUNDED = re.compile(r"[\s‑\-'’ʼ\u200c]")
_RULE = re.compile(r"(?:(\d+)(?:/(\d+))?: )?(.*)")
_OPTIONAL = re.compile(r"\[([^|\]]*)\|?([^\]]*)\]")
_SLOT = re.compile(r"\{([<>=#])([^}]*)\}")


class _Rule(NamedTuple):
    start: int
    divisor: int
    end: float
    """The first value for which it has no words."""
    pieces: list[list[str]]
    """Without a remainder, and with one: words, then the sign and the series of a slot, then words again."""


class Speller:
    """The series of one language, by name: ``cardinal``, ``ordinal``, ``ordinal feminine``."""

    def __init__(self, series: Mapping[str, Sequence[str]]) -> None:
        self._series = {name: list(_rules(written)) for name, written in series.items()}
        self._spell = lru_cache(maxsize=2048)(self._apply)

    def spell(self, name: str, value: int) -> str | None:
        """``None`` where the series is absent, or does not reach the value."""
        try:
            return self._spell(name, value)
        except LookupError:
            return None

    def _apply(self, name: str, value: int) -> str:
        rules = self._series[name]
        rule = rules[bisect_right(rules, value, key=lambda each: each.start) - 1]
        if value < rule.start or (rule is rules[-1] and value >= rule.end):
            raise LookupError(value)
        quotient, rest = divmod(value, rule.divisor)
        pieces = rule.pieces[rest > 0]
        words = pieces[0]
        for at in range(1, len(pieces), 3):
            sign, series, after = pieces[at : at + 3]
            part = quotient if sign == "<" else rest if sign == ">" else value
            words += (str(value) if sign == "#" else self._spell(series or name, part)) + after
        return words


def _rules(written: Sequence[str]) -> Iterator[_Rule]:
    start = -1
    for first, given_divisor, text in (_RULE.findall(each)[0] for each in written):
        start = int(first) if first else start + 1
        divisor = int(given_divisor) if given_divisor else 10 ** (len(str(start)) - 1)
        signs = {sign for sign, _ in _SLOT.findall(text)}
        end = inf if signs - {">"} else start + (divisor if signs else 1)
        yield _Rule(start, divisor, end, [_SLOT.split(_OPTIONAL.sub(group, text)) for group in (r"\2", r"\1")])


@cache
def speller(language: Language) -> Speller:
    return Speller(language.numbers)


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
            if not word or (at == position and all(sound(word[1]) not in _openers(own, "") for own in self._languages)):
                break
            at = word.end()
            end = at if self.read(text[position:at]) else end
        return end


@lru_cache(maxsize=4096)
def sound(words: str) -> str:
    """What the spellings of one number share."""
    return _NOT_SOUNDED.sub("", bare(words))


@cache
def _openers(language: Language, series: str) -> frozenset[str]:
    """The first words of the numbers whose series' names start so. A number may also be written as one word."""
    numbers = [spelled.words for spelled in spelled_numbers(language).values() if spelled.series.startswith(series)]
    return frozenset(map(sound, [*numbers, *(re.split("[ -]", words)[0] for words in numbers)]))


@cache
def spelled_numbers(language: Language) -> dict[str, Spelled]:
    """By ``sound``. Of two series with one word, the earlier in the file has it."""
    table: dict[str, Spelled] = {}
    for series in language.numbers:
        for value in range(1, LARGEST + 1) if series.startswith(("cardinal", "ordinal")) else ():
            if words := speller(language).spell(series, value):
                table.setdefault(sound(words), Spelled(words, value, language, series))
    return table
