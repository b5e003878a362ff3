"""What ``convert`` returns. Parts and paragraph indices are the same in the source and the copy."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ooxml_numbering.model.records import to_json

Direction = Literal["automatic", "text"]
Kind = Literal["label", "fixed-value", "reference", "caption"]


@dataclass(frozen=True, slots=True)
class Unconverted:
    """A number that stays as it was. A ``fixed-value`` is a label that is now automatic, but pinned to its value."""

    kind: Kind
    part: str
    paragraph_index: int
    location: str
    """The scope and the number of the clause that it stands in."""
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Conversion:
    """How many numbers of each kind were converted in one source, and which were not."""

    path: str | None
    to: Direction
    labels: int = 0
    references: int = 0
    captions: int = 0
    fixed_starts: int = 0
    """Start values that were taken out, because the list reaches them by itself."""
    left: list[Unconverted] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What could not be read, and any warning about the copy."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_json(self) -> str:
        return to_json(self.to_dict(), indent=2)
