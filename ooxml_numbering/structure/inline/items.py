"""Lists that run on inside one paragraph: which markers are siblings, where each item ends, and which item holds it."""

from __future__ import annotations

import re
from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.punctuation import COMMAS, FULL_STOPS, SEMICOLONS, marks
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.model.outline import InlineItem
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues.prose import sentence_end
from ooxml_numbering.structure.inline.tokens import Standing, Token, read_tokens

LONGEST_JUMP = 3
"""A marker further than this from the last value of a list is no part of it."""
_MOST_OPEN = 8
_FORMULA_LETTERS = frozenset("wxyWXY")  # (x), (y), (z) name the terms of a sum, and need no (a)
_COLON = re.compile(rf"[{marks(':')}][\s\[]*\Z")
SEPARATORS = " \t\n\xa0" + marks(",;")
_DEEPEST = 9
_PUNCTUATION = re.compile(rf"[(（)）{marks(',;')}\n]")
_LAST_WORD = re.compile(rf"(?:(?<=[\s{SEPARATORS}\[])|^)\[?([^\s{SEPARATORS}\[\]]{{1,8}})\]?\Z")


@dataclass(slots=True, eq=False)
class InlineList:
    """Markers of one family that a reader takes as one list."""

    family: str
    tokens: list[Token]
    ordinals: list[float]
    after_colon: bool

    @property
    def opens_late(self) -> bool:
        return self.ordinals[0] != 1 and self.tokens[0].marker.core not in _FORMULA_LETTERS

    def ordinal_of(self, token: Token) -> float | None:
        """The token's value in this list, if it is spelled like the others."""
        if token.marker.brackets != self.tokens[0].marker.brackets:
            return None
        ordinals = [number.ordinal for number in token.marker.readings if number.family == self.family]
        return min(ordinals, key=lambda ordinal: abs(ordinal - self.ordinals[-1]), default=None)

    def is_next(self, token: Token) -> bool:
        ordinal, last = self.ordinal_of(token), self.ordinals[-1]
        return ordinal is not None and last < ordinal <= int(last) + 1


def find_lists(text: str, tokens: list[Token], vocabulary: Vocabulary) -> list[InlineList]:
    """The markers that make lists, list by list in the order in which they open."""
    gatherer = _Gatherer(text, vocabulary)
    candidates = [token for token in tokens if token.standing]
    for position, token in enumerate(candidates):
        gatherer.place(token, candidates[position + 1 : position + 1 + _MOST_OPEN])
    return [siblings for siblings in gatherer.lists if _is_list(siblings)]


def _is_list(siblings: InlineList) -> bool:
    if len(siblings.tokens) < 2:
        return False
    if not siblings.opens_late:
        return True
    in_order = siblings.ordinals[1] == siblings.ordinals[0] + 1
    return in_order and siblings.tokens[0].standing == siblings.tokens[1].standing == Standing.BOUNDED


class _Gatherer:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.text = text
        self.lists: list[InlineList] = []
        self.open: list[InlineList] = []  # the innermost last

    def place(self, token: Token, ahead: list[Token]) -> None:
        first = next((number for number in token.marker.readings if number.ordinal == 1), None)
        host = next((siblings for siblings in reversed(self.open) if siblings.is_next(token)), None)
        if host is not None and not (first and _is_followed_up(first, token, ahead[:1])):
            if not _is_outdone(token, ahead):
                self._extend(host, token)
        elif token.standing == Standing.DOUBTFUL:
            if first and not token.cites:
                self._open(token, first)
        elif first and (repeated := self._list_repeated_by(token, first, ahead)):
            self._extend(repeated, token)
        elif first:
            self._open(token, first)
        elif token.standing == Standing.BOUNDED:
            self._place_stray(token, ahead)
        elif token.marker.core in ("x", "X"):
            self._open(token, token.marker.readings[0])

    def _list_repeated_by(self, token: Token, first: Number, ahead: list[Token]) -> InlineList | None:
        """The list in which this first value is a slip, as in "(a) ...; and (a) ...", and opens no new list."""
        siblings = self.open[-1] if self.open and token.linked else None
        if (
            not siblings
            or siblings.opens_late
            or siblings.ordinal_of(token) != 1
            or siblings.ordinals[-1] > LONGEST_JUMP
        ):
            return None
        opens_inner = len(siblings.tokens) > 1 and _is_followed_up(first, token, ahead[:1])
        return None if opens_inner or self._gives_way(siblings, token, first) else siblings

    def _place_stray(self, token: Token, ahead: list[Token]) -> None:
        """After a gap or as a repeat it joins the nearest list. Otherwise it may open one late."""
        jumps = [
            (abs(ordinal - siblings.ordinals[-1] - 1), -depth, siblings)
            for depth, siblings in enumerate(self.open)
            if (ordinal := siblings.ordinal_of(token)) is not None
            and (len(siblings.tokens) > 1 or not siblings.opens_late)
        ]
        if jumps and (nearest := min(jumps, key=lambda jump: jump[:2]))[0] <= LONGEST_JUMP:
            self._extend(nearest[2], token)
        else:
            readings = token.marker.readings
            self._open(token, next((each for each in readings if _is_followed_up(each, token, ahead)), readings[0]))

    def _extend(self, siblings: InlineList, token: Token) -> None:
        siblings.ordinals.append(siblings.ordinal_of(token) or 0)
        siblings.tokens.append(token)
        del self.open[self.open.index(siblings) + 1 :]

    def _open(self, token: Token, number: Number) -> None:
        self.open = [siblings for siblings in self.open[-_MOST_OPEN:] if not self._gives_way(siblings, token, number)]
        after_colon = _COLON.search(self.text, max(token.start - 8, 0), token.start) is not None
        siblings = InlineList(number.family, [token], [number.ordinal], after_colon)
        self.lists.append(siblings)
        self.open.append(siblings)

    def _gives_way(self, siblings: InlineList, token: Token, number: Number) -> bool:
        """Whether a list that opens here takes the place of an earlier one, and does not lie in it."""
        if siblings.family != number.family or number.ordinal != 1:
            return False
        return sentence_end(self.text, siblings.tokens[-1].end, token.start + 1, self.vocabulary) is not None


def _is_followed_up(number: Number, token: Token, ahead: list[Token]) -> bool:
    successor = number._replace(ordinal=number.ordinal + 1)
    return any(successor in later.marker.readings and later.marker.brackets == token.marker.brackets for later in ahead)


def _is_outdone(token: Token, ahead: list[Token]) -> bool:
    """Whether the same marker comes next with a better claim, so that this one only refers to it."""
    return any(later.marker.text == token.marker.text and later.standing > token.standing for later in ahead[:1])


def inline_items(text: str, markers: MarkerGrammar, *, citation: str = "") -> tuple[InlineItem, ...]:
    """The inline items in a paragraph's words (its label left out). ``citation`` is that of its clause."""
    lists = find_lists(text, read_tokens(text, markers), markers.vocabulary)
    return items_of(lists, text, markers.vocabulary, citation) if lists else ()


def items_of(lists: list[InlineList], text: str, vocabulary: Vocabulary, citation: str) -> tuple[InlineItem, ...]:
    """The items of these runs in reading order, nested ones included."""
    places = sorted(((token, each) for each in lists for token in each.tokens), key=lambda place: place[0].start)
    extents = _Extents(text, vocabulary, places)
    items: list[InlineItem] = []
    holders: list[InlineItem] = []
    for order, (token, _) in enumerate(places):
        while holders and (holders[-1].end <= token.start or len(holders) > _DEEPEST):
            holders.pop()
        parent = holders[-1].citation if holders else citation
        end = extents.end_of(order, holders[-1].end if holders else len(text))
        own = token.marker.core
        own = f"({own})" if token.marker.brackets in ("()", ")") else f".{own}" if parent else own
        words = text[token.end : end].strip()
        item = InlineItem(token.marker.text, parent + own, parent or None, words, token.start, end)
        items.append(item)
        holders.append(item)
    return tuple(items)


@lru_cache(maxsize=16)
def _closing_words(vocabulary: Vocabulary) -> re.Pattern[str]:
    return re.compile(rf"[\s\[]{{0,4}}{vocabulary.pattern('closing_words')}(?!{WORD_LETTER})", re.IGNORECASE)


class _Extents:
    def __init__(self, text: str, vocabulary: Vocabulary, places: list[tuple[Token, InlineList]]) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.places = places

    def end_of(self, order: int, limit: int) -> int:
        """Where an item's words stop, without the punctuation and conjunction that lead to the next."""
        token, siblings = self.places[order]
        if token is siblings.tokens[-1]:
            return self._trimmed(token.end, self._end_of_last(order, limit))
        following = siblings.tokens[bisect(siblings.tokens, token.start, key=lambda each: each.start)]
        return self._trimmed(token.end, min(limit, following.start))

    def _end_of_last(self, order: int, limit: int) -> int:
        """The last item runs to the first sign of following prose that lies outside any list nested in it."""
        last, siblings = self.places[order]
        start = last.end
        whole_sentences = sentence_end(self.text, siblings.tokens[-2].end, last.start + 1, self.vocabulary) is not None
        for later in range(order + 1, len(self.places)):
            token, inner = self.places[later]
            opening = inner.tokens[0].start
            if token.start < start:
                continue
            if opening < start or opening >= limit:  # the next item of an outer list, or a list beyond this one
                limit = min(limit, token.start)
                break
            if (end := self._prose_resumes(start, opening + 1, whole_sentences)) is not None:
                return end
            if inner.family == siblings.family:
                return opening
            start = inner.tokens[-1].end
        end = self._prose_resumes(start, limit, whole_sentences)
        return limit if end is None else end

    def _prose_resumes(self, start: int, limit: int, whole_sentences: bool) -> int | None:
        text, depth = self.text, 0
        stop = None if whole_sentences else sentence_end(text, start, limit, self.vocabulary)
        for match in _PUNCTUATION.finditer(text, start, stop or limit):
            mark, at = match[0], match.start()
            if mark in "(（)）":
                depth += 1 if mark in "(（" else -1
                if depth < 0:
                    return at
            elif not depth and self._parts_prose(mark, at, whole_sentences):
                return at
        return stop

    def _parts_prose(self, mark: str, at: int, whole_sentences: bool) -> bool:
        if mark == "\n":
            return self.text[at - 1] in COMMAS + FULL_STOPS
        if whole_sentences:
            return False
        return mark in SEMICOLONS or _closing_words(self.vocabulary).match(self.text, at + 1) is not None

    def _trimmed(self, start: int, end: int) -> int:
        words = self.text[start:end].rstrip(SEPARATORS + "[")
        last = _LAST_WORD.search(words, max(len(words) - 10, 0))
        if last and last.start() > 1 and fold(last[1]) in self.vocabulary["conjunction"]:
            words = words[: last.start()].rstrip(SEPARATORS + "[")
        return start + len(words)
