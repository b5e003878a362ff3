"""Page numbers, and the links that go with them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.contents.entries import PART, SUBSECTION, Entry
from ooxml_numbering.contents.headings import level_range
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.rules.contents.hits import Case, Hit, named, quoted

_LONGEST_PAGE = 9
_SPARSE_PAGE = 400  # characters; a page of text has several times as many
_PARAGRAPH_WORTH = 40  # characters, for the line that even a blank paragraph or a table cell takes up


def page_numbers(case: Case) -> Iterator[Hit]:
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


def links(case: Case) -> Iterator[Hit]:
    owners: dict[str, Entry] = {}
    if case.contents.word and case.contents.word.spans_files:
        return
    for entry in case.contents.entries:
        if entry.anchor and not (entry.word and entry.word.linked) and (fault := _link_fault(case, entry, owners)):
            message = f"The link of {named(entry)}, {quoted(entry.anchor)}, {fault}."
            yield Hit("toc-hyperref-invalid", entry, message, folded=True)


def _link_fault(case: Case, entry: Entry, owners: dict[str, Entry]) -> str | None:
    if entry.word:
        return "does not lead to its heading"
    if not case.config.expression("anchor").fullmatch(entry.anchor):
        return "is not of the form name.id"
    if case.config.expression("foreign_anchor").search(entry.anchor):
        return "leads to something other than a heading"
    owner = owners.setdefault(entry.anchor, entry) if entry.label else entry
    return None if owner is entry else f"is also that of {owner.citation}"


def _between(case: Case, first: Entry, second: Entry) -> Iterator[Paragraph]:
    """The body from one entry's heading up to the next's. LaTeX gives none."""
    start, end = (entry.word.heading if entry.word else None for entry in (first, second))
    indices = range(start.paragraph.index, end.paragraph.index) if start and end else range(0)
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
