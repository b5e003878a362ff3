"""Add paragraph styles, and carry indents and the look of text from one place to another."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple, TypeAlias

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child, ensure, insert, is_set, make, name_of, parent_of
from ooxml_numbering.write.paragraphs import get_property

Look: TypeAlias = frozenset[tuple[str, tuple[tuple[str, str], ...]]]
"""Run properties as a value: the local name and the attributes of each."""

_NO_LOOK = frozenset({*xml.REVISIONS, "vanish", "specVanish", "webHidden", "noProof", "oMath"})
_INDENTS = ("left", "start", "hanging", "firstLine")


class Indent(NamedTuple):
    """In twips."""

    left: int
    first_line: int
    """Negative for a hanging indent."""


def look_of(properties: Element | None) -> Look:
    """How a ``w:rPr`` makes text look."""
    if properties is None:
        return frozenset()
    namespace = xml.namespace_of(properties)
    named = ((name_of(item), item) for item in properties.iterchildren(namespace + "*"))
    return frozenset([(name, tuple(item.items())) for name, item in named if name not in _NO_LOOK])


def run_properties(like: Element, look: Look) -> Element:
    """A new ``w:rPr`` with this look."""
    set_look(properties := make(like, "rPr"), look)
    return properties


def set_look(properties: Element, look: Look) -> None:
    """Give a ``w:rPr`` this look. What is no part of a look, such as a tracked change, stays."""
    for item in list(properties.iterchildren(xml.namespace_of(properties) + "*")):
        if name_of(item) not in _NO_LOOK:
            properties.remove(item)
    for name, attributes in sorted(look):
        insert(properties, make(properties, name)).attrib.update(attributes)


def left_side(like: Element) -> str:
    """What the element's namespace calls the side on which a line starts."""
    return "start" if xml.namespace_of(like) == xml.STRICT else "left"


def set_indent(owner: Element, indent: Indent) -> None:
    """Set the left and first-line indents of a paragraph, a style or a list level. Its right indent stays."""
    element, namespace = ensure(ensure(owner, "pPr"), "ind"), xml.namespace_of(owner)
    _drop_lengths(element)
    element.set(namespace + left_side(owner), str(indent.left))
    element.set(namespace + ("hanging" if indent.first_line < 0 else "firstLine"), str(abs(indent.first_line)))


def clear_indent(owner: Element) -> None:
    """Leave the left and first-line indents to the style or the list level."""
    if (element := get_property(owner, "ind")) is not None:
        _drop_lengths(element)
        if not element.keys():
            parent_of(element).remove(element)


def _drop_lengths(indent: Element) -> None:
    namespace = xml.namespace_of(indent)
    for name in _INDENTS:
        indent.attrib.pop(namespace + name, "")


class StyleSheet:
    """The styles part, open for editing. What a style inherits is as it was when this was made."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self._styles = Styles(root)
        styles = root.iterchildren(xml.namespace_of(root) + "style", reversed=True)
        self.by_id = {attribute(style, "styleId") or "": style for style in styles}
        self._inherited: dict[tuple[str | None, str, str], list[Element]] = {}
        names = (attribute(child(style, "name"), "val") or "" for style in self.by_id.values())
        self._taken = {_style_key(name) for name in (*self.by_id, *names)}

    def chain(self, style_id: str | None) -> tuple[str, ...]:
        """The style that a paragraph with this ``w:pStyle`` has, then those on which it is based."""
        return self._styles.paragraph_style(style_id).chain

    def inherited(self, style_id: str | None, group: str, name: str) -> list[Element]:
        """Each setting of a ``pPr`` or ``rPr`` property that the style has, from its own to the document's default."""
        key = style_id, group, name
        if key not in self._inherited:
            defaults = child(child(self.root, "docDefaults"), group + "Default")
            owners = (*map(self.by_id.get, self.chain(style_id)), defaults)
            settings = (child(child(owner, group), name) for owner in owners)
            self._inherited[key] = [setting for setting in settings if setting is not None]
        return self._inherited[key]

    def switches_on(self, style_id: str, group: str, name: str) -> bool:
        """Whether the style has an on/off property on."""
        return any(map(is_set, self.inherited(style_id, group, name)[:1]))

    def free_stem(self, stem: str, endings: Iterable[str]) -> str:
        """The stem, numbered if need be, so that no style has it with any of these endings."""
        endings = list(endings)
        stems = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
        return next(each for each in stems if self._taken.isdisjoint(_style_key(each + end) for end in endings))

    def add(self, name: str, based_on: str = "") -> str:
        """Add a paragraph style that shows in Word's gallery, and return its id. The name must be free."""
        style_id, root = "".join(filter(str.isalnum, name)), self.root
        style = make(root, "style", make(root, "name", val=name), type="paragraph", customStyle=1, styleId=style_id)
        if based_on:
            style.append(make(root, "basedOn", val=based_on))
        style.append(make(root, "qFormat"))
        self.by_id[style_id] = insert(root, style)
        self._taken.add(_style_key(name))
        return style_id


def _style_key(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()
