"""The look of the page: its title, its gaps, its leaders and its footer."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from ooxml_numbering.contents.entries import CHAPTER, HEBREW, LATIN, SECTION, Entry
from ooxml_numbering.contents.word import WordTable
from ooxml_numbering.model.document import Paragraph, Part
from ooxml_numbering.rules.contents.hits import Case, Hit, named, quoted

if TYPE_CHECKING:
    from ooxml_numbering.read.latex.reader import Line
    from ooxml_numbering.read.latex.text import Text

_LONGEST_TITLE = 60
_LONGEST_LINE = 2_000  # a layout line longer than this is a program, not a setting


def gaps(case: Case) -> Iterator[Hit]:
    after_deeper = [
        (entry, _has_gap(entry))
        for before, entry in pairwise(case.contents.entries)
        if entry.depth == SECTION < before.depth
    ]
    if case.options.strict or 2 * sum(spaced for _, spaced in after_deeper) >= len(after_deeper):
        for entry, spaced in after_deeper:
            if not spaced:
                yield Hit("toc-section-gap-missing", entry, f"{named(entry)} has no gap above it.")


def _has_gap(entry: Entry) -> bool:
    if entry.word:
        return entry.word.paragraph.format.space_before > 0
    return entry.latex is not None and entry.latex.after_gap


def latex_layout(case: Case) -> Iterator[Hit]:
    contents = case.contents
    yield from _latex_title(case)
    for line in contents.layout:
        if case.config.expression("no_leaders").search(line.text):
            yield _at(line, "toc-dot-leaders-missing", "This line takes away the dots that lead to the page numbers.")
    if not contents.right_to_left:
        return
    for line, text in _arguments(case, "footer"):
        if any(piece.text == "\\thepage" and piece.style.direction != "ltr" for piece in text):
            yield _at(line, "toc-footer-page-not-ltr", "The footer's page number is not set left to right.")
    flushed = False
    for line in contents.layout:
        if line.file is None and line.number < contents.entries[0].line:
            flushed |= "\\begin{flushleft}" in line.text.replace(" ", "")
            if (flushed or "\\leftline" in line.text) and HEBREW.search(line.text):
                yield _at(line, "toc-header-alignment", "This Hebrew heading is set at the left edge.")
            flushed &= "\\end{flushleft}" not in line.text.replace(" ", "")


def _latex_title(case: Case) -> Iterator[Hit]:
    titles = list(_arguments(case, "contents_name"))
    has_hebrew = any(HEBREW.search(text.raw) for _, text in titles)  # each language may set its own
    for line, text in titles:
        if not text.plain:
            yield _at(line, "toc-title-missing", "This line leaves the table of contents without a title.")
        elif case.contents.right_to_left and not has_hebrew and LATIN.search(text.bare):
            message = f"The title {quoted(text.plain)} is bare Latin text in a right-to-left document."
            yield _at(line, "toc-title-missing", message)


def _arguments(case: Case, expression: str) -> Iterator[tuple[Line, Text]]:
    """The braced argument that follows each match of an expression on a layout line."""
    from ooxml_numbering.read.latex.dialect import Dialect
    from ooxml_numbering.read.latex.text import read_text
    from ooxml_numbering.read.latex.tokens import DEEPEST_NESTING, Cursor, Tokens

    pattern, dialect = case.config.expression(expression), Dialect(case.config.patterns)
    for line in case.contents.layout:
        for match in pattern.finditer(line.text, 0, _LONGEST_LINE):
            cursor = Cursor(Tokens(line.text[match.end() : _LONGEST_LINE]))
            cursor.skip_options()
            if cursor.tokens.depth <= DEEPEST_NESTING and (group := cursor.group()):
                yield line, read_text(group, dialect)


def _at(line: Line, rule: str, message: str) -> Hit:
    return Hit(rule, None, message, line=line.number, content=line.text, file=line.file)


def word_leaders(case: Case) -> Iterator[Hit]:
    tabbed = [
        (entry, entry.word.paragraph.format.leader)
        for entry in case.contents.entries
        if entry.word and entry.level > CHAPTER and entry.page
    ]
    dotted = {entry.level for entry, leader in tabbed if leader}
    for entry, leader in tabbed:
        if not leader and entry.level in dotted:
            message = f"{named(entry)} has no dots before its page number, unlike other entries of its level."
            yield Hit("toc-dot-leaders-missing", entry, message)


def word_title(case: Case) -> Iterator[Hit]:
    contents = case.contents
    if contents.word is None:
        return
    above = _text_above(case.parts[0], contents.word)
    if above is None:
        message = "The table of contents has no title above it."
        yield Hit("toc-title-missing", contents.entries[0], message, doubtful=not case.options.strict)
    elif len(above.text) <= _LONGEST_TITLE:
        title, layout, line = above.text.strip(), above.format, above.index + 1
        # In a w:bidi paragraph, "right" and "end" mean the left edge (ECMA-376 Part 1, 17.3.1.13).
        at_left = layout.align in (("right", "end") if layout.right_to_left else ("left", "start"))
        if HEBREW.search(title) and not LATIN.search(title) and not layout.right_to_left:
            message = f"The Hebrew title {quoted(title)} is in a left-to-right paragraph."
            yield Hit("toc-title-missing", None, message, line=line, content=title, doubtful=not at_left)
        elif contents.right_to_left and at_left:
            message = f"The title {quoted(title)} sits at the left edge, above a right-to-left table."
            yield Hit("toc-header-alignment", None, message, line=line, content=title)


def _text_above(part: Part, table: WordTable) -> Paragraph | None:
    first = table.entries[0]
    if first.paragraph.text[: first.label_span[0]].strip():
        return first.paragraph
    position = bisect_left(part.paragraphs, first.paragraph.index, key=lambda paragraph: paragraph.index)
    above = (part.paragraphs[earlier] for earlier in range(position - 1, -1, -1))
    return next((paragraph for paragraph in above if paragraph.text.strip()), None)
