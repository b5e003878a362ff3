"""A document's structure, paragraph by paragraph and clause by clause."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Document
from ooxml_numbering.model.outline import Block, Note
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.view.blocks import in_block, with_inline_lists
from ooxml_numbering.view.clause_map import clause_pairs
from ooxml_numbering.view.clauses import Clause, ClauseView
from ooxml_numbering.view.glossary import Term, read_glossary
from ooxml_numbering.view.links import with_references
from ooxml_numbering.view.markdown import to_markdown
from ooxml_numbering.view.references import Reference, read_references


@dataclass(frozen=True)
class Outline:
    """The clauses, lists, prose and quotations of a document's main text."""

    blocks: list[Block]
    """One for each paragraph that shows a label or words, in reading order."""
    _view: ClassVar[ClauseView | None] = None  # no field, so that ``asdict`` gives plain values

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        """In reading order, the headings of schedules among them."""
        return tuple(self._view.shown.values()) if self._view else ()

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        """The footnotes and endnotes, in the order of their marks."""
        return tuple(_notes(self._view.analysis.document, self._view.blocks)) if self._view else ()

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        """Every reference within the document in reading order, typed or a field, with what it leads to."""
        return tuple(read_references(self._view)) if self._view else ()

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """Every definition in reading order, with the uses of its term."""
        return tuple(read_glossary(self._view.analysis, self._view.blocks)) if self._view else ()

    def find(self, citation: str) -> Clause | None:
        """The clause with this ``full_citation``, the one that these words would cite, or the only one so headed."""
        if not isinstance(citation, str):
            raise TypeError(f"A citation is a string such as '4.1(a)', not {type(citation).__name__}.")
        return self._view.find(citation) if self._view else None

    def clause_map(self) -> list[tuple[str, str]]:
        """Each clause's number and text in reading order, as ``detect_numbering_errors`` takes them."""
        return list(clause_pairs(self._view.blocks, self._view.analysis.tree)) if self._view else []

    def to_markdown(self, *, tables: bool = False, notes: bool = True) -> str:
        """The text as CommonMark that shows every label as it is printed, with GitHub's notes, and tables if asked."""
        view = self._view  # its blocks have indices that run on through embedded documents
        paragraphs = view.analysis.document.main.paragraphs if tables and view else ()
        return to_markdown(view.blocks if view else self.blocks, tables=paragraphs, notes=self.notes if notes else ())


def build_outline(analysis: Analysis) -> Outline:
    view, document = analysis.derived(ClauseView), analysis.document
    blocks = with_inline_lists(list(with_references(view.blocks, analysis)), analysis.markers)
    outline = Outline([_placed(block, document) if document.stretches else block for block in blocks])
    vars(outline)["_view"] = view
    return outline


def _placed(block: Block, merged: Document) -> Block:
    """The block with the indices by which users know the paragraphs of a document and of those embedded in it."""

    def public(index: int | None) -> int | None:
        return None if index is None else merged.place(index)[1]

    links = tuple(replace(link, target=public(link.target)) for link in block.links)
    part, index = merged.place(block.paragraph_index)
    return replace(block, part=part, paragraph_index=index, parent=public(block.parent), links=links)


def _notes(document: Document, blocks: Sequence[Block]) -> Iterator[Note]:
    lines = by_key(
        ((part.kind, each.container.story.note_id), line)
        for part in document.parts[1:]
        for each in part.paragraphs
        if (line := f"{(each.label and each.label.display) or ''} {each.text.strip()}".strip())
    )
    shown = {block.paragraph_index: block for block in blocks}
    for mark in (each for each in document.main.note_marks if each.label):
        index, text = mark.paragraph_index, "\n".join(lines.get((mark.part, mark.note_id), ()))
        block, citing = shown.get(index), document.main.paragraph(index)
        offset = in_block(mark.start, citing, block) if block and citing else 0
        yield Note("footnote" if mark.part == "footnotes" else "endnote", mark.label, text, index, offset)
