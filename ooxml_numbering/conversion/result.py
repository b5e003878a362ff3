"""What ``convert`` returns. Parts and paragraph indices are the same in the source and the copy."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.model.records import to_json
from ooxml_numbering.references.targets import citing_place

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


class Tally:
    """What the steps of one conversion have done and left so far."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.counts: Counter[Kind] = Counter()
        self.fixed_starts = 0
        self.left: list[Unconverted] = []
        self.notes: list[str] = []

    def leave(self, kind: Kind, paragraph: Paragraph, text: str, reason: str) -> None:
        place = ", ".join(filter(None, citing_place(self._analysis.tree, paragraph.part, paragraph.index)))
        self.left.append(Unconverted(kind, paragraph.part, paragraph.index, place, excerpt(text), reason))

    def result(self, path: str | None, to: Direction) -> Conversion:
        parts = {part.name: position for position, part in enumerate(self._analysis.document.parts)}
        left = sorted(self.left, key=lambda each: (parts[each.part], each.paragraph_index))
        labels, references, captions = self.counts["label"], self.counts["reference"], self.counts["caption"]
        return Conversion(path, to, labels, references, captions, self.fixed_starts, left, self.notes)
