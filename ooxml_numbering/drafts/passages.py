"""The pieces of a draft that are matched one by one: its clauses' own words, and its other paragraphs."""

from __future__ import annotations

from dataclasses import dataclass

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.references.lookups import by_key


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
    clauses = iter(tree.clauses)
    clause = next(clauses, None)
    found = []
    for part in analysis.document.parts:
        left_out = tree.contents if part.name == MAIN_PART else ()
        for paragraph in part.paragraphs if part.kind not in ("header", "footer") else ():
            text = paragraph.text
            own = clause if clause is not None and clause.paragraph is paragraph else None
            end = len(text) if own is None else own.start if own.inside else 0
            if end and (words := text[:end].strip()) and paragraph.index not in left_out:
                found.append(Passage(paragraph, None, 0, end, words))
            while own is not None:
                clause = next(clauses, None)
                following = clause if clause is not None and clause.paragraph is paragraph else None
                end = following.start if following else len(text)
                found.append(Passage(paragraph, own, own.end, end, text[own.end : end].strip()))
                own = following
    return found


def passages_by_place(analysis: Analysis) -> dict[tuple[str, int], list[Passage]]:
    """By the name of its part and its index, the passages of each paragraph."""
    return by_key(((each.paragraph.part, each.paragraph.index), each) for each in analysis.derived(passages))
