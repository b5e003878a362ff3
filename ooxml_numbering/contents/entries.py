"""The entries that both readers produce and every contents rule judges."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, Literal

from ooxml_numbering.contents.config import TocConfig
from ooxml_numbering.contents.word import WordEntry, WordTable
from ooxml_numbering.model.document import Document, Paragraph
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.read.latex.reader import ContentsLine, LayoutLine
from ooxml_numbering.settings.toc_options import TocOptions

PART, CHAPTER, SECTION, SUBSECTION, SUBSUBSECTION = range(-1, 4)
LEVEL_NAMES: Final = ("chapter", "section", "subsection", "subsubsection")
"""Those of levels 0 to 3, which Word calls 1 to 4."""
_KINDS = ("BIBLIOGRAPHY", "APPENDIX", "FRONT_MATTER")
Classification = Literal["NUMBERED", "UNNUMBERED-EXPECTED", "UNNUMBERED-STARRED", "UNNUMBERED-UNEXPECTED"]

HEBREW_LETTERS: Final = "א-תװ-ײ\ufb1d-\ufb4f"
LATIN_LETTERS: Final = "A-Za-zÀ-ÖØ-öø-ɏ"
HEBREW: Final = re.compile(f"[{HEBREW_LETTERS}]")
LATIN: Final = re.compile(f"[{LATIN_LETTERS}]")


@dataclass(slots=True, eq=False)
class Entry:
    """One line of a table of contents."""

    entry_type: str
    level: int
    """-1 for a part, 0 for a chapter, and so on down."""
    line: int
    """From 1. In Word, the paragraph's position in the document."""
    label: str
    """The number as printed; empty if there is none."""
    title: str
    page: str | None
    """``None`` if a Word entry has no place for one."""
    anchor: str
    number: str = field(default="", repr=False)
    """The label without its word, brackets and final dot."""
    series: str = field(default="", repr=False)
    """The label's word, such as ``schedule``. Each word has a sequence of its own."""
    is_schedule: bool = field(default=False, repr=False)
    starred: bool = field(default=False, repr=False)
    """Whether the lack of a number is declared."""
    indented: bool = field(default=False, repr=False)
    right_to_left: bool = field(default=False, repr=False)
    """Whether its line runs right to left."""
    stretch: object = field(default=None, repr=False)
    """Entries are compared only within one stretch. A schedule starts a new one, and so does an unreadable line."""
    latex: ContentsLine | None = field(default=None, repr=False)
    word: WordEntry | None = field(default=None, repr=False)
    classification: Classification = "NUMBERED"
    kind: str | None = None
    """Why no number is expected: ``BIBLIOGRAPHY``, ``APPENDIX``, ``FRONT_MATTER`` or ``DEPTH``."""
    parts: tuple[str, ...] = field(default=(), repr=False)
    """Empty if the number takes no part in sequence and depth checks."""
    depth: int = field(default=0, repr=False)
    """The level that the number implies, or else ``level``."""
    parent: Entry | None = field(default=None, repr=False)

    @property
    def heading(self) -> Paragraph | None:
        """In Word, the paragraph that it lists."""
        return self.word.heading.paragraph if self.word and self.word.heading else None

    @property
    def family(self) -> tuple[Entry | None, int, object]:
        """What siblings have in common."""
        return self.parent, self.depth, self.stretch

    @property
    def level_name(self) -> str:
        return LEVEL_NAMES[min(self.level, SUBSUBSECTION)]

    @property
    def citation(self) -> str:
        """The label without a final dot."""
        return self.label.rstrip(".") or self.label

    @property
    def untitled(self) -> bool:
        return self.title in ("", "*")


@dataclass(eq=False)
class Contents:
    """One table, with all that its rules may consult."""

    document: Document
    markers: MarkerGrammar
    options: TocOptions
    config: TocConfig
    entries: list[Entry] = field(default_factory=list)
    word: WordTable | None = None
    right_to_left: bool = False
    main: bool = True
    """False for all but the longest of a document's tables."""
    engine: str | None = None
    cites: bool | None = None
    """Whether the document has a bibliography; ``None`` if that is not known."""
    layout: list[LayoutLine] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    top_level: int = CHAPTER

    @cached_property
    def expected_titles(self) -> dict[str, tuple[str, ...]]:
        """By kind, the words that mark a title as needing no number: those of the rule data, or of the language."""
        known = {kind: self.markers.vocabulary[f"{kind.lower()}_title"] for kind in _KINDS}
        listed = self.config.patterns["expected_titles"]
        return {kind: tuple(map(str.casefold, words or known.get(kind, ()))) for kind, words in listed.items()}

    def kind_of_title(self, title: str) -> str | None:
        is_in_title = title.casefold().__contains__
        return next((kind for kind, words in self.expected_titles.items() if any(map(is_in_title, words))), None)
