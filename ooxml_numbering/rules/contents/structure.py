"""Entries that lack a number or a parent, are indented wrongly or stand in the wrong place."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.contents.entries import CHAPTER, PART, SECTION, SUBSECTION, SUBSUBSECTION, Contents, Entry
from ooxml_numbering.contents.hierarchy import part_value
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.rules.contents.hits import Hit, level_name, named, quoted

_INDENTATION_RULES = [f"toc-indentation-{name}" for name in ("chapter", "incorrect", "subsection", "subsubsection")]
_KINDS = {"BIBLIOGRAPHY": "a bibliography", "APPENDIX": "an appendix", "FRONT_MATTER": "front or back matter"}
_SLIGHT_INDENT = 40  # twips


def unnumbered_entries(table: Contents) -> Iterator[Hit]:
    earlier, later = _numbered_neighbours(table.entries), _numbered_neighbours(table.entries[::-1])
    for entry in (each for each in table.entries if not each.label and each.kind != "DEPTH" and not each.untitled):
        title, level, before, after = quoted(entry.title), entry.level_name, earlier[entry], later[entry]
        if entry.classification == "UNNUMBERED-UNEXPECTED":
            message = f"The {level_name(entry)} {title} has no number, and nothing says that this is meant."
            # Word has no starred headings, so one that opens or closes the run may well be meant.
            doubtful = bool(entry.word) and not (before and after and _is_one_run(before, after))
            yield Hit(f"toc-{level}-no-numberline", entry, message, doubtful=doubtful)
        elif entry.kind == "BIBLIOGRAPHY" and entry.level > table.top_level and before:
            message = f"The bibliography {title} has no number, unlike {before.citation} before it."
            yield Hit("toc-sources-no-number", entry, message, kind=entry.kind)
        elif entry.kind:
            message = f"{title} is {_KINDS.get(entry.kind, 'a kind of entry')}, which needs no number."
            yield Hit("toc-unnumbered-entry-expected", entry, message, kind=entry.kind)
        elif entry.level <= SECTION and before and after and _is_one_run(before, after):
            message = f"{title} has no number, but stands between {before.citation} and {after.citation}."
            # A cross-heading has a style of its own, and is set between numbered headings by design.
            styles = {each.heading.format.style_id for each in (entry, before) if each.heading}
            yield Hit(f"toc-unnumbered-{level}-unexpected", entry, message, other=before, doubtful=len(styles) > 1)
        else:
            yield Hit("toc-unnumbered-entry-starred", entry, f"{title} is left without a number on purpose.")


def _numbered_neighbours(entries: list[Entry]) -> dict[Entry, Entry | None]:
    """For each entry, the nearest numbered sibling earlier in this list."""
    latest: dict[object, Entry] = {}
    found = {}
    for entry in entries:
        found[entry] = latest.get(entry.family)
        if entry.label:
            latest[entry.family] = entry
    return found


def _is_one_run(before: Entry, after: Entry) -> bool:
    """In Word, a signature page between the last clause and Schedule 1 interrupts nothing."""
    opens_run = any(number.components == (1,) for number in read_core(after.number))
    return before.word is None or (before.series == after.series and not opens_run)


def is_orphan(entry: Entry) -> bool:
    """Whether the level above a subsection or subsubsection was skipped."""
    depth, parent = entry.depth, entry.parent
    if depth < SUBSECTION or (parent is not None and parent.depth == depth - 1):
        return False
    if entry.word:  # a field may list only the deeper levels, and schedules are often given one of their own
        return parent is not None and not entry.is_schedule
    return depth <= SUBSUBSECTION and bool(entry.label) and (parent is None or parent.stretch == entry.stretch)


def orphans(table: Contents) -> Iterator[Hit]:
    """In Word, siblings under one skipped level are one slip, and a mere matter of style if they have no numbers."""
    reported = set()
    for entry in filter(is_orphan, table.entries):
        if entry.word and entry.family in reported:
            continue
        reported.add(entry.family)
        rule = "toc-orphan-subsection" if entry.depth == SUBSECTION else "toc-indentation-incorrect"
        message = f"{named(entry)} has no {level_name(entry, entry.depth - 1)} above it."
        is_style = len(entry.parts) < 2 and entry.word is not None
        yield Hit(rule, entry, message, doubtful=is_style, folded=is_style)


def indentation(table: Contents) -> Iterator[Hit]:
    for entry in table.entries:
        heading = entry.word.heading if entry.word else None
        if entry.indented and CHAPTER <= entry.level <= SUBSUBSECTION:
            message = f"{named(entry)} starts with space that was put in by hand."
            yield Hit(_INDENTATION_RULES[entry.level], entry, message)
        elif heading and heading.level and heading.level != entry.level + 1:
            message = f"{named(entry)} is listed at level {entry.level + 1}, but its heading is at {heading.level}."
            yield Hit("toc-indentation-incorrect", entry, message, doubtful=not entry.label, folded=not entry.label)


def appendices(table: Contents) -> Iterator[Hit]:
    waiting: list[Entry] = []
    reached = 0
    for entry in table.entries:
        if entry.level == PART:
            waiting.clear()
        elif entry.depth != table.top_level:
            continue
        elif _is_appendix(table, entry):
            waiting.append(entry)
        elif entry.parts and entry.parts[-1].isdecimal():
            number = part_value(entry.parts[-1])
            # In Word the paragraphs of a schedule are often listed at the top level, numbered from 1 again.
            is_late = waiting and not (table.kind_of_title(entry.title) or (entry.word and number <= max(reached, 1)))
            for appendix in waiting if is_late else ():
                message = f"The appendix {named(appendix)} comes before {named(entry)}."
                yield Hit("toc-appendix-before-chapters", appendix, message)
            waiting, reached = [] if is_late or entry.word else waiting, number


def bibliography(table: Contents) -> Iterator[Hit]:
    is_due = table.main and (table.options.strict or table.options.expected_chapters is not None or table.cites)
    if is_due and not any(table.kind_of_title(entry.title) == "BIBLIOGRAPHY" for entry in table.entries):
        reason = "The document cites sources, but the" if table.cites else "The"
        yield Hit("toc-bibliography-missing", None, f"{reason} table of contents lists no bibliography.")


def word_indents(table: Contents) -> Iterator[Hit]:
    """Compare where each level's lines start with the usual start of the level next to it. Equal is a design."""
    starts: list[dict[int, list[Entry]]] = [{}, {}, {}, {}]
    for entry in table.entries:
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
                how, more = "more" if level == CHAPTER else "less", f", like {len(others)} more" if others else ""
                message = f"{named(first)} is indented {how} than the entries of level {neighbour + 1}{more}."
                yield Hit(_INDENTATION_RULES[level], first, message)


def _is_appendix(table: Contents, entry: Entry) -> bool:
    names = entry.series, "" if entry.number[:1].isdecimal() else entry.title.casefold()
    is_declared = entry.entry_type == "appendix" or (entry.label and entry.anchor.startswith("appendix."))
    return bool(is_declared) or any(name.startswith(table.expected_titles["APPENDIX"]) for name in names)


FAMILIES = (unnumbered_entries, orphans, indentation, word_indents, appendices, bibliography)
