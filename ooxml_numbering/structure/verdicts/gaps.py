"""Gaps that are no fault: the missing numbers are printed after all, or a convention leaves them out."""

from __future__ import annotations

import re

from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.numbers.markers import respell
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.run_in import find_marker

_MOST_SOUGHT = 12
_PARAGRAPHS_SEARCHED = 40
_PARAGRAPHS_BEFORE_A_LIST = 6
_ITALIAN_GAPS = ((10, 11), (23, 25))  # j and k; w, x and y
_DIGIT_LIKE_CAPITALS = ((9, 9), (15, 15))  # I and O
# "1.[[6]/[5]].", "__.4", "[●].": a label still to be settled. "l." is the letter typed for the digit.
_UNSETTLED_LABEL = re.compile(r"\s*(?:(?:\d+\.)+\[|\[+[\d.]+\]?\s*/|(?:\d+\.)*(?:_+|\[[\s_●•*xX]*\])\.|l[.)]\s)")
_ELISION = re.compile(r"\W*(?:…|\.\s?\.\s?\.|\*\s?\*\s?\*)\W*$")


def is_left_out_by_convention(clause: Clause, first: int, last: int) -> bool:
    family = clause.number.family
    if clause.origin != "typed" or not family.endswith("Letter"):
        return False
    return (first, last) in _ITALIAN_GAPS or (family == "upperLetter" and (first, last) in _DIGIT_LIKE_CAPITALS)


class GapReader:
    def __init__(self, tree: ClauseTree, surroundings: Surroundings, vocabulary: Vocabulary) -> None:
        self._tree = tree
        self._surroundings = surroundings
        self._reserved = vocabulary["reserved"]

    def is_filled(self, earlier: Clause | None, clause: Clause, first: int, last: int) -> bool:
        """Whether the numbers missing before a clause stand in a form or a place that was not read as a clause."""
        lines = self._lines_between(earlier, clause)
        if sum(bool(_UNSETTLED_LABEL.match(line)) for line in lines) > last - first:
            return True
        if clause.origin == "typed" and any(_ELISION.match(line[:20]) for line in lines if len(line) <= 20):
            return True
        if earlier:
            lines.append(earlier.paragraph.text[earlier.end :])
        sought = {first, last} if last - first > _MOST_SOUGHT else set(range(first, last + 1))
        numbers = [clause.number._replace(ordinal=value) for value in sought]
        if all(any(find_marker(line, clause, number) for line in lines) for number in numbers):
            return True
        # "5-9 Reserved", whether or not its 5 was read as a clause
        closing = re.compile(rf"(?<![\w.]){re.escape(respell(clause.marker, clause.number, last).lower())}\b")
        heads = (line[:80].lower() for line in lines)
        return any(closing.search(head) and any(word in head for word in self._reserved) for head in heads)

    def _lines_between(self, earlier: Clause | None, clause: Clause) -> list[str]:
        reach = _PARAGRAPHS_SEARCHED if earlier else _PARAGRAPHS_BEFORE_A_LIST
        tree = self._tree
        return [
            f"{paragraph.label.display}\t" if paragraph.label and paragraph.label.display else paragraph.text
            for paragraph in self._surroundings.between(earlier, clause)[-reach:]
            if paragraph.index not in tree.contents
            and paragraph.index not in tree.quoted
            and tree.clause_at(paragraph.index) is None
        ]
