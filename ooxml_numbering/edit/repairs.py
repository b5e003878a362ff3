"""What ``fix`` returns. Parts and paragraph indices are those of the source."""

from __future__ import annotations

from dataclasses import dataclass, field

from ooxml_numbering.model.findings import Finding


@dataclass(frozen=True, slots=True)
class Applied:
    """A finding that is gone once the changes are accepted."""

    finding: Finding
    action: str


@dataclass(frozen=True, slots=True)
class Left:
    """An error or a warning that is still there."""

    finding: Finding
    reason: str


@dataclass(frozen=True, slots=True)
class Renumbered:
    """A paragraph whose printed number changes."""

    part: str
    paragraph_index: int
    old: str
    new: str | None
    """``None`` if the paragraph or its number is removed."""
    scope: str
    excerpt: str


@dataclass(frozen=True, slots=True)
class MovedReference:
    """A typed reference whose target has a new number. Its words are unchanged, and it has a comment."""

    part: str
    paragraph_index: int
    location: str
    """The citing clause."""
    text: str
    message: str
    """Both readings."""


@dataclass(frozen=True, slots=True)
class Repairs:
    """What was repaired in one source, and what was not."""

    path: str | None
    applied: list[Applied] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)
    renumbered: list[Renumbered] = field(default_factory=list)
    references: list[MovedReference] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What could not be judged, and any warning about the copy."""
