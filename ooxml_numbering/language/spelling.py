"""Write a number in words, by the rules under ``_numbers`` in a language's file.

A series is a list of rules such as ``"20: twenty[-{>}]"``, each for the values from its own up to the next rule's.
docs/languages.md gives the notation, which is a small part of ICU's rule-based number formats.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache

from ooxml_numbering.language.files import Language

_RULE = re.compile(r"(?:(\d+)(?:/(\d+))?: )?(.*)")
_OPTIONAL = re.compile(r"\[([^|\]]*)\|?([^\]]*)\]")
_SLOT = re.compile(r"\{([<>=])([^}]*)\}")


class _Series:
    def __init__(self, rules: Sequence[str]) -> None:
        self.starts: list[int] = []
        self.rules: list[tuple[int, str]] = []
        """The divisor and the text of each."""
        for written in rules:
            ((first, divisor, text), *_) = _RULE.findall(written)
            start = int(first) if first else self.starts[-1] + 1 if self.starts else 0
            self.starts.append(start)
            self.rules.append((int(divisor) if divisor else 10 ** (len(str(start)) - 1), text))


class Speller:
    """The series of one language, by name: ``cardinal``, ``ordinal``, ``ordinal feminine``."""

    def __init__(self, series: Mapping[str, Sequence[str]]) -> None:
        self._series = {name: _Series(rules) for name, rules in series.items()}

    def spell(self, name: str, value: int) -> str | None:
        """``None`` where the series is absent, or does not reach the value."""
        try:
            return self._spell(name, value)
        except LookupError:
            return None

    def _spell(self, name: str, value: int) -> str:
        series = self._series[name]
        place = bisect_right(series.starts, value) - 1
        divisor, text = series.rules[place]
        quotient, rest = divmod(value, divisor)
        is_endless = place + 1 < len(series.starts) or any(slot in text for slot in ("{<", "{=", "{#"))
        if place < 0 or not (is_endless or value < series.starts[place] + (divisor if "{>" in text else 1)):
            raise LookupError(value)
        parts = {"<": quotient, ">": rest, "=": value}
        text = _OPTIONAL.sub(lambda choice: choice[1 if rest else 2], text).replace("{#}", str(value))
        return _SLOT.sub(lambda slot: self._spell(slot[2] or name, parts[slot[1]]), text)


@cache
def speller(language: Language) -> Speller:
    return Speller(language.numbers)
