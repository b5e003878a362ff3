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
}
_CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "firstcap": lambda text: text[:1].upper() + text[1:],
    "caps": lambda text: " ".join(word[:1].upper() + word[1:] for word in text.split(" ")),
}
_NO_EFFECT = ("mergeformat", "charformat", "mergeformatinet")
_LONGEST_NUMBER = 9


def formatted(text: str, formats: Iterable[str]) -> str | None:
    """The text with these switches applied in turn, or ``None`` if one of them is unknown."""
    for written in formats:
        name = written.lower()
        if name in _CASES:
            text = _CASES[name](text)
        elif name in _BY_CASE or name in _NUMBER_FORMATS:
            if text.isdecimal() and len(text) <= _LONGEST_NUMBER:
                case = "upper" if written[0].isupper() else "lower"
                text = format_number(int(text), _NUMBER_FORMATS.get(name) or case + _BY_CASE[name])
                text = text.lower() if name.endswith("text") else text
        elif name not in _NO_EFFECT:
            return None
    return text


def depends_on_language(formats: Iterable[str]) -> bool:
    """Whether the result is spelled in the language of the field's own run, which is not read."""
    return any(name.lower() in ("cardtext", "ordtext", "ordinal") for name in formats)
