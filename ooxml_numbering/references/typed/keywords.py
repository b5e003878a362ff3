"""Find the words that can open a reference, without a search in each paragraph."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from operator import itemgetter

from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.document import Paragraph, Part

HAN_OPENER = "第"
CITING = ("citing", "citing_several")

_NO_LETTER = r"(?![^\W\d_])"
_LATIN_END = "\xff"
_FOLD = bytes(
    ord(sign.lower()) if sign.isalpha() and sign.lower() <= _LATIN_END else ord(sign if sign == "§" else " ")
    for sign in map(chr, range(256))
)
"""Lower case, with a space for all but letters. The search can then leap from one word to the next."""


_BLOCK = 4000  # paragraphs at a time, so that a long document is never copied whole


def joined_blocks(part: Part) -> Iterator[tuple[int, list[str], str]]:
    """For each block of paragraphs, the position of the first, their texts, and those texts as one."""
    for first in range(0, len(part.paragraphs), _BLOCK):
        texts = [paragraph.text for paragraph in part.paragraphs[first : first + _BLOCK]]
        yield first, texts, "\n".join(["", *texts, ""])


def keywords(part: Part, vocabulary: Vocabulary, lists: tuple[str, ...]) -> Iterator[tuple[Paragraph, int]]:
    """Each place at which a word such as "clause" starts, in reading order."""
    latin, others = _finders(vocabulary, lists)
    for first, texts, text in joined_blocks(part):
        offsets = {match.start() + 1 for match in latin.finditer(text.encode("latin-1", "replace").translate(_FOLD))}
        for sign, finder in others:
            if sign in text:
                offsets.update(match.start() for match in finder.finditer(text))
        starts = list(accumulate([len(each) + 1 for each in texts], initial=1)) if offsets else []
        for offset in sorted(offsets):
            position = bisect_right(starts, offset) - 1
            if 0 <= position < len(texts):  # a word of punctuation can match the line feeds around the block
                yield part.paragraphs[first + position], offset - starts[position]


@lru_cache(maxsize=16)
def _finders(
    vocabulary: Vocabulary, lists: tuple[str, ...]
) -> tuple[re.Pattern[bytes], list[tuple[str, re.Pattern[str]]]]:
    """A pattern for the Latin-1 words, and others, each with a sign that a text must hold for it to match."""
    words = frozenset().union(*(vocabulary[name] for name in lists))
    latin = {word for word in words if word and max(word) <= _LATIN_END}
    folded = {word.encode("latin-1").translate(_FOLD).decode("latin-1").strip() for word in latin}
    others = [(HAN_OPENER, re.compile(HAN_OPENER))]
    for first, group in groupby(sorted(word for word in words - latin if word and not is_han(word)), itemgetter(0)):
        rest = _branches(word[1:] for word in group)
        # A pattern that opens with one plain letter is searched for many times faster.
        others += [(sign, re.compile(rf"{re.escape(sign)}(?<!\w.)(?i:{rest})")) for sign in {first, first.upper()}]
    return re.compile(f" {_branches(sorted(folded))}".encode("latin-1")), others


def is_han(word: str) -> bool:
    return "\u3000" <= word[0] <= "\u9fff"


def _branches(words: Iterable[str]) -> str:
    """A pattern for any of these sorted words, in which they share their first letters."""
    branches = [
        re.escape(first) + _branches(word[1:] for word in group) if first else _NO_LETTER
        for first, group in groupby(words, lambda word: word[:1])
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
