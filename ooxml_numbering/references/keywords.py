"""Find the words that can open a reference, with one pass over all the text of a part."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from operator import itemgetter

from ooxml_numbering.model.document import Paragraph, Part
from ooxml_numbering.vocabulary import Vocabulary

HAN_OPENER = "第"

_NO_LETTER = r"(?![^\W\d_])"
_LATIN_END = "\xff"
_FOLD = bytes(
    ord(sign.lower()) if sign.isalpha() and sign.lower() <= _LATIN_END else ord(sign if sign == "§" else " ")
    for sign in map(chr, range(256))
)
"""Lower case, with a space for all but letters. The search can then leap from one word to the next."""


class PartText:
    """The paragraphs of a part as one text, which is much quicker to search than each in turn."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self._texts = [paragraph.text for paragraph in part.paragraphs]
        self.text = "\n" + "\n".join(self._texts) + "\n"

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate([len(text) + 1 for text in self._texts], initial=1))

    def locate(self, offset: int) -> tuple[Paragraph, int]:
        """The paragraph at this offset of the whole text, and the offset within it."""
        position = bisect_right(self._starts, offset) - 1
        return self.part.paragraphs[position], offset - self._starts[position]

    def keywords(self, vocabulary: Vocabulary) -> Iterator[tuple[Paragraph, int]]:
        """Each place at which a word such as "clause" starts, in reading order."""
        latin, others = _finders(vocabulary)
        folded = self.text.encode("latin-1", "replace").translate(_FOLD)
        offsets = [match.start() + 1 for match in latin.finditer(folded)]
        for sign, finder in others:
            if sign in self.text:
                offsets += [match.start() for match in finder.finditer(self.text)]
        return map(self.locate, sorted(set(offsets)))


@lru_cache(maxsize=16)
def _finders(vocabulary: Vocabulary) -> tuple[re.Pattern[bytes], list[tuple[str, re.Pattern[str]]]]:
    """A pattern for the Latin-1 words, and others, each with a sign that a text must hold for it to match."""
    words = vocabulary["citing"] | vocabulary["citing_several"]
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
