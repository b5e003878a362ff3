"""The table of Word's number formats."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ooxml_numbering.numbers.numerals import east_asian, greek, hebrew, letters, roman, words

Formatter = Callable[[int], str]

CUSTOM = "custom:"
"""A custom format's name is this prefix and its ``w:format``, such as ``001, 002, 003, ...``."""
LARGEST_ROMAN = 32_767
"""Word's largest start value. Larger Roman numerals are shown in decimal, so that no label grows without bound."""

IN_WORDS = frozenset(words.SERIES)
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
    "dollarText": words.dollars,
    **east_asian.FORMATS,
    **{name: partial(letters.repeating, alphabet) for name, alphabet in letters.REPEATING.items()},
    **{name: partial(letters.cycling, alphabet) for name, alphabet in letters.CYCLING.items()},
    **{name: partial(letters.bounded, alphabet) for name, alphabet in (letters.BOUNDED | words.FIRST_TEN).items()},
    "arabicAlpha": lambda value: letters.repeating(letters.REPEATING["arabicAlpha"], value) + _NON_JOINER,
}

_CERTAIN_UP_TO = {"chicago": 116, "ganada": 14, "chosung": 14, "dollarText": -1, "koreanLegal": 99}
_CERTAIN_UP_TO |= dict.fromkeys(words.FIRST_TEN, 10) | dict.fromkeys(("upperRoman", "lowerRoman"), LARGEST_ROMAN)
_CERTAIN_UP_TO |= dict.fromkeys(("cardinalText", "ordinalText"), words.LARGEST)
_CUSTOM_SEQUENCES: dict[tuple[str, ...], tuple[Formatter, int]] = {
    ("α", "β"): (greek.to_numeral, greek.LARGEST_CERTAIN),
    ("Α", "Β"): (lambda value: greek.to_numeral(value).upper(), greek.LARGEST_CERTAIN),
    ("a", "ç"): (partial(letters.repeating, letters.TURKISH), 8),
    ("A", "Ç"): (partial(letters.repeating, letters.TURKISH.replace("i", "İ").upper()), 8),
    ("а", "й"): (partial(letters.repeating, letters.BULGARIAN), 9),
    ("А", "Й"): (partial(letters.repeating, letters.BULGARIAN.upper()), 9),
}
"""By its first two items, each sequence of [MS-DOCX] 2.4 and the last value that is certain.

The Turkish and Bulgarian ones are certain only as far as every way of lettering in that language agrees.
"""
_DISPUTED_AT_ZERO = frozenset({*letters.REPEATING, "upperRoman", "lowerRoman"})
_UNBOUNDED = 2**40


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
    written_in = words.language_of(language)
    is_in_word = is_known(name) and letters.OWN_ALPHABET not in name
    if not is_in_word or (name in IN_WORDS and not (written_in and written_in.spelled_as_in_word)):
        return range(0)
    if name.startswith(CUSTOM) and (sequence := _CUSTOM_SEQUENCES.get(_items(name))):
        return range(1, sequence[1] + 1)
    last = _CERTAIN_UP_TO.get(name, _UNBOUNDED)
    if name.endswith("Letter") and written_in and any(letters.partition("z")[2] for letters in written_in.alphabets):
        last = 26  # ECMA-376 lets the language add letters: æ, ø, å
    return range(1 if name in _DISPUTED_AT_ZERO else 0, last + 1)


def _spelling(name: str, language: str | None) -> Formatter | None:
    if name in IN_WORDS:
        return words.writer(name, language)
    if name.startswith(CUSTOM):
        first = _items(name)[0]
        if first.isdecimal() and len(first) < 10:
            return lambda value: str(value).zfill(len(first))
        sequence = _CUSTOM_SEQUENCES.get(_items(name))
        return sequence[0] if sequence else None
    alphabet, is_own, _ = name.partition(letters.OWN_ALPHABET)
    return partial(letters.repeating, alphabet) if alphabet and is_own else _FORMATS.get(name)


def _items(name: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in name.removeprefix(CUSTOM).split(",")[:2])
