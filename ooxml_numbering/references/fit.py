"""How well the words around a reference fit a clause, whatever number the reference shows.

The measure is the cosine of TF-IDF vectors, with weights learnt from the document itself, so it needs no word list.
One score says little: compare those of two clauses, or sum the differences over several references.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from math import log, sqrt
from unicodedata import east_asian_width

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Paragraph, position_of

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
    return [stem for word in words for stem in (_pairs(word) if east_asian_width(word[-1]) == "W" else (word[:_STEM],))]


def _pairs(word: str) -> Iterator[str]:
    return map(str.__add__, word, word[1:])


class Fit:
    """Scores references against the clauses of one tree. Nothing is computed before it is asked for."""

    def __init__(self, tree: ClauseTree) -> None:
        self._tree = tree
        self._passages: dict[Clause, list[Paragraph]] = {}
        self._clauses: dict[tuple[Clause, Paragraph | None], _Vector] = {}
        self._contexts: dict[tuple[Paragraph, tuple[int, int]], _Vector] = {}

    def sentence(self, paragraph: Paragraph, span: tuple[int, int], clause: Clause) -> float:
        """From 0 to 1, how like the clause are the words around this span of the paragraph's text."""
        if (paragraph, span) not in self._contexts:
            around = paragraph.text[max(0, span[0] - _REACH) : span[1] + _REACH]
            self._contexts[paragraph, span] = self._vector(stems(around))
        words = self._clause_vector(clause, paragraph)
        return sum(weight * words.get(stem, 0) for stem, weight in self._contexts[paragraph, span].items())

    def _clause_vector(self, clause: Clause, citing: Paragraph) -> _Vector:
        """The citing paragraph is left out, since it would fit itself."""
        left_out = citing if citing in self._passage(clause) else None
        if (clause, left_out) not in self._clauses:
            text = " ".join(self._texts(clause, left_out))[:_CLAUSE_LENGTH]
            self._clauses[clause, left_out] = self._vector(stems(text) + stems(text[:_OPENING]) * _OPENING_WEIGHT)
        return self._clauses[clause, left_out]

    def _texts(self, clause: Clause, left_out: Paragraph | None) -> Iterator[str]:
        for paragraph in self._passage(clause):
            if paragraph is not left_out:
                yield paragraph.text[clause.end if paragraph is clause.paragraph else 0 :][:_CLAUSE_LENGTH]

    def _passage(self, clause: Clause) -> list[Paragraph]:
        """The clause's paragraph and the first of those that lie under it."""
        if clause not in self._passages:
            paragraphs = self._tree.paragraphs
            start = position_of(paragraphs, clause.paragraph.index)
            passage = self._passages[clause] = [clause.paragraph]
            for paragraph in paragraphs[start + 1 : start + _MOST_PARAGRAPHS]:
                other = self._tree.clause_at(paragraph.index)
                if other is not None and clause not in other.lineage():
                    break
                passage.append(paragraph)
        return self._passages[clause]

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
