"""How two clauses compare: by the shape and order of their numbers, on the page and in Word's lists."""

from __future__ import annotations

from math import floor

from ooxml_numbering.model.clauses import Clause, Shape
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.structure.cues.prose import TOLERANCE, marker_position, reads_as_title

WORDED, PLAIN, COMPOUND, LIMB = range(4)
"""The ranks of Article I, 1., 1.1 and (a)."""
NEAR = 3
"""A slip puts a number out by no more than this."""
_BODY_TEXT = 9
_LONGEST_HEADING = 70
_MOST_SPACES = 30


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


def same_list_level(one: Clause, other: Clause) -> bool | None:
    """Whether Word counts both at one level of one list; ``None`` if either is typed."""
    first, second = one.list_label, other.list_label
    if first is None or second is None:
        return None
    return first.definition.list_id == second.definition.list_id and first.definition.level == second.definition.level


def list_depth(one: Clause, other: Clause) -> int | None:
    """How many levels below the other the one stands, if Word counts both in one list."""
    first, second = one.list_label, other.list_label
    if first is None or second is None or first.definition.list_id != second.definition.list_id:
        return None
    return first.definition.level - second.definition.level


def outline_depth(one: Clause, other: Clause) -> int:
    """How many heading levels below the other the one stands. Body text lies below every heading."""
    first, second = one.paragraph.format.outline_level, other.paragraph.format.outline_level
    return (_BODY_TEXT if first is None else first) - (_BODY_TEXT if second is None else second)


def offset(one: Clause, other: Clause) -> int:
    """How far the one's marker stands to the inside of the other's; 0 if they line up or cannot be compared."""
    if not same_column(one, other) or _has_no_position(one) or _has_no_position(other):
        return 0
    distance = marker_position(one.paragraph) - marker_position(other.paragraph)
    return distance if abs(distance) > TOLERANCE else 0


def _has_no_position(clause: Clause) -> bool:
    """It is centred, or stands far into its paragraph after words, spaces or tabs."""
    return clause.paragraph.format.align == "center" or clause.inside or clause.start > _MOST_SPACES


def same_column(one: Clause, other: Clause) -> bool:
    first, second = one.paragraph.container, other.paragraph.container
    if first is second or (first.kind, first.column) != (second.kind, second.column):
        return first is second
    # Each heading may stand in a table of its own, as a banner.
    level = one.paragraph.format.outline_level
    return first.table == second.table or (level is not None and level == other.paragraph.format.outline_level)


def same_digits(one: Clause, other: Clause) -> bool:
    """Persian and Western digits in one document are two levels."""
    is_told_otherwise = bool(one.marker.word) or "automatic" in (one.origin, other.origin)
    return is_told_otherwise or one.marker.digits == other.marker.digits


def set_alike(one: Clause, other: Clause) -> bool:
    """Whether two clauses look like members of one list."""
    if one.paragraph is other.paragraph:
        return True
    if not same_column(one, other) or not same_digits(one, other):
        return False
    first, second = one.paragraph.format, other.paragraph.format
    if same_list_level(one, other) or (first.style_id == second.style_id and not offset(one, other)):
        return True
    # Some forms set every clause in one heading style, so the level alone does not tell.
    return first.outline_level is not None and first.outline_level == second.outline_level and reads_as_title(one.text)


def outranks(heading: Clause, item: Clause) -> bool:
    """Whether the one is a heading and the other is not, going by their words."""
    title = heading.text.partition("\n")[0]
    is_heading = len(title) <= _LONGEST_HEADING and reads_as_title(title)
    return is_heading and bool(item.text) and not reads_as_title(item.text.partition("\n")[0])
