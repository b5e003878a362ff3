"""python-docx's parts: found by their kind, seen as a package, and edited in place as a draft."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part, XmlPart
from docx.opc.pkgwriter import _ContentTypesItem
from docx.oxml.parser import parse_xml
from lxml import etree

from ooxml_numbering.compose.markup import STORY_KINDS, W
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.package import CONTENT_TYPES, Package
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.draft import Draft


class LazyPart(Part):
    """A part that is unpacked and parsed only if it is wanted. Once it has a tree, its bytes follow the tree."""

    _bytes: bytes | None
    _root: Element | None

    def __init__(
        self, name: PackURI, content_type: str, package: Any, read: Callable[[], bytes], root: Element | None = None
    ) -> None:
        super().__init__(name, content_type, None, package)
        self._read, self._root = read, root

    @property
    def root(self) -> Element:
        if self._root is None:
            self._root = parse(self.blob, self.partname)
        return self._root

    @property
    def _blob(self) -> bytes:
        if self._root is not None:
            return serialize_part_xml(self._root)
        if self._bytes is None:
            self._bytes = self._read()
        return self._bytes

    @_blob.setter
    def _blob(self, data: bytes | None) -> None:  # this is how other libraries change such a part
        self._bytes, self._root = data, None


class DocumentParts:
    """The parts that a document's main part is linked to, by the kind of link: ``footnotes``, ``header``."""

    def __init__(self, main: Part) -> None:
        self.main = main
        self._parsed: dict[Part, Element] = {}
        self._by_kind: dict[str, list[Part]] = {}
        self.lost: list[str] = []
        """The kinds of part that its links led to, and that were not there."""
        body = self.tree(main).find(W + "body")
        if body is None:
            raise UnreadableDocument("The document is damaged: its main part has no body. Get a fresh copy.")
        self.body: Element = body
        for link in main.rels.values():
            self.note_link(link)

    def related(self, *kinds: str) -> list[Part]:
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
        """Take in a link of the main part."""
        if not link.is_external:
            self._by_kind.setdefault(kind_of(link), []).append(link.target_part)


class LiveDraft(Draft):
    """A draft whose trees are python-docx's own, so that its changes are made in place."""

    def __init__(self, parts: DocumentParts) -> None:
        self.data, self._parts = b"", parts
        self._open_parts()

    @property
    def protection(self) -> str:
        return ""  # a fragment goes in untracked, and so does what follows from it

    def to_bytes(self) -> bytes:
        return PartsPackage(self._parts.main.package).zipped()

    def _open_parts(self) -> None:
        parts = self._parts
        self._open(PartsPackage(parts.main.package))
        for part in parts.main, *parts.related(*STORY_KINDS, "styles", "numbering"):
            self._trees[part.partname.membername] = parts.tree(part)

    def _add_part(self, kind: str) -> str:
        """Only comments are added, and python-docx knows how."""
        main: Any = self._parts.main
        part = main._comments_part
        self._parts.note_link(next(link for link in main.rels.values() if kind_of(link) == kind))
        self._open_parts()
        return str(part.partname.membername)


def kind_of(link: Any) -> str:
    return str(link.reltype).rpartition("/")[2]


def parse(data: bytes, name: str) -> Element:
    """A tree of python-docx's own element classes, which a document needs."""
    try:
        root: Element = parse_xml(data)
    except etree.XMLSyntaxError as error:
        raise xml.explain(error, data, name.lstrip("/")) from None
    xml.refuse_doctype(root, name.lstrip("/"))
    return root


def reachable(*owners: Any) -> list[Part]:
    """The parts that these parts or packages lead to. python-docx's own walk takes quadratic time."""
    found: dict[Part, None] = {}
    waiting = list(owners)
    for owner in waiting:
        for link in owner.rels.values():
            if not link.is_external and link.target_part not in found:
                found[link.target_part] = None
                waiting.append(link.target_part)
    return list(found)


class PartsPackage(Package):
    """A python-docx package as it stands, with no archive."""

    def __init__(self, package: Any) -> None:
        parts = reachable(package)
        self._contents: dict[str, Callable[[], bytes]] = {
            CONTENT_TYPES: lambda: _ContentTypesItem.from_parts(parts).blob,  # type: ignore[no-untyped-call]
            "_rels/.rels": lambda: package.rels.xml,
        }
        for part in parts:
            self._add(part)
        super().__init__(list(self._contents))

    def size(self, name: str) -> int:
        return 0  # the limits guard against unpacking, and were applied when the parts were opened

    def chunks(self, name: str) -> Iterator[bytes]:
        yield self._contents[self.find(name) or name]()

    def zipped(self) -> bytes:
        """With no dates, so that the same parts give the same bytes."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name in self.names:
                archive.writestr(zipfile.ZipInfo(name), self.read(name), zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def _add(self, part: Any) -> None:
        self._contents[part.partname.membername] = lambda: part.blob
        if part.rels:
            self._contents[part.partname.rels_uri.membername] = lambda: part.rels.xml
