"""A list of siblings while the tree is being built."""

from __future__ import annotations

from ooxml_numbering.model.clauses import Clause, Siblings
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues.likeness import list_depth
from ooxml_numbering.structure.cues.shapes import follows, shape_of


class Level:
    """An open or a closed list. ``outer`` links the open ones into a stack."""

    __slots__ = ("broken", "depth", "last", "outer", "owner", "parent", "shape", "siblings", "suspended")

    def __init__(self, first: Clause, outer: Level | None) -> None:
        self.siblings = Siblings([first], prefix=first.number.prefix or None)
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
        """Whether none of the lists above it has moved on."""
        level = self
        while level.outer is not None and level.outer.last is level.owner:
            level = level.outer
        return level.outer is None

    @property
    def full_number(self) -> tuple[float, ...]:
        return self.last.number.components

    def is_continued_by(self, number: Number) -> bool:
        return follows(self.last.number, number)


def may_head(level: Level, clause: Clause) -> bool:
    """Whether the list's numbers are of a kind that a child such as 4.1 or B.2 prints as its prefix."""
    word, family, brackets, components = level.shape
    brackets = "" if brackets in (".0", "°") else brackets
    if components or (list_depth(clause, level.last) or 0) > 0:
        return True
    if not clause.marker.core[:1].isdigit():
        return family != "decimal" and not brackets
    return bool(word) or not (brackets or "Letter" in family or family.startswith("lower"))
