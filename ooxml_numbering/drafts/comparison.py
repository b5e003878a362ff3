"""What happened to each clause between two drafts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from ooxml_numbering.drafts.matching import Matching
from ooxml_numbering.drafts.wording import differs_outside_clauses, own_texts, reworded_clauses
from ooxml_numbering.model import clauses as tree
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.records import SCHEMA_VERSION, finding_record
from ooxml_numbering.view.clauses import Clause, ClauseView

Status = Literal["same", "renumbered", "moved", "added", "removed"]
_CLAUSE_FIELDS = [each.name for each in fields(Clause)]
_KEEPS_PARENT = 0.5


@dataclass(frozen=True, slots=True)
class ClauseChange:
    """One clause of either draft."""

    old: Clause | None
    """``None`` for a clause that was added."""
    new: Clause | None
    """``None`` for a clause that was removed."""
    status: Status
    reworded: bool = False
    """Whether its own words or its prose differ. A reference that only follows its clause is no difference."""
    old_text: str = field(default="", repr=False)
    new_text: str = field(default="", repr=False)
    """With ``old_text``, the words that were compared: a line for each paragraph up to the next clause."""

    @property
    def clause(self) -> Clause:
        """The clause as it last stood."""
        clause = self.new or self.old
        assert clause is not None
        return clause

    def to_dict(self) -> dict[str, Any]:
        return {
            "old": _record(self.old),
            "new": _record(self.new),
            "heading": self.clause.heading,
            "status": self.status,
            "reworded": self.reworded,
        }


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two drafts of one document."""

    clauses: list[ClauseChange]
    """In the order of the new draft. A removed clause follows the one that it used to follow."""
    findings: list[Finding]
    """The references of the new draft that the changes left behind."""
    old_path: str | None = None
    new_path: str | None = None
    notes: list[str] = field(default_factory=list)
    """What could not be read or judged."""
    is_partial: bool = False
    """Whether either draft has pages that were not read, whose clauses then seem to be removed or added."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as ``compare --format json`` writes them."""
        return {
            "schema_version": SCHEMA_VERSION,
            "old": self.old_path,
            "new": self.new_path,
            "clauses": [change.to_dict() for change in self.clauses],
            "findings": [finding_record(finding) for finding in self.findings],
            "notes": list(self.notes),
            "is_partial": self.is_partial,
        }


def _record(clause: Clause | None) -> dict[str, Any] | None:
    return {name: getattr(clause, name) for name in _CLAUSE_FIELDS} if clause else None


def comparison_of(
    matching: Matching, findings: list[Finding], old_path: str | None, new_path: str | None
) -> Comparison:
    notes = [*(f"In the earlier draft: {note}" for note in matching.old.notes), *matching.new.notes]
    if differs_outside_clauses(matching):
        notes.append("Text that is in no clause, such as a preamble or a footnote, differs too. It is not listed.")
    is_partial = bool(matching.old.document.unread_pages or matching.new.document.unread_pages)
    return Comparison(list(_changes(matching)), findings, old_path, new_path, notes, is_partial)


def _changes(matching: Matching) -> Iterator[ClauseChange]:
    old, new = matching.old.derived(ClauseView).shown, matching.new.derived(ClauseView).shown
    pairs = {one: other for one, other in matching.clauses.items() if one in old and other in new}
    origins = {other: one for one, other in pairs.items()}
    moved, reworded = _moved_clauses(pairs, list(new)), reworded_clauses(matching)
    old_texts, new_texts = matching.old.derived(own_texts), matching.new.derived(own_texts)
    removed: dict[tree.Clause | None, list[ClauseChange]] = {}
    before = None
    for node, clause in old.items():
        if node not in pairs:
            removed.setdefault(before, []).append(ClauseChange(clause, None, "removed", old_text=old_texts[node]))
        elif node not in moved:
            before = node
    yield from removed.get(None, ())
    for node, clause in new.items():
        if (origin := origins.get(node)) is None:
            yield ClauseChange(None, clause, "added", new_text=new_texts[node])
            continue
        was = old[origin]
        is_same = was.citation == clause.citation and was.scope.casefold() == clause.scope.casefold()
        status: Status = "moved" if origin in moved else "same" if is_same else "renumbered"
        yield ClauseChange(was, clause, status, origin in reworded, old_texts[origin], new_texts[node])
        yield from removed.get(origin, ())


def _moved_clauses(pairs: Mapping[tree.Clause, tree.Clause], new_order: Sequence[tree.Clause]) -> set[tree.Clause]:
    """The fewest old clauses whose removal leaves the rest in their order. ``pairs`` is in reading order."""
    survivors = set(pairs.values())
    ranks = {clause: rank for rank, clause in enumerate(filter(survivors.__contains__, new_order))}
    runs: list[list[tree.Clause]] = []  # of clauses that are neighbours in both drafts
    for old, new in pairs.items():
        if runs and ranks[pairs[runs[-1][-1]]] + 1 == ranks[new]:
            runs[-1].append(old)
        else:
            runs.append([old])

    def weight(run: list[tree.Clause]) -> float:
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
