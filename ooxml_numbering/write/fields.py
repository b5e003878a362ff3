"""Turn text into the result of a field, and a field into its text (ECMA-376 Part 1, 17.16.18)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ooxml_numbering.read.word.trace import FieldElements
from ooxml_numbering.read.word.xml import SPACE, Element, namespace_of
from ooxml_numbering.write import runs
from ooxml_numbering.write.elements import attribute, make, name_of, parent_of


def make_field(elements: Sequence[Element], instruction: str, ids: Iterator[int]) -> list[Element]:
    """Make these children of runs the stored result of a new field. Returns the field's first and last runs."""
    first, last = runs.split_before(elements[0], ids), runs.split_after(elements[-1], ids)
    *opening, end = field_runs(first, instruction, [])
    for run in opening:
        first.addprevious(run)
    last.addnext(end)
    return [opening[0], end]


def field_runs(like: Element, instruction: str, result: Sequence[Element]) -> list[Element]:
    """The runs of a new field. An updated result takes the formatting of the field's own characters."""
    code = make(like, "instrText")
    code.text = f" {instruction} "
    code.set(SPACE, "preserve")
    begin, separate, end = (
        runs.run_like(like, make(like, "fldChar", fldCharType=kind)) for kind in ("begin", "separate", "end")
    )
    return [begin, runs.run_like(like, code), separate, *result, end]


def make_complex(field: Element) -> tuple[Element, Element]:
    """Put the same field, made of runs, in place of a ``w:fldSimple``. Returns its first and last characters."""
    like = next(field.iter("{*}r"), make(field, "r"))
    result = [each for each in field if name_of(each) != "fldData"]
    new = field_runs(like, (attribute(field, "instr") or "").strip(), result)
    for each in new:
        field.addprevious(each)
    parent_of(field).remove(field)
    return new[0][-1], new[-1][-1]


def unlink_field(field: FieldElements) -> None:
    """Leave a closed field's stored result as plain text, as Ctrl+Shift+F9 does."""
    if name_of(field.begin) == "fldSimple":
        for item in list(field.begin):
            if name_of(item) != "fldData":
                field.begin.addprevious(item)
        parent_of(field.begin).remove(field.begin)
        return
    for element in (field.begin, *field.instruction, field.separate, field.end):
        if element is not None:
            runs.remove(element)


def replace_field(field: FieldElements, text: str) -> None:
    """Put text in place of a closed field whose result Word computes as it draws, such as LISTNUM."""
    begin, paragraph = field.begin, next(field.begin.iterancestors("{*}p"))
    if name_of(begin) == "fldSimple":
        begin[:] = [runs.run_like(begin[0] if len(begin) else begin, *runs.text_elements(begin, text))]
    else:
        for new in runs.text_elements(begin, text):
            begin.addprevious(new)
        if field.separate is not None:
            marks = list(paragraph.iter("{*}fldChar", "{*}t"))
            stored = marks[marks.index(field.separate) + 1 :] if field.separate in marks else []
            for element in takewhile(lambda mark: mark is not field.end, stored):
                runs.remove(element)
    unlink_field(field)


def set_instruction(field: FieldElements, instruction: str) -> None:
    if name_of(field.begin) == "fldSimple":
        field.begin.set(namespace_of(field.begin) + "instr", f" {instruction} ")
    for position, element in enumerate(field.instruction):
        element.text = "" if position else f" {instruction} "
        element.set(SPACE, "preserve")
