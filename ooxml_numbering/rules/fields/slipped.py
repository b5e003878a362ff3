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
from ooxml_numbering.drafts.outdated import field_pairs, outdated_fields
from ooxml_numbering.drafts.references import Reference, quoted
from ooxml_numbering.drafts.tracked import field_matchings
from ooxml_numbering.evidence import SLIPPED
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Field
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.references.fields.ref_numbers import context_of
from ooxml_numbering.references.fields.results import StaleField
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.references.typed.meaning import Meaning

_BLANK = re.compile(r"[(\[]?[_●•…?]+[)\]]?")
_NUMBER_SWITCHES = frozenset("rnw")
_LEAST_ALIKE = 3
_SURE_SIGNS = {"title": "title_fits", "term": "title_fits", "this": "stands_in", "limb": "limb_fits"}
_CLEAR_MARGIN, _SLIGHT_MARGIN = 0.1, 0.03

_Number = tuple[str, ...]


class Slip(NamedTuple):
    """A stale field that may be right as it stands."""

    stale: StaleField
    shown: Clause | None
    """The clause that has the number which the field shows."""
    decision: Decision

    @property
    def doubt(self) -> str:
        """Why the field is not refreshed, for its comment."""
        if self.loses_context:
            return "Updating the field would cut it short. Make its clause a level of the main list first."
        meant = f" It {'seems to' if self.is_sure else 'may'} mean {quoted(self.shown)}." if self.shown else ""
        return f"Its bookmark {'has' if self.is_sure else 'may have'} slipped, so it was kept.{meant} Insert it anew."

    @property
    def is_sure(self) -> bool:
        return self.decision.outcome == "error"

    @property
    def loses_context(self) -> bool:
        """Whether the bookmark is in its place, and it is Word's number for that place which would mislead."""
        return "loses_context" in self.decision.facts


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
    by_field = {each.field: each for each in stale}
    for matching in analysis.derived(field_matchings) if stale else ():
        earlier = matching.old.derived(slips_in)
        for was, now in field_pairs(matching):  # before the edit, the numbers around the field still told
            slips.pop(now.field, None)
            if (slip := earlier.get(was.field)) and now.field in by_field:
                shown = matching.successors.get(slip.shown) if slip.shown else None
                slips[now.field] = Slip(by_field[now.field], shown, slip.decision)
    return slips


def displaced_fields(analysis: Analysis) -> dict[Field, Reference]:
    """The fields whose bookmarks a known edit has taken off their clauses. Ask through ``derived``."""
    return {key: each for known in analysis.derived(field_matchings) for key, each in outdated_fields(known).items()}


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
        meaning = self._analysis.typed_references.meaning(paragraph, (stale.field.start, stale.field.end))
        return shown, SLIPPED.decide(
            **_facts(meaning, shown, target, is_within=shown is self._analysis.tree.clause_before(paragraph.index)),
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


def _facts(meaning: Meaning, shown: Clause, target: Clause, *, is_within: bool) -> dict[str, bool]:
    """What the words around a field say for the clause with its number, and for that with its bookmark."""
    preference = meaning.prefers(shown, target)
    side = "shown" if preference and preference.clause is shown else "target"
    if preference and preference.sign in _SURE_SIGNS:
        return {f"{_SURE_SIGNS[preference.sign]}_{side}": True}
    if is_within:  # a clause's words fit themselves, and without "this" it would hardly cite itself
        return {}
    words = meaning.sentence_fit(shown) - meaning.sentence_fit(target)
    return {
        f"heading_echoes_{side}": preference is not None and preference.sign == "heading",
        "words_fit_shown": words >= _CLEAR_MARGIN,
        "words_lean_to_shown": _SLIGHT_MARGIN <= words < _CLEAR_MARGIN,
    }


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
