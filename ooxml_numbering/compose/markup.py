"""The names of the elements and parts that composing deals with, and small helpers for their trees."""

from __future__ import annotations

from collections.abc import Iterator

from lxml import etree

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element

W = xml.TRANSITIONAL
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
VALUE = W + "val"
ID = W + "id"
REFERENCES = (W + "headerReference", W + "footerReference")
NOTE_KINDS = ("footnotes", "endnotes")
MARGIN_KINDS = ("header", "footer")
STORY_KINDS = (*NOTE_KINDS, "comments", *MARGIN_KINDS)
_IGNORABLE = xml.COMPATIBILITY + "Ignorable"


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
