"""Put a tree's irregular runs through the sequence checker, and weigh each break against its surroundings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ooxml_numbering.markers import MarkerGrammar, respell
from ooxml_numbering.model.clauses import Clause, ClauseTree, Run
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.sequence import Break, Policy, Step, find_breaks
from ooxml_numbering.structure.between import Opening, Surroundings
from ooxml_numbering.structure.levels import rank, shape_of
from ooxml_numbering.structure.run_in import find_marker

_MOST_FILLED = 12
_ITALIAN_GAPS = ((10, 11), (23, 25))  # j k, and w x y
_DIGIT_LIKE_LETTERS = (9, 15)  # I and O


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
    shape: Literal["plain", "prefix", "parent", "carried", "translation"] = "plain"
    """What is wrong: the last value, the printed prefix, a missing parent, a list not restarted, a twin's number."""
    doubt: str = ""
    """Why it may be intended."""


def find_clause_breaks(tree: ClauseTree, markers: MarkerGrammar) -> list[ClauseBreak]:
    """The breaks in reading order, at most one for each paragraph."""
    found = _Judge(tree, markers).all_breaks()
    by_paragraph: dict[int, ClauseBreak] = {}
    for item in sorted(found, key=lambda item: (item.clause.paragraph.index, bool(item.doubt), item.shape == "parent")):
        by_paragraph.setdefault(item.clause.paragraph.index, item)
    return list(by_paragraph.values())


class _Judge:
    def __init__(self, tree: ClauseTree, markers: MarkerGrammar) -> None:
        self._tree = tree
        self._markers = markers
        self._surroundings = Surroundings(tree.paragraphs, markers.vocabulary)
        self._faulty: set[Clause] = set()

    def all_breaks(self) -> list[ClauseBreak]:
        found: list[ClauseBreak] = []
        carried = [run for run in self._tree.runs if run.carries_on]
        for run in self._tree.runs:  # a parent's run comes before its children's
            if not run.regular:
                breaks = list(self._breaks_in(run, carried))
                self._faulty.update(item.clause for item in breaks)
                found += breaks
        found += self._missing_parents()
        found += self._drift()
        return found

    def _breaks_in(self, run: Run, carried: list[Run]) -> Iterator[ClauseBreak]:
        clauses = run.clauses
        steps = [Step(clause.number.ordinal, clause.number.prefix) for clause in clauses]
        late = run.may_open_late or (run.carries_on is not None and self._is_continuous_series(run, carried))
        breaks = find_breaks(steps, parent=run.prefix, policy=Policy(may_open_late=late))
        selection = _is_selection(run, breaks)
        for item in breaks:
            clause = clauses[item.position]
            if item.wrong_prefix and clause.parent in self._faulty:
                continue
            if item.kind == "skip" and (self._is_filled(run, item) or _skips_by_convention(clause, item)):
                continue
            doubt = (run.doubts or {}).get(item.position) or self._doubt(run, item)
            if selection and not doubt:
                doubt = "the numbers rise with many gaps, as in an extract from a longer document"
            yield self._describe(run, item, doubt)

    def _describe(self, run: Run, item: Break, doubt: str) -> ClauseBreak:
        clause = run.clauses[item.position]
        other = None if item.related is None else self._printed(run.clauses[item.related])
        expected = _cite(clause, item.expected)
        described = ClauseBreak(item.kind, self._printed(clause), expected, other, doubt=doubt)
        if item.wrong_prefix:
            described.shape = "prefix"
            model = run.clauses[item.position - 1] if item.position else None
            if model is not None and model.number.prefix == run.prefix:
                described.expected = _cite(model, item.expected)
            else:
                prefix = ".".join(f"{component:.0f}" for component in run.prefix or ())
                described.expected = f"{prefix}.{expected.rpartition('.')[2]}"
        elif item.position == 0 and run.carries_on:
            described.shape, described.other = "carried", self._printed(run.carries_on)
        elif clause.role == "implied" and item.kind != "skip":
            described.expected += described.clause.marker.core[len(clause.marker.core) :]
        if item.last_missing is not None and item.last_missing > item.expected:
            described.last_missing = _cite(clause, item.last_missing)
        return described

    def _printed(self, clause: Clause) -> Clause:
        """The clause itself, or for an implied parent the child that implies it."""
        return (self._tree.clause_at(clause.paragraph.index) or clause) if clause.role == "implied" else clause

    def _is_continuous_series(self, run: Run, carried: list[Run]) -> bool:
        """Whether carrying numbers on from one parent or schedule to the next is this document's way."""
        first, earlier = run.clauses[0], run.carries_on
        shape = shape_of(first.marker, first.number)
        if earlier is None or (first.scope is not earlier.scope and first.scope.kind != "schedule"):
            return True
        if first.scope is earlier.scope:
            return (
                rank(shape) < 3
                or first.number.family == "decimal"
                and not first.marker.brackets.endswith(")")
                or first.parent is earlier.parent
                or self._carries_on_twice(run, carried)
            )
        return not self._restarting_schedules() > len(carried[:50]) / 2 and len(carried) > 1

    def _carries_on_twice(self, run: Run, carried: list[Run]) -> bool:
        if not hasattr(self, "_chained"):
            ends = {other.clauses[-1]: other for other in carried}
            self._chained = {
                linked for other in carried if other.carries_on in ends for linked in (other, ends[other.carries_on])
            }
        return run in self._chained

    def _restarting_schedules(self) -> int:
        return sum(
            scope.kind == "schedule" and bool(scope.clauses) and scope.clauses[0].number.ordinal == 1
            for scope in self._tree.scopes[:200]
        )

    def _is_filled(self, run: Run, item: Break) -> bool:
        """Whether the missing numbers are printed after all, in a form or a place that was not read as a clause."""
        clause = run.clauses[item.position]
        earlier = run.clauses[item.position - 1] if item.position else clause.parent
        nearby = self._surroundings.between(earlier, clause)[-40 if earlier else -6 :]
        texts = [
            paragraph.text
            for paragraph in nearby
            if paragraph.label is None and paragraph.index not in self._tree.contents
        ]
        texts += [
            paragraph.label.display + "\t"
            for paragraph in nearby
            if paragraph.label and paragraph.label.display and self._tree.clause_at(paragraph.index) is None
        ]
        if earlier:
            texts.append(earlier.paragraph.text[earlier.end :])
        last = item.last_missing or item.expected
        wanted = {item.expected, last} if last - item.expected > _MOST_FILLED else set(range(item.expected, last + 1))
        family, _, prefix = clause.number
        if all(any(find_marker(text, clause, Number(family, value, prefix)) for text in texts) for value in wanted):
            return True
        opening = respell(clause.marker, clause.number, item.expected)
        closing = respell(clause.marker, clause.number, last)
        reserved = self._markers.vocabulary["reserved"]
        for text in texts:  # "5-9 Reserved", or "5 to 9" where 5 was read as the clause before
            head = text[:80].lower()
            if closing.lower() in head and any(word in head for word in reserved):
                return True
            if (
                item.expected == last == 1
                and head.lstrip().startswith(clause.marker.text.replace(clause.marker.core, "l"))
                and opening == "1"
            ):
                return True  # the letter l typed for the digit
        return False

    def _doubt(self, run: Run, item: Break) -> str:
        clause = run.clauses[item.position]
        earlier = run.clauses[item.position - 1] if item.position else clause.parent
        if item.kind == "skip":
            if any(
                paragraph.traits & Trait.HIDDEN and paragraph.label
                for paragraph in self._surroundings.between(earlier, clause)
            ):
                return "hidden paragraphs take the missing numbers, which is how Word's “Advance value” leaves a gap on purpose"
            if earlier and self._surroundings.offers_alternative(earlier, clause):
                return "a drafting instruction marks it as optional or as an alternative"
        if clause.role == "heading" and clause.origin == "typed":
            if item.kind != "skip":
                return "a heading may be repeated, or a schedule may bring its own numbering"
            if len(run.clauses) < 3 or (item.last_missing or 0) - item.expected > 1:
                return "the missing ones may be separate files"
        if item.kind == "skip" and item.position == 0 and not run.carries_on and clause.parent is None:
            if self._surroundings.opening(None, clause)[0] is not Opening.LEAD_IN or item.last_missing != 1:
                return "it opens a list of its own, which may be an extract from another document"
        if (
            item.position == 0
            and run.carries_on
            and clause.scope is not run.carries_on.scope
            and not self._restarting_schedules()
        ):
            return "the numbers may be meant to run on through the schedules"
        return ""

    def _missing_parents(self) -> Iterator[ClauseBreak]:
        for run in self._tree.runs:
            if run.has_implied:
                printed = sum(clause.role != "implied" for clause in run.clauses)
                for position, clause in enumerate(run.clauses):
                    if clause.role == "implied" and (item := self._missing_parent(run, position, printed)):
                        yield item

    def _missing_parent(self, run: Run, position: int, printed: int) -> ClauseBreak | None:
        clause = run.clauses[position]
        child = self._printed(clause)
        headless = not printed and clause.parent is None or printed < len(run.clauses) - printed > 1
        opens_document = position == 0 and (
            child is self._tree.clauses[0] or (clause.parent is None and child is child.scope.clauses[0])
        )
        if headless or opens_document or child.number.family != "decimal" or clause.parent in self._faulty:
            return None
        earlier = run.clauses[position - 1] if position else clause.parent
        if self._is_filled(run, Break("skip", position, int(clause.number.ordinal))):
            return None
        return ClauseBreak("skip", child, clause.citation, earlier and self._printed(earlier), shape="parent")

    def _drift(self) -> Iterator[ClauseBreak]:
        """Where the two languages part ways. Later pairs differ for the same cause, until they agree again."""
        agreed = True
        for clause, twin in self._tree.translations:
            agrees = clause.number[1:] == twin.number[1:]
            if agreed and not agrees and clause not in self._faulty:
                yield ClauseBreak("order", twin, clause.citation, clause, shape="translation")
            agreed = agrees if clause.parent is None else agreed and agrees


def _cite(clause: Clause, ordinal: int) -> str:
    return clause.cite(respell(clause.marker, clause.number, ordinal))


def _skips_by_convention(clause: Clause, item: Break) -> bool:
    """Some drafters leave out I and O, and the Italian alphabet lacks j, k, w, x and y."""
    gap = item.expected, item.last_missing
    if clause.origin != "typed" or not clause.number.family.endswith("Letter"):
        return False
    return gap in _ITALIAN_GAPS or (gap[0] == gap[1] in _DIGIT_LIKE_LETTERS)


def _is_selection(run: Run, breaks: list[Break]) -> bool:
    """Whether typed numbers rise with gaps so often that they must be chosen from a longer text."""
    skips = sum(item.kind == "skip" for item in breaks) + (run.may_open_late and run.clauses[0].number.ordinal > 1)
    return skips >= 3 and skips * 3 >= len(run.clauses) and all(clause.origin == "typed" for clause in run.clauses[:20])
