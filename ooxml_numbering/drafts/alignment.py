"""Pair the passages of two drafts: first by what is certain, then by likeness in the gaps that remain."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import filterfalse, pairwise, product

from ooxml_numbering.drafts.passages import Passage
from ooxml_numbering.drafts.similarity import is_retouched, similarity, words_of
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.document import MAIN_PART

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
_NONE = -1


class Alignment:
    """``forward`` gives, by the position of an old passage, that of the new one which it became."""

    def __init__(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self.old, self.new = old, new
        self.forward: dict[int, int] = {}
        self._backward: dict[int, int] = {}
        self._words = cache(words_of)
        self._above = _parent_positions(old), _parent_positions(new)

    def pair_unique(self, key: Callable[[Passage], Hashable], *, least: float = 0) -> None:
        """Pair the unpaired passages whose key, if it is not ``None``, no other on either side has."""
        for one, other in self._sharing(lambda passage: (key(passage),)):
            if not least or self._likeness(one, other) >= least:
                self._pair(one, other)

    def pair_identical(self) -> None:
        self.pair_unique(lambda passage: passage.text or None)

    def pair_alike(self) -> None:
        """Pair the passages that were reworded, and those whose words are repeated."""
        self._pair_retouched()
        if not self.has_choices():
            return
        self._pair_parents(_CLOSE)
        self._pair_by_phrases()
        self._pair_parents(_ALIKE)
        for least, step in product((_CLOSE, _ALIKE), (1, -1)):
            edge = (-1, -1) if step > 0 else (len(self.old), len(self.new))
            for pair in [edge, *self._before_free(step)]:
                self._grow(*pair, step, least)
        self.pair_identical()

    def pair_rewritten(self) -> None:
        """Pair what has little left but its place: over the same sub-clauses, or between the same neighbours."""
        self._pair_parents(0)
        for olds, news in self._gaps():
            for pair in self._best_in_order(olds[:_WINDOW], news[:_WINDOW], _FAINT):
                self._pair(*pair)

    def has_choices(self) -> bool:
        """Whether both drafts have passages left to pair."""
        return len(self.forward) < min(len(self.old), len(self.new))

    def pairs(self) -> dict[Passage, Passage]:
        return {self.old[one]: self.new[other] for one, other in sorted(self.forward.items())}

    def _pair_retouched(self) -> None:
        """The usual case, which is quick: a gap of one length in both drafts, whose passages changed a little."""
        for olds, news in self._gaps():
            if len(olds) == len(news):
                for one, other in zip(olds, news, strict=True):
                    if is_retouched(self.old[one].text, self.new[other].text):
                        self._pair(one, other)

    def _gaps(self) -> list[tuple[range, range]]:
        """The unpaired passages of each draft that stand between the same two pairs."""
        pairs = [(-1, -1), *sorted(self.forward.items()), (len(self.old), len(self.new))]
        return [
            (range(one + 1, next_one), news)
            for (one, other), (next_one, next_other) in pairwise(pairs)
            if next_one > one + 1
            and (news := _free_run(other, 1, self._backward, len(self.new), len(self.new)))
            and news.stop == next_other
        ]

    def _pair_by_phrases(self) -> None:
        """Pair those that share phrases found nowhere else, however far they have moved."""
        candidates = set(self._sharing(self._phrases))
        for score, one, other in sorted(((self._likeness(*pair), *pair) for pair in candidates), reverse=True):
            if score >= _CLOSE and self._are_free(one, other):
                self._pair(one, other)

    def _pair_parents(self, least: float) -> None:
        """A heading that is repeated, or was changed, is known by the prose and the clauses under it."""
        free, above = set(self._free()), self._above[0]
        parents = (self._parents(one, other) for one, other in self.forward.items() if above[one] in free)
        votes = Counter(pair for pair in parents if self._are_free(*pair))
        waiting = [pair for pair, _ in reversed(votes.most_common())]
        while waiting:
            pair = waiting.pop()
            if self._are_free(*pair) and self._is_same_rank(*pair) and self._likeness(*pair) >= least:
                self._pair(*pair)
                waiting.append(self._parents(*pair))

    def _before_free(self, step: int) -> list[tuple[int, int]]:
        """The pairs from which one step leads to an unpaired old passage."""
        return [(one - step, self.forward[one - step]) for one in self._free() if one - step in self.forward]

    def _free(self) -> Iterator[int]:
        return filterfalse(self.forward.__contains__, range(len(self.old)))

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
            return 1 if old.text else _ALIKE  # a bare number is known by what follows it
        score = similarity(self._words(old.text), self._words(new.text))
        if score < _ALIKE and old.clause and new.clause and _opening(old.text) == _opening(new.text):
            return _ALIKE  # rewritten under the same heading
        return score

    def _tie_breaker(self, one: int, other: int) -> float:
        old, new = self.old[one].clause, self.new[other].clause
        same_parent = self.forward.get(self._above[0][one], _NONE) == self._above[1][other]
        same_label = old is not None and new is not None and old.label == new.label
        return _SAME_PARENT * same_parent + _SAME_RANK * self._is_same_rank(one, other) + _SAME_LABEL * same_label

    def _is_same_rank(self, one: int, other: int) -> bool:
        return _depth(self.old[one]) == _depth(self.new[other])

    def _parents(self, one: int, other: int) -> tuple[int, int]:
        return self._above[0][one], self._above[1][other]

    def _phrases(self, passage: Passage) -> Iterable[Hashable]:
        words = self._words(passage.text)[:_PHRASE_WORDS]
        return map(hash, zip(words, words[1:], words[2:], words[3:], strict=False))

    def _sharing(self, features: Callable[[Passage], Iterable[Hashable]]) -> Iterator[tuple[int, int]]:
        """For each feature that exactly one unpaired passage of each draft has, those two."""
        if self.has_choices():
            old, new = _holders(self.old, self.forward, features), _holders(self.new, self._backward, features)
            for feature, one in old.items():
                if one >= 0 and feature is not None and (other := new.get(feature, -1)) >= 0:
                    yield one, other

    def _are_free(self, one: int, other: int) -> bool:
        is_within = 0 <= one < len(self.old) and 0 <= other < len(self.new)
        return is_within and one not in self.forward and other not in self._backward

    def _pair(self, one: int, other: int) -> None:
        self.forward[one], self._backward[other] = other, one


def _parent_positions(side: Sequence[Passage]) -> list[int]:
    """For a clause the position of its parent or its schedule's heading, and for prose that of the clause before it."""
    positions: dict[Clause | Scope | None, int] = {}
    parents, latest = [], _NONE
    for position, passage in enumerate(side):
        if clause := passage.clause:
            scope = clause.scope.parent if clause.role == "heading" else clause.scope
            parents.append(positions.get(clause.parent or scope, _NONE))
            positions[clause.scope if clause.role == "heading" else clause] = latest = position
        else:
            parents.append(latest if passage.paragraph.part == MAIN_PART else _NONE)
    return parents


def _depth(passage: Passage) -> int:
    return sum(1 for _ in passage.clause.lineage()) if passage.clause else 0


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


def _free_run(start: int, step: int, paired: dict[int, int], length: int, most: int = _WINDOW) -> range:
    end = start + step
    while 0 <= end < length and end not in paired and abs(end - start) <= most:
        end += step
    return range(start + step, end, step)


def _opening(text: str) -> str:
    head, stop, _ = text[:_LONGEST_HEADING].partition(". ")
    return head.casefold() if stop else text.rstrip(".").casefold()
