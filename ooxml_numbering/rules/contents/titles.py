"""Titles that are blank, repeat or nearly do, or have faulty brackets or quotation marks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from ooxml_numbering.contents.entries import HEBREW, HEBREW_LETTERS, SUBSUBSECTION, Contents, Entry
from ooxml_numbering.model.document import Trait
from ooxml_numbering.rules.contents.hits import Hit, level_name, named, quoted

_WORD = re.compile(r"(?<!\S)[^\s\d]{4,40}(?!\S)")
_LONGEST_TITLE = 400
_NEIGHBOURS = 7
_BRACKETS = {"()": "parentheses", "[]": "brackets", "{}": "curly-braces", "<>": "angle-brackets"}
_QUOTES = '"“”„'
_ABBREVIATION = re.compile(f"[{HEBREW_LETTERS}][{_QUOTES}][{HEBREW_LETTERS}]")


def blank_titles(table: Contents) -> Iterator[Hit]:
    for entry in table.entries:
        title = entry.title
        if entry.untitled and (entry.label or entry.level <= SUBSUBSECTION) and not _serves_as_title(entry):
            number = f" {entry.citation}" if entry.label else ""
            yield Hit("toc-empty-title", entry, f"The {level_name(entry)}{number} has no title.")
        elif "©" in title and not table.config.expression("year").search(title):
            yield Hit("toc-copyright-format-invalid", entry, f"The copyright notice {quoted(title)} has no year.")
        elif table.config.expression("typed_copyright").search(title):
            yield Hit("toc-copyright-format-invalid", entry, f"{quoted(title)} has (c) in place of ©.")


def _serves_as_title(entry: Entry) -> bool:
    """In Word a picture does, and so does a label such as "Schedule 2" or "B" that is the whole heading."""
    shown = (entry.heading or entry.word.paragraph) if entry.word else None
    return shown is not None and (bool(shown.traits & Trait.OBJECT) or any(map(str.isalpha, entry.label)))


def repeated_titles(table: Contents) -> Iterator[Hit]:
    reserved = table.markers.vocabulary["reserved"]
    titled = (entry for entry in table.entries if entry.level <= SUBSUBSECTION and not entry.untitled)
    keys = {each: key for each in titled if (key := each.title.casefold().strip(" .:")).strip("[]() .") not in reserved}
    groups = _sibling_groups(table)
    families: dict[object, list[Entry]] = {}
    for entry in keys:
        families.setdefault(None if table.options.strict else groups[entry], []).append(entry)
    repeats = _repeats(groups, keys, list(families.values()))
    yield from repeats.values()
    ratio = table.config.rules["toc-similar-title"]["ratio"]
    for family in (family for family in families.values() if len(family) > 1):
        yield from _similar({keys[entry]: entry for entry in reversed(family) if entry not in repeats}, ratio)


def _sibling_groups(table: Contents) -> dict[Entry, object]:
    """For each entry, what it shares with its siblings alone.

    A Word table need not list the parents. Then the numbers show a new one: 2.1 follows 1.3, or A comes again.
    """
    groups: dict[Entry, object] = {}
    firsts: dict[object, Entry] = {}
    for entry in table.entries:
        group = groups[entry] = (entry.family, entry.series, entry.parts[:-1] if entry.word else ())
        if entry.word and entry.label:
            first = firsts.setdefault(group, entry)
            if first.label == entry.label and _heading(first) is not _heading(entry):
                first = firsts[group] = entry
            groups[entry] = group, first
    return groups


def _heading(entry: Entry) -> object:
    """The paragraph to which a Word entry's link leads."""
    return entry.heading if entry.word and entry.word.linked else None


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
    buckets: dict[tuple[str, str], list[str]] = {}
    for title in titles:
        for match in _WORD.finditer(title, 0, _LONGEST_TITLE):
            buckets.setdefault((title[: match.start()], title[match.end() :]), []).append(match[0])
    for (before, after), words in buckets.items():
        # A slip leaves the start or the end of a word alone, so it sorts near the word from one side or the other.
        for ordered in (sorted(words), sorted(words, key=lambda word: word[::-1])) if len(words) > 1 else ():
            near = ((word, other) for at, word in enumerate(ordered) for other in ordered[at + 1 : at + _NEIGHBOURS])
            for pair in (pair for pair in near if _is_slip(*pair, ratio)):
                first, later = sorted((titles[before + word + after] for word in pair), key=lambda entry: entry.line)
                message = f"{named(later)} is spelled almost like {quoted(first.title)}; one may be a slip."
                yield Hit("toc-similar-title", later, message, other=first)


def _is_slip(word: str, other: str, ratio: float) -> bool:
    # Each letter that only one of them has is a mismatch, which bounds the ratio cheaply.
    is_near = word not in other and other not in word and len({*word} ^ {*other}) < (1 - ratio) * len(word + other)
    return is_near and SequenceMatcher(None, word, other, autojunk=False).ratio() > ratio


def brackets_and_quotes(table: Contents) -> Iterator[Hit]:
    for entry in (entry for entry in table.entries if entry.right_to_left and HEBREW.search(entry.title)):
        bare, title = entry.latex.heading.title.bare if entry.latex else entry.title, quoted(entry.title)
        for pair, name in _BRACKETS.items():
            # pdfTeX does not mirror brackets, so its authors have to type them the other way round.
            if table.engine != "pdftex" and _reversed(bare, *pair):
                message = f"In {title} the closing {pair[1]} is typed first, so the pair faces outwards."
                yield Hit(f"toc-{name}-reversed", entry, message)
        if sum(map(bare.count, _QUOTES)) % 2 and not _ABBREVIATION.search(bare):
            yield Hit("toc-quotes-hebrew-incorrect", entry, f"{title} has a quotation mark with no partner.")
        elif any(map(HEBREW.search, re.findall("“([^“”]*)”", bare))):
            yield Hit("toc-quotes-english-in-hebrew", entry, f"{title} has English quotation marks around Hebrew.")


def _reversed(text: str, opener: str, closer: str) -> bool:
    """A closer that a space follows is a list marker or a comparison."""
    first = text.find(closer)
    return 0 <= first < text.find(opener) and text.count(opener) == text.count(closer) and not text[first + 1].isspace()


FAMILIES = (brackets_and_quotes, blank_titles, repeated_titles)
