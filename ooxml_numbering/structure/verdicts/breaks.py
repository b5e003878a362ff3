"""Put a tree's irregular runs through the sequence checker, and weigh each break."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from ooxml_numbering.evidence import BREAK, RESTART
from ooxml_numbering.model.clauses import Clause, ClauseTree, Siblings, Site
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.numbers.markers import MarkerGrammar, respell
from ooxml_numbering.numbers.sequence import Break, Policy, Sibling, find_breaks
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.likeness import LIMB, follows, rank_of
from ooxml_numbering.structure.verdicts.break_facts import BreakFacts, TextBetween, is_sparse, list_facts, repeats_items
from ooxml_numbering.structure.verdicts.labels import is_doubtful

_CONTEXT = 3
_SHARED_CAUSES = ("sparse", "no_series", "other_alphabet", "first_unnumbered", "second_version")
"""The breaks that have one of these reasons in common have one cause."""


@dataclass(slots=True)
class ClauseBreak:
    """One fault in the order of numbers."""

    kind: Literal["reset", "duplicate", "skip", "order"]
    clause: Clause
    """The printed clause at which it shows."""
    expected: str
    """The citation that should stand there; for a skip, the first missing one."""
    decision: Decision
    other: Clause | None = None
    """The first bearer of a duplicate number, or else the clause that the break comes after."""
    last_missing: str = ""
    site: Site | None = None
    """Its place in its list, where the clause may be an implied one. A translation has none."""
    shape: Literal["plain", "prefix", "parent", "carried", "translation"] = "plain"
    """What is wrong: the last value, the printed prefix, a missing parent, a list not restarted, a translation's."""
    others: list[Clause] = field(default_factory=list)
    """Later clauses that are wrong for the same cause."""

    @property
    def doubt(self) -> str:
        """Why it may be intended."""
        return self.decision.doubt


def find_clause_breaks(tree: ClauseTree, markers: MarkerGrammar, *, from_template: bool = False) -> list[ClauseBreak]:
    """The breaks that are not excused, in reading order. The tree keeps the decision on those that are."""
    found = _BreakFinder(Surroundings(tree, markers.vocabulary), from_template).all_breaks()
    gaps = [fault for fault in found if fault.kind == "skip" and fault.clause.origin == "typed"]
    counts = Counter(fault.clause.scope for fault in gaps)
    for fault in gaps:  # special conditions give only the clauses that they change
        if is_sparse(counts[fault.clause.scope], len(fault.clause.scope.clauses)):
            fault.decision = fault.decision.adding(sparse=True)
    by_clause: dict[Clause, ClauseBreak] = {}
    for fault in sorted(found, key=_order):
        if by_clause.setdefault(fault.clause, fault) is fault:
            tree.record(fault.clause, fault.decision)
    return list(_merged(fault for fault in by_clause.values() if fault.decision.outcome != "silent"))


def _order(fault: ClauseBreak) -> tuple[int, int, int, bool]:
    gravity = ("error", "info", "silent").index(fault.decision.outcome)
    return fault.clause.paragraph.index, fault.clause.start, gravity, fault.shape == "parent"


def _merged(breaks: Iterable[ClauseBreak]) -> Iterator[ClauseBreak]:
    """One break for each cause."""
    firsts: dict[object, ClauseBreak] = {}
    for fault in breaks:
        causes = list(_causes(fault))
        first = next((firsts[cause] for cause in causes if cause in firsts), fault)
        if first is fault:
            firsts[fault.clause, "parent"] = fault
            yield fault
        else:
            first.others += [fault.clause, *fault.others]
        for cause in causes:
            firsts.setdefault(cause, first)


def _causes(fault: ClauseBreak) -> Iterator[object]:
    clause, parent = fault.clause, fault.clause.parent
    yield from (name for name in _SHARED_CAUSES if name in fault.decision.facts)
    if fault.shape == "carried":  # a template's loop repeats one list
        yield "carried", clause.text, fault.decision.outcome
    if fault.shape == "prefix" and parent is not None:
        yield parent, "parent"
        if clause.origin == "typed":  # all out by the same amount: a clause was added, removed or misnumbered above
            pairs = enumerate(zip(clause.number.prefix, parent.number.components, strict=False))
            yield clause.scope, tuple((at, shown - due) for at, (shown, due) in pairs if shown != due)


class _BreakFinder:
    def __init__(self, surroundings: Surroundings, from_template: bool) -> None:
        self._surroundings = surroundings
        self._tree = surroundings.tree
        self._facts = BreakFacts(surroundings, from_template)
        self._faulty: set[Clause] = set()

    def all_breaks(self) -> list[ClauseBreak]:
        found: list[ClauseBreak] = []
        for siblings in self._tree.sibling_lists:  # a parent's list comes before its children's
            if not siblings.regular and not _is_list_of_codes(siblings):
                breaks = list(self._breaks_in(siblings))
                self._faulty.update(fault.clause for fault in breaks)
                found += breaks
            if siblings.has_implied:
                found += self._missing_parents(siblings)
            if siblings.restarts_after:
                found.append(self._weak_restart(siblings, siblings.restarts_after))
            found += self._missed_restarts(siblings)
        return [*found, *self._differing_translations()]

    def _breaks_in(self, siblings: Siblings) -> Iterator[ClauseBreak]:
        breaks = _checked(siblings)
        earlier = siblings.carries_on.clauses[-_CONTEXT:] if siblings.carries_on else []
        if earlier and not follows(earlier[-1].number, siblings.clauses[0].number):  # it slips just after a new heading
            siblings = Siblings([*earlier, *siblings.clauses], prefix=siblings.prefix, may_open_late=True)
            breaks = [item for item in _checked(siblings) if item.position >= len(earlier)]
        common = {name: True for name, holds in list_facts(siblings, breaks).items() if holds}
        if common:
            self._facts.suspects.update(siblings.clauses)
        for item in breaks:
            site = Site(siblings, item.position)
            decision = BREAK.decide(**self._facts.of(site, item) | common)
            self._tree.record(self._printed(site.clause), decision)
            if decision.outcome != "silent":
                yield self._describe(site, item, decision)

    def _describe(self, site: Site, item: Break, decision: Decision) -> ClauseBreak:
        siblings, clause = site.siblings, site.clause
        other = None if item.related is None else self._printed(siblings.clauses[item.related])
        fault = ClauseBreak(item.kind, self._printed(clause), _cite(clause, item.expected), decision, other, site=site)
        if item.wrong_prefix:
            fault.shape = "prefix"
            fault.expected = f"{_prefix_as_printed(siblings, clause)}.{fault.expected.rpartition('.')[2]}"
        elif item.position == 0 and siblings.carries_on:
            fault.shape, fault.other = "carried", self._printed(siblings.carries_on.clauses[-1])
        if item.last_missing is not None and item.last_missing > item.expected:
            fault.last_missing = _cite(clause, item.last_missing)
        return fault

    def _printed(self, clause: Clause) -> Clause:
        """The clause itself, or for an implied parent the child that implies it."""
        return (self._tree.clause_at(clause.paragraph.index) or clause) if clause.role == "implied" else clause

    def _weak_restart(self, siblings: Siblings, last: Clause) -> ClauseBreak:
        first = siblings.clauses[0]
        kind: Literal["reset", "duplicate"] = "duplicate" if first.number == last.number else "reset"
        expected, decision = _cite(first, int(last.number.ordinal) + 1), self._tree.decisions[first, RESTART]
        return ClauseBreak(kind, self._printed(first), expected, decision, self._printed(last), site=Site(siblings, 0))

    def _missed_restarts(self, siblings: Siblings) -> Iterator[ClauseBreak]:
        """Where a list counts on into the next definition, or into its own items again, as after a template's loop."""
        clauses, surroundings = siblings.clauses, self._surroundings
        first, is_defining = clauses[0], surroundings.is_under_definition
        for position, (earlier, clause) in enumerate(pairwise(clauses), 1):
            if clause.paragraph.index <= earlier.paragraph.index + 1 or not follows(earlier.number, clause.number):
                continue
            is_again = clause.paragraph.text == first.paragraph.text and not (first.parent or clause.label_in_text)
            repeats = is_again and position > 1 and repeats_items(clauses, clauses[position : position + 2])
            if (repeats and surroundings.written_between(surroundings.before(clause), clause)) or (
                is_defining(clause) and is_defining(first) and rank_of(clause) == LIMB
            ):
                site = Site(siblings, position)
                yield ClauseBreak("skip", clause, _cite(clause, 1), BREAK.decide(), earlier, site=site, shape="carried")

    def _missing_parents(self, siblings: Siblings) -> Iterator[ClauseBreak]:
        """An unprinted parent is a fault, unless the document prints few or none at that level."""
        implied = [Site(siblings, at) for at, clause in enumerate(siblings.clauses) if clause.role == "implied"]
        printed = len(siblings.clauses) - len(implied)
        if (not printed and siblings.prefix is None) or len(implied) > max(1, printed):
            return
        for site in implied:
            clause = site.clause
            child, value = self._printed(clause), int(clause.number.ordinal)
            opens_scope = site.position == 0 and clause.parent is None
            is_unjudged = not value or child.number.family != "decimal" or clause.parent in self._faulty
            if is_unjudged or (opens_scope and child.origin == "typed"):
                continue
            earlier = self._printed(site.previous) if site.previous else clause.parent
            decision = BREAK.decide(
                no_label=is_doubtful(self._tree, child),
                first_unnumbered=opens_scope,
                unread=self._surroundings.is_unread_between(earlier, child),
                **TextBetween(earlier, clause, self._surroundings).lacking(value, value),
            )
            yield ClauseBreak("skip", child, clause.citation, decision, earlier, site=site, shape="parent")

    def _differing_translations(self) -> Iterator[ClauseBreak]:
        """Where the two languages part ways. Later pairs differ for the same cause, until they agree again."""
        agreed = True
        for clause, second in self._tree.translations:
            agrees = clause.number[1:] == second.number[1:]
            if agreed and not agrees and clause not in self._faulty:
                yield ClauseBreak("order", second, clause.citation, BREAK.decide(), clause, shape="translation")
            agreed = agrees if clause.parent is None else agreed and agrees


def _checked(siblings: Siblings) -> list[Break]:
    steps = [Sibling(clause.number.ordinal, clause.number.prefix) for clause in siblings.clauses]
    return find_breaks(steps, parent=siblings.prefix, policy=Policy(may_open_late=siblings.may_open_late))


def _cite(clause: Clause, ordinal: int) -> str:
    return clause.cite(respell(clause.marker, clause.number, ordinal))


def _prefix_as_printed(siblings: Siblings, clause: Clause) -> str:
    parent = clause.parent
    if parent is not None and parent.marker.core[:1].isdigit() == clause.marker.core[:1].isdigit():
        return parent.marker.core.removesuffix(".0")
    return ".".join(f"{component:.0f}" for component in siblings.prefix or ())


def _is_list_of_codes(siblings: Siblings) -> bool:
    """The letters in T1, M3 or V0.2 are no series unless they are also printed alone."""
    return all(clause.role == "implied" and not clause.marker.core[-1:].isdigit() for clause in siblings.clauses)
