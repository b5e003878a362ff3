"""The look of the page: its page numbers with their links, its gaps, its leaders and its title."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.contents.entries import CHAPTER, HEBREW, LATIN, PART, SECTION, SUBSECTION, Entry
from ooxml_numbering.contents.headings import level_range
from ooxml_numbering.contents.word import WordTable
from ooxml_numbering.model.document import Paragraph, Part, Trait, position_of
from ooxml_numbering.rules.contents.hits import Hit, TableCase, named, quoted

_LONGEST_PAGE = 9
_SPARSE_PAGE = 400  # characters; a page of text has several times as many
_PARAGRAPH_WORTH = 40  # characters, for the line that even a blank paragraph or a table cell takes up
_LONGEST_TITLE = 60


def page_numbers(case: TableCase) -> Iterator[Hit]:
    contents = case.contents
    pageless = level_range(contents.word.instruction.switches.get("n")) if contents.word else range(0)
    pages: dict[Entry, int] = {}
    for entry in contents.entries:
        page = entry.page
        if page and page.isdecimal() and len(page) <= _LONGEST_PAGE:
            pages[entry] = int(page)
        elif page == "" and entry.level != PART and entry.level + 1 not in pageless:
            yield Hit("toc-invalid-page-number", entry, f"{named(entry)} has no page number.")
        elif page and case.config.expression("invalid_page").search(page):
            yield Hit("toc-invalid-page-number", entry, f"{named(entry)} has {quoted(page)} as its page.")
    for (first, start), (entry, end) in pairwise(pages.items()):
        if 1 < end < start and not any(
            paragraph.traits & Trait.SECTION_END for paragraph in _between(case, first, entry)
        ):
            message = f"{named(entry)} is on page {end}, but the entry before it is on page {start}."
            yield Hit("toc-page-not-sequential", entry, message, other=first)
    most = case.threshold("toc-page-number-jump", "pages")
    for first, entry in pairwise(contents.entries):
        if entry.depth == SUBSECTION == first.depth and entry.label and first.label and entry in pages:
            jump = pages[entry] - pages.get(first, pages[entry])
            if jump > most and not _fills(_between(case, first, entry), jump):
                message = f"{named(entry)} starts {jump} pages after {first.citation}."
                yield Hit("toc-page-number-jump", entry, message, other=first)


def links(case: TableCase) -> Iterator[Hit]:
    owners: dict[str, Entry] = {}
    if case.contents.word and case.contents.word.spans_files:
        return
    for entry in case.contents.entries:
        if entry.anchor and not (entry.word and entry.word.linked) and (fault := _link_fault(case, entry, owners)):
            message = f"The link of {named(entry)}, {quoted(entry.anchor)}, {fault}."
            yield Hit("toc-hyperref-invalid", entry, message, folded=True)


def _link_fault(case: TableCase, entry: Entry, owners: dict[str, Entry]) -> str | None:
    if entry.word:
        return "does not lead to its heading"
    if not case.config.expression("anchor").fullmatch(entry.anchor):
        return "is not of the form name.id"
    if case.config.expression("foreign_anchor").search(entry.anchor):
        return "leads to something other than a heading"
    owner = owners.setdefault(entry.anchor, entry) if entry.label else entry
    return None if owner is entry else f"is also that of {owner.citation}"


def _between(case: TableCase, first: Entry, second: Entry) -> Iterator[Paragraph]:
    """The body from one entry's heading up to the next's. LaTeX gives none."""
    indices = range(first.heading.index, second.heading.index) if first.heading and second.heading else range(0)
    return filter(None, map(case.parts[0].paragraph, indices))


def _fills(paragraphs: Iterator[Paragraph], pages: int) -> bool:
    """Whether there is enough here to take up so many pages, so that the jump is only a long subsection."""
    room = pages * _SPARSE_PAGE
    for paragraph in paragraphs:
        large = paragraph.traits & (Trait.OBJECT | Trait.PAGE_BREAK)
        room -= _SPARSE_PAGE if large else len(paragraph.text) + _PARAGRAPH_WORTH
        if room <= 0:
            return True
    return False


def gaps(case: TableCase) -> Iterator[Hit]:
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


def word_leaders(case: TableCase) -> Iterator[Hit]:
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


def word_title(case: TableCase) -> Iterator[Hit]:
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
    position = position_of(part.paragraphs, first.paragraph.index)
    above = (part.paragraphs[earlier] for earlier in range(position - 1, -1, -1))
    return next((paragraph for paragraph in above if paragraph.text.strip()), None)
