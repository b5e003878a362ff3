"""Write numbers in Word's number formats (ECMA-376 Part 1, 17.18.59)."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial

from ooxml_numbering.language.files import DEFAULT_LANGUAGE, Language, code_of, packaged_languages
from ooxml_numbering.language.number_words import speller
from ooxml_numbering.numbers.numerals import east_asian, hebrew, letters, roman

Formatter = Callable[[int], str]

CUSTOM = "custom:"
"""A custom format's name is this prefix and its ``w:format``, such as ``001, 002, 003, ...``."""

_LARGEST_IN_WORDS = 999_999
_SERIES = {"ordinal": "figures", "cardinalText": "cardinal", "ordinalText": "ordinal"}
"""For each format in the words of the text's language, the series under ``_numbers`` in a language's file."""
IN_WORDS = frozenset(_SERIES)
# ECMA-376 defines these formats by their first ten values, whatever the language of the text.
_FIRST_TEN = {
    "hindiCounting": "एक दो तीन चार पाँच छः सात आठ नौ दस".split(),
    "thaiCounting": "หนึ่ง สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ".split(),
    "vietnameseCounting": "một hai ba bốn năm sáu bảy tám chín mười".split(),
}
_NON_JOINER = "\u200c"


def _digits_from(zero: int) -> Formatter:
    return partial(east_asian.by_digit, "".join(map(chr, range(zero, zero + 10))))


_FORMATS: dict[str, Formatter] = {
    "decimal": str,
    "decimalHalfWidth": str,
    "bahtText": str,
    "decimalZero": "{:02}".format,
    "hex": "{:X}".format,
    "numberInDash": "- {} -".format,
    "none": lambda value: "",
    "bullet": lambda value: "",
    "upperRoman": roman.to_roman,
    "lowerRoman": lambda value: roman.to_roman(value).lower(),
    "hebrew1": hebrew.to_numeral,
    "hebrew2": hebrew.to_letters,
    "decimalFullWidth": _digits_from(0xFF10),
    "decimalFullWidth2": _digits_from(0xFF10),
    "thaiNumbers": _digits_from(0x0E50),
    "hindiNumbers": _digits_from(0x0966),
    "dollarText": lambda value: _in_words("dollars", None)(value),
    **east_asian.FORMATS,
    **{name: partial(letters.repeating, alphabet) for name, alphabet in letters.REPEATING.items()},
    **{name: partial(letters.cycling, alphabet) for name, alphabet in letters.CYCLING.items()},
    **{name: partial(letters.bounded, alphabet) for name, alphabet in (letters.BOUNDED | _FIRST_TEN).items()},
    "arabicAlpha": lambda value: letters.repeating(letters.REPEATING["arabicAlpha"], value) + _NON_JOINER,
}

_CERTAIN_UP_TO = {"chicago": 116, "ganada": 14, "chosung": 14, "dollarText": -1, "koreanLegal": 99}
_CERTAIN_UP_TO |= dict.fromkeys(_FIRST_TEN, 10) | dict.fromkeys(("upperRoman", "lowerRoman"), roman.LARGEST)
_CERTAIN_UP_TO |= dict.fromkeys(("cardinalText", "ordinalText"), _LARGEST_IN_WORDS)
_CUSTOM_SEQUENCES: dict[tuple[str, ...], tuple[Formatter, int]] = {
    ("α", "β"): (letters.greek, letters.LARGEST_GREEK),
    ("Α", "Β"): (lambda value: letters.greek(value).upper(), letters.LARGEST_GREEK),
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


@lru_cache(maxsize=256)
def formatter(name: str, language: str | None = None) -> Formatter:
    """The function that writes a value in this format. Unknown formats and negative values come out in decimal."""
    spell = _spelling(name, language) or str
    if spell is str or name in ("none", "bullet"):
        return spell
    return lru_cache(maxsize=256)(lambda value: spell(value) if value >= 0 else str(value))


def format_number(value: int, name: str, language: str | None = None) -> str:
    return formatter(name, language)(value)


def is_known(name: str) -> bool:
    return name in _FORMATS or _spelling(name, None) is not None


def certain_values(name: str, language: str | None = None) -> range:
    """The values for which the sources agree on what Word shows."""
    if name in ("none", "bullet"):
        return range(-_UNBOUNDED, _UNBOUNDED)
    written_in = language_of(language)
    is_in_word = is_known(name) and letters.OWN_ALPHABET not in name
    if not is_in_word or (name in IN_WORDS and not (written_in and written_in.spelled_as_in_word)):
        return range(0)
    if name.startswith(CUSTOM) and (sequence := _CUSTOM_SEQUENCES.get(_items(name))):
        return range(1, sequence[1] + 1)
    last = _CERTAIN_UP_TO.get(name, _UNBOUNDED)
    if name.endswith("Letter") and written_in and any(each.partition("z")[2] for each in written_in.alphabets):
        last = 26  # ECMA-376 lets the language add letters: æ, ø, å
    return range(1 if name in _DISPUTED_AT_ZERO else 0, last + 1)


def language_of(tag: str | None) -> Language | None:
    return packaged_languages().get(code_of(tag or DEFAULT_LANGUAGE) or "")


def _in_words(series: str, language: Language | None) -> Formatter:
    """English stands in for a language that lacks the series."""
    if language is None or series not in language.numbers:
        language = packaged_languages()[DEFAULT_LANGUAGE]
    spell, largest = speller(language).spell, _UNBOUNDED if series == "figures" else _LARGEST_IN_WORDS
    return lambda value: (value <= largest and spell(series, value)) or str(value)


def _spelling(name: str, language: str | None) -> Formatter | None:
    if name in IN_WORDS:
        write = _in_words(_SERIES[name], language_of(language))
        return write if name == "ordinal" else lambda value: write(value).capitalize()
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
