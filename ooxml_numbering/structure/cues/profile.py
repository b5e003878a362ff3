"""Learn what is usual in a document, so that a place can be judged against it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, Profile
from ooxml_numbering.model.document import Look, Paragraph
from ooxml_numbering.structure.cues.prose import LONGEST_TITLE
from ooxml_numbering.structure.cues.shapes import shape_of

_SAMPLES = 5


def learn_profile(
    paragraphs: list[Paragraph], candidates: list[Clause], look: Callable[[Paragraph], Look], vocabulary: Vocabulary
) -> Profile:
    openings = Counter([shape_of(each.marker, each.number) for each in candidates if each.number.ordinal == 1])
    parts = vocabulary["part"]
    firsts = [
        first.number.ordinal == 1
        for heading, first in pairwise(candidates)
        if heading.role == "heading" and first.role == "clause" and heading.marker.word not in parts
    ]
    return Profile(look, cache(partial(_body_look, paragraphs, look)), openings, sum(firsts), firsts.count(False))


def _body_look(paragraphs: list[Paragraph], look: Callable[[Paragraph], Look]) -> Look:
    ordinary = [paragraph for paragraph in paragraphs if len(paragraph.text) > LONGEST_TITLE] or paragraphs
    looks = sorted(map(look, ordinary[:: len(ordinary) // _SAMPLES + 1]))
    return looks[len(looks) // 2]
