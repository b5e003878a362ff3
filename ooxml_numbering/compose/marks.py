"""Write and remove the bookmarks that say which fragment a paragraph came from. ``word.fragments`` reads them."""

from __future__ import annotations

from ooxml_numbering.compose.bookmarks import NAME, bookmarks_in
from ooxml_numbering.compose.ids import Ids
from ooxml_numbering.compose.live import ID, W, add_child, remove
from ooxml_numbering.model.document import Part
from ooxml_numbering.read.word import fragments
from ooxml_numbering.read.word.xml import Element

_NOT_DRAWN_IN_LINE = (W + "p", W + "del", W + "moveFrom")


def next_number(master: Element) -> int:
    return max((fragments.mark_number(start.get(NAME, "")) or 0 for start in bookmarks_in([master])), default=0) + 1


def mark(body: Element, name: str, number: int, inner: Part, ids: Ids) -> None:
    """Mark a fragment, and mark again those that it was itself composed of, which its model, ``inner``, shows."""
    every = list(body.iter(W + "p"))
    paragraphs = [paragraph for paragraph in every if next(paragraph.iterancestors(*_NOT_DRAWN_IN_LINE), None) is None]
    if not paragraphs:
        return
    _add(paragraphs[0], fragments.opening_marks(number, name), ids, at_start=True)
    for inner_number, fragment in enumerate(fragments.fragments_in(inner), number + 1):
        _add(every[fragment.first], fragments.opening_marks(inner_number, fragment.name), ids, at_start=True)
        if fragment.last is not None:
            _add(every[fragment.last], [fragments.closing_mark(inner_number)], ids, at_start=False)
    _add(paragraphs[-1], [fragments.closing_mark(number)], ids, at_start=False)


def remove_marks(body: Element) -> None:
    starts = [start for start in bookmarks_in([body]) if fragments.mark_number(start.get(NAME, "")) is not None]
    keys = {start.get(ID) for start in starts}
    for element in starts + [end for end in body.iter(W + "bookmarkEnd") if end.get(ID) in keys]:
        remove(element)


def _add(paragraph: Element, names: list[str], ids: Ids, *, at_start: bool) -> None:
    """The marks go inside a paragraph, so that the body has the same children as docxcompose would give it."""
    position = int(paragraph.find(W + "pPr") is not None) if at_start else len(paragraph)
    added: list[Element] = []
    for name in names:
        key = ids.claim()
        added += add_child(paragraph, "bookmarkStart", id=key, name=name), add_child(paragraph, "bookmarkEnd", id=key)
    for offset, element in enumerate(added):
        paragraph.insert(position + offset, element)
