"""Answers for single paragraphs of a python-docx document.

lxml does not tell when a tree changes, so each call compares the whole document with what was last read.
"""

from __future__ import annotations

from copy import copy
from itertools import islice
from typing import Any, Protocol, cast, runtime_checkable
from weakref import WeakKeyDictionary

from ooxml_numbering.model.document import View
from ooxml_numbering.model.labels import NumberedParagraph
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.package import Package, part_key, relationships_name
from ooxml_numbering.read.word.reader import WordReader, numbered_paragraphs
from ooxml_numbering.read.word.walk import Detail

_PARAGRAPH = xml.TRANSITIONAL + "p"


@runtime_checkable
class LiveParagraph(Protocol):
    """A python-docx ``Paragraph``."""

    @property
    def _p(self) -> Any: ...


class _Snapshot(Package):
    """The bytes of a python-docx package at one moment."""

    def __init__(self, package: Any) -> None:
        self.bytes = {relationships_name(""): package.rels.xml}
        for part in package.iter_parts():
            name = part_key(part.partname)
            self.bytes |= {name: part.blob, relationships_name(name): part.rels.xml}
        super().__init__(list(self.bytes))

    def read(self, name: str) -> bytes:
        return cast(bytes, self.bytes[name])


_last_read: WeakKeyDictionary[Any, tuple[object, dict[int, NumberedParagraph]]] = WeakKeyDictionary()
"""For each package, what was last asked of it, and the answer by paragraph index."""


def label_of(paragraph: LiveParagraph, view: View) -> list[NumberedParagraph]:
    """The paragraph's own label, or nothing."""
    part, element = cast(Any, paragraph).part, paragraph._p
    now, file = _Snapshot(part.package), part_key(part.partname)
    asked, labels = _last_read.get(part.package, (None, {}))
    if asked != (now.bytes, file, view):
        reader = WordReader(now)
        name = next((each.name for each in reader.text_parts if each.file == file), None)
        numbered = numbered_paragraphs(reader.read(view=view, detail=Detail.LABELS))
        labels = {each.paragraph_index: each for each in numbered if each.part == name}
        _last_read[part.package] = (now.bytes, file, view), labels
    found = labels.get(next((at for at, each in enumerate(part.element.iter(_PARAGRAPH)) if each is element), -1))
    return [copy(found)] if found else []


def paragraph_element(part: Any, index: int) -> xml.Element | None:
    """The paragraph that has this index now."""
    return next(islice(part.element.iter(_PARAGRAPH), index, None), None) if index >= 0 else None
