"""Numbers in words, and ordinal endings, in English, German, French and Spanish."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

LARGEST = 999_999

_ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_ENGLISH_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()
_ENGLISH_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth",
}  # fmt: skip
_GERMAN = (
    "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn "
    "siebzehn achtzehn neunzehn"
).split()
_GERMAN_TENS = "- - zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig".split()
_GERMAN_ORDINALS = {1: "erste", 3: "dritte", 7: "siebte", 8: "achte"}
_FRENCH = (
    "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept "
    "dix-huit dix-neuf"
).split()
_FRENCH_TENS = "- - vingt trente quarante cinquante soixante soixante quatre-vingt quatre-vingt".split()
_SPANISH = (
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis "
    "diecisiete dieciocho diecinueve veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis "
    "veintisiete veintiocho veintinueve"
).split()
_SPANISH_TENS = "- - - treinta cuarenta cincuenta sesenta setenta ochenta noventa".split()
_SPANISH_HUNDREDS = (
    "- ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos".split()
)
_SPANISH_ORDINALS = (
    "- primero segundo tercero cuarto quinto sexto séptimo octavo noveno".split(),
    "- décimo vigésimo trigésimo cuadragésimo quincuagésimo sexagésimo septuagésimo octogésimo nonagésimo".split(),
    (
        "- centésimo ducentésimo tricentésimo cuadringentésimo quingentésimo sexcentésimo septingentésimo "
        "octingentésimo noningentésimo"
    ).split(),
)


def _english(value: int) -> str:
    if value < 20:
        return _ENGLISH[value]
    if value < 100:
        return _ENGLISH_TENS[value // 10] + (f"-{_ENGLISH[value % 10]}" if value % 10 else "")
    unit, name = (1000, "thousand") if value >= 1000 else (100, "hundred")
    return f"{_english(value // unit)} {name}" + (f" {_english(value % unit)}" if value % unit else "")


def _english_ordinal(value: int) -> str:
    words = _english(value)
    cut = max(words.rfind(" "), words.rfind("-")) + 1
    last = words[cut:]
    return words[:cut] + _ENGLISH_ORDINALS.get(last, last[:-1] + "ieth" if last.endswith("y") else last + "th")


def _english_ending(value: int) -> str:
    return "th" if 11 <= value % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")


def _german(value: int) -> str:
    if value < 20:
        return _GERMAN[value]
    if value < 100:
        return (f"{_german_stem(value % 10)}und" if value % 10 else "") + _GERMAN_TENS[value // 10]
    unit, name = (1000, "tausend") if value >= 1000 else (100, "hundert")
    return _german_stem(value // unit) + name + (_german(value % unit) if value % unit else "")


def _german_stem(value: int) -> str:
    return _german(value).replace("eins", "ein") if value % 100 == 1 else _german(value)


def _german_ordinal(value: int) -> str:
    rest = value % 100
    if rest >= 20 or (value and not rest):
        return _german(value) + "ste"
    return (_german(value - rest) if value > rest else "") + _GERMAN_ORDINALS.get(rest, _GERMAN[rest] + "te")


def _french(value: int, *, plural: bool = True) -> str:
    """``plural`` allows the s of quatre-vingts and deux cents, which is dropped before mille and in ordinals."""
    if value < 20:
        return _FRENCH[value]
    if value < 100:
        rest = value % 20 if value >= 60 else value % 10
        tens = _FRENCH_TENS[value // 10]
        if not rest:
            return tens + ("s" if value == 80 and plural else "")
        return tens + (" et " if rest in (1, 11) and value < 80 else "-") + _FRENCH[rest]
    unit, name = (1000, "mille") if value >= 1000 else (100, "cent")
    count, rest = divmod(value, unit)
    head = name if count == 1 else f"{_french(count, plural=False)} {name}"
    if rest:
        return f"{head} {_french(rest, plural=plural)}"
    return head + ("s" if plural and unit == 100 and count > 1 else "")


def _french_ordinal(value: int) -> str:
    if value == 1:
        return "premier"
    words = _french(value, plural=False).removesuffix("e")
    return {"q": words + "u", "f": words[:-1] + "v"}.get(words[-1], words) + "ième"


def _spanish(value: int) -> str:
    if value < 30:
        return _SPANISH[value]
    if value < 100:
        return _SPANISH_TENS[value // 10] + (f" y {_SPANISH[value % 10]}" if value % 10 else "")
    if value == 100:
        return "cien"
    if value < 1000:
        return _SPANISH_HUNDREDS[value // 100] + (f" {_spanish(value % 100)}" if value % 100 else "")
    count, rest = divmod(value, 1000)
    head = "mil" if count == 1 else f"{_spanish(count)} mil".replace("veintiuno", "veintiún").replace("uno ", "un ")
    return head + (f" {_spanish(rest)}" if rest else "")


def _spanish_ordinal(value: int) -> str:
    if value in (0, 11, 12):
        return {0: "cero", 11: "undécimo", 12: "duodécimo"}[value]
    thousands = value // 1000
    words = [f"{_spanish(thousands)} milésimo" if thousands > 1 else "milésimo"] if thousands else []
    words += [_SPANISH_ORDINALS[place][digit] for place in (2, 1, 0) if (digit := value // 10**place % 10)]
    return " ".join(words)


class Language(NamedTuple):
    cardinal: Callable[[int], str]
    ordinal: Callable[[int], str]
    ending: Callable[[int], str]


LANGUAGES = {
    "en": Language(_english, _english_ordinal, _english_ending),
    "de": Language(_german, _german_ordinal, lambda value: "."),
    "fr": Language(_french, _french_ordinal, lambda value: "er" if value == 1 else "e"),
    "es": Language(_spanish, _spanish_ordinal, lambda value: "º"),
}

# ECMA-376 lists only the first ten of each.
FIRST_TEN = {
    "hindiCounting": "एक दो तीन चार पाँच छः सात आठ नौ दस".split(),
    "thaiCounting": "หนึ่ง สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ".split(),
    "vietnameseCounting": "một hai ba bốn năm sáu bảy tám chín mười".split(),
}


def language_code(tag: str | None) -> str:
    return (tag or "en").partition("-")[0].lower()


def in_words(spell: Callable[[int], str], value: int) -> str:
    return spell(value).capitalize() if value <= LARGEST else str(value)


def parse_word(text: str) -> tuple[str, int] | None:
    """The format and the value of a number word up to a hundred, in any of the languages."""
    return _word_values().get(text.lower())


@cache
def _word_values() -> dict[str, tuple[str, int]]:
    values: dict[str, tuple[str, int]] = {}
    for language in LANGUAGES.values():
        for value in range(1, 101):
            ordinal = language.ordinal(value)
            values.setdefault(language.cardinal(value), ("cardinalText", value))
            values.setdefault(ordinal, ("ordinalText", value))
            if ordinal.endswith("o"):  # Spanish clauses are feminine: PRIMERA, SEGUNDA
                values.setdefault(" ".join(word[:-1] + "a" for word in ordinal.split()), ("ordinalText", value))
    return values
