"""The facts about what stands in a gap: the missing numbers may be printed after all, or left out on purpose."""

from __future__ import annotations

import re

from ooxml_numbering.language.letter_case import bare, fold
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Trait
from ooxml_numbering.numbers.markers import respell
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.run_in import find_marker

_MOST_SOUGHT = 12
_PARAGRAPHS_SEARCHED = 200
_PARAGRAPHS_BEFORE_A_LIST = 6
_LETTER_I = 9
_COMMON_LETTERS = 5
"""Every Latin alphabet opens with the same few."""
# "1.[[6]/[5]].", "__.4", "[●].": a label still to be settled. "l." is the letter typed for the digit.
_UNSETTLED_LABEL = re.compile(r"\s*(?:(?:\d+\.)+\[|\[+[\d.]+\]?\s*/|(?:\d+\.)*(?:_+|\[[\s_●•*xX]*\])\.|l[.)]\s)")
_NUMBERS = re.compile(rf"(?:\d|{WORD_LETTER})+(?:\.\d+)*")
_ELISION = re.compile(r"\W*(?:…|\.\s?\.\s?\.|\*\s?\*\s?\*)\W*$")


def gap_facts(
    earlier: Clause | None, clause: Clause, first: int, last: int, surroundings: Surroundings
) -> dict[str, object]:
    """About the numbers from ``first`` to ``last``, which are missing before the clause."""
    tree, vocabulary = surroundings.tree, surroundings.vocabulary
    between = surroundings.between(earlier, clause)[-(_PARAGRAPHS_SEARCHED if earlier else _PARAGRAPHS_BEFORE_A_LIST) :]
    lines = [
        f"{paragraph.label.display}\t" if paragraph.label and paragraph.label.display else paragraph.text
        for paragraph in between
        if paragraph.index not in tree.contents
        and paragraph.index not in tree.quoted
        and tree.clause_at(paragraph.index) is None
    ]
    # An (i) inside limb (h) is far more often a numeral than the missing letter.
    lacks_i = first == _LETTER_I and clause.number.family.endswith("Letter")
    places = [*lines, earlier.text] if earlier and not lacks_i else lines
    sought = {first, last} if last - first > _MOST_SOUGHT else range(first, last + 1)
    numbers = [clause.number._replace(ordinal=value) for value in sought]
    is_typed = clause.origin == "typed"
    is_letter = is_typed and clause.number.family.endswith("Letter") and first > _COMMON_LETTERS
    before, closing = (respell(clause.marker, clause.number, value) for value in (max(first - 1, 1), last))
    reserved = [fold(line[:80]) for line in places if vocabulary.finder("reserved").search(line, 0, 80)]
    return {
        "printed_after_all": sum(bool(_UNSETTLED_LABEL.match(line)) for line in lines) > last - first
        or all(any(find_marker(line, clause, number, vocabulary) for line in places) for number in numbers),
        # "5-9 Reserved", whether or not its 5 was read as a clause
        "reserved": any(fold(closing) in _NUMBERS.findall(line) for line in reserved)
        or (is_typed and any(map(_ELISION.match, lines))),
        "alphabet": is_letter and is_alphabet_gap(before, clause.marker.core, vocabulary),
        "other_alphabet": is_letter and first == last and not vocabulary.recognised,
        "unread_label": first == last and any(_may_be_label(line, clause, closing) for line in lines),
        "hidden_numbers": any(paragraph.traits & Trait.HIDDEN and paragraph.label for paragraph in between),
        "ellipsis": clause.text.startswith(("…", "...")),
    }


def is_alphabet_gap(earlier: str, later: str, vocabulary: Vocabulary) -> bool:
    """Whether one letter follows the other in a way of lettering. I and O look like digits only as capitals."""
    left_out = chr(ord(later[0]) - 1)
    return vocabulary.letters_follow(earlier, later) and left_out not in "io"


def _may_be_label(line: str, clause: Clause, core: str) -> bool:
    """Whether a line opens with the missing number oddly spaced or punctuated."""
    opening, core = (" ".join(bare(text).split()) for text in (line[:60], core))
    opening = opening.lstrip("[(*# ")
    # A prefix and its last value, or a lone number with some punctuation.
    rest = opening.replace(" ", "").replace(",", ".").removeprefix(core.replace(" ", ""))
    is_marked = not rest.lstrip(".")[:1].isdigit() and (bool(clause.number.prefix) or rest.startswith(tuple("-–—.):/")))
    return len(rest) < len(opening.replace(" ", "")) and is_marked
