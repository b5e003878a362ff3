"""Write a package again in its own form, zipped or Flat OPC, with some parts replaced or added."""

from __future__ import annotations

import io
import zipfile
from base64 import b64encode
from collections.abc import Mapping
from copy import deepcopy

from lxml import etree

from ooxml_numbering.read.word import limits, xml
from ooxml_numbering.read.word.package import FLAT_OPC, Package, ZipPackage, part_key
from ooxml_numbering.write.seal import sealed

_LARGEST_RATIO = 10
"""Beyond the limit for text, a package may unpack to this many times its size: pictures hardly shrink."""


def refuse_oversize(package: Package, packed_bytes: int) -> None:
    """Call before all of a package is unpacked."""
    if sum(map(package.size, package.names)) > max(limits.UNPACKED_BYTES, _LARGEST_RATIO * packed_bytes):
        raise limits.over_limit(f"it unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB")


def write_zip(package: ZipPackage, changed: Mapping[str, xml.Element | bytes]) -> bytes:
    """Every other entry keeps its bytes, its date and its place."""
    entries = package.archive.NameToInfo  # of two entries with one name, the one that was read
    refuse_oversize(package, sum(entry.compress_size for entry in entries.values()))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in dict.fromkeys([*entries, *changed]):
            entry = _entry_like(name, entries.get(name))
            with archive.open(entry, "w") as stream:
                if (content := changed.get(name)) is None:
                    stream.writelines(package.chunks(name))
                elif isinstance(content, bytes):
                    stream.write(content)
                else:
                    content.getroottree().write(stream, xml_declaration=True, encoding="UTF-8", standalone=True)
        archive.comment = package.archive.comment
    return sealed(buffer.getvalue())


def write_flat(data: bytes, changed: Mapping[str, xml.Element | bytes], content_types: Mapping[str, str]) -> bytes:
    """``content_types`` gives the type of each part that is new."""
    # Parsed afresh to keep the mso-application instruction, by which Windows knows the file for Word's.
    root = xml.parse(data, "the file", huge_tree=True, remove_comments=False, remove_pis=False)
    holders = {part_key(part.get(FLAT_OPC + "name", "")): part for part in root.iterchildren(FLAT_OPC + "part")}
    for name, content in changed.items():
        holder = holders.get(part_key(name))
        if holder is None:
            attributes = {FLAT_OPC + "name": "/" + name, FLAT_OPC + "contentType": content_types[name]}
            holder = etree.SubElement(root, FLAT_OPC + "part", attributes)
        del holder[:]
        if isinstance(content, bytes):
            etree.SubElement(holder, FLAT_OPC + "binaryData").text = b64encode(content).decode()
        else:
            etree.SubElement(holder, FLAT_OPC + "xmlData").append(deepcopy(content))
    return sealed(etree.tostring(root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True))


def _entry_like(name: str, old: zipfile.ZipInfo | None) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.compress_type = zipfile.ZIP_DEFLATED
    if old is not None:
        entry.date_time, entry.file_size = old.date_time, old.file_size
        entry.create_system, entry.external_attr = old.create_system, old.external_attr
        if old.compress_type == zipfile.ZIP_STORED:
            entry.compress_type = zipfile.ZIP_STORED
    return entry
