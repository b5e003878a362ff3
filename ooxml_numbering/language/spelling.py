"""Write a number in words, by the rules under ``_numbers`` in a language's file.

A series is a list of rules such as ``"20: twenty[-{>}]"``, each for the values from its own up to the next rule's.
docs/languages.md gives the notation, which is a small part of ICU's rule-based number formats.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ooxml_numbering.language.files import Language

_START = attrgetter("start")
_RULE = re.compile(r"(?:(\d+)(?:/(\d+))?: )?(.*)")
_OPTIONAL = re.compile(r"\[([^|\]]*)\|?([^\]]*)\]")
_SLOT = re.compile(r"\{([<>=#])([^}]*)\}")


class _Rule(NamedTuple):
    start: int
    divisor: int
    end: float
    """The first value for which it has no words."""
    pieces: tuple[list[str], list[str]]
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
        rule = rules[bisect_right(rules, value, key=_START) - 1]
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
        yield _Rule(
            start, divisor, end, (_SLOT.split(_OPTIONAL.sub(r"\2", text)), _SLOT.split(_OPTIONAL.sub(r"\1", text)))
        )


@cache
def speller(language: Language) -> Speller:
    return Speller(language.numbers)
