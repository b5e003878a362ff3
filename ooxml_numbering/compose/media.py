"""Carry over the parts that a fragment's content leads to: pictures, charts, objects and the data of controls."""

from __future__ import annotations

import re
from contextlib import suppress
from hashlib import sha256
from typing import Any
from uuid import UUID

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part
from lxml import etree

from ooxml_numbering.compose.ids import OFFICE
from ooxml_numbering.compose.markup import REFERENCES, R, W, remove, within
from ooxml_numbering.compose.parts import DocumentParts, LazyPart, kind_of, reachable
from ooxml_numbering.errors import ComposeError
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element

_RELATIONSHIP_IDS = etree.XPath(
    "descendant-or-self::*/@r:* | descendant-or-self::*/@o:relid", namespaces={"r": R[1:-1], "o": OFFICE[1:-1]}
)
_STORE_ID = W + "storeItemID"
_ITEM_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/customXml}itemID"
_PREFIX = re.compile(r"""xmlns:(\w+)=['"]([^'"]+)""")
_OFFICES_OWN = "{http://schemas.microsoft.com/office/2006/"  # a file has one cover page and one set of server fields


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

    def __init__(self, master: DocumentParts) -> None:
        self._master = master
        self._copies: dict[Part, Part] = {}

    def relink(self, source: Part, destination: Part, element: Element) -> None:
        """Give one part the pictures and links that an element had in another."""
        for holder, attribute, key in _uses(element):
            holder.set(attribute, self._relate(source, destination, key))

    def copy(self, part: Part, link_type: str) -> Part:
        """A part with all that it leads to. Its own links keep their ids, so nothing in it has to be understood."""
        if part not in self._copies:
            copy = self._copies[part] = self._master.add(part.partname, part.content_type, link_type, part.blob)
            for key, link in part.rels.items():
                target = link.target_ref if link.is_external else self.copy(link.target_part, link.reltype)
                copy.load_rel(link.reltype, target, key, link.is_external)
        return self._copies[part]

    def _relate(self, source: Part, destination: Part, key: str) -> str:
        link = source.rels[key]
        if link.is_external:
            return self._master.link(destination, link.reltype, link.target_ref)
        is_new = link.target_part not in self._copies
        copy = self.copy(link.target_part, link.reltype)
        if is_new and link.reltype == RELATIONSHIP_TYPE.DIAGRAM_DATA and isinstance(copy, LazyPart):
            # A diagram's data names its drawing by a link of the part that shows it ([MS-ODRAWXML], dataModelExt).
            for extension in copy.root.iter("{*}dataModelExt"):
                if (drawing := extension.attrib.pop("relId", "")) in source.rels:
                    extension.set("relId", self._relate(source, destination, drawing))
        return self._master.link(destination, link.reltype, copy)


def _uses(root: Element) -> list[tuple[Element, str, str]]:
    found: Any = _RELATIONSHIP_IDS(root)
    return [(key.getparent(), key.attrname, str(key)) for key in found if key]


class DataStores:
    """A mapped control shows its custom XML part, whatever text it holds (ECMA-376 Part 1, 17.5.2.6).

    Files made from one template give that part the same id, so a fragment's comes along under a new one.
    """

    def __init__(self, master: DocumentParts) -> None:
        self._master = master
        self._known = {(key, part.blob): key for key, (part, _) in _stores(master).items()}

    def carry(self, fragment: DocumentParts, content: list[Element], media: MediaTransfer) -> None:
        bindings = list(within(content, W + "dataBinding", xml.WORD_2012 + "dataBinding"))
        stores = _stores(fragment) if bindings else {}
        new_ids: dict[str, str] = {}
        for binding in bindings:
            key = binding.get(_STORE_ID, "").upper()
            if key in stores and key not in new_ids:
                data, properties = stores[key]
                if (key, data.blob) not in self._known:
                    own = [each for each in bindings if each.get(_STORE_ID, "").upper() == key]
                    _blank_unshown(fragment.tree(data), own)
                new_ids[key] = self._carried(key, data, properties, media)
            if new_ids.get(key):
                binding.set(_STORE_ID, new_ids[key])
            else:  # it would show the master's title or the like, and now keeps its text
                remove(binding)

    def _carried(self, key: str, data: Part, properties: Element, media: MediaTransfer) -> str:
        if (key, data.blob) not in self._known:
            if str(xml.parse(data.blob, data.partname).tag).startswith(_OFFICES_OWN):
                return ""
            new_id = f"{{{UUID(bytes=sha256(key.encode() + data.blob).digest()[:16], version=4)}}}".upper()
            if (new_id, data.blob) not in self._known:  # as it is when a composed file is composed again
                properties.set(_ITEM_ID, new_id)
                copy = media.copy(data, RELATIONSHIP_TYPE.CUSTOM_XML)
                self._master.link(self._master.main, RELATIONSHIP_TYPE.CUSTOM_XML, copy)
            self._known[key, data.blob] = self._known[new_id, data.blob] = new_id
        return self._known[key, data.blob]


def _stores(document: DocumentParts) -> dict[str, tuple[Part, Element]]:
    """By id, each custom XML part and the root of its properties."""
    stores = {}
    for part in document.related("customXml"):
        for link in part.rels.values():
            if kind_of(link) == "customXmlProps" and not link.is_external:
                properties = document.tree(link.target_part)
                stores[properties.get(_ITEM_ID, "").upper()] = part, properties
    return stores


def _blank_unshown(root: Element, bindings: list[Element]) -> None:
    """Empty the values that no control shows. They may be the fragment's other choices, or its author's notes."""
    shown: set[object] = set()
    for binding in bindings:
        prefixes = dict(_PREFIX.findall(binding.get(W + "prefixMappings", "")))
        with suppress(etree.XPathError):
            found = root.xpath(binding.get(W + "xpath", ""), namespaces=prefixes)
            for node in found if isinstance(found, list) else ():
                shown.update(node.iter() if etree.iselement(node) else [node.getparent()])
    chosen_by_attribute = any("[@" in binding.get(W + "xpath", "") for binding in bindings)
    for element in root.iter("*"):
        if element not in shown:
            element.text = None
            if not chosen_by_attribute:
                element.attrib.clear()
