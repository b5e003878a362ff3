"""What the contents rules give back, and the words in which they name entries."""

from __future__ import annotations

from dataclasses import dataclass

from ooxml_numbering.contents.entries import LEVEL_NAMES, Entry
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import excerpt

_QUOTED_LENGTH = 60


@dataclass(slots=True, eq=False)
class Hit:
    """A trigger that was met. The engine and the rule data then decide whether it is reported, and how gravely."""

    rule: str
    entry: Entry | None
    message: str
    trigger: str = ""
    """Which of the rule's triggers it is, as the rule data names them."""
    line: int = 0
    """That of the entry unless given; 0 for the table as a whole."""
    content: str = ""
    expected: str | None = None
    other: Entry | None = None
    """An earlier entry that is involved."""
    file: str | None = None
    """A file other than the one being checked."""
    part: str = MAIN_PART
    kind: str | None = None
    doubtful: bool = False
    """Reported as INFO, and by ``check`` only on request."""
    folded: bool = False
    """Reported as INFO, once for the rule."""
    count: int | None = None
    severity: str = ""

    def __post_init__(self) -> None:
        if self.entry and not self.line:
            self.line, self.content = self.entry.line, self.entry.title


def quoted(text: str) -> str:
    return f"“{excerpt(text, _QUOTED_LENGTH)}”"


def named(entry: Entry) -> str:
    return quoted(f"{entry.label} {entry.title}")


def level_name(entry: Entry, level: int | None = None) -> str:
    """What the author's own program calls a level: by default, the entry's."""
    if entry.word:
        return f"level {(entry.level if level is None else level) + 1} heading"
    return entry.entry_type if level is None else LEVEL_NAMES[level]
