"""The table of Word's number formats."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ooxml_numbering.numbers.numerals import east_asian, hebrew, letters, roman, words

Formatter = Callable[[int], str]

CUSTOM = "custom:"
"""A custom format's name is this prefix and its ``w:format``, such as ``001, 002, 003, ...``."""
LARGEST_ROMAN = 32_767
"""Word's largest start value. Larger Roman numerals are shown in decimal, so that no label grows without bound."""

IN_WORDS = frozenset({"ordinal", "cardinalText", "ordinalText"})
_NON_JOINER = "\u200c"


def _digits_from(zero: int) -> Formatter:
    return partial(east_asian.by_digit, "".join(map(chr, range(zero, zero + 10))))


def _roman(value: int) -> str:
    return roman.to_roman(value) if value <= LARGEST_ROMAN else str(value)


_FORMATS: dict[str, Formatter] = {
    "decimal": str,
    "decimalHalfWidth": str,
    "bahtText": str,
    "decimalZero": "{:02}".format,
    "hex": "{:X}".format,
    "numberInDash": "- {} -".format,
    "none": lambda value: "",
    "bullet": lambda value: "",
    "upperRoman": _roman,
    "lowerRoman": lambda value: _roman(value).lower(),
    "hebrew1": hebrew.to_numeral,
    "hebrew2": hebrew.to_letters,
    "decimalFullWidth": _digits_from(0xFF10),
    "decimalFullWidth2": _digits_from(0xFF10),
    "thaiNumbers": _digits_from(0x0E50),
    "hindiNumbers": _digits_from(0x0966),
    "dollarText": lambda value: f"{words.in_words(words.LANGUAGES['en'].cardinal, value).lower()} and 00/100",
    **east_asian.FORMATS,
    **{name: partial(letters.repeating, alphabet) for name, alphabet in letters.REPEATING.items()},
    **{name: partial(letters.cycling, alphabet) for name, alphabet in letters.CYCLING.items()},
    **{name: partial(letters.bounded, alphabet) for name, alphabet in (letters.BOUNDED | words.FIRST_TEN).items()},
    "arabicAlpha": lambda value: letters.repeating(letters.REPEATING["arabicAlpha"], value) + _NON_JOINER,
}

_CERTAIN_UP_TO = {"chicago": 116, "ganada": 14, "chosung": 14, "dollarText": -1, "koreanLegal": 99}
_CERTAIN_UP_TO |= dict.fromkeys(words.FIRST_TEN, 10) | dict.fromkeys(("upperRoman", "lowerRoman"), LARGEST_ROMAN)
_CERTAIN_UP_TO |= dict.fromkeys(("cardinalText", "ordinalText"), words.LARGEST)
_DISPUTED_AT_ZERO = frozenset({*letters.REPEATING, "upperRoman", "lowerRoman"})
_UNBOUNDED = 2**40
_LETTERS_AFTER_Z = frozenset({"da", "fi", "nb", "nn", "no", "sv"})


def formatter(name: str, language: str | None = None) -> Formatter:
    """The function that writes a value in this format. Unknown formats and negative values come out in decimal."""
    spell = _spelling(name, language) or str
    if spell is str or name in ("none", "bullet"):
        return spell
    return lambda value: spell(value) if value >= 0 else str(value)


def format_number(value: int, name: str, language: str | None = None) -> str:
    return formatter(name, language)(value)


def is_known(name: str) -> bool:
    return name in _FORMATS or _spelling(name, None) is not None


def certain_values(name: str, language: str | None = None) -> range:
    """The values for which the sources agree on what Word shows."""
    if name in ("none", "bullet"):
        return range(-_UNBOUNDED, _UNBOUNDED)
    tongue = words.language_code(language)
    if not is_known(name) or (name in IN_WORDS and tongue not in words.LANGUAGES):
        return range(0)
    last = _CERTAIN_UP_TO.get(name, _UNBOUNDED)
    if name.endswith("Letter") and tongue in _LETTERS_AFTER_Z:  # ECMA-376 lets the language add letters: æ, ø, å
        last = 26
    return range(1 if name in _DISPUTED_AT_ZERO else 0, last + 1)


def _spelling(name: str, language: str | None) -> Formatter | None:
    if name in IN_WORDS:
        tongue = words.LANGUAGES.get(words.language_code(language), words.LANGUAGES["en"])
        if name == "ordinal":
            return lambda value: f"{value}{tongue.ending(value)}"
        return partial(words.in_words, tongue.cardinal if name == "cardinalText" else tongue.ordinal)
    if name.startswith(CUSTOM):
        first = name.removeprefix(CUSTOM).partition(",")[0].strip()
        if first.isdecimal() and len(first) < 10:
            return lambda value: str(value).zfill(len(first))
        alphabet = {"α": letters.GREEK, "Α": letters.GREEK.upper()}.get(first)
        return partial(letters.repeating, alphabet) if alphabet else None
    return _FORMATS.get(name)
