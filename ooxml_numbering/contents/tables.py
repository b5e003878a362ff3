"""Turn a LaTeX contents file, or Word's TOC fields, into entries."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ooxml_numbering.contents.entries import HEBREW, HEBREW_LETTERS, LATIN_LETTERS, LEVEL_NAMES, Contents, Entry
from ooxml_numbering.contents.hierarchy import arrange
from ooxml_numbering.contents.word import WordEntry, WordTable
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.read.latex.companions import Companions, read_companions
from ooxml_numbering.read.latex.reader import ContentsLine, read_contents

_TYPES = (*LEVEL_NAMES, "paragraph", *["subparagraph"] * 4)
NO_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u202d\u202e"))
_OPENS_IN_HEBREW = re.compile(f"[^{LATIN_LETTERS}]*?[{HEBREW_LETTERS}]")


def latex_contents(table: Contents) -> Contents:
    """Fill an empty table. The files beside the document are read only if it has a path."""
    document, options, patterns = table.document, table.options, table.config.patterns
    file = read_contents(document.source_text, patterns)
    companions = read_companions(document.path) if document.path else Companions()
    is_old = table.config.expression("old_babel").search(document.source_text) or (document.path or "").endswith(".cot")
    table.engine = options.engine or companions.engine or ("pdftex" if is_old else None)
    table.right_to_left = options.direction == "rtl" if options.direction else _is_right_to_left(file.entries, table)
    table.cites, table.layout, table.problems = companions.cites, companions.preamble + file.layout, file.problems
    table.entries = [_latex_entry(line, table) for line in file.entries]
    return arrange(table, companions.secnumdepth)


def _latex_entry(line: ContentsLine, table: Contents) -> Entry:
    patterns, heading, state = table.config.patterns, line.heading, line.state
    level = patterns["levels"].get(line.entry_type, patterns["levels"]["subparagraph"])
    label, page = (text.plain.replace("$", "") for text in (heading.number, line.page))
    entry = Entry(line.entry_type, level, line.line, label, heading.title.plain, page, line.anchor, latex=line)
    entry.number, entry.indented, entry.stretch = label.removesuffix("."), heading.indented, line.damage_before
    entry.starred = heading.starred or line.entry_type in patterns["starred_types"]
    entry.starred |= line.anchor.startswith(tuple(patterns["starred_anchors"]))
    entry.right_to_left = (state.language == "rtl" if state.language else table.right_to_left) and not state.turned_by
    return entry


def _is_right_to_left(lines: list[ContentsLine], table: Contents) -> bool:
    if not lines or lines[0].state.language:
        return bool(lines) and lines[0].state.language == "rtl"
    if 3 * sum(HEBREW.search(line.heading.title.raw) is not None for line in lines) >= len(lines):
        return True
    telling = frozenset(table.config.patterns["rtl_document_wrappers"])
    texts = (text for line in lines for text in (line.heading.title, line.heading.number, line.page))
    return any(piece.style.wrappers & telling for text in texts for piece in text)


def word_contents(empty: Contents, fields: list[WordTable], tree: ClauseTree) -> Iterator[Contents]:
    """A table for each field that has entries. Tables of figures are left out."""
    cites = any(field.kind == "BIBLIOGRAPHY" for field in empty.document.main.fields)
    fields = [field for field in fields if field.entries and not field.lists_captions]
    longest = max(fields, key=lambda field: len(field.entries), default=None)
    for field in fields:
        entries = [_word_entry(each, empty.markers) for each in field.entries]
        _mark_by_headings(entries, tree)
        turned = sum(entry.right_to_left for entry in entries)
        is_turned = 2 * max(turned, sum(opens_in_hebrew(entry.title) for entry in entries)) > len(entries)
        is_turned |= entries[0].right_to_left and 3 * turned >= len(entries)
        table = replace(empty, entries=entries, word=field, main=field is longest, cites=cites)
        table.right_to_left = empty.options.direction == "rtl" if empty.options.direction else is_turned
        yield arrange(table)


def opens_in_hebrew(text: str) -> bool:
    return _OPENS_IN_HEBREW.match(text) is not None


def descends(pattern: str) -> bool:
    """Whether a level text names its levels from the deepest up, as ``%2.%1`` does."""
    levels = re.findall(r"%([1-9])", pattern)
    return len(set(levels)) > 1 and levels == sorted(levels, reverse=True)


def _word_entry(stored: WordEntry, markers: MarkerGrammar) -> Entry:
    paragraph, heading, level = stored.paragraph, stored.heading, stored.level - 1
    label, title = stored.label, stored.title
    if heading and heading.level and not heading.marked and not stored.current:
        label = heading.parts(markers)[0]
    if re.fullmatch(r"\d{4}", label) and not (heading and heading.label):  # a year
        label, title = "", stored.text
    label, title = label.translate(NO_MARKS), " ".join(title.translate(NO_MARKS).split())
    page = stored.page and stored.page.translate(NO_MARKS)
    entry = Entry(_TYPES[level], level, paragraph.index + 1, label, title, page, stored.bookmark or "", word=stored)
    entry.indented = paragraph.text[: stored.label_span[0]].endswith((" ", "\xa0"))
    entry.right_to_left, entry.number = paragraph.format.right_to_left, label.removesuffix(".")
    if label.strip(".0123456789") and (marker := markers.parse(label.rstrip(" -–—:"))):
        entry.number, entry.series = marker.core, marker.word
        entry.is_schedule = marker.word in markers.vocabulary["schedule"]
    entry.number = entry.number.removesuffix(".0")  # 2.0 is how some write the heading above 2.1
    if heading and heading.paragraph.label and descends(heading.paragraph.label.definition.pattern):
        entry.number = ".".join(reversed(re.split(r"[.\-]", entry.number)))
    return entry


def _mark_by_headings(entries: list[Entry], tree: ClauseTree) -> None:
    """Give each entry its scope, and say whether it is meant to have no number.

    A heading lacks its number by accident only if Word numbers others in its style and it does not opt out.
    """
    styles = {each.heading.format.style_id for each in entries if each.label and each.heading and each.heading.label}
    scope = tree.scopes[0]
    for entry in entries:
        heading = entry.heading
        is_due = heading and heading.format.style_id in styles and not heading.format.numbering_off
        entry.starred = not (entry.label or is_due)
        scope = tree.scope_at(heading.index) if heading else scope
        # The heading that opens a scope is a sibling of those outside it.
        entry.stretch = (scope.parent or tree.scopes[0]) if heading and scope.heading is heading else scope
