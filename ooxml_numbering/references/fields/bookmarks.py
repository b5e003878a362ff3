"""Find a bookmark by name, and the number that a field citing it would show."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from ooxml_numbering.model.document import Bookmark, Document, Paragraph, Part
from ooxml_numbering.model.labels import Label

_NAME_LENGTH = 40  # Word cuts longer names as it opens a file


class Target(NamedTuple):
    """Where a bookmark starts."""

    part: Part
    bookmark: Bookmark
    paragraph: Paragraph
    label: Label | None
    """That of the last LISTNUM field up to the bookmark in its paragraph, or else the paragraph's own."""


class Bookmarks:
    """The bookmarks of every part. Names ignore case, and the first of two with one name counts."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._targets: dict[str, Target | None] = {}
        self._numbered: dict[Part, dict[int, list[tuple[int, int, Label]]]] = {}

    @cached_property
    def _by_name(self) -> dict[str, tuple[Part, Bookmark]]:
        return {
            bookmark.name[:_NAME_LENGTH].lower(): (part, bookmark)
            for part in reversed(self._document.parts)
            for bookmark in reversed(part.bookmarks)
        }

    def __contains__(self, name: str) -> bool:
        return self.target(name) is not None

    def target(self, name: str) -> Target | None:
        """``None`` if there is no such bookmark, or if tracked changes remove the row that holds it."""
        if name not in self._targets:
            self._targets[name] = self._find(name)
        return self._targets[name]

    def _find(self, name: str) -> Target | None:
        found = self._by_name.get(name[:_NAME_LENGTH].lower())
        if found is None:
            return None
        part, bookmark = found
        paragraph = part.paragraph(bookmark.paragraph_index)
        return Target(part, bookmark, paragraph, self._label_at(part, bookmark, paragraph)) if paragraph else None

    def _label_at(self, part: Part, bookmark: Bookmark, paragraph: Paragraph) -> Label | None:
        if part not in self._numbered:
            numbered = self._numbered[part] = {}
            for position, field in enumerate(part.fields):
                if field.label:
                    numbered.setdefault(field.paragraph_index, []).append((position, field.start, field.label))
        label = paragraph.label
        for position, start, number in self._numbered[part].get(paragraph.index, ()):
            if position >= bookmark.fields_before and not (label is None or 0 < start == bookmark.start):
                break
            label = number
        return label
