"""Keep a fragment's values in its mapped content controls."""

from __future__ import annotations

import re
from contextlib import suppress
from hashlib import sha256
from uuid import UUID

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part
from lxml import etree

from ooxml_numbering.compose.markup import W, remove, within
from ooxml_numbering.compose.media import MediaTransfer, PartAdder
from ooxml_numbering.compose.parts import DocumentParts, kind_of
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element

_STORE_ID = W + "storeItemID"
_ITEM_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/customXml}itemID"
_PREFIX = re.compile(r"""xmlns:(\w+)=['"]([^'"]+)""")
_OFFICES_OWN = "{http://schemas.microsoft.com/office/2006/"  # a file has one cover page and one set of server fields


class DataStores:
    """A mapped control shows its custom XML part, whatever text it holds (ECMA-376 Part 1, 17.5.2.6).

    Files made from one template give that part the same id, so a fragment's comes along under a new one.
    """

    def __init__(self, master: DocumentParts, store: PartAdder) -> None:
        self._master, self._store = master, store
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
                self._store.link(self._master.main, RELATIONSHIP_TYPE.CUSTOM_XML, copy)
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
