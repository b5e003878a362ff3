"""``pending-change``, ``open-comment`` and ``fragment-name``: what drafting has left in the file, unseen in print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import MAIN_PART, Document, Paragraph, position_of
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.read.word.fragments import PREFIX, fragments_in
from ooxml_numbering.rules.places import finding_at, related_to

_NAMED_AUTHORS = 3
_UNFINISHED = "The review of the draft is not finished, or its marks were hidden and not removed."


class _Trace(NamedTuple):
    part: str
    paragraph_index: int
    words: str
    span: tuple[int, int] = (0, 0)
    author: str = ""


def find_traces(analysis: Analysis, reviewed: Document) -> Iterator[Finding]:
    """A comment that is marked as resolved counts, since it is still in the file for the other side to read."""
    changes = ((part.name, each) for part in reviewed.parts for each in part.changes)
    if traces := [_Trace(part, it.paragraph_index, it.kind, (it.start, it.end), it.author) for part, it in changes]:
        message = f"{_count(traces, 'tracked change')} not been accepted or rejected."
        advice = "Accept or reject each one, under Review. Showing No Markup only hides them."
        yield _finding(analysis, traces, "pending-change", message, advice)
    comments = ((each, f"“{excerpt(each.text)}”") for each in reviewed.comments)
    if traces := [_Trace(it.part, it.paragraph_index, said, (it.start,) * 2, it.author) for it, said in comments]:
        message = f"{_count(traces, 'comment')} not been deleted. The first is {traces[0].words}"
        yield _finding(analysis, traces, "open-comment", message, "Settle each one and delete it, under Review.")
    if traces := [_Trace(MAIN_PART, it.first, f"“{excerpt(it.name)}”") for it in fragments_in(analysis.document.main)]:
        names = ", ".join(dict.fromkeys(trace.words for trace in traces))
        message = f"Anyone who has the file can read the names of the fragments that it was composed of: {names}."
        advice = f"Compose it again without the names, or delete the hidden bookmarks that start with {PREFIX}."
        yield _finding(analysis, traces, "fragment-name", message, advice, "It was composed with its names kept.")


def warning_at(
    analysis: Analysis, paragraph: Paragraph, span: tuple[int, int], also: Sequence[tuple[Paragraph, str]], **words: Any
) -> Finding:
    """A finding at the first place of something that repeats. ``also`` has each further paragraph, and its words."""
    related = (related_to(analysis, it.part, it.index, f"Also here: {text}", same_fault=True) for it, text in also)
    return finding_at(analysis, paragraph, span, severity="warning", related=tuple(related), **words)


def _count(traces: Sequence[_Trace], noun: str) -> str:
    authors = list(dict.fromkeys(trace.author for trace in traces if trace.author))
    by = " by " * bool(authors) + ", ".join(authors[:_NAMED_AUTHORS]) + " and others" * (len(authors) > _NAMED_AUTHORS)
    return f"A {noun}{by} has" if len(traces) == 1 else f"{len(traces)} {noun}s{by} have"


def _finding(
    analysis: Analysis, traces: Sequence[_Trace], name: str, message: str, advice: str, cause: str = _UNFINISHED
) -> Finding:
    """A trace stands at its paragraph or, where a tracked change removes that, at the next."""
    parts = {part.name: part.paragraphs for part in analysis.document.parts if part.paragraphs}
    places: dict[Paragraph, _Trace] = {}
    for trace in traces:
        own = parts.get(trace.part) or next(iter(parts.values()))
        places.setdefault(own[min(position_of(own, trace.paragraph_index), len(own) - 1)], trace)
    (paragraph, first), *others = places.items()
    is_own = (paragraph.part, paragraph.index) == first[:2] and first.span[0] <= first.span[1] <= len(paragraph.text)
    span, also = first.span if is_own else (0, 0), [(each, trace.words) for each, trace in others]
    return warning_at(analysis, paragraph, span, also, type=name, label="", message=message, cause=cause, advice=advice)
