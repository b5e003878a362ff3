"""The word lists in ``data/words``, which settings can extend.

Each file maps the name of a list to its words by language. All languages apply at once, since contracts mix them.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

WORDS_FOLDER = Path(__file__).parent.parent / "data" / "words"


class Vocabulary:
    """Named lists of words and phrases, all in lower case."""

    def __init__(self, lists: Mapping[str, frozenset[str]]) -> None:
        self._lists = lists
        self.notes: tuple[str, ...] = ()
        """What cannot be read for want of words."""

    def __getitem__(self, name: str) -> frozenset[str]:
        return self._lists[name]

    def pattern(self, *names: str) -> str:
        """A regular expression for any word of these lists, longest first. Compile it to ignore case."""
        words = sorted(frozenset().union(*(self._lists[name] for name in names)), key=lambda word: (-len(word), word))
        return "(?:" + "|".join(r"\s+".join(map(re.escape, word.split())) for word in words) + ")"


@cache
def packaged_lists() -> dict[str, frozenset[str]]:
    """Every packaged list, by name."""
    lists: dict[str, frozenset[str]] = {}
    for path in sorted([*WORDS_FOLDER.glob("*.json"), *WORDS_FOLDER.with_name("staged").glob("*.json")]):
        for name, by_language in json.loads(path.read_text(encoding="utf-8")).items():
            words = frozenset(word.lower() for words in by_language.values() for word in words)
            lists[name] = lists.get(name, frozenset()) | words
    return lists


def load_vocabulary(extra: Mapping[str, Iterable[str]] | None = None) -> Vocabulary:
    """The packaged lists with extra words added. Equal arguments give the same object, so it can key a cache."""
    return _extended(frozenset((name, word.lower()) for name, words in (extra or {}).items() for word in words))


@lru_cache(maxsize=16)
def _extended(extra: frozenset[tuple[str, str]]) -> Vocabulary:
    lists = dict(packaged_lists())
    for name, word in extra:
        lists[name] |= {word}
    return Vocabulary(lists)
