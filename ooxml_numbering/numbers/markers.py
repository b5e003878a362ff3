"""The one grammar of printed markers: numbers, letters, numerals, word labels, bullets and task boxes."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.numbers.numerals.east_asian import HAN_SIGNS
from ooxml_numbering.numbers.numerals.letters import STEMS
from ooxml_numbering.numbers.numerals.reading import LATIN_INSERTIONS, read_numeral

BULLETS = "•◦▪▫■□●○‣⁃·∙◆◇❖➢➤►▶⮚→✓✔❑⚫◼"
TASK_BOXES = "☐☑☒"
TICKED = frozenset({"☑", "☒", "[x]", "[X]"})

_DIGITS = (
    r"\d{1,6}(?:[A-Z]{1,2}(?![^\W\d_])|[a-zא-ת](?![^\W\d_]|\.[^\W\d_])|\s?(?:" + "|".join(LATIN_INSERTIONS) + r")\b)?"
)
_LETTERS = (
    r"[ivxlc]{2,9}|[IVXLC]{2,9}|[a-z]{1,3}|[A-Z]{1,3}|[а-яА-Яء-ي]"
    rf"|[א-ת][\"״][א-ת]|[א-ת]{{1,2}}['׳]?|[{HAN_SIGNS}]{{1,7}}|[{STEMS}]"
)
_COMPOUND = (
    rf"(?:{_DIGITS}|[A-Z]\d{{1,3}}|[A-Z]|[IVX]{{2,5}})(?:[.．]{_DIGITS}){{1,8}}"
    r"|\d{1,3}\.[a-z](?=[.)\s])|[A-Z]\d{1,2}"
)
CORE = rf"(?:{_COMPOUND}|{_DIGITS}|{_LETTERS})"
"""A regular expression for a number without its word or brackets. ``read_core`` says whether a match is one."""

_LEAD = r"[\s\u200b\u200e\u200f\u202a-\u202e\ufeff]*+"
_CJK = r"[\u3000-\u9fff]"
_ENDS = rf"(?=[\s\u200e\u200f\[\]]|$|{_CJK})"
_RUNS_ON = r"(?=[A-Z][a-z]{2}|[A-Z]{3}|[“\"«(]|[А-Я][а-я])"
_PLAIN = re.compile(
    rf"""{_LEAD}(?:
        (?P<task>[{TASK_BOXES}]|\[[ xX]\](?=\s))
      | (?P<bullet>[{BULLETS}\uf000-\uf0ff]|[-–—*+](?=\s)|o(?=\t))
      | (?P<square>\[(?P<square_core>\d{{1,4}})\])(?=\s)
      | \[*\s*(?P<number>
            [(（](?P<round_core>{CORE})[)）]\.?
          | (?P<circled>[①-⑳])
          | (?P<core>{CORE})(?:
                (?P<close>[)）]\.?|\.\)|[、．]|[.:](?!\[+\d)(?:{_ENDS}|{_RUNS_ON})|(?:\.[-º°]|(?<=\d)[º°][.)]?){_ENDS}|\.(?=[—–]))
              | (?<=\d)(?:{_ENDS}|(?=[A-Z][a-z]{{2}}|\([a-z]{{1,4}}\)))
              | (?=\t|\s*$)
              | (?<=\d[A-Za-z])(?=\s)|(?<=\d[A-Z]{{2}})(?=\s)|(?<=bis|ter)(?=\s)
            )
        )
    )""",
    re.VERBOSE,
)
_WORD = re.compile(rf"{_LEAD}\[*\s*(?P<word>§+|[^\W\d_]{{2,16}}\.?)\s*")
_AFTER_WORD = re.compile(
    r"[-‑]?(?:(?:N[Oo]\.?|Nr\.?|№|[Nn][°º])\s*)?\[?"
    rf"(?P<core>[A-Z\d]{{1,2}}[-‑]\d{{1,2}}|1(?=(?i:er|re)\b)|{CORE}|[^\W\d_]+(?:-[^\W\d_]+)?)"
    r"(?:(?<=\d)(?i:er|re|\.?[º°]))?(?![^\W_]|[.,‑-]\d)(?P<close>\.(?!\.)|:)?"
)
_HAN_WORD = re.compile(
    rf"{_LEAD}(?P<label>第\s*(?P<core>[{HAN_SIGNS}]{{1,7}}|\d{{1,4}}(?:\.\d{{1,3}})*)\s*(?P<word>部分|{_CJK}))"
)
_HAN_SCHEDULE = re.compile(rf"{_LEAD}(?P<label>(?P<word>{_CJK}{{2}})\s*(?P<core>[{HAN_SIGNS}]{{1,3}}|\d{{1,3}}|[A-Z]))")
_ORDINAL_WORD = re.compile(rf"{_LEAD}\[*(?P<label>(?P<core>[A-ZÉ]{{5,}}(?:-[A-Z]+)?)(?:\s?:|\.-?|(?=\t)))")
_COMPONENTS = re.compile(r"[.．\-‑]|(?<=^[A-Z])(?=\d)")
_NEVER_A_WORD = "(0123456789"
_OPENERS = frozenset({"[", "[[", "(", "\u200e", "\u200f", "\u200b", "\ufeff"})


class Found(NamedTuple):
    """A marker and where it stands in a text."""

    marker: Marker
    start: int
    end: int


@lru_cache(maxsize=4096)
def read_core(core: str) -> tuple[Number, ...]:
    """Every reading of a number such as ``3.2``, ``i`` or ``5A``, the likeliest first; none if it is no number."""
    *outer, last = _COMPONENTS.split(core) if not core.isalpha() and not core.replace("-", "").isalpha() else [core]
    if outer and last == "0":  # 2.0 is how some documents write the heading above 2.1
        *outer, last = outer
    outer_readings = [read_numeral(component) for component in outer]
    if not all(outer_readings):
        return ()
    inner = tuple([readings[0][1] for readings in outer_readings[1:]])
    # The first component of I.2 is a numeral or a letter.
    prefixes = [(value, *inner) for _, value in outer_readings[0]] if outer else [()]
    return tuple(Number(family, ordinal, prefix) for prefix in prefixes for family, ordinal in read_numeral(last))


def respell(marker: Marker, number: Number, ordinal: int) -> str:
    """The marker's core with another last value, spelled in the same way: ``4.01`` gives ``4.02``."""
    core = marker.core
    zero = ".0" if core.endswith(".0") else ""
    core = core.removesuffix(zero)
    last = _COMPONENTS.split(core)[-1] if number.prefix else core
    spelled = format_number(ordinal, number.family).lstrip("\u200f")
    if last[:1] == "0":
        spelled = spelled.zfill(len(last))
    return core[: len(core) - len(last)] + (spelled.upper() if last.isupper() else spelled) + zero


class MarkerGrammar:
    """Reads markers, with the label words of one vocabulary. It remembers what it reads: make one per document."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.label_words = vocabulary["clause"] | vocabulary["part"] | vocabulary["schedule"]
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
        return self._match(text, position) if opens else None

    def parse(self, label: str) -> Marker | None:
        """The marker that a whole label spells, such as ``(a)``, ``3.2`` or ``Article IV``."""
        found = self._match(label + "\t", 0)
        return found.marker if found and not label[found.end :].strip(" \t]") else None

    def _may_open(self, token: str) -> bool:
        """Whether a text that starts with this word is worth matching. Most paragraphs open with an ordinary one."""
        if token.isalpha() and token.isascii():
            if token.lower() in self.label_words or token.isupper():
                return True
            return not token.strip("ivxlc") or not token.strip(token[0])
        if token in _OPENERS or token[0].isdigit() or _PLAIN.match(token + "\t"):
            return True
        return not token.startswith(("“", '"')) and self._match_word(token + " 1", 0) is not None

    def _match(self, text: str, position: int) -> Found | None:
        if text[position : position + 1] in _NEVER_A_WORD:
            return self._match_plain(text, position)
        return self._match_word(text, position) or self._match_plain(text, position)

    def _match_plain(self, text: str, position: int) -> Found | None:
        match = _PLAIN.match(text, position)
        if match is None:
            return None
        group = match.lastgroup or ""
        printed = match[group]
        if printed not in self._markers:
            if group == "number":
                core = match["core"] or match["round_core"] or match["circled"]
                close = match["close"] or ""
                brackets = (
                    "()" if match["round_core"] else ")" if ")" in close or "）" in close else "." if close else ""
                )
                self._markers[printed] = _number_marker(printed, "", core, brackets)
            elif group == "square":
                self._markers[printed] = _number_marker(printed, "", match["square_core"], "[]")
            else:
                self._markers[printed] = Marker(printed, "task" if group == "task" else "bullet")
        marker = self._markers[printed]
        return Found(marker, *match.span(group)) if marker else None

    def _match_word(self, text: str, position: int) -> Found | None:
        opening = _WORD.match(text, position)
        if opening is None:
            return self._match_han_word(text, position)
        word = opening["word"].lower()
        if word in self.label_words and (rest := _AFTER_WORD.match(text, opening.end())):
            start, end = opening.start("word"), rest.end() - (rest["close"] == ":")
            marker = _number_marker(text[start:end], word, rest["core"], "." if rest["close"] == "." else "")
            return Found(marker, start, end) if marker else None
        if not word.isascii() and (found := self._match_han_word(text, position)):
            return found
        if match := _ORDINAL_WORD.match(text, position):
            marker = _number_marker(match["label"], "", match["core"], ".")
            if marker and marker.readings[0].family == "ordinalText":
                return Found(marker, *match.span("label"))
        return None

    def _match_han_word(self, text: str, position: int) -> Found | None:
        match = _HAN_WORD.match(text, position) or _HAN_SCHEDULE.match(text, position)
        if match is None or match["word"] not in self.label_words:
            return None
        marker = _number_marker(match["label"], match["word"], match["core"], "")
        return Found(marker, *match.span("label")) if marker else None


def _number_marker(printed: str, word: str, core: str, brackets: str) -> Marker | None:
    readings = read_core(core)
    if word and core.lower() == "premier":  # Article premier is followed by Article 2
        readings = read_core("1")
    if not word and len(core) < 5:
        readings = tuple(number for number in readings if not number.family.endswith("Text"))
    return Marker(printed, "number", word, core, brackets, readings) if readings else None
