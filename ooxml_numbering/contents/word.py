"""Read Word's TOC fields: their entries, and the heading that each one points at."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right
from dataclasses import dataclass

from ooxml_numbering.contents.headings import (
    CHOOSING_SWITCHES,
    LEVELS,
    Heading,
    between,
    collect,
    heading_of,
    typed_label_end,
)
from ooxml_numbering.model.document import Bookmark, Document, Field, Paragraph, Part, position_of
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.read.word.instructions import bookmark_of, parse_instruction

TextSpan = tuple[int, int]

_PAGE = re.compile(r"(?:[A-Z\d]{1,3}[-–.])?(?:\d{1,6}|[ivxlc]{1,9}|[IVXLC]{1,9})|- ?\d{1,6} ?-")
_NOT_WORDS = re.compile(r"[\W_]+")
_LONGEST_LABEL = 40
_REACH = 40  # how many paragraphs of an overgrown bookmark are searched for its heading


@dataclass(slots=True, eq=False)
class WordEntry:
    """One line of a table of contents, as stored. Spans are ranges of the paragraph's text."""

    paragraph: Paragraph
    level: int
    """1-based, from its ``toc N`` style or else from its heading."""
    label: str
    label_span: TextSpan
    title: str
    title_span: TextSpan
    page: str | None
    """``None`` if the entry has no place for a page number."""
    page_span: TextSpan
    bookmark: str | None
    heading: Heading | None = None
    """``None`` if the heading is gone."""
    linked: bool = False
    """Whether the bookmark leads to ``heading``. If not, the heading was found by its title."""
    current: bool = False
    """Whether the entry is known to read as its heading does."""

    @property
    def text(self) -> str:
        """The label and the title."""
        return self.paragraph.text[self.label_span[0] : self.title_span[1]]


@dataclass(slots=True, eq=False)
class WordTable:
    """One TOC field."""

    field: Field
    switches: dict[str, str]
    entries: list[WordEntry]
    collected: list[Heading]
    """What the field's switches collect now."""
    listed_anywhere: set[Paragraph]
    """The headings that any table of the document lists."""
    spans_files: bool
    """Whether an RD field brings in the headings of another file (ECMA-376 Part 1, 17.16.5.49)."""
    reach: int = sys.maxsize
    """Where another table with the same switches takes over, as in documents that were joined end to end."""

    @property
    def lists_captions(self) -> bool:
        """Whether it is a table of figures."""
        return "c" in self.switches or "a" in self.switches


def wording(text: str) -> str:
    """A text's letters and digits alone. Word changes breaks as it copies a heading, and styles change case."""
    return _NOT_WORDS.sub("", text).casefold()


def word_tables(document: Document, markers: MarkerGrammar) -> list[WordTable]:
    """The tables of contents and of figures in the main part, in reading order."""
    reader, reached = _TableReader(document.main, markers), -1
    alike: dict[int, list[WordTable]] = {}
    for field in document.main.fields:
        if field.kind == "TOC" and field.shown and field.end_index >= field.paragraph_index >= reached:
            table, reached = reader.read(field), field.end_index  # it is neither unclosed nor inside another
            alike.setdefault(id(table.collected), []).append(table)
    for group in alike.values():
        starts = [table.field.paragraph_index for table in group]
        for table in group:
            listed = (entry.heading.paragraph.index for entry in table.entries if entry.heading)
            position = bisect_right(starts, max(listed, default=table.field.end_index))
            later = (other.field.paragraph_index for other in group[position : position + 2] if other is not table)
            table.reach = next(later, table.reach)
    return sorted((table for group in alike.values() for table in group), key=lambda table: table.field.paragraph_index)


class _TableReader:
    """Reads the tables of one part. Those with the same switches share one pass over it."""

    def __init__(self, part: Part, markers: MarkerGrammar) -> None:
        self.part, self.markers = part, markers
        self.bookmarks = {each.name.lower(): each for each in reversed(part.bookmarks)}  # Word ignores their case
        self.spans_files = any(field.kind == "RD" for field in part.fields)
        self.links = {
            each.paragraph_index: each for each in reversed(part.fields) if each.kind in ("LINK", "HYPERLINK")
        }
        self.links |= {each.paragraph_index: each for each in part.fields if each.kind == "PAGEREF"}
        self.listed: set[Paragraph] = set()
        self.collected: dict[tuple[str | None, ...], list[Heading]] = {}
        self.by_title: dict[int, dict[str, list[Heading]]] = {}

    def read(self, field: Field) -> WordTable:
        switches, paragraphs = parse_instruction(field.instruction).switches, self.part.paragraphs
        if (key := tuple(map(switches.get, CHOOSING_SWITCHES))) not in self.collected:
            self.collected[key] = collect(self.part, switches)
        headings = self.collected[key]
        if limit := self.bookmarks.get(switches.get("b", "").lower()):
            headings = between(headings, limit.paragraph_index, limit.end_index)
        own = paragraphs[position_of(paragraphs, field.paragraph_index) : position_of(paragraphs, field.end_index + 1)]
        entries = [entry for paragraph in own if (entry := self._entry(paragraph, field, headings))]
        self._find_by_title(entries, headings)
        for entry in entries:
            self._split_label(entry)
            # Other programs give the entry styles names of their own, such as "Contents 2".
            by_name = LEVELS.get(entry.paragraph.format.style_name[-1:], 1)
            entry.level = entry.level or (entry.heading and entry.heading.level) or by_name
        self.listed.update(entry.heading.paragraph for entry in entries if entry.heading)
        return WordTable(field, switches, entries, headings, self.listed, self.spans_files)

    def _entry(self, paragraph: Paragraph, field: Field, headings: list[Heading]) -> WordEntry | None:
        text, link, style = paragraph.text, self.links.get(paragraph.index), paragraph.format.style_name
        start = field.start if paragraph.index == field.paragraph_index else 0
        end = field.end if paragraph.index == field.end_index else len(text)
        level, page_span = LEVELS.get(style.removeprefix("toc "), 0), _page_span(text, start, end, link)
        if not text[start:end].strip() or not (link or page_span or level):
            return None  # a caption typed inside the field, or Word's "No table of contents entries found."
        page = text[slice(*page_span)].strip() if page_span else None
        page_span = page_span or (end, end)
        body = text[start : page_span[0]].rstrip()
        start, end = start + len(body) - len(body.lstrip()), start + len(body)
        name = (bookmark_of(link) or None) if link else None
        entry = WordEntry(paragraph, level, "", (start, start), text[start:end], (start, end), page, page_span, name)
        if name and (bookmark := self.bookmarks.get(name.lower())):
            self._follow(entry, bookmark, headings)
        return entry

    def _follow(self, entry: WordEntry, bookmark: Bookmark, headings: list[Heading]) -> None:
        """Pressing Enter at the start of a heading leaves the bookmark's start behind, so all of it is searched."""
        last = max(bookmark.end_index, bookmark.paragraph_index)
        first = max(bookmark.paragraph_index, last - _REACH)
        if not (candidates := between(headings, first, last)):
            candidates = [heading_of(each) for each in map(self.part.paragraph, range(first, last + 1)) if each]
            if candidates and bookmark.end_index == bookmark.paragraph_index:
                # Word also lists the opening words of a paragraph when they alone have a heading's style.
                whole, words = candidates[0], candidates[0].text[bookmark.start : bookmark.end]
                candidates += [Heading(whole.paragraph, 0, label, words) for label in (whole.label, "")]
        squeezed = "".join(entry.title.split())
        entry.heading = next(
            (each for each in candidates if "".join((each.label + each.text).split()) == squeezed), None
        )
        entry.current = entry.heading is not None
        if not entry.current and (worded := [each for each in candidates if wording(each.text)]):
            entry.heading = next((each for each in worded if _ends_alike(entry, each)), None)
            if not entry.heading and (heading := next((each for each in worded if each.level), None)):
                # A schedule's title is often the paragraph after its number, and is added to the entry by hand.
                below = self.part.paragraph(heading.paragraph.index + 1)
                with_subtitle = heading.label + heading.text + (below.text if below else "")
                entry.heading, entry.current = heading, wording(entry.title) == wording(with_subtitle)
        entry.linked = entry.heading is not None

    def _find_by_title(self, entries: list[WordEntry], headings: list[Heading]) -> None:
        """Give entries whose bookmarks are lost, or have slipped to another heading, the heading with their title."""
        lost = {
            each: None for each in entries if not (each.current or (each.heading and _ends_alike(each, each.heading)))
        }
        taken = {entry.heading for entry in entries if entry not in lost}
        by_title = self.by_title.setdefault(id(headings), {})
        for heading in headings if lost and not by_title else ():
            for key in {wording(heading.label + heading.text), self._words(heading.text)} - {""}:
                by_title.setdefault(key, []).append(heading)
        waiting = {
            key: iter(by_title.get(key, ())) for each in lost for key in (wording(each.title), self._words(each.title))
        }
        for entry in list(lost):
            same = (each for key in (wording(entry.title), self._words(entry.title)) for each in waiting[key])
            if free := next((heading for heading in same if heading not in taken), None):
                entry.heading, entry.linked = free, free is entry.heading
                taken.add(free)
                del lost[entry]
        for entry in lost:
            if entry.heading in taken:
                entry.heading, entry.linked = None, False

    def _words(self, text: str) -> str:
        return wording(text[typed_label_end(text, self.markers) :])

    def _split_label(self, entry: WordEntry) -> None:
        text, (start, end) = entry.title, entry.title_span
        length = self._label_end(text, entry.heading, is_current=entry.current)
        entry.label, entry.title = text[:length], text[length:].lstrip()
        entry.label_span, entry.title_span = (start, start + length), (end - len(entry.title), end)

    def _label_end(self, text: str, heading: Heading | None, *, is_current: bool) -> int:
        if not (heading and heading.label):
            return typed_label_end(text, self.markers)
        own, title = len(heading.label) if text.startswith(heading.label) else 0, heading.text.strip()
        if is_current and own:
            return own
        if title and text.endswith(title) and len(text) - len(title) <= _LONGEST_LABEL:
            label = text[: -len(title)].rstrip()
            if not label or text[len(label)] == "\t" or self.markers.parse(label):
                return len(label)
        tab = text.find("\t", 0, _LONGEST_LABEL)
        return len(text[:tab].rstrip()) if tab > 0 else typed_label_end(text, self.markers) or own


def _ends_alike(entry: WordEntry, heading: Heading) -> bool:
    return wording(entry.title).endswith(wording(heading.text))


def _page_span(text: str, start: int, end: int, link: Field | None) -> TextSpan | None:
    if link and link.kind == "PAGEREF" and link.end_index == link.paragraph_index and link.start >= start:
        # Google Docs puts the title inside the field too, and under \s a chapter number stands before the field.
        tab = text.rfind("\t", start, link.end)
        if tab >= link.start or (tab >= 0 and _PAGE.fullmatch(text, tab + 1, link.end)):
            return tab + 1, link.end
        if link.start > start:
            return link.start, link.end
    tab = text.rfind("\t", start, end)
    return (tab + 1, end) if tab >= 0 and _PAGE.fullmatch(text[tab + 1 : end].strip()) else None
