"""Read an amount in words, of any size: "One Million Two Hundred Thousand", "zweihundertfünfzig"."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ooxml_numbering.language.number_words import sound, spelled_numbers
from ooxml_numbering.language.vocabulary import Vocabulary

_HUNDRED, _THOUSAND = 100, 1000
_LONGEST = 120


class Amounts:
    """The number words of one vocabulary. Words are given by their ``sound``."""

    def __init__(self, vocabulary: Vocabulary, *, ordinals: bool = False) -> None:
        self.joiners = frozenset(map(sound, vocabulary["number_joiner"]))
        self._values = dict.fromkeys(self.joiners, 0)
        self._pieces: set[str] = set()  # "belas" is no number, but "dua belas" is
        for language in reversed(vocabulary.files):
            for key, spelled in spelled_numbers(language).items():
                if ordinals or not spelled.is_ordinal:
                    self._values[key] = spelled.value
                    self._pieces.update(map(sound, re.split("[ -]", spelled.words)))
            self._values.update((sound(word), value) for word, value in language.number_words.items())
        self._longest = max(map(len, self._values), default=0)

    def is_number_word(self, word: str) -> bool:
        return (word in self._pieces and word not in self.joiners) or any(self._cut(word) or ())

    def resembles_one(self, word: str) -> bool:
        """Whether it may be a misspelt number word, or a form that the language's file lacks."""
        return len(word) > 3 and any(key.startswith(word[:3]) for key in self._values)

    def read(self, words: Iterable[str]) -> list[int]:
        """The amounts that the words spell, one after another: "one or two" has two. None if they spell nothing."""
        return list(_sums(filter(None, self._cut("".join(words)) or ())))

    def _cut(self, text: str) -> list[int] | None:
        """The values of the known words of which the text is made, taking the longest words that will do."""
        if len(text) > _LONGEST:
            return None
        rests: dict[int, list[int]] = {len(text): []}
        for start in reversed(range(len(text))):
            ends = (end for end in range(min(len(text), start + self._longest), start, -1) if end in rests)
            if end := next((end for end in ends if text[start:end] in self._values), None):
                rests[start] = [self._values[text[start:end]], *rests[end]]
        return rests.get(0)


def _sums(values: Iterable[int]) -> Iterator[int]:
    total = group = scale = 0  # the group is what is not yet multiplied by a thousand or more
    for value in values:
        if value >= _THOUSAND:
            total = (total + group or 1) * value if value > scale else total + (group or 1) * value
            group, scale = 0, max(scale, value)
        elif value == _HUNDRED and 0 < group < _HUNDRED:
            group *= value
        elif not group or (value < _HUNDRED and not group % _HUNDRED) or (value < 10 and not group % 10):
            group += value
        else:
            yield total + group
            total, group, scale = 0, value, 0
    if total or group:
        yield total + group


amounts_of = lru_cache(maxsize=16)(Amounts)
