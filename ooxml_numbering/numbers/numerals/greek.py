"""Greek numerals, in which 6 is στ and 11 is ια."""

from __future__ import annotations

LOWER, UPPER = "custom:α, β, γ, ...", "custom:Α, Β, Γ, ..."
"""Word has them only as custom formats."""
LARGEST_CERTAIN = 89
"""90 and 900 are archaic letters, which have several code points each."""

_PLACES = (
    ("", *"αβγδε", "στ", *"ζηθ"),
    ("", *"ικλμνξοπϟ"),
    ("", *"ρστυφχψωϡ"),
)


def to_numeral(value: int) -> str:
    if value >= 10 ** len(_PLACES):
        return str(value)
    return "".join(row[value // 10**place % 10] for place, row in reversed([*enumerate(_PLACES)]))


VALUES = {to_numeral(value): value for value in range(1, LARGEST_CERTAIN + 1)}
