"""Keep a fragment's values in its mapped content controls and its property fields."""

from __future__ import annotations

from hashlib import sha256
from uuid import UUID

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part

from ooxml_numbering.compose.live import LiveDocument, W, kind_of, remove, within
from ooxml_numbering.compose.media import MediaTransfer, Store
from ooxml_numbering.model.document import Document
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.fields import unlink_field
from ooxml_numbering.write.text_boxes import mirror

_STORE_ID = W + "storeItemID"
_ITEM_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/customXml}itemID"
_OFFICES_OWN = "{http://schemas.microsoft.com/office/2006/"  # a file has one cover page and one set of server fields


class DataStores:
    """A mapped control shows its custom XML part, whatever text it holds (ECMA-376 Part 1, 17.5.2.6).

    Files made from one template give that part the same id, so a fragment's comes along under a new one.
    """

    def __init__(self, master: LiveDocument, store: Store) -> None:
        self._master, self._store = master, store
        self._known = {(key, part.blob): key for key, (part, _) in _stores(master).items()}

    def carry(self, fragment: LiveDocument, content: list[Element], media: MediaTransfer) -> None:
        bindings = list(within(content, W + "dataBinding", xml.WORD_2012 + "dataBinding"))
        stores = _stores(fragment) if bindings else {}
        new_ids: dict[str, str] = {}
        for binding in bindings:
            key = binding.get(_STORE_ID, "").upper()
            if key in stores and key not in new_ids:
                new_ids[key] = self._carried(key, *stores[key], media)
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


def _stores(document: LiveDocument) -> dict[str, tuple[Part, Element]]:
    """By id, each custom XML part and the root of its properties."""
    stores = {}
    for part in document.related("customXml"):
        for link in part.rels.values():
            if kind_of(link) == "customXmlProps" and not link.is_external:
                properties = document.tree(link.target_part)
                stores[properties.get(_ITEM_ID, "").upper()] = part, properties
    return stores


def dissolve_property_fields(fragment: LiveDocument, model: Document, traces: dict[str, Trace]) -> None:
    """A field that shows a custom property would show the master's once updated, so only its text is kept."""
    fields = [(part, field) for part in model.parts for field in part.fields if field.kind == "DOCPROPERTY"]
    links = fragment.main.package.rels.values() if fields and fragment.main.package else ()
    roots = [fragment.tree(link.target_part) for link in links if link.reltype == RELATIONSHIP_TYPE.CUSTOM_PROPERTIES]
    names = {each.get("name", "").lower() for each in within(roots, "{*}property")}
    for part, field in fields:
        if field.end_index >= 0 and " ".join(parse_instruction(field.instruction).arguments).lower() in names:
            unlink_field(traces[part.name].fields[field])
            mirror(traces[part.name].paragraphs[field.paragraph_index])
