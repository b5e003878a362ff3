"""Reach the stored result of a field, to rewrite it."""

from __future__ import annotations

from ooxml_numbering.model.document import Field
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import runs
from ooxml_numbering.write.elements import child, make, name_of, parent_of
from ooxml_numbering.write.guards import obstacle


def is_rewritable(field: Field) -> bool:
    """False for a field that is locked, hidden, never closed or spread over several paragraphs."""
    return field.shown and not field.locked and field.end_index == field.paragraph_index


def result_elements(trace: Trace, field: Field) -> list[Element]:
    """The children of runs that give the field's result; none if it cannot be rewritten.

    A field that has no result is given an empty one.
    """
    if not is_rewritable(field) or obstacle(trace.fields[field].begin):
        return []
    elements = runs.cut(trace.segments[field.paragraph_index], field.start, field.end) or _add_result(trace, field)
    return elements if runs.is_plain_text(elements) and not any(map(obstacle, elements)) else []


def _add_result(trace: Trace, field: Field) -> list[Element]:
    parts = trace.fields[field]
    text = make(parts.begin, "t")
    if name_of(parts.begin) != "fldChar":
        parts.begin.append(make(text, "r", text))
    elif parts.end is not None:
        if parts.separate is None:
            parts.separate = make(text, "fldChar", fldCharType="separate")
            _add_before(parts.end, parts.separate)
        _add_before(parts.end, text)
    return [text]


def _add_before(end: Element, new: Element) -> None:
    run = parent_of(end)
    if end.getprevious() is child(run, "rPr"):
        run.addprevious(runs.run_like(run, new))
    else:  # some generators write a whole field in one run
        end.addprevious(new)
