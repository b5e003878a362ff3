"""The styles part. Most styles of a real file are unused, so each is resolved on first use."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from lxml import etree

from ooxml_numbering.model.document import View
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.properties import INDENTS, Properties, read_properties

LONGEST_CHAIN = 100
"""How many ``w:basedOn`` or ``w:numStyleLink`` links are followed."""
_DEFAULT_MARKS = etree.XPath(
    "w:style/@w:default | s:style/@s:default", namespaces={"w": xml.TRANSITIONAL[1:-1], "s": xml.STRICT[1:-1]}
)


class Style(NamedTuple):
    """A style with everything that it inherits."""

    id: str
    name: str
    properties: Properties
    own_indents: Properties
    """Indents set by ``numbered_by`` or a style derived from it. They win over those of the list level."""
    chain: tuple[str, ...] = ()
    """Its own id, then those of the styles that it is based on."""
    numbered_by: str | None = None
    """The nearest style of the chain that has a ``w:numPr``."""


class Styles:
    def __init__(self, root: xml.Element | None, view: View = "accepted") -> None:
        self._view = view
        self._root = xml.EMPTY if root is None else root
        self._namespace = namespace = xml.namespace_of(self._root)
        style_id = (namespace + "styleId").encode()
        styles = self._root.iterchildren(namespace + "style", reversed=True)
        self._elements = {style.get(style_id, ""): style for style in styles}
        self._resolved: dict[str, Style] = {}
        self._applied: dict[str | None, Style] = {}

    def paragraph_style(self, style_id: str | None) -> Style:
        """The style that applies to a paragraph with this ``w:pStyle``, or with none."""
        if style_id not in self._applied:
            applied = style_id if self._type_of(style_id) == "paragraph" else self._default_id
            self._applied[style_id] = self._defaults if applied is None else self.resolve(applied)
        return self._applied[style_id]

    def resolve(self, style_id: str) -> Style:
        """A style of any type. One that does not exist has the document's defaults."""
        if style_id in self._resolved:
            return self._resolved[style_id]
        unresolved: list[str] = []
        current: str | None = style_id
        while current and current in self._elements and current not in self._resolved and current not in unresolved:
            unresolved.append(current)
            link = next(self._elements[current].iterchildren(self._namespace + "basedOn"), None)
            current = None if link is None or len(unresolved) >= LONGEST_CHAIN else link.get(self._namespace + "val")
        style = self._resolved.get(current or "", self._defaults)
        for derived in reversed(unresolved):
            # A style based on one of another type inherits nothing from it (ECMA-376 Part 1, 17.7.4.3).
            base = style if self._type_of(style.id) == self._type_of(derived) else self._defaults
            style = self._resolved[derived] = self._derive(derived, base)
        return style

    def character_style(self, style_id: str) -> Properties:
        """What a style and those that it is based on set, without the document's defaults."""
        defaults = self._defaults.properties
        return {key: value for key, value in self.resolve(style_id).properties.items() if defaults.get(key) != value}

    def languages(self) -> list[str]:
        """The tags of the default paragraph style, then those of the defaults for each kind of script."""
        own = self.paragraph_style(None).properties.get("language")
        return [*filter(None, [own]), *next(self._root.iter(self._namespace + "lang"), xml.EMPTY).values()]

    @cached_property
    def ids_by_name(self) -> dict[str, str]:
        """The paragraph styles, by their names in lower case."""
        return {self.resolve(each).name: each for each in self._elements if self._type_of(each) == "paragraph"}

    @cached_property
    def numbering_ids(self) -> list[str]:
        """The paragraph styles that have a ``w:numPr`` of their own, in file order."""
        return [key for key in self._setting("numPr") if self._type_of(key) == "paragraph"]

    @cached_property
    def hide_text(self) -> bool:
        """Whether any style makes text hidden."""
        return bool(self._setting("vanish"))

    @cached_property
    def hide_runs(self) -> bool:
        """Whether a character style may do so."""
        return self.hide_text and "character" in map(self._type_of, self._setting("vanish"))

    def _setting(self, name: str) -> list[str]:
        """The ids of the styles that hold this property. An empty one stands for the document's defaults."""
        found = self._root.iter(self._namespace + name)
        owners = (next(each.iterancestors(self._namespace + "style"), each) for each in found)
        return [owner.get(self._namespace + "styleId", "") for owner in owners]

    def _type_of(self, style_id: str | None) -> str | None:
        element = self._elements.get(style_id or "")
        return None if element is None or style_id is None else element.get(self._namespace + "type", "paragraph")

    @cached_property
    def _default_id(self) -> str | None:
        namespace = self._namespace
        # Of several, the last applies (ECMA-376 Part 1, 17.7.4.17).
        for value in reversed(_DEFAULT_MARKS(self._root)):
            style = value.getparent()
            if xml.is_on(value) and style.get(namespace + "type", "paragraph") == "paragraph":
                return str(style.get(namespace + "styleId", ""))
        return None

    @cached_property
    def _defaults(self) -> Style:
        groups = next(self._root.iterchildren(self._namespace + "docDefaults"), xml.EMPTY)
        written = (read_properties(element) for group in groups for element in group)
        return Style("", "", {key: value for each in written for key, value in each.items()}, {})

    def _derive(self, style_id: str, base: Style) -> Style:
        namespace = self._namespace
        own: Properties = {}
        name = style_id
        for child in self._elements[style_id].iterchildren(namespace + "name", namespace + "pPr", namespace + "rPr"):
            if child.tag == namespace + "name":
                name = child.get(namespace + "val", name)
            else:
                earlier = child.find(f"{namespace}pPrChange/{namespace}pPr") if self._view == "rejected" else None
                own |= read_properties(child if earlier is None else earlier)
        indents = {key: own[key] for key in INDENTS if key in own}
        numbers = "num_id" in own or "level" in own
        return Style(
            id=style_id,
            name=name.lower(),
            properties=base.properties | own,
            chain=(style_id, *base.chain[:LONGEST_CHAIN]),
            numbered_by=style_id if numbers else base.numbered_by,
            own_indents=indents if numbers else base.own_indents | indents,
        )
