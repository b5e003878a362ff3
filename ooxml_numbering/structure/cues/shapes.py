"""What numbers alone say about each other: their shape, their rank and their order."""

from __future__ import annotations

from math import floor

from ooxml_numbering.model.clauses import Clause, Shape
from ooxml_numbering.model.numbers import Marker, Number

WORDED, PLAIN, COMPOUND, LIMB = range(4)
"""The ranks of Article I, 1., 1.1 and (a)."""
NEAR = 3
"""A slip puts a number out by no more than this."""


def shape_of(marker: Marker, number: Number) -> Shape:
    if number.prefix:
        return "", number.family, "", len(number.prefix)
    if marker.core.endswith(".0"):  # headings 1.0 and 2.0 are no siblings of items 1. and 2.
        return marker.word, number.family, ".0", 0
    if not marker.word and marker.text.rstrip(".-").endswith(("°", "º")):
        return "", number.family, "°", 0
    return marker.word, number.family, "" if marker.brackets == "." else marker.brackets, 0


def rank(shape: Shape) -> int:
    """How deep such numbers usually stand."""
    word, family, brackets, components = shape
    if word or family == "ordinalText":
        return WORDED
    if components:
        return COMPOUND
    return LIMB if brackets in ("()", ")", "[]", ".1") or "lower" in family.lower() else PLAIN


def rank_of(clause: Clause) -> int:
    return rank(shape_of(clause.marker, clause.number))


def follows(earlier: Number, later: Number) -> bool:
    """Whether one number comes straight after another, or is inserted after it."""
    return (
        earlier.ordinal < later.ordinal < floor(earlier.ordinal) + 2
        and earlier.prefix == later.prefix
        and earlier.family == later.family
    )


def is_near(one: Number, other: Number) -> bool:
    return abs(one.ordinal - other.ordinal) <= NEAR


def is_first(number: Number) -> bool:
    return number.ordinal in (0, 1)


def opens_by_convention(number: Number) -> bool:
    """Limbs from (w), (x) or (y), and the level (aa), (bb), start there and not at (a)."""
    return number.family.endswith("Letter") and not number.prefix and number.ordinal in (23, 24, 25, 27)
