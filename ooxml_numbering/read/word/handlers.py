"""The walk's handlers for the elements that need no look at those after them: properties and content."""

from __future__ import annotations

from ooxml_numbering.model.document import Comment, Container, NoteMark, Trait, View
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.numbers.numerals.symbols import drawn_in_font
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.notes import note_options
from ooxml_numbering.read.word.properties import MONOSPACE, border_kind
from ooxml_numbering.read.word.story import PartState, Story
from ooxml_numbering.read.word.xml import Element

_NO_VALUE = (None,)
_MARK_PROPERTIES = ("vanish", "caps")
_KEPT = slice(-32, None)  # of direct properties, so that a paragraph which repeats them is still read in linear time
CHARACTERS = {"ptab": "\t", "cr": "\n", "noBreakHyphen": "\u2011"}


class Handlers(Story):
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

    # Characters, objects, note marks, fields and bookmarks

    def _add(self, text: str, element: Element) -> None:
        if self._plain:
            self.text.add(text, element)
        elif self._is_hidden(element):
            self.traits |= Trait.HIDDEN_TEXT
        else:
            self.text.add(text, element, right_to_left=element.getparent() is self._rtl_run)

    def _restored_text(self, element: Element) -> None:
        self._add(element.text or "", element)

    def _tab(self, element: Element) -> None:
        if not element.keys():  # one with attributes is a tab stop
            self._add("\t", element)

    def _break(self, element: Element) -> None:
        if element.get(self._namespace + "type") == "page":
            self.traits |= Trait.PAGE_BREAK
            self.state.page += 1
        self._add("\n", element)

    def _character(self, element: Element) -> None:
        self._add(CHARACTERS[self._name(element)], element)

    def _symbol(self, element: Element) -> None:
        self._add(_symbol_of(element), element)

    def _object(self, element: Element) -> None:
        if self.holds(element):
            self.traits |= Trait.OBJECT

    def _equation(self, element: Element) -> None:
        if self.holds(element):
            self.traits |= Trait.OBJECT | Trait.EQUATION

    def _note_mark(self, element: Element) -> None:
        self.traits |= Trait.OBJECT
        note_id = element.get(self._namespace + "id", "")
        mark = NoteMark("footnotes" if self._name(element)[0] == "f" else "endnotes", note_id, page=self.state.page)
        if xml.is_on(element.get(self._namespace + "customMarkFollows", "0")):
            mark.custom = _custom_mark(element)
        self.state.part.note_marks.append(mark)
        self.text.start(mark)

    def _page(self, element: Element) -> None:
        self.state.page += 1

    def _highlight(self, element: Element) -> None:
        run = xml.grandparent(element)
        if run is None or self._name(run) != "r" or element.get(self._namespace + "val") == "none":
            return
        if not self._is_hidden(run[0]) and (length := self._text_length(run)):
            self.state.part.highlights.append(marked := self.text.add_range(length))
            marked.name = self._name(element)

    def _override(self, element: Element) -> None:
        if element.get(self._namespace + "val") == "rtl":
            self.state.part.overrides.append(self.text.add_range(self._text_length(element)))

    def _comment(self, element: Element) -> None:
        self.state.comments.append(Comment(element.get(self._namespace + "id", ""), self.state.part.name))
        self.text.start(self.state.comments[-1])

    def _text_length(self, element: Element) -> int:
        texts, tabs = element.iter(self._namespace + "t"), element.iter(self._namespace + "tab")
        return sum([len(text.text or "") for text in texts]) + len(list(tabs))

    def _field_character(self, element: Element) -> None:
        kind = element.get(self._namespace + "fldCharType")
        if kind == "begin":
            if len(element) and (box := _check_box(element, self._namespace)):
                self._add(box, element)
            self._begin_field(element)
        elif kind == "separate":
            self.text.separate_field(element)
        elif kind == "end":
            self.text.end_field(element)

    def _begin_field(self, element: Element) -> None:
        locked = xml.is_on(element.get(self._namespace + "fldLock", "0"))
        self.text.begin_field(element, hidden=not self._plain and self._is_hidden(element), locked=locked)

    def _instruction(self, element: Element) -> None:
        self.text.add_instruction(element.text or "", element)

    def _bookmark_start(self, element: Element) -> None:
        if not self.mark_removed and not self.holds(element):
            self.close_paragraph()
        self.text.begin_bookmark(element.get(self._namespace + "id"), element.get(self._namespace + "name", ""))

    def _bookmark_end(self, element: Element) -> None:
        self.text.end_bookmark(element.get(self._namespace + "id"))


def _symbol_of(element: Element) -> str:
    """The character of a ``w:sym``, or of the ``symEx`` in which Word stores an emoji."""
    namespace = xml.namespace_of(element)
    try:
        character = chr(int(element.get(namespace + "char", ""), 16))
        character.encode()  # refuses half of a surrogate pair
    except (ValueError, OverflowError):
        return "\ufffd"
    return drawn_in_font(character, element.get(namespace + "font"))


def _custom_mark(note_mark: Element) -> str:
    """The mark that an author chose for a note, which stands after the reference in its run or the next."""
    run = note_mark.getparent()
    after = None if run is None else run.getnext()
    for element in (*note_mark.itersiblings(), *(() if after is None else after.iter())):
        if str(element.tag).endswith("}sym"):
            return _symbol_of(element)
        if str(element.tag).endswith("}t") and (text := (element.text or "").strip()):
            return text.split()[0]
    return "*"


def _check_box(field_character: Element, namespace: str) -> str:
    """The box of a check-box form field, given its first ``w:fldChar``. Empty for any other field."""
    box = field_character.find(f"{namespace}ffData/{namespace}checkBox")
    if box is None:
        return ""
    states = [state.get(namespace + "val") for state in box.iterchildren(namespace + "default", namespace + "checked")]
    return "☒" if states and xml.is_on(states[-1]) else "☐"
