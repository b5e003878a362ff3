"""Open a master or a fragment with python-docx."""

from __future__ import annotations

import io
import zipfile

import docx
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE
from docx.opc.exceptions import OpcError
from lxml import etree

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import Source, open_source, path_of
from ooxml_numbering.read.word import foreign, limits
from ooxml_numbering.read.word.package import CONTENT_TYPES, Package, ZipPackage, open_package
from ooxml_numbering.read.word.reader import WordReader
from ooxml_numbering.read.word.walk import Detail

_TEMPLATE_TYPE = CONTENT_TYPE.WML_DOCUMENT_MAIN.replace("document.main", "template.main").encode()


def private_copy(source: Source) -> Document:
    """A python-docx document that shares nothing with the source."""
    with open_source(source) as stream:
        package = open_package(stream, path_of(source) or "")
        if not isinstance(source, Document):
            WordReader(package).read(detail=Detail.STRUCTURE)  # python-docx has no limits and explains no damage
        if not isinstance(package, ZipPackage):
            raise UnreadableDocument(f"A Flat OPC file cannot be composed; {foreign.SAVE_AS_DOCX}")
        if sum(map(package.size, package.names)) > limits.UNPACKED_BYTES:
            raise limits.over_limit(f"it unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB")
        types = package.read(CONTENT_TYPES) if package.find(CONTENT_TYPES) else b""
        if b"macroEnabled.main" in types or b"macroEnabledTemplate.main" in types:
            raise UnreadableDocument(f"A file with macros cannot be composed; {foreign.SAVE_AS_DOCX}")
        if package.find("_rels/.rels") and b"purl.oclc.org/ooxml/officeDocument" in package.read("_rels/.rels"):
            raise UnreadableDocument(f"A Strict Open XML file cannot be composed; {foreign.SAVE_AS_DOCX}")
        if _TEMPLATE_TYPE in types:  # a .dotx differs from a .docx in this word alone
            types = types.replace(_TEMPLATE_TYPE, CONTENT_TYPE.WML_DOCUMENT_MAIN.encode())
            stream = io.BytesIO(_zipped(package, {CONTENT_TYPES: types}, zipfile.ZIP_STORED))
        try:
            return docx.Document(stream)
        except (KeyError, ValueError, AttributeError, OpcError, zipfile.BadZipFile, etree.XMLSyntaxError) as error:
            raise UnreadableDocument(
                f"python-docx cannot open the file ({error}). Open it in Word and save it again."
            ) from None


def to_bytes(document: Document) -> bytes:
    """The document as a .docx. python-docx stamps each part with the time, which is taken out."""
    buffer = io.BytesIO()
    document.save(buffer)
    return _zipped(ZipPackage(buffer), {}, zipfile.ZIP_DEFLATED)


def _zipped(package: Package, replaced: dict[str, bytes], compression: int) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in package.names:
            archive.writestr(zipfile.ZipInfo(name), replaced.get(name) or package.read(name), compression)
    return buffer.getvalue()
