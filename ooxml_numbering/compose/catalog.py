"""The lists that one document defines, and what tells them apart when their ids cannot be trusted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cached_property
from hashlib import sha256

from ooxml_numbering.compose.live import VALUE, LiveDocument, W
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.formats import Formats
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.xml import Element

_DURABLE_ID = "{http://schemas.microsoft.com/office/word/2016/wordml/cid}durableId"


class Catalog(Definitions):
    """A document's definitions as they stood when it was made. A *list* is a ``w:abstractNum``."""

    def __init__(self, document: LiveDocument) -> None:
        self.styles = Styles(document.root("styles"))
        super().__init__(document.root("numbering"), self.styles)
        self.formats = Formats(self.styles, self, layout=False)
        self.nums: dict[Element, list[int]] = {}
        """The ids of the ``w:num`` elements of each list that has any."""
        self._owners = {key: self.abstract_of(key) for key in sorted(key for key in self.num_elements if key)}
        for num_id, abstract in self._owners.items():
            if abstract is not None:
                self.nums.setdefault(abstract, []).append(num_id)

    def list_of(self, num_id: int) -> Element | None:
        return self._owners.get(num_id)

    def num(self, num_id: int) -> Element:
        return self.num_elements[num_id]

    def plain_num(self, abstract: Element) -> int:
        """A ``numId`` of the list that replaces none of its levels, if there is one, or else its first."""
        nums = self.nums[abstract]
        return next((num_id for num_id in nums if self.num(num_id).find(f"*/{W}lvl") is None), nums[0])

    def definition_of(self, paragraph: Element) -> ListLevel | None:
        """The level that numbers a ``w:p``, whether or not it is counted."""
        style, num, level = (setting(paragraph, name) for name in ("pStyle", "numId", "ilvl"))
        writer = self.formats[style, num, level, ()].writer
        return writer.definition if writer else None

    def overrides(self, num_id: int) -> str:
        """Equal for two ``w:num`` elements that change their list in the same way."""
        changes = (change for change in self.num(num_id).iterchildren(W + "lvlOverride") if len(change))
        return digest(inner for change in changes for inner in change.iter())

    def restarts(self, num_id: int) -> bool:
        return next(self.num(num_id).iter(W + "startOverride"), None) is not None

    @cached_property
    def identities(self) -> dict[Element, Hashable]:
        """What stays the same for a list in every copy of its document, whatever ids a save gives out.

        That is its ``w:nsid``. Where the writer gave none, it is the list's place among identical definitions.
        """
        lists = [] if self.root is None else list(self.root.iterchildren(W + "abstractNum"))
        marks = [nsid(abstract) for abstract in lists]
        whole = "" if all(marks) else digest(inner for abstract in lists for inner in abstract.iterdescendants())
        return dict(zip(lists, _counted(mark or whole for mark in marks), strict=True))

    def num_identities(self, abstract: Element) -> dict[int, Hashable]:
        """The same for each ``w:num`` of a list: Word's durable id, or its place among the same overrides."""
        overrides = tuple(map(self.overrides, self.nums.get(abstract, ())))
        whole = sha256(repr(overrides).encode()).hexdigest()
        return {
            num_id: (self.num(num_id).get(_DURABLE_ID) or (whole, place), overrides[place])
            for place, num_id in enumerate(self.nums.get(abstract, ()))
        }


def nsid(abstract: Element) -> str:
    mark = abstract.find(W + "nsid")
    return "" if mark is None else mark.get(VALUE, "").upper()


def setting(paragraph: Element, name: str) -> str | None:
    """A paragraph's own ``pStyle``, ``numId`` or ``ilvl``."""
    element = paragraph.find(f"{W}pPr/{W}{name}" if name == "pStyle" else f"{W}pPr/{W}numPr/{W}{name}")
    return None if element is None else element.get(VALUE)


def highest(values: Iterable[str | None]) -> int:
    """The highest of some ids, or 0."""
    return max([0, *(xml.integer(value) or 0 for value in values)])


def _counted(keys: Iterable[str]) -> list[tuple[str, int]]:
    seen: Counter[str] = Counter()
    counted = []
    for key in keys:
        seen[key] += 1
        counted.append((key, seen[key]))
    return counted


def digest(elements: Iterable[Element]) -> str:
    return sha256(repr([(element.tag, sorted(element.items())) for element in elements]).encode()).hexdigest()
