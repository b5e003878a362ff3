"""``stale-toc``: a Word table of contents that no longer matches the headings."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.contents.entries import Entry
from ooxml_numbering.contents.stale import Difference, differences
from ooxml_numbering.contents.word import WordEntry, WordTable, word_tables
from ooxml_numbering.model.findings import Finding, Related, excerpt
from ooxml_numbering.rules.contents.hits import quoted
from ooxml_numbering.rules.rule import Rule

_LOCATION_LENGTH = 30
_EDITED = "The headings or the entries were edited after the table was last updated."
_UPDATE = "Click in the table, press F9 and choose to update the entire table."


def tables_of(analysis: Analysis) -> list[WordTable]:
    """The document's TOC fields. Ask through ``analysis.derived``."""
    return word_tables(analysis.document, analysis.markers)


def find_stale_tables(analysis: Analysis) -> Iterator[Finding]:
    for table in analysis.derived(tables_of):
        if table.spans_files and (elsewhere := sum(entry.heading is None for entry in table.entries)):
            analysis.notes.append(f"Contents entries that lead to other files were not compared: {elsewhere} in all.")
        if found := differences(table, analysis.markers):
            yield _finding(table, found)
        elif not table.entries and any(heading.text.strip() for heading in table.collected):
            yield Finding(
                type=RULE.name,
                severity="info",
                location="",
                paragraph_index=table.field.paragraph_index,
                message="The table of contents has no entries, although there are headings for it to list.",
                cause="A generated document often leaves the field empty, for Word to fill when the file is opened.",
                advice=_UPDATE,
            )


def _finding(table: WordTable, found: list[Difference]) -> Finding:
    first, *others = found
    entry = first.entry
    more = f" There {'is 1 more difference' if len(others) == 1 else f'are {len(others)} more differences'}."
    kind = "figures" if table.lists_captions else "contents"
    label, expected, span = {
        "number": (entry.label, first.label, entry.label_span),
        "title": (entry.title, first.title, entry.title_span),
    }.get(first.kind, (entry.label or None, None, None))
    return Finding(
        type=RULE.name,
        severity=RULE.severity,
        location=location_of(entry),
        paragraph_index=entry.paragraph.index,
        label=label,
        expected=expected,
        message=f"The table of {kind} is out of date. {_describe(first)}{more if others else ''}",
        cause="The field is locked, so Word does not update it." if table.field.locked else _EDITED,
        advice=("Unlock the field (Ctrl+Shift+F11). " if table.field.locked else "") + _UPDATE,
        excerpt=excerpt(entry.text),
        span=span,
        related=tuple(map(_related, others)),
    )


def _related(difference: Difference) -> Related:
    place = difference.heading if difference.kind == "unlisted" and difference.heading else difference.entry
    location = location_of(difference.entry if place is difference.entry else difference)
    return Related(place.paragraph.part, place.paragraph.index, location, _describe(difference))


def location_of(entry: Entry | WordEntry | Difference) -> str:
    """An entry's number, or the start of its title if it has none."""
    return entry.label.rstrip(".") or excerpt(entry.title, _LOCATION_LENGTH)


def _describe(difference: Difference) -> str:
    entry, heading = quoted(difference.entry.text), quoted(f"{difference.label} {difference.title}")
    return {
        "number": f"It lists {entry}, but that heading is now {heading}.",
        "title": f"It lists {entry}, but that heading now reads {heading}.",
        "gone": f"It lists {entry}, which is no longer a heading.",
        "unlisted": f"It does not list {heading}.",
        "moved": f"It lists {entry} too late: that heading now comes earlier.",
    }[difference.kind]


RULE = Rule(
    name="stale-toc",
    severity="warning",
    summary="A Word table of contents no longer matches the headings.",
    explanation="Word stores a table of contents as text and rewrites it only when asked. Each entry is compared with "
    "the heading that it points at, for its number, its words and its place, and headings with no entry are looked "
    "for. Case, spacing and punctuation are ignored, and page numbers are not checked. A table gives one finding, at "
    "its first wrong entry, with the other differences as related places.",
    failing="Contents\n1 Term ..... 2\n2 Liability ..... 3\n\n1 Term\n2 Payment\n3 Liability",
    passing="Contents\n1 Term ..... 2\n2 Payment ..... 2\n3 Liability ..... 3\n\n1 Term\n2 Payment\n3 Liability",
    find=find_stale_tables,
    text_examples=False,
)
