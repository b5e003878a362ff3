"""Rename a fragment's bookmarks where the master has the name, together with all that refers to them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import count

from ooxml_numbering.compose.live import VALUE, R, W, remove
from ooxml_numbering.read.word.fragments import mark_number
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.xml import SPACE, Element

NAME = W + "name"
_LONGEST_NAME = 40
_LAST_EDIT = "_goback"  # Word keeps one, to take the cursor back
_NAMES_FIRST = frozenset({"REF", "PAGEREF", "NOTEREF", "GOTOBUTTON", "SET", "ASK"})
_NAMES_IN_SWITCH = {"HYPERLINK": "l", "TOC": "b", "INDEX": "b", "TOA": "b", "XE": "r", "TA": "r"}


def bookmarks_in(roots: Iterable[Element]) -> list[Element]:
    return [start for root in roots for start in root.iter(W + "bookmarkStart")]


def rename_clashes(content: list[Element], master: list[Element]) -> dict[str, str]:
    """The new name of each bookmark that was renamed. Word compares names without regard to case."""
    theirs = {start.get(NAME, "").lower() for start in bookmarks_in(master)}
    own = [start for start in bookmarks_in(content) if mark_number(start.get(NAME, "")) is None]
    taken = theirs | {start.get(NAME, "").lower() for start in own}
    new_names: dict[str, str] = {}
    renamed = {}
    for start in own:
        name = start.get(NAME, "")
        key = name.lower()
        if key == _LAST_EDIT:
            remove(start)  # its end goes with the other ends that have no start
        elif key in theirs:
            if key not in new_names:
                choices = (name[: _LONGEST_NAME - len(f"_{number}")] + f"_{number}" for number in count(2))
                renamed[name] = new_names[key] = next(choice for choice in choices if choice.lower() not in taken)
                taken.add(new_names[key].lower())
            start.set(NAME, new_names[key])
    for root in content if new_names else ():
        _follow(root, new_names)
    return renamed


def _follow(root: Element, new_names: dict[str, str]) -> None:
    links = [(link, W + "anchor") for link in root.iter(W + "hyperlink") if link.get(R + "id") is None]
    form_fields = [(name, VALUE) for data in root.iter(W + "ffData") for name in data.iterchildren(NAME)]
    for element, attribute in links + form_fields:
        if new_name := new_names.get(element.get(attribute, "").lower()):
            element.set(attribute, new_name)
    for field in root.iter(W + "fldSimple"):
        field.set(W + "instr", _renamed([field.get(W + "instr", "")], new_names)[0])
    for pieces in _instructions(root):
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
    name, before = _bookmark_named(text)
    if name.lower() not in new_names:
        return pieces
    match = re.search(f"{before}({re.escape(name)})(?!\\w)", text, re.IGNORECASE | re.DOTALL)
    if match is None:
        return pieces
    start, end = match.span(1)
    result = []
    for piece in pieces:
        middle = new_names[name.lower()] if 0 <= start < len(piece) else ""
        result.append(piece[: max(start, 0)] + middle + piece[max(end, 0) :])
        start, end = start - len(piece), end - len(piece)
    return result


def _bookmark_named(text: str) -> tuple[str, str]:
    """The bookmark that an instruction names, and a pattern for what leads up to it."""
    kind, arguments, switches, _ = parse_instruction(text)
    if kind in _NAMES_FIRST or kind == "SEQ":
        skipped = 2 if kind == "SEQ" else 1
        return "".join(arguments[skipped - 1 : skipped]), rf"^(?:\s*\S+\s){{{skipped}}}.*?(?<!\w)"
    if kind in _NAMES_IN_SWITCH:
        letter = _NAMES_IN_SWITCH[kind]
        leaves_file = kind == "HYPERLINK" and any(arguments)
        name = "" if leaves_file else switches.get(letter) or "".join(arguments[-1:])
        return name if letter in switches else "", rf"\\{letter}\W*?"
    # A bookmark's name alone stands for REF. With an argument, the first word is some other field's.
    return "" if arguments else kind, r"^\s*"
