"""The words and writing habits of the languages in which one document is read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache

from ooxml_numbering.language.files import DEFAULT_LANGUAGE, Language, packaged_languages
from ooxml_numbering.language.letter_case import bare, fold
from ooxml_numbering.language.number_words import NumberWords
from ooxml_numbering.language.scripts import WORD_LETTER

LABEL_LISTS = ("clause", "part", "schedule")
"""The lists of the words that a label can hold."""

_IN_ANY_LANGUAGE = frozenset(
    "field_error quotation_style continued_style bibliography_title appendix_title front_matter_title blank "
    "heading_style".split()
)
"""Word, or a template, writes these in its own language, whatever that of the document."""
_NAMING_LISTS = (*LABEL_LISTS, "citing", "citing_several")
_SHORTEST_STEM = 3

_Extra = frozenset[tuple[str, str]]


class Vocabulary:
    """Named lists of words and phrases in lower case, and how the languages are written."""

    def __init__(self, languages: Sequence[Language], extra: _Extra, notes: tuple[str, ...], recognised: bool) -> None:
        self.files = tuple(languages)
        self.languages = tuple(language.code for language in languages)
        """The codes, with the main language first."""
        self.notes = notes
        """What cannot be read for want of words."""
        self.recognised = recognised
        """False for a document in a language that has no file. Nothing in it is an error for want of a word."""
        self.spaced = all(language.spaced for language in languages)
        """Whether a space can be counted on between a word and the next word or number."""
        self.number_first = any(language.lists.get("after_number") for language in languages)
        """Whether a number may stand before its word, as in ``3 §`` and ``3. madde``."""
        self.alphabets = tuple(dict.fromkeys(letters for language in languages for letters in language.alphabets))
        """Each way of lettering a list, in lower case."""
        self.quotation_marks: dict[str, str] = {}
        """Each opening mark, with the marks that can close it."""
        for pair in dict.fromkeys(pair for language in languages for pair in language.quotation_marks):
            self.quotation_marks[pair[0]] = self.quotation_marks.get(pair[0], "") + pair[1]
        self.number_words = NumberWords(self.files)
        self._extra = extra
        self._lists: dict[str, frozenset[str]] = {}
        self._finders: dict[tuple[str, ...], re.Pattern[str]] = {}

    def __getitem__(self, name: str) -> frozenset[str]:
        words = self._lists.get(name)
        if words is None:
            if name not in list_names():
                raise KeyError(name)
            files = packaged_languages().values() if name in _IN_ANY_LANGUAGE else self.files
            packaged = (fold(word) for language in files for word in language.lists.get(name, ()))
            words = self._lists[name] = frozenset(packaged).union(word for key, word in self._extra if key == name)
        return words

    def pattern(self, *names: str) -> str:
        """A regular expression for any word of these lists, longest first. Compile it to ignore case."""
        words = sorted(frozenset().union(*(self[name] for name in names)), key=lambda word: (-len(word), word))
        return "(?:" + ("|".join(r"\s+".join(map(re.escape, word.split())) for word in words) or "(?!)") + ")"

    def finder(self, *names: str) -> re.Pattern[str]:
        """Finds a whole word or phrase of these lists, in any case."""
        if names not in self._finders:
            words = self.pattern(*names)
            letter = r"[^\W\d_]" if self.spaced and max(words) < "\u2500" else WORD_LETTER  # which compiles slowly
            self._finders[names] = re.compile(rf"(?<!{letter}){words}(?!{letter})", re.IGNORECASE)
        return self._finders[names]

    def lemma(self, word: str) -> str:
        """The form that stands for all of a word's: ``section`` for "Sections", "Sec." and "sub-section"."""
        return self._lemmas.of(word)

    def letters_follow(self, earlier: str, later: str) -> bool:
        """Whether some alphabet has one letter straight after the other, as Italian has l after i."""
        return len(earlier) == len(later) == 1 and any(fold(earlier + later) in each for each in self.alphabets)

    def is_name(self, word: str) -> bool | None:
        """Whether a word in mid-sentence is a name or a defined term, going by its capital.

        ``None`` where its script has no case, or where every noun has a capital.
        """
        if not word[:1].isupper():
            return False if word[:1].islower() else None
        return None if self.files[0].capitals == "nouns" else True

    @cached_property
    def _lemmas(self) -> _Lemmas:
        return _Lemmas(self.files, [word for name in _NAMING_LISTS for word in sorted(sorted(self[name]), key=len)])


class _Lemmas:
    """Of ``words`` that share a stem, the first is the lemma, unless a language lists their forms."""

    def __init__(self, languages: Sequence[Language], words: Iterable[str]) -> None:
        self._prefixes = ("", *(bare(prefix) for language in languages for prefix in language.prefixes))
        self._endings = sorted(sorted({bare(ending) for each in languages for ending in each.endings}), key=len)
        rows = [row.split("|") for language in languages for row in language.forms]
        self._by_stem = {word_key(form): forms[0] for forms in reversed(rows) for form in forms}
        for word in (*(forms[0] for forms in rows), *words):
            lemma = self._find(word) or word
            for stem in self._stems(word_key(word)):
                self._by_stem.setdefault(stem, lemma)
        self.of = lru_cache(maxsize=4096)(lambda word: self._find(word) or fold(word))

    def _find(self, word: str) -> str | None:
        key = word_key(word)
        rests = (key[len(prefix) :].lstrip("-") for prefix in self._prefixes if key.startswith(prefix))
        return next(filter(None, (self._by_stem.get(stem) for rest in rests for stem in self._stems(rest))), None)

    def _stems(self, key: str) -> Iterator[str]:
        yield key
        yield from (key[: -len(end)] for end in self._endings if end and key[_SHORTEST_STEM:].endswith(end))


@lru_cache(maxsize=4096)
def word_key(word: str) -> str:
    """What the spellings of one form share, whatever their case, accents and final stop."""
    return " ".join(bare(word).rstrip(".").split())


@cache
def list_names() -> frozenset[str]:
    """The names of the word lists."""
    return frozenset(name for language in packaged_languages().values() for name in language.lists)


def load_vocabulary(
    extra: Mapping[str, Iterable[str]] | None = None,
    *,
    languages: Iterable[str] = (),
    notes: tuple[str, ...] = (),
    recognised: bool = True,
) -> Vocabulary:
    """The vocabulary of these languages, or else of all, with extra words added.

    Equal arguments give the same object, so it can key a cache.
    """
    added = frozenset((name, fold(word)) for name, words in (extra or {}).items() for word in words)
    return _loaded(tuple(languages), added, notes, recognised)


@lru_cache(maxsize=64)
def _loaded(codes: tuple[str, ...], extra: _Extra, notes: tuple[str, ...], recognised: bool) -> Vocabulary:
    files = packaged_languages()
    codes = codes or tuple(dict.fromkeys((DEFAULT_LANGUAGE, *files)))
    return Vocabulary([files[code] for code in codes], extra, notes, recognised)
