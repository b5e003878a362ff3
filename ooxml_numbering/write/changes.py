"""The changes that a repair can make, as plain values. Places are those of the accepted view."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ooxml_numbering.model.document import MAIN_PART


@dataclass(frozen=True, slots=True)
class ReplaceText:
    index: int
    span: tuple[int, int]
    text: str
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class ReplaceResult:
    index: int
    field: int
    """Its position among the fields of the part."""
    text: str
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class SetNumbering:
    index: int
    num_id: int
    level: int
    like: int | None = None
    """A paragraph of that list and level. If its style alone numbers it, so may this paragraph's."""
    without_starts: bool = False
    """Use a copy of the ``w:num`` that has no start overrides."""
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class RemoveParagraph:
    """Remove a blank paragraph or, where something needs it, only its number."""

    index: int
    part: str = MAIN_PART


Change: TypeAlias = ReplaceText | ReplaceResult | SetNumbering | RemoveParagraph


class Plan(NamedTuple):
    """One way to repair a finding."""

    action: str
    """What is done, as a sentence."""
    changes: list[Change]


class Unsafe(Exception):
    """A repair cannot be made. The message is the reason, as a sentence for the user."""
