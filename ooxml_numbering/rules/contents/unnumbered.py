"""Entries without a number."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.contents.entries import LEVEL_NAMES, SECTION, Entry
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.rules.contents.hits import Hit, TableCase, level_name, quoted

_KINDS = {"BIBLIOGRAPHY": "a bibliography", "APPENDIX": "an appendix", "FRONT_MATTER": "front or back matter"}


def unnumbered_entries(case: TableCase) -> Iterator[Hit]:
    entries = case.contents.entries
    wanted = [entry for entry in entries if not entry.label and entry.kind != "DEPTH" and not entry.untitled]
    if not wanted:
        return
    before, after = _numbered_neighbours(entries), _numbered_neighbours(entries[::-1])
    for entry in wanted:
        title, level = quoted(entry.title), LEVEL_NAMES[entry.level]
        if entry.classification == "UNNUMBERED-UNEXPECTED":
            message = f"The {level_name(entry)} {title} has no number, and nothing says that this is meant."
            # Word has no starred headings, so one that opens or closes the run may well be meant.
            doubtful = entry.word is not None and not _one_run(before.get(entry), after.get(entry))
            yield Hit(f"toc-{level}-no-numberline", entry, message, doubtful=doubtful)
        elif entry.classification != "UNNUMBERED-STARRED":
            yield _expected(case, entry, before.get(entry))
        elif entry.level <= SECTION and _one_run(before.get(entry), after.get(entry)):
            between = f"{before[entry].citation} and {after[entry].citation}"
            message = f"{title} has no number, but stands between {between}."
            doubtful = _styled_apart(entry, before[entry])
            yield Hit(f"toc-unnumbered-{level}-unexpected", entry, message, other=before[entry], doubtful=doubtful)
        else:
            yield Hit("toc-unnumbered-entry-starred", entry, f"{title} is left without a number on purpose.")


def _expected(case: TableCase, entry: Entry, before: Entry | None) -> Hit:
    title = quoted(entry.title)
    if entry.kind == "BIBLIOGRAPHY" and entry.level > case.contents.top_level and before:
        message = f"The bibliography {title} has no number, unlike {before.citation} before it."
        return Hit("toc-sources-no-number", entry, message, kind=entry.kind)
    message = f"{title} is {_KINDS.get(entry.kind or '', 'a kind of entry')}, which needs no number."
    return Hit("toc-unnumbered-entry-expected", entry, message, kind=entry.kind)


def _numbered_neighbours(entries: list[Entry]) -> dict[Entry, Entry]:
    """For each unnumbered entry, the nearest numbered sibling earlier in this list."""
    latest: dict[object, Entry] = {}
    found = {}
    for entry in entries:
        if entry.label:
            latest[entry.family] = entry
        elif entry.family in latest:
            found[entry] = latest[entry.family]
    return found


def _one_run(before: Entry | None, after: Entry | None) -> bool:
    """In Word, a signature page between the last clause and Schedule 1 interrupts nothing."""
    if before is None or after is None:
        return False
    opens_run = any(number.components == (1,) for number in read_core(after.number))
    return before.word is None or (before.series == after.series and not opens_run)


def _styled_apart(entry: Entry, sibling: Entry) -> bool:
    """Whether it is a cross-heading: one with a style of its own, set between numbered ones by design."""
    return bool(entry.heading and sibling.heading and entry.heading.format.style_id != sibling.heading.format.style_id)
