"""Each reference in its sentence, beside what it leads to, as ``outline.references`` gives them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.view.clauses import Clause, ClauseView
from ooxml_numbering.view.links import Cite, find_cites

_SENTENCE_END = re.compile(rf"(\w\w+\.|[)”]\.)\s+(?=[^\W\d_a-z])|[{marks('.', unspaced=True)}]")
_REACH = 150  # characters on either side of a reference
_OPENING_LENGTH = 160


@dataclass(frozen=True, slots=True)
class Reference:
    """A typed reference or a field that cites a clause or a schedule of its own document."""

    text: str
    """As it reads: ``clause 4.2``. Of a field, only its result."""
    origin: Literal["field", "typed"]
    part: str
    paragraph_index: int
    page: int | None
    scope: str
    citation: str
    """With ``scope``, the clause in which it stands."""
    sentence: str
    """Cut short with an ellipsis if it is very long."""
    start: int
    end: int
    """With ``start``, the reference's slice of ``sentence``."""
    target: str | None
    """The ``full_citation`` of what it leads to; ``None`` if the document does not have that."""
    target_heading: str
    """The heading of that clause, or else of the nearest clause that holds it."""
    target_words: str
    """Its opening words after any heading."""


def read_references(view: ClauseView, leaving: tuple[ClauseView, list[Cite]] | None = None) -> Iterator[Reference]:
    """With ``leaving``, only these cites, which lead to the clauses of that other file."""
    analysis, describe = view.analysis, cache(_describe)
    targets, cites = leaving or (view, analysis.derived(find_cites))
    for paragraph, link, node in cites:
        if link.external:
            continue
        target = targets.shown.get(node) if node else None
        labels = analysis.tree.clauses_in(paragraph.index) if paragraph.part == MAIN_PART else ()
        opening = max((each.end for each in labels if each.end <= link.start), default=0)
        start, end = link.start - opening, link.end - opening
        before, after = _sentence_around(paragraph.text[opening:], start, end, analysis.vocabulary["abbreviation"])
        words = paragraph.text[link.start : link.end]
        yield Reference(
            link.text,
            link.origin,
            *analysis.document.place(paragraph.index, paragraph.part),
            analysis.document.page_of(paragraph.index, paragraph.part, link.start),
            *citing_place(analysis.tree, paragraph.part, paragraph.index),
            before + words + after,
            len(before),
            len(before + words),
            target.full_citation if target else None,
            *(describe(target) if target else ("", "")),
        )


def _describe(clause: Clause) -> tuple[str, str]:
    heading = next(filter(None, (each.heading for each in (clause, *reversed(clause.parents)))), "")
    words = " ".join(clause.full_text[: 4 * _OPENING_LENGTH].split()).lstrip("[")
    return heading, excerpt(words.removeprefix(clause.heading).lstrip(" .:]-–—"), _OPENING_LENGTH)


def _sentence_around(text: str, start: int, end: int, abbreviations: frozenset[str]) -> tuple[str, str]:
    """The words of its sentence before a slice of the text, and those after it."""
    low, high = max(0, start - _REACH), min(len(text), end + _REACH)
    stops = [each for each in _SENTENCE_END.finditer(text, low, high) if fold(each[1] or "") not in abbreviations]
    first = max((each.end() for each in stops if each.end() <= start), default=None)
    last = min((each.end() for each in stops if each.end() > end), default=None)
    before = text[first or low : start] if first or not low else "…" + text[low:start].split(" ", 1)[-1]
    after = text[end : last or high] if last or high == len(text) else text[end:high].rsplit(" ", 1)[0] + "…"
    return before.lstrip(), after.rstrip()
