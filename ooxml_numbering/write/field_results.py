"""Rewrite the stored result of a field, or a typed number."""

from __future__ import annotations

from collections.abc import Sequence

from ooxml_numbering.model.document import Field
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import runs
from ooxml_numbering.write.elements import child, make, name_of, parent_of
from ooxml_numbering.write.guards import obstacle
from ooxml_numbering.write.text_boxes import mirror


def set_field_result(trace: Trace, field: Field, text: str) -> bool:
    """Store a new result, untracked, in the formatting of the old one. Returns whether that was possible.

    The fields of one trace may be rewritten in any order, each of them once.
    """
    return retype(result_elements(trace, field), text)


def retype(elements: Sequence[Element], text: str) -> bool:
    """Put text, untracked, in place of what ``runs.cut`` gave. Returns whether that was possible."""
    if not elements or not runs.is_plain_text(elements) or any(map(obstacle, elements)):
        return False
    paragraph = next(elements[0].iterancestors("{*}p"))
    runs.overwrite(elements, text)
    mirror(paragraph)
    return True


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
