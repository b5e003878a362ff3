"""Reasons why a break may be intended. A break with one is reported as ``info``."""

from __future__ import annotations

from functools import cached_property

from ooxml_numbering.model.clauses import Clause, ClauseTree, Run
from ooxml_numbering.model.document import Trait
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.numbers.sequence import Break
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Opening, Surroundings
from ooxml_numbering.structure.tree.candidates import is_firm, is_tabbed
from ooxml_numbering.structure.tree.levels import SUB_ITEM, rank, shape_of

_FEWEST_GAPS_IN_EXTRACT = 3
_LATE = "a list that opens late may be an extract from another document"
_FIRST_UNNUMBERED = "the first heading of its series may simply have no number"
_REPEATED_HEADING = "a heading may be repeated, or a schedule may bring its own numbering"
SPARSE = "numbers that rise with many gaps may be an extract from another document"


def is_sparse(gaps: int, clauses: int) -> bool:
    return gaps >= _FEWEST_GAPS_IN_EXTRACT and gaps * 3 >= clauses


class Doubts:
    def __init__(self, tree: ClauseTree, surroundings: Surroundings, from_template: bool) -> None:
        self._from_template = from_template
        self._tree = tree
        self._surroundings = surroundings

    def opens_late_by_design(self, run: Run) -> bool:
        """Whether the run takes its schedule's number, or carrying numbers on is this document's way."""
        first = run.clauses[0]
        own_numbers = read_core(first.scope.number) if first.role == "implied" and first.scope.number else ()
        if any(number[1:] == first.number[1:] for number in own_numbers):
            return True  # 2.1 in Schedule 2
        if run.carries_on is None:
            return False
        earlier = run.carries_on.clauses[-1]
        if first.scope is not earlier.scope and first.scope.kind == "schedule":
            # A template loop repeats one list in every schedule by accident.
            return not self._from_template and self._schedules_carrying_on > max(1, self._schedules_restarting)
        is_series = rank(shape_of(first.marker, first.number)) != SUB_ITEM or first.marker.brackets == "[]"
        return is_series or first.scope is not earlier.scope or first.parent is earlier.parent or run in self._chained

    def about_run(self, run: Run, breaks: list[Break]) -> str:
        """A doubt that covers every break of a run of typed numbers."""
        skips = sum(item.kind == "skip" for item in breaks) + (run.may_open_late and run.clauses[0].number.ordinal > 1)
        if is_sparse(skips, len(run.clauses)) and all(clause.origin == "typed" for clause in run.clauses):
            return SPARSE
        if _are_names(run):
            return "the letters may be initials in a list of names"
        if all(_is_bare_figure(clause) for clause in run.clauses):
            return "bare numbers on lines of their own may be page numbers or values"
        first = run.clauses[0]
        if breaks and breaks[0].position == 0 and first.origin == "typed" and first.parent is None:
            return _LATE if first.number.ordinal > 3 else ""
        return ""

    def about_break(self, run: Run, item: Break) -> str:
        clause = run.clauses[item.position]
        if run.doubts and item.position in run.doubts:
            return run.doubts[item.position]
        if clause.role == "heading" and clause.origin == "typed":
            return _about_heading(run, item)
        if clause.marker.word and clause.number.prefix and not clause.text and clause.scope.kind == "schedule":
            return "the headings may name the sections that they qualify, as in a disclosure schedule"
        if item.kind != "skip":
            return ""
        earlier = run.clauses[item.position - 1] if item.position else clause.parent
        if any(other.traits & Trait.HIDDEN and other.label for other in self._surroundings.between(earlier, clause)):
            return "hidden paragraphs take the missing numbers, as when Word is told to advance the value"
        if earlier and self._surroundings.offers_alternative(earlier, clause):
            return "a drafting instruction marks it as optional or as an alternative"
        if clause.text.startswith(("…", "...")):
            return "its text opens with an ellipsis, as an extract from another document does"
        return "" if item.position else self._about_late_opening(run, clause)

    def _about_late_opening(self, run: Run, clause: Clause) -> str:
        if run.carries_on:
            alone = clause.scope is not run.carries_on.clauses[-1].scope and not self._schedules_restarting
            return "the numbers may be meant to run on through the schedules" if alone else ""
        if clause.parent is not None and (clause.number.prefix or clause.origin == "automatic"):
            return "" if clause.number.prefix or not prose.stands_out(clause.paragraph) else _FIRST_UNNUMBERED
        if clause.parent is not None and rank(shape_of(clause.marker, clause.number)) == SUB_ITEM:
            return "" if clause.number.ordinal <= 3 else _LATE
        if clause.number.ordinal != 2:
            return _LATE
        opens_scope = clause.scope.clauses[:1] == [clause] and clause.paragraph.container.kind != "cell"
        if opens_scope and len(run.clauses) > 1:
            return ""
        opening, _ = self._surroundings.opening(self._tree.clause_before(clause.paragraph.index - 1), clause)
        return "" if opening is Opening.LEAD_IN else _LATE

    @cached_property
    def _chained(self) -> set[Run]:
        """Runs of a series that has been carried on more than once."""
        links = [(run, run.carries_on) for run in self._tree.runs if run.carries_on and run.carries_on.carries_on]
        return {run for link in links for run in link}

    @cached_property
    def _schedules_restarting(self) -> int:
        firsts = [scope.clauses[0] for scope in self._tree.scopes if scope.kind == "schedule" and scope.clauses]
        return sum(first.number.ordinal == 1 for first in firsts)

    @cached_property
    def _schedules_carrying_on(self) -> int:
        firsts = [run.clauses[0] for run in self._tree.runs if run.carries_on]
        return sum(first.scope.kind == "schedule" and first.scope.clauses[:1] == [first] for first in firsts)


def _are_names(run: Run) -> bool:
    return all(
        clause.number.family == "upperLetter"
        and not is_firm(clause)
        and not is_tabbed(clause)
        and clause.text.istitle()
        and clause.paragraph.index == run.clauses[0].paragraph.index + position
        for position, clause in enumerate(run.clauses)
    )


def _is_bare_figure(clause: Clause) -> bool:
    marker = clause.marker
    in_cell = clause.paragraph.container.kind == "cell"
    return clause.origin == "typed" and not (
        marker.brackets or marker.word or clause.number.prefix or in_cell or clause.text
    )


def _about_heading(run: Run, item: Break) -> str:
    """Typed schedule and part headings are judged strictly only where they are plainly one series."""
    clause = run.clauses[item.position]
    other = run.clauses[item.position - 1 if item.related is None else item.related]
    one_series = prose.look_alike(clause.paragraph, other.paragraph)
    if item.kind == "skip":
        plain_gap = one_series and len(run.clauses) > 2 and item.last_missing == item.expected
        return "" if plain_gap else "the missing ones may be separate files"
    titles = [heading.text.lower().strip(" :-–—\t\n") for heading in (clause, other)]
    if item.kind == "duplicate" and one_series and all(titles) and titles[0] not in titles[1] not in titles[0]:
        return "" if other is run.clauses[item.position - 1] else _REPEATED_HEADING
    return _REPEATED_HEADING
