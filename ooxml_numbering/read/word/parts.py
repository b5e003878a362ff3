"""The parts of one package that hold its text, styles and lists."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, cast

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import MAIN_PART, PartKind, View
from ooxml_numbering.numbers.numerals import IN_WORDS
from ooxml_numbering.read.word import compatibility, condense, limits, notes, xml
from ooxml_numbering.read.word.package import Package, Relationship
from ooxml_numbering.read.word.styles import Styles

COMMENT_KINDS = ("comments", "commentsExtended")
_TEXT_KINDS = ("footnotes", "endnotes", "header", "footer")
_NEEDED = frozenset({"styles", "numbering", *_TEXT_KINDS})
_WANTED = _NEEDED | {"settings", "aFChunk", *COMMENT_KINDS}


class TextPart(NamedTuple):
    name: str
    """As findings give it: ``document``, ``footnotes``, ``header1``."""
    kind: PartKind
    file: str
    """Its name in the package."""


class Parts:
    """``trees`` holds parsed parts, by file name, to be read in place of the package's own."""

    def __init__(self, package: Package, trees: Mapping[str, xml.Element] | None = None) -> None:
        self.package = package
        self.trees = trees or {}
        self.main_file = package.main_part()
        missing: list[Relationship] = []
        self._links = package.relationships(self.main_file, _WANTED, missing=missing)
        self.missing_kinds = sorted(_NEEDED.intersection([link.kind for link in missing]))
        self.text_parts = [TextPart(MAIN_PART, "document", self.main_file), *self._other_text_parts()]
        self.opening = b""
        """The first bytes of the main part, once they have been at hand."""
        self._styles: dict[View, Styles] = {}
        self.may_spell_numbers = self.file_of("numbering") is not None
        """Whether a list may be numbered in words, whose language then matters. Reading the lists may rule it out."""
        if sum([package.size(part.file) for part in self.text_parts]) > limits.UNPACKED_BYTES:
            raise limits.over_limit(f"its text unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB")

    def file_of(self, kind: str) -> str | None:
        return next((link.target for link in self._links if link.kind == kind), None)

    @cached_property
    def chunk_files(self) -> dict[str, str]:
        """By relationship id, the files that a ``w:altChunk`` can name."""
        return {link.id: link.target for link in self._links if link.kind == "aFChunk"}

    def whole(self, kind: str) -> xml.Element | None:
        """The part of this kind, with each ``mc:AlternateContent`` settled."""
        file = self.file_of(kind)
        if file is None:
            return None
        if file in self.trees:
            return compatibility.settled(self.trees[file])
        data = self.package.read_whole(file)
        root = xml.parse(condense.styles(data) if kind == "styles" else data, file)
        is_wide = b"\0" in data[:4]  # UTF-16, in which no word would be found
        if kind == "numbering":
            self.may_spell_numbers = is_wide or any(name.encode() in data for name in IN_WORDS)
        return compatibility.settled(root) if is_wide or b"AlternateContent" in data else root

    def styles(self, view: View = "accepted") -> Styles:
        if view not in self._styles:
            self._styles[view] = Styles(self.whole("styles"), view)
        return self._styles[view]

    @cached_property
    def note_options(self) -> notes.NoteOptions:
        """What the settings say of the numbers of notes."""
        file = self.file_of("settings")
        try:
            data = self.package.read_whole(file) if file else b""
            return notes.note_options(xml.parse(data, "settings")) if b"num" in data else {}
        except UnreadableDocument:  # Word repeats in each section what matters
            return {}

    def _other_text_parts(self) -> list[TextPart]:
        links = [link for link in self._links if link.kind in _TEXT_KINDS]
        links.sort(key=lambda link: (_TEXT_KINDS.index(link.kind), len(link.target), link.target))
        kinds = {link.target: cast(PartKind, link.kind) for link in links if link.target != self.main_file}
        return [TextPart(stem(file), kind, file) for file, kind in kinds.items()]


def stem(file: str) -> str:
    return posixpath.splitext(posixpath.basename(file.replace("\\", "/")))[0]
