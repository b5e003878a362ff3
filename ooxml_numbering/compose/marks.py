"""Which fragment each paragraph came from, and the bookmarks that store this. ``read.word.fragments`` reads them.

A name can give away a negotiating position, so the bookmarks are in the document only while they are wanted.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby

from ooxml_numbering.compose.ids import NAME
from ooxml_numbering.compose.markup import ID, W, remove
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.word import fragments
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import fresh_ids, make
from ooxml_numbering.write.paragraphs import after_properties

_NOT_DRAWN_IN_LINE = (W + "p", W + "del", W + "moveFrom")


def take_names(body: Element, traced: TracedDocument) -> dict[Element, str]:
    """Take out the bookmarks that an earlier composer stored, and return the names that they gave to paragraphs."""
    find = fragments.fragment_finder(traced.document)
    _remove_marks(body)
    elements = traced.paragraphs
    return {element: name for index, element in elements.items() if (name := find(MAIN_PART, index))}


@contextmanager
def marked(parts: DocumentParts, names: Mapping[Element, str]) -> Iterator[None]:
    """For the length of the block, bookmarks name each stretch of paragraphs that came from one fragment."""
    ids = fresh_ids(parts.stories())
    in_line = (each for each in parts.body.iter(W + "p") if next(each.iterancestors(*_NOT_DRAWN_IN_LINE), None) is None)
    stretches = [(name, list(same)) for name, same in groupby(in_line, names.get) if name]
    for number, (name, paragraphs) in enumerate(stretches, 1):
        first, last = paragraphs[0], paragraphs[-1]
        _add(first, after_properties(first), fragments.opening_marks(number, name), ids)
        _add(last, len(last), [fragments.closing_mark(number)], ids)
    try:
        yield
    finally:
        _remove_marks(parts.body)


def _add(paragraph: Element, position: int, names: list[str], ids: Iterator[int]) -> None:
    for name, key in zip(names, ids, strict=False):
        start, end = make(paragraph, "bookmarkStart", id=key, name=name), make(paragraph, "bookmarkEnd", id=key)
        paragraph[position:position] = start, end


def _remove_marks(body: Element) -> None:
    starts = [each for each in body.iter(W + "bookmarkStart") if fragments.mark_number(each.get(NAME, "")) is not None]
    keys = {start.get(ID) for start in starts}
    for element in starts + [end for end in body.iter(W + "bookmarkEnd") if end.get(ID) in keys]:
        remove(element)
