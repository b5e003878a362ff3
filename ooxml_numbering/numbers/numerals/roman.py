"""Roman numerals."""

from __future__ import annotations

LARGEST = 32_767
"""Word's largest start value. Larger numbers are shown in decimal, so that no label grows without bound."""
_SYMBOLS = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
    (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip


def to_roman(value: int) -> str:
    """The numeral in capitals. Word goes past 3,999 by adding M, and shows nothing for 0."""
    if value > LARGEST:
        return str(value)
    text = ""
    for worth, symbol in _SYMBOLS:
        if value >= worth:
            text, value = text + symbol * (value // worth), value % worth
    return text


def parse_roman(text: str) -> int | None:
    """The value of a well-formed numeral in either case."""
    numeral = rest = text.upper()
    value = 0
    for worth, symbol in _SYMBOLS:
        while rest.startswith(symbol):
            value, rest = value + worth, rest[len(symbol) :]
    return value if value and to_roman(value) == numeral else None
