"""How well the words around a reference fit a clause, whatever number the reference shows.

The measure is the cosine of TF-IDF vectors, with weights learnt from the document itself, so it needs no word list.
One score says little: compare those of two clauses, or sum the differences over several references.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, takewhile
from math import log, sqrt
from unicodedata import east_asian_width

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Paragraph, position_of
from ooxml_numbering.references.lookups import remembered

_WORD = re.compile(r"[^\W\d_]{2,}")
_STEM = 6  # letters: enough to tell words apart, and few enough that most endings fall away
_ASCII_STEM = re.compile(rf"([a-z]{{2,{_STEM}}})[a-z]*")
_REACH = 150  # characters on each side of a reference
_OPENING = 60  # characters of a clause that are, or stand for, its heading
_OPENING_WEIGHT = 2
_CLAUSE_LENGTH = 1500
_MOST_PARAGRAPHS = 40
_SAMPLE = 800  # paragraphs from which the rarity of words is learnt

_Vector = dict[str, float]


def stems(text: str) -> list[str]:
    """The words of a text without their case and endings. A script with no spaces gives each pair of signs."""
    if text.isascii():
        return _ASCII_STEM.findall(text.lower())
    words = _WORD.findall(text.casefold())
    parts = (
        map(str.__add__, word, word[1:]) if east_asian_width(word[-1]) == "W" else [word[:_STEM]] for word in words
    )
    return list(chain.from_iterable(parts))


class Fit:
    """Scores references against the clauses of one tree. Nothing is computed before it is asked for."""

    def __init__(self, tree: ClauseTree) -> None:
        self._tree = tree

    def sentence(self, paragraph: Paragraph, span: tuple[int, int], clause: Clause) -> float:
        """From 0 to 1, how like the clause are the words around this span of the paragraph's text."""
        words = self._clause_vector(clause, paragraph if paragraph in self._passage(clause) else None)
        return sum(weight * words.get(stem, 0) for stem, weight in self._context(paragraph, span).items())

    @remembered
    def _context(self, paragraph: Paragraph, span: tuple[int, int]) -> _Vector:
        return self._vector(stems(paragraph.text[max(0, span[0] - _REACH) : span[1] + _REACH]))

    @remembered
    def _clause_vector(self, clause: Clause, citing: Paragraph | None) -> _Vector:
        """The citing paragraph is left out, since it would fit itself."""
        own = (each for each in self._passage(clause) if each is not citing)
        texts = (each.text[clause.end if each is clause.paragraph else 0 :][:_CLAUSE_LENGTH] for each in own)
        text = " ".join(texts)[:_CLAUSE_LENGTH]
        return self._vector(stems(text) + stems(text[:_OPENING]) * _OPENING_WEIGHT)

    @remembered
    def _passage(self, clause: Clause) -> list[Paragraph]:
        """The clause's paragraph and the first of those that lie under it."""
        tree, start = self._tree, position_of(self._tree.paragraphs, clause.paragraph.index)
        below = tree.paragraphs[start + 1 : start + _MOST_PARAGRAPHS]
        return [
            clause.paragraph,
            *takewhile(lambda each: clause in (tree.clause_at(each.index) or clause).lineage(), below),
        ]

    def _vector(self, words: Iterable[str]) -> _Vector:
        holders, total = self._spread
        weights = {stem: (1 + log(count)) * log(total / (holders[stem] or 1)) for stem, count in Counter(words).items()}
        length = sqrt(sum(weight * weight for weight in weights.values())) or 1
        return {stem: weight / length for stem, weight in weights.items()}

    @cached_property
    def _spread(self) -> tuple[Counter[str], int]:
        """How many paragraphs hold each stem, and a number greater than any of those counts."""
        texts = [paragraph.text for paragraph in self._tree.paragraphs if paragraph.text]
        sample = texts[:: len(texts) // _SAMPLE + 1]
        return Counter(chain.from_iterable(set(stems(text[:_CLAUSE_LENGTH])) for text in sample)), len(sample) + 1
