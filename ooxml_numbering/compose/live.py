"""A python-docx document, opened so that the package's own reader can read its trees in place."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from docx.document import Document as DocxDocument
from docx.opc.constants import CONTENT_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part, PartFactory, XmlPart
from docx.oxml.parser import parse_xml
from lxml import etree

from ooxml_numbering.model.document import Document
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.package import Package
from ooxml_numbering.read.word.reader import WordReader
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.read.word.xml import Element

W = xml.TRANSITIONAL
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
VALUE = W + "val"
ID = W + "id"
NOTE_KINDS = ("footnotes", "endnotes")
_STORY_KINDS = (*NOTE_KINDS, "comments", "header", "footer")
_READ_KINDS = (*NOTE_KINDS, "header", "footer", "styles", "numbering")
_IGNORABLE = xml.COMPATIBILITY + "Ignorable"


class _Parts(Package):
    """The main part and those that it is related to, with no archive."""

    def __init__(self, main: Part) -> None:
        package: Any = main.package
        related = (link.target_part for link in main.rels.values() if not link.is_external)
        self._parts = {part.partname.membername: part for part in (main, *related)}
        self._links = {"_rels/.rels": package.rels, main.partname.rels_uri.membername: main.rels}
        super().__init__([*self._parts, *self._links])

    def size(self, name: str) -> int:
        return 0  # the limits guard against unpacking, and these parts are in memory already

    def chunks(self, name: str) -> Iterator[bytes]:
        yield self._links[name].xml if name in self._links else self._parts[name].blob


class LiveDocument:
    """The parts of a document as trees. python-docx holds some parts as bytes, which ``flush`` brings up to date."""

    def __init__(self, document: DocxDocument) -> None:
        self.document = document
        self.body: Element = document.element.body
        self._parsed: dict[Part, Element] = {}

    def related(self, *kinds: str) -> list[Part]:
        """The parts that the main part is related to in these ways: ``footnotes``, ``header``."""
        return [part for _, kind, part in self._links() if kind in kinds]

    def root(self, kind: str) -> Element | None:
        return next(map(self.tree, self.related(kind)), None)

    def tree(self, part: Part) -> Element:
        if isinstance(part, XmlPart):
            return part.element  # type: ignore[no-any-return]
        if part not in self._parsed:
            xml.parse(part.blob, part.partname)  # refuses what is unsafe, and explains what is damaged
            self._parsed[part] = parse_xml(part.blob)
        return self._parsed[part]

    def stories(self) -> list[Element]:
        """The body, and the root of every other part that holds paragraphs."""
        return [self.body, *map(self.tree, self.related(*_STORY_KINDS))]

    def part_like(self, kind: str, other: LiveDocument) -> Part:
        """The part of this kind, made with the name and the empty root of the other document's if there is none."""
        if not self.related(kind):
            link_type, _, model = next(link for link in other._links() if link[1] == kind)
            root = deepcopy(other.tree(model))
            del root[:]
            package: Any = self.document.part.package
            name = PackURI(f"/word/{kind}.xml")
            if any(part.partname == name for part in package.iter_parts()):
                name = package.next_partname(f"/word/{kind}%d.xml")
            content_type = CONTENT_TYPE.WML_COMMENTS.replace("comments", kind)
            part: Any = PartFactory(name, content_type, link_type, serialize_part_xml(root), package)
            self.document.part.relate_to(part, link_type)
        return self.related(kind)[0]

    def flush(self) -> None:
        for part, root in self._parsed.items():
            part._blob = serialize_part_xml(root)

    def reader(self) -> WordReader:
        read = (self.document.part, *self.related(*_READ_KINDS))
        return WordReader(_Parts(self.document.part), {part.partname.membername: self.tree(part) for part in read})

    def model(self, detail: Detail, traces: dict[str, Trace] | None = None) -> Document:
        return self.reader().read(detail=detail, traces=traces)

    def _links(self) -> list[tuple[str, str, Part]]:
        return [
            (link.reltype, link.reltype.rpartition("/")[2], link.target_part)
            for link in self.document.part.rels.values()
            if not link.is_external
        ]


def declare_namespaces(root: Element, source: Element) -> None:
    """Let a part hold content from another: ``mc:Ignorable`` and ``mc:Choice`` name namespaces by prefix alone."""
    declared = set(root.nsmap.values())
    missing = {prefix: uri for prefix, uri in source.nsmap.items() if prefix and prefix not in root.nsmap}
    if not declared.issuperset(missing.values()):
        used = {prefix for element in root.iter() for prefix in element.nsmap if prefix}
        etree.cleanup_namespaces(root, top_nsmap=missing, keep_ns_prefixes=[*used, *missing])
    prefixes = {uri: prefix for prefix, uri in root.nsmap.items() if prefix}
    own = root.get(_IGNORABLE, "").split()
    added = (prefixes.get(source.nsmap.get(prefix, "")) for prefix in source.get(_IGNORABLE, "").split())
    if new := [prefix for prefix in added if prefix and prefix not in own]:
        root.set(_IGNORABLE, " ".join(own + new))


def add_child(parent: Element, name: str, /, **attributes: str) -> Element:
    return etree.SubElement(parent, W + name, {W + key: value for key, value in attributes.items()})


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
