"""Choose where in the body a comment belongs, and mark its range there."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from ooxml_numbering.model.document import MAIN_PART, Document, Field, Part, Trait
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element, namespace_of
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.write import runs
from ooxml_numbering.write.draft import RELATIONSHIPS, Draft
from ooxml_numbering.write.elements import attribute, child, make, name_of, parent_of
from ooxml_numbering.write.guards import text_only_control
from ooxml_numbering.write.paragraphs import after_properties

_START = attrgetter("start")


class Anchor(NamedTuple):
    """A paragraph of the body, outside any text box."""

    paragraph_index: int
    span: tuple[int, int] | None = None
    note_mark: Element | None = None
    stands_for: str = ""
    """Where the matter really is, if Word allows no comment there: ``this footnote``, ``the header``."""


class Anchors:
    def __init__(self, draft: Draft, document: Document, trace: Trace, ids: Iterator[int]) -> None:
        """``trace`` is that of the main part."""
        self._draft = draft
        self._parts = {part.name: part for part in document.parts}
        self._main = document.main
        self._embedded = document.embedded
        self._trace = trace
        self._ids = ids
        self._namespace = namespace_of(draft.main)

    def locate(self, part_name: str, index: int, span: tuple[int, int] | None) -> Anchor | None:
        """``None`` only if the body has no paragraph that can take a comment."""
        anchor = self._locate(part_name, index, span) if self._main.paragraphs else None
        if anchor is None or self._takes_comments(anchor.paragraph_index):
            return anchor
        position = bisect_right(self._open_paragraphs, anchor.paragraph_index)
        if not self._open_paragraphs:
            return None
        is_after = position > 0
        element = self._trace.paragraphs.get(anchor.paragraph_index)
        control = None if element is None else text_only_control(element)
        kind = "the embedded document" if control is None else "the content control"
        stands_for = anchor.stands_for or f"{kind} {'below' if is_after else 'above'}"
        return Anchor(self._open_paragraphs[max(position - 1, 0)], stands_for=stands_for)

    def _locate(self, part_name: str, index: int, span: tuple[int, int] | None) -> Anchor:
        if part_name not in self._parts:
            host = max(self._embedded.get(part_name, 0), self._main.paragraphs[0].index)
            return self._in_body(host, "the embedded document")
        part = self._parts[part_name]
        outer = _outside_text_boxes(part, index)
        if part_name == MAIN_PART:
            if outer not in self._trace.paragraphs:
                return self._in_body(self._main.paragraphs[0].index, "another place")
            paragraph = part.paragraph(index)
            span = None if paragraph and paragraph.traits & Trait.NESTED else span  # its runs must not be cut
            return Anchor(index, span) if outer == index else Anchor(outer, stands_for="the text box")
        if part.kind in ("header", "footer"):
            first = self._section_starts.get(self._draft.files[part_name], self._main.paragraphs[0].index)
            return self._in_body(first, f"the {part.kind}")
        paragraph = part.paragraph(outer)
        note = part.kind.removesuffix("s")
        found = self._note_marks.get((note, paragraph.container.story.note_id if paragraph else None))
        if found is None:
            return self._in_body(self._main.paragraphs[0].index, f"one of the {part.kind}")
        anchor = self._in_body(found[0], f"this {note}")
        return anchor._replace(note_mark=found[1]) if anchor.paragraph_index == found[0] else anchor

    def mark(self, anchor: Anchor, comment_id: int, reference: Element) -> None:
        """Put the comment's range, and the run that refers to it, into the body."""
        paragraph = self._trace.paragraphs[anchor.paragraph_index]
        start = make(paragraph, "commentRangeStart", id=comment_id)
        end = make(paragraph, "commentRangeEnd", id=comment_id)
        edges = self._edges(anchor)
        if edges is None:
            paragraph.insert(after_properties(paragraph), start)
            paragraph.extend([end, reference])
            return
        _outermost_atom(self._run_at(edges[0], before=True)).addprevious(start)
        _outermost_atom(self._run_at(edges[1], before=False)).addnext(end)
        # Directly in the paragraph, so that rejecting somebody's insertion does not take the comment with it.
        top = end
        while name_of(top.getparent()) != "p":
            top = parent_of(top)
        top.addnext(reference)

    def _edges(self, anchor: Anchor) -> tuple[Element, Element] | None:
        """The first and last elements of the range. Fields are taken whole: updating one discards all in its result."""
        if anchor.note_mark is not None:
            return anchor.note_mark, anchor.note_mark
        if anchor.span is None:
            return None
        start, end = anchor.span
        covered = runs.cut(self._trace.segments.get(anchor.paragraph_index, []), start, end)
        first, last = (covered[0], covered[-1]) if covered else (None, None)
        fields = self._inline_fields.get(anchor.paragraph_index, [])
        for position in reversed(range(bisect_right(fields, end, key=_START))):  # inner fields before outer ones
            field = fields[position]
            is_exact = (field.start, field.end) == (start, end)
            if is_exact or field.start <= start < field.end:
                first = self._trace.fields[field].begin
            if is_exact or field.start < end <= field.end:
                last = self._trace.fields[field].end
            if field.end < start and (field.parent is None or field.parent.end_index != field.parent.paragraph_index):
                break
        return None if first is None or last is None else (first, last)

    def _run_at(self, element: Element, *, before: bool) -> Element:
        if name_of(element.getparent()) != "r":
            return element
        return (runs.split_before if before else runs.split_after)(element, self._ids)

    def _takes_comments(self, index: int) -> bool:
        paragraph, element = self._main.paragraph(index), self._trace.paragraphs.get(index)
        if element is None or (paragraph and paragraph.traits & Trait.EMBEDDED):
            return False
        return text_only_control(element) is None

    @cached_property
    def _open_paragraphs(self) -> list[int]:
        body = (each.index for each in self._main.paragraphs if each.container.story.anchor is None)
        return list(filter(self._takes_comments, body))

    def _in_body(self, index: int, stands_for: str) -> Anchor:
        return Anchor(_outside_text_boxes(self._main, index), stands_for=stands_for)

    @cached_property
    def _inline_fields(self) -> dict[int, list[Field]]:
        shown = (each for each in self._main.fields if each.shown and each.kind != "LINK")
        return by_key((each.paragraph_index, each) for each in shown if each.paragraph_index == each.end_index)

    @cached_property
    def _note_marks(self) -> dict[tuple[str, str | None], tuple[int, Element | None]]:
        """By kind and id of note, the paragraph that first refers to it and the mark there."""
        found: dict[tuple[str, str | None], tuple[int, Element | None]] = {}
        for mark in reversed(self._main.note_marks):
            note = mark.part.removesuffix("s")
            elements = self._trace.paragraphs[mark.paragraph_index].iter(f"{self._namespace}{note}Reference")
            element = next((item for item in elements if attribute(item, "id") == mark.note_id), None)
            found[note, mark.note_id] = mark.paragraph_index, element
        return found

    @cached_property
    def _section_starts(self) -> dict[str, int]:
        """By the file of a header or footer, the first paragraph of the first section that shows it."""
        namespace, draft = self._namespace, self._draft
        files = {link.id: link.target for link in draft.package.relationships(draft.main_file)}
        starts: dict[str, int] = {}

        def note_section(holder: Element | None, first: int) -> None:
            section = child(holder, "sectPr")
            for link in () if section is None else section.iterchildren("*"):
                starts.setdefault(files.get(link.get(f"{{{RELATIONSHIPS[namespace]}}}id", ""), ""), first)

        first = None
        for paragraph in self._main.paragraphs:
            first = paragraph.index if first is None else first
            properties = child(self._trace.paragraphs[paragraph.index], "pPr")
            if child(properties, "sectPr") is not None:
                note_section(properties, first)
                first = None
        note_section(child(draft.main, "body"), self._main.paragraphs[-1].index if first is None else first)
        return starts


def _outside_text_boxes(part: Part, index: int) -> int:
    """The paragraph itself, or the one that holds its text box."""
    while (paragraph := part.paragraph(index)) and (holder := paragraph.container.story.anchor) is not None:
        index = max(holder, 0)
        if index == paragraph.index:
            break
    return index


def _outermost_atom(element: Element) -> Element:
    """The element, or what holds it if that can hold no comment: a simple field, a ruby, a plain-text control."""
    atom, control = element, text_only_control(element)
    for holder in element.iterancestors():
        name = name_of(holder)
        if name == "p":
            break
        if name in ("fldSimple", "r") or holder is control:
            atom = holder
    return atom
