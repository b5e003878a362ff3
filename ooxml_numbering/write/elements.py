"""Make, find and place elements, in either WordprocessingML namespace and in the order that the schema sets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import count, filterfalse

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element, namespace_of

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WITH_IDS = (
    *(name + end for name in xml.RANGES for end in ("Start", "End")),
    *xml.REVISIONS,
    *"comment commentRangeStart commentRangeEnd commentReference".split(),
)
_SEQUENCES = {  # ECMA-376 Part 1, Annex A.1
    "p": "pPr",
    "r": "rPr",
    "tr": "tblPrEx trPr",
    "trPr": "cnfStyle divId gridBefore gridAfter wBefore wAfter cantSplit trHeight tblHeader tblCellSpacing jc "
    "hidden ins del trPrChange",
    "pPr": "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs "
    "suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd "
    "snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment "
    "textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange",
    "rPr": "ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss "
    "imprint noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd "
    "fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange",
    "numPr": "ilvl numId numberingChange ins",
    "sectPr": "headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType "
    "pgNumType cols formProt vAlign noEndnote titlePg textDirection bidi rtlGutter docGrid printerSettings "
    "sectPrChange",
    "numbering": "numPicBullet abstractNum num numIdMacAtCleanup",
    "abstractNum": "nsid multiLevelType tmpl name styleLink numStyleLink lvl",
    "num": "abstractNumId lvlOverride",
    "lvlOverride": "startOverride lvl",
    "lvl": "start numFmt lvlRestart pStyle isLgl suff lvlText lvlPicBulletId legacy lvlJc pPr rPr",
    "styles": "docDefaults latentStyles style",
    "style": "name aliases basedOn next link autoRedefine hidden uiPriority semiHidden unhideWhenUsed qFormat locked "
    "personal personalCompose personalReply rsid pPr rPr tblPr trPr tcPr tblStylePr",
}
_RANKS = {parent: {name: rank for rank, name in enumerate(names.split())} for parent, names in _SEQUENCES.items()}


def name_of(element: Element | None) -> str:
    """The local name; empty for ``None`` and for an XML comment."""
    return element.tag.rpartition("}")[2] if element is not None and isinstance(element.tag, str) else ""


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None, "the element is not in a tree"
    return parent


def child(parent: Element | None, name: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren(namespace_of(parent) + name), None)


def descendants(root: Element, *names: str) -> list[Element]:
    """Those with these names, in document order. The root itself may be one."""
    namespace = namespace_of(root)
    return list(root.iter(*(namespace + name for name in names)))


def attribute(element: Element | None, name: str) -> str | None:
    return None if element is None else element.get(namespace_of(element) + name)


def is_set(switch: Element | None) -> bool:
    """Whether an on/off setting is there, and on."""
    return switch is not None and xml.is_on(attribute(switch, "val"))


def xml_safe(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def make(like: Element, name: str, /, *children: Element, **attributes: object) -> Element:
    """A new element, with its attributes, in the namespace of ``like``."""
    namespace = namespace_of(like)
    values = {namespace + key: xml_safe(str(value)) for key, value in attributes.items()}
    element = like.makeelement(namespace + name, values, {"w": namespace[1:-1]})
    element.extend(children)
    return element


def insert(parent: Element, new: Element) -> Element:
    """Add a child where the schema wants it, after any others of its name. Returns the child."""
    ranks = _RANKS[name_of(parent)]
    rank = ranks[name_of(new)]
    for sibling in reversed(parent):
        if ranks.get(name_of(sibling), rank + 1) <= rank:
            sibling.addnext(new)
            return new
    parent.insert(0, new)
    return new


def put(parent: Element, new: Element) -> Element:
    """As ``insert``, in place of any children of that name."""
    discard(parent, name_of(new))
    return insert(parent, new)


def ensure(parent: Element, name: str) -> Element:
    """The child of this name, which is made if there is none."""
    found = child(parent, name)
    return insert(parent, make(parent, name)) if found is None else found


def discard(parent: Element | None, *names: str) -> None:
    """Take out the children of these names."""
    if parent is not None:
        for item in [item for item in parent if name_of(item) in names]:
            parent.remove(item)


def fresh_ids(roots: Iterable[Element]) -> Iterator[int]:
    """Numbers that no bookmark, comment or tracked change has: they share one set (ECMA-376 Part 1, 17.13.4.2)."""
    used = {xml.integer(attribute(item, "id")) for root in roots for item in descendants(root, *_WITH_IDS)}
    return filterfalse(used.__contains__, count(1))
