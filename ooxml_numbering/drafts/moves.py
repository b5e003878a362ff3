"""Which clauses moved: the fewest that have to be taken out for the rest to stand in their old order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ooxml_numbering.model.clauses import Clause

_KEEPS_PARENT = 0.5


def moved_clauses(pairs: Mapping[Clause, Clause], new_order: Sequence[Clause]) -> set[Clause]:
    """Those of the old clauses in ``pairs``, which has them in reading order."""
    survivors = set(pairs.values())
    ranks = {clause: rank for rank, clause in enumerate(filter(survivors.__contains__, new_order))}
    runs: list[list[Clause]] = []  # of clauses that are neighbours in both drafts
    for old, new in pairs.items():
        if runs and ranks[pairs[runs[-1][-1]]] + 1 == ranks[new]:
            runs[-1].append(old)
        else:
            runs.append([old])

    def weight(run: list[Clause]) -> float:
        """Where a sub-clause and a heading change places, it is the sub-clause that moved."""
        parent = run[0].parent
        return len(run) + _KEEPS_PARENT * ((parent and pairs.get(parent)) is pairs[run[0]].parent)

    stay = _heaviest_rising([ranks[pairs[run[0]]] for run in runs], [weight(run) for run in runs])
    return {clause for position, run in enumerate(runs) if position not in stay for clause in run}


def _heaviest_rising(ranks: list[int], weights: list[float]) -> set[int]:
    """The positions of the rising subsequence that weighs most, found with a Fenwick tree of running maxima."""
    nothing = (0.0, -1)
    best = [nothing] * (max(ranks, default=0) + 2)
    before: list[int] = []
    for position, rank in enumerate(ranks):
        found, node = nothing, rank
        while node:
            found, node = max(found, best[node]), node & (node - 1)
        before.append(found[1])
        node = rank + 1
        while node < len(best):
            best[node] = max(best[node], (found[0] + weights[position], position))
            node += node & -node
    chosen, position = set(), max(best)[1]
    while position >= 0:
        chosen.add(position)
        position = before[position]
    return chosen
