"""Which fragment of an assembled document each paragraph came from.

The composer leaves hidden, zero-length bookmarks, which are a stored format. In version 1, the first paragraph of
fragment number N holds ``_onf1_N_0_PIECE``, ``_onf1_N_1_PIECE`` and so on, and its last holds ``_onf1_N_end``.
The pieces, joined, are the fragment's name as UTF-8 in base 32 (RFC 4648) without padding: Word allows a bookmark's
name 40 letters, digits and underscores, ignores their case, and may reorder bookmarks that share a place.
"""

from __future__ import annotations

import re
from base64 import b32decode, b32encode
from collections.abc import Callable
from dataclasses import dataclass, field

from ooxml_numbering.model.document import MAIN_PART, Document, Part

PREFIX = "_onf1_"
_LONGEST_BOOKMARK = 40
_MARK = re.compile(PREFIX + r"([0-9]{1,9})_(end|([0-9]{1,9})_([a-z2-7]*))", re.IGNORECASE | re.ASCII)


def opening_marks(number: int, name: str) -> list[str]:
    """The names of the bookmarks that open a fragment."""
    rest = b32encode(name.encode(errors="surrogatepass")).decode().rstrip("=").lower()
    marks: list[str] = []
    while rest or not marks:
        head = f"{PREFIX}{number}_{len(marks)}_"
        room = _LONGEST_BOOKMARK - len(head)
        marks.append(head + rest[:room])
        rest = rest[room:]
    return marks


def closing_mark(number: int) -> str:
    return f"{PREFIX}{number}_end"


def mark_number(bookmark: str) -> int | None:
    """The number of the fragment that a bookmark marks, or ``None`` for any other bookmark."""
    match = _MARK.fullmatch(bookmark)
    return int(match[1]) if match else None


@dataclass(slots=True)
class Fragment:
    """The paragraphs from ``first`` to ``last`` of the main part."""

    number: int
    first: int = -1
    last: int | None = None
    """``None`` if the closing mark has been deleted."""
    pieces: dict[int, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        text = "".join(piece for _, piece in sorted(self.pieces.items()))
        try:
            return b32decode(text + "=" * (-len(text) % 8), casefold=True).decode(errors="surrogatepass")
        except ValueError:  # some of its marks have been deleted
            return f"fragment {self.number}"


def fragments_in(main: Part) -> list[Fragment]:
    """The marked fragments by their first paragraph, each before those that lie in it."""
    found: dict[int, Fragment] = {}
    for bookmark in main.bookmarks:
        if match := _MARK.fullmatch(bookmark.name):
            fragment = found.setdefault(int(match[1]), Fragment(int(match[1])))
            if match[3] is None:
                fragment.last = bookmark.paragraph_index
            else:
                fragment.first = bookmark.paragraph_index
                fragment.pieces[int(match[3])] = match[4]
    opened = (fragment for fragment in found.values() if fragment.pieces)
    return sorted(opened, key=lambda fragment: (fragment.first, -(fragment.last or fragment.first), fragment.number))


def fragment_finder(document: Document) -> Callable[[str, int], str | None]:
    """A function from a part's name and a paragraph index to the fragment's name."""
    fragments = fragments_in(document.main) if document.parts else []
    if not fragments:
        return lambda part, index: None
    ends = {each.number: _end_of(each, fragments) for each in fragments}
    parts = {part.name: part for part in document.parts}
    note_marks = {(mark.part, mark.note_id): mark.paragraph_index for mark in reversed(document.main.note_marks)}

    def find(part_name: str, index: int) -> str | None:
        part = parts.get(part_name)
        paragraph = part.paragraph(index) if part else None
        story = paragraph.container.story if paragraph else None
        if story is not None and story.anchor is not None:
            return find(part_name, story.anchor)
        if part_name == MAIN_PART:
            around = [each for each in fragments if each.first <= index <= ends[each.number]]
            return around[-1].name if around else None
        marked_at = note_marks.get((part.kind, story.note_id)) if part and story else None  # type: ignore[arg-type]
        return None if marked_at is None else find(MAIN_PART, marked_at)

    return find


def _end_of(fragment: Fragment, fragments: list[Fragment]) -> float:
    """The index of its last paragraph. One that has lost its closing mark runs until another opens or closes."""
    if fragment.last is not None and fragment.last >= fragment.first:
        return fragment.last
    edges = (edge for other in fragments for edge in (other.first - 1, other.last) if edge is not None)
    return min((edge for edge in edges if edge >= fragment.first), default=float("inf"))
