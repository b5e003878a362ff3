"""Definitions have no numbers, so their limbs repeat. A reader finds one by its term."""

from __future__ import annotations

import re

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings, same_row
from ooxml_numbering.structure.cues.shapes import LIMB, rank_of

_REACH = 60
_LONGEST_TERM = 60


def with_term(scope: str, paragraph: Paragraph, tree: ClauseTree, vocabulary: Vocabulary) -> str:
    """A scope's path, followed by the definition in which the paragraph lies, if any."""
    term = term_at(tree, paragraph, vocabulary)
    return ", ".join(filter(None, (scope, term and f"definition of “{term}”")))


def term_at(tree: ClauseTree, paragraph: Paragraph, vocabulary: Vocabulary) -> str:
    """The term of the unnumbered definition that this paragraph is, or is a limb of. Empty if there is none."""
    position = Surroundings(tree, vocabulary).position(paragraph)
    for line in reversed(tree.paragraphs[max(0, position - _REACH) : position + 1]):
        clause = tree.clause_at(line.index)
        in_row = same_row(line.container, paragraph.container)
        if (clause and rank_of(clause) != LIMB) or not (in_row or line.container is paragraph.container):
            break
        if clause is None and not prose.is_blank(line):
            term = _defined_term(line.text.strip().lstrip("["), vocabulary)
            if term or (not in_row and not starts_small(line.text)):
                return term
    return ""


def _defined_term(text: str, vocabulary: Vocabulary) -> str:
    """The words in quotation marks that open the text, or else those before "means"."""
    if closings := vocabulary.quotation_marks.get(text[:1]):
        end = re.compile(f"[{closings}]").search(text, 1, _LONGEST_TERM)
        return text[1 : end.start()].strip() if end else ""
    verb = vocabulary.finder("defines").search(text, 1, _LONGEST_TERM)
    term = text[: verb.start()].strip(" \t:") if verb else ""
    return term if term.istitle() or len(term.split()) < 3 else ""
