"""Numbers that are out of turn, malformed, missing or at the wrong depth."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ooxml_numbering.contents.entries import CHAPTER, PART, SECTION, SUBSECTION, Contents, Entry
from ooxml_numbering.contents.hierarchy import part_value
from ooxml_numbering.model.findings import describe_break
from ooxml_numbering.numbers.numerals import format_number, hebrew, roman
from ooxml_numbering.numbers.sequence import Break, Policy, Sibling, find_breaks
from ooxml_numbering.rules.contents.hits import Hit, level_name, named
from ooxml_numbering.rules.contents.structure import is_orphan

_MALFORMED = re.compile(r"^[.\-]|[.\-]{2}|\?|\d,\d")
_DEPTH_RULES = {(SUBSECTION, SECTION): "toc-section-as-subsection", (SECTION, SUBSECTION): "toc-subsection-as-section"}


class _Run(NamedTuple):
    """Siblings that count in one alphabet."""

    entries: list[Entry]
    parent: Entry | None
    """The entry whose number each of theirs has to start with."""
    may_open_late: bool
    continues: bool
    """Whether the first entry belongs to an earlier run, which this one carries on."""


def number_forms(table: Contents) -> Iterator[Hit]:
    for entry in table.entries:
        if entry.depth != entry.level:
            fault = f"is listed as a {level_name(entry)}, but is numbered like a {level_name(entry, entry.depth)}"
            rule = _DEPTH_RULES.get((entry.level, entry.depth), "toc-numbering-depth-mismatch")
            yield Hit(rule, entry, f"{named(entry)} {fault}.")
        if entry.label and not entry.parts and _MALFORMED.search(entry.number or entry.label):
            problem = "is malformed"
        elif entry.parts[-2:-1] == ("0",) and not (entry.parent and entry.parent.label and entry.parent.level > PART):
            problem = "has a 0 where the number of the heading above it belongs"
        else:
            continue
        if not is_orphan(entry):
            yield Hit("toc-numbering-format-invalid", entry, f"The number {entry.citation} {problem}.")


def sequences(table: Contents) -> Iterator[Hit]:
    for run in _runs(table.entries):
        ordinals, parent = _ordinals(run.entries), run.parent
        is_nested = not parent or all(entry.parts[:-1] == parent.parts for entry in run.entries)
        if is_nested and ordinals == list(range(1, len(ordinals) + 1)):
            continue
        steps = [Sibling(ordinal, _prefix(entry, parent)) for entry, ordinal in zip(run.entries, ordinals, strict=True)]
        own = tuple(map(part_value, parent.parts)) if parent else None
        for found in find_breaks(steps, parent=own, policy=Policy(may_open_late=run.may_open_late)):
            if not _only_unlisted(table, run, found):
                yield _sequence_hit(run, found)


def missing_chapters(table: Contents) -> Iterator[Hit]:
    expected = table.options.expected_chapters
    if not expected or not table.main:
        return
    borne: set[float] = set()
    for entry in table.entries:
        is_chapter = entry.depth == table.top_level and entry.entry_type != "appendix" and not entry.is_schedule
        if is_chapter and (marker := table.markers.parse(entry.label)):
            counts = (each for each in marker.readings if not (each.prefix or each.family.endswith("Letter")))
            borne.update(each.ordinal for each in counts)
    for number in (str(number) for number in range(1, expected + 1) if number not in borne):
        message = f"Chapter {number} of the {expected} expected is not listed."
        yield Hit("toc-missing-chapter", None, message, content=number, expected=number)


def _runs(entries: list[Entry]) -> list[_Run]:
    open_runs: dict[tuple[object, ...], _Run] = {}
    latest: dict[tuple[object, ...], Entry] = {}
    unreadable: Counter[int] = Counter()  # by level, how many labels could not be read so far
    for entry in entries:
        parts, depth, above = entry.parts, entry.depth, entry.parent
        unreadable[depth] += bool(entry.label and not parts)
        is_cut_off = above and above.stretch != entry.stretch and entry.latex and depth > CHAPTER
        if not parts or is_orphan(entry) or is_cut_off:
            continue
        above = above if above and above.parts and above.stretch == entry.stretch else None
        parent = above if above and len(above.parts) == len(parts) - 1 else None
        series = (depth, entry.stretch, unreadable[depth], entry.series, _alphabet(parts[-1]))
        key = (entry.parent, series, None if parent else parts[:-1])
        if not (run := open_runs.get(key)):
            before = latest.get((series, parts[:-1])) if part_value(parts[-1]) != 1 else None
            # After an unreadable label any number may come, and I may be the first of a run of Roman numerals.
            free = above is None or before is not None or unreadable[depth] > 0 or parts[-1] == "I"
            run = open_runs[key] = _Run([before] if before else [], parent, free, before is not None)
        run.entries.append(entry)
        latest[series, parts[:-1]] = entry
    return list(open_runs.values())


def _alphabet(part: str) -> str:
    return "decimal" if part.isdecimal() else "upperLetter" if part.isascii() else "hebrew1"


def _ordinals(entries: list[Entry]) -> list[int]:
    lasts = [entry.parts[-1] for entry in entries]
    if _alphabet(lasts[0]) == "hebrew1" and all(len(last) == 1 for last in lasts):  # כ may follow י as a letter
        return [hebrew.parse_letters(last) or 0 for last in lasts]
    return list(map(part_value, lasts))


def _prefix(entry: Entry, parent: Entry | None) -> tuple[int, ...]:
    """The values of the leading parts. Sections 5.1 and 5.2 may stand under chapter V."""
    pairs = zip(entry.parts, parent.parts if parent else (), strict=False)
    return tuple(part_value(above if part == str(roman.parse_roman(above)) else part) for part, above in pairs)


def _only_unlisted(table: Contents, run: _Run, found: Break) -> bool:
    """Whether the numbers of a gap are on paragraphs that are not headings, as sub-clauses often are in Word."""
    entry = run.entries[found.position]
    if entry.heading is None or found.kind != "skip" or entry.depth <= table.top_level:
        return False
    label, before = entry.heading.label, run.entries[found.position - 1] if found.position else entry.parent
    continues = label and not label.restarted and not label.definition.start_override and found.position
    if before is None or before.heading is None or continues:
        return True
    missing = _respelled(entry, entry.parts[:-1], found.expected)
    between = filter(None, map(table.document.main.paragraph, range(before.heading.index + 1, entry.heading.index)))
    return any((each.label.text if each.label else each.text.lstrip()).startswith(missing) for each in between)


def _sequence_hit(run: _Run, found: Break) -> Hit:
    position = max(found.position, run.continues)
    entry = run.entries[position]
    previous = run.entries[position - 1] if position else None
    expected = _respelled(entry, run.parent.parts if run.parent else entry.parts[:-1], found.expected)
    if found.wrong_prefix and run.parent:
        message = f"{named(entry)} stands under {named(run.parent)}, but does not start with its number."
        return Hit("toc-numbering-discontinuous", entry, message, expected=expected, other=run.parent)
    last = _respelled(entry, entry.parts[:-1], found.last_missing or found.expected)
    message = describe_break(found.kind, entry.citation, expected, previous.citation if previous else "", last)
    rule = "toc-chapter-gap" if found.kind == "skip" and entry.depth == CHAPTER else "toc-numbering-discontinuous"
    other = run.entries[found.related] if found.kind == "duplicate" and found.related is not None else previous
    return Hit(rule, entry, message, expected=expected, other=other)


def _respelled(entry: Entry, prefix: tuple[str, ...], ordinal: int) -> str:
    spelled = format_number(ordinal, _alphabet(last := entry.parts[-1]))
    return ("-" if "-" in entry.number else ".").join((*prefix, spelled.zfill(len(last) if last[0] == "0" else 0)))


FAMILIES = (number_forms, sequences, missing_chapters)
