"""Word's formats that write a number in the words of the text's language."""

from __future__ import annotations

from collections.abc import Callable

from ooxml_numbering.language.files import DEFAULT_LANGUAGE, Language, code_of, packaged_languages
from ooxml_numbering.language.spelling import speller

LARGEST = 999_999
SERIES = {"ordinal": "figures", "cardinalText": "cardinal", "ordinalText": "ordinal"}
"""For each format, the series under ``_numbers`` in a language's file."""

# ECMA-376 defines these formats by their first ten values, whatever the language of the text.
FIRST_TEN = {
    "hindiCounting": "एक दो तीन चार पाँच छः सात आठ नौ दस".split(),
    "thaiCounting": "หนึ่ง สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ".split(),
    "vietnameseCounting": "một hai ba bốn năm sáu bảy tám chín mười".split(),
}


def language_code(tag: str | None) -> str:
    return (tag or DEFAULT_LANGUAGE).partition("-")[0].lower()


def language_of(tag: str | None) -> Language | None:
    return packaged_languages().get(code_of(tag or DEFAULT_LANGUAGE) or "")


def writer(name: str, tag: str | None) -> Callable[[int], str]:
    """The function for one of ``SERIES``. English stands in for a language that lacks the series."""
    series, language = SERIES[name], language_of(tag)
    if language is None or series not in language.numbers:
        language = packaged_languages()[DEFAULT_LANGUAGE]
    spell = speller(language).spell
    if name == "ordinal":
        return lambda value: spell(series, value) or str(value)
    return lambda value: ((value <= LARGEST and spell(series, value)) or str(value)).capitalize()


def dollars(value: int) -> str:
    spell = speller(packaged_languages()[DEFAULT_LANGUAGE]).spell
    return (value <= LARGEST and spell("dollars", value)) or str(value)
