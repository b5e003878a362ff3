"""Answer for single paragraphs of a python-docx document, without reading all of it at every call.

lxml does not tell when a tree changes, and looking at all of it each time would make a loop quadratic. So each call
looks at the paragraphs since the last call, and at the whole part when the caller is not in the middle of a loop.
"""

from __future__ import annotations

import io
from copy import copy
from typing import Any, Protocol, cast, runtime_checkable
from weakref import WeakKeyDictionary

from lxml import etree

from ooxml_numbering.model.document import View
from ooxml_numbering.model.labels import NumberedParagraph
from ooxml_numbering.read.load import open_word
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.numbered import numbered_paragraphs
from ooxml_numbering.read.word.reader import WordReader
from ooxml_numbering.read.word.walk import Detail

_PARAGRAPH, _PROPERTIES = xml.TRANSITIONAL + "p", xml.TRANSITIONAL + "pPr"
_SMALL = 100  # paragraphs: so few are looked at whole in every call, and so many between one call and the next
_FIRST_CALLS = 8


@runtime_checkable
class LiveParagraph(Protocol):
    """A python-docx ``Paragraph``."""

    @property
    def _p(self) -> Any: ...


def label_of(paragraph: LiveParagraph, view: View) -> list[NumberedParagraph]:
    """The paragraph's own label, or nothing."""
    part, element = cast(Any, paragraph).part, paragraph._p
    survey = _surveys.get(part)
    index = survey.positions.get(element) if survey else None
    if survey is None or index is None or not survey.holds(part, index) or not survey.has_same_words(index):
        survey = _surveys[part] = _Survey(part)
        index = survey.positions.get(element)
    found = None if index is None else survey.labels(part, view).get(index)
    return [copy(found)] if found else []


def paragraph_element(part: Any, index: int) -> xml.Element | None:
    """The paragraph that has this index now."""
    survey = _surveys.get(part)
    if survey is None or not 0 <= index < len(survey.elements) or not survey.holds(part, index):
        survey = _surveys[part] = _Survey(part)
    return survey.elements[index] if 0 <= index < len(survey.elements) else None


class _Survey:
    """The paragraphs of one part as they once stood."""

    def __init__(self, part: Any) -> None:
        self.elements: list[xml.Element] = list(part.element.iter(_PARAGRAPH))
        self.positions = {element: index for index, element in enumerate(self.elements)}
        self._settings = [_setting(element) for element in self.elements]
        self._definitions = _definitions(part)
        self._labels: dict[View, dict[int, NumberedParagraph]] = {}
        self._words: list[int] = []
        self._asked: set[int] = set()
        self._last = self._calls = self._repeats = 0

    def labels(self, part: Any, view: View) -> dict[int, NumberedParagraph]:
        if view not in self._labels:
            part.package.save(saved := io.BytesIO())
            with open_word(saved) as package:
                reader = WordReader(package)
                name = next((each.name for each in reader.text_parts if each.file == part.partname[1:]), None)
                document = reader.read(view=view, detail=Detail.LABELS)
            own = (each for each in document.parts if each.name == name)
            self._labels[view] = {each.paragraph_index: each for text in own for each in numbered_paragraphs(text)}
            self._words = self._words or [hash(etree.tostring(element)) for element in self.elements]
        return self._labels[view]

    def has_same_words(self, index: int) -> bool:
        return not self._words or self._words[index] == hash(etree.tostring(self.elements[index]))

    def holds(self, part: Any, index: int) -> bool:
        """Whether the part still seems to be as it was, for a call about the paragraph at this index."""
        last, self._last = self._last, index
        if self._is_due(index):
            same = list(part.element.iter(_PARAGRAPH)) == self.elements and _definitions(part) == self._definitions
            return same and list(map(_setting, self.elements)) == self._settings
        between = range(min(last, index), max(last, index)) if abs(index - last) < _SMALL else ()
        return all(_setting(self.elements[at]) == self._settings[at] for at in {0, last, index, *between})

    def _is_due(self, index: int) -> bool:
        """Whether to look at the whole part: at first, ever more rarely in a loop, and again when one starts over."""
        if index in self._asked:
            self._repeats += 1
            if _is_early_or_rare(self._repeats):
                self._asked.clear()
                self._calls = min(self._calls, 0 if self._repeats <= _FIRST_CALLS else _FIRST_CALLS - 1)
        self._asked.add(index)
        self._calls += 1
        return len(self.elements) <= _SMALL or _is_early_or_rare(self._calls)


_surveys: WeakKeyDictionary[Any, _Survey] = WeakKeyDictionary()


def _is_early_or_rare(count: int) -> bool:
    return count <= _FIRST_CALLS or count.bit_count() == 1


def _setting(element: xml.Element) -> tuple[object, ...]:
    """What a paragraph's number rests on: its place and its properties."""
    properties = element.find(_PROPERTIES)
    return element.getparent(), element.getprevious(), None if properties is None else hash(etree.tostring(properties))


def _definitions(part: Any) -> list[object]:
    """The lists, and what the styles say of them."""
    links = part.package.main_document_part.rels.values()
    roots = {link.reltype.rpartition("/")[2]: link.target_part for link in links if not link.is_external}
    numbering, styles = (getattr(roots.get(kind), "element", None) for kind in ("numbering", "styles"))
    return [
        None if numbering is None else hash(etree.tostring(numbering)),
        None if styles is None else styles.xpath("w:style/w:basedOn/@w:val | w:style/w:pPr/w:numPr/*/@w:val"),
    ]
