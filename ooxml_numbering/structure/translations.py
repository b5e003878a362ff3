"""Documents in two languages, where every number stands twice: in two columns, or in alternate paragraphs."""

from __future__ import annotations

from collections import Counter

from ooxml_numbering.model.clauses import Clause

_FEWEST_PAIRS = 3
_LEAST_SHARE = 0.6


def pair_translations(candidates: list[Clause]) -> list[tuple[Clause, Clause]]:
    """Each clause with its second-language twin, whether or not their numbers still agree."""
    return _side_by_side(candidates) or _alternating(candidates)


def _same(one: Clause, other: Clause) -> bool:
    return one.number[1:] == other.number[1:]


def _side_by_side(candidates: list[Clause]) -> list[tuple[Clause, Clause]]:
    rows: dict[tuple[int, int], dict[int, list[Clause]]] = {}
    for clause in candidates:
        cell = clause.paragraph.container
        if cell.kind == "cell" and len(clause.paragraph.text) > clause.end:
            rows.setdefault((cell.table, cell.row), {}).setdefault(cell.column, []).append(clause)
    by_table: dict[int, list[tuple[Clause, Clause]]] = {}
    counted: Counter[int] = Counter()
    for (table, _), columns in rows.items():
        counted[table] += max(map(len, columns.values()))
        if len(columns) == 2:
            left, right = columns.values()
            by_table.setdefault(table, []).extend(zip(left, right, strict=False))
    return [
        pair
        for table, pairs in by_table.items()
        if len(pairs) >= max(_FEWEST_PAIRS, _LEAST_SHARE * counted[table])
        and all(_same(*pair) for pair in pairs[:2])
        and len({left.marker.text for left, _ in pairs}) > _LEAST_SHARE * min(len(pairs), 8)
        and len(
            {
                left.paragraph.container.row
                for left, _ in pairs
                if left.number[1:] == pairs[0][0].number[1:] and left.marker.text == pairs[0][0].marker.text
            }
        )
        == 1
        for pair in pairs
    ]


def _alternating(candidates: list[Clause]) -> list[tuple[Clause, Clause]]:
    sample = candidates[:40]
    twins = sum(one.marker.text == other.marker.text for one, other in zip(sample, sample[1:], strict=False))
    if twins < max(_FEWEST_PAIRS, _LEAST_SHARE * len(sample) / 2):
        return []
    pairs, position = [], 0
    while position + 1 < len(candidates):
        one, other = candidates[position : position + 2]
        follower = candidates[position + 2 : position + 3]
        drifted = (
            bool(pairs)
            and one.number.family == other.number.family
            and len(one.number.prefix) == len(other.number.prefix)
            and not any(_same(other, later) for later in follower)
            and pairs[-1][1] is candidates[position - 1]
        )
        if _same(one, other) or drifted:
            pairs.append((one, other))
            position += 1
        position += 1
    distinct = len({one.marker.text for one, _ in pairs})
    return pairs if distinct >= _FEWEST_PAIRS and len(pairs) * 2 >= _LEAST_SHARE * len(candidates) else []
