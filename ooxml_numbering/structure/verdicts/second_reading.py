"""Read the text before a break again, loosely, for anything that would make the number right after all."""

from __future__ import annotations

import re
from math import ceil

from ooxml_numbering.language.letter_case import bare, fold, starts_small
from ooxml_numbering.language.punctuation import FULL_STOPS, SEMICOLONS
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import BY_INDEX, Trait
from ooxml_numbering.numbers.markers import respell, visible
from ooxml_numbering.numbers.sequence import Break
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.run_in import find_marker, loosely, spell_like
from ooxml_numbering.structure.cues.shapes import LIMB, is_first, rank_of

_MOST_SOUGHT = 12
_PARAGRAPHS_BEFORE_A_LIST = 6
_COMMON_LETTERS = 5
"""Every Latin alphabet opens with the same few."""
_TAG = r"(?:\$?\{+[^{}%#/^]+\}+|<<[^<>]+>>|«\w+»)"
# "1.[[6]/[5]].", "__.4", "[●].", "{{n}}.": a label still to be settled. "l." is the letter typed for the digit.
_UNSETTLED_LABEL = re.compile(
    rf"\s*(?:(?:\d+\.)+\[|\[+[\d.]+\]?\s*/|(?:\d+\.)*(?:_+|\[[\s_●•*xX]*\]|{_TAG})[.)]|l[.)]\s)"
)
_PLACEHOLDER = re.compile(rf"\s*{_TAG}\s*$")
_ELISION = re.compile(r"\W*(?:…|\.\s?\.\s?\.|\*\s?\*\s?\*)\W*$")
_NUMBERS = re.compile(rf"(?:\d|{WORD_LETTER})+(?:\.\d+)*")
_OPENERS = ' \t\xa0\u3000[(（*#"“„«'
_ENDS_NUMBER = re.compile(r"(?!\.?\d)(?:(?<=\d)|\b)")
_CLOSES_LABEL = re.compile(r" ?[-–—.):/）．、\t](?!\d)")


class Gap:
    """The text from the label of an earlier clause up to that of the clause at which a break shows."""

    def __init__(self, earlier: Clause | None, clause: Clause, surroundings: Surroundings) -> None:
        self._clause, self._vocabulary, tree = clause, surroundings.vocabulary, surroundings.tree
        self._between = surroundings.between(earlier, clause)[0 if earlier else -_PARAGRAPHS_BEFORE_A_LIST :]
        boxes = range(earlier.paragraph.index if earlier else 0, clause.paragraph.index)
        self._lines: list[str] = []
        """The lines in which no label was read: prose, text boxes, and quotations unless they quote whole articles."""
        self._clause_texts = [earlier.text] if earlier else []
        for paragraph in sorted(
            [*self._between, *(box for box in tree.text_boxes if box.index in boxes)], key=BY_INDEX
        ):
            text, label, quoted = visible(paragraph.text), paragraph.label, tree.quoted.get(paragraph.index)
            if paragraph is not clause.paragraph and (other := tree.clause_at(paragraph.index)):
                self._clause_texts.append(other.text)
            elif (text.strip() or label) and not (quoted and "quoted_heading" in quoted.facts):
                self._lines += (f"{label.display}\t{text}" if label and label.display else text).split("\n")

    def explains(self, item: Break) -> dict[str, object]:
        """The reasons against a break that the gap shows."""
        if item.last_missing is not None:
            return self.lacking(item.expected, item.last_missing)
        clause, number = self._clause, self._clause.number
        outer = list(clause.lineage())[1:]
        if item.wrong_prefix:  # the parent that it names
            is_printed = bool(outer) and self._prints(outer[0], int(number.prefix[-1]))
        elif is_first(number):  # a new parent
            is_printed = any(self._prints(each, int(each.number.ordinal) + 1) for each in outer)
        else:  # a list of its own
            is_printed = self._prints(clause, ceil(number.ordinal) - 1)
        return {"printed_after_all": is_printed, "new_scope": is_first(number) and self._names_scope()}

    def lacking(self, first: int, last: int) -> dict[str, object]:
        """The reasons against a gap from ``first`` to ``last``."""
        clause, lines, vocabulary = self._clause, self._lines, self._vocabulary
        sought = {first, last} if last - first > _MOST_SOUGHT else range(first, last + 1)
        is_typed = clause.origin == "typed"
        is_letter = is_typed and clause.number.family.endswith("Letter") and first > _COMMON_LETTERS
        before, closing = (respell(clause.marker, clause.number, value) for value in (max(first - 1, 1), last))
        *_, above = "", *self._clause_texts[-1:], *lines[:-1]  # after a colon or a heading, a tag stands for a value
        openings = (fold(text[:80]) for text in (*lines, *self._clause_texts[:1]))
        return {
            "printed_after_all": sum(bool(_UNSETTLED_LABEL.match(line)) for line in lines) > last - first
            or all(self._prints(clause, value, range(first, last + 1)) for value in sought),
            "placeholder": is_typed
            and bool(lines)
            and _PLACEHOLDER.match(lines[-1])
            and above.rstrip().endswith((*FULL_STOPS, *SEMICOLONS)),
            # "5-9 Reserved", whether or not its 5 was read as a clause
            "reserved": any(
                vocabulary.finder("reserved").search(text) and fold(closing) in _NUMBERS.findall(text)
                for text in openings
            ),
            "alphabet": is_letter and is_alphabet_gap(before, clause.marker.core, vocabulary),
            "other_alphabet": is_letter and first == last and not vocabulary.recognised,
            "hidden_numbers": any(paragraph.traits & Trait.HIDDEN and paragraph.label for paragraph in self._between),
            "ellipsis": clause.text.startswith(("…", "...")) or (is_typed and any(map(_ELISION.match, lines))),
        }

    def _prints(self, like: Clause, ordinal: int, missing: range | None = None) -> bool:
        """Whether the sibling of ``like`` with this value stands here, spelled oddly or in mid-paragraph."""
        core = respell(like.marker, like.number, ordinal)
        if any(_opens_with(line, like, core) for line in self._lines):
            return True
        # The (b) of "(a) rent and (b) tax" is in a list of its own, and so is the numeral in "(i) rent and (ii) tax".
        around = (missing.start - 1, missing.stop) if missing else (ordinal - 1, ordinal + 1)
        neighbours = [spell_like(like, like.number, value) for value in around if value and rank_of(like) == LIMB]
        label = spell_like(like, like.number, ordinal)
        neighbours += [label.replace(core, "ii")] * (core == "i" and ordinal > 1)
        return any(
            find_marker(text, label, self._vocabulary)
            and not any(find_marker(text, other, self._vocabulary) for other in neighbours)
            for text in (*self._lines, *self._clause_texts)
        )

    def _names_scope(self) -> bool:
        """Whether a line may head a schedule or a part, though it is too long for that or stands in a table."""
        names = self._vocabulary.finder("schedule", "part").search
        return any(
            names(" ".join(line.split(None, 2)[:2])) and not (prose.ends_sentence(line) or starts_small(line))
            for line in self._lines
        )


def _opens_with(line: str, like: Clause, core: str) -> bool:
    """Whether a line opens with the number, whatever its word or punctuation: "3 , 1 Fees", "ARTlCLE 3", "c/ rent"."""
    opening = bare(line[:80]).lstrip(_OPENERS).replace(",", ".")
    after_word = opening.split(None, 1)[1:] if like.marker.word and prose.reads_as_title(line[:80]) else []
    ends = _ENDS_NUMBER if like.marker.word or like.number.prefix else _CLOSES_LABEL
    return any(
        (match := loosely(bare(core)).match(text)) and ends.match(text, match.end()) for text in (opening, *after_word)
    )


def is_alphabet_gap(earlier: str, later: str, vocabulary: Vocabulary) -> bool:
    """Whether one letter follows the other in a way of lettering. I and O look like digits only as capitals."""
    left_out = chr(ord(later[0]) - 1)
    return vocabulary.letters_follow(earlier, later) and left_out not in "io"
