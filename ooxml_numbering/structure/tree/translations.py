"""Documents in two languages, where every number stands twice: in two columns, or in alternate paragraphs."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.structure.cues.likeness import follows

Pair = tuple[Clause, Clause]

_SAMPLE = 40
_FEWEST_PAIRS = 3
_LEAST_SHARE = 0.6


def pair_translations(candidates: list[Clause]) -> list[Pair]:
    """Each clause with its translation, whether or not their numbers still agree."""
    return _side_by_side(candidates) or _alternating(candidates)


def _same(one: Clause, other: Clause) -> bool:
    return one.number[1:] == other.number[1:]


def _side_by_side(candidates: list[Clause]) -> list[Pair]:
    rows: dict[tuple[int, int], dict[int, list[Clause]]] = {}
    for clause in candidates:
        cell = clause.paragraph.container
        if cell.kind == "cell" and len(clause.paragraph.text) > clause.end:
            rows.setdefault((cell.table, cell.row), {}).setdefault(cell.column, []).append(clause)
    by_table: dict[int, list[Pair]] = {}
    counted: Counter[int] = Counter()
    for (table, _), columns in rows.items():
        counted[table] += max(map(len, columns.values()))
        if len(columns) == 2:
            by_table.setdefault(table, []).extend(zip(*columns.values(), strict=False))
    return [pair for table, pairs in by_table.items() if _is_bilingual(pairs, counted[table]) for pair in pairs]


def _is_bilingual(pairs: list[Pair], clauses: int) -> bool:
    """Both columns open with the same numbers, which run on down the table and not just within each cell."""
    if len(pairs) < max(_FEWEST_PAIRS, _LEAST_SHARE * clauses) or not all(_same(*pair) for pair in pairs[:2]):
        return False
    first = pairs[0][0]
    rows = {left.paragraph.container.row for left, _ in pairs}
    restarts = [left for left, _ in pairs if left.marker.text == first.marker.text]
    return len(rows) > len(restarts) * 2


def _alternating(candidates: list[Clause]) -> list[Pair]:
    sample = candidates[:_SAMPLE]
    repeats = sum(one.marker.text == other.marker.text for one, other in pairwise(sample))
    if repeats < max(_FEWEST_PAIRS, _LEAST_SHARE * len(sample) / 2):
        return []
    pairs: list[Pair] = []
    position = 0
    while position + 1 < len(candidates):
        one, other, *following = candidates[position : position + 4]
        in_step = bool(pairs) and pairs[-1][1] is candidates[position - 1]
        same_kind = (one.number.family, len(one.number.prefix)) == (other.number.family, len(other.number.prefix))
        # Unequal numbers are a pair if both count on; otherwise a passage in one language starts here.
        counting_on = sum(
            follows(each.number, later.number) for each, later in zip((one, other), following, strict=False)
        )
        has_drifted = in_step and same_kind and counting_on == 2
        if one.role == other.role and (_same(one, other) or has_drifted):
            pairs.append((one, other))
            position += 1
        position += 1
    distinct = len({one.marker.text for one, _ in pairs})
    return pairs if distinct >= _FEWEST_PAIRS and len(pairs) * 2 >= _LEAST_SHARE * len(candidates) else []
