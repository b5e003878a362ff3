"""Take an inflected word for a clause, a part or a schedule back to the form that stands for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ooxml_numbering.language.files import Language
from ooxml_numbering.language.letter_case import bare, fold

_SHORTEST_STEM = 3
_MOST_REMEMBERED = 4096


class Lemmas(dict[str, str]):
    """Lemmas by printed form, found on first use. A word that is not known is its own lemma, in lower case."""

    def __init__(self, languages: Sequence[Language], words: Iterable[str]) -> None:
        """Of ``words`` that share a stem, the first is the lemma, unless a language lists their forms."""
        self._prefixes = ("", *(bare(prefix) for language in languages for prefix in language.prefixes))
        endings = {bare(ending) for language in languages for ending in language.endings}
        self._endings = ("", *sorted(endings, key=lambda ending: (len(ending), ending)))
        self._by_stem: dict[str, str] = {}
        rows = [row.split("|") for language in languages for row in language.forms]
        for forms in rows:
            for form in forms:
                self._by_stem.setdefault(word_key(form), forms[0])
        for word in (*(forms[0] for forms in rows), *words):
            lemma = self._find(word) or word
            for stem in self._stems(word_key(word)):
                self._by_stem.setdefault(stem, lemma)

    def __missing__(self, word: str) -> str:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        lemma = self[word] = self._find(word) or fold(word)
        return lemma

    def _find(self, word: str) -> str | None:
        key = word_key(word)
        rests = (key[len(prefix) :].lstrip("-") for prefix in self._prefixes if key.startswith(prefix))
        return next(
            (self._by_stem[stem] for rest in rests for stem in self._stems(rest) if stem in self._by_stem), None
        )

    def _stems(self, key: str) -> Iterator[str]:
        for ending in self._endings:
            if key.endswith(ending) and (not ending or len(key) - len(ending) >= _SHORTEST_STEM):
                yield key.removesuffix(ending)


@lru_cache(maxsize=4096)
def word_key(word: str) -> str:
    """What the spellings of one form share, whatever their case, accents and final stop."""
    return " ".join(bare(word).rstrip(".").split())
