"""A Word package, zipped or Flat OPC, with its parts found through relationships."""

from __future__ import annotations

import base64
import io
import posixpath
import struct
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import IO, NamedTuple
from urllib.parse import unquote

from lxml import etree

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.word import foreign, limits, xml

FLAT_OPC = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
CONTENT_TYPES = "[Content_Types].xml"
CHUNK_BYTES = 64 * 1024
_SNIFFED_BYTES = 16 * limits.MEGABYTE
_LOCAL_HEADER = struct.Struct("<4s22xHH")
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


def part_key(name: str) -> str:
    """Part names are compared without regard to case (ECMA-376 Part 2, 6.2.2.3). Some writers use backslashes."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()


def relationships_name(part: str) -> str:
    folder, name = posixpath.split(part.replace("\\", "/"))
    return posixpath.join(folder, "_rels", name + ".rels")


class Package(ABC):
    """Named parts. Every method takes a name in any spelling that ``part_key`` accepts."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self._spellings = {part_key(name): name for name in reversed(names)}

    @abstractmethod
    def size(self, name: str) -> int:
        """The part's unpacked size."""

    @abstractmethod
    def chunks(self, name: str) -> Iterator[bytes]:
        """The part's bytes, a piece at a time."""

    def keep(self, name: str) -> None:  # noqa: B027
        """Make sure that a part can still be read once the source is closed, as any that has been read can."""

    def find(self, name: str) -> str | None:
        """The name as the package spells it, if there is such a part."""
        return self._spellings.get(part_key(name))

    def read(self, name: str) -> bytes:
        return b"".join(self.chunks(name))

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
    def __init__(self, stream: IO[bytes]) -> None:
        try:
            self.archive = zipfile.ZipFile(stream)
        except ZIP_ERRORS as error:
            raise _damaged(error) from None
        self._stream = stream
        self._last_read = "", b""
        self._packed: dict[str, bytes] = {}
        super().__init__(self.archive.namelist())

    def size(self, name: str) -> int:
        return self._info(name).file_size

    def keep(self, name: str) -> None:
        info = self._info(name)
        if info.filename in self._packed:
            return
        if info.flag_bits & 1:
            raise UnreadableDocument("The archive is protected by a password; unpack it and check the document inside.")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # all that ECMA-376 Part 2 allows
            raise UnreadableDocument(
                "The archive is damaged, or compressed by a method that Word cannot read. Get a copy saved by Word."
            )
        try:
            self._stream.seek(info.header_offset)
            signature, name_length, extra_length = _LOCAL_HEADER.unpack(self._stream.read(_LOCAL_HEADER.size))
            if signature != b"PK\x03\x04":
                raise zipfile.BadZipFile(f"{info.filename} is not where the archive says")
            self._stream.seek(name_length + extra_length, io.SEEK_CUR)
            self._packed[info.filename] = self._stream.read(min(info.compress_size, 2 * info.file_size + 1024))
        except ZIP_ERRORS as error:
            raise _damaged(error) from None

    def chunks(self, name: str) -> Iterator[bytes]:
        return self._unpacked(name, CHUNK_BYTES)

    def read(self, name: str) -> bytes:
        if self._last_read[0] != name:  # a small part is sieved, and then parsed
            data = b"".join(self._unpacked(name, max(self.size(name), CHUNK_BYTES)))
            if len(data) > CHUNK_BYTES:
                return data
            self._last_read = name, data
        return self._last_read[1]

    def _unpacked(self, name: str, size: int) -> Iterator[bytes]:
        self.keep(name)
        info = self._info(name)
        packed, left, checksum = memoryview(self._packed[info.filename]), info.file_size, 0
        inflater = zlib.decompressobj(-zlib.MAX_WBITS) if info.compress_type else None
        try:
            for start in range(0, len(packed), size):
                rest: bytes | memoryview = packed[start : start + size]
                # Nothing is unpacked past the declared size, which the limits have been checked against.
                while left and (
                    chunk := inflater.decompress(rest, min(size, left)) if inflater else bytes(rest[:left])
                ):
                    rest = inflater.unconsumed_tail if inflater else b""
                    left, checksum = left - len(chunk), zlib.crc32(chunk, checksum)
                    yield chunk
        except zlib.error as error:
            raise _damaged(error) from None
        if checksum != info.CRC:
            raise _damaged(zipfile.BadZipFile(f"{info.filename} fails its CRC check"))

    def _info(self, name: str) -> zipfile.ZipInfo:
        return self.archive.NameToInfo.get(name) or self.archive.getinfo(self._spellings[part_key(name)])


class FlatPackage(Package):
    """One XML file that holds every part."""

    def __init__(self, root: xml.Element) -> None:
        self.root = root
        self._parts = {part_key(part.get(FLAT_OPC + "name", "")): part for part in root.iterchildren(FLAT_OPC + "part")}
        self._bytes: dict[str, bytes] = {}
        super().__init__([part.get(FLAT_OPC + "name", "").lstrip("/") for part in self._parts.values()])

    def size(self, name: str) -> int:
        return len(self.read(name))

    def chunks(self, name: str) -> Iterator[bytes]:
        data = self.read(name)
        return (data[start : start + CHUNK_BYTES] for start in range(0, len(data), CHUNK_BYTES))

    def read(self, name: str) -> bytes:
        key = part_key(name)
        if key not in self._bytes:
            content = self._parts[key].find(FLAT_OPC + "xmlData/*")
            try:
                self._bytes[key] = (
                    base64.b64decode(self._parts[key].findtext(FLAT_OPC + "binaryData", ""))
                    if content is None
                    else etree.tostring(content, encoding="UTF-8", with_tail=False)
                )
            except ValueError as error:
                raise _damaged(error) from None
        return self._bytes[key]


def open_package(stream: IO[bytes], name: str = "") -> Package:
    """Tell a zip from Flat OPC by content. The stream must be seekable, and stay open while the package is used."""
    head = stream.read(4096)
    stream.seek(0)
    if head.startswith(b"PK"):
        return ZipPackage(stream)
    if b"xmlPackage" in head.replace(b"\0", b""):
        if stream.seek(0, io.SEEK_END) > 4 * limits.WHOLE_PART_BYTES:
            raise limits.over_limit(
                f"it is one XML file of more than {4 * limits.WHOLE_PART_BYTES // limits.MEGABYTE} MB"
            )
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
