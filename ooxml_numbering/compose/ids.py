"""Keep a fragment's ids and names apart from the master's. All that refers to a renamed bookmark follows it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from ooxml_numbering.compose.markup import ID, VALUE, R, W, remove, within
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.fragments import mark_number
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.trace import FieldElements, Trace
from ooxml_numbering.read.word.xml import COMPATIBILITY, SPACE, Element
from ooxml_numbering.rules.templates.loops import Repeat
from ooxml_numbering.write.elements import name_of
from ooxml_numbering.write.text_boxes import mirror

NAME = W + "name"
VML = "{urn:schemas-microsoft-com:vml}"
OFFICE = "{urn:schemas-microsoft-com:office:office}"
SHAPE_TYPE = VML + "shapetype"
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}docPr"
_START_OF = {f"{W}{name}End": f"{W}{name}Start" for name in xml.RANGES}
_OWNERS = (*_START_OF.values(), *(W + name for name in xml.REVISIONS))
_MOVES = (W + "moveFromRangeStart", W + "moveToRangeStart")
_LAST_NUMBER = re.compile(r"\d{0,9}$")
_LONGEST_BOOKMARK = 40
_LAST_EDIT = "_goback"  # Word keeps one, to take the cursor back


class Ids:
    """Hands out ids that are not in use. One that is free is kept, so that a range may end in the next fragment."""

    def __init__(self, spelling: str = "d") -> None:
        self.taken: set[str | None] = set()
        self._fresh: Iterator[str] = (format(number, spelling) for number in count(1))

    def claim(self, wanted: str | None = None) -> str:
        if wanted is None or wanted in self.taken:
            wanted = next(fresh for fresh in self._fresh if fresh not in self.taken)
        self.taken.add(wanted)
        return wanted


class Names:
    """Hands out names that are not in use, whatever their case. One that is taken gets a number."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(str.lower, taken))
        self._numbers: dict[tuple[str, str], Iterator[int]] = {}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._taken

    def add(self, name: str) -> str:
        self._taken.add(name.lower())
        return name

    def claim(self, wanted: str, ending: str = "") -> str:
        """The name, or failing that the name with another number at its end, before ``ending``."""
        if wanted + ending not in self:
            return self.add(wanted + ending)
        stem = _LAST_NUMBER.sub("", wanted, count=1)
        numbers = self._numbers.setdefault((stem, ending), count(int(wanted[len(stem) :] or 0) + 1))
        return self.add(next(name for number in numbers if (name := f"{stem}{number}{ending}") not in self))

    def variant(self, bookmark: str) -> str:
        """A bookmark's name with ``_2`` or the like, in the length that Word allows."""
        endings = (f"_{number}" for number in self._numbers.setdefault((bookmark.lower(), "_"), count(2)))
        choices = (bookmark[: _LONGEST_BOOKMARK - len(ending)] + ending for ending in endings)
        return self.add(next(choice for choice in choices if choice not in self))


class Identifiers:
    """All that has to be unique in a document's text."""

    def __init__(self) -> None:
        self.annotations = Ids()
        """Bookmarks, comments and revisions share one set of ids (ECMA-376 Part 1, 17.13)."""
        self.bookmarks = Names()
        self._controls, self._paragraphs, self._drawings = Ids(), Ids("08X"), Ids()
        self._moves, self._shapes = Names(), Names()
        self._unfinished: dict[tuple[str, str | None], str] = {}

    def note(self, roots: list[Element]) -> None:
        """Take in content that keeps its ids."""
        for element in within(roots, *_OWNERS, *_START_OF, W + "comment"):
            tag, key = str(element.tag), element.get(ID)
            self.annotations.taken.add(key)
            if tag in _START_OF:
                self._unfinished.pop((_START_OF[tag], key), None)
            elif tag.endswith("Start"):
                self._unfinished[tag, key] = key or ""
                (self._moves if tag in _MOVES else self.bookmarks).add(element.get(NAME, ""))
        self._controls.taken.update(element.get(VALUE) for element in within(roots, ID))
        self._paragraphs.taken.update(element.get(xml.PARAGRAPH_ID) for element in within(roots, W + "p", W + "tr"))
        self._drawings.taken.update(element.get("id") for element in within(roots, _DRAWING))
        for shape in within(roots, VML + "*"):
            self._shapes.add(shape.get("id", ""))

    def separate(self, content: list[Element]) -> dict[str, str]:
        """Give new ids to whatever needs them, and take them in. Returns each paragraph's id by its old one."""
        self.separate_annotations(content)
        self._separate_moves(content)
        self._separate_shapes(content)
        for element in within(content, ID):
            if xml.integer(element.get(VALUE)) is not None:
                element.set(VALUE, self._controls.claim(element.get(VALUE)))
        for element in within(content, _DRAWING):
            element.set("id", self._drawings.claim(element.get("id")))
        new_ids = {}
        for element in within(content, W + "p", W + "tr"):
            if old := element.get(xml.PARAGRAPH_ID):
                new_ids[old] = self._paragraphs.claim(old)
                element.set(xml.PARAGRAPH_ID, new_ids[old])
        return new_ids

    def separate_annotations(self, content: list[Element]) -> None:
        """Each end takes the new id of its own start."""
        for element in list(within(content, *_OWNERS, *_START_OF)):
            tag, old = str(element.tag), element.get(ID)
            if tag not in _START_OF:
                self._unfinished[tag, old] = self.annotations.claim(old)
                element.set(ID, self._unfinished[tag, old])
            elif (_START_OF[tag], old) in self._unfinished:
                element.set(ID, self._unfinished.pop((_START_OF[tag], old)))
            else:
                remove(element)

    def _separate_moves(self, content: list[Element]) -> None:
        """A name pairs the two ends of one move (17.13.5.24). A loop repeats both, in step."""
        new_names: dict[tuple[str, int], str] = {}
        seen: Counter[tuple[object, str]] = Counter()
        for start in within(content, *_MOVES):
            name = start.get(NAME, "")
            seen[start.tag, name] += 1
            if (key := (name, seen[start.tag, name])) not in new_names:
                new_names[key] = self._moves.claim(name)
            start.set(NAME, new_names[key])

    def _separate_shapes(self, content: list[Element]) -> None:
        """Word numbers the old kind of picture from the same value in every file."""
        new_ids = {}
        for shape in within(content, VML + "*"):
            if (old := shape.get("id")) and shape.tag != SHAPE_TYPE:
                new_ids[old] = self._shapes.claim(old)
                shape.set("id", new_ids[old])
        for tag, attribute in (OFFICE + "OLEObject", "ShapeID"), (W + "control", W + "shapeid"):
            for user in within(content, tag) if new_ids else ():
                if new_id := new_ids.get(user.get(attribute, "")):
                    user.set(attribute, new_id)


def rename_clashes(content: list[Element], taken: Names) -> dict[str, str]:
    """The new name of each bookmark that was renamed. Word compares names without regard to case."""
    own = list(within(content, W + "bookmarkStart"))
    clashing = [start for start in own if start.get(NAME, "") in taken]
    for start in own:
        if taken.add(start.get(NAME, "")).lower() == _LAST_EDIT:
            remove(start)  # its end goes with the other ends that have no start
    new_names: dict[str, str] = {}
    renamed = {}
    for start in clashing:
        name = start.get(NAME, "")
        if name.lower() not in new_names:
            renamed[name] = new_names[name.lower()] = taken.variant(name)
        start.set(NAME, new_names[name.lower()])
    for root in content if new_names else ():
        _follow(root, new_names)
    return renamed


def separate_passes(stories: list[Element], repeats: list[Repeat], trace: Trace) -> None:
    """Give each copy of a bookmark that a loop repeated a name of its own, and lead its pass's references to it."""
    ids = Identifiers()
    ids.annotations.taken.update(comment.get(ID) for comment in within(stories, W + "comment"))
    ids.separate_annotations(stories)
    taken = ids.bookmarks
    starts: dict[str, list[Element]] = {}
    for start in stories[0].iter(W + "bookmarkStart"):
        name = taken.add(start.get(NAME, ""))
        if next(start.iterancestors(COMPATIBILITY + "Fallback"), None) is None:
            starts.setdefault(name.lower(), []).append(start)
    for repeat in repeats:
        name = repeat.copies[0].name
        if mark_number(name) is not None or len(starts.get(name.lower(), ())) != len(repeat.copies):
            continue  # it marks a fragment, or some copies lie in what tracked changes remove
        for start in starts[name.lower()][1:]:
            start.set(NAME, taken.variant(name))
            mirror(start)
        for citation, position in repeat.strays:
            _lead(trace.fields[citation.field], {name.lower(): starts[name.lower()][position].get(NAME, "")})


def _lead(field: FieldElements, new_names: dict[str, str]) -> None:
    if name_of(field.begin) == "fldChar":
        _rename_in(field.instruction, new_names)
    else:
        _follow(field.begin, new_names)
    mirror(field.begin)


def _follow(root: Element, new_names: dict[str, str]) -> None:
    links = [(link, W + "anchor") for link in root.iter(W + "hyperlink") if link.get(R + "id") is None]
    form_fields = [(name, VALUE) for data in root.iter(W + "ffData") for name in data.iterchildren(NAME)]
    for element, attribute in links + form_fields:
        if new_name := new_names.get(element.get(attribute, "").lower()):
            element.set(attribute, new_name)
    for field in root.iter(W + "fldSimple"):
        field.set(W + "instr", _renamed([field.get(W + "instr", "")], new_names)[0])
    for pieces in _instructions(root):
        _rename_in(pieces, new_names)


def _rename_in(pieces: list[Element], new_names: dict[str, str]) -> None:
    texts = [piece.text or "" for piece in pieces]
    for piece, old, new in zip(pieces, texts, _renamed(texts, new_names), strict=True):
        if new != old:
            piece.text = new
            piece.set(SPACE, "preserve")


def _instructions(root: Element) -> Iterator[list[Element]]:
    """The pieces of each instruction. Unlike the reader's walk, this takes in deleted fields and every fallback."""
    open_fields: list[list[Element]] = []
    for element in root.iter(W + "fldChar", W + "instrText", W + "delInstrText"):
        kind = element.get(W + "fldCharType")
        if kind == "begin":
            open_fields.append([])
        elif open_fields and kind == "end":
            yield open_fields.pop()
        elif open_fields and kind is None:
            open_fields[-1].append(element)
    yield from open_fields


def _renamed(pieces: list[str], new_names: dict[str, str]) -> list[str]:
    """An instruction with its bookmark renamed. Word may split it anywhere, even within the name."""
    text = "".join(pieces)
    name = parse_instruction(text).bookmark
    if name.lower() not in new_names:
        return pieces
    # The same word may stand in it twice, as in SEQ Fees Fees. The one that counts is the one whose change shows.
    for match in re.finditer(rf"(?<!\w)({re.escape(name)})(?!\w)", text):
        changed = parse_instruction(text[: match.start()] + new_names[name.lower()] + text[match.end() :])
        if changed.bookmark == new_names[name.lower()]:
            break
    else:
        return pieces
    start, end = match.span()
    result = []
    for piece in pieces:
        middle = new_names[name.lower()] if 0 <= start < len(piece) else ""
        result.append(piece[: max(start, 0)] + middle + piece[max(end, 0) :])
        start, end = start - len(piece), end - len(piece)
    return result
