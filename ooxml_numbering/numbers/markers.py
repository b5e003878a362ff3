"""The one grammar of printed markers: numbers, letters, numerals, word labels, bullets and task boxes."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.punctuation import OPENING_QUOTES
from ooxml_numbering.language.scripts import INSERTIONS, UNSPACED_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.cores import CORE, in_earlier_numerals, inserted, read_core, respell
from ooxml_numbering.numbers.word_labels import WordLabel, WordLabels

__all__ = ["BULLETS", "CORE", "TASK_BOXES", "TICKED", "Found", "MarkerGrammar", "read_core", "respell", "visible"]

BULLETS = "•◦▪▫■□●○‣⁃·∙◆◇❖➢➤►▶⮚→✓✔❑⚫◼◻"
TASK_BOXES = "☐☑☒"
TICKED = frozenset({"☑", "☒", "[x]", "[X]"})

_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_FIRST_WORD = 24
_LONGEST = 80
_WIDEST_LINE = 200
_ENDS = rf"(?=[\s\[\]（\u3000-\u33ff]|$|{UNSPACED_LETTER})"
_QUOTES = "".join(mark for mark in OPENING_QUOTES if mark not in "'”")  # after a stop, these two close
_RUNS_ON = rf"(?=[^\W\d_a-z][^\W\d_]{{2}}|[{_QUOTES}(])|(?<=\d\.)(?=[^\W\d_A-Za-zºª]|[A-Z][^\W\d_])"
_AFTER_INSERTION = "|".join(f"(?<={word})" for word in INSERTIONS)
_PLAIN = re.compile(
    rf"""\s*+(?:
        (?P<task>[{TASK_BOXES}]|\[[ xX]\](?=\s))
      | (?P<bullet>[{BULLETS}\uf000-\uf0ff]|[-–—*+](?=\s)|o(?=\t))
      | (?P<square>\[\d{{1,4}}\])(?=\s)
      | (?P<dotted>\.[1-9]\d?)(?=[ \xa0]*\t|\s+[^\W\d_a-z]|\s\s)
      | \[*\s*(?P<number>
            [①-⒛㈠-㈩㉑-㉟➀-➉]
          | (?P<round>[(（])?(?P<core>{CORE})(?(round)[)）]\.?|(?:
                (?P<close>
                    [)）]\.?|[.-]\)|[、．]|[.:](?!\[+\d)(?:{_ENDS}|{_RUNS_ON})|\.(?=[—–])
                  | \.-(?!\d)|(?<=\d)\.?[º°ª](?:\.?-|[.)/])?{_ENDS}
                  | (?<=\d)(?:[ ]\.(?=\s|[^\W\d_])|[-/ـ](?=\s+[^\W\d_])|[-ـ](?=[\u0621-\u06d3]{{2}}))
                  | (?<![\da-z])[ \xa0]?[-–ـ](?=\s)|(?<=ـ)(?=\s)|(?<=\b[a-zđ])/(?=\s)
                )
              | (?<=\d)(?:{_ENDS}|(?=[A-Z][a-z]{{2}}|\([a-z]{{1,4}}\)))
              | (?=\t|\s*$)
              | (?<=\d[A-Za-z])(?=\s)|(?<=\d[A-Z]{{2}})(?=\s)|(?:{_AFTER_INSERTION})(?=\s)
            ))
        )
    )""",
    re.VERBOSE,
)
_OPENERS = frozenset({"[", "[[", "("})
_OWN_DIGITS = re.compile(r"(?![0-9０-９])\d")
_word_labels = lru_cache(maxsize=64)(WordLabels)


class Found(NamedTuple):
    """A marker and where it stands in a text."""

    marker: Marker
    start: int
    end: int


def visible(text: str) -> str:
    """The text without direction marks and other characters of no width."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


class MarkerGrammar:
    """Reads markers, with the label words of one vocabulary. It remembers what it reads: make one per document."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._word_labels = _word_labels(vocabulary)
        self.label_words = self._word_labels.words
        self._numerals: dict[str, list[str]] = {}
        self._markers: dict[str, Marker | None] = {}

    def leading(self, text: str, position: int = 0) -> Found | None:
        """The marker that opens the text. It is only a candidate until its neighbours or its layout confirm it."""
        first = (opening := text[position : position + _FIRST_WORD]).split(None, 1)
        if opening and opening[0].isspace():  # a heading may be centred with spaces
            first = text[position : position + _WIDEST_LINE].lstrip()[:_FIRST_WORD].split(None, 1)
        opens = _may_open(first[0], self.vocabulary) if first else None
        if opens == "plain":
            return self._match_plain(text, position)
        return self._match_visible(text, position) if opens else None

    def parse(self, label: str) -> Marker | None:
        """The marker that a whole label spells, such as ``(a)``, ``3.2`` or ``Article IV``."""
        label = visible(label)
        found = self.leading(label + "\t")
        return found.marker if found and not label[found.end :].strip(" \t]") else None

    def word_of(self, printed: str) -> str:
        """What ``Marker.word`` is for a word as printed: "Art." and "ARTICLE" give ``article``."""
        return self._word_labels.word_of(printed) or fold(printed)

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
        marker = _plain_marker(match[group], group, *match.group("round", "core", "close"), self.vocabulary)
        return Found(marker, *match.span(group)) if marker else None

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
        return _marker(printed, word, core, "." if closed else "", readings, self.vocabulary)


@lru_cache(maxsize=16384)
def _may_open(token: str, vocabulary: Vocabulary) -> Literal["plain", "any", None]:
    """Which markers a text with this first word can have. Most paragraphs open with an ordinary word."""
    if token.isalpha() and token.isascii():
        is_short = len(token) < 4 and (token.isupper() or not token.strip(token[0]))
        is_plain = is_short or not token.strip("ivxlc") or not token.strip("IVXLC")
    elif token in _OPENERS or visible(token) != token:
        return "any"
    else:
        is_plain = token[0].isdigit() or _PLAIN.match(token + "\t") is not None
    if (is_plain and (vocabulary.number_first or not vocabulary.spaced)) or _word_labels(vocabulary).may_open(token):
        return "any"
    return "plain" if is_plain else None


@lru_cache(maxsize=8192)
def _plain_marker(
    printed: str, group: str, bracket: str | None, core: str | None, close: str | None, vocabulary: Vocabulary
) -> Marker | None:
    """The marker for a match of ``_PLAIN``, given its outermost group and its pieces."""
    if group in ("task", "bullet"):
        return Marker(printed, "task" if group == "task" else "bullet")
    core, close = core or printed.strip("[]."), close or ""
    if bracket or group != "number":
        brackets = {"number": "()", "square": "[]", "dotted": ".1"}[group]
    elif close[-1:] in ("-", "–") and close[0].isspace():
        brackets = "-"
    else:
        brackets = ")" if ")" in close or "）" in close else "." if close or core.endswith("ـ") else ""
    readings = [number for number in read_core(core, vocabulary) if not number.family.endswith("Text")]
    if brackets == ")" and vocabulary.files[0].dotted_insertions:  # 2), 2.1), 3)
        readings += [inserted(number) for number in readings if len(number.prefix) == 1]
    return _marker(printed, "", core, brackets, tuple(readings), vocabulary)


def _marker(
    printed: str, word: str, core: str, brackets: str, readings: tuple[Number, ...], vocabulary: Vocabulary
) -> Marker | None:
    digit = _OWN_DIGITS.match(core)
    zero = chr(ord(digit[0]) - int(digit[0])) if digit else ""
    return Marker(printed, "number", word, core, brackets, readings, zero, vocabulary.languages) if readings else None
