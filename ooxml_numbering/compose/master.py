"""What is known of the document that fragments are added to, kept up to date so that it is not read for each."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice, takewhile
from typing import Any

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part, XmlPart
from lxml import etree

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.ids import Identifiers
from ooxml_numbering.compose.markup import NOTE_KINDS, STORY_KINDS, W
from ooxml_numbering.compose.master_lists import KnownLists, ListUse, NumberingPart
from ooxml_numbering.compose.media import DataStores
from ooxml_numbering.compose.parts import DocumentParts, LazyPart, kind_of
from ooxml_numbering.compose.styles import MasterStyles
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import make

EDITED_KINDS = (*STORY_KINDS, "styles", "numbering", "commentsExtended", "stylesWithEffects")
_WATCHED_KINDS = ("styles", "numbering", "comments", *NOTE_KINDS)
_WATCHED_BLOCKS = 20


class Master:
    """It holds good until somebody else edits the document: see ``is_current``."""

    def __init__(self, parts: DocumentParts, known_lists: KnownLists) -> None:
        self.known_lists = known_lists
        self.parts = parts
        styles = parts.root("styles")
        assert styles is not None
        self.catalog = Catalog(parts.root("numbering"), styles)
        self.styles = MasterStyles(styles, parts.root("stylesWithEffects"), self.catalog)
        self.list_use = ListUse(self.catalog, parts, known_lists.origins)
        for abstract, identity in self.catalog.identities.items():
            known_lists.lists.setdefault(identity, abstract)
        self.plain_nums: dict[Element, dict[str, int]] = {}
        """By list and by its overrides, a ``numId`` that restarts nothing. A list is entered on first use."""
        self.ids = Identifiers()
        self.ids.note(parts.stories())
        self.note_ids: dict[str, Iterator[int]] = {}
        """By kind, the ids for further notes. A kind is entered on first use."""
        self.mark_state()

    @cached_property
    def numbering(self) -> NumberingPart:
        """The part is made on first use, if there is none."""
        if not self.parts.related("numbering"):
            self.parts.add_xml(RELATIONSHIP_TYPE.NUMBERING, make(self.parts.body, "numbering"))
        root = self.parts.tree(self.parts.related("numbering")[0])
        return NumberingPart(root, [*self.parts.stories(), self.styles.root], self.catalog, self.known_lists.origins)

    @cached_property
    def data_stores(self) -> DataStores:
        return DataStores(self.parts)

    def block_at(self, index: int) -> Element | None:
        """The child of the body that an insertion at this position goes ahead of; never one after the last section."""
        body = self.parts.body
        if index != sys.maxsize and (position := slice(index).indices(length := len(body))[1]) < length:
            return body[position]
        last = next(body.iterchildren(reversed=True), None)
        return last if last is not None and last.tag == W + "sectPr" else None

    def mark_state(self) -> None:
        """Remember enough to notice an edit, at a cost that does not grow with the text."""
        self._tail = list(islice(_blocks_backwards(self.parts.body), _WATCHED_BLOCKS))
        self._length, self._state = len(self.parts.body), self._fingerprint()

    def is_current(self, *, was_handed_out: bool) -> bool:
        """Takes in blocks that were added at the end, the commonest edit. After any other, it has to be made anew."""
        body, last = self.parts.body, self._tail[0] if self._tail else None
        added = list(takewhile(lambda block: block is not last, _blocks_backwards(body)))[::-1]
        is_same = body.getparent() is not None and len(body) == self._length + len(added)
        if not is_same or (was_handed_out and not added) or self._fingerprint() != self._state:
            return False
        self.ids.note(added)
        return True

    def _fingerprint(self) -> object:
        roots = [(root, len(root)) for kind in _WATCHED_KINDS if (root := self.parts.root(kind)) is not None]
        return len(self.parts.main.rels), roots, [etree.tostring(block) for block in self._tail]


def open_for_editing(document: Document) -> DocumentParts:
    """python-docx holds some parts as bytes. They give way to parts whose bytes follow their trees."""
    document.styles  # noqa: B018 (this makes the part if there is none)
    main: Any = document.part
    swapped: dict[Part, Part] = {}
    for link in list(main.rels.values()):
        if link.is_external or kind_of(link) not in EDITED_KINDS or isinstance(link.target_part, XmlPart | LazyPart):
            continue
        old = link.target_part
        new = swapped.setdefault(
            old, LazyPart(old.partname, old.content_type, old.package, partial(getattr, old, "blob"))
        )
        new.rels.update(old.rels)
        main.load_rel(link.reltype, new, link.rId)
    return DocumentParts(main)


def drop_signature_and_macros(document: Document) -> Iterator[str]:
    """Yields a note on each. Any change breaks a signature (ECMA-376 Part 2, 10.4), and Word would warn of that."""
    package: Any = document.part.package
    if "origin" in _drop_links(package, "origin"):
        yield "The master is digitally signed. Composing breaks the signature, so it is left out."
    if "vbaProject" in _drop_links(document.part, "vbaProject", "keyMapCustomizations", "attachedToolbars"):
        yield "The master's macros are left out, since the result is a .docx."


def _drop_links(owner: Any, *kinds: str) -> list[str]:
    """Returns the kinds that it had."""
    return [kind_of(owner.rels.pop(key)) for key, link in list(owner.rels.items()) if kind_of(link) in kinds]


def _blocks_backwards(body: Element) -> Iterator[Element]:
    return (block for block in body.iterchildren(reversed=True) if block.tag != W + "sectPr")
