"""The one walk over a part: it defines paragraph order and visible text for reading and editing alike.

The walk is flat. lxml picks out the few tags that matter, in document order, and each goes to its handler.
A handler that needs to know where its element ends takes the element's descendants from the stream itself.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator
from enum import IntEnum
from functools import cache
from itertools import islice

from ooxml_numbering.model.document import Change, ChangeKind, Container, Trait, View
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.read.word import compatibility, limits, xml
from ooxml_numbering.read.word.condense import BAR
from ooxml_numbering.read.word.handlers import CHARACTERS, Handlers
from ooxml_numbering.read.word.story import PartState
from ooxml_numbering.read.word.xml import Element


class Detail(IntEnum):
    """How much of a part is read. Each step costs time."""

    LABELS = 0  # text and labels
    STRUCTURE = 1  # also indents, borders, direction, bookmarks, links and note marks
    LAYOUT = 2  # also direct spacing and fonts
    REVIEW = 3  # also comments, highlights, paragraph ids and tracked changes of formatting


Handler = Callable[["Walk", Element], None]
_CHANGE_KINDS: dict[str, ChangeKind] = {
    "ins": "insertion", "cellIns": "insertion", "del": "deletion", "cellDel": "deletion",
    "moveTo": "move-to", "moveFrom": "move-from", "pPrChange": "paragraph",
}  # fmt: skip
_OF_MARKS = ("rPr", "trPr", "tcPr", "numPr")


class Walk(Handlers):
    """Reads the elements of one story."""

    def __init__(self, state: PartState, counters: Counters, container: Container, view: View, detail: Detail) -> None:
        super().__init__(state, counters, container, view)
        self._detail = detail
        state.reads_ids = detail == Detail.REVIEW
        self._handlers = handlers(state.namespace, view, detail, styles_hide=state.formats.styles.hide_runs)
        self.tags: Collection[str] = self._handlers
        """The tags of the elements that ``read`` must be given."""
        if state.ignored:
            self.tags = [*self.tags, *(namespace + "*" for namespace in state.ignored)]
            self._handlers = defaultdict(lambda: Walk._skip, self._handlers)
        self._nested: list[tuple[Element, int]] = []  # each w:t with paragraphs in it, and the index before them
        self._elements: Iterator[Element] = iter(())

    def read(self, elements: Iterator[Element]) -> None:
        outer, self._elements = self._elements, elements
        handlers, text_tag, builder = self._handlers, self._namespace + "t", self.text
        paragraph_tag, append, all_lifted = self._namespace + "p", builder.pieces.append, self.state.lifted
        for element in elements:
            tag = element.tag
            if tag == paragraph_tag:
                self._plain, holder = not self._style_hides, element.getparent()
                fields = (element.text or "").split(BAR) if all_lifted else ()
                if len(fields) < 3:
                    self.open_paragraph(element, holder)
                    continue
                if len(fields) > 3:
                    self._plain_paragraphs(fields[1:-2], element, holder)
                self.open_paragraph(element, holder, all_lifted.get(fields[-2]))
                if not (text := fields[-1]):
                    continue
            elif tag != text_tag:
                handlers[tag](self, element)  # type: ignore[index]
                continue
            elif len(element):
                self._text_with_paragraphs(element)
                continue
            else:
                text = element.text or ""
            if self._plain and builder.direct and "\n" not in text:
                append(text)
            else:
                self._text(text, element)
        self._elements = outer

    def _plain_paragraphs(self, fields: list[str], element: Element, holder: Element | None) -> None:
        """Those that were condensed into this element, before its own. ``fields`` has the key and the text of each."""
        builder = self.text
        for lifted, text in zip(map(self.state.lifted.get, fields[::2]), fields[1::2], strict=False):
            self.open_paragraph(lifted[-1] if lifted else element, holder, lifted)
            if text and self._plain and builder.direct and "\n" not in text:
                builder.pieces.append(text)
            elif text:
                self._text(text, element)

    def _text(self, text: str, element: Element) -> None:
        if "\n" in text:  # a line feed is white space and no break; before any text, only the layout of the XML
            text = "" if not self.text.offset() and text.isspace() else text.replace("\n", " ")
        self._add(text, element)

    def learn(self, lifted: Element) -> None:
        """Read the properties that were lifted out of the part, for the paragraphs that name them."""
        walk = Walk(self.state, self.counters, self.place.container, self._view, self._detail)
        elements, paragraph_tag = lifted.iter(*self.tags), self._namespace + "p"
        paragraph = next(elements)
        for element in (*elements, paragraph):
            if (tag := element.tag) != paragraph_tag:
                self._handlers[tag](walk, element)  # type: ignore[index]
                continue
            key = (paragraph.text or "").strip(BAR)
            self.state.lifted[key] = walk.style, walk.num, walk.level, walk.direct, paragraph
            walk.style = walk.num = walk.level = None
            walk.direct, paragraph = (), element
        walk.finish()

    # Elements that hold runs

    def _simple_field(self, element: Element) -> None:
        self._begin_field(element)
        self.text.add_instruction(element.get(self._namespace + "instr", ""))
        self.text.separate_field()
        self._read_inside(element, self)
        self.text.end_field(element)

    def _link(self, element: Element) -> None:
        anchor = element.get(self._namespace + "anchor")
        if anchor and not any(str(key).endswith("}id") for key in element.attrib):  # r:id leads to another file
            link = self.text.begin_link(element, anchor)
            self._read_inside(element, self)
            self.text.end(link)

    # Tracked changes, branches and text boxes

    def _change(self, element: Element) -> None:
        """Note a tracked change in the accepted view, and read what it leaves."""
        if not self.mark_removed and not self.holds(element):
            self.close_paragraph()
        kind = _CHANGE_KINDS.get(self._name(element), "formatting")
        of_mark = kind != "formatting" and self._name(element.getparent()) in _OF_MARKS
        change = Change(kind, element.get(self._namespace + "author", ""), of_mark)
        self.state.part.changes.append(change)
        self.text.start(change)
        if kind in ("deletion", "move-from"):
            self._removal(element)
        elif kind in ("paragraph", "formatting"):
            self._skip(element)
        elif len(element):
            self._read_inside(element, self)
        self.text.end(change)

    def _removal(self, element: Element) -> None:
        """A deletion in the accepted view, or an insertion in the rejected view."""
        parent = self._name(element.getparent())
        if parent in ("trPr", "tcPr"):
            if (owner := xml.grandparent(element)) is not None:
                self.places.removed.add(owner)
        elif parent == "rPr":
            self.mark_removed |= self._name(xml.grandparent(element)) == "pPr"
        elif parent == "numPr":
            self.num = self.level = None
        else:
            if self.holds(element):
                self.traits |= Trait.REMOVED_TEXT
            self._skip(element)

    def _branch(self, element: Element) -> None:
        if not compatibility.is_chosen(element):
            self._skip(element)

    def _text_box(self, element: Element) -> None:
        self.state.has_text_boxes = True
        container = Container("textbox", self.place.container, anchor=self.index)
        if self.place.absent:
            self._skip(element)
            return
        walk = Walk(self.state, Counters(self.state.lists_in_text_boxes), container, self._view, self._detail)
        self._read_inside(element, walk)
        walk.finish()

    def _embedded_file(self, element: Element) -> None:
        if not self.holds(element):
            self.close_paragraph()
        state, place = self.state, self.places.place_in(element.getparent())
        embed = state.embed if self.element is None else None  # a w:subDoc, inside a paragraph, names a file outside
        if place.absent or (embed and embed(element, state, self.counters, place.container)):
            return
        state.embedded_files += 1
        state.part.unread.append(state.index)
        self.counters.doubt_all()

    def _text_with_paragraphs(self, element: Element) -> None:
        """docxtpl writes a subdocument into the ``w:t`` of its tag. It is read when the paragraph has been closed."""
        self._add("".join([element.text or "", *(child.tail or "" for child in element)]).replace("\n", " "), element)
        if self.element is not None and element.find(f".//{self._namespace}p") is not None:
            self.traits |= Trait.NESTED
            self._nested.append((element, self.state.index))
            self._skip(element)

    def read_nested(self) -> None:
        state, nested, self._nested = self.state, self._nested, []
        reached, known = state.index, len(state.part.paragraphs)
        for text, before in () if self.place.absent else nested:
            state.index = before
            walk = Walk(state, self.counters, self.place.container, self._view, self._detail)
            self._read_inside(text, walk, list(text.iterdescendants(*self.tags)))
            walk.finish()
        state.index = reached
        for paragraph in state.part.paragraphs[known:]:
            state.nested_paragraphs += not paragraph.traits & Trait.EMBEDDED
            paragraph.traits |= Trait.EMBEDDED

    def _skip(self, element: Element) -> None:
        paragraph_tag = self._namespace + "p"
        for inner in self._take_inside(element):
            if inner.tag == paragraph_tag:
                self.state.index += (inner.text or "").count(BAR) // 2 or 1
            elif inner.tag == self._namespace + "bookmarkEnd":  # a bookmark outlasts the removal of its last words
                self._bookmark_end(inner)

    def _read_inside(self, element: Element, walk: Walk, inside: list[Element] | None = None) -> None:
        self.state.depth += 1
        if self.state.depth > limits.INLINE_NESTING:
            raise limits.over_limit(f"links, fields or text boxes are nested more than {limits.INLINE_NESTING} deep")
        walk.read(iter(inside or self._take_inside(element)))
        self.state.depth -= 1

    def _take_inside(self, element: Element) -> list[Element]:
        """Take from the stream the descendants of the element that it has just given."""
        if self.state.ignored:
            inside = list(element.iterdescendants(*self.tags))
        else:  # which is quicker for the few elements of a link or a tracked change
            inside = [inner for inner in element.iterdescendants() if inner.tag in self._handlers]
        deque(islice(self._elements, len(inside)), maxlen=0)
        return inside


@cache
def handlers(namespace: str, view: View, detail: Detail, *, styles_hide: bool = False) -> dict[str, Handler]:
    """The tags that the walk needs, each with its handler."""
    table: dict[Handler, str] = {
        Walk._restored_text: "p t" if view == "accepted" else "p t delText",  # ``read`` itself takes p and t
        Walk._style: "pStyle",
        Walk._num: "numId",
        Walk._level: "ilvl",
        Walk._tab: "tab",
        Walk._break: "br",
        Walk._character: " ".join(CHARACTERS),
        Walk._symbol: "sym",
        Walk._section: "sectPr",
        Walk._merge: "vMerge",
        Walk._table_style: "tblStyle",
        Walk._run_switch: "vanish caps" if detail == Detail.LABELS else "vanish caps rtl",
        Walk._object: "drawing pict contentPart sdtContent",
        Walk._equation: "object",
        Walk._note_mark: "footnoteReference endnoteReference",
        Walk._field_character: "fldChar",
        Walk._instruction: "instrText" if view == "accepted" else "instrText delInstrText",
        Walk._simple_field: "fldSimple",
        Walk._removal: "del moveFrom cellDel" if view == "accepted" else "ins moveTo cellIns",
        Walk._skip: "pPrChange rt" if view == "accepted" else "rt",
        Walk._old_properties: "" if view == "accepted" else "pPrChange",
        Walk._old_run_properties: "" if view == "accepted" else "rPrChange",
        Walk._text_box: "txbxContent",
        Walk._embedded_file: "altChunk subDoc",
        Walk._character_style: "rStyle" if styles_hide else "",
    }
    if detail >= Detail.STRUCTURE:
        table |= {
            Walk._property: "ind outlineLvl pageBreakBefore framePr",
            Walk._shared_property: "jc bidi" if detail == Detail.STRUCTURE else "jc bidi spacing",
            Walk._borders: "pBdr",
            Walk._link: "hyperlink",
            Walk._override: "bdo",
            Walk._bookmark_start: "bookmarkStart",
            Walk._bookmark_end: "bookmarkEnd",
            Walk._font: "" if detail == Detail.STRUCTURE else "rFonts",
            Walk._span: "" if detail == Detail.STRUCTURE else "gridSpan gridBefore",
            Walk._page: "lastRenderedPageBreak",
            Walk._change: " ".join(_CHANGE_KINDS) if view == "accepted" else "",
        }
    if detail == Detail.REVIEW:
        table |= {
            Walk._highlight: "highlight u",
            Walk._comment: "commentReference",
            Walk._change: " ".join(xml.REVISIONS),
        }
    return {namespace + name: handler for handler, names in table.items() for name in names.split()} | {
        xml.MATH[namespace] + "oMath": Walk._equation,
        xml.EMOJI + "symEx": Walk._symbol,
        compatibility.CHOICE: Walk._branch,
        compatibility.FALLBACK: Walk._branch,
    }
