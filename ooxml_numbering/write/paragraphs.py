"""Set a paragraph's properties, and take a paragraph out. These changes are not tracked: see ``revisions``."""

from __future__ import annotations

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child, discard, ensure, make, name_of, parent_of, put
from ooxml_numbering.write.runs import is_empty

_RANGE_MARKS = ("Start", "End", "proofErr")


def set_property(paragraph: Element, name: str, /, *children: Element, **attributes: object) -> Element:
    """Set one child of the ``w:pPr`` of a paragraph, a style or a list level, in place of any that it has."""
    return put(ensure(paragraph, "pPr"), make(paragraph, name, *children, **attributes))


def get_property(paragraph: Element | None, name: str) -> Element | None:
    return child(child(paragraph, "pPr"), name)


def clear_properties(paragraph: Element, *names: str) -> None:
    discard(child(paragraph, "pPr"), *names)


def set_numbering(paragraph: Element, num_id: int, level: int) -> None:
    set_property(paragraph, "numPr", make(paragraph, "ilvl", val=level), make(paragraph, "numId", val=num_id))


def style_of(paragraph: Element) -> str | None:
    return attribute(get_property(paragraph, "pStyle"), "val")


def after_properties(paragraph: Element) -> int:
    """The position at which a paragraph's content starts."""
    properties = child(paragraph, "pPr")
    return 0 if properties is None else paragraph.index(properties) + 1


def next_paragraph(paragraph: Element) -> Element | None:
    """The paragraph that this one would join. There is none before a table, or at the end of a cell or the body."""
    for sibling in paragraph.itersiblings("{*}*"):
        if not name_of(sibling).endswith(_RANGE_MARKS):
            return sibling if name_of(sibling) == "p" else None
    return None


def join_next(paragraph: Element) -> None:
    """Take out a paragraph that has a next one. Its bookmarks and the like go there."""
    following = next_paragraph(paragraph)
    assert following is not None
    start = after_properties(following)
    following[start:start] = [item for item in paragraph if name_of(item) != "pPr" and not is_empty(item)]
    parent_of(paragraph).remove(paragraph)


def breaks_page(paragraph: Element) -> bool:
    """By a column break, or by a page break before it that the next paragraph does not have too."""
    if any(attribute(item, "type") == "column" for item in paragraph.iter(xml.namespace_of(paragraph) + "br")):
        return True
    return _starts_page(paragraph) and not _starts_page(next_paragraph(paragraph))


def _starts_page(paragraph: Element | None) -> bool:
    switch = get_property(paragraph, "pageBreakBefore")
    return switch is not None and xml.is_on(attribute(switch, "val"))
