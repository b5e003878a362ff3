"""Markup that only some readers understand (ECMA-376 Part 3). This reader understands what Word does."""

from __future__ import annotations

from copy import deepcopy

from ooxml_numbering.read.word import xml

_ALTERNATIVES, CHOICE, FALLBACK = (xml.COMPATIBILITY + name for name in ("AlternateContent", "Choice", "Fallback"))
_OF_OFFICE = (
    "http://schemas.microsoft.com/office/",
    "http://schemas.openxmlformats.org/",
    "http://purl.oclc.org/ooxml/",
    "urn:schemas-microsoft-com:",
)


def is_chosen(branch: xml.Element) -> bool:
    """Whether this is the first branch of its ``mc:AlternateContent`` that requires nothing unknown."""
    earlier = branch.itersiblings(CHOICE, FALLBACK, preceding=True)
    return not any(map(_is_understood, earlier)) and _is_understood(branch)


def ignored_namespaces(root: xml.Element) -> list[str]:
    """The unknown namespaces, in braces, whose elements are passed over with all that they hold."""
    prefixes = root.get(xml.COMPATIBILITY + "Ignorable", "").split()
    transparent = {name.partition(":")[0] for name in root.get(xml.COMPATIBILITY + "ProcessContent", "").split()}
    # Those of Word's own extensions, which every file lists, open with a w. Looking them up takes time.
    others = [prefix for prefix in prefixes if prefix[0] != "w" and prefix not in transparent]
    return [f"{{{namespace}}}" for namespace in _unknown(root, others)]


def settled(root: xml.Element) -> xml.Element:
    """The part itself, or a copy in which each chosen branch stands in place of its ``mc:AlternateContent``."""
    if all(map(_offers_format, root.iter(_ALTERNATIVES))):
        return root
    root = deepcopy(root)
    for alternatives in list(root.iter(_ALTERNATIVES)):
        parent = alternatives.getparent()
        if parent is not None and not _offers_format(alternatives):
            for child in list(next(filter(_is_understood, alternatives), ())):
                alternatives.addprevious(child)
            parent.remove(alternatives)
    return root


def _offers_format(alternatives: xml.Element) -> bool:
    """A custom number format keeps its fallback, for when the format is unknown."""
    first = next(iter(alternatives), None)
    return first is not None and first.find("{*}numFmt") is not None and _is_understood(first)


def _is_understood(branch: xml.Element) -> bool:
    prefixes = branch.get("Requires", "").split()
    return prefixes == ["wps"] or not _unknown(branch, prefixes)  # that of text boxes, which are many


def _unknown(element: xml.Element, prefixes: list[str]) -> list[str]:
    declared = element.nsmap if prefixes else {}
    return [declared[each] for each in prefixes if each in declared and not declared[each].startswith(_OF_OFFICE)]
