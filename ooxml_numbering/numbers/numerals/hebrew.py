"""Hebrew numerals (``hebrew1``) and Hebrew letters in order (``hebrew2``)."""

from __future__ import annotations

ALPHABET = "אבגדהוזחטיכלמנסעפצקרשת"
LARGEST = 392
"""Word starts both formats again after this value."""

_UNITS, _TENS, _HUNDREDS = ("", *ALPHABET[:9]), ("", *ALPHABET[9:18]), ("", *ALPHABET[18:])
_WORTH = {letter: digit * 10**place for place, row in enumerate((_UNITS, _TENS, _HUNDREDS))
          for digit, letter in enumerate(row) if letter}  # fmt: skip
# 15 and 16 are written 9+6 and 9+7, so as not to spell a name of God.
_EXCEPTIONS = {15: "טו", 16: "טז"}
_RIGHT_TO_LEFT_MARK = "\u200f"


def to_numeral(value: int) -> str:
    if value == 0:
        return ""
    hundreds, rest = divmod((value - 1) % LARGEST + 1, 100)
    return _HUNDREDS[hundreds] + _EXCEPTIONS.get(rest, _TENS[rest // 10] + _UNITS[rest % 10])


def to_letters(value: int) -> str:
    if value == 0:
        return ""
    rounds, position = divmod((value - 1) % LARGEST, len(ALPHABET))
    return _RIGHT_TO_LEFT_MARK + ALPHABET[-1] * rounds + ALPHABET[position]


def parse_numeral(text: str) -> int | None:
    """The value of a well-formed numeral, with or without its geresh or gershayim."""
    letters = "".join(character for character in text if character not in "׳״'\"")
    value = sum(_WORTH.get(letter, 0) for letter in letters)
    return value if value and to_numeral(value) == letters else None


def parse_letters(text: str) -> int | None:
    letters = text.lstrip(_RIGHT_TO_LEFT_MARK)
    if not letters or letters[-1] not in ALPHABET or letters[:-1].strip(ALPHABET[-1]):
        return None
    return (len(letters) - 1) * len(ALPHABET) + ALPHABET.index(letters[-1]) + 1
