"""A Word package, zipped or Flat OPC, with its parts found through relationships."""

from __future__ import annotations

import base64
import io
import os
import posixpath
import struct
import weakref
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, NamedTuple
from urllib.parse import unquote

from lxml import etree

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.word import foreign, limits, xml

FLAT_OPC = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
CONTENT_TYPES = "[Content_Types].xml"
CHUNK_BYTES = 64 * 1024
_SNIFFED_BYTES = 16 * limits.MEGABYTE
_LARGEST_IN_MEMORY = 32 * limits.MEGABYTE
ZIP_ERRORS = (
    zipfile.BadZipFile, zlib.error, struct.error,
    EOFError, OSError, ValueError, OverflowError, NotImplementedError,
)  # fmt: skip


class Relationship(NamedTuple):
    id: str
    kind: str
    """The last segment of the type, which the transitional and Strict forms share: ``styles``, ``header``."""
    target: str
    """The part's name as the package spells it."""


@lru_cache(maxsize=1024)
def part_key(name: str) -> str:
    """Part names are compared without regard to case (ECMA-376 Part 2, 6.2.2.3). Some writers use backslashes."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()


def relationships_name(part: str) -> str:
    folder, name = posixpath.split(part.replace("\\", "/"))
    return posixpath.join(folder, "_rels", name + ".rels")


class Package:
    """Named parts. Every method takes a name in any spelling that ``part_key`` accepts.

    A subclass gives ``read`` or ``chunks``.
    """

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self._spellings = {part_key(name): name for name in reversed(names)}

    def read(self, name: str) -> bytes:
        return b"".join(self.chunks(name))

    def size(self, name: str) -> int:
        """The part's unpacked size."""
        return len(self.read(name))

    def chunks(self, name: str) -> Iterator[bytes]:
        """The part's bytes, a piece at a time."""
        data = self.read(name)
        return (data[start : start + CHUNK_BYTES] for start in range(0, len(data), CHUNK_BYTES))

    def find(self, name: str) -> str | None:
        """The name as the package spells it, if there is such a part."""
        return self._spellings.get(part_key(name))

    def read_whole(self, name: str) -> bytes:
        """The bytes of a part that is to be parsed in one piece."""
        if self.size(name) > limits.WHOLE_PART_BYTES:
            raise limits.over_limit(f"{name} unpacks to more than {limits.WHOLE_PART_BYTES // limits.MEGABYTE} MB")
        return self.read(name)

    def parse(self, name: str) -> xml.Element:
        return xml.parse(self.read_whole(name), name)

    def relationships(
        self, part: str, kinds: frozenset[str] | None = None, *, missing: list[Relationship] | None = None
    ) -> list[Relationship]:
        """The relationships from a part (``""`` for the package) to parts that exist, of all or some kinds.

        Those whose targets do not exist are added to ``missing``.
        """
        name = self.find(relationships_name(part))
        folder = posixpath.dirname(part.replace("\\", "/"))
        found = []
        for link in self.parse(name) if name else ():
            kind = link.get("Type", "").rpartition("/")[2]
            if (kinds is None or kind in kinds) and link.get("TargetMode") != "External":
                path = posixpath.normpath(posixpath.join(folder, link.get("Target", "").replace("\\", "/")))
                if target := self.find(path):
                    found.append(Relationship(link.get("Id", ""), kind, target))
                elif missing is not None:
                    missing.append(Relationship(link.get("Id", ""), kind, path))
        return found

    def main_part(self) -> str:
        for link in self.relationships("", frozenset({"officeDocument"})):
            return link.target
        if self.find("mimetype") and self.find("content.xml"):
            raise UnreadableDocument(f"This is an OpenDocument file; {foreign.SAVE_AS_DOCX}")
        if self.find(CONTENT_TYPES) or self.find("word/document.xml"):
            raise UnreadableDocument("The package is damaged: its main part cannot be found. Get a fresh copy.")
        raise UnreadableDocument("This is a zip archive, not a Word document. Unpack it and check the files inside.")


class ZipPackage(Package):
    """Its parts can still be read once the stream is closed: a small file is copied, and a large one opened again."""

    def __init__(self, stream: IO[bytes]) -> None:
        try:
            if isinstance(stream, io.BufferedReader) and os.fstat(stream.fileno()).st_size > _LARGEST_IN_MEMORY:
                stream = open(os.dup(stream.fileno()), "rb")  # noqa: SIM115
                weakref.finalize(self, stream.close)
            else:
                stream.seek(0)
                stream = io.BytesIO(stream.read())
            self.archive = zipfile.ZipFile(stream)
        except ZIP_ERRORS as error:
            raise _damaged(error) from None
        super().__init__(self.archive.namelist())

    def size(self, name: str) -> int:
        return self._info(name).file_size

    def chunks(self, name: str, size: int = CHUNK_BYTES) -> Iterator[bytes]:
        """Nothing is unpacked past the declared size, which the limits have been checked against."""
        info = self._info(name)
        if info.flag_bits & 1:
            raise UnreadableDocument("The archive is protected by a password; unpack it and check the document inside.")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # all that ECMA-376 Part 2 allows
            raise UnreadableDocument(
                "The archive is damaged, or compressed by a method that Word cannot read. Get a copy saved by Word."
            )
        try:
            with self.archive.open(info) as part:
                while chunk := part.read(size):
                    yield chunk
        except ZIP_ERRORS as error:
            raise _damaged(error) from None

    def read(self, name: str) -> bytes:
        return b"".join(self.chunks(name, self.size(name) + 1))

    def _info(self, name: str) -> zipfile.ZipInfo:
        return self.archive.NameToInfo.get(name) or self.archive.getinfo(self._spellings[part_key(name)])


class FlatPackage(Package):
    """One XML file that holds every part."""

    def __init__(self, root: xml.Element) -> None:
        self.root = root
        self._parts = {part_key(part.get(FLAT_OPC + "name", "")): part for part in root.iterchildren(FLAT_OPC + "part")}
        self._bytes: dict[str, bytes] = {}
        super().__init__([part.get(FLAT_OPC + "name", "").lstrip("/") for part in self._parts.values()])

    def read(self, name: str) -> bytes:
        part = self._parts[key := part_key(name)]
        if (content := part.find(FLAT_OPC + "xmlData/*")) is not None and key not in self._bytes:
            self._bytes[key] = etree.tostring(content, encoding="UTF-8", with_tail=False)
        try:
            return self._bytes.get(key) or base64.b64decode(part.findtext(FLAT_OPC + "binaryData", ""))
        except ValueError as error:
            raise _damaged(error) from None


def open_package(stream: IO[bytes], name: str = "") -> Package:
    """Tell a zip from Flat OPC by content. The stream must be seekable."""
    head = stream.read(4096)
    stream.seek(0)
    if head.startswith(b"PK"):
        return ZipPackage(stream)
    if b"xmlPackage" in head.replace(b"\0", b""):
        if stream.seek(0, io.SEEK_END) > (largest := 4 * limits.WHOLE_PART_BYTES):
            raise limits.over_limit(f"it is one XML file of more than {largest // limits.MEGABYTE} MB")
        stream.seek(0)
        # Pictures are single texts of any length here. Each part is parsed again under the usual bounds.
        root = xml.parse(stream.read(), name or "the file", huge_tree=True)
        if root.tag == FLAT_OPC + "package":
            return FlatPackage(root)
        raise UnreadableDocument(foreign.describe_root(etree.QName(root).localname))
    if b"/2003/wordml" in head:
        raise UnreadableDocument(foreign.describe_root("wordDocument"))
    raise UnreadableDocument(foreign.describe_bytes(stream.read(_SNIFFED_BYTES), name))


def _damaged(error: Exception) -> UnreadableDocument:
    return UnreadableDocument(f"The file is damaged or incomplete ({error}). Get a fresh copy, or let Word repair it.")
