"""Put a tree's irregular runs through the sequence checker, and weigh each break against its surroundings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ooxml_numbering.model.clauses import Clause, ClauseTree, Run, Scope, Site
from ooxml_numbering.numbers.markers import MarkerGrammar, respell
from ooxml_numbering.numbers.sequence import Break, Policy, Step, find_breaks
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.verdicts.doubts import SPARSE, Doubts, is_sparse
from ooxml_numbering.structure.verdicts.gaps import GapReader, is_left_out_by_convention


@dataclass(slots=True)
class ClauseBreak:
    """One fault in the order of numbers."""

    kind: Literal["reset", "duplicate", "skip", "order"]
    clause: Clause
    """The printed clause at which it shows."""
    expected: str
    """The citation that should stand there; for a skip, the first missing one."""
    other: Clause | None = None
    """The twin of a duplicate, or else the clause that the break comes after."""
    last_missing: str = ""
    site: Site | None = None
    """Its place in its run, where the clause may be an implied one. A second-language twin has none."""
    shape: Literal["plain", "prefix", "parent", "carried", "translation"] = "plain"
    """What is wrong: the last value, the printed prefix, a missing parent, a list not restarted, a twin's number."""
    doubt: str = ""
    """Why it may be intended."""
    echoes: list[Clause] = field(default_factory=list)
    """Later clauses that are wrong for the same cause."""


def find_clause_breaks(tree: ClauseTree, markers: MarkerGrammar, *, from_template: bool = False) -> list[ClauseBreak]:
    """The breaks in reading order, at most one for each paragraph."""
    found = _Judge(tree, markers, from_template).all_breaks()
    by_paragraph: dict[int, ClauseBreak] = {}
    for item in sorted(found, key=lambda item: (item.clause.paragraph.index, bool(item.doubt), item.shape == "parent")):
        by_paragraph.setdefault(item.clause.paragraph.index, item)
    return list(_merge_shifts(by_paragraph.values()))


def _merge_shifts(breaks: Iterable[ClauseBreak]) -> Iterator[ClauseBreak]:
    """Prefixes that are all out by the same amount have one cause: a clause added, removed or misnumbered above."""
    firsts: dict[tuple[Scope, tuple[tuple[int, float], ...]], ClauseBreak] = {}
    by_clause: dict[Clause, ClauseBreak] = {}
    for fault in breaks:
        clause, parent = fault.clause, fault.clause.parent
        if fault.shape == "prefix" and parent is not None and (clause.origin == "typed" or parent in by_clause):
            right = parent.number.components
            differences = enumerate(shown - due for shown, due in zip(clause.number.prefix, right, strict=False))
            key = clause.scope, tuple(pair for pair in differences if pair[1])
            first = by_clause.get(parent) or firsts.get(key) or fault
            firsts.setdefault(key, first)
            if first is not fault:
                first.echoes.append(clause)
                continue
        by_clause[clause] = fault
        yield fault


class _Judge:
    def __init__(self, tree: ClauseTree, markers: MarkerGrammar, from_template: bool) -> None:
        self._tree = tree
        surroundings = Surroundings(tree.paragraphs, markers.vocabulary)
        self._gaps = GapReader(tree, surroundings, markers.vocabulary)
        self._doubts = Doubts(tree, surroundings, from_template)
        self._faulty: set[Clause] = set()

    def all_breaks(self) -> list[ClauseBreak]:
        found: list[ClauseBreak] = []
        for run in self._tree.runs:  # a parent's run comes before its children's
            if not run.regular and not _is_run_of_codes(run):
                breaks = list(self._breaks_in(run))
                self._faulty.update(item.clause for item in breaks)
                found += breaks
            if run.has_implied:
                found += self._missing_parents(run)
        _doubt_sparse_scopes(found)
        return [*found, *self._drift()]

    def _breaks_in(self, run: Run) -> Iterator[ClauseBreak]:
        clauses = run.clauses
        steps = [Step(clause.number.ordinal, clause.number.prefix) for clause in clauses]
        policy = Policy(may_open_late=run.may_open_late or self._doubts.opens_late_by_design(run))
        breaks = find_breaks(steps, parent=run.prefix, policy=policy)
        common_doubt = self._doubts.about_run(run, breaks)
        for item in breaks:
            if item.last_missing is not None and self._is_no_gap(run, item.position, item.expected, item.last_missing):
                continue
            yield self._describe(run, item, self._doubts.about_break(run, item) or common_doubt)

    def _is_no_gap(self, run: Run, position: int, first: int, last: int) -> bool:
        clause = run.clauses[position]
        earlier = run.clauses[position - 1] if position else clause.parent
        return is_left_out_by_convention(clause, first, last) or self._gaps.is_filled(earlier, clause, first, last)

    def _describe(self, run: Run, item: Break, doubt: str) -> ClauseBreak:
        clause = run.clauses[item.position]
        other = None if item.related is None else self._printed(run.clauses[item.related])
        fault = ClauseBreak(item.kind, self._printed(clause), _cite(clause, item.expected), other, doubt=doubt)
        fault.site = Site(run, item.position)
        if item.wrong_prefix:
            fault.shape = "prefix"
            fault.expected = f"{_prefix_as_printed(run, clause)}.{fault.expected.rpartition('.')[2]}"
        elif item.position == 0 and run.carries_on:
            fault.shape, fault.other = "carried", self._printed(run.carries_on.clauses[-1])
        elif clause.role == "implied" and item.kind != "skip":
            fault.expected += fault.clause.marker.core[len(clause.marker.core) :]
        if item.last_missing is not None and item.last_missing > item.expected:
            fault.last_missing = _cite(clause, item.last_missing)
        return fault

    def _printed(self, clause: Clause) -> Clause:
        """The clause itself, or for an implied parent the child that implies it."""
        return (self._tree.clause_at(clause.paragraph.index) or clause) if clause.role == "implied" else clause

    def _missing_parents(self, run: Run) -> Iterator[ClauseBreak]:
        """An unprinted parent is a fault, unless the document prints few or none at that level."""
        implied = [position for position, clause in enumerate(run.clauses) if clause.role == "implied"]
        printed = len(run.clauses) - len(implied)
        if (not printed and run.prefix is None) or len(implied) > max(1, printed):
            return
        for position in implied:
            clause = run.clauses[position]
            child, value = self._printed(clause), int(clause.number.ordinal)
            opens_scope = position == 0 and clause.parent is None
            if opens_scope or not value or child.number.family != "decimal" or clause.parent in self._faulty:
                continue
            if not self._is_no_gap(run, position, value, value):
                earlier = self._printed(run.clauses[position - 1]) if position else clause.parent
                yield ClauseBreak("skip", child, clause.citation, earlier, site=Site(run, position), shape="parent")

    def _drift(self) -> Iterator[ClauseBreak]:
        """Where the two languages part ways. Later pairs differ for the same cause, until they agree again."""
        agreed = True
        for clause, twin in self._tree.translations:
            agrees = clause.number[1:] == twin.number[1:]
            if agreed and not agrees and clause not in self._faulty:
                yield ClauseBreak("order", twin, clause.citation, clause, shape="translation")
            agreed = agrees if clause.parent is None else agreed and agrees


def _doubt_sparse_scopes(found: list[ClauseBreak]) -> None:
    """Special conditions and variations give only the clauses that they change, so gaps show at every level."""
    gaps: dict[Scope, list[ClauseBreak]] = {}
    for fault in found:
        if fault.kind == "skip" and fault.clause.origin == "typed":
            gaps.setdefault(fault.clause.scope, []).append(fault)
    for scope, faults in gaps.items():
        if is_sparse(len(faults), len(scope.clauses)):
            for fault in faults:
                fault.doubt = fault.doubt or SPARSE


def _cite(clause: Clause, ordinal: int) -> str:
    return clause.cite(respell(clause.marker, clause.number, ordinal))


def _prefix_as_printed(run: Run, clause: Clause) -> str:
    parent = clause.parent
    if parent is not None and parent.marker.core[:1].isdigit() == clause.marker.core[:1].isdigit():
        return parent.marker.core.removesuffix(".0")
    return ".".join(f"{component:.0f}" for component in run.prefix or ())


def _is_run_of_codes(run: Run) -> bool:
    """The letters in T1, M3 or V0.2 are no series unless they are also printed alone."""
    return all(clause.role == "implied" and not clause.marker.core[-1:].isdigit() for clause in run.clauses)
