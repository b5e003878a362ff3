"""``pending-change``, ``open-comment`` and ``fragment-name``: what drafting has left in the file, unseen in print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
    span: tuple[int, int]
    author: str
    words: str


def reviewed(analysis: Analysis) -> Document:
    """The document with its comments and highlights, which costs a second reading. Ask through ``analysis.derived``."""
    return analysis.document.reviewed()


def find_changes(analysis: Analysis) -> Iterator[Finding]:
    traces = [
        _Trace(part.name, change.paragraph_index, (change.start, change.end), change.author, change.kind)
        for part in analysis.derived(reviewed).parts
        for change in part.changes
    ]
    if traces:
        yield _finding(
            analysis,
            traces,
            "pending-change",
            f"{_count(traces, 'tracked change')} not been accepted or rejected.",
            "Accept or reject each one, under Review. Showing No Markup only hides them.",
        )


def find_comments(analysis: Analysis) -> Iterator[Finding]:
    """A comment that is marked as resolved is still in the file for the other side to read."""
    traces = [
        _Trace(
            comment.part, comment.paragraph_index, (comment.start,) * 2, comment.author, f"“{excerpt(comment.text)}”"
        )
        for comment in analysis.derived(reviewed).comments
    ]
    if traces:
        message = f"{_count(traces, 'comment')} not been deleted. The first is {traces[0].words}"
        yield _finding(analysis, traces, "open-comment", message, "Settle each one and delete it, under Review.")


def find_names(analysis: Analysis) -> Iterator[Finding]:
    """A name such as cap-fallback-3.docx tells the other side more than the clause does."""
    fragments = fragments_in(analysis.document.main)
    if traces := [_Trace(MAIN_PART, each.first, (0, 0), "", f"“{excerpt(each.name)}”") for each in fragments]:
        names = ", ".join(dict.fromkeys(trace.words for trace in traces))
        message = f"Anyone who has the file can read the names of the fragments that it was composed of: {names}."
        advice = f"Compose it again without the names, or delete the hidden bookmarks that start with {PREFIX}."
        yield _finding(analysis, traces, "fragment-name", message, advice, "It was composed with its names kept.")


def _count(traces: Sequence[_Trace], noun: str) -> str:
    authors = list(dict.fromkeys(trace.author for trace in traces if trace.author))
    by = (
        f" by {', '.join(authors[:_NAMED_AUTHORS])}{' and others' * (len(authors) > _NAMED_AUTHORS)}" if authors else ""
    )
    return f"A {noun}{by} has" if len(traces) == 1 else f"{len(traces)} {noun}s{by} have"


def _finding(
    analysis: Analysis, traces: Sequence[_Trace], name: str, message: str, advice: str, cause: str = _UNFINISHED
) -> Finding:
    """One finding at the first, with each further paragraph as a related place."""
    places: dict[Paragraph, _Trace] = {}
    for trace in traces:
        places.setdefault(_nearest(analysis.document, trace), trace)
    (paragraph, first), *others = places.items()
    is_own = (paragraph.part, paragraph.index) == first[:2] and first.span[0] <= first.span[1] <= len(paragraph.text)
    return finding_at(
        analysis,
        paragraph,
        first.span if is_own else (0, 0),
        type=name,
        severity="warning",
        label="",
        message=message,
        cause=cause,
        advice=advice,
        related=tuple(
            related_to(analysis, each.part, each.index, f"Also here: {trace.words}", same_fault=True)
            for each, trace in others
        ),
    )


def _nearest(document: Document, trace: _Trace) -> Paragraph:
    """Its paragraph or, where a tracked change removes that, the next."""
    parts = [part for part in document.parts if part.paragraphs]
    paragraphs = next((part for part in parts if part.name == trace.part), parts[0]).paragraphs
    return paragraphs[min(position_of(paragraphs, trace.paragraph_index), len(paragraphs) - 1)]
