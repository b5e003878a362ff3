"""A run of siblings while the tree is being built, and how a clause compares with it."""

from __future__ import annotations

from math import floor

from ooxml_numbering.model.clauses import Clause, Run
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.structure.cues.prose import TOLERANCE, marker_position, reads_as_title

Shape = tuple[str, str, str, int]
"""What siblings have in common: label word, family of numerals, brackets and number of leading components."""

WORDED, PLAIN, COMPOUND, SUB_ITEM = range(4)
"""The ranks of Article I, 1., 1.1 and (a)."""
_BODY_TEXT = 9


class Level:
    """An open or a closed run. ``outer`` links the open ones into a stack."""

    __slots__ = ("broken", "depth", "last", "outer", "owner", "parent", "run", "shape", "suspended")

    def __init__(self, first: Clause, outer: Level | None) -> None:
        self.run = Run([first], prefix=first.number.prefix or None)
        self.last = first
        self.shape = shape_of(first.marker, first.number)
        self.outer = outer
        self.broken = False
        """Whether a clause after the first is out of sequence."""
        self.suspended = False
        """Whether a fresh start of the same kind of number closed it, so that it may yet resume."""
        self.owner: Clause | None = outer.last if outer else None
        self.parent: Clause | None = outer.parent if outer and outer.last.role == "implied" else self.owner
        self.depth: int = outer.depth + 1 if outer else 0

    @property
    def intact(self) -> bool:
        """Whether none of the runs above it has moved on."""
        level = self
        while level.outer is not None and level.outer.last is level.owner:
            level = level.outer
        return level.outer is None

    @property
    def full_number(self) -> tuple[float, ...]:
        return self.last.number.components

    def is_continued_by(self, number: Number) -> bool:
        return follows(self.last.number, number)

    def is_resumed_by(self, number: Number) -> bool:
        """A closed run that ends 2, 2 goes on at 3, or at 4 if the second 2 was a slip."""
        last, before = self.last.number, self.run.clauses[-2:][0].number
        if last == before and len(self.run.clauses) > 1 and follows(last._replace(ordinal=last.ordinal + 1), number):
            return True
        return follows(last, number)


def shape_of(marker: Marker, number: Number) -> Shape:
    if number.prefix:
        return "", number.family, "", len(number.prefix)
    if marker.core.endswith(".0"):  # headings 1.0 and 2.0 are no siblings of items 1. and 2.
        return marker.word, number.family, ".0", 0
    return marker.word, number.family, "" if marker.brackets == "." else marker.brackets, 0


def follows(earlier: Number, later: Number) -> bool:
    """Whether one number comes straight after another, or is inserted after it."""
    return (
        earlier.ordinal < later.ordinal < floor(earlier.ordinal) + 2
        and earlier.prefix == later.prefix
        and earlier.family == later.family
    )


def is_first(number: Number) -> bool:
    return number.ordinal in (0, 1)


def opens_by_convention(number: Number) -> bool:
    """Limbs (x) and (y), and the level (aa), (bb), start there and not at (a)."""
    return number.family.endswith("Letter") and not number.prefix and number.ordinal in (24, 27)


def rank(shape: Shape) -> int:
    """How deep such numbers usually stand."""
    word, family, brackets, components = shape
    if word or family == "ordinalText":
        return WORDED
    if components:
        return COMPOUND
    return (
        SUB_ITEM if brackets in ("()", ")", "[]") or family.startswith("lower") or family == "russianLower" else PLAIN
    )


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
    if not same_column(one, other) or "center" in (one.paragraph.format.align, other.paragraph.format.align):
        return 0
    distance = marker_position(one.paragraph) - marker_position(other.paragraph)
    return distance if abs(distance) > TOLERANCE else 0


def same_column(one: Clause, other: Clause) -> bool:
    first, second = one.paragraph.container, other.paragraph.container
    return first is second or (first.kind, first.table, first.column) == (second.kind, second.table, second.column)


def alike(one: Clause, other: Clause) -> bool:
    """Whether two clauses look like members of one list."""
    if not same_column(one, other):
        return False
    first, second = one.paragraph.format, other.paragraph.format
    if same_list_level(one, other) or (first.style_id == second.style_id and not offset(one, other)):
        return True
    return first.outline_level is not None and first.outline_level == second.outline_level and _is_heading(one)


def _is_heading(clause: Clause) -> bool:
    """Some forms set every clause in one heading style, so the style alone does not tell."""
    return reads_as_title(clause.text)


def may_head(level: Level, clause: Clause) -> bool:
    """Whether the run's numbers are of a kind that a child such as 4.1 or B.2 prints as its prefix."""
    word, family, brackets, components = level.shape
    brackets = brackets.removesuffix(".0")
    if components or (list_depth(clause, level.last) or 0) > 0:
        return True
    if not clause.marker.core[:1].isdigit():
        return family != "decimal" and not brackets
    return bool(word) or not (brackets or "Letter" in family or family.startswith("lower"))
