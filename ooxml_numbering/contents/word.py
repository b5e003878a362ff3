"""Read Word's TOC fields: their entries, and the heading that each one points at."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from ooxml_numbering.contents.headings import Collected, Heading, HeadingIndex, heading_of
from ooxml_numbering.model.document import Bookmark, Document, Field, Paragraph, Part, position_of
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.read.word.instructions import Instruction, bookmark_of, parse_instruction

Span = tuple[int, int]

_BEGINS = attrgetter("paragraph_index")
_LINKS = frozenset({"LINK", "HYPERLINK", "PAGEREF"})
_STYLE_LEVELS = {f"toc {level}": level for level in range(1, 10)}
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
    label_span: Span
    title: str
    title_span: Span
    page: str | None
    """``None`` if the entry has no place for a page number."""
    page_span: Span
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
    instruction: Instruction
    entries: list[WordEntry]
    collected: Collected
    """What the field's switches collect now."""
    listed_anywhere: set[Paragraph]
    """The headings that any table of the document lists."""
    reach: int = sys.maxsize
    """Where another table with the same switches takes over, as in documents that were joined end to end."""
    spans_files: bool = False
    """Whether an RD field brings in the headings of another file (ECMA-376 Part 1, 17.16.5.49)."""

    @property
    def lists_captions(self) -> bool:
        """Whether it is a table of figures."""
        return "c" in self.instruction.switches or "a" in self.instruction.switches


def wording(text: str) -> str:
    """A text's letters and digits alone. Word changes breaks as it copies a heading, and styles change case."""
    return _NOT_WORDS.sub("", text).casefold()


def word_tables(document: Document, markers: MarkerGrammar) -> list[WordTable]:
    """The tables of contents and of figures in the main part, in reading order."""
    part = document.main
    tables: list[WordTable] = []
    index = HeadingIndex(part)
    listed: set[Paragraph] = set()
    reached = -1
    for position in [position for position, field in enumerate(part.fields) if field.kind == "TOC"]:
        field = part.fields[position]
        if field.shown and field.end_index >= field.paragraph_index >= reached:  # not unclosed, nor inside another
            tables.append(_TableReader(part, index, markers, position).read(listed))
            reached = field.end_index
    if len(tables) > 1:
        _hand_over(tables)
    return tables


def _hand_over(tables: list[WordTable]) -> None:
    """End each table's reach at the first other table of its kind that follows all the headings that it lists."""
    alike: dict[Collected, list[WordTable]] = {}
    for table in tables:
        alike.setdefault(table.collected, []).append(table)
    for group in alike.values():
        starts = [table.field.paragraph_index for table in group]
        for table in group:
            listed = (entry.heading.paragraph.index for entry in table.entries if entry.heading)
            position = bisect_right(starts, max(listed, default=table.field.end_index))
            later = (other.field.paragraph_index for other in group[position : position + 2] if other is not table)
            table.reach = next(later, table.reach)


class _TableReader:
    def __init__(self, part: Part, index: HeadingIndex, markers: MarkerGrammar, position: int) -> None:
        self.part = part
        self.index = index
        self.markers = markers
        self.field = part.fields[position]
        self.instruction = parse_instruction(self.field.instruction)
        self.collected = index.collected(self.instruction)
        self.links: dict[int, Field] = {}
        for inner in part.fields[position + 1 : bisect_right(part.fields, self.field.end_index, position, key=_BEGINS)]:
            if inner.kind == "PAGEREF" or (inner.kind in _LINKS and inner.paragraph_index not in self.links):
                self.links[inner.paragraph_index] = inner

    def read(self, listed: set[Paragraph]) -> WordTable:
        field, paragraphs = self.field, self.part.paragraphs
        first = position_of(paragraphs, field.paragraph_index)
        found = map(self._entry, paragraphs[first : position_of(paragraphs, field.end_index + 1)])
        entries = [entry for entry in found if entry]
        self._find_by_title([entry for entry in entries if not entry.current], entries)
        for entry in entries:
            self._split_label(entry)
            entry.level = entry.level or (entry.heading and entry.heading.level) or _level_in_name(entry.paragraph)
        listed.update([entry.heading.paragraph for entry in entries if entry.heading])
        return WordTable(field, self.instruction, entries, self.collected, listed, spans_files=self.index.spans_files)

    def _entry(self, paragraph: Paragraph) -> WordEntry | None:
        text, field = paragraph.text, self.field
        start = field.start if paragraph.index == field.paragraph_index else 0
        end = field.end if paragraph.index == field.end_index else len(text)
        if not text[start:end].strip():
            return None
        link = self.links.get(paragraph.index)
        level = _STYLE_LEVELS.get(paragraph.format.style_name, 0)
        page_span = _page_span(text, start, end, link)
        if link is None and page_span is None and not level:
            return None  # a caption typed inside the field, or Word's "No table of contents entries found."
        page = text[page_span[0] : page_span[1]].strip() if page_span else None
        page_span = page_span or (end, end)
        body = text[start : page_span[0]].rstrip()
        title = body.lstrip()
        end = start + len(body)
        start = end - len(title)
        name = (bookmark_of(link) or None) if link else None
        entry = WordEntry(paragraph, level, "", (start, start), title, (start, end), page, page_span, name)
        if name and (bookmark := self.index.bookmarks.get(name.lower())):
            self._follow(entry, bookmark)
        return entry

    def _follow(self, entry: WordEntry, bookmark: Bookmark) -> None:
        """Pressing Enter at the start of a heading leaves the bookmark's start behind, so all of it is searched."""
        last = max(bookmark.end_index, bookmark.paragraph_index)
        indices = range(max(bookmark.paragraph_index, last - _REACH), last + 1)
        candidates = [heading for index in indices for heading in self.collected.by_paragraph.get(index, ())]
        if not candidates:
            candidates = self._uncollected(bookmark, indices)
        squeezed = "".join(entry.title.split())
        for heading in candidates:
            if "".join((heading.label + heading.text).split()) == squeezed:
                entry.heading, entry.linked, entry.current = heading, True, True
                return
        worded = [heading for heading in candidates if wording(heading.text)]
        same = [heading for heading in worded if wording(entry.title).endswith(wording(heading.text))]
        entry.heading = next(iter(same or [heading for heading in worded if heading.level]), None)
        entry.linked = entry.heading is not None
        if entry.heading and not same:
            entry.current = wording(entry.title) == wording(self._with_subtitle(entry.heading))

    def _with_subtitle(self, heading: Heading) -> str:
        """A schedule's title is often the paragraph after its number, and is added to the entry by hand."""
        following = self.part.paragraph(heading.paragraph.index + 1)
        return heading.label + heading.text + (following.text if following else "")

    def _uncollected(self, bookmark: Bookmark, indices: range) -> list[Heading]:
        """Word also lists the opening words of a paragraph when they alone have a heading's style."""
        headings = [heading_of(paragraph) for paragraph in map(self.part.paragraph, indices) if paragraph]
        if headings and bookmark.end_index == bookmark.paragraph_index:
            words = headings[0].text[bookmark.start : bookmark.end]
            headings += [Heading(headings[0].paragraph, 0, label, words) for label in (headings[0].label, "")]
        return headings

    def _find_by_title(self, doubtful: list[WordEntry], entries: list[WordEntry]) -> None:
        """Give entries whose bookmarks are lost, or have slipped to another heading, the heading with their title."""
        lost = [
            entry
            for entry in doubtful
            if entry.heading is None or not wording(entry.title).endswith(wording(entry.heading.text))
        ]
        if not lost:
            return
        searching = set(lost)
        taken = {entry.heading for entry in entries if entry not in searching}
        by_title = self._by_title()
        waiting: dict[str, Iterator[Heading]] = {}
        for entry in lost:
            for key in (wording(entry.title), wording(self._without_number(entry.title))):
                same = waiting.setdefault(key, iter(by_title.get(key, ())))
                if free := next((heading for heading in same if heading not in taken), None):
                    entry.heading, entry.linked = free, free is entry.heading
                    taken.add(free)
                    searching.remove(entry)
                    break
        for entry in lost:
            if entry in searching and entry.heading in taken:
                entry.heading, entry.linked = None, False

    def _by_title(self) -> dict[str, list[Heading]]:
        by_title = self.collected.by_title
        if not by_title:
            for heading in self.collected.headings:
                for key in {wording(heading.label + heading.text), wording(self._without_number(heading.text))} - {""}:
                    by_title.setdefault(key, []).append(heading)
        return by_title

    def _without_number(self, text: str) -> str:
        return text[typed_label_end(text, self.markers) :]

    def _split_label(self, entry: WordEntry) -> None:
        text, heading = entry.title, entry.heading
        if heading and heading.label and entry.current and text.startswith(heading.label):
            length = len(heading.label)
        elif heading and heading.label:
            length = self._old_label_end(text, heading)
        else:
            length = typed_label_end(text, self.markers)
        if length:
            start, end = entry.title_span
            entry.label, entry.title = text[:length], text[length:].lstrip()
            entry.label_span, entry.title_span = (start, start + length), (end - len(entry.title), end)

    def _old_label_end(self, text: str, heading: Heading) -> int:
        title = heading.text.strip()
        if title and text.endswith(title) and len(text) - len(title) <= _LONGEST_LABEL:
            label = text[: -len(title)].rstrip()
            if not label or text[len(label)] == "\t" or self.markers.parse(label):
                return len(label)
        tab = text.find("\t", 0, _LONGEST_LABEL)
        if tab > 0:
            return len(text[:tab].rstrip())
        typed = typed_label_end(text, self.markers)
        return typed or (len(heading.label) if text.startswith(heading.label) else 0)


def typed_label_end(text: str, markers: MarkerGrammar) -> int:
    """Where a number at the start of the text ends, or 0."""
    found = markers.leading(text)
    return found.end if found and found.marker.kind == "number" else 0


def _level_in_name(paragraph: Paragraph) -> int:
    """Other programs give the entry styles names of their own, such as ``Contents 2``."""
    digit = paragraph.format.style_name[-1:]
    return int(digit) if digit and digit in "123456789" else 1


def _page_span(text: str, start: int, end: int, link: Field | None) -> Span | None:
    if link and link.kind == "PAGEREF" and link.end_index == link.paragraph_index and link.start >= start:
        # Google Docs puts the title inside the field too, and under \s a chapter number stands before the field.
        tab = text.rfind("\t", start, link.end)
        if tab >= link.start or (tab >= 0 and _PAGE.fullmatch(text, tab + 1, link.end)):
            return tab + 1, link.end
        if link.start > start:
            return link.start, link.end
    tab = text.rfind("\t", start, end)
    return (tab + 1, end) if tab >= 0 and _PAGE.fullmatch(text[tab + 1 : end].strip()) else None
