"""python-docx's parts: found by their kind, added to, read in place, and zipped."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from hashlib import sha256
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part, PartFactory, XmlPart
from docx.opc.pkgwriter import _ContentTypesItem
from docx.oxml.parser import parse_xml
from lxml import etree

from ooxml_numbering.compose.ids import Names
from ooxml_numbering.compose.markup import STORY_KINDS, R, W
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.package import CONTENT_TYPES, Package
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.draft import Draft, word_content_type
from ooxml_numbering.write.elements import make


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
    """The parts that a document's main part is linked to, by the kind of link: ``footnotes``, ``header``.

    It adds parts and links itself, since python-docx searches all the others to add each one.
    """

    def __init__(self, main: Part) -> None:
        self.main = main
        self.package: Any = main.package
        self._by_kind: dict[str, list[Part]] = {}
        self._keys: dict[Part, Names] = {}
        self._links: dict[tuple[Part, str, Part | str], str] = {}
        self.lost: list[str] = []
        """The kinds of part that its links led to, and that were not there."""
        body = self.tree(main).find(W + "body")
        if body is None:
            raise UnreadableDocument("The document is damaged: its main part has no body. Get a fresh copy.")
        self.body: Element = body
        for link in main.rels.values():
            self._note_link(link)

    def related(self, *kinds: str) -> list[Part]:
        return list(dict.fromkeys(part for kind in kinds for part in self._by_kind.get(kind, ())))

    def root(self, kind: str) -> Element | None:
        return next(map(self.tree, self.related(kind)), None)

    def tree(self, part: Part) -> Element:
        """Of a part that python-docx holds as bytes, this is only a copy."""
        if isinstance(part, XmlPart):
            return part.element  # type: ignore[no-any-return]
        return part.root if isinstance(part, LazyPart) else parse(part.blob, part.partname)

    def stories(self) -> list[Element]:
        """The body, and the root of every other part that holds paragraphs."""
        return [self.body, *map(self.tree, self.related(*STORY_KINDS))]

    def read(self, settings: Settings) -> TracedDocument:
        """The document as it now is. What is changed through the result is changed in place."""
        return TracedDocument(_LiveDraft(self), settings, tracked=False)

    def zipped(self) -> bytes:
        """With no dates, so that the same parts give the same bytes."""
        package, buffer = PartsPackage(self.package), io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name in package.names:
                archive.writestr(zipfile.ZipInfo(name), package.read(name), zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def add(self, name: str, content_type: str, link_type: str, data: bytes) -> Part:
        """A new part, named as nearly as may be. A picture that the package has already is used again."""
        picture = sha256(data).digest() if link_type == RELATIONSHIP_TYPE.IMAGE else None
        if picture and picture in self._pictures:
            return self._pictures[picture]
        stem, period, extension = name.rpartition(".")
        uri = PackURI(self._names.claim(stem, period + extension) if period else self._names.claim(name))
        part: Part = LazyPart(uri, content_type, self.package, lambda: data)
        if picture or issubclass(PartFactory.part_type_for.get(content_type, Part), XmlPart):
            part = PartFactory(uri, content_type, link_type, data, self.package)  # type: ignore[assignment]
        if picture:
            self._pictures[picture] = part
            self.package.image_parts.append(part)
        return part

    def add_xml(self, link_type: str, root: Element) -> str:
        """Give the main part one of Word's own parts, and return the id of the link."""
        kind = link_type.rpartition("/")[2]
        part = self.add(f"/word/{kind}.xml", word_content_type(kind), link_type, serialize_part_xml(root))
        return self.link(self.main, link_type, part)

    def link(self, owner: Part, link_type: str, target: Part | str) -> str:
        """The id of a link to a part, or to an address outside the package."""
        if owner not in self._keys:
            self._keys[owner] = Names(owner.rels)
        if (owner, link_type, target) not in self._links:
            key = self._links[owner, link_type, target] = self._keys[owner].claim("rId1")
            link = owner.load_rel(link_type, target, key, isinstance(target, str))
            if owner is self.main:
                self._note_link(link)
        return self._links[owner, link_type, target]

    def _note_link(self, link: Any) -> None:
        if not link.is_external:
            self._by_kind.setdefault(kind_of(link), []).append(link.target_part)

    @cached_property
    def _names(self) -> Names:
        return Names(part.partname for part in reachable(self.package))

    @cached_property
    def _pictures(self) -> dict[bytes, Part]:
        return {sha256(part.blob).digest(): part for part in self.package.image_parts}


class _LiveDraft(Draft):
    """A draft whose trees are python-docx's own, so that its changes are made in place."""

    def __init__(self, parts: DocumentParts) -> None:
        self.data, self._parts = b"", parts
        self._open_parts()

    @property
    def protection(self) -> str:
        return ""  # a fragment goes in untracked, and so does what follows from it

    def to_bytes(self) -> bytes:
        return self._parts.zipped()

    def _open_parts(self) -> None:
        parts = self._parts
        self._open(PartsPackage(parts.package))
        for part in parts.main, *parts.related(*STORY_KINDS, "styles", "numbering"):
            self._trees[part.partname.membername] = parts.tree(part)

    def _add_part(self, kind: str) -> str:
        self._parts.add_xml(f"{R[1:-1]}/{kind}", make(self.main, kind))
        self._open_parts()
        return str(self._parts.related(kind)[0].partname.membername)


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
            self._contents[part.partname.membername] = partial(getattr, part, "blob")
            if part.rels:
                self._contents[part.partname.rels_uri.membername] = partial(getattr, part.rels, "xml")
        super().__init__(list(self._contents))

    def size(self, name: str) -> int:
        return 0  # the limits guard against unpacking, and were applied when the parts were opened

    def chunks(self, name: str) -> Iterator[bytes]:
        yield self._contents[self.find(name) or name]()
