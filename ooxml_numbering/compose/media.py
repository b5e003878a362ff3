"""Carry over the parts that a fragment's content leads to: pictures, links, charts, diagrams and embedded objects."""

from __future__ import annotations

from hashlib import sha256
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part, PartFactory, XmlPart
from lxml import etree

from ooxml_numbering.compose.errors import ComposeError
from ooxml_numbering.compose.ids import OFFICE, Names
from ooxml_numbering.compose.markup import REFERENCES, R, W
from ooxml_numbering.compose.parts import DocumentParts, LazyPart, reachable
from ooxml_numbering.read.word.xml import Element

_RELATIONSHIP_IDS = etree.XPath(
    "descendant-or-self::*/@r:* | descendant-or-self::*/@o:relid", namespaces={"r": R[1:-1], "o": OFFICE[1:-1]}
)


class PartAdder:
    """Adds parts and links to the master's package. python-docx searches all the others to add each one."""

    def __init__(self, parts: DocumentParts) -> None:
        self._parts = parts
        self._package: Any = parts.main.package
        self._names = Names(part.partname for part in reachable(self._package))
        self._keys: dict[Part, Names] = {}
        self._links: dict[tuple[Part, str, Part | str], str] = {}
        self._pictures = {sha256(part.blob).digest(): part for part in self._package.image_parts}

    def add(self, name: str, content_type: str, link_type: str, data: bytes) -> Part:
        """A new part, named as nearly as may be. A picture that the package has already is used again."""
        picture = sha256(data).digest() if link_type == RELATIONSHIP_TYPE.IMAGE else None
        if picture in self._pictures:
            return self._pictures[picture]  # type: ignore[no-any-return]
        stem, period, extension = name.rpartition(".")
        uri = PackURI(self._names.claim(stem, period + extension) if period else self._names.claim(name))
        part: Part = LazyPart(uri, content_type, self._package, lambda: data)
        if picture or issubclass(PartFactory.part_type_for.get(content_type, Part), XmlPart):
            part = PartFactory(uri, content_type, link_type, data, self._package)  # type: ignore[assignment]
        if picture:
            self._pictures[picture] = part
            self._package.image_parts.append(part)
        return part

    def add_empty(self, link_type: str, content_type: str, tag: str) -> Element:
        """Give the main part a part that it lacks, and return its root."""
        data = serialize_part_xml(
            etree.Element(tag, nsmap={"w" if tag.startswith(W) else "w15": tag[1 : tag.find("}")]})
        )
        part = self.add(f"/word/{link_type.rpartition('/')[2]}.xml", content_type, link_type, data)
        self.link(self._parts.main, link_type, part)
        return self._parts.tree(part)

    def link(self, owner: Part, link_type: str, target: Part | str) -> str:
        """The id of a link to a part, or to an address outside the package."""
        if owner not in self._keys:
            self._keys[owner] = Names(owner.rels)
        if (owner, link_type, target) not in self._links:
            key = self._links[owner, link_type, target] = self._keys[owner].claim("rId1")
            link = owner.load_rel(link_type, target, key, isinstance(target, str))
            if owner is self._parts.main:
                self._parts.note_link(link)
        return self._links[owner, link_type, target]


def require_links(part: Part, root: Element, name: str, *, margins: bool) -> None:
    """Find a missing or damaged picture before the master has been touched."""
    for key in dict.fromkeys(key for holder, _, key in _uses(root) if margins or holder.tag not in REFERENCES):
        if key not in part.rels:
            raise ComposeError(
                f"{name} is damaged: {part.partname} refers to a picture or link ({key}) that it does not have. "
                "Open it in Word, let it repair it, and save it again."
            )
        if not (link := part.rels[key]).is_external:
            for needed in link.target_part, *reachable(link.target_part):
                needed.blob  # noqa: B018 (unpacking it shows any damage)


class MediaTransfer:
    """The parts of one fragment."""

    def __init__(self, store: PartAdder) -> None:
        self._store = store
        self._copies: dict[Part, Part] = {}

    def relink(self, source: Part, destination: Part, element: Element) -> None:
        """Give one part the pictures and links that an element had in another."""
        for holder, attribute, key in _uses(element):
            holder.set(attribute, self._relate(source, destination, key))

    def copy(self, part: Part, link_type: str) -> Part:
        """A part with all that it leads to. Its own links keep their ids, so nothing in it has to be understood."""
        if part not in self._copies:
            copy = self._copies[part] = self._store.add(part.partname, part.content_type, link_type, part.blob)
            for key, link in part.rels.items():
                target = link.target_ref if link.is_external else self.copy(link.target_part, link.reltype)
                copy.load_rel(link.reltype, target, key, link.is_external)
        return self._copies[part]

    def _relate(self, source: Part, destination: Part, key: str) -> str:
        link = source.rels[key]
        if link.is_external:
            return self._store.link(destination, link.reltype, link.target_ref)
        is_new = link.target_part not in self._copies
        copy = self.copy(link.target_part, link.reltype)
        if is_new and link.reltype == RELATIONSHIP_TYPE.DIAGRAM_DATA and isinstance(copy, LazyPart):
            # A diagram's data names its drawing by a link of the part that shows it ([MS-ODRAWXML], dataModelExt).
            for extension in copy.root.iter("{*}dataModelExt"):
                if (drawing := extension.attrib.pop("relId", "")) in source.rels:
                    extension.set("relId", self._relate(source, destination, drawing))
        return self._store.link(destination, link.reltype, copy)


def _uses(root: Element) -> list[tuple[Element, str, str]]:
    found: Any = _RELATIONSHIP_IDS(root)
    return [(key.getparent(), key.attrname, str(key)) for key in found if key]
