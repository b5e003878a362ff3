"""The pieces of a draft that are matched one by one: its clauses' own words, and its other paragraphs."""

from __future__ import annotations

from dataclasses import dataclass

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph


@dataclass(slots=True, eq=False)
class Passage:
    """A paragraph, or one clause's share of a paragraph that holds several."""

    paragraph: Paragraph
    clause: Clause | None
    start: int
    end: int
    text: str
    """Without its label, so that typed and automatic numbers are alike."""


def passages(analysis: Analysis) -> list[Passage]:
    """In reading order, the notes after the main text. Contents pages only echo the headings, and are left out."""
    tree = analysis.tree
    opened: dict[Paragraph, list[Clause]] = {}
    for clause in tree.clauses:
        opened.setdefault(clause.paragraph, []).append(clause)
    found = []
    for part in analysis.document.parts:
        if part.kind in ("header", "footer"):
            continue
        left_out = tree.contents if part.name == MAIN_PART else ()
        for paragraph in part.paragraphs:
            text = paragraph.text
            if clauses := opened.get(paragraph):
                if clauses[0].inside:
                    found.append(Passage(paragraph, None, 0, clauses[0].start, text[: clauses[0].start].strip()))
                ends = [clause.start for clause in clauses[1:]] + [len(text)]
                for clause, end in zip(clauses, ends, strict=True):
                    found.append(Passage(paragraph, clause, clause.end, end, text[clause.end : end].strip()))
            elif (words := text.strip()) and paragraph.index not in left_out:
                found.append(Passage(paragraph, None, 0, len(text), words))
    return found


def passages_by_place(analysis: Analysis) -> dict[tuple[str, int], list[Passage]]:
    """By the name of its part and its index, the passages of each paragraph."""
    placed: dict[tuple[str, int], list[Passage]] = {}
    for passage in analysis.derived(passages):
        placed.setdefault((passage.paragraph.part, passage.paragraph.index), []).append(passage)
    return placed
