"""The lists that one document defines, and what tells them apart when their ids cannot be trusted."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import cached_property
from hashlib import sha256
from itertools import count

from ooxml_numbering.compose.markup import VALUE, W
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.formats import Formats
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child

_DURABLE_ID = "{http://schemas.microsoft.com/office/word/2016/wordml/cid}durableId"


class Catalog(Definitions):
    """A document's definitions. A *list* is a ``w:abstractNum``. Whoever adds a list or a style must say so."""

    def __init__(self, numbering: Element | None, styles: Element | None) -> None:
        self.styles_root = styles
        super().__init__(numbering, Styles(None))
        self.reread()
        self.nums: dict[Element, list[int]] = {}
        """The ids of the ``w:num`` elements of each list that has any."""
        self._owners: dict[int, Element] = {}
        for num_id in sorted(key for key in self.num_elements if key):
            self._note_num(num_id)

    def register(self, element: Element) -> None:
        """Take in a list or a ``w:num`` that has been added, under an id that nothing used before."""
        if element.tag == W + "abstractNum":
            self._abstract_elements[xml.integer(element.get(W + "abstractNumId"))] = element
        elif element.tag == W + "num":
            self.num_elements[num_id := int(element.get(W + "numId", ""))] = element
            self._note_num(num_id)

    def reread(self) -> None:
        """Read the styles, and forget what was resolved. Call it once a style or a level has been added."""
        self.styles = self._styles = Styles(self.styles_root)
        for resolved in self._lists, self._nums, self._levels, self._identities:
            resolved.clear()
        self.formats = Formats(self._styles, self, layout=False)

    def _note_num(self, num_id: int) -> None:
        if (abstract := self.abstract_of(num_id)) is not None:
            self._owners[num_id] = abstract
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
        found: dict[object, str | None] = {}
        for properties in paragraph.iterchildren(W + "pPr"):
            for setting in properties.iterchildren(W + "pStyle", W + "numPr"):
                for each in setting if len(setting) else [setting]:
                    found[each.tag] = each.get(VALUE)
        return self.style_level(found.get(W + "pStyle"), found.get(W + "numId"), found.get(W + "ilvl"))

    def style_level(
        self, style_id: str | None, num_id: str | None = None, level: str | None = None
    ) -> ListLevel | None:
        """The level that a style gives a paragraph, with whatever numbering that sets itself."""
        writer = self.formats[style_id, num_id, level, ()].writer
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
        keys = [mark or whole for mark in marks]
        places = {key: count() for key in keys}
        return {abstract: (key, next(places[key])) for abstract, key in zip(lists, keys, strict=True)}

    def num_identities(self, abstract: Element) -> dict[int, Hashable]:
        """The same for each ``w:num`` of a list: Word's durable id, or its place among the same overrides."""
        overrides = tuple(map(self.overrides, self.nums.get(abstract, ())))
        whole = sha256(repr(overrides).encode()).hexdigest()
        return {
            num_id: (self.num(num_id).get(_DURABLE_ID) or (whole, place), overrides[place])
            for place, num_id in enumerate(self.nums.get(abstract, ()))
        }


def nsid(abstract: Element) -> str:
    return (attribute(child(abstract, "nsid"), "val") or "").upper()


def digest(elements: Iterable[Element]) -> str:
    return sha256(repr([(element.tag, sorted(element.items())) for element in elements]).encode()).hexdigest()
