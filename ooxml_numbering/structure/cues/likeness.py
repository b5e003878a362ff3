"""How two clauses compare on the page and in Word's lists."""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause, Profile
from ooxml_numbering.structure.cues.prose import TOLERANCE, marker_position, reads_as_title

_BODY_TEXT = 9
_LONGEST_HEADING = 70
_MOST_SPACES = 30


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
    return (
        one.marker.digits == other.marker.digits or bool(one.marker.word) or "automatic" in (one.origin, other.origin)
    )


def set_alike(one: Clause, other: Clause) -> bool:
    """Whether two clauses look like members of one list."""
    if one.paragraph is other.paragraph:
        return True
    if _share_setting(one, other):  # the usual case, kept short
        return True
    if not same_column(one, other) or not same_digits(one, other):
        return False
    first, second = one.paragraph.format, other.paragraph.format
    if same_list_level(one, other) or (first.style_id == second.style_id and not offset(one, other)):
        return True
    # Some forms set every clause in one heading style, so the level alone does not tell.
    return first.outline_level is not None and first.outline_level == second.outline_level and reads_as_title(one.text)


def _share_setting(one: Clause, other: Clause) -> bool:
    first, second = one.paragraph, other.paragraph
    return (
        first.format is second.format
        and first.container is second.container
        and one.marker.digits == other.marker.digits
        and not (first.text[:1].isspace() or second.text[:1].isspace())
    )


def outranks(heading: Clause, item: Clause, profile: Profile | None = None) -> bool:
    """Whether the one is a heading and the other is not: by their words, or with a profile also by their type."""
    title = heading.text.partition("\n")[0]
    if not item.text or len(title) > _LONGEST_HEADING or not reads_as_title(title):
        return False
    if profile is not None:
        upper, lower = profile.look(heading.paragraph), profile.look(item.paragraph)
        if (upper.size, upper.bold) > (lower.size, lower.opens_bold):
            return True
    return not reads_as_title(item.text.partition("\n")[0])
