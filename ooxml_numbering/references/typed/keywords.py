"""Find the words that can open a reference, without a search in each paragraph."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from operator import itemgetter

from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.model.document import Paragraph, Part

_LATIN_END = "\xff"
_FOLD = bytes(
    ord(sign.lower() if sign == "§" or (sign.isalpha() and sign.lower() <= _LATIN_END) else " 0"[sign.isdecimal()])
    for sign in map(chr, range(256))
)
"""Lower case, with 0 for a digit and a space for all else. The search can then leap from one word to the next."""
_WORD_END, _DIGIT = "\0", "\1"
_FOLLOWING = {_WORD_END: "(?=[ 0])", _DIGIT: "(?= {0,3}0)"}
_DIGITS = re.compile(rb"0(?<= 0)(?!00)")  # which leads to a bare number twice as fast as a search for that does
_BARE_NUMBER = re.compile(r"(?<![^\s\[(])[1-9]\d?(?:\.\d|\.? ?\(|[,;]| [^\W\d]{2,6}\b)")
_BARE_LIMB = re.compile(r"\((?<=[^\W\d] \()(?=[a-z]{1,4}\))")
_BLOCK = 4000  # paragraphs at a time, so that a long document is never copied whole


def keywords(part: Part, words: frozenset[str], *, numbers: bool) -> Iterator[tuple[Paragraph, int]]:
    """Each place at which one of these words may start, or with ``numbers`` a bare one, in reading order."""
    latin, others = _finders(words)
    for first in range(0, len(part.paragraphs), _BLOCK):
        texts = [paragraph.text for paragraph in part.paragraphs[first : first + _BLOCK]]
        text = "\n".join(["", *texts, ""])
        folded = text.encode("latin-1", "replace").translate(_FOLD)
        offsets = {match.start() + 1 for match in latin.finditer(folded)}
        for sign, finder in others:
            if sign in text:
                offsets.update(map(re.Match.start, re.finditer(finder, text)))
        if numbers:
            offsets.update([at for match in _DIGITS.finditer(folded) if _BARE_NUMBER.match(text, at := match.start())])
            offsets.update(map(re.Match.start, _BARE_LIMB.finditer(text)))
        starts = list(accumulate([len(each) + 1 for each in texts], initial=1)) if offsets else []
        for offset in sorted(offsets):
            position = bisect_right(starts, offset) - 1
            yield part.paragraphs[first + position], offset - starts[position]


@lru_cache(maxsize=64)
def _finders(words: frozenset[str]) -> tuple[re.Pattern[bytes], list[tuple[str, str]]]:
    """A pattern for the Latin-1 words, and others, each with a sign that a text must hold for it to match."""
    folds = {word: word.encode("latin-1").translate(_FOLD).strip() for word in words if max(word) <= _LATIN_END}
    latin = {word: folded.decode("latin-1") for word, folded in folds.items() if folded}  # punctuation folds to nothing
    others = []
    for first, group in groupby(sorted(words - latin.keys()), itemgetter(0)):
        is_spaced = re.match(WORD_LETTER, first) is not None
        rest = _branches(word[1:] for word in group)
        # A pattern that opens with one plain letter is searched for many times faster.
        opening, end = (r"(?<!\w.)", r"(?!(?<=[^\W\d_])[^\W\d_])") if is_spaced else ("", "")
        others += [(sign, f"{re.escape(sign)}{opening}(?i:{rest}){end}") for sign in {first, first.upper()}]
    branches = _branches(sorted(map(_with_following, set(latin.values())))) if latin else "(?!)"
    return re.compile(f" {branches}".encode("latin-1")), others


def _with_following(word: str) -> str:
    """The s of "s. 5" needs a digit after it, or every "Buyer's" would be found."""
    return word + (_DIGIT if word.isalpha() and len(word) == 1 else _WORD_END)


def _branches(words: Iterable[str]) -> str:
    """A pattern for any of these sorted words, in which they share their first letters."""
    branches = [
        _FOLLOWING.get(first, re.escape(first)) + _branches(word[1:] for word in group) if first else ""
        for first, group in groupby(words, lambda word: word[:1])
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
