"""Carry over pictures, links and embedded objects.

docxcompose does this for the body's commonest kinds only, so here its helpers are applied to every relationship.
"""

from __future__ import annotations

import re
from itertools import count
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docxcompose.image import ImageWrapper

from ooxml_numbering.compose.internals import ComposeError
from ooxml_numbering.compose.live import NOTE_KINDS, LiveDocument, R, W, remove
from ooxml_numbering.read.word.xml import Element

_VML = "{urn:schemas-microsoft-com:vml}"
_OFFICE = "{urn:schemas-microsoft-com:office:office}"
_SHAPE_TYPE = _VML + "shapetype"
_MARGINS = (W + "headerReference", W + "footerReference")  # docxcompose drops these, and keeps the master's
_LAST_NUMBER = re.compile(r"\d{0,9}$")


def require_relationships(fragment: LiveDocument, name: str) -> None:
    """Find a missing picture or link before the master has been touched."""
    for part in fragment.document.part, *fragment.related(*NOTE_KINDS, "comments", "numbering"):
        for _, _, key in _uses(fragment.tree(part)):
            if key not in part.rels:
                raise ComposeError(
                    f"{name} is damaged: {part.partname} refers to a picture or link ({key}) that it does not have. "
                    "Open it in Word, let it repair it, and save it again."
                )


class MediaTransfer:
    def __init__(self, master: LiveDocument, engine: Any) -> None:
        """``engine`` is docxcompose's ``Composer``."""
        self._master, self._engine = master, engine
        self._new_keys: dict[tuple[Part, str], str] = {}
        self._shape_types: set[str | None] = set()

    def relink(self, source: Part, destination: Part, element: Element) -> None:
        """Give one part the pictures and links that an element had in another."""
        for holder, attribute, key in _uses(element):
            if (source, key) not in self._new_keys:
                self._new_keys[source, key] = self._relate(source, destination, key)
            holder.set(attribute, self._new_keys[source, key])

    def carry_body(self, fragment: LiveDocument) -> None:
        for block in fragment.body:
            if block.tag != W + "sectPr":
                self.relink(fragment.document.part, self._master.document.part, block)
        self._shape_types = {element.get("id") for element in fragment.body.iter(_SHAPE_TYPE)}
        _separate_shapes(fragment.body, self._master.body)

    def finish(self) -> None:
        seen = set()
        for shape_type in list(self._master.body.iter(_SHAPE_TYPE)):  # each is defined once, at its first use
            if (key := shape_type.get("id")) in seen and key in self._shape_types:
                remove(shape_type)
            seen.add(key)
        if self._new_keys:
            _separate_part_names(list(self._engine.pkg.iter_parts()))

    def _relate(self, source: Part, destination: Part, key: str) -> str:
        link = source.rels[key]
        if link.reltype != RELATIONSHIP_TYPE.IMAGE or link.is_external:
            return str(self._engine.add_relationship(source, destination, link).rId)
        picture: Any = link.target_part
        images = self._engine.pkg.image_parts
        image = images._get_by_sha1(picture.sha1) or images._add_image_part(ImageWrapper(picture))
        return destination.relate_to(image, link.reltype)


def _uses(root: Element) -> list[tuple[Element, str, str]]:
    return [
        (element, attribute, key)
        for element in root.iter("*")
        for attribute, key in element.items()
        if key and (attribute.startswith(R) or attribute == _OFFICE + "relid") and element.tag not in _MARGINS
    ]


def _separate_shapes(body: Element, master: Element) -> None:
    """Word numbers the old kind of picture from the same value in every file."""
    shapes = [shape for shape in body.iter(_VML + "*") if shape.get("id") and shape.tag != _SHAPE_TYPE]
    theirs = {shape.get("id") for shape in master.iter(_VML + "*")} if shapes else set()
    taken = theirs | {shape.get("id") for shape in shapes}
    new_ids = {}
    for shape in shapes:
        if (old := shape.get("id", "")) in theirs:
            new_ids[old] = _unused(old, "", taken)
            shape.set("id", new_ids[old])
    for tag, attribute in (_OFFICE + "OLEObject", "ShapeID"), (W + "control", W + "shapeid"):
        for user in body.iter(tag):
            if new_id := new_ids.get(user.get(attribute, "")):
                user.set(attribute, new_id)


def _separate_part_names(parts: list[Part]) -> None:
    """python-docx names a new picture without regard to those that docxcompose has copied along with a chart."""
    taken: set[str | None] = {part.partname for part in parts}
    seen = set()
    for part in parts:
        if part.partname in seen:
            stem, dot, suffix = part.partname.rpartition(".")
            part.partname = PackURI(_unused(stem, dot + suffix, taken))
        seen.add(part.partname)


def _unused(name: str, suffix: str, taken: set[str | None]) -> str:
    """The name with its last number raised until it is free. It is then added to ``taken``."""
    stem = _LAST_NUMBER.sub("", name, count=1)
    choices = (f"{stem}{number}{suffix}" for number in count(int(name[len(stem) :] or 0) + 1))
    taken.add(found := next(choice for choice in choices if choice not in taken))
    return found
