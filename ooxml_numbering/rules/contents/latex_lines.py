"""Whole lines of a LaTeX file: the direction of entries, numbers and pages, and the commands that set the layout."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from ooxml_numbering.contents.entries import CHAPTER, HEBREW, HEBREW_LETTERS, LATIN, LEVEL_NAMES, SUBSUBSECTION, Entry
from ooxml_numbering.contents.hierarchy import is_roman
from ooxml_numbering.read.latex.reader import GroupState, LayoutLine
from ooxml_numbering.read.latex.text import MASK, TexStyle, TexText, read_text
from ooxml_numbering.read.latex.tokens import DEEPEST_NESTING, Cursor, Tokens
from ooxml_numbering.rules.contents.hits import Hit, TableCase, named, quoted

_LONGEST_LINE = 2_000  # a layout line longer than this is a program, not a setting
_WORD = rf"[{HEBREW_LETTERS}][{HEBREW_LETTERS}\u0591-\u05c7׳״'\"”]*+"
_HEBREW_PHRASE = re.compile(rf"{_WORD}(?:[\s,:;–-]++{_WORD})*+")


def hebrew_lines(case: TableCase) -> Iterator[Hit]:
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


def _wrong_line(entry: Entry, state: GroupState) -> Hit:
    if line := state.turned_by:
        message = f"This command is still in force at the Hebrew entry {named(entry)}, and sets it left to right."
        return Hit("toc-left-alignment-detected", entry, message, line=line.number, content=line.source)
    message = f"The Hebrew entry {named(entry)} is set while a left-to-right language is in force."
    return Hit("toc-text-not-right-aligned", entry, message)


def _hebrew_in_english(entry: Entry, title: TexText) -> Iterator[Hit]:
    if entry.right_to_left:
        groups = groupby(title, key=lambda piece: piece.style.stretch)
        stretches = [TexText(pieces).masked(_runs_left_to_right) for stretch, pieces in groups if stretch]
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


def _runs_left_to_right(style: TexStyle) -> bool:
    return style.direction != "rtl" and not style.opaque


def numbers_and_pages(case: TableCase) -> Iterator[Hit]:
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


def _turned(number: TexText, strict: bool) -> str | None:
    """The trigger, if the number reads otherwise when its bare characters and wrapped stretches run right to left."""
    units: list[str] = []
    for stretch, pieces in groupby(number, key=lambda piece: piece.style.stretch):
        text = TexText(pieces).masked(lambda style: not style.opaque).replace(" ", "")
        units += [text] if stretch else text
    if units[-1:] == ["."]:
        units.pop()
    wrapped = any(piece.style.stretch for piece in number)
    if not units or (wrapped and len(units) == 1) or (not wrapped and MASK in units):
        return None
    return None if units == units[::-1] and not strict else "split" if wrapped else "bare"


def latex_layout(case: TableCase) -> Iterator[Hit]:
    contents = case.contents
    yield from _latex_title(case)
    for line in contents.layout:
        if case.config.expression("no_leaders").search(line.source):
            yield _at(line, "toc-dot-leaders-missing", "This line takes away the dots that lead to the page numbers.")
    if not contents.right_to_left:
        return
    for line, text in _arguments(case, "footer"):
        if any(piece.text == "\\thepage" and piece.style.direction != "ltr" for piece in text):
            yield _at(line, "toc-footer-page-not-ltr", "The footer's page number is not set left to right.")
    flushed = False
    for line in contents.layout:
        if line.file is None and line.number < contents.entries[0].line:
            flushed |= "\\begin{flushleft}" in line.source.replace(" ", "")
            if (flushed or "\\leftline" in line.source) and HEBREW.search(line.source):
                yield _at(line, "toc-header-alignment", "This Hebrew heading is set at the left edge.")
            flushed &= "\\end{flushleft}" not in line.source.replace(" ", "")


def _latex_title(case: TableCase) -> Iterator[Hit]:
    titles = list(_arguments(case, "contents_name"))
    has_hebrew = any(HEBREW.search(text.raw) for _, text in titles)  # each language may set its own
    for line, text in titles:
        if not text.plain:
            yield _at(line, "toc-title-missing", "This line leaves the table of contents without a title.")
        elif case.contents.right_to_left and not has_hebrew and LATIN.search(text.bare):
            message = f"The title {quoted(text.plain)} is bare Latin text in a right-to-left document."
            yield _at(line, "toc-title-missing", message)


def _arguments(case: TableCase, expression: str) -> Iterator[tuple[LayoutLine, TexText]]:
    """The braced argument that follows each match of an expression on a layout line."""

    pattern = case.config.expression(expression)
    for line in case.contents.layout:
        for match in pattern.finditer(line.source, 0, _LONGEST_LINE):
            cursor = Cursor(Tokens(line.source[match.end() : _LONGEST_LINE]))
            cursor.skip_options()
            if cursor.tokens.depth <= DEEPEST_NESTING and (group := cursor.group()):
                yield line, read_text(group, case.config.patterns)


def _at(line: LayoutLine, rule: str, message: str) -> Hit:
    return Hit(rule, None, message, line=line.number, content=line.source, file=line.file)
