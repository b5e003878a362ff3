"""Add the hidden bookmarks that cross-references cite (ECMA-376 Part 1, 17.13.6)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, descendants, make
from ooxml_numbering.write.paragraphs import after_properties

_FIRST_NUMBER = 900_000_001  # Word makes its own from the clock, and they are lower


class NewBookmarks:
    """``roots`` are those of the parts that hold text, and ``ids`` gives ids that are free in all of them."""

    def __init__(self, roots: Iterable[Element], ids: Iterator[int]) -> None:
        starts = (start for root in roots for start in descendants(root, "bookmarkStart"))
        taken = {(attribute(start, "name") or "").lower() for start in starts}
        self._names = (name for number in count(_FIRST_NUMBER) if (name := f"_Ref{number}").lower() not in taken)
        self._ids = ids
        self._of_paragraphs: dict[Element, str] = {}

    def on_paragraph(self, paragraph: Element) -> str:
        """The name of a bookmark around the paragraph's content. Each paragraph gets one, however often it is cited."""
        if paragraph not in self._of_paragraphs:
            self._of_paragraphs[paragraph], start, end = self._new(paragraph)
            paragraph.insert(after_properties(paragraph), start)
            paragraph.append(end)
        return self._of_paragraphs[paragraph]

    def around(self, runs: Sequence[Element]) -> str:
        """The name of a new bookmark from the first of these runs to the last."""
        name, start, end = self._new(runs[0])
        runs[0].addprevious(start)
        runs[-1].addnext(end)
        return name

    def _new(self, like: Element) -> tuple[str, Element, Element]:
        name, key = next(self._names), next(self._ids)
        return name, make(like, "bookmarkStart", id=key, name=name), make(like, "bookmarkEnd", id=key)
