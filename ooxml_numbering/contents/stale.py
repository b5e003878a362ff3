"""How a Word table of contents differs from what updating it would give. Page numbers need a layout, and are left."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from ooxml_numbering.contents.headings import Heading, heading_of
from ooxml_numbering.contents.word import Span, WordEntry, WordTable, typed_label_end, wording
from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.numbers.markers import MarkerGrammar

_UNSEEN = re.compile(r"[\s\u200b-\u200f\u202a-\u202e]+")
_FORM_LINE = re.compile(r"\t| {4}|___")
"""A line of a signature block, set in a heading's style only for its looks."""


class Difference(NamedTuple):
    """One way in which a table is out of date."""

    kind: Literal["number", "title", "gone", "unlisted", "moved"]
    entry: WordEntry
    """For an unlisted heading, the entry that it should come before, or else the last."""
    heading: Heading | None
    label: str = ""
    """The heading's number now, automatic or typed."""
    title: str = ""
    """The heading's words now."""


class StaleNumber(NamedTuple):
    """An entry's number that has to be replaced."""

    paragraph_index: int
    span: Span
    label: str
    """The right one."""


def stale_numbers(tables: list[WordTable], markers: MarkerGrammar) -> list[StaleNumber]:
    """Each entry that shows one number while its heading has another."""
    return [
        StaleNumber(difference.entry.paragraph.index, difference.entry.label_span, difference.label)
        for table in tables
        for difference in differences(table, markers)
        if difference.kind == "number" and difference.entry.label and difference.label
    ]


def differences(table: WordTable, markers: MarkerGrammar) -> list[Difference]:
    """The differences in the order of the entries. An entry has one at most, and a wrong number comes first."""
    if not table.entries:
        return []
    doubtful = [entry for entry in table.entries if not entry.current and (entry.heading or not table.spans_files)]
    found = [difference for entry in doubtful if (difference := _compare(entry, markers))]
    found += _moved(table, {difference.entry for difference in found}, markers)
    found += _unlisted(table, markers)
    return sorted(found, key=lambda difference: (difference.entry.paragraph.index, difference.kind == "unlisted"))


def label_and_title(heading: Heading, markers: MarkerGrammar) -> tuple[str, str]:
    """A heading's number, automatic or typed, and its words."""
    text = heading.text.strip()
    end = 0 if heading.label else typed_label_end(text, markers)
    return heading.label or text[:end], " ".join(text[end:].split())


def _compare(entry: WordEntry, markers: MarkerGrammar) -> Difference | None:
    heading = entry.heading
    if heading is None:
        # With neither a bookmark nor a page, it is a caption that the author typed among the entries.
        return Difference("gone", entry, None) if entry.bookmark or entry.page else None
    if heading.marked and wording(entry.title) in wording(heading.paragraph.text):
        # A TC field is hidden, so an entry that agrees with the visible heading misleads nobody.
        heading = heading_of(heading.paragraph)
        label, title = label_and_title(heading, markers)
        wrong = entry.label and label and not _bare(entry.label).endswith(_bare(label))
        return Difference("number", entry, heading, label, title) if wrong else None
    label, title = label_and_title(heading, markers)
    reads_alike = wording(entry.text) == wording(label + title)
    uncertain = heading.paragraph.label is not None and heading.paragraph.label.uncertain
    if _bare(entry.label) != _bare(label) and not uncertain and (not reads_alike or (entry.label and label)):
        return Difference("number", entry, heading, label, title)
    # Where a clause's text runs on after its heading, authors cut the entry down to the heading.
    if reads_alike or wording(entry.title) in (wording(title), wording(title.partition(". ")[0])):
        return None
    return Difference("title", entry, heading, label, title)


def _bare(label: str) -> str:
    return _UNSEEN.sub("", label).strip(".:").casefold()


def _moved(table: WordTable, reported: set[WordEntry], markers: MarkerGrammar) -> list[Difference]:
    """Entries whose headings now come before that of the entry above."""
    moved = []
    previous = -1
    for entry in table.entries:
        if entry.heading and entry.linked and entry.heading.paragraph.container.anchor is None:
            if entry.heading.paragraph.index < previous and entry not in reported:
                moved.append(Difference("moved", entry, entry.heading, *label_and_title(entry.heading, markers)))
            previous = entry.heading.paragraph.index
    return moved


def _unlisted(table: WordTable, markers: MarkerGrammar) -> list[Difference]:
    """Headings with no entry.

    Authors delete the entries of a cover page, or of a whole style, on purpose, so only a heading after the table
    counts, and only if another of its style is listed. An annex may be left to another table.
    """
    listed = [(entry.heading, entry) for entry in table.entries if entry.heading]
    places = {heading.paragraph for heading, _ in listed}
    start = min([table.field.end_index, *(paragraph.index for paragraph in places)])
    missing = [heading for heading in table.collected.between(start, table.reach) if heading.paragraph not in places]
    if not missing:
        return []
    styles = {(heading.paragraph.format.style_id, heading.level) for heading, _ in listed}
    end = max((paragraph.index for paragraph in places), default=start)
    found = []
    position = 0
    for heading in missing:
        paragraph = heading.paragraph
        if (
            not (paragraph.index > end and paragraph in table.listed_anywhere)
            and (paragraph.format.style_id, heading.level) in styles
            and paragraph.container.story.kind == "body"
            and wording(heading.text)
            and fold(heading.text.strip()) not in markers.vocabulary["contents"]
            and not _FORM_LINE.search(heading.text.strip(), typed_label_end(heading.text.strip(), markers) + 2)
        ):
            while position < len(listed) - 1 and listed[position][0].paragraph.index < paragraph.index:
                position += 1
            found.append(Difference("unlisted", listed[position][1], heading, *label_and_title(heading, markers)))
    return found
