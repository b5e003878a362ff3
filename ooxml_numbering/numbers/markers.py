"""The one grammar of printed markers: numbers, letters, numerals, word labels, bullets and task boxes."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.punctuation import OPENING_QUOTES
from ooxml_numbering.language.scripts import INSERTIONS, UNSPACED
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.cores import CORE, in_earlier_numerals, inserted, read_core, respell
from ooxml_numbering.numbers.word_labels import WordLabel, word_labels

__all__ = ["BULLETS", "CORE", "TASK_BOXES", "TICKED", "Found", "MarkerGrammar", "read_core", "respell", "visible"]

BULLETS = "•◦▪▫■□●○‣⁃·∙◆◇❖➢➤►▶⮚→✓✔❑⚫◼◻"
TASK_BOXES = "☐☑☒"
TICKED = frozenset({"☑", "☒", "[x]", "[X]"})

_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_FIRST_WORD = 24
_LONGEST = 80
_WIDEST_LINE = 200
_MOST_REMEMBERED = 8192
_ENDS = rf"(?=[\s\[\]（]|$|[{UNSPACED}])"
_QUOTES = "".join(mark for mark in OPENING_QUOTES if mark not in "'”")  # after a stop, these two close
_RUNS_ON = rf"(?=[^\W\d_a-z][^\W\d_]{{2}}|[{_QUOTES}(])|(?<=\d\.)(?=[^\W\d_A-Za-zºª]|[A-Z][^\W\d_])"
_AFTER_INSERTION = "|".join(f"(?<={word})" for word in INSERTIONS)
_PLAIN = re.compile(
    rf"""\s*+(?:
        (?P<task>[{TASK_BOXES}]|\[[ xX]\](?=\s))
      | (?P<bullet>[{BULLETS}\uf000-\uf0ff]|[-–—*+](?=\s)|o(?=\t))
      | (?P<square>\[(?P<square_core>\d{{1,4}})\])(?=\s)
      | (?P<dotted>\.(?P<dotted_core>[1-9]\d?))(?=[ \xa0]*\t|\s+[^\W\d_a-z]|\s\s)
      | \[*\s*(?P<number>
            [(（](?P<round_core>{CORE})[)）]\.?
          | (?P<circled>[①-⒛㈠-㈩㉑-㉟➀-➉])
          | (?P<core>{CORE})(?:
                (?P<close>
                    [)）]\.?|[.-]\)|[、．]|[.:](?!\[+\d)(?:{_ENDS}|{_RUNS_ON})|\.(?=[—–])
                  | \.-(?!\d)|(?<=\d)\.?[º°ª](?:\.?-|[.)/])?{_ENDS}
                  | (?<=\d)(?:[ ]\.(?=\s|[^\W\d_])|[-/ـ](?=\s+[^\W\d_])|[-ـ](?=[\u0621-\u06d3]{{2}}))
                  | (?<![\da-z])[ \xa0]?[-–ـ](?=\s)|(?<=ـ)(?=\s)|(?<=\b[a-zđ])/(?=\s)
                )
              | (?<=\d)(?:{_ENDS}|(?=[A-Z][a-z]{{2}}|\([a-z]{{1,4}}\)))
              | (?=\t|\s*$)
              | (?<=\d[A-Za-z])(?=\s)|(?<=\d[A-Z]{{2}})(?=\s)|(?:{_AFTER_INSERTION})(?=\s)
            )
        )
    )""",
    re.VERBOSE,
)
_OPENERS = frozenset({"[", "[[", "("})
_OWN_DIGITS = re.compile(r"(?![0-9０-９])\d")


class Found(NamedTuple):
    """A marker and where it stands in a text."""

    marker: Marker
    start: int
    end: int


_Known = TypeVar("_Known")
_Matcher = Callable[["MarkerGrammar", str, int], Found | None]
"""A method, unbound so that a grammar is in no reference cycle."""


@lru_cache(maxsize=16)
def _memory_of(_: Vocabulary) -> tuple[dict[str, _Matcher | None], dict[str, Marker | None]]:
    """What holds in any document: the matcher for each first word, and the marker for each label with no word."""
    return {}, {}


def _remember(memory: dict[str, _Known], key: str, value: _Known) -> _Known:
    if len(memory) >= _MOST_REMEMBERED:
        memory.clear()
    memory[key] = value
    return value


def visible(text: str) -> str:
    """The text without direction marks and other characters of no width."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


class MarkerGrammar:
    """Reads markers, with the label words of one vocabulary. It remembers what it reads: make one per document."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._word_labels = word_labels(vocabulary)
        self.label_words = self._word_labels.words
        self._words_follow_numbers = vocabulary.number_first or not vocabulary.spaced
        self._matchers, self._plain_markers = _memory_of(vocabulary)
        self._numerals: dict[str, list[str]] = {}
        self._markers: dict[str, Marker | None] = {}

    def leading(self, text: str, position: int = 0) -> Found | None:
        """The marker that opens the text. It is only a candidate until its neighbours or its layout confirm it."""
        first = text[position : position + _FIRST_WORD].split(None, 1)
        if text[position : position + 1].isspace():  # a heading may be centred with spaces
            first = text[position : position + _WIDEST_LINE].lstrip()[:_FIRST_WORD].split(None, 1)
        if not first:
            return None
        try:
            matcher = self._matchers[first[0]]
        except KeyError:
            matcher = _remember(self._matchers, first[0], self._matcher_for(first[0]))
        return matcher and matcher(self, text, position)

    def parse(self, label: str) -> Marker | None:
        """The marker that a whole label spells, such as ``(a)``, ``3.2`` or ``Article IV``."""
        label = visible(label)
        found = self.leading(label + "\t")
        return found.marker if found and not label[found.end :].strip(" \t]") else None

    def word_of(self, printed: str) -> str:
        """What ``Marker.word`` is for a word as printed: "Art." and "ARTICLE" give ``article``."""
        return self._word_labels.word_of(printed) or fold(printed)

    def _matcher_for(self, token: str) -> _Matcher | None:
        """The least that can match a text with this first word. Most paragraphs open with an ordinary one."""
        if token.isalpha() and token.isascii():
            is_short = len(token) < 4 and (token.isupper() or not token.strip(token[0]))
            is_plain = is_short or not token.strip("ivxlc") or not token.strip("IVXLC")
        elif token in _OPENERS or visible(token) != token:
            return MarkerGrammar._match_visible
        else:
            is_plain = token[0].isdigit() or _PLAIN.match(token + "\t") is not None
        if (is_plain and self._words_follow_numbers) or self._word_labels.may_open(token):
            return MarkerGrammar._match_visible
        return MarkerGrammar._match_plain if is_plain else None

    def _match_visible(self, text: str, position: int) -> Found | None:
        """Match as if the characters of no width were not there. The marker's text is without them, too."""
        if text.isascii() or not _INVISIBLE.search(text, position, position + _LONGEST):
            return self._match_word(text, position) or self._match_plain(text, position)
        places = [at for at in range(position, min(len(text), position + _LONGEST)) if not _INVISIBLE.match(text, at)]
        found = self._match_visible("".join([text[at] for at in places]), 0)
        return Found(found.marker, places[found.start], places[found.end - 1] + 1) if found else None

    def _match_plain(self, text: str, position: int) -> Found | None:
        match = _PLAIN.match(text, position)
        if match is None:
            return None
        group = match.lastgroup or ""
        try:
            marker = self._plain_markers[match[group]]
        except KeyError:
            marker = _remember(self._plain_markers, match[group], self._plain_marker(match, group))
        return Found(marker, *match.span(group)) if marker else None

    def _plain_marker(self, match: re.Match[str], group: str) -> Marker | None:
        printed = match[group]
        if group in ("task", "bullet"):
            return Marker(printed, "task" if group == "task" else "bullet")
        if group == "square":
            core, brackets = match["square_core"], "[]"
        elif group == "dotted":
            core, brackets = match["dotted_core"], ".1"
        elif match["round_core"]:
            core, brackets = match["round_core"], "()"
        else:
            core, close = match["core"] or match["circled"], match["close"] or ""
            brackets = ")" if ")" in close or "）" in close else "." if close or core.endswith("ـ") else ""
            if close[-1:] in ("-", "–") and close[0].isspace():
                brackets = "-"
        readings = [number for number in read_core(core, self.vocabulary) if not number.family.endswith("Text")]
        if brackets == ")" and self.vocabulary.files[0].dotted_insertions:  # 2), 2.1), 3)
            readings += [inserted(number) for number in readings if len(number.prefix) == 1]
        return self._marker(printed, "", core, brackets, tuple(readings))

    def _match_word(self, text: str, position: int) -> Found | None:
        label = self._word_labels.match(text, position)
        if label is None:
            return None
        printed = text[label.start : label.end]
        if printed not in self._markers:
            self._markers[printed] = self._word_marker(printed, label)
        marker = self._markers[printed]
        return Found(marker, label.start, label.end) if marker else None

    def _word_marker(self, printed: str, label: WordLabel) -> Marker | None:
        _, _, word, core, closed = label
        readings = read_core(core, self.vocabulary)
        if word and fold(core) in self.vocabulary["first_number"]:  # Article premier is followed by Article 2
            readings = (Number("decimal", 1), Number("upperRoman", 1), Number("ordinalText", 1))
        elif word in self.vocabulary["clause"] or (word and readings and readings[0].family.endswith("Text")):
            readings = in_earlier_numerals(readings, self._numerals.setdefault(word, []))
        return self._marker(printed, word, core, "." if closed else "", readings)

    def _marker(self, printed: str, word: str, core: str, brackets: str, readings: tuple[Number, ...]) -> Marker | None:
        if not readings:
            return None
        digit = _OWN_DIGITS.match(core)
        zero = chr(ord(digit[0]) - int(digit[0])) if digit else ""
        return Marker(printed, "number", word, core, brackets, readings, zero, self.vocabulary.languages)
