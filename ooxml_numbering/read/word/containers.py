"""Work out what holds each paragraph: the body, a table cell, a note or a text box."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ooxml_numbering.model.document import Container
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.formats import Direct

_SEPARATOR_NOTES = ("separator", "continuationSeparator", "continuationNotice")


@dataclass(slots=True, eq=False)
class Placement:
    container: Container
    absent: bool = False
    """In a row or cell that the view lacks, or in a note that is only a separator line."""
    merged: bool = False
    """In a cell that continues a vertical merge."""
    inherited: Direct = ()


class _OpenTable:
    def __init__(self, element: xml.Element, number: int, outer: Placement, inherited: Direct) -> None:
        self.element = element
        self.number = number
        self.outer = self.place = outer
        self.inherited = inherited
        self.row = self.column = -1
        self.grid = 0
        self.row_element: xml.Element | None = None
        self.cell: xml.Element | None = None


class Placements:
    """Follows the paragraphs of one story, which must be shown to it in document order."""

    def __init__(self, namespace: str, story: Container, table_numbers: Iterator[int]) -> None:
        self._namespace = namespace
        self._story = Placement(story)
        self._table_numbers = table_numbers
        self._cell, self._row, self._table = namespace + "tc", namespace + "tr", namespace + "tbl"
        self._notes = (namespace + "footnote", namespace + "endnote")
        self._tops = (namespace + "body", namespace + "txbxContent", namespace + "t")
        self._open: list[_OpenTable] = []
        self._note: tuple[xml.Element, Placement] | None = None
        self.removed: set[xml.Element] = set()
        """Rows and cells that tracked changes take out of the view."""
        self.merged_cell: xml.Element | None = None
        self.spans: dict[xml.Element | None, int] = {}
        """The grid columns that a cell about to be entered spans, or that such a row skips."""
        self.numbering_styles: dict[xml.Element, str] = {}
        """For each table about to be entered whose style numbers its paragraphs, that style."""

    def place_in(self, holder: xml.Element | None) -> Placement:
        """The place of the paragraphs directly inside this element."""
        while holder is not None:
            tag = holder.tag
            if tag == self._cell:
                return self._place_in_cell(holder)
            if tag in self._tops:
                break
            if tag in self._notes:
                return self._place_in_note(holder)
            holder = holder.getparent()
        return self._story

    def _place_in_note(self, note: xml.Element) -> Placement:
        if self._note is None or self._note[0] is not note:
            container = Container("note", note_id=note.get(self._namespace + "id"))
            self._note = note, Placement(container, note.get(self._namespace + "type") in _SEPARATOR_NOTES)
        return self._note[1]

    def _place_in_cell(self, cell: xml.Element) -> Placement:
        table = self._open[-1] if self._open else None
        row = cell.getparent()
        if table is None or row is not table.row_element:
            row = _nearest(row, self._row)
            element = _nearest(row, self._table)
            if element is None:
                return self.place_in(cell.getparent())
            table = self._enter(element)
            if row is not table.row_element:
                table.row_element, table.row, table.column = row, table.row + 1, -1
                table.grid = self.spans.pop(row, 0)
        if cell is not table.cell:
            table.cell = cell
            table.column += 1
            outer = table.outer
            absent = outer.absent or row in self.removed or cell in self.removed
            container = Container("cell", outer.container, table.number, table.row, table.column, table.grid)
            table.grid += self.spans.pop(cell, 1)
            table.place = Placement(container, absent, cell is self.merged_cell, table.inherited)
        return table.place

    def _enter(self, element: xml.Element) -> _OpenTable:
        for depth in range(len(self._open) - 1, -1, -1):
            if self._open[depth].element is element:
                del self._open[depth + 1 :]
                return self._open[depth]
        outer = self.place_in(element.getparent())
        if outer is self._story or outer.container.kind != "cell":
            self._open.clear()
        style_id = self.numbering_styles.pop(element, None)
        inherited = () if style_id is None else (("table_style", style_id),)
        self._open.append(_OpenTable(element, next(self._table_numbers), outer, inherited))
        return self._open[-1]


def _nearest(element: xml.Element | None, tag: str) -> xml.Element | None:
    while element is not None and element.tag != tag:
        element = element.getparent()
    return element
