"""Build paragraphs that look like others of the document."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import deepcopy

from ooxml_numbering.model.document import Part
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import paragraphs, runs
from ooxml_numbering.write.changes import Model, NewParagraph, Words
from ooxml_numbering.write.elements import attribute, child, descendants, discard, ensure, make, name_of, parent_of, put
from ooxml_numbering.write.guards import revisions_in
from ooxml_numbering.write.styles import Indent, set_indent

_IN_LABELS = ("t", "tab", "fldChar", "instrText")
_STEP = 720  # twips from one level to the next, where no list says


class NewParagraphs:
    def __init__(self, part: Part, trace: Trace) -> None:
        self._part, self._trace = part, trace

    def paragraph(self, new: NewParagraph) -> Element:
        element = make(self._trace.paragraphs[new.model.index], "p")
        self.restyle(element, new.model)
        element.extend(self._opening(new.model.index, new.copied) if new.copied else ())
        element.extend(self._run(new.model.index, words) for words in new.words if words.text)
        return element

    def rows(self, new: Sequence[NewParagraph], made: dict[int, Element]) -> list[Element]:
        """Rows like those of the models, with each paragraph in its model's column. ``made`` is given each one."""
        rows: list[Element] = []
        latest: tuple[Element | None, int] = None, 0
        for each in new:
            cell = next(self._trace.paragraphs[each.model.index].iterancestors("{*}tc"))
            row = parent_of(cell)
            cells = list(row.iterchildren("{*}tc"))
            if latest[0] is not row or cells.index(cell) < latest[1] or (each.model.numbered and cell is cells[0]):
                rows.append(make(row, "tr", *(_unrevised(item) for item in row if name_of(item) == "trPr")))
                rows[-1].extend(make(row, "tc", *map(_unrevised, own.iterchildren("{*}tcPr"))) for own in cells)
            latest = row, cells.index(cell)
            made[each.identity] = self.paragraph(each)
            list(rows[-1].iterchildren("{*}tc"))[latest[1]].append(made[each.identity])
        for cell in (each for row in rows for each in descendants(row, "tc") if child(each, "p") is None):
            cell.append(make(cell, "p"))
        return rows

    def restyle(self, element: Element, model: Model) -> None:
        """Give a paragraph the style, the list and the indents of its model."""
        discard(element, "pPr")
        if (properties := child(self._trace.paragraphs[model.index], "pPr")) is not None:
            element.insert(0, _unrevised(properties))
        paragraphs.clear_properties(element, "sectPr", "pageBreakBefore")
        discard(paragraphs.get_property(element, "rPr"), "vanish", "specVanish")
        like = self._part.paragraph(model.index)
        assert like is not None
        definition = like.label.definition if like.label else None
        if definition and model.numbered:
            if model.deeper:
                paragraphs.clear_properties(element, "ind")
                paragraphs.set_numbering(element, definition.num_id, definition.level + model.deeper)
        elif definition or model.deeper or not model.numbered:
            paragraphs.clear_properties(element, "numPr")
            if like.format.style_level is not None:
                paragraphs.clear_properties(element, "pStyle")
            hanging = like.format.first_line if model.numbered else 0
            set_indent(element, Indent(like.format.left + _STEP * model.deeper, hanging))

    def _opening(self, index: int, length: int) -> Iterator[Element]:
        """Copies of the runs that give a paragraph's text up to this offset, which is not inside a field."""
        segments = {each.element: each for each in self._trace.segments[index]}
        depth = 0
        for item in self._trace.paragraphs[index].iterfind(".//{*}r/*"):
            kind, segment = attribute(item, "fldCharType"), segments.get(item)
            if segment and segment.start >= length and not depth:
                return
            depth += (kind == "begin") - (kind == "end")
            holder = parent_of(parent_of(item))
            if name_of(holder) == "fldSimple" and item is holder.find("{*}r/{*}t"):
                yield deepcopy(holder)
            elif name_of(holder) not in ("fldSimple", "del") and name_of(item) in _IN_LABELS:
                yield runs.run_like(parent_of(item), copy := deepcopy(item))
                copy.text = copy.text and (copy.text[: length - segment.start] if segment else copy.text)

    def _run(self, index: int, words: Words) -> Element:
        own = [each for each in self._trace.segments[index] if name_of(each.element.getparent()) == "r"]
        at = [each for each in own if words.like is not None and each.start <= words.like < each.end]
        segment = max(at or own, key=lambda each: each.end - each.start, default=None)
        like = make(self._trace.paragraphs[index], "r") if segment is None else parent_of(segment.element)
        run = runs.run_like(like, *runs.text_elements(like, words.text))
        discard(child(run, "rPr"), "highlight", "vanish")
        if words.bold is False:
            discard(child(run, "rPr"), "b", "bCs", "u")
        for name, is_on in {"b": words.bold, "bCs": words.bold, "i": words.italic, "iCs": words.italic}.items():
            if is_on:
                put(ensure(run, "rPr"), make(run, name))
        return run


def _unrevised(properties: Element) -> Element:
    copy = deepcopy(properties)
    for revision in revisions_in(copy):
        parent_of(revision).remove(revision)
    return copy
