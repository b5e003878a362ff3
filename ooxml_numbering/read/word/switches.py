"""The general formatting switch ``\\*`` (ECMA-376 Part 1, 17.16.4.3)."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ooxml_numbering.numbers.numerals import format_number

_BY_CASE = {"roman": "Roman", "alphabetic": "Letter"}
_NUMBER_FORMATS = {
    "arabic": "decimal",
    "arabicdash": "numberInDash",
    "cardtext": "cardinalText",
    "ordinal": "ordinal",
    "ordtext": "ordinalText",
    "hex": "hex",
    "hebrew1": "hebrew1",
    "hebrew2": "hebrew2",
    "arabicabjad": "arabicAbjad",
    "arabicalpha": "arabicAlpha",
    "circlenum": "decimalEnclosedCircle",
    "dollartext": "dollarText",
    "aiueo": "aiueoFullWidth",
    "iroha": "irohaFullWidth",
    "chinesenum1": "chineseCounting",
    "chinesenum3": "chineseCountingThousand",
    "dbchar": "decimalFullWidth",
    "sbchar": "decimal",
    "gb1": "decimalEnclosedFullstop",
    "gb2": "decimalEnclosedParen",
    "gb3": "decimalEnclosedCircleChinese",
    "gb4": "ideographEnclosedCircle",
    "zodiac1": "ideographTraditional",
    "zodiac2": "ideographZodiac",
    "zodiac3": "ideographZodiacTraditional",
    "chosung": "chosung",
    "ganada": "ganada",
    "hindiarabic": "hindiNumbers",
    "thaiarabic": "thaiNumbers",
    "thailetter": "thaiLetters",
}
_CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "firstcap": lambda text: text[:1].upper() + text[1:],
    "caps": lambda text: " ".join(word[:1].upper() + word[1:] for word in text.split(" ")),
}
_NO_EFFECT = ("mergeformat", "charformat", "mergeformatinet")
_LONGEST_NUMBER = 9


def number_format(written: str) -> str | None:
    """The list format that a switch's argument stands for, if it is one for numbers."""
    name = written.lower()
    if name in _BY_CASE:
        return ("upper" if written[0].isupper() else "lower") + _BY_CASE[name]
    return _NUMBER_FORMATS.get(name)


def formatted(text: str, formats: Iterable[str]) -> str | None:
    """The text with these switches applied in turn, or ``None`` if one of them is unknown."""
    for written in formats:
        name = written.lower()
        if name in _CASES:
            text = _CASES[name](text)
        elif as_list := number_format(written):
            if text.isdecimal() and len(text) <= _LONGEST_NUMBER:
                text = format_number(int(text), as_list)
            text = text.lower() if name.endswith("text") else text
        elif name not in _NO_EFFECT:
            return None
    return text


def depends_on_language(formats: Iterable[str]) -> bool:
    """Whether the result is spelled in the language of the field's own run, which is not read."""
    return any(name.lower() in ("cardtext", "ordtext", "ordinal", "dollartext") for name in formats)
