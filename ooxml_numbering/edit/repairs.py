"""What ``fix`` returns. Parts and paragraph indices are those of the source."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.records import finding_record


@dataclass(frozen=True, slots=True)
class Applied:
    """A finding that is gone once the changes are accepted."""

    finding: Finding
    action: str
    """What was done, with the old and the new value."""
    changes: tuple[Renumbered, ...] = ()
    """The clause numbers, field results or typed references that it changes."""


@dataclass(frozen=True, slots=True)
class Left:
    """An error or a warning that is still there."""

    finding: Finding
    reason: str


@dataclass(frozen=True, slots=True)
class Renumbered:
    """A printed number that changes."""

    part: str
    paragraph_index: int
    old: str
    new: str | None
    """``None`` if the paragraph or its number is removed."""
    scope: str
    excerpt: str


@dataclass(frozen=True, slots=True)
class MovedReference:
    """A reference that a person has to look at. It has a comment."""

    part: str
    paragraph_index: int
    location: str
    """The citing clause."""
    text: str
    message: str
    """Both readings."""


@dataclass(frozen=True, slots=True)
class UpdatedReference:
    """A typed reference that was rewritten."""

    part: str
    paragraph_index: int
    location: str
    """The citing clause."""
    text: str
    """As it was, with its keyword."""
    old: str
    new: str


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
    updated: list[UpdatedReference] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """As plain values, with each finding as ``check`` gives it in JSON."""
        return {
            "path": self.path,
            "applied": [
                {
                    "finding": finding_record(each.finding),
                    "action": each.action,
                    "changes": list(map(asdict, each.changes)),
                }
                for each in self.applied
            ],
            "left": [{"finding": finding_record(each.finding), "reason": each.reason} for each in self.left],
            "renumbered": list(map(asdict, self.renumbered)),
            "references": list(map(asdict, self.references)),
            "updated": list(map(asdict, self.updated)),
            "notes": list(self.notes),
        }
