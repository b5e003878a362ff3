"""Turn Word's TOC fields into entries."""

from __future__ import annotations

import re
from functools import lru_cache

from ooxml_numbering.contents.config import TocConfig
from ooxml_numbering.contents.entries import HEBREW, HEBREW_LETTERS, LATIN_LETTERS, LEVEL_NAMES, Contents, Entry
from ooxml_numbering.contents.hierarchy import arrange
from ooxml_numbering.contents.stale import label_and_title
from ooxml_numbering.contents.word import WordEntry, WordTable
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Document
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.settings.toc_options import TocOptions

DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e"

_TYPES = (*LEVEL_NAMES, "paragraph", *["subparagraph"] * 4)
_NO_MARKS = dict.fromkeys(map(ord, DIRECTION_MARKS))
_DOTTED = re.compile(r"[\d.]+")
_YEAR = re.compile(r"\d{4}")
_LETTER = re.compile(f"[{HEBREW_LETTERS}{LATIN_LETTERS}]")


def word_contents(
    document: Document,
    tables: list[WordTable],
    tree: ClauseTree,
    markers: MarkerGrammar,
    options: TocOptions,
    config: TocConfig,
) -> list[Contents]:
    """One for each table of contents that has entries. Tables of figures are left out."""
    tables = [table for table in tables if table.entries and not table.lists_captions]
    longest = max(tables, key=lambda table: len(table.entries), default=None)
    cites = any(field.kind == "BIBLIOGRAPHY" for field in document.main.fields)
    found = []
    for table in tables:
        entries = [_entry(entry, markers) for entry in table.entries]
        _mark_deliberate(entries)
        if len(tree.scopes) > 1:
            _mark_scopes(entries, tree)
        right_to_left = options.direction == "rtl" if options.direction else _is_right_to_left(entries)
        contents = Contents("word", entries, right_to_left, main=table is longest, cites=cites, word=table)
        found.append(arrange(contents, config))
    return found


def opens_in_hebrew(text: str) -> bool:
    letter = None if text.isascii() else _LETTER.search(text)
    return letter is not None and HEBREW.match(letter[0]) is not None


@lru_cache(maxsize=256)
def descends(pattern: str) -> bool:
    """Whether a level text names its levels from the deepest up, as ``%2.%1`` does."""
    levels = re.findall(r"%([1-9])", pattern)
    return len(set(levels)) > 1 and levels == sorted(levels, reverse=True)


def _entry(stored: WordEntry, markers: MarkerGrammar) -> Entry:
    paragraph, heading = stored.paragraph, stored.heading
    label, title = stored.label, stored.title
    if heading and heading.level and not heading.marked and not stored.current:
        label = label_and_title(heading, markers)[0]
    if _YEAR.fullmatch(label) and not (heading and heading.label):
        label, title = "", stored.text
    if not (label + title).isascii():
        label, title = label.translate(_NO_MARKS), title.translate(_NO_MARKS)
    entry = Entry(
        _TYPES[stored.level - 1],
        stored.level - 1,
        paragraph.index + 1,
        label,
        " ".join(title.split()),
        stored.page and stored.page.strip(DIRECTION_MARKS),
        stored.bookmark or "",
        indented=paragraph.text[: stored.label_span[0]].endswith((" ", "\u00a0")),
        right_to_left=paragraph.format.right_to_left,
        word=stored,
    )
    if _DOTTED.fullmatch(label):
        entry.number = label.removesuffix(".").removesuffix(".0")  # 2.0 is how some write the heading above 2.1
    elif label and (marker := markers.parse(label.rstrip(" -–—:"))):
        entry.number, entry.series = marker.core.removesuffix(".0"), marker.word
        entry.is_schedule = marker.word in markers.vocabulary["schedule"]
    else:
        entry.number = label.removesuffix(".")
    if heading and heading.paragraph.label and descends(heading.paragraph.label.definition.pattern):
        entry.number = ".".join(reversed(re.split(r"[.\-]", entry.number)))
    return entry


def _mark_deliberate(entries: list[Entry]) -> None:
    """A heading lacks its number by accident only if Word numbers others in its style and it does not opt out.

    Where numbers are typed, an introduction simply goes without one and leaves no other sign.
    """
    headed = [(entry, entry.heading) for entry in entries if entry.heading]
    numbered_styles = {paragraph.format.style_id for entry, paragraph in headed if entry.label and paragraph.label}
    for entry in entries:
        entry.starred = not entry.label
    for entry, paragraph in headed:
        if not paragraph.format.numbering_off and paragraph.format.style_id in numbered_styles:
            entry.starred = False


def _mark_scopes(entries: list[Entry], tree: ClauseTree) -> None:
    scope = tree.scopes[0]
    for entry in entries:
        if paragraph := entry.heading:
            scope = tree.scope_at(paragraph.index)
            if scope.heading is paragraph:  # it is a sibling of the headings outside the scope that it opens
                entry.stretch = scope.parent or tree.scopes[0]
                continue
        entry.stretch = scope


def _is_right_to_left(entries: list[Entry]) -> bool:
    turned = sum([entry.right_to_left for entry in entries])
    return 2 * max(turned, sum([opens_in_hebrew(entry.title) for entry in entries])) > len(entries) or (
        entries[0].right_to_left and 3 * turned >= len(entries)
    )
