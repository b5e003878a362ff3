"""The fields and links that name a bookmark, each with its target."""

from __future__ import annotations

import re
from typing import NamedTuple

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import MAIN_PART, Bookmark, Document, Field, Paragraph, Part, Trait
from ooxml_numbering.model.labels import Label
from ooxml_numbering.read.word.instructions import Instruction, bookmark_of, parse_instruction
from ooxml_numbering.references.lookups import by_key, remembered

_CITING_KINDS = frozenset({"REF", "PAGEREF", "NOTEREF", "FTNREF", "LINK", "HYPERLINK"})
_GENERATED_NAME = re.compile(r"(?<=_Ref)\d+")
_TOP = "_top"  # the start of the document, which needs no bookmark
_NAME_LENGTH = 40  # Word cuts longer names as it opens a file


class BookmarkStart(NamedTuple):
    """Where a bookmark starts."""

    part: Part
    bookmark: Bookmark
    paragraph: Paragraph
    label: Label | None
    """That of the last LISTNUM field up to the bookmark in its paragraph, or else the paragraph's own."""

    def clause(self, tree: ClauseTree) -> Clause | None:
        """The clause whose number a field gives. A paragraph has two when a LISTNUM field runs its first child in."""
        own = tree.clauses_in(self.paragraph.index) if self.part.name == MAIN_PART else []
        if self.label is not self.paragraph.label:
            own = [each for each in own if each.start <= self.bookmark.start][::-1] or own
        return own[0] if own else None


class Bookmarks:
    """The bookmarks of every part. Names ignore case, and the first of two with one name counts.

    A name that is never closed does not exist (ECMA-376 Part 1, 17.13.6.2).
    """

    def __init__(self, document: Document) -> None:
        marks = [(part, each) for part in document.parts for each in part.bookmarks]
        closed = {each.name for _, each in marks if each.end_index >= 0}
        self._by_name = {_key(each.name): (part, each) for part, each in marks[::-1] if each.name in closed}

    @remembered
    def target(self, name: str) -> BookmarkStart | None:
        """``None`` if there is no such bookmark, or if tracked changes remove the row that holds it."""
        part, bookmark = self._by_name.get(_key(name), (None, None))
        if not (part and bookmark and (paragraph := part.paragraph(bookmark.paragraph_index))):
            return None
        label = paragraph.label
        for position, field in self._numbered(part).get(paragraph.index, ()):
            if position >= bookmark.fields_before and not (label is None or 0 < field.start == bookmark.start):
                break
            label = field.label
        return BookmarkStart(part, bookmark, paragraph, label)

    @remembered
    def _numbered(self, part: Part) -> dict[int, list[tuple[int, Field]]]:
        return by_key((each.paragraph_index, (at, each)) for at, each in enumerate(part.fields) if each.label)


class Citation(NamedTuple):
    """A field or link that names a bookmark."""

    part: Part
    paragraph: Paragraph
    field: Field
    name: str
    target: BookmarkStart | None
    """``None`` when the bookmark is gone."""
    instruction: Instruction
    """For its switches."""

    @property
    def shows_number(self) -> bool:
        switches = self.instruction.switches
        return self.field.kind == "REF" and ("r" in switches or "w" in switches or "n" in switches)

    @property
    def shown(self) -> str:
        return stored_result(self.field, self.paragraph)

    @property
    def is_nested(self) -> bool:
        """Whether it lies in the result of another reference, so that updating that one replaces it."""
        return self.field.parent is not None and self.field.parent.kind == "REF"


def citations_in(document: Document, bookmarks: Bookmarks) -> list[Citation]:
    """Those that a reader sees, outside tables of contents."""
    citations = []
    parsed: dict[str, Instruction] = {}
    for part in document.parts:
        for field in part.fields:
            if field.kind not in _CITING_KINDS or not (paragraph := shown_in(part, field)):
                continue
            name = bookmark_of(field)
            if name and name.lower() != _TOP:
                # Most instructions differ only in the name that Word gave the bookmark, so the rest is parsed once.
                written = "" if field.kind == "LINK" else _GENERATED_NAME.sub("", field.instruction)
                instruction = parsed.get(written) or parsed.setdefault(written, parse_instruction(written))
                citations.append(Citation(part, paragraph, field, name, bookmarks.target(name), instruction))
    assigned = {bookmark_of(f).lower() for part in document.parts for f in part.fields if f.kind in ("SET", "ASK")}
    return [each for each in citations if each.target or not (each.name.lower() in assigned or _may_be_other(each))]


def shown_in(part: Part, field: Field) -> Paragraph | None:
    paragraph = part.paragraph(field.paragraph_index) if field.shown else None
    return None if paragraph is None or paragraph.traits & Trait.CONTENTS else paragraph


def stored_result(field: Field, paragraph: Paragraph) -> str:
    """The part of a field's result that lies in its first paragraph."""
    return paragraph.text[field.start : field.end if field.end_index == field.paragraph_index else None]


def _key(name: str) -> str:
    return name[:_NAME_LENGTH].lower()


def _may_be_other(citation: Citation) -> bool:
    """A lone word that is no bookmark may be the keyword of another program's field, or a translated one."""
    is_lone_word = citation.field.kind == "REF" and citation.field.instruction[:4].upper().rstrip() != "REF"
    return is_lone_word and not citation.name.startswith("_") and not citation.shows_number
