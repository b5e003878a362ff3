"""Titles that repeat, or nearly do."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.contents.entries import SUBSUBSECTION, Entry
from ooxml_numbering.rules.contents.hits import Case, Hit, named, quoted

_SHORTEST_WORD = 4
_MOST_WORDS = 40
_NEIGHBOURS = 6


def repeated_titles(case: Case) -> Iterator[Hit]:
    placeholders = case.markers.vocabulary["reserved"]
    entries = case.contents.entries
    keys = {
        entry: key
        for entry in entries
        if entry.level <= SUBSUBSECTION
        and not entry.untitled
        and (key := entry.title.casefold().strip(" .:")).strip("[]() .") not in placeholders
    }
    groups = _sibling_groups(case)
    families: dict[object, list[Entry]] = {}
    for entry in keys:
        families.setdefault(None if case.options.strict else groups[entry], []).append(entry)
    repeats = {}
    if len(set(keys.values())) < len(keys):
        repeats = _repeats(groups, keys, list(families.values()))
        yield from repeats.values()
    ratio = case.threshold("toc-similar-title", "ratio")
    for family in families.values():
        if len(family) > 1:
            yield from _similar({keys[entry]: entry for entry in reversed(family) if entry not in repeats}, ratio)


def _sibling_groups(case: Case) -> dict[Entry, object]:
    """For each entry, what it shares with its siblings alone.

    A Word table need not list the parents. Then the numbers show a new one: 2.1 follows 1.3, or A comes again.
    """
    groups: dict[Entry, object] = {}
    firsts: dict[object, Entry] = {}
    for entry in case.contents.entries:
        group = groups[entry] = (entry.family, entry.series, entry.parts[:-1] if entry.word else ())
        if entry.word and entry.label:
            first = firsts.setdefault(group, entry)
            if first.label == entry.label and _heading(first) is not _heading(entry):
                first = firsts[group] = entry
            groups[entry] = group, first
    return groups


def _heading(entry: Entry) -> object:
    """The paragraph to which a Word entry's link leads."""
    return entry.word.heading.paragraph if entry.word and entry.word.heading and entry.word.linked else None


def _repeats(groups: dict[Entry, object], keys: dict[Entry, str], families: list[list[Entry]]) -> dict[Entry, Hit]:
    found: dict[Entry, Hit] = {}
    seen: dict[object, Entry] = {}
    for entry, key in keys.items():
        # "A. Duties" may stand under each of two articles, and on one page.
        holder = None if len(entry.parts) > 1 or (entry.label and entry.latex) else groups[entry]
        first = seen.setdefault((entry.entry_type, entry.label, holder, key, entry.page), entry)
        if first is not entry:
            found[entry] = Hit("toc-duplicate-entry", entry, f"{named(entry)} is listed twice.", other=first)
    for first, entry in pairwise(groups):
        same = entry in keys and keys[entry] == keys.get(first) and entry not in found
        if same and groups[entry] == groups[first]:
            message = f"{named(entry)} has the same title as the entry just before it."
            found[entry] = Hit("toc-sequential-duplicate", entry, message, other=first)
    for family in families:
        seen = {}
        for entry in family:
            first = seen.setdefault(keys[entry], entry) if entry.label else entry
            if first.label != entry.label and entry not in found:
                message = f"{named(entry)} has the same title as {first.citation}."
                found[entry] = Hit("toc-duplicate-title", entry, message, other=first)
    for entry, hit in found.items():
        # Unnumbered headings at two places may each lie under a parent that is no heading.
        hit.doubtful = not entry.label and hit.other is not None and _heading(entry) is not _heading(hit.other)
    return found


def _similar(titles: dict[str, Entry], ratio: float) -> Iterator[Hit]:
    """Titles that differ in one word share a bucket, so that the time grows in proportion to their number."""
    by_length: dict[int, list[str]] = {}
    for title in titles:
        by_length.setdefault(title.count(" "), []).append(title)
    buckets: dict[tuple[str, str], list[str]] = {}
    for spaces, group in by_length.items():
        for title in group if len(group) > 1 and spaces < _MOST_WORDS else ():
            start = 0
            for word in title.split(" "):
                end = start + len(word)
                if _SHORTEST_WORD <= len(word) <= _MOST_WORDS:
                    buckets.setdefault((title[:start], title[end:]), []).append(word)
                start = end + 1
    reported = set()
    for (before, after), words in buckets.items():
        for pair in _candidates(words, ratio) if len(words) > 1 else ():
            one, other = (before + word + after for word in pair)
            first, later = sorted((titles[one], titles[other]), key=lambda entry: entry.line)
            if later not in reported and _alike(*pair, ratio) and _ratio(one, other) > ratio:
                reported.add(later)
                message = f"{named(later)} is spelled almost like {quoted(first.title)}; one may be a slip."
                yield Hit("toc-similar-title", later, message, other=first)


def _candidates(words: list[str], ratio: float) -> Iterator[tuple[str, str]]:
    """A slip leaves the start or the end of a word alone, so it sorts near the word from one side or the other."""
    words = [word for word in words if not any(map(str.isdigit, word))]
    orders = [sorted(words)] + ([sorted(words, key=lambda word: word[::-1])] if len(words) > _NEIGHBOURS else [])
    for ordered in orders:
        for position, word in enumerate(ordered):
            for other in ordered[position + 1 : position + 1 + _NEIGHBOURS]:
                # Each letter that only one of them has is a mismatch, which bounds the ratio cheaply.
                if len(set(word).symmetric_difference(other)) < (1 - ratio) * (len(word) + len(other)):
                    yield word, other


def _alike(word: str, other: str, ratio: float) -> bool:
    return word not in other and other not in word and _ratio(word, other) > ratio


def _ratio(one: str, other: str) -> float:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, one, other, autojunk=False).ratio()
