"""The number inside a marker, without its word or brackets: match it, read it, and spell its neighbours."""

from __future__ import annotations

import re
from functools import lru_cache

from ooxml_numbering.language.files import DEFAULT_LANGUAGE
from ooxml_numbering.language.letter_case import in_case_of
from ooxml_numbering.language.scripts import ALPHABETS, INSERTIONS, LATIN_TWINS, TYPED_FOR
from ooxml_numbering.language.vocabulary import Vocabulary, load_vocabulary
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.numerals import format_number, letters
from ooxml_numbering.numbers.numerals.east_asian import HAN_SIGNS
from ooxml_numbering.numbers.numerals.reading import HAN_FAMILY, LINKED, SUPERSCRIPTS, fraction_at, read_numeral

# In German "1.1 bis 1.3" is a range.
LATIN_INSERTION = rf"[\s‑-]?(?i:{'|'.join(INSERTIONS)})\b(?! §*\s?\d+(?:\.\d|\s*[(.,;]|$))"
_LETTERING = "".join(sorted(set("".join(ALPHABETS))))
_DIGITS = (
    rf"\d{{1,6}}(?:[A-Z]{{1,2}}(?![^\W\d_])|[{_LETTERING}](?![^\W\d_]|\.[^\W\d_])"
    rf"|[{SUPERSCRIPTS}]{{1,2}}|[º°]?{LATIN_INSERTION})?"
)
_CAPITALS = in_case_of("A", _LETTERING, dotless_i=True)
_EAST_ASIAN = letters.STEMS, *letters.REPEATING["ganada"], *letters.CYCLING["aiueoFullWidth"]
_ONE_LETTER = "Ⅰ-ⅻａ-ｚＡ-Ｚ" + "".join([_LETTERING, _CAPITALS, *TYPED_FOR, *_EAST_ASIAN])
_ROMAN_TWINS = "".join(own for own, latin in LATIN_TWINS.items() if latin in "IVX")
_LETTERS = (
    rf"(?:[IVXL]{{1,7}}|[a-z]){LATIN_INSERTION}|[IVXL]{{1,7}}-[A-Z](?=\s[-–]|\t)|"
    rf"[ivxlc]{{2,9}}|[IVXLC]{{2,9}}|(?=[IVX]*[{_ROMAN_TWINS}])[IVX{_ROMAN_TWINS}]{{2,9}}|[a-z]{{1,3}}|[A-Z]{{1,3}}"
    rf"|{'|'.join(typed for typed in TYPED_FOR if len(typed) > 1)}|(?:[α-ω]{{1,3}}|[Α-Ω]{{1,3}})[΄']?"
    rf"|[א-ת][\"״][א-ת]|[א-ת]{{1,2}}['׳]?|[{HAN_SIGNS}]{{1,7}}|[{_ONE_LETTER}]ـ?"
)
_COMPOUND = (
    rf"(?:{_DIGITS}|[A-Z]\d{{1,3}}|[A-Z]|[IVX]{{2,5}})(?:[.．]{_DIGITS}){{1,8}}"
    r"|\d{1,3}\.[a-z](?=[.)\s])|[a-z]{1,4}\.(?:[a-z]{1,4}|[A-Z])(?=\t)|[A-Z]\d{1,2}"
)
CORE = rf"(?:{_COMPOUND}|{_DIGITS}|{_LETTERS})"
"""A regular expression for a number in digits or letters. ``read_core`` says whether a match is one."""

_COUNTING = ("decimal", "upperRoman", "ordinalText", "cardinalText", HAN_FAMILY)
_COMPONENTS = re.compile(r"[.．:](?![ºª°])|[-‑](?=\d)|(?<=^[A-Z])(?=\d)")


@lru_cache(maxsize=8192)
def read_core(core: str, vocabulary: Vocabulary | None = None) -> tuple[Number, ...]:
    """Every reading of a number such as ``3.2``, ``i``, ``5A`` or ``quinta``, the likeliest first.

    There is none if it is no number. Without a vocabulary, the only words read are English ones.
    """
    vocabulary = vocabulary or load_vocabulary(languages=[DEFAULT_LANGUAGE])
    *outer, last = _COMPONENTS.split(core)
    if outer and last == "0":  # 2.0 is how some documents write the heading above 2.1
        *outer, last = outer
    outer_readings = [read_numeral(component, vocabulary) for component in outer]
    if not all(outer_readings):
        return ()
    inner = tuple([readings[0][1] for readings in outer_readings[1:]])
    # The first component of I.2 is a numeral or a letter.
    prefixes = [(value, *inner) for _, value in outer_readings[0]] if outer else [()]
    readings = read_numeral(last, vocabulary)
    return tuple(Number(family, ordinal, prefix) for prefix in prefixes for family, ordinal in readings)


def in_earlier_numerals(readings: tuple[Number, ...], used: list[str]) -> tuple[Number, ...]:
    """The readings of a heading's number, and then the same count in the numerals that its word has had so far.

    Authors change numerals on the way: "noveno", "10", or 第3条, 第四条. This heading's own are added to ``used``.
    """
    counts = [each for each in readings if each.family in _COUNTING and not each.prefix]
    others = [Number(family, each.ordinal) for each in counts if each.ordinal >= 2 for family in used]
    used += [each.family for each in readings[:1] if each in counts and each.family not in used]
    return tuple(dict.fromkeys((*readings, *others)))


def inserted(number: Number) -> Number:
    """2.1 as the first number that was inserted after 2."""
    return Number(number.family, number.prefix[0] + fraction_at(number.ordinal))


def respell(marker: Marker, number: Number, ordinal: int) -> str:
    """The marker's core with another last value, spelled in the same way: ``4.01`` gives ``4.02``, SEXTA SÉPTIMA."""
    core = marker.core
    if marker.word and marker.languages and number.family in _COUNTING:  # it may have joined a run in other numerals
        own = read_core(core, load_vocabulary(languages=marker.languages))
        counted = [each for each in own if each.family in _COUNTING and not each.prefix]
        number = counted[0] if counted and number.ordinal > 1 else number
    in_words = number.family.endswith("Text")
    if in_words and (spelled := load_vocabulary(languages=marker.languages).number_words.read(core)):
        return in_case_of(core, spelled.sibling(ordinal), dotless_i="ı" in "".join(spelled.language.alphabets))
    if linked := LINKED.fullmatch(core):
        return _like(linked[1], number, ordinal) + linked[2][:-1]
    zero = ".0" if core.endswith(".0") else ""
    core = core.removesuffix(zero)
    last = _COMPONENTS.split(core)[-1] if number.prefix else core
    return core[: len(core) - len(last)] + _like(last, number, ordinal) + zero


def _like(model: str, number: Number, ordinal: int) -> str:
    spelled = format_number(ordinal, number.family).lstrip("\u200f")
    if model[:1].isdecimal() and spelled.isdecimal():
        width = len(model) if model.isdecimal() and int(model[0]) == 0 else 0
        zero = ord(model[0]) - int(model[0])
        return "".join(chr(zero + int(digit)) for digit in spelled.zfill(width))
    return spelled.upper() if model.isupper() else spelled
