"""Safe XML parsing, and the names of both WordprocessingML namespaces."""

from __future__ import annotations

import re
from typing import Any, TypeAlias

from lxml import etree

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.word import limits

Element: TypeAlias = etree._Element

TRANSITIONAL = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
STRICT = "{http://purl.oclc.org/ooxml/wordprocessingml/main}"
COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
WORD_2012 = "{http://schemas.microsoft.com/office/word/2012/wordml}"
SPACE = "{http://www.w3.org/XML/1998/namespace}space"
PARAGRAPH_ID = "{http://schemas.microsoft.com/office/word/2010/wordml}paraId"
EMOJI = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}"
MATH = {
    TRANSITIONAL: "{http://schemas.openxmlformats.org/officeDocument/2006/math}",
    STRICT: "{http://purl.oclc.org/ooxml/officeDocument/math}",
}

# These share one set of ids with comments (ECMA-376 Part 1, 17.13). A range has a Start and an End element.
RANGES = (
    "bookmark perm moveFromRange moveToRange "
    "customXmlInsRange customXmlDelRange customXmlMoveFromRange customXmlMoveToRange"
).split()
REVISIONS = (
    "ins del moveFrom moveTo cellIns cellDel cellMerge numberingChange rPrChange pPrChange sectPrChange "
    "tblPrChange tblPrExChange tblGridChange trPrChange tcPrChange"
).split()

EMPTY: Element = etree.Element(TRANSITIONAL + "empty")
"""Stands for an element that is missing."""

PARSER_OPTIONS: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "collect_ids": False,
    "remove_comments": True,
    "remove_pis": True,
}

_OFF = ("0", "false", "off")
_TWIPS_PER_UNIT = {"pt": 20.0, "in": 1440.0, "cm": 567.0, "mm": 56.7, "pc": 240.0, "pi": 240.0}
_MEASURE = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(pt|in|cm|mm|pc|pi)?")
_LARGEST_INTEGER = 2**31


class DamagedXml(UnreadableDocument):
    """A part is not well-formed."""


def parse(data: bytes, name: str, **options: Any) -> Element:
    """Parse one part whole. ``name`` is used in messages."""
    if options.get("huge_tree") and _may_declare_doctype(data):  # that option lifts the parser's guard on entities
        raise _doctype_error(name)
    try:
        root: Element = etree.fromstring(data, etree.XMLParser(**PARSER_OPTIONS | options))
    except etree.XMLSyntaxError as error:
        raise explain(error, data, name) from None
    refuse_doctype(root, name)
    return root


def refuse_doctype(element: Element, name: str) -> None:
    # With entities unresolved, the text that they stand for would vanish in silence.
    if element.getroottree().docinfo.internalDTD is not None:
        raise _doctype_error(name)


def explain(error: etree.XMLSyntaxError, head: bytes, name: str) -> Exception:
    """The error to raise for a part that did not parse, given its first bytes."""
    # libxml2 2.11, which the Windows wheels of lxml hold, gives that code for its limit on one text too.
    is_short = error.code == etree.ErrorTypes.ERR_NO_MEMORY and "huge text" not in (error.msg or "")
    if is_short or (error.msg or "unknown error").startswith("unknown error"):
        return MemoryError()
    if _may_declare_doctype(head[:4096]):
        return _doctype_error(name)
    if "Excessive depth" in error.msg:
        return limits.over_limit(f"elements in {name} are nested more than {limits.NESTING} deep")
    if "XML_PARSE_HUGE" in error.msg or "huge text" in error.msg:
        return limits.over_limit(f"{name} holds a single text of more than 10 MB")
    return DamagedXml(
        f"The XML of {name} is damaged ({error.msg}). Open the file in Word, let it repair it, and save it again."
    )


def _may_declare_doctype(data: bytes) -> bool:
    return b"<!DOCTYPE" in data.replace(b"\0", b"")  # dropping the zeros covers UTF-16


def _doctype_error(name: str) -> UnreadableDocument:
    return UnreadableDocument(
        f"{name} declares a DTD, which Word never writes and which is refused as unsafe. Ask for a copy saved by Word."
    )


def namespace_of(element: Element) -> str:
    """The element's namespace in braces, ready to go before a local name."""
    tag = str(element.tag)
    return tag[: tag.find("}") + 1]


def grandparent(element: Element) -> Element | None:
    parent = element.getparent()
    return None if parent is None else parent.getparent()


def is_on(value: str | None) -> bool:
    """The meaning of an on/off element's ``w:val``; a missing value means on."""
    return value not in _OFF


def integer(value: str | None) -> int | None:
    """An attribute as a number, or ``None`` if it is missing or absurd."""
    try:
        number = int(value or "")
    except ValueError:
        return None
    return number if abs(number) <= _LARGEST_INTEGER else None


def twips(value: str) -> int:
    """A length, which Strict files may give with a unit."""
    if value.isdecimal() and len(value) < 10:
        return int(value)
    match = _MEASURE.fullmatch(value)
    return round(float(match[1]) * _TWIPS_PER_UNIT.get(match[2], 1.0)) if match else 0
