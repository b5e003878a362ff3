"""Rename bookmarks whose names are taken, together with all that refers to them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.compose.ids import NAME, Names
from ooxml_numbering.compose.markup import VALUE, R, W, remove, within
from ooxml_numbering.read.word.fragments import mark_number
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.trace import FieldElements, Trace
from ooxml_numbering.read.word.xml import COMPATIBILITY, SPACE, Element
from ooxml_numbering.rules.templates.loops import Repeat
from ooxml_numbering.write.elements import name_of
from ooxml_numbering.write.text_boxes import mirror

_LAST_EDIT = "_goback"  # Word keeps one, to take the cursor back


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


def separate_passes(body: Element, repeats: list[Repeat], trace: Trace) -> None:
    """Give each copy of a bookmark that a loop repeated a name of its own, and lead its pass's references to it."""
    taken = Names()
    starts: dict[str, list[Element]] = {}
    for start in body.iter(W + "bookmarkStart"):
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
