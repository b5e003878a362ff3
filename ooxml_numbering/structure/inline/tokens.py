"""Find the markers inside a paragraph, and judge each: an item's label, or an amount, a citation or a reference."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.punctuation import COLONS, COMMAS, DASHES, SEMICOLONS, marks
from ooxml_numbering.language.scripts import UNSPACED_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.numbers import Marker
from ooxml_numbering.numbers.markers import MarkerGrammar

_CANDIDATE = re.compile(
    r"(?P<round>[(（][^\W_]{1,6}[)）])|(?P<open>[(（])|(?P<close>[)）])|(?P<circled>[①-⑳])"
    r"|(?P<dot>\.(?=[ \t\xa0])|、)"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?![^\W_])")
_CORE_BEFORE = re.compile(rf"(?<![^\s\[{marks(':;')}{marks(',.', unspaced=True)}])[^\W_]{{1,4}}\Z")
_BRACKETS = re.compile(r"(?<=[^\W\d_])[\[(]([^\W\d_])[\])]|[\[\]]")  # clause(s) counts as clauses
_UNSPACED = re.compile(UNSPACED_LETTER)
_OPERATORS = frozenset("=×÷+*/<>≤≥^−")
_BREAKS = frozenset(marks(".,;:?!") + DASHES + "\n\t")
_STOPS = frozenset(marks(".,;:?!") + ")）")
_PADDING = " \xa0\u2002\u2003\u2009\u202f\u200e\u200f[]"
_WITHOUT_COMMAS = str.maketrans(dict.fromkeys(COMMAS, " "))
_CITING = "clause", "schedule", "inline_citing", "inline_citing_several"
_WINDOW = 48
_LARGEST = 60  # beyond this a bracketed number is a year, a percentage or the like


class Standing(IntEnum):
    LOOKALIKE = 0
    DOUBTFUL = 1  # counts only as the very next value of an open list
    PLAIN = 2
    BOUNDED = 3  # punctuation or a conjunction parts it from the words before


@dataclass(slots=True, eq=False)
class Token:
    marker: Marker
    start: int
    end: int
    standing: Standing = Standing.LOOKALIKE
    cites: bool = False
    """Whether it refers to a clause or an item, so that the markers listed after it may do so too."""
    cites_several: bool = False
    linked: bool = False
    """Whether a semicolon or a conjunction comes before it, as before any item but the first."""


def read_tokens(text: str, markers: MarkerGrammar) -> list[Token]:
    """Everything in the text that is spelled like an inline marker, in order, each with its standing."""
    tokens = list(_candidates(text, markers))
    if len(tokens) > 1:
        standings = _Standings(text, markers.vocabulary)
        for previous, token, following in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
            standings.judge(previous, token, following)
    return tokens


def _candidates(text: str, markers: MarkerGrammar) -> Iterator[Token]:
    depth = 0
    for match in _CANDIDATE.finditer(text):
        kind, (start, end) = match.lastgroup, match.span()
        if kind == "open" or (kind == "close" and depth):
            depth += 1 if kind == "open" else -1
            continue
        if kind in ("close", "dot"):
            core = _CORE_BEFORE.search(text, max(start - 4, 0), start)
            if core is None or (kind == "dot" and not _may_be_dotted(text, core)):
                continue
            start = core.start()
        if (marker := markers.parse(text[start:end])) and marker.readings:
            yield Token(marker, start, end)


def _may_be_dotted(text: str, core: re.Match[str]) -> bool:
    """ "1." and "a." also end sentences and abbreviations, so they need a break that no sentence has."""
    before = text[max(core.start() - 12, 0) : core.start()].rstrip(_PADDING)
    *_, clause_end, word = "", "", *before.split(" ")
    return before.endswith((*COLONS, *SEMICOLONS, "\n")) or (clause_end.endswith(SEMICOLONS) and len(word) < 7)


class _Standings:
    def __init__(self, text: str, words: Vocabulary) -> None:
        self.text = text
        self.words = words
        self.conjunctions = words["conjunction"]
        self.pointing = re.compile(rf"{words.finder('inline_pointing').pattern}(?!-)")  # but not "above-ground"

    def judge(self, previous: Token | None, token: Token, following: Token | None) -> None:
        text, words = self.text, self.words
        before = text[max(token.start - _WINDOW, 0) : token.start]
        after = fold(text[token.end : token.end + _WINDOW].lstrip(_PADDING + "\t"))
        *_, earlier, word = "", "", *_BRACKETS.sub(lambda match: match[1] or " ", fold(before)).split()
        name = word.lstrip("(").rpartition("-")[2]
        bounded = self._is_bounded(before, word)
        token.linked = word in self.conjunctions or word.endswith(SEMICOLONS)
        if previous is not None and not text[previous.end : token.start].strip(_PADDING):
            self._judge_adjacent(previous, token)
        elif before[-1:].isalnum() and not _UNSPACED.match(before[-1]):  # owner(s), f(a), 12(1)
            token.cites = word[-1].isdigit() or word[-2:-1].isdigit()
            token.cites_several = earlier in words["inline_citing_several"]
        elif any(name in words[each] for each in _CITING) or word[-1:] in words["number_opener"]:
            token.cites, token.cites_several = True, name in words["inline_citing_several"]
        elif self._is_amount(token, name, after) or word[-1:] in _OPERATORS - {"/"} or after[:1] in _OPERATORS:
            pass
        elif self._has_no_text(token, following, after):
            token.cites = token.cites_several = True
        elif previous is not None and previous.cites and self._extends_reference(previous, token):
            token.cites, token.cites_several = True, previous.cites_several
            token.standing = Standing.LOOKALIKE if previous.cites_several else Standing.DOUBTFUL
        elif after[:1] in _STOPS or after.partition(" ")[0] in self.conjunctions:
            token.standing = Standing.DOUBTFUL if bounded else Standing.LOOKALIKE
        else:
            token.standing = Standing.BOUNDED if bounded else Standing.PLAIN

    def _judge_adjacent(self, previous: Token, token: Token) -> None:
        """The second of "(a)(i)" shares the fate of the first, if it can be that item's first child."""
        token.cites, token.cites_several = previous.cites, previous.cites_several
        after = fold(self.text[token.end : token.end + _WINDOW].lstrip(_PADDING))
        opens = any(number.ordinal == 1 or token.marker.core == "x" for number in token.marker.readings)
        if opens and after[:1] not in _STOPS and not self.pointing.match(after):
            token.standing = previous.standing

    def _is_bounded(self, before: str, word: str) -> bool:
        last = before.rstrip(_PADDING)[-1:]
        return not last or last in _BREAKS or not self.conjunctions.isdisjoint([word, *_UNSPACED.findall(last)])

    def _is_amount(self, token: Token, word: str, after: str) -> bool:
        number = token.marker.readings[0]
        if number.family != "decimal":
            return token.marker.core.lower() == "c" and (word in self.words["copyright"] or bool(_YEAR.match(after)))
        return word in self.words["inline_amount"] or not 0 < number.ordinal <= _LARGEST

    def _has_no_text(self, token: Token, following: Token | None, after: str) -> bool:
        """As in "(a) to (d)", "neither (a) nor (b)" and "(c) above"."""
        if not after.strip(" \n.") or self.pointing.match(after) or self.text.startswith(('"', "”"), token.end):
            return True
        return following is not None and self._only_links(token, following)

    def _only_links(self, first: Token, second: Token) -> bool:
        if second.start - first.end > 16:
            return False
        between = fold(self.text[first.end : second.start])
        words = _BRACKETS.sub(" ", between).translate(_WITHOUT_COMMAS).split()
        others = set(words) - self.conjunctions - self.words["inline_range"] - {"&", "-", "–", "/"}
        return bool(between.strip(_PADDING)) and "\n" not in between and not others

    def _extends_reference(self, previous: Token, token: Token) -> bool:
        """As "(b)" does in "Sections 4(a) and (b)"."""
        could_open = any(number.ordinal == 1 for number in token.marker.readings)
        reach = 1 if could_open else _LARGEST  # after "4(b)," an "(i)" is the numeral
        return self._only_links(previous, token) and any(
            earlier.family == later.family and 0 < later.ordinal - earlier.ordinal <= reach
            for earlier in previous.marker.readings
            for later in token.marker.readings
        )
