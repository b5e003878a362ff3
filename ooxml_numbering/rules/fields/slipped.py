"""Is a field's old number right, and its bookmark on the wrong paragraph?

A bookmark slips when Enter is pressed in front of it, or when its clause is typed over or copied. Updating the field
then sends a sound reference to another clause, so the words around it are asked which clause they mean.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.evidence import SLIPPED
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Field
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.references.fields.ref_numbers import context_of
from ooxml_numbering.references.fields.results import StaleField
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.rules.fields.slipped_wording import Wording

_BLANK = re.compile(r"[(\[]?[_●•…?]+[)\]]?")
_NUMBER_SWITCHES = frozenset("rnw")
_LEAST_ALIKE = 3

_Number = tuple[str, ...]


class Slip(NamedTuple):
    """A stale field that may be right as it stands."""

    stale: StaleField
    shown: Clause | None
    """The clause that has the number which the field shows."""
    decision: Decision | None
    """``None`` if it was judged on an earlier day."""

    @property
    def is_sure(self) -> bool:
        return self.decision is not None and self.decision.outcome == "error"

    @property
    def loses_context(self) -> bool:
        """Whether the bookmark is in its place, and it is Word's number for that place which would mislead."""
        return self.decision is not None and "loses_context" in self.decision.facts


def slips_in(analysis: Analysis) -> dict[Field, Slip]:
    """Fields with one bookmark and one number share the gravest verdict on any of them."""
    stale = numbered_fields(analysis)
    judge = _Slips(analysis, stale)
    groups: dict[object, list[StaleField]] = defaultdict(list)
    for each in stale:
        groups[each.target and each.target.bookmark, each.stored].append(each)
    slips: dict[Field, Slip] = {}
    for group in groups.values():
        shown, decision = max(map(judge.weigh, group), key=lambda verdict: verdict[1].score)
        if decision.outcome != "silent":
            slips |= {each.field: Slip(each, shown, decision) for each in group}
    return slips


def numbered_fields(analysis: Analysis) -> list[StaleField]:
    """The stale fields that show the number of a clause, and could be refreshed."""
    return [each for each in analysis.all_stale if _shows_clause_number(analysis, each)]


def _shows_clause_number(analysis: Analysis, stale: StaleField) -> bool:
    if (
        stale.doubt
        or stale.field.kind != "REF"
        or stale.target is None
        or stale.target.part is not analysis.document.main
    ):
        return False
    is_number = not _NUMBER_SWITCHES.isdisjoint(parse_instruction(stale.field.instruction).switches)
    return is_number and analysis.tree.clause_at(stale.target.paragraph.index) is not None


class _Slips:
    def __init__(self, analysis: Analysis, stale: list[StaleField]) -> None:
        self._analysis = analysis
        self._by_number: dict[tuple[str, _Number], list[Clause]] = {}
        self._moved: dict[object, set[object]] = defaultdict(set)
        for each in stale:
            self._moved[_shift(each)].add(each.target and each.target.paragraph)

    def weigh(self, stale: StaleField) -> tuple[Clause | None, Decision]:
        assert stale.target is not None
        target = self._analysis.tree.clause_at(stale.target.paragraph.index)
        paragraph, bookmark = stale.part.paragraph(stale.field.paragraph_index), stale.target.bookmark
        assert target is not None and paragraph is not None
        if loses_context(self._analysis, stale):
            return target, SLIPPED.decide(loses_context=True)
        shown = self._numbered(_number_in(stale), target)
        typed_over = bool(_BLANK.search(stale.stored)) and any(map(str.isalnum, stale.stored))
        if shown is None:
            return None, SLIPPED.decide(typed_over=typed_over)
        shift, ends_in_shown = _shift(stale), bookmark.end_index == shown.paragraph.index and bookmark.end > 0
        return shown, SLIPPED.decide(
            **Wording(self._analysis, paragraph, (stale.field.start, stale.field.end)).facts(shown, target),
            bookmark_reaches_shown=ends_in_shown and target not in shown.lineage(),
            typed_over=typed_over,
            others_moved_alike=shift is not None and len(self._moved[shift]) >= _LEAST_ALIKE,
        )

    def _numbered(self, number: _Number, target: Clause) -> Clause | None:
        """The nearest clause of the target's list whose number is, or ends in, this one."""
        label = target.paragraph.label
        key = label.definition.list_id if label else "", number
        if key not in self._by_number:
            ending = self._by_ending.get((key[0], number[-1:]), [])
            self._by_number[key] = [each for each in ending if _may_be_cited_as(number, each)]
        clauses = self._by_number[key]
        position = bisect_left(clauses, target.paragraph.index, key=BY_PARAGRAPH)
        near = [each for each in clauses[max(0, position - 2) : position + 2] if each is not target]
        return min(
            near,
            key=lambda each: (
                each.scope is not target.scope,
                each.parent is not target.parent,
                abs(len(list(each.lineage())) - len(list(target.lineage()))),
                abs(each.paragraph.index - target.paragraph.index),
            ),
            default=None,
        )

    @cached_property
    def _by_ending(self) -> dict[tuple[str, _Number], list[Clause]]:
        found: dict[tuple[str, _Number], list[Clause]] = defaultdict(list)
        for clause in self._analysis.tree.clauses:
            if label := clause.list_label:
                found[label.definition.list_id, (clause.marker.core.rpartition(".")[2].lower(),)].append(clause)
        return found


def loses_context(analysis: Analysis, stale: StaleField) -> bool:
    """Whether 6.2(a) would become (a), and not because the field stands inside 6.2."""
    if stale.target is None or stale.target.label is None or stale.target.label.parent is not None:
        return False
    target = analysis.tree.clause_at(stale.target.paragraph.index) if _shows_clause_number(analysis, stale) else None
    if target is None or target.parent is None:
        return False
    return len(_components(stale.target.label.text)) < len(_number_in(stale)) <= len(limbs_of(target.citation))


def _may_be_cited_as(number: _Number, clause: Clause) -> bool:
    """By its own label, or with those of some clauses above it."""
    assert clause.list_label is not None
    pieces = (_components(label.text) for label in reversed(context_of(clause.list_label)))
    return number in accumulate(pieces, lambda inner, outer: outer + inner)


def _components(text: str) -> _Number:
    """Without a word such as Section, which a field may show or leave out."""
    words = text.split()
    return limbs_of(words[-1]) if words else ()


def _number_in(stale: StaleField) -> _Number:
    """The stored number, without a blank typed after it, and without the direction that ``\\p`` adds."""
    words = _BLANK.sub("", stale.stored).split()
    if "p" in parse_instruction(stale.field.instruction).switches and len(words) > 1:
        words.pop()
    return _components(" ".join(words))


def _shift(stale: StaleField) -> tuple[int, int] | None:
    """The first level at which the number has moved, and by how much."""
    for level, (old, new) in enumerate(zip(_number_in(stale), _components(stale.right), strict=False)):
        if old != new:
            return (level, int(new) - int(old)) if old.isdecimal() and new.isdecimal() and len(old) < 9 else None
    return None
