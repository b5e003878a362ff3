"""Word stores a text box twice, and a reader may take either copy (ECMA-376 Part 3, AlternateContent)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import chain

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, descendants, fresh_ids, name_of, parent_of

_BRANCHES = (xml.COMPATIBILITY + "Choice", xml.COMPATIBILITY + "Fallback")
_RANGE_MARKS = [name + end for name in xml.RANGES for end in ("Start", "End")]


def twins_of(paragraph: Element) -> list[Element]:
    """The same paragraph in the other branches, where they have as many paragraphs as its own."""
    twins = []
    for branch in paragraph.iterancestors(*_BRANCHES):
        own = list(branch.iter("{*}p"))
        for other in parent_of(branch).iterchildren(*_BRANCHES):
            if other is not branch and len(theirs := list(other.iter("{*}p"))) == len(own):
                twins.append(theirs[own.index(paragraph)])
    return twins


def mirror(element: Element, ids: Iterator[int] | None = None) -> None:
    """After a change to a paragraph, or in one, give its twins the same content. Outside a text box it does nothing.

    ``ids`` is needed only by a caller that has other fresh ids still to use.
    """
    paragraph = next((item for item in chain([element], element.iterancestors()) if name_of(item) == "p"), None)
    if paragraph is None:
        return
    for twin in twins_of(paragraph):
        copy = deepcopy(paragraph)
        for names in (_RANGE_MARKS, xml.REVISIONS):
            _keep_ids(copy, twin, names, ids or _later_ids(paragraph))
        twin[:] = list(copy)


def _keep_ids(copy: Element, twin: Element, names: Sequence[str], ids: Iterator[int]) -> None:
    """A range may end in another paragraph, so the twin's own ids are used again as far as they go."""
    spare = chain(dict.fromkeys(attribute(item, "id") for item in descendants(twin, *names)), ids)
    new_ids: dict[str | None, str] = {}
    for item in descendants(copy, *names):
        if (old := attribute(item, "id")) not in new_ids:
            new_ids[old] = str(next(spare))
        item.set(xml.namespace_of(item) + "id", new_ids[old])


def _later_ids(element: Element) -> Iterator[int]:
    """Fresh ids, which are not looked for until one is wanted."""
    yield from fresh_ids([element.getroottree().getroot()])
