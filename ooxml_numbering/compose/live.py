"""A python-docx document, opened so that the package's own reader can read its trees in place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from docx.document import Document as DocxDocument
from docx.opc.part import Part, XmlPart
from lxml import etree

from ooxml_numbering.compose.parts import LazyPart, PartsPackage, parse
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import Document
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.reader import WordReader
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.read.word.xml import Element

W = xml.TRANSITIONAL
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
VALUE = W + "val"
ID = W + "id"
REFERENCES = (W + "headerReference", W + "footerReference")
NOTE_KINDS = ("footnotes", "endnotes")
MARGIN_KINDS = ("header", "footer")
STORY_KINDS = (*NOTE_KINDS, "comments", *MARGIN_KINDS)
_READ_KINDS = (*NOTE_KINDS, *MARGIN_KINDS, "styles", "numbering")
_IGNORABLE = xml.COMPATIBILITY + "Ignorable"


class LiveDocument:
    """The parts of a document as trees. Reading them changes nothing in it."""

    def __init__(self, document: DocxDocument | Part) -> None:
        """Takes a document, or its main part."""
        self.main: Part = document.part if isinstance(document, DocxDocument) else document
        self._parsed: dict[Part, Element] = {}
        self._by_kind: dict[str, list[Part]] = {}
        self.lost: list[str] = []
        """The kinds of part that its links led to, and that were not there."""
        body = self.tree(self.main).find(W + "body")
        if body is None:
            raise UnreadableDocument("The document is damaged: its main part has no body. Get a fresh copy.")
        self.body: Element = body
        for link in self.main.rels.values():
            if not link.is_external:
                self._by_kind.setdefault(kind_of(link), []).append(link.target_part)

    def related(self, *kinds: str) -> list[Part]:
        """The parts that the main part is related to in these ways: ``footnotes``, ``header``."""
        return list(dict.fromkeys(part for kind in kinds for part in self._by_kind.get(kind, ())))

    def root(self, kind: str) -> Element | None:
        return next(map(self.tree, self.related(kind)), None)

    def tree(self, part: Part) -> Element:
        if isinstance(part, XmlPart):
            return part.element  # type: ignore[no-any-return]
        if isinstance(part, LazyPart):
            return part.root
        if part not in self._parsed:
            self._parsed[part] = parse(part.blob, part.partname)
        return self._parsed[part]

    def stories(self) -> list[Element]:
        """The body, and the root of every other part that holds paragraphs."""
        return [self.body, *map(self.tree, self.related(*STORY_KINDS))]

    def note_link(self, link: Any) -> None:
        """Take in a link that has been added to the main part."""
        self._by_kind.setdefault(kind_of(link), []).append(link.target_part)

    def reader(self) -> WordReader:
        trees = {part.partname.membername: self.tree(part) for part in (self.main, *self.related(*_READ_KINDS))}
        return WordReader(PartsPackage(self.main.package), trees)

    def read(self) -> tuple[Document, dict[str, Trace]]:
        """The document as it stands, and by part, the elements behind it."""
        traces: dict[str, Trace] = {}
        return self.reader().read(detail=Detail.STRUCTURE, traces=traces), traces


def kind_of(link: Any) -> str:
    return str(link.reltype).rpartition("/")[2]


def within(roots: list[Element], *tags: str) -> Iterator[Element]:
    return (element for root in roots for element in root.iter(*tags))


def words_of(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter(W + "t"))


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


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
