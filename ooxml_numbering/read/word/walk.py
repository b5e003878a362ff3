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

from ooxml_numbering.model.document import Change, ChangeKind, Comment, Container, NoteMark, Trait, View
from ooxml_numbering.numbers.counters import Counters
from ooxml_numbering.read.word import characters, compatibility, condense, limits, xml
from ooxml_numbering.read.word.notes import note_options
from ooxml_numbering.read.word.properties import MONOSPACE, border_kind
from ooxml_numbering.read.word.story import PartState, Story
from ooxml_numbering.read.word.xml import Element


class Detail(IntEnum):
    """How much of a part is read. Each step costs time."""

    LABELS = 0  # text and labels; notes, headers and footers that have no labels are left empty
    STRUCTURE = 1  # also indents, borders, direction, bookmarks, links and note marks
    LAYOUT = 2  # also direct spacing and fonts
    REVIEW = 3  # also comments, highlights, paragraph ids and tracked changes of formatting


Handler = Callable[["Walk", Element], None]
_NO_VALUE = (None,)
_MARK_PROPERTIES = ("vanish", "caps")
_CHANGE_KINDS: dict[str, ChangeKind] = {
    "ins": "insertion", "cellIns": "insertion", "del": "deletion", "cellDel": "deletion",
    "moveTo": "move-to", "moveFrom": "move-from", "pPrChange": "paragraph",
}  # fmt: skip
_OF_MARKS = ("rPr", "trPr", "tcPr", "numPr")
_KEPT = slice(-32, None)  # of direct properties, so that a paragraph which repeats them is still read in linear time


class Walk(Story):
    """Reads the elements of one story."""

    def __init__(self, state: PartState, counters: Counters, container: Container, view: View, detail: Detail) -> None:
        super().__init__(state, counters, container)
        self._view = view
        self._detail = detail
        state.reads_ids = detail == Detail.REVIEW
        self._namespace = state.namespace
        self._style_hides = state.formats.styles.hide_text
        self._handlers = handlers(state.namespace, view, detail, styles_hide=state.formats.styles.hide_runs)
        self.tags: Collection[str] = self._handlers
        """The tags of the elements that ``read`` must be given."""
        if state.ignored:
            self.tags = [*self.tags, *(namespace + "*" for namespace in state.ignored)]
            self._handlers = defaultdict(lambda: Walk._skip, self._handlers)
        self._nested: list[tuple[Element, int]] = []  # each w:t with paragraphs in it, and the index before them
        self._elements: Iterator[Element] = iter(())
        self._hidden_run: Element | None = None
        self._shown_run: Element | None = None
        self._rtl_run: Element | None = None
        self._plain = True  # no run of the open paragraph needs a closer look

    def read(self, elements: Iterator[Element]) -> None:
        outer, self._elements = self._elements, elements
        handlers, text_tag, builder = self._handlers, self._namespace + "t", self.text
        paragraph_tag, append = self._namespace + "p", builder.pieces.append
        for element in elements:
            tag = element.tag
            if tag == paragraph_tag:
                self._plain = not self._style_hides
                if not self.open_paragraph(element) or (text := element.text) is None:
                    continue
            elif tag != text_tag:
                handlers[tag](self, element)  # type: ignore[index]
                continue
            elif len(element):
                self._text_with_paragraphs(element)
                continue
            else:
                text = element.text or ""
            if "\n" in text:
                self._add(characters.without_line_feeds(text, opens_paragraph=not builder.offset()), element)
            elif self._plain and builder.direct:
                append(text)
            else:
                self._add(text, element)
        self._elements = outer

    def learn(self, lifted: Element) -> None:
        """Read the properties that were lifted out of the part, for the paragraphs that name them."""
        walk = Walk(self.state, self.counters, self.place.container, self._view, self._detail)
        elements, paragraph_tag = lifted.iter(*self.tags), self._namespace + "p"
        paragraph = next(elements)
        for element in (*elements, paragraph):
            if (tag := element.tag) != paragraph_tag:
                self._handlers[tag](walk, element)  # type: ignore[index]
                continue
            self.state.lifted[paragraph.get(condense.KEY)] = walk.style, walk.num, walk.level, walk.direct, paragraph
            walk.style = walk.num = walk.level = None
            walk.direct, paragraph = (), element
        walk.finish()

    # Paragraphs and their properties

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

    def _comment(self, element: Element) -> None:
        self.state.comments.append(Comment(element.get(self._namespace + "id", ""), self.state.part.name))
        self.text.start(self.state.comments[-1])

    def _text_length(self, element: Element) -> int:
        return sum([len(text.text or "") for text in element.iter(self._namespace + "t")])

    # Fields and bookmarks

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

    def _override(self, element: Element) -> None:
        if element.get(self._namespace + "val") == "rtl":
            self.state.part.overrides.append(self.text.add_range(self._text_length(element)))

    def _bookmark_start(self, element: Element) -> None:
        if not self.mark_removed and not self.holds(element):
            self.close_paragraph()
        self.text.begin_bookmark(element.get(self._namespace + "id"), element.get(self._namespace + "name", ""))

    def _bookmark_end(self, element: Element) -> None:
        self.text.end_bookmark(element.get(self._namespace + "id"))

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

    def _old_properties(self, element: Element) -> None:
        """``w:pPrChange`` holds the whole of the earlier properties, but for those of the mark."""
        self.style = self.num = self.level = None
        self.direct = (*self.place.inherited, *(item for item in self.direct if item[0] in _MARK_PROPERTIES))

    def _old_run_properties(self, element: Element) -> None:
        if self._name(xml.grandparent(element)) == "pPr":
            self.direct = tuple(item for item in self.direct if item[0] not in _MARK_PROPERTIES)
        else:
            self._hidden_run = self._shown_run = self._rtl_run = None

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
        link = next((value for key, value in element.items() if key.endswith("}id")), "")
        if place.absent or (
            state.embed and self.element is None and state.embed(link, state, self.counters, place.container)
        ):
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
            self._read_deeper(text.iterdescendants(*self.tags), walk)
            walk.finish()
        state.index = reached
        for paragraph in state.part.paragraphs[known:]:
            state.nested_paragraphs += not paragraph.traits & Trait.EMBEDDED
            paragraph.traits |= Trait.EMBEDDED

    def _skip(self, element: Element) -> None:
        paragraph_tag = self._namespace + "p"
        self.state.index += sum([inner.tag == paragraph_tag for inner in self._take_inside(element)])

    def _read_inside(self, element: Element, walk: Walk) -> None:
        self._read_deeper(iter(self._take_inside(element)), walk)

    def _read_deeper(self, elements: Iterator[Element], walk: Walk) -> None:
        self.state.depth += 1
        if self.state.depth > limits.INLINE_NESTING:
            raise limits.over_limit(f"links, fields or text boxes are nested more than {limits.INLINE_NESTING} deep")
        walk.read(elements)
        self.state.depth -= 1

    def _take_inside(self, element: Element) -> list[Element]:
        """Take from the stream the descendants of the element that it has just given."""
        if self.state.ignored:
            inside = list(element.iterdescendants(*self.tags))
        else:  # which is quicker for the few elements of a link or a tracked change
            inside = [inner for inner in element.iterdescendants() if inner.tag in self._handlers]
        deque(islice(self._elements, len(inside)), maxlen=0)
        return inside

    def _name(self, element: Element | None) -> str:
        return "" if element is None else element.tag[len(self._namespace) :]  # type: ignore[return-value,index]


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
        Walk._character: " ".join(characters.BY_NAME),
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
            Walk._highlight: "highlight",
            Walk._comment: "commentReference",
            Walk._change: " ".join(xml.REVISIONS),
        }
    return {namespace + name: handler for handler, names in table.items() for name in names.split()} | {
        xml.MATH[namespace] + "oMath": Walk._equation,
        xml.EMOJI + "symEx": Walk._symbol,
        compatibility.CHOICE: Walk._branch,
        compatibility.FALLBACK: Walk._branch,
    }
