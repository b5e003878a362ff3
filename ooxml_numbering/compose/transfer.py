"""Rewrite a private copy of a fragment in the master's terms, and give the master all that it then needs."""

from __future__ import annotations

from typing import Any

from ooxml_numbering.compose import bookmarks, ids, marks
from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.lists import ListTransfer
from ooxml_numbering.compose.live import VALUE, LiveDocument, W, declare_namespaces, remove
from ooxml_numbering.compose.matching import Matcher, Memory, Usage
from ooxml_numbering.compose.media import MediaTransfer
from ooxml_numbering.compose.notes import NoteTransfer
from ooxml_numbering.compose.numbering_part import NumberingPart
from ooxml_numbering.compose.styles import StyleTransfer
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.read.word.xml import Element


class Transfer:
    """One fragment on its way. ``prepare`` comes before its body is inserted, and ``finish`` after."""

    def __init__(self, master: LiveDocument, fragment: LiveDocument, engine: Any, memory: Memory) -> None:
        """``engine`` is docxcompose's ``Composer``."""
        self._master, self._fragment, self._engine, self._memory = master, fragment, engine, memory
        self._model = fragment.model(Detail.STRUCTURE)
        self._notes = NoteTransfer(master, fragment)
        self._media = MediaTransfer(master, engine)
        self.remarks: list[str] = []

    def prepare(self, index: int, name: str, *, restart: bool, preserve: bool) -> None:
        master, content = self._master, self._notes.content
        self._carry_lists_and_styles(index, restart, preserve)
        stories = master.stories()
        renamed = bookmarks.rename_clashes(content, stories)
        self.remarks += [
            f"the bookmark {old} was already in use, and is now {new}."
            for old, new in renamed.items()
            if not old.startswith("_")  # Word's own are hidden, and nobody relies on their names
        ]
        marks.remove_marks(self._fragment.body)
        annotation_ids = ids.separate_annotations(content, stories)
        self._notes.carry(annotation_ids, ids.separate_paragraphs(content, stories), self._media.relink)
        self._media.carry_body(self._fragment)
        marks.mark(self._fragment.body, name, marks.next_number(master.body), self._model.main, annotation_ids)
        declare_namespaces(master.document.element, self._fragment.document.element)

    def finish(self) -> None:
        self._notes.put_in_order()
        self._media.finish()
        self._master.flush()

    def _carry_lists_and_styles(self, index: int, restart: bool, preserve: bool) -> None:
        master, fragment, content = self._master, self._fragment, self._notes.content
        styles = StyleTransfer(master, fragment, content, preserve=preserve)
        theirs, own = Usage(Catalog(master), master.model(Detail.LABELS)), Usage(Catalog(fragment), self._model)
        seam = sum(1 for block in master.body[:index] for _ in block.iter(W + "p"))
        matcher = Matcher(theirs, own, seam, styles.shared, self._memory)
        part = NumberingPart(master, self._numbering_root)
        lists = ListTransfer(theirs, own, matcher, part, self._memory, restart=restart)
        lists.renumber(content, styles.needed.values())
        styles.carry()
        lists.link_styles(styles.added)
        lists.settle(Catalog(master), styles)
        self._carry_picture_bullets(lists.imported, part)
        self.remarks += lists.notes

    def _numbering_root(self) -> Element:
        root: Element = self._engine.numbering_part().element
        if (source := self._fragment.root("numbering")) is not None:
            declare_namespaces(root, source)
        return root

    def _carry_picture_bullets(self, imported: list[Element], part: NumberingPart) -> None:
        new_ids: dict[str | None, str] = {}
        for use in [use for definition in imported for use in definition.iter(W + "lvlPicBulletId")]:
            source, key = self._fragment.related("numbering")[0], use.get(VALUE)
            for bullet in self._fragment.tree(source).iterchildren(W + "numPicBullet"):
                if key not in new_ids and bullet.get(W + "numPicBulletId") == key:
                    copy = part.copy_picture_bullet(bullet)
                    self._media.relink(source, self._master.related("numbering")[0], copy)
                    new_ids[key] = copy.get(W + "numPicBulletId", "")
            if key in new_ids:
                use.set(VALUE, new_ids[key])
            else:
                remove(use)
