"""Give entries their classification, their implied level and their parent."""

from __future__ import annotations

import re
from collections import Counter

from ooxml_numbering.contents.entries import CHAPTER, SECTION, SUBSECTION, SUBSUBSECTION, Contents, Entry
from ooxml_numbering.numbers.numerals import hebrew, roman

_SEPARATOR = re.compile(r"[.\-‑]")
_LONGEST_NUMBER = 40
_LONGEST_ROMAN = 15
_HABIT = 3  # so many numbers of one shape at a level are a scheme, if they are the majority


def arrange(contents: Contents, secnumdepth: int | None = None) -> Contents:
    entries = contents.entries
    for entry in entries:
        entry.depth = entry.level
        if CHAPTER <= entry.level <= SUBSUBSECTION and len(entry.number) <= _LONGEST_NUMBER:
            entry.parts = parts if all(map(_is_part, parts := tuple(_SEPARATOR.split(entry.number)))) else ()
    numbered = Counter([entry.level for entry in entries if entry.label])
    contents.top_level = CHAPTER if numbered[CHAPTER] else SECTION
    _classify(contents, numbered, SUBSUBSECTION if secnumdepth is None else min(secnumdepth, SUBSUBSECTION))
    _imply_levels(contents)
    above: list[Entry] = []
    for entry in entries:
        while above and above[-1].depth >= entry.depth:
            above.pop()
        entry.parent = above[-1] if above else None
        above.append(entry)
    return contents


def part_value(part: str) -> int:
    if part.isdecimal():
        return int(part)
    return ord(part) - ord("A") + 1 if part.isascii() else hebrew.parse_numeral(part) or 0


def is_roman(text: str) -> bool:
    return len(text) <= _LONGEST_ROMAN and (text.islower() or text.isupper()) and bool(roman.parse_roman(text))


def _is_part(part: str) -> bool:
    """Whether it can be counted: digits, a single capital or a Hebrew numeral."""
    if part.isdecimal():
        return len(part) < 10
    return (len(part) == 1 and part.isupper()) if part.isascii() else hebrew.parse_numeral(part) is not None


def _classify(contents: Contents, numbered: Counter[int], deepest: int) -> None:
    totals = Counter([entry.level for entry in contents.entries])
    fewest = 1 if contents.word else 2  # unlike LaTeX, Word numbers nothing unless asked, so one entry is evidence
    for entry in (entry for entry in contents.entries if not entry.label):
        level, entry.classification = entry.level, "UNNUMBERED-EXPECTED"
        if CHAPTER <= level <= SUBSUBSECTION and (kind := contents.kind_of_title(entry.title)):
            entry.kind = kind
        elif not CHAPTER <= level <= deepest or (totals[level] >= fewest and 4 * numbered[level] <= totals[level]):
            entry.kind = "DEPTH"
        elif entry.starred:
            entry.classification = "UNNUMBERED-STARRED"
        elif is_roman(entry.page or ""):
            entry.kind = "FRONT_MATTER"
        else:
            entry.classification = "UNNUMBERED-UNEXPECTED"


def _imply_levels(contents: Contents) -> None:
    judged = [entry for entry in contents.entries if entry.parts and "0" not in entry.parts]
    lengths = [{len(entry.parts) for entry in judged if entry.level == level} for level in range(SUBSUBSECTION + 1)]
    if contents.top_level == CHAPTER:
        section_parts = 1 if lengths[SECTION] == {1} else 2
    else:
        section_parts = min(lengths[SECTION], default=2)
    # A deep level whose numbers all have one part is counted locally.
    local = [level == CHAPTER or (level >= SUBSECTION and counts == {1}) for level, counts in enumerate(lengths)]
    designed = _designed(contents.entries) if contents.word else set()
    for entry in judged:
        if entry not in designed and not (len(entry.parts) == 1 and local[entry.level]):
            entry.depth = max(CHAPTER, min(len(entry.parts) - section_parts + 1, SUBSUBSECTION))


def _designed(entries: list[Entry]) -> set[Entry]:
    """The entries whose numbers fit a scheme of their own: in Word each list, and each schedule, may have one."""
    shapes = Counter([(entry.level, entry.stretch, len(entry.parts)) for entry in entries if entry.parts])
    totals = Counter([(entry.level, entry.stretch) for entry in entries if entry.parts])
    found = set()
    latest: dict[int, Entry] = {}
    for entry in entries:
        count, above = len(entry.parts), latest.get(entry.level - 1)
        alike = shapes[entry.level, entry.stretch, count]
        label = entry.heading.label if entry.heading else None
        if (
            count == 1
            or (above is not None and above.parts == entry.parts[:-1] and above in found)
            or (alike >= _HABIT and 2 * alike > totals[entry.level, entry.stretch])
            or (label is not None and label.definition.level == entry.level >= count)  # outer levels are left out
        ):
            found.add(entry)
        latest[entry.level] = entry
    return found
