"""python-docx's parts, seen as a package that the reader can read and that can be zipped."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.opc.pkgwriter import _ContentTypesItem
from docx.oxml.parser import parse_xml
from lxml import etree

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.package import CONTENT_TYPES, Package
from ooxml_numbering.read.word.xml import Element


class LazyPart(Part):
    """A part that is unpacked and parsed only if it is wanted. Once it has a tree, its bytes follow the tree."""

    _bytes: bytes | None
    _root: Element | None

    def __init__(self, name: PackURI, content_type: str, package: Any, read: Callable[[], bytes]) -> None:
        super().__init__(name, content_type, None, package)
        self._read = read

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
