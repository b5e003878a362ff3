"""What ``fix`` and the editor return. Parts and paragraph indices are those of the source."""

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
    group: int = 0
    """Repairs that depend on each other share it, and are taken or left together."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One way in which a person can settle a finding."""

    name: str
    """What ``fix(choices=...)`` and ``--choose`` take."""
    sentence: str
    changes: tuple[Renumbered, ...] = ()
    """What it changes itself. A dry run with the choice also gives the numbers and references that follow."""


@dataclass(frozen=True, slots=True)
class Left:
    """An error or a warning that is still there."""

    finding: Finding
    reason: str
    choices: tuple[Choice, ...] = ()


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
    """What the comment says."""


@dataclass(frozen=True, slots=True)
class UpdatedReference:
    """A reference that shows another number."""

    part: str
    paragraph_index: int
    location: str
    """The citing clause."""
    text: str
    """As it was, with its keyword if it is typed."""
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Repairs:
    """What was changed in one source, and what was not."""

    path: str | None
    applied: list[Applied] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)
    renumbered: list[Renumbered] = field(default_factory=list)
    references: list[MovedReference] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What could not be judged, and any warning about the copy."""
    updated: list[UpdatedReference] = field(default_factory=list)
    """The typed references that were rewritten."""
    refreshed: list[UpdatedReference] = field(default_factory=list)
    """The fields that were given another result."""
    changed: bool = False
    """Whether the copy differs from its source, if only by a comment."""

    def to_dict(self) -> dict[str, Any]:
        """As plain values, with each finding as ``check`` gives it in JSON."""
        lists = {name: list(map(asdict, getattr(self, name))) for name in ("renumbered", "references", "updated")}
        return {
            "path": self.path,
            "applied": [asdict(each) | {"finding": finding_record(each.finding)} for each in self.applied],
            "left": [asdict(each) | {"finding": finding_record(each.finding)} for each in self.left],
            **lists,
            "notes": list(self.notes),
            "refreshed": list(map(asdict, self.refreshed)),
            "changed": self.changed,
        }
