"""Entries that lack a parent, are indented wrongly or stand in the wrong place."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.contents.entries import CHAPTER, PART, SECTION, SUBSECTION, SUBSUBSECTION, Entry
from ooxml_numbering.contents.hierarchy import part_value
from ooxml_numbering.rules.contents.hits import Hit, TableCase, level_name, named

_INDENTATION_RULES = (
    "toc-indentation-chapter",
    "toc-indentation-incorrect",
    "toc-indentation-subsection",
    "toc-indentation-subsubsection",
)
_SLIGHT_INDENT = 40  # twips


def is_orphan(entry: Entry) -> bool:
    """Whether the level above a subsection or subsubsection was skipped."""
    depth, parent = entry.depth, entry.parent
    if depth < SUBSECTION or (parent is not None and parent.depth == depth - 1):
        return False
    if entry.word:  # a field may list only the deeper levels, and schedules are often given one of their own
        return parent is not None and not entry.is_schedule
    return depth <= SUBSUBSECTION and bool(entry.label) and (parent is None or parent.stretch == entry.stretch)


def orphans(case: TableCase) -> Iterator[Hit]:
    """In Word, siblings under one skipped level are one slip, and a mere matter of style if they have no numbers."""
    reported = set()
    for entry in filter(is_orphan, case.contents.entries):
        if entry.word and entry.family in reported:
            continue
        reported.add(entry.family)
        rule = "toc-orphan-subsection" if entry.depth == SUBSECTION else "toc-indentation-incorrect"
        message = f"{named(entry)} has no {level_name(entry, entry.depth - 1)} above it."
        is_style = len(entry.parts) < 2 and entry.word is not None
        yield Hit(rule, entry, message, doubtful=is_style, folded=is_style)


def indentation(case: TableCase) -> Iterator[Hit]:
    entries = case.contents.entries
    for entry in entries:
        heading = entry.word.heading if entry.word else None
        if entry.indented and CHAPTER <= entry.level <= SUBSUBSECTION:
            message = f"{named(entry)} starts with space that was put in by hand."
            yield Hit(_INDENTATION_RULES[entry.level], entry, message)
        elif heading and heading.level and heading.level != entry.level + 1:
            message = f"{named(entry)} is listed at level {entry.level + 1}, but its heading is at {heading.level}."
            yield Hit("toc-indentation-incorrect", entry, message, doubtful=not entry.label, folded=not entry.label)
    if case.contents.word:
        yield from _indents(entries)


def appendices(case: TableCase) -> Iterator[Hit]:
    waiting: list[Entry] = []
    reached = 0
    for entry in case.contents.entries:
        if entry.level == PART:
            waiting.clear()
        elif entry.depth != case.contents.top_level:
            continue
        elif _is_appendix(case, entry):
            waiting.append(entry)
        elif entry.parts and entry.parts[-1].isdecimal():
            number = part_value(entry.parts[-1])
            # In Word the paragraphs of a schedule are often listed at the top level, numbered from 1 again.
            if waiting and not case.config.kind_of_title(entry.title) and not _inside(entry, waiting[-1], reached):
                for appendix in waiting:
                    message = f"The appendix {named(appendix)} comes before {named(entry)}."
                    yield Hit("toc-appendix-before-chapters", appendix, message)
                waiting.clear()
            elif waiting and entry.word:
                waiting.clear()
            reached = number


def bibliography(case: TableCase) -> Iterator[Hit]:
    contents, options = case.contents, case.options
    if not contents.main or not (options.strict or options.expected_chapters is not None or contents.cites):
        return
    if not any(case.config.kind_of_title(entry.title) == "BIBLIOGRAPHY" for entry in contents.entries):
        reason = "The document cites sources, but the" if contents.cites else "The"
        yield Hit("toc-bibliography-missing", None, f"{reason} table of contents lists no bibliography.")


def _indents(entries: list[Entry]) -> Iterator[Hit]:
    """Compare where each level's lines start with the usual start of the level next to it. Equal is a design."""
    starts: list[dict[int, list[Entry]]] = [{}, {}, {}, {}]
    for entry in entries:
        nested = entry.level <= SECTION or (entry.parent is not None and entry.parent.level == entry.level - 1)
        if entry.word and entry.level <= SUBSUBSECTION and nested and not entry.is_schedule:
            layout = entry.word.paragraph.format
            starts[entry.level].setdefault(layout.left + layout.first_line, []).append(entry)
    usual = [max(level, key=lambda start: len(level[start]), default=None) for level in starts]
    for level, neighbour in ((CHAPTER, SECTION), (SUBSECTION, SECTION), (SUBSUBSECTION, SUBSECTION)):
        if (limit := usual[neighbour]) is None:
            continue
        for start, (first, *others) in starts[level].items():
            if (start - limit if level == CHAPTER else limit - start) > _SLIGHT_INDENT:
                message = (
                    f"{named(first)} is indented {'more' if level == CHAPTER else 'less'} than the entries of level "
                    f"{neighbour + 1}{f', like {len(others)} more of its level' if others else ''}."
                )
                yield Hit(_INDENTATION_RULES[level], first, message)


def _is_appendix(case: TableCase, entry: Entry) -> bool:
    if entry.entry_type == "appendix" or (entry.label and entry.anchor.startswith("appendix.")):
        return True
    words = case.config.expected_titles["APPENDIX"]
    return entry.series.startswith(words) or (
        not entry.number[:1].isdecimal() and entry.title.casefold().startswith(words)
    )


def _inside(entry: Entry, appendix: Entry, reached: int) -> bool:
    return appendix.word is not None and part_value(entry.parts[-1]) <= max(reached, 1)
