"""The one grammar of printed markers: numbers, letters, numerals, word labels, bullets and task boxes."""

from __future__ import annotations

import re
from typing import NamedTuple

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.vocabulary import UNSPACED, Vocabulary
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.cores import CORE, inserted, read_core, respell
from ooxml_numbering.numbers.word_labels import word_labels

__all__ = ["BULLETS", "CORE", "TASK_BOXES", "TICKED", "Found", "MarkerGrammar", "read_core", "respell", "visible"]

BULLETS = "•◦▪▫■□●○‣⁃·∙◆◇❖➢➤►▶⮚→✓✔❑⚫◼"
TASK_BOXES = "☐☑☒"
TICKED = frozenset({"☑", "☒", "[x]", "[X]"})

_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LONGEST = 80
_ENDS = rf"(?=[\s\[\]（]|$|[{UNSPACED}])"
_RUNS_ON = r"(?=[^\W\d_a-z][^\W\d_]{2}|[“\"«„(])|(?<=\d\.)(?=[^\W\d_A-Za-zºª]|[A-Z][^\W\d_])"
_PLAIN = re.compile(
    rf"""\s*+(?:
        (?P<task>[{TASK_BOXES}]|\[[ xX]\](?=\s))
      | (?P<bullet>[{BULLETS}\uf000-\uf0ff]|[-–—*+](?=\s)|o(?=\t))
      | (?P<square>\[(?P<square_core>\d{{1,4}})\])(?=\s)
      | (?P<dotted>\.(?P<dotted_core>[1-9]\d?))(?=[ \xa0]*\t|\s+[^\W\d_a-z]|\s\s)
      | \[*\s*(?P<number>
            [(（](?P<round_core>{CORE})[)）]\.?
          | (?P<circled>[①-⒛㈠-㈩])
          | (?P<core>{CORE})(?:
                (?P<close>
                    [)）]\.?|\.\)|[、．]|[.:](?!\[+\d)(?:{_ENDS}|{_RUNS_ON})|\.(?=[—–])
                  | \.-(?!\d)|(?<=\d)\.?[º°ª](?:\.?-|[.)/])?{_ENDS}
                  | (?<=\d)(?:[ ]\.(?=\s|[^\W\d_])|[-/ـ](?=\s+[^\W\d_])|[-ـ](?=[\u0621-\u06d3]{{2}}))
                  | (?<![\da-z])[ \xa0]?[-–ـ](?=\s)|(?<=ـ)(?=\s)
                )
              | (?<=\d)(?:{_ENDS}|(?=[A-Z][a-z]{{2}}|\([a-z]{{1,4}}\)))
              | (?=\t|\s*$)
              | (?<=\d[A-Za-z])(?=\s)|(?<=\d[A-Z]{{2}})(?=\s)|(?<=bis|ter|ies)(?=\s)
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


def visible(text: str) -> str:
    """The text without direction marks and other characters of no width."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


class MarkerGrammar:
    """Reads markers, with the label words of one vocabulary. It remembers what it reads: make one per document."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._word_labels = word_labels(vocabulary)
        self.label_words = self._word_labels.words
        self._words_follow_digits = vocabulary.number_first or not vocabulary.spaced
        self._openers: dict[str, bool] = {}
        self._markers: dict[str, Marker | None] = {}

    def leading(self, text: str, position: int = 0) -> Found | None:
        """The marker that opens the text. It is only a candidate until its neighbours or its layout confirm it."""
        first = text[position : position + 24].split(None, 1)
        if not first:
            return None
        opens = self._openers.get(first[0])
        if opens is None:
            opens = self._openers[first[0]] = self._may_open(first[0])
        return self._match_visible(text, position) if opens else None

    def parse(self, label: str) -> Marker | None:
        """The marker that a whole label spells, such as ``(a)``, ``3.2`` or ``Article IV``."""
        label = visible(label)
        found = self._match(label + "\t", 0)
        return found.marker if found and not label[found.end :].strip(" \t]") else None

    def word_of(self, printed: str) -> str:
        """What ``Marker.word`` is for a word as printed: "Art." and "ARTICLE" give ``article``."""
        return self._word_labels.word_of(printed) or fold(printed)

    def _may_open(self, token: str) -> bool:
        """Whether a text that starts with this word is worth matching. Most paragraphs open with an ordinary one."""
        if token.isalpha() and token.isascii():
            is_numeral = not token.strip("ivxlc") or not token.strip("IVXLC") or not token.strip(token[0])
            return is_numeral or (len(token) < 4 and token.isupper()) or self._word_labels.may_open(token)
        token = visible(token)
        if not token or token in _OPENERS or token[0].isdigit() or _PLAIN.match(token + "\t"):
            return True
        return self._word_labels.may_open(token)

    def _match_visible(self, text: str, position: int) -> Found | None:
        """Match as if the characters of no width were not there. The marker's text is without them, too."""
        if text.isascii() or not _INVISIBLE.search(text, position, position + _LONGEST):
            return self._match(text, position)
        places = [at for at in range(position, min(len(text), position + _LONGEST)) if not _INVISIBLE.match(text, at)]
        found = self._match("".join([text[at] for at in places]), 0)
        return Found(found.marker, places[found.start], places[found.end - 1] + 1) if found else None

    def _match(self, text: str, position: int) -> Found | None:
        first = text[position : position + 1]
        if first == "(" or (first.isdigit() and not self._words_follow_digits):
            return self._match_plain(text, position)
        return self._match_word(text, position) or self._match_plain(text, position)

    def _match_plain(self, text: str, position: int) -> Found | None:
        match = _PLAIN.match(text, position)
        if match is None:
            return None
        group = match.lastgroup or ""
        printed = match[group]
        if printed not in self._markers:
            self._markers[printed] = self._plain_marker(match, group)
        marker = self._markers[printed]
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
        readings = [number for number in read_core(core, self.vocabulary) if not number.family.endswith("Text")]
        if brackets == ")" and self.vocabulary.files[0].dotted_insertions:  # 2), 2.1), 3)
            readings += [inserted(number) for number in readings if len(number.prefix) == 1]
        return self._marker(printed, "", core, brackets, tuple(readings))

    def _match_word(self, text: str, position: int) -> Found | None:
        label = self._word_labels.match(text, position)
        if label is None:
            return None
        start, end, word, core, closed = label
        readings = read_core(core, self.vocabulary)
        if word and fold(core) in self.vocabulary["first_number"]:  # Article premier is followed by Article 2
            readings = (Number("decimal", 1), Number("upperRoman", 1), Number("ordinalText", 1))
        elif word and (spelled := self.vocabulary.number_words.read(core)):
            # Spanish statutes go from "noveno" to "10", or from "décimo" to "once".
            families = ("ordinalText", "decimal") if spelled.is_ordinal else ("cardinalText", "ordinalText", "decimal")
            readings = tuple(Number(family, spelled.value) for family in families)
        marker = self._marker(text[start:end], word, core, "." if closed else "", readings)
        return Found(marker, start, end) if marker else None

    def _marker(self, printed: str, word: str, core: str, brackets: str, readings: tuple[Number, ...]) -> Marker | None:
        if not readings:
            return None
        digit = _OWN_DIGITS.match(core)
        zero = chr(ord(digit[0]) - int(digit[0])) if digit else ""
        return Marker(printed, "number", word, core, brackets, readings, zero, self.vocabulary.languages)
