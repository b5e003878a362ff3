"""Write and remove the bookmarks that say which fragment a paragraph came from. ``word.fragments`` reads them."""

from __future__ import annotations

from collections.abc import Mapping

from ooxml_numbering.compose.ids import NAME, Ids
from ooxml_numbering.compose.live import ID, W, remove, within
from ooxml_numbering.model.document import Part
from ooxml_numbering.read.word import fragments
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import make
from ooxml_numbering.write.paragraphs import after_properties

_NOT_DRAWN_IN_LINE = (W + "p", W + "del", W + "moveFrom")


def highest_number(roots: list[Element]) -> int:
    names = (start.get(NAME, "") for start in within(roots, W + "bookmarkStart"))
    return max((fragments.mark_number(name) or 0 for name in names), default=0)


def mark(body: Element, name: str, number: int, inner: Part, elements: Mapping[int, Element], ids: Ids) -> None:
    """Mark a fragment, and mark again those that it was itself composed of, which its model, ``inner``, shows."""
    every = list(body.iter(W + "p"))
    first, last = (next(filter(_is_drawn_in_line, order), None) for order in (every, reversed(every)))
    if first is None or last is None:
        return
    _add(first, fragments.opening_marks(number, name), ids, at_start=True)
    for inner_number, fragment in enumerate(fragments.fragments_in(inner), number + 1):
        _add(elements[fragment.first], fragments.opening_marks(inner_number, fragment.name), ids, at_start=True)
        if fragment.last is not None:
            _add(elements[fragment.last], [fragments.closing_mark(inner_number)], ids, at_start=False)
    _add(last, [fragments.closing_mark(number)], ids, at_start=False)


def remove_marks(body: Element) -> None:
    starts = [
        start for start in body.iter(W + "bookmarkStart") if fragments.mark_number(start.get(NAME, "")) is not None
    ]
    keys = {start.get(ID) for start in starts}
    for element in starts + [end for end in body.iter(W + "bookmarkEnd") if end.get(ID) in keys]:
        remove(element)


def _is_drawn_in_line(paragraph: Element) -> bool:
    return next(paragraph.iterancestors(*_NOT_DRAWN_IN_LINE), None) is None


def _add(paragraph: Element, names: list[str], ids: Ids, *, at_start: bool) -> None:
    """The marks go inside a paragraph, so that the body has the same children as docxcompose would give it."""
    position = after_properties(paragraph) if at_start else len(paragraph)
    for name in reversed(names):
        key = ids.claim()
        paragraph[position:position] = (
            make(paragraph, "bookmarkStart", id=key, name=name),
            make(paragraph, "bookmarkEnd", id=key),
        )
