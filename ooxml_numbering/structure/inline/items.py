"""Lists that run on inside one paragraph: where each item ends, and which item holds it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.punctuation import COMMAS, FULL_STOPS, SEMICOLONS, marks
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.outline import InlineItem
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues.prose import sentence_end
from ooxml_numbering.structure.inline.lists import InlineList, find_lists
from ooxml_numbering.structure.inline.tokens import Token, read_tokens

SEPARATORS = " \t\n\xa0" + marks(",;")
_DEEPEST = 9
_PUNCTUATION = re.compile(rf"[(（)）{marks(',;')}\n]")
_LAST_WORD = re.compile(rf"(?:(?<=[\s{SEPARATORS}\[])|^)\[?([^\s{SEPARATORS}\[\]]{{1,8}})\]?\Z")


def inline_items(text: str, markers: MarkerGrammar, *, citation: str = "") -> tuple[InlineItem, ...]:
    """The inline items in a paragraph's words (its label left out). ``citation`` is that of its clause."""
    lists = find_lists(text, read_tokens(text, markers), markers.vocabulary)
    return items_of(lists, text, markers.vocabulary, citation) if lists else ()


def items_of(lists: list[InlineList], text: str, vocabulary: Vocabulary, citation: str) -> tuple[InlineItem, ...]:
    """The items of these runs in reading order, nested ones included."""
    places = sorted(
        (_Place(siblings, position) for siblings in lists for position in range(len(siblings.tokens))),
        key=lambda place: place.token.start,
    )
    extents = _Extents(text, vocabulary, places)
    items: list[InlineItem] = []
    holders: list[InlineItem] = []
    for order, place in enumerate(places):
        token = place.token
        while holders and (holders[-1].end <= token.start or len(holders) > _DEEPEST):
            holders.pop()
        parent = holders[-1].citation if holders else citation
        end = extents.end_of(order, holders[-1].end if holders else len(text))
        own = token.marker.core
        own = f"({own})" if token.marker.brackets in ("()", ")") else f".{own}" if parent else own
        item = InlineItem(
            token.marker.text, parent + own, parent or None, text[token.end : end].strip(), token.start, end
        )
        items.append(item)
        holders.append(item)
    return tuple(items)


@dataclass(slots=True)
class _Place:
    siblings: InlineList
    position: int

    @property
    def token(self) -> Token:
        return self.siblings.tokens[self.position]


@lru_cache(maxsize=16)
def _closing_words(vocabulary: Vocabulary) -> re.Pattern[str]:
    return re.compile(rf"[\s\[]{{0,4}}{vocabulary.pattern('closing_words')}(?!{WORD_LETTER})", re.IGNORECASE)


class _Extents:
    def __init__(self, text: str, vocabulary: Vocabulary, places: list[_Place]) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.places = places

    def end_of(self, order: int, limit: int) -> int:
        """Where an item's words stop, without the punctuation and conjunction that lead to the next."""
        place = self.places[order]
        tokens, start = place.siblings.tokens, place.token.end
        if place.position + 1 < len(tokens):
            return self._trimmed(start, min(limit, tokens[place.position + 1].start))
        return self._trimmed(start, self._end_of_last(order, limit))

    def _end_of_last(self, order: int, limit: int) -> int:
        """The last item runs to the first sign of following prose that lies outside any list nested in it."""
        siblings = self.places[order].siblings
        start = siblings.tokens[-1].end
        whole_sentences = (
            sentence_end(self.text, siblings.tokens[-2].end, siblings.tokens[-1].start + 1, self.vocabulary) is not None
        )
        for later in range(order + 1, len(self.places)):
            inner = self.places[later].siblings
            opening = inner.tokens[0].start
            if opening < start:
                if self.places[later].token.start >= start:  # the next item of an outer list
                    limit = min(limit, self.places[later].token.start)
                    break
                continue
            if opening >= limit:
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
