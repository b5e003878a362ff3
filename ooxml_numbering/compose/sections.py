"""Page setup, headers and footers at the two ends of a fragment.

A ``w:sectPr`` governs the text before it, back to the previous one. A section with no header of some type has that of
the section before (ECMA-376 Part 1, 17.10.5).
"""

from __future__ import annotations

from copy import deepcopy
from itertools import chain, takewhile

from docx.opc.constants import RELATIONSHIP_TYPE

from ooxml_numbering.compose.markup import MARGIN_KINDS, REFERENCES, R, W, remove, words_of
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import (
    attribute,
    child,
    discard,
    ensure,
    insert,
    is_set,
    make,
    name_of,
    parent_of,
    put,
)
from ooxml_numbering.write.paragraphs import get_property

SECTION = W + "sectPr"
_BLANKS = {"headerReference": (RELATIONSHIP_TYPE.HEADER, "hdr"), "footerReference": (RELATIONSHIP_TYPE.FOOTER, "ftr")}
_SAME_SIZE = 30  # twips
_COMPARED = 12  # of the master's headers

Margins = dict[tuple[str, str], Element]
"""References to headers and footers, by element name and type."""


def breaks_in(root: Element) -> list[Element]:
    """The properties of each section that ends at a paragraph."""
    return [section for section in root.iter(SECTION) if name_of(section.getparent()) == "pPr"]


def has_even_pages(document: DocumentParts) -> bool:
    """Whether even pages have their own headers, which is set for a whole file (17.10.1)."""
    return is_set(child(document.root("settings"), "evenAndOddHeaders"))


class Sections:
    """Joins the sections of fragments to the master's."""

    def __init__(self) -> None:
        self._suspended: tuple[Element, Element] | None = None
        """A kept section that ends the document, and the master's own, which resumes if more is added."""
        self._blanks: dict[str, str] = {}

    def losses(self, master: DocumentParts, following: Element | None, fragment: DocumentParts) -> list[str]:
        """What a fragment gives up if it takes the master's section."""
        own = child(fragment.body, "sectPr")
        lost = []
        if own is not None and len(own):
            resumed = self._suspended[1] if self._suspended and self._suspended[0] is following else following
            lost += _differences(own, self._section_at(resumed))
        for kind in MARGIN_KINDS:
            used = {each.get(R + "id") for each in fragment.body.iter(f"{W}{kind}Reference")}
            parts = (link.target_part for key, link in fragment.main.rels.items() if key in used)
            texts = {_wording(fragment.tree(part)) for part in parts} - {""}
            if texts and not texts <= {_wording(master.tree(part)) for part in master.related(kind)[:_COMPARED]}:
                lost.append(kind)
        return lost

    def join(self, master: DocumentParts, following: Element | None, body: Element, *, keep: bool) -> Element | None:
        """Prepare both sides of the place ahead of ``following``. Returns what ``body`` now goes ahead of."""
        own, inner = child(body, "sectPr"), breaks_in(body)
        own = make(body, "sectPr") if own is None else own
        discard(body, "sectPr")
        is_last = following is None or following.tag == SECTION
        if not len(body):
            return following
        if is_last and self._suspended and self._suspended[0] is following:
            (kept, following), self._suspended = self._suspended, None
            master.body.append(following)
            if (last := kept.getprevious()) is not None:
                _end_section(last, kept)
        if not keep and not inner:
            return following
        if (theirs := self._section_at(following)) is None:
            master.body.append(theirs := make(body, "sectPr"))
        following = theirs if following is None else following
        previous = following.getprevious()
        is_open = previous is not None and get_property(previous, "sectPr") is None
        earlier = takewhile(lambda section: section is not theirs, breaks_in(master.body))
        before = {key: each for section in (*earlier, theirs) for key, each in _margins(section).items()}
        is_merged = not keep and not _differences(inner[0], theirs)
        if is_merged:  # the fragment's first break ends the master's section
            inner[0] = put(parent_of(inner[0]), deepcopy(theirs))
        elif is_open and previous is not None:
            _end_section(previous, deepcopy(theirs))
        _add_margins(inner[0] if inner else own, before)  # it opens with the master's headers, where it has none
        if is_open or is_merged:
            _drop_first_page_number(theirs)
        if not keep:
            discard(theirs, "type")
            if (start := child(own, "type")) is not None:
                insert(theirs, start)
            return following
        self._restore_margins(master, theirs, before, [*inner, own])
        if is_last:
            theirs.addprevious(own)
            remove(theirs)
            self._suspended = own, theirs
            return own
        _end_section(body[-1], own)
        return following

    def _section_at(self, following: Element | None) -> Element | None:
        blocks = () if following is None else chain([following], following.itersiblings())
        return next((section for block in blocks for section in block.iter(SECTION)), None)

    def _restore_margins(self, master: DocumentParts, theirs: Element, before: Margins, kept: list[Element]) -> None:
        """The master's section names all its headers, or it would take the fragment's."""
        _add_margins(theirs, before)
        for name, kind in {key: None for section in kept for key in _margins(section) if key not in before}:
            if name not in self._blanks:
                link_type, tag = _BLANKS[name]
                self._blanks[name] = master.add_xml(link_type, make(theirs, tag, make(theirs, "p")))
            reference = make(theirs, name, type=kind)
            reference.set(R + "id", self._blanks[name])
            theirs.insert(0, reference)


def _end_section(block: Element, section: Element) -> None:
    if block.tag != W + "p" or get_property(block, "sectPr") is not None:
        block.addnext(block := make(section, "p"))
    put(ensure(block, "pPr"), section)


def _margins(section: Element) -> Margins:
    return {(name_of(each), each.get(W + "type", "default")): each for each in section.iterchildren(*REFERENCES)}


def _add_margins(section: Element, margins: Margins) -> None:
    own = _margins(section)
    section[:0] = [deepcopy(reference) for key, reference in margins.items() if key not in own]


def _drop_first_page_number(section: Element) -> None:
    """The rest of a section that has been split goes on counting its pages, and has no title page."""
    if (numbering := child(section, "pgNumType")) is not None:
        numbering.attrib.pop(W + "start", "")
    discard(section, "titlePg")


def _differences(own: Element, theirs: Element | None) -> list[str]:
    found = []
    ours, others = _page(own), _page(theirs)
    if ours and (ours[0] > ours[1]) != (bool(others) and others[0] > others[1]):
        found.append("landscape pages" if ours[0] > ours[1] else "portrait pages")
    elif ours and others and any(abs(one - other) > _SAME_SIZE for one, other in zip(ours, others, strict=True)):
        found.append("page size")
    if _columns(own) != _columns(theirs):
        found.append("columns")
    return found


def _page(section: Element | None) -> tuple[int, ...]:
    size = child(section, "pgSz")
    return () if size is None else tuple(xml.twips(attribute(size, side) or "0") for side in ("w", "h"))


def _columns(section: Element | None) -> int:
    return xml.integer(attribute(child(section, "cols"), "num")) or 1


def _wording(root: Element) -> str:
    """What a header says, leaving aside its page numbers. A picture counts as a word."""
    has_picture = next(root.iter(W + "drawing", W + "pict"), None) is not None
    return "".join(filter(str.isalpha, words_of(root))) + "\ufffc" * has_picture
