"""Pair the passages of two drafts: first by what is certain, then by likeness in the gaps that remain."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from operator import attrgetter

from ooxml_numbering.drafts.passages import Passage
from ooxml_numbering.drafts.similarity import similarity, words_of

_CLOSE = 0.7
"""Enough to pair two passages wherever they stand."""
_ALIKE = 0.4
"""Enough beside a pair."""
_FAINT = 0.2
"""Enough between two pairs."""
_SAME_PARENT, _SAME_RANK, _SAME_LABEL = 0.03, 0.02, 0.01  # these only break ties
_WINDOW = 24  # passages of each draft that are aligned at a time
_PHRASE_WORDS = 40
_LONGEST_HEADING = 60


class Alignment:
    """``forward`` gives, by the position of an old passage, that of the new one which it became."""

    def __init__(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self.old, self.new = old, new
        self.forward: dict[int, int] = {}
        self._backward: dict[int, int] = {}
        self._words = cache(words_of)
        self._positions = {each.clause: at for side in (old, new) for at, each in enumerate(side) if each.clause}

    def pair_unique(self, key: Callable[[Passage], Hashable], *, least: float = 0) -> None:
        """Pair the unpaired passages whose key is one that no other on either side has."""
        for one, other in self._sharing(lambda passage: (key(passage),)):
            if not least or self._likeness(one, other) >= least:
                self._pair(one, other)

    def pair_alike(self) -> None:
        """Pair the passages that were reworded, and those whose words are repeated."""
        self._pair_parents(_CLOSE)
        self._pair_by_phrases()
        self._pair_parents(_CLOSE)
        for least, step in product((_CLOSE, _ALIKE), (1, -1)):
            edge = (-1, -1) if step > 0 else (len(self.old), len(self.new))
            for pair in [edge, *sorted(self.forward.items())]:
                self._grow(*pair, step, least)
        self.pair_unique(attrgetter("text"))

    def pair_rewritten(self) -> None:
        """Pair what has little left but its place: over the same sub-clauses, or between the same neighbours."""
        self._pair_parents(0)
        for one, other in [(-1, -1), *self.forward.items()]:
            if self._are_free(one + 1, other + 1):
                olds, news = self._free_after(one, other, 1)
                if self.forward.get(olds.stop, len(self.new)) == news.stop:
                    for pair in self._best_in_order(olds, news, _FAINT):
                        self._pair(*pair)

    def pairs(self) -> dict[Passage, Passage]:
        return {self.old[one]: self.new[other] for one, other in sorted(self.forward.items())}

    def _pair_by_phrases(self) -> None:
        """Pair those that share phrases found nowhere else, however far they have moved."""
        candidates = set(self._sharing(self._phrases))
        for score, one, other in sorted(((self._likeness(*pair), *pair) for pair in candidates), reverse=True):
            if score >= _CLOSE and self._are_free(one, other):
                self._pair(one, other)

    def _pair_parents(self, least: float) -> None:
        """A heading that is repeated, or was changed, is known by the clauses under it."""
        parents = (self._parents(*pair) for pair in self.forward.items())
        votes = Counter(pair for pair in parents if pair and self._are_free(*pair))
        waiting = [pair for pair, _ in reversed(votes.most_common())]
        while waiting:
            pair = waiting.pop()
            if self._are_free(*pair) and self._is_same_rank(*pair) and self._likeness(*pair) >= least:
                self._pair(*pair)
                waiting += filter(None, [self._parents(*pair)])

    def _grow(self, one: int, other: int, step: int, least: float) -> None:
        while self._are_free(one + step, other + step):
            olds, news = self._free_after(one, other, step)
            pairs = [(olds[0], news[0])]
            is_long = _WINDOW in (len(olds), len(news))
            if not (is_long and self.old[olds[0]].text == self.new[news[0]].text):
                pairs = self._best_in_order(olds, news, least)
                pairs = pairs[: _WINDOW // 2] if is_long else pairs  # the later ones may have better partners ahead
            for pair in pairs:
                self._pair(*pair)
            if not pairs or not is_long:
                return
            one, other = pairs[-1]

    def _free_after(self, one: int, other: int, step: int) -> tuple[range, range]:
        return _free_run(one, step, self.forward, len(self.old)), _free_run(other, step, self._backward, len(self.new))

    def _best_in_order(self, olds: range, news: range, least: float) -> list[tuple[int, int]]:
        """The pairs, none crossing another, whose scores add up to most."""
        best: list[tuple[float, tuple[tuple[int, int], ...]]] = [(0, ())] * (len(news) + 1)
        for one in olds:
            row = best[:1]
            for column, other in enumerate(news):
                choice = best[column + 1] if best[column + 1][0] >= row[-1][0] else row[-1]
                if (score := self._likeness(one, other)) >= least:
                    total = best[column][0] + score**2 + self._tie_breaker(one, other)
                    choice = (total, (*best[column][1], (one, other))) if total > choice[0] else choice
                row.append(choice)
            best = row
        return list(best[-1][1])

    def _likeness(self, one: int, other: int) -> float:
        old, new = self.old[one], self.new[other]
        if old.text == new.text:
            return 1
        score = similarity(self._words(old.text), self._words(new.text))
        if score < _ALIKE and old.clause and new.clause and _opening(old.text) == _opening(new.text):
            return _ALIKE  # rewritten under the same heading
        return score

    def _tie_breaker(self, one: int, other: int) -> float:
        old, new = self.old[one].clause, self.new[other].clause
        if old is None or new is None:
            return _SAME_RANK * (old is new)
        parents = self._parents(one, other)
        same_parent = self.forward.get(parents[0]) == parents[1] if parents else old.parent is new.parent
        same_rank = self._is_same_rank(one, other)
        return _SAME_PARENT * same_parent + _SAME_RANK * same_rank + _SAME_LABEL * (old.label == new.label)

    def _is_same_rank(self, one: int, other: int) -> bool:
        """Whether both are clauses of one depth."""
        old, new = self.old[one].clause, self.new[other].clause
        return old is not None and new is not None and len(list(old.lineage())) == len(list(new.lineage()))

    def _parents(self, one: int, other: int) -> tuple[int, int] | None:
        old, new = self.old[one].clause, self.new[other].clause
        if old and new and old.parent in self._positions and new.parent in self._positions:
            return self._positions[old.parent], self._positions[new.parent]
        return None

    def _phrases(self, passage: Passage) -> Iterable[Hashable]:
        words = self._words(passage.text)[:_PHRASE_WORDS]
        return map(hash, zip(words, words[1:], words[2:], words[3:], strict=False))

    def _sharing(self, features: Callable[[Passage], Iterable[Hashable]]) -> Iterator[tuple[int, int]]:
        """For each feature that exactly one unpaired passage of each draft has, those two."""
        if len(self.forward) < min(len(self.old), len(self.new)):
            old, new = _holders(self.old, self.forward, features), _holders(self.new, self._backward, features)
            for feature, one in old.items():
                if one >= 0 and feature is not None and (other := new.get(feature, -1)) >= 0:
                    yield one, other

    def _are_free(self, one: int, other: int) -> bool:
        is_within = 0 <= one < len(self.old) and 0 <= other < len(self.new)
        return is_within and one not in self.forward and other not in self._backward

    def _pair(self, one: int, other: int) -> None:
        self.forward[one], self._backward[other] = other, one


def _holders(
    side: Sequence[Passage], paired: dict[int, int], features: Callable[[Passage], Iterable[Hashable]]
) -> dict[Hashable, int]:
    """By feature, the position of the unpaired passage that has it, or -1 if several do."""
    holders: dict[Hashable, int] = {}
    for position, passage in enumerate(side):
        if position not in paired:
            for feature in features(passage):
                if holders.setdefault(feature, position) != position:
                    holders[feature] = -1
    return holders


def _free_run(start: int, step: int, paired: dict[int, int], length: int) -> range:
    end = start + step
    while 0 <= end < length and end not in paired and abs(end - start) <= _WINDOW:
        end += step
    return range(start + step, end, step)


def _opening(text: str) -> str:
    head, stop, _ = text[:_LONGEST_HEADING].partition(". ")
    return head.casefold() if stop else text.rstrip(".").casefold()
