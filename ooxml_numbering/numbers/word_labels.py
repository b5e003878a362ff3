"""The markers that hold a word: "Article IV", "3 §", "第三条", "CLÁUSULA TERCEIRA", "FOURTH:"."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from ooxml_numbering.language.letter_case import in_capitals, starts_small
from ooxml_numbering.language.number_words import WORD
from ooxml_numbering.language.punctuation import CLOSED_BY, OPENING_QUOTES
from ooxml_numbering.language.scripts import PARTICLES, UNSPACED_LETTER
from ooxml_numbering.language.vocabulary import LABEL_LISTS, Vocabulary, word_key
from ooxml_numbering.numbers.cores import CORE, LATIN_INSERTION
from ooxml_numbering.numbers.numerals.reading import COUNT

_LEAD = r"\s*+\[*+\s*+"
_NAME = re.compile(rf"(§+|{WORD}(?:-(?!\w\b){WORD})?\.?)(?:\s+({WORD}))?")
_FIRST_WORD = re.compile(rf"[\s\[【<〈(]*+(§|{UNSPACED_LETTER}|{WORD})")
_START = re.compile(_LEAD)
_AFTER_ORDINAL = re.compile(r"\s?:|\s?\.\s?[-–—]|\.(?!\S)|\)|(?P<loose>\s?[-–—](?=\s))|(?=\t)")
_SPACED_LETTER = r" [a-h](?=\.|\s*$|\s+[^\Wa-z])"  # § 3 a
_BRACKETED_LINE = re.compile(r"\(\s*([^()]{5,40})\)\s*$")
_CLOSE = re.compile(r"\.(?!\.)")


class WordLabel(NamedTuple):
    """Where such a marker stands, and its pieces."""

    start: int
    end: int
    word: str
    core: str
    closed: bool = False


class WordLabels:
    """Finds them with the words of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.words = frozenset().union(*(vocabulary[name] for name in LABEL_LISTS))
        self._by_key = self._spellings()
        self._in_brackets = vocabulary.files[0].bracketed_headings
        self._after_number = set(map(word_key, vocabulary["after_number"]))
        self._after_ordinal = self._after_number.union(map(word_key, vocabulary["after_ordinal"]))
        self._ending = rf"(?:{vocabulary.pattern('ordinal_ending')}(?![^\W\d_])|\.?[ºª°])"
        words = vocabulary.pattern
        number_word = f"(?i:{words('number_word')})"
        self._filler = re.compile(rf"\s*[.‑-]?\s?(?:{number_word}(?:(?<!\w)|(?![^\W\d_]))\s*)?[\[{OPENING_QUOTES}]?")
        self._number_first = re.compile(
            rf"(?P<core>\d{{1,4}}(?:/[A-Z]|\s?[a-z](?=\s§))?|[IVX]{{1,7}})(?:\.|{self._ending})?\s*"
            rf"(?:{number_word}\s+)?"
        )
        opener, link = words("number_opener"), words("insertion_link")
        self._unspaced = None if vocabulary.spaced else re.compile(
            rf"""[\s\[【<〈]*+(?P<label>
                {opener}\s*(?P<core>{COUNT}|\d{{1,4}}(?:\.\d{{1,3}})+)\s*(?P<word>{words(*LABEL_LISTS)})
                (?P<link>{link}{COUNT})?+(?![{PARTICLES}]|[~～〜]|{opener}\s?{COUNT})
              | (?P<schedule>{words('schedule', 'part')})(?<=\w\w)\s*{words('number_word')}?\s*
                (?P<schedule_core>(?>\d{{1,3}}(?:[-.]\d{{1,2}})?|{COUNT}|[A-Z]))(?![{PARTICLES}])
              | (?P<item>\d{{1,3}}{link}\d{{1,2}})(?:\.|(?=\s))
            )""",
            re.VERBOSE,
        )  # fmt: skip

    @cached_property
    def _number(self) -> re.Pattern[str]:
        """The number after a label's word. It is slow to compile, and many documents have no such label."""
        word = self._vocabulary.pattern("inserted")
        inserted = rf"(?:[/‑-][A-Z](?![^\W_])|{LATIN_INSERTION}|\s{word}(?!\w)|{_SPACED_LETTER})"
        return re.compile(
            rf"(?:(?P<inserted>(?:\(\d{{1,3}}\)|(?:\d{{1,2}}[-:])?\d{{1,4}}(?:\.?[ºª°])?){inserted})"
            r"|\((?P<round>\d{1,3})\)|(?P<in_chapter>\d{1,2}:\d{1,3}[a-z]?)"
            rf"|(?P<ended>\d{{1,4}}|[IVX]{{1,6}}(?=er|ER|-))(?i:{self._ending})|(?P<core>[A-Z\d]{{1,2}}[-‑]\d{{1,2}}|{CORE}))"
            r"(?![^\W_ـ]|[.,‑-]\d)"
        )

    def word_of(self, printed: str) -> str | None:
        """The label word that this spells: ``artículo`` for "ARTICULO", "Art." and "Art"."""
        return self._by_key.get(word_key(printed))

    def may_open(self, token: str) -> bool:
        """Whether a label can start with this text, which has no space in it."""
        if token.isascii() and token.isalpha():
            return token.lower() in self._openers
        first = _FIRST_WORD.match(token)
        return first is not None and word_key(first[1]) in self._openers

    def match(self, text: str, position: int) -> WordLabel | None:
        if self._unspaced and (match := self._unspaced.match(text, position)):
            return self._from_unspaced(match)
        lead = _START.match(text, position)
        start = lead.end() if lead else position
        if self._in_brackets and (brackets := _BRACKETED_LINE.match(text, start)):
            return self._word_first(text, brackets.start(1))
        if label := self._word_first(text, start):
            return label
        ordinal_end = self._ordinal_end(text, start)
        return self._word_last(text, start, ordinal_end) or _ordinal_alone(text, start, ordinal_end)

    @cached_property
    def _openers(self) -> set[str]:
        """The keys of the words, and the signs, with which such a label can start."""
        firsts = filter(None, map(_FIRST_WORD.match, self.words | self._vocabulary["number_opener"]))
        keys = {re.split("[ -]", key)[0] for key in self._by_key} | {word_key(first[1]) for first in firsts}
        return keys | self._vocabulary.number_words.ordinal_openers()

    def _spellings(self) -> dict[str, str]:
        """Each label word by its key. A language's abbreviations and variants give the word for which they stand."""
        by_key = {word_key(word): word for word in sorted(self.words, key=lambda word: (not word.isascii(), word))}
        for language in reversed(self._vocabulary.files):
            for lemma, *forms in (row.split("|") for row in language.forms):
                if lemma in self.words:
                    by_key.update((word_key(form), lemma) for form in (lemma, *forms) if form in self.words)
        return by_key

    def _name(self, text: str, start: int) -> tuple[str, int] | None:
        """The label word at this place, which may be two words, and its end."""
        name = _NAME.match(text, start)
        if name is None:
            return None
        if name[2] and (word := self.word_of(name[0])):
            return word, name.end()
        for printed in (name[1], name[1].partition("-")[0]):
            if word := self.word_of(printed):
                # The stop in "Article. 3" ends a sentence, and that in "Art. 3" does not.
                is_whole = printed.endswith(".") and word_key(word) == word_key(printed) and not word.endswith(".")
                return word, start + len(printed) - is_whole
        return None

    def _word_first(self, text: str, start: int) -> WordLabel | None:
        name = self._name(text, start)
        filler = name and self._filler.match(text, name[1])
        if not name or not filler or (text.startswith(". ", name[1]) and name[0].isalpha()):
            return None
        end = self._words_end(text, filler.end())
        match = self._number.match(text, filler.end())
        if end and (match is None or end >= match.end()) and end > filler.end() + 1:
            core = text[filler.end() : end]
        elif match:
            core, end = match[match.lastgroup or 0], match.end()
        else:
            return None
        end += text.startswith(tuple(CLOSED_BY.get(filler[0][-1:], "")), end)
        closed = _CLOSE.match(text, end) is not None
        return WordLabel(start, end + closed, name[0], core, closed)

    def _words_end(self, text: str, position: int) -> int | None:
        """Where a number in words ends, or a word such as "único" that stands for 1."""
        if not text[position : position + 1].isalpha():
            return None
        sole = self._vocabulary.finder("first_number").match(text, position)
        return sole.end() if sole else self._vocabulary.number_words.end_of(text, position)

    def _word_last(self, text: str, start: int, ordinal_end: int | None) -> WordLabel | None:
        if ordinal_end:
            core, position, allowed = text[start:ordinal_end], ordinal_end + 1, self._after_ordinal
        elif number := self._number_first.match(text, start) if self._after_number else None:
            core, position, allowed = number["core"], number.end(), self._after_number
        else:
            return None
        word, end = self._name(text, position) or ("", position)
        rest = text[end : end + 8].lstrip(" \xa0")
        # "3. Teil der Ware" is item 3, and "3. § 5 wird geändert" cites another text.
        is_sentence = rest[:1].isdigit() or (starts_small(rest) and word != "§")
        is_label = word_key(text[position:end]) in allowed and not is_sentence
        return WordLabel(start, end, word, core) if is_label else None

    def _ordinal_end(self, text: str, start: int) -> int | None:
        numbers = self._vocabulary.number_words
        end = None if text[start : start + 1].isdigit() else numbers.end_of(text, start)
        spelled = numbers.read(text[start:end]) if end else None
        return end if spelled and spelled.is_ordinal else None

    def _from_unspaced(self, match: re.Match[str]) -> WordLabel:
        start, end = match.span("label")
        if match["item"]:
            return WordLabel(start, end, "", match["item"], match[0].endswith("."))
        word = match["word"] or match["schedule"]
        core = match.string[match.start("core") : end] if match["link"] else match["core"] or match["schedule_core"]
        return WordLabel(start, end, self.word_of(word) or word, core)


def _ordinal_alone(text: str, start: int, end: int | None) -> WordLabel | None:
    close = _AFTER_ORDINAL.match(text, end) if end else None
    if close is None:
        return None
    core = text[start:end]
    following = text[close.end() : close.end() + 8].lstrip()
    # Otherwise "Tercero: cualquier persona" defines a term, and "Segunda: 9h" is a day of the week.
    is_plain_word = starts_small(core) or starts_small(following) or following[:1].isdigit()
    stands_out = in_capitals(core) is not False or not (is_plain_word or close["loose"] or not close[0])
    return WordLabel(start, close.end(), "", core, True) if stands_out else None
