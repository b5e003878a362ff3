"""How a Word table of contents differs from what updating it would give. Page numbers need a layout, and are left."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from ooxml_numbering.contents.headings import Heading, between, heading_of, typed_label_end
from ooxml_numbering.contents.word import TextSpan, WordEntry, WordTable, wording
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


def stale_numbers(tables: list[WordTable], markers: MarkerGrammar) -> list[tuple[int, TextSpan, str]]:
    """The paragraph and the span of each entry's number that is not its heading's, with the right one."""
    wrong = (each for table in tables for each in differences(table, markers) if each.kind == "number" and each.label)
    return [(each.entry.paragraph.index, each.entry.label_span, each.label) for each in wrong if each.entry.label]


def differences(table: WordTable, markers: MarkerGrammar) -> list[Difference]:
    """The differences in the order of the entries. An entry has one at most, and a wrong number comes first."""
    doubtful = [entry for entry in table.entries if not entry.current and (entry.heading or not table.spans_files)]
    found = [difference for entry in doubtful if (difference := _compare(entry, markers))]
    reported = {difference.entry for difference in found}
    linked = [(each, each.heading) for each in table.entries if each.heading and each.linked]
    for (_, above), (entry, heading) in pairwise(pair for pair in linked if pair[1].paragraph.container.anchor is None):
        if heading.paragraph.index < above.paragraph.index and entry not in reported:
            found.append(Difference("moved", entry, heading, *heading.parts(markers)))
    found += _unlisted(table, markers)
    return sorted(found, key=lambda difference: (difference.entry.paragraph.index, difference.kind == "unlisted"))


def _compare(entry: WordEntry, markers: MarkerGrammar) -> Difference | None:
    heading = entry.heading
    if heading is None:
        # With neither a bookmark nor a page, it is a caption that the author typed among the entries.
        return Difference("gone", entry, None) if entry.bookmark or entry.page else None
    if heading.marked and wording(entry.title) in wording(heading.paragraph.text):
        # A TC field is hidden, so an entry that agrees with the visible heading misleads nobody.
        heading = heading_of(heading.paragraph)
        label, title = heading.parts(markers)
        wrong = entry.label and label and not _bare(entry.label).endswith(_bare(label))
        return Difference("number", entry, heading, label, title) if wrong else None
    label, title = heading.parts(markers)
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


def _unlisted(table: WordTable, markers: MarkerGrammar) -> Iterator[Difference]:
    """Headings with no entry.

    Authors delete the entries of a cover page, or of a whole style, on purpose, so only a heading after the table
    counts, and only if another of its style is listed. An annex may be left to another table.
    """
    listed = [(entry.heading, entry) for entry in table.entries if entry.heading]
    places = {heading.paragraph for heading, _ in listed}
    start = min([table.field.end_index, *(paragraph.index for paragraph in places)])
    missing = [heading for heading in between(table.collected, start, table.reach) if heading.paragraph not in places]
    styles = {(heading.paragraph.format.style_id, heading.level) for heading, _ in listed}
    end, position = max((paragraph.index for paragraph in places), default=start), 0
    for heading in missing:
        paragraph, text = heading.paragraph, heading.text.strip()
        if (
            not (paragraph.index > end and paragraph in table.listed_anywhere)
            and (paragraph.format.style_id, heading.level) in styles
            and paragraph.container.story.kind == "body"
            and wording(text)
            and fold(text) not in markers.vocabulary["contents"]
            and not _FORM_LINE.search(text, typed_label_end(text, markers) + 2)
        ):
            while position < len(listed) - 1 and listed[position][0].paragraph.index < paragraph.index:
                position += 1
            yield Difference("unlisted", listed[position][1], heading, *heading.parts(markers))
