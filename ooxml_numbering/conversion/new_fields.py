"""Make ranges of typed text the results of new fields, where that harms nothing."""

from __future__ import annotations

from itertools import takewhile

from ooxml_numbering.conversion.document import TRACKED, TracedDocument
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import guards, runs
from ooxml_numbering.write.changes import Unsafe
from ooxml_numbering.write.elements import name_of, parent_of
from ooxml_numbering.write.fields import make_field

_MAY_LIE_BETWEEN = frozenset({"r", "rPr", "t", "noBreakHyphen", "proofErr", "lastRenderedPageBreak"})


def require_plain(traced: TracedDocument, paragraph: Paragraph, start: int, end: int) -> None:
    """Raise ``Unsafe`` unless a field may take in this range. Updating a field discards all in its result."""
    elements = traced.cut(paragraph, start, end)
    if not elements or not runs.is_plain_text(elements) or traced.fields_over(paragraph, start, end):
        raise Unsafe("It is part of another field's result.")
    first, last = parent_of(elements[0]), parent_of(elements[-1])
    if reason := traced.obstacle(paragraph, first):
        raise Unsafe(reason)
    if any(guards.is_inserted(element) or guards.revisions_in(parent_of(element)) for element in elements):
        raise Unsafe(TRACKED)
    if guards.text_only_control(first) is not None:
        raise Unsafe("It is in a content control that holds plain text only.")
    if first is not last:
        between = list(takewhile(lambda item: item is not last, first.itersiblings()))
        names = {name_of(inner) for item in between for inner in (item, *item)}
        if "del" in names:
            raise Unsafe(TRACKED)
        if first.getparent() is not last.getparent() or not names <= _MAY_LIE_BETWEEN:
            raise Unsafe("A comment, a bookmark or a link starts or ends inside it.")


def write_field(traced: TracedDocument, paragraph: Paragraph, start: int, end: int, instruction: str) -> list[Element]:
    """Returns the field's first and last runs."""
    edges = make_field(traced.cut(paragraph, start, end), instruction, traced.ids)
    traced.touch(paragraph)
    return edges
