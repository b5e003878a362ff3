"""The walk's handlers for what a paragraph holds: characters, objects, note marks, fields and bookmarks."""

from __future__ import annotations

from ooxml_numbering.model.document import Comment, NoteMark, Trait
from ooxml_numbering.read.word import characters, xml
from ooxml_numbering.read.word.formatting import Formatting
from ooxml_numbering.read.word.xml import Element


class Content(Formatting):
    """Takes the elements that need no look at those after them."""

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
        self._add(characters.BY_NAME[self._name(element)], element)

    def _symbol(self, element: Element) -> None:
        self._add(characters.symbol(element), element)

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
            mark.custom = characters.following(element)
        self.state.part.note_marks.append(mark)
        self.text.start(mark)

    def _page(self, element: Element) -> None:
        self.state.page += 1

    def _highlight(self, element: Element) -> None:
        run = xml.grandparent(element)
        if run is None or self._name(run) != "r" or element.get(self._namespace + "val") == "none":
            return
        if not self._is_hidden(run[0]) and (length := self._text_length(run)):
            self.state.part.highlights.append(self.text.add_range(length))

    def _override(self, element: Element) -> None:
        if element.get(self._namespace + "val") == "rtl":
            self.state.part.overrides.append(self.text.add_range(self._text_length(element)))

    def _comment(self, element: Element) -> None:
        self.state.comments.append(Comment(element.get(self._namespace + "id", ""), self.state.part.name))
        self.text.start(self.state.comments[-1])

    def _text_length(self, element: Element) -> int:
        return sum([len(text.text or "") for text in element.iter(self._namespace + "t")])

    def _field_character(self, element: Element) -> None:
        kind = element.get(self._namespace + "fldCharType")
        if kind == "begin":
            if len(element) and (box := characters.check_box(element, self._namespace)):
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
