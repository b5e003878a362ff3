"""The direction of whole LaTeX lines, of their numbers and pages, and of Hebrew where English is expected."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from ooxml_numbering.contents.entries import (
    CHAPTER,
    HEBREW,
    HEBREW_LETTERS,
    LATIN,
    LEVEL_NAMES,
    SUBSUBSECTION,
    Entry,
)
from ooxml_numbering.contents.hierarchy import is_roman
from ooxml_numbering.read.latex.reader import State
from ooxml_numbering.read.latex.text import MASK, Style, Text
from ooxml_numbering.rules.contents.hits import Case, Hit, named, quoted

_WORD = rf"[{HEBREW_LETTERS}][{HEBREW_LETTERS}\u0591-\u05c7׳״'\"”]*+"
_HEBREW_PHRASE = re.compile(rf"{_WORD}(?:[\s,:;–-]++{_WORD})*+")


def hebrew_lines(case: Case) -> Iterator[Hit]:
    for entry in case.contents.entries:
        if entry.latex and HEBREW.search(entry.title):
            title = entry.latex.heading.title
            loose = title.masked(lambda style: not style.direction and not style.opaque)
            if (
                case.contents.right_to_left
                and not entry.right_to_left
                and HEBREW.search(loose)
                and not LATIN.search(title.bare)
            ):
                yield _wrong_line(entry, entry.latex.state)
            else:
                yield from _hebrew_in_english(entry, title)


def _wrong_line(entry: Entry, state: State) -> Hit:
    if line := state.turned_by:
        message = f"This command is still in force at the Hebrew entry {named(entry)}, and sets it left to right."
        return Hit("toc-left-alignment-detected", entry, message, line=line.number, content=line.text)
    message = f"The Hebrew entry {named(entry)} is set while a left-to-right language is in force."
    return Hit("toc-text-not-right-aligned", entry, message)


def _hebrew_in_english(entry: Entry, title: Text) -> Iterator[Hit]:
    if entry.right_to_left:
        groups = groupby(title, key=lambda piece: piece.style.stretch)
        stretches = [Text(pieces).masked(_runs_left_to_right) for stretch, pieces in groups if stretch]
    else:
        stretches = [title.masked(_runs_left_to_right)]
    for stretch in stretches:
        phrase = max(_HEBREW_PHRASE.finditer(stretch), key=lambda match: (" " in match[0], len(match[0])), default=None)
        if phrase is None or len(phrase[0]) < 2:
            continue
        trigger = "phrase" if " " in phrase[0] else "word"
        if LATIN.search(stretch, 0, phrase.start()) and LATIN.search(stretch, phrase.end()):
            message = f"The Hebrew {quoted(phrase[0])} stands inside English text, and is not set right to left."
            yield Hit("toc-mixed-eng-heb-eng", entry, message, trigger)
        else:
            yield Hit(
                "toc-hebrew-text-not-rtl", entry, f"The Hebrew {quoted(phrase[0])} is set left to right.", trigger
            )


def _runs_left_to_right(style: Style) -> bool:
    return style.direction != "rtl" and not style.opaque


def numbers_and_pages(case: Case) -> Iterator[Hit]:
    lines = [(entry, entry.latex) for entry in case.contents.entries if entry.latex and entry.right_to_left]
    strict = case.options.strict
    # A class can wrap every page unseen, so a bare page means little unless the file wraps another.
    telling = strict or any(line.page.wrapped for _, line in lines)
    for entry, line in lines:
        if entry.label and not HEBREW.search(entry.label) and (trigger := _turned(line.heading.number, strict)):
            message = (
                f"The number {entry.citation} is {'not' if trigger == 'bare' else 'only partly'} set left to right."
            )
            if is_roman(entry.number):
                yield Hit("toc-roman-numeral-not-ltr", entry, message)
            elif CHAPTER <= entry.level <= SUBSUBSECTION and any(map(str.isdecimal, entry.label)):
                yield Hit(f"toc-{LEVEL_NAMES[entry.level]}-number-not-ltr", entry, message, trigger)
        page = entry.page or ""
        if (telling or case.contents.engine) and (page.isdecimal() or is_roman(page)) and _turned(line.page, strict):
            rule = "toc-page-number-not-ltr" if page.isdecimal() else "toc-roman-numeral-not-ltr"
            yield Hit(rule, entry, f"The page number {page} is not set left to right.", folded=not telling)


def _turned(number: Text, strict: bool) -> str | None:
    """The trigger, if the number reads otherwise when its bare characters and wrapped stretches run right to left."""
    units: list[str] = []
    for stretch, pieces in groupby(number, key=lambda piece: piece.style.stretch):
        text = Text(pieces).masked(lambda style: not style.opaque).replace(" ", "")
        units += [text] if stretch else text
    if units[-1:] == ["."]:
        units.pop()
    wrapped = any(piece.style.stretch for piece in number)
    if not units or (wrapped and len(units) == 1) or (not wrapped and MASK in units):
        return None
    return None if units == units[::-1] and not strict else "split" if wrapped else "bare"
