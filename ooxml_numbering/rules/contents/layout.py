"""The look of the page: its page numbers with their links, its gaps, its leaders and its title."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.contents.entries import CHAPTER, HEBREW, LATIN, PART, SECTION, SUBSECTION, Contents, Entry
from ooxml_numbering.contents.headings import level_range
from ooxml_numbering.model.document import Paragraph, Trait, position_of
from ooxml_numbering.read.latex.reader import LayoutLine
from ooxml_numbering.read.latex.text import TexText, read_argument
from ooxml_numbering.rules.contents.hits import Hit, named, quoted

_LONGEST_PAGE = 9
_SPARSE_PAGE = 400  # characters; a page of text has several times as many
_PARAGRAPH_WORTH = 40  # characters, for the line that even a blank paragraph or a table cell takes up
_LONGEST_TITLE = 60
_LONGEST_LINE = 2_000  # a layout line longer than this is a program, not a setting


def page_numbers(table: Contents) -> Iterator[Hit]:
    pageless = level_range(table.word.switches.get("n")) if table.word else range(0)
    pages: dict[Entry, int] = {}
    for entry in table.entries:
        page = entry.page
        if page and page.isdecimal() and len(page) <= _LONGEST_PAGE:
            pages[entry] = int(page)
        elif page == "" and entry.level != PART and entry.level + 1 not in pageless:
            yield Hit("toc-invalid-page-number", entry, f"{named(entry)} has no page number.")
        elif page and table.config.expression("invalid_page").search(page):
            yield Hit("toc-invalid-page-number", entry, f"{named(entry)} has {quoted(page)} as its page.")
    for (first, start), (entry, end) in pairwise(pages.items()):
        if 1 < end < start and not any(each.traits & Trait.SECTION_END for each in _between(table, first, entry)):
            message = f"{named(entry)} is on page {end}, but the entry before it is on page {start}."
            yield Hit("toc-page-not-sequential", entry, message, other=first)
    most = table.config.rules["toc-page-number-jump"]["pages"]
    for first, entry in pairwise(table.entries):
        if entry.depth == SUBSECTION == first.depth and entry.label and first.label and entry in pages:
            jump = pages[entry] - pages.get(first, pages[entry])
            if jump > most and sum(map(_room, _between(table, first, entry))) < jump * _SPARSE_PAGE:
                message = f"{named(entry)} starts {jump} pages after {first.citation}."
                yield Hit("toc-page-number-jump", entry, message, other=first)


def links(table: Contents) -> Iterator[Hit]:
    owners: dict[str, Entry] = {}
    for entry in () if table.word and table.word.spans_files else table.entries:
        if entry.anchor and not (entry.word and entry.word.linked) and (fault := _link_fault(table, entry, owners)):
            anchor = "" if entry.word else f", {quoted(entry.anchor)},"  # Word never shows its own
            yield Hit("toc-hyperref-invalid", entry, f"The link of {named(entry)}{anchor} {fault}.", folded=True)


def _link_fault(table: Contents, entry: Entry, owners: dict[str, Entry]) -> str | None:
    if entry.word:
        return "does not lead to its heading"
    if not table.config.expression("anchor").fullmatch(entry.anchor):
        return "is not of the form name.id"
    if table.config.expression("foreign_anchor").search(entry.anchor):
        return "leads to something other than a heading"
    owner = owners.setdefault(entry.anchor, entry) if entry.label else entry
    return None if owner is entry else f"is also that of {owner.citation}"


def _between(table: Contents, first: Entry, second: Entry) -> Iterator[Paragraph]:
    """The body from one entry's heading up to the next's. LaTeX gives none."""
    indices = range(first.heading.index, second.heading.index) if first.heading and second.heading else range(0)
    return filter(None, map(table.document.main.paragraph, indices))


def _room(paragraph: Paragraph) -> int:
    is_large = paragraph.traits & (Trait.OBJECT | Trait.PAGE_BREAK)
    return _SPARSE_PAGE if is_large else len(paragraph.text) + _PARAGRAPH_WORTH


def gaps(table: Contents) -> Iterator[Hit]:
    after_deeper = [entry for before, entry in pairwise(table.entries) if entry.depth == SECTION < before.depth]
    close = [entry for entry in after_deeper if not _has_gap(entry)]
    for entry in close if table.options.strict or 2 * len(close) <= len(after_deeper) else ():
        yield Hit("toc-section-gap-missing", entry, f"{named(entry)} has no gap above it.")


def _has_gap(entry: Entry) -> bool:
    return entry.word.paragraph.format.space_before > 0 if entry.word else bool(entry.latex and entry.latex.after_gap)


def leaders(table: Contents) -> Iterator[Hit]:
    tabbed = {each: each.word.paragraph.format.leader for each in table.entries if each.word and each.page}
    dotted = {entry.level for entry, leader in tabbed.items() if leader} - {CHAPTER}
    for entry in (entry for entry, leader in tabbed.items() if not leader and entry.level in dotted):
        message = f"{named(entry)} has no dots before its page number, unlike other entries of its level."
        yield Hit("toc-dot-leaders-missing", entry, message)
    for line in (line for line in table.layout if table.config.expression("no_leaders").search(line.source)):
        yield _at(line, "toc-dot-leaders-missing", "This line takes away the dots that lead to the page numbers.")


def word_title(table: Contents) -> Iterator[Hit]:
    if table.word is None:
        return
    first, paragraphs = table.word.entries[0], table.document.main.paragraphs
    end = position_of(paragraphs, first.paragraph.index) + bool(first.paragraph.text[: first.label_span[0]].strip())
    if not (above := next((paragraphs[at] for at in reversed(range(end)) if paragraphs[at].text.strip()), None)):
        message = "The table of contents has no title above it."
        yield Hit("toc-title-missing", table.entries[0], message, doubtful=not table.options.strict)
    elif len(above.text) <= _LONGEST_TITLE:
        title, layout, line = above.text.strip(), above.format, above.index + 1
        # In a w:bidi paragraph, "right" and "end" mean the left edge (ECMA-376 Part 1, 17.3.1.13).
        at_left = layout.align in (("right", "end") if layout.right_to_left else ("left", "start"))
        if HEBREW.search(title) and not LATIN.search(title) and not layout.right_to_left:
            message = f"The Hebrew title {quoted(title)} is in a left-to-right paragraph."
            yield Hit("toc-title-missing", None, message, line=line, content=title, doubtful=not at_left)
        elif table.right_to_left and at_left:
            message = f"The title {quoted(title)} sits at the left edge, above a right-to-left table."
            yield Hit("toc-header-alignment", None, message, line=line, content=title)


def latex_layout(table: Contents) -> Iterator[Hit]:
    titles = list(_arguments(table, "contents_name"))
    has_hebrew = any(HEBREW.search(text.raw) for _, text in titles)  # each language may set its own
    for line, text in titles:
        if not text.plain:
            yield _at(line, "toc-title-missing", "This line leaves the table of contents without a title.")
        elif table.right_to_left and not has_hebrew and LATIN.search(text.bare):
            message = f"The title {quoted(text.plain)} is bare Latin text in a right-to-left document."
            yield _at(line, "toc-title-missing", message)
    for line, text in _arguments(table, "footer") if table.right_to_left else ():
        if any(piece.text == "\\thepage" and piece.style.direction != "ltr" for piece in text):
            yield _at(line, "toc-footer-page-not-ltr", "The footer's page number is not set left to right.")
    flushed = False
    for line in (line for line in table.layout if line.file is None and line.number < table.entries[0].line):
        flushed |= "\\begin{flushleft}" in line.source.replace(" ", "")
        if table.right_to_left and (flushed or "\\leftline" in line.source) and HEBREW.search(line.source):
            yield _at(line, "toc-header-alignment", "This Hebrew heading is set at the left edge.")
        flushed &= "\\end{flushleft}" not in line.source.replace(" ", "")


def _arguments(table: Contents, expression: str) -> Iterator[tuple[LayoutLine, TexText]]:
    """The braced argument that follows each match of an expression on a layout line."""
    for line in table.layout:
        for match in table.config.expression(expression).finditer(line.source, 0, _LONGEST_LINE):
            if (text := read_argument(line.source[match.end() : _LONGEST_LINE], table.config.patterns)) is not None:
                yield line, text


def _at(line: LayoutLine, rule: str, message: str) -> Hit:
    return Hit(rule, None, message, line=line.number, content=line.source, file=line.file)


FAMILIES = (page_numbers, links, gaps, leaders, word_title, latex_layout)
