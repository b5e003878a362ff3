"""The defined terms of a document, as ``outline.terms`` gives them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import MAIN_PART, Paragraph, position_of
from ooxml_numbering.model.outline import Block
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.structure.cues.prose import is_lead_in
from ooxml_numbering.terms.definitions import Definition
from ooxml_numbering.view.blocks import in_block

_UP_TO_SENTENCE = re.compile(r".*\w{3}[.;:]\s+(?=[^\W\d_a-z])", re.DOTALL)


@dataclass(frozen=True, slots=True)
class TermPlace:
    """Where a term stands."""

    text: str
    """As it reads there: ``Business Days``."""
    part: str
    paragraph_index: int
    start: int
    end: int
    """With ``start``, its slice of the text of its block, or of its paragraph in a note."""
    scope: str
    citation: str


@dataclass(frozen=True, slots=True)
class Term:
    """One definition. A term that is defined twice has two."""

    term: str
    definition: str
    """The words after the term, with their limbs; for a name in brackets, its sentence so far."""
    place: TermPlace
    uses: tuple[TermPlace, ...]


def read_glossary(analysis: Analysis, blocks: Sequence[Block]) -> Iterator[Term]:
    shown, terms = {(MAIN_PART, block.paragraph_index): block for block in blocks}, analysis.terms

    def place(paragraph: Paragraph, span: tuple[int, int]) -> TermPlace:
        start, end = (in_block(each, paragraph, shown.get((paragraph.part, paragraph.index))) for each in span)
        known_as = analysis.document.place(paragraph.index, paragraph.part)
        clause = citing_place(analysis.tree, paragraph.part, paragraph.index)
        return TermPlace(paragraph.text[slice(*span)], *known_as, start, end, *clause)

    for each in (each for paragraph in terms.paragraphs for each in analysis.definitions.of(paragraph)):
        if each.way != "mentioned" and analysis.definitions.are_read:
            uses = tuple(place(*use) for use in terms.uses_under(each))
            yield Term(each.term, _words(analysis, each), place(each.paragraph, each.span), uses)


def _words(analysis: Analysis, definition: Definition) -> str:
    paragraph, tree, lines = definition.paragraph, analysis.tree, [definition.meaning]
    if not definition.meaning:
        (start, end), labels = definition.span, tree.clauses_in(paragraph.index) if paragraph.part == MAIN_PART else ()
        opening = max((each.end for each in labels if each.end <= start), default=0)
        earlier = _UP_TO_SENTENCE.match(paragraph.text, opening, start)
        return paragraph.text[earlier.end() if earlier else opening : paragraph.text.find(")", end) + 1 or None].strip()
    has_limbs = is_lead_in(definition.meaning) and paragraph.part == MAIN_PART
    for below in tree.paragraphs[position_of(tree.paragraphs, paragraph.index + 1) :] if has_limbs else ():
        limb = tree.clause_at(below.index)
        if limb and ")" in limb.marker.brackets and not any(each.is_entry for each in analysis.definitions.of(below)):
            lines.append(f"{limb.label} {limb.text}")
        elif below.text.strip() not in ("", definition.meaning):
            break
    return "\n".join(lines)
