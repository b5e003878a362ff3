"""A template's loop repeats its bookmarks, and Word takes every reference to the first of a name."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Bookmark, Part
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.references.fields.citations import Citation
from ooxml_numbering.references.fields.results import FieldReferences
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule

_LOOK_BACK = 40


class Repeat(NamedTuple):
    """The bookmarks of one name."""

    copies: list[Bookmark]
    strays: list[tuple[Citation, int]]
    """Each reference in a later pass, with the position of that pass's own copy."""


def repeats(part: Part, fields: FieldReferences) -> list[Repeat]:
    named: dict[str, tuple[list[Bookmark], list[Citation]]] = {}
    has_copies = len({each.name.lower() for each in part.bookmarks}) < len(part.bookmarks)
    for bookmark in part.bookmarks if has_copies else ():
        named.setdefault(bookmark.name.lower(), ([], []))[0].append(bookmark)
    for citation in fields.citations if has_copies else ():
        if citation.part is part and citation.name.lower() in named:
            named[citation.name.lower()][1].append(citation)
    return [Repeat(copies, list(_misdirected(copies, citing))) for copies, citing in named.values() if len(copies) > 1]


def _misdirected(copies: list[Bookmark], citations: list[Citation]) -> Iterator[tuple[Citation, int]]:
    """Nothing marks where a pass begins, but the references of each pass are worded alike.

    Those worded like the last ones before the first copy look forward to the next copy, and the rest look back.
    After the last copy, one that is worded like none between the copies stands outside the loop.
    """
    starts = [(copy.paragraph_index, copy.start) for copy in copies]
    gaps: list[list[Citation]] = [[] for _ in range(len(copies) + 1)]
    for citation in citations:
        gaps[bisect_right(starts, (citation.paragraph.index, citation.field.start))].append(citation)
    before, after = ([_wording(citation) for citation in gap] for gap in (gaps[0], gaps[-1]))
    looking_back = Counter[Hashable]()
    for position, gap in enumerate(gaps[1:-1]):
        wordings = [_wording(citation) for citation in gap]
        back = max(len(gap) - _in_common(reversed(wordings), reversed(before)), _in_common(wordings, after))
        looking_back |= Counter(wordings[:back])
        yield from ((citation, position) for citation in (gap[:back] if position else ()))
        yield from ((citation, position + 1) for citation in gap[back:])
    for citation, wording in zip(gaps[-1], after, strict=True):
        if looking_back[wording] > 0:
            looking_back[wording] -= 1
            yield citation, len(copies) - 1


def _wording(citation: Citation) -> Hashable:
    """What stays the same from pass to pass, whatever values are filled in around it."""
    paragraph, start = citation.paragraph, citation.field.start
    word_before = "".join(paragraph.text[max(0, start - _LOOK_BACK) : start].split()[-1:])
    level = paragraph.label and paragraph.label.definition.level
    return citation.field.instruction, word_before, paragraph.format.style_id, level


def _in_common(one: Iterable[Hashable], other: Iterable[Hashable]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def find(analysis: Analysis) -> Iterator[Finding]:
    main = analysis.document.main
    for repeat in repeats(main, analysis.field_references):
        for citation, position in repeat.strays:
            field, first, own = citation.field, repeat.copies[0], repeat.copies[position]
            if first.paragraph_index == own.paragraph_index:
                continue
            places = [
                related_to(analysis, main.name, first.paragraph_index, "The first bookmark of that name."),
                related_to(analysis, main.name, own.paragraph_index, "The copy that is repeated with the reference."),
            ]
            end = field.end if field.end_index == field.paragraph_index else len(citation.paragraph.text)
            shown, meant = excerpt(citation.paragraph.text[field.start : end]), places[1].location
            yield finding_at(
                analysis,
                citation.paragraph,
                (field.start, end),
                type=REPEATED_BOOKMARK.name,
                severity=REPEATED_BOOKMARK.severity if citation.shows_number else "warning",
                label=shown,
                expected=meant if citation.shows_number and meant else None,
                message=f"The reference “{shown}” leads to the first copy of a repeated passage, not to its own.",
                cause=f"Its bookmark occurs {len(repeat.copies)} times, as after a loop.",
                advice="Save the document through Composer, which gives each copy a bookmark of its own.",
                related=tuple(places),
            )


REPEATED_BOOKMARK = Rule(
    name="repeated-bookmark",
    severity="error",
    summary="A passage was repeated with its bookmark, so its reference leads to the first copy.",
    explanation=(
        "A loop in a template repeats a bookmark under one name, and Word keeps only the first. Updating the fields "
        "does not help. It is an error where the reference shows a clause number, and otherwise a warning."
    ),
    failing="1.1\tRent is due.\n1.2\tSee {REF field, showing 1.1}.\n2.1\tRent is due.\n2.2\tSee {the same field}.",
    passing="1.1\tRent is due.\n1.2\tSee {REF field to 1.1}.\n2.1\tRent is due.\n2.2\tSee {REF field to 2.1}.",
    find=find,
    text_examples=False,
)
