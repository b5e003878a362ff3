"""A clause's heading, whether it has a paragraph to itself or is run in with the first sentence."""

from __future__ import annotations

import re
from typing import NamedTuple

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.language.punctuation import COLONS, DASHES, marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Paragraph, Trait, position_of
from ooxml_numbering.structure.cues import prose

_AROUND = " \t\n\xa0[]" + marks(".:") + DASHES
_ENDS = marks(".:", unspaced=True) + "\t\n"
# The stop of an initial ends no heading. A pattern that opens with one class is searched for faster.
_RUN_IN_END = re.compile(rf"[.: {_ENDS}](?:(?<= )[{DASHES}] |(?<=[^\s.]{{2}}[.:])(?=[\s\]]|$)|(?<=[{_ENDS}]))")
_CAPTION = re.compile(r"\s*[(（【]([^()（）【】]{1,60})[)）】]")
_LONGEST_STOPPED_HEADING = 6  # words, as in "Term and Termination."
_LONGEST_IN_TITLE_CASE = 14
_LONGEST_IN_BOLD = 8
_LONGEST_PLAIN = 2
_LETTERS_A_WORD = 12  # for scripts with no spaces
_LONGEST_MINOR_WORD = 3
_LONGEST_ITEM = 4  # letters, as in (viii)
_NEXT_LINES = 3


def is_title(text: str) -> bool:
    """Whether the words are a title, which may end in a full stop if no long word starts with a small letter."""
    if not text.endswith("."):
        return prose.reads_as_title(text) and ";" not in text
    words = text.split(None, _LONGEST_STOPPED_HEADING)
    return len(words) <= _LONGEST_STOPPED_HEADING and not any(
        starts_small(word) and len(word) > _LONGEST_MINOR_WORD for word in words
    )


class FirstWords(NamedTuple):
    """A clause's first words, up to a stop. They may be its heading."""

    words: str
    stop: str
    is_all: bool
    """Whether no words follow in the paragraph."""
    paragraph: Paragraph


def opening_of(clause: Clause, tree: ClauseTree, vocabulary: Vocabulary) -> FirstWords:
    paragraph, text = clause.paragraph, clause.text.lstrip(_AROUND)
    caption = _CAPTION.match(text)
    if not (caption or vocabulary.spaced) and clause.marker.word:  # （目的） stands above 第3条, or after it
        position = position_of(tree.paragraphs, paragraph.index)
        caption = _CAPTION.fullmatch(tree.paragraphs[position - 1].text.rstrip()) if position else None
    if caption and (len(caption[1]) > _LONGEST_ITEM or not caption[1].isascii()):
        return FirstWords(caption[1], "", True, paragraph)
    following = None if text else _following(paragraph, tree)
    if following and not tree.clause_at(following.index):  # the words are on the next line, or in the next cell
        paragraph, text = following, following.text.strip()
    end = _RUN_IN_END.search(text, 0, prose.LONGEST_TITLE)
    words = " ".join(text[: end.start() if end else 2 * prose.LONGEST_TITLE].split()).strip(_AROUND)
    return FirstWords(words, end[0] if end else "", not (end and text[end.end() :].strip(_AROUND)), paragraph)


def heading_of(clause: Clause, tree: ClauseTree, vocabulary: Vocabulary) -> str:
    """The heading as printed, without the punctuation around it. Empty for a clause that has none."""
    words, stop, is_all, paragraph = opening_of(clause, tree, vocabulary)
    if not prose.reads_as_title(words) or ";" in words:
        return ""
    if is_all:
        if paragraph.traits & Trait.RUN_IN:  # a style separator is made for headings
            return words
        # A name in a list reads as a title too, but it heads nothing.
        following = _following(clause.paragraph, tree)
        below = tree.clause_at(following.index) if following else None
        if clause.parent and (following is None or (below and clause not in below.lineage())):
            return ""
        if not stop:
            return words
    return words if _is_marked_out(words, stop, paragraph, tree, vocabulary) else ""


def _is_marked_out(opening: str, stop: str, paragraph: Paragraph, tree: ClauseTree, vocabulary: Vocabulary) -> bool:
    """Whether words that end in a stop are a heading and no sentence: by their capitals, brevity or bold type."""
    words = opening.split()
    if words[-1].casefold() + stop in vocabulary["abbreviation"]:
        return False
    count = max(len(words), len(opening) // _LETTERS_A_WORD)
    if _is_in_title_case(words):
        return count <= _LONGEST_IN_TITLE_CASE
    if count <= _LONGEST_PLAIN and stop not in COLONS:
        return True
    is_defined_term = opening[0] in vocabulary.quotation_marks
    return count <= _LONGEST_IN_BOLD and not is_defined_term and tree.profile.look(paragraph).opens_bold


def _is_in_title_case(words: list[str]) -> bool:
    """Short words may be small, as in "Rights of the Parties", and a longer one among more capitals."""
    small = [len(word) for word in words if starts_small(word)]
    longest = _LONGEST_MINOR_WORD + (2 * len(small) < len(words))
    return starts_small(words[0]) is False and not starts_small(words[-1]) and max(small, default=0) <= longest


def _following(paragraph: Paragraph, tree: ClauseTree) -> Paragraph | None:
    start = position_of(tree.paragraphs, paragraph.index + 1)
    return next((each for each in tree.paragraphs[start : start + _NEXT_LINES] if not prose.is_blank(each)), None)
