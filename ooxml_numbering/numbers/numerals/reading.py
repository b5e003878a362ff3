"""Read one printed numeral in every way that it can be meant."""

from __future__ import annotations

import re
from string import ascii_lowercase

from ooxml_numbering.numbers.numerals import east_asian, hebrew, letters, roman, words

LATIN_INSERTIONS = ("bis", "ter", "quater", "quinquies", "sexies")
HAN_FAMILY = "chineseCountingThousand"

_DECIMAL = re.compile(r"(\d{1,6})\s?([A-Za-z]{0,2}|" + "|".join(LATIN_INSERTIONS) + r"|[א-ת])")
_SLOTS = len(ascii_lowercase) + 2


def read_numeral(text: str) -> list[tuple[str, float]]:
    """Each reading as a number format and a value, the likeliest first. 5A is a little over 5."""
    if match := _DECIMAL.fullmatch(text):
        return [("decimal", int(match[1]) + insertion(match[2]) if match[2] else int(match[1]))]
    if text.isascii() and text.isalpha() and (text.islower() or text.isupper()) and (latin := _read_latin(text)):
        return latin
    for name in ("russianLower", "russianUpper", "ideographTraditional", "decimalEnclosedCircle", "arabicAbjad"):
        alphabet = letters.REPEATING.get(name) or letters.BOUNDED[name]
        if value := letters.parse_repeating(alphabet, text):
            return [(name, value)]
    candidates = (
        ("hebrew1", hebrew.parse_numeral(text)),
        ("hebrew2", hebrew.parse_letters(text.rstrip("׳'"))),
        (HAN_FAMILY, east_asian.parse_han(text)),
        words.parse_word(text) or ("", None),
    )
    return [(name, value) for name, value in candidates if value]


def insertion(suffix: str) -> float:
    """The fraction that puts an inserted number in its place: 5 < 5ZA < 5A < 5AA < 5B < 6."""
    suffix = suffix.lower()
    if suffix in LATIN_INSERTIONS:
        return (LATIN_INSERTIONS.index(suffix) + 1) / _SLOTS
    ranks = [ascii_lowercase.find(letter) + 1 or hebrew.ALPHABET.find(letter) + 1 for letter in suffix]
    if len(suffix) == 2 and suffix[0] == "z":
        ranks[0] = 0
    return sum(rank / _SLOTS**place for place, rank in enumerate(ranks, 1))


def _read_latin(text: str) -> list[tuple[str, float]]:
    case = "lower" if text.islower() else "upper"
    lower = text.lower()
    readings: list[tuple[str, float]] = []
    if value := letters.parse_repeating(ascii_lowercase, lower):
        readings.append((case + "Letter", value))
    if (value := roman.parse_roman(text)) and value < 400:
        readings.insert(0 if len(text) > 1 or lower == "i" else len(readings), (case + "Roman", value))
    if len(text) == 2 and not (readings and readings[0][0].endswith("Roman")):
        first, second = (ascii_lowercase.index(letter) + 1 for letter in lower)
        if first == 1 and second > 1:  # z, aa, ab
            readings.append((case + "Letter", len(ascii_lowercase) + second))
        if second <= 4 or first == second:  # (aa) between (a) and (b)
            readings.append((case + "Letter", first + insertion(lower[1])))
    return readings
