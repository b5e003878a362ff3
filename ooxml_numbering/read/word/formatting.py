"""The walk's handlers for the properties of paragraphs, cells and runs."""

from __future__ import annotations

from ooxml_numbering.model.document import Container, Trait, View
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.notes import note_options
from ooxml_numbering.read.word.properties import MONOSPACE, border_kind
from ooxml_numbering.read.word.story import PartState, Story
from ooxml_numbering.read.word.xml import Element

_NO_VALUE = (None,)
_MARK_PROPERTIES = ("vanish", "caps")
_KEPT = slice(-32, None)  # of direct properties, so that a paragraph which repeats them is still read in linear time


class Formatting(Story):
    """Keeps what the open paragraph and its runs have said of themselves."""

    def __init__(self, state: PartState, counters: Counters, container: Container, view: View) -> None:
        super().__init__(state, counters, container)
        self._view = view
        self._namespace = state.namespace
        self._style_hides = state.formats.styles.hide_text
        self._hidden_run: Element | None = None
        self._shown_run: Element | None = None
        self._rtl_run: Element | None = None
        self._plain = True  # no run of the open paragraph needs a closer look

    # Paragraphs and cells

    def _style(self, element: Element) -> None:
        self.style = (element.values() or _NO_VALUE)[0]

    def _num(self, element: Element) -> None:
        self.num = (element.values() or _NO_VALUE)[0]

    def _level(self, element: Element) -> None:
        self.level = (element.values() or _NO_VALUE)[0]

    def _property(self, element: Element) -> None:
        """A property whose tag is used only in ``w:pPr``."""
        self.direct = (*self.direct[_KEPT], (self._name(element), tuple(element.items())))

    def _shared_property(self, element: Element) -> None:
        """A property whose tag is also used for tables, sections or runs."""
        if self._name(element.getparent()) == "pPr":
            self._property(element)

    def _borders(self, element: Element) -> None:
        self.direct = (*self.direct[_KEPT], ("border", border_kind(element, self._namespace)))

    def _old_properties(self, element: Element) -> None:
        """``w:pPrChange`` holds the whole of the earlier properties, but for those of the mark."""
        self.style = self.num = self.level = None
        self.direct = (*self.place.inherited, *(item for item in self.direct if item[0] in _MARK_PROPERTIES))

    def _section(self, element: Element) -> None:
        parent = self._name(element.getparent())
        if parent == "pPr":
            self.traits |= Trait.SECTION_END
        if parent == "body" or (parent == "pPr" and not self.mark_removed):
            self.state.sections.append((self.state.index, note_options(element)))

    def _merge(self, element: Element) -> None:
        cell = xml.grandparent(element)
        if element.get(self._namespace + "val", "continue") == "continue" and self._name(cell) == "tc":
            self.places.merged_cell = cell

    def _span(self, element: Element) -> None:
        self.places.spans[xml.grandparent(element)] = max(0, xml.integer(element.get(self._namespace + "val")) or 0)

    def _table_style(self, element: Element) -> None:
        style_id, table = element.get(self._namespace + "val", ""), xml.grandparent(element)
        if table is not None and self.state.formats.styles.resolve(style_id).numbered_by:
            self.places.numbering_styles[table] = style_id

    # Runs

    def _run_switch(self, element: Element) -> None:
        """``w:vanish``, ``w:caps`` or ``w:rtl``, on a run or on the paragraph mark."""
        name, owner = self._name(element), self._formatted_by(element)
        owner_name = self._name(owner)
        if owner_name == "pPr" and name != "rtl":
            self._property(element)
        elif owner_name == "r" and name != "caps":
            on = xml.is_on(element.get(self._namespace + "val"))
            if name == "rtl":
                self._rtl_run = owner if on else None
            else:
                self._hidden_run, self._shown_run = (owner, None) if on else (None, owner)
            self._plain = False

    def _character_style(self, element: Element) -> None:
        if self.state.formats.styles.resolve(element.get(self._namespace + "val", "")).properties.get("hidden"):
            owner = self._formatted_by(element)
            if self._name(owner) == "pPr":
                self.direct = (*self.direct[_KEPT], ("vanish", ()))
            elif self._name(owner) == "r":
                self._hidden_run = owner

    def _old_run_properties(self, element: Element) -> None:
        if self._name(xml.grandparent(element)) == "pPr":
            self.direct = tuple(item for item in self.direct if item[0] not in _MARK_PROPERTIES)
        else:
            self._hidden_run = self._shown_run = self._rtl_run = None

    def _formatted_by(self, run_property: Element) -> Element | None:
        """The run or ``w:pPr`` to which a property applies in this view; otherwise some other element."""
        owner = xml.grandparent(run_property)
        if self._view == "rejected" and owner is not None and self._name(owner) == "rPrChange":
            return xml.grandparent(owner)
        return owner

    def _font(self, element: Element) -> None:
        if MONOSPACE.search(element.get(self._namespace + "ascii", "")) and not self.text.pieces:
            self.traits |= Trait.MONOSPACE

    def _is_hidden(self, element: Element) -> bool:
        run = element.getparent()
        if run is self._hidden_run:
            return True
        styles = self.state.formats.styles
        hides = self._style_hides and run is not self._shown_run
        return hides and bool(styles.paragraph_style(self.style).properties.get("hidden"))

    def _name(self, element: Element | None) -> str:
        return "" if element is None else element.tag[len(self._namespace) :]  # type: ignore[return-value,index]
