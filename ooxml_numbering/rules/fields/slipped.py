"""Is a field's old number right, and its bookmark on the wrong paragraph?

A bookmark slips when Enter is pressed in front of it, or when its clause is typed over or copied. Updating the field
then sends a sound reference to another clause, so the words around it are asked which clause they mean.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.outdated import field_matchings, field_pairs, outdated_fields
from ooxml_numbering.drafts.references import Reference, quoted
from ooxml_numbering.evidence import SLIPPED
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Field
from ooxml_numbering.references.fields.ref_numbers import context_of
from ooxml_numbering.references.fields.results import StaleField
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.references.typed.meaning import Meaning

_BLANK = re.compile(r"[(\[]?[_●•…?]+[)\]]?")
_LEAST_ALIKE = 3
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
    stale = {each: clause for each in analysis.all_stale if (clause := _bookmarked(analysis, each))}
    judge = _Slips(analysis, stale)
    slips: dict[Field, Slip] = {}
    for group in by_key(((each.target, each.stored), each) for each in stale).values():
        shown, decision = max((judge.weigh(each, stale[each]) for each in group), key=lambda verdict: verdict[1].score)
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


def loses_context(analysis: Analysis, stale: StaleField) -> bool:
    """Whether 6.2(a) would become (a), and not because the field stands inside 6.2."""
    label, clause = stale.target.label if stale.target else None, _bookmarked(analysis, stale)
    if label is None or label.parent is not None or clause is None or clause.parent is None:
        return False
    return len(_components(label.text)) < len(_number_in(stale)) <= len(limbs_of(clause.citation))


def _bookmarked(analysis: Analysis, stale: StaleField) -> Clause | None:
    """The clause whose number the field would get, if it shows a number and could be refreshed."""
    is_number = stale.citation and stale.citation.shows_number and not stale.doubt
    return stale.target.clause(analysis.tree) if is_number and stale.target else None


class _Slips:
    def __init__(self, analysis: Analysis, stale: dict[StaleField, Clause]) -> None:
        self._analysis = analysis
        self._moved = {shift: set(own) for shift, own in by_key((_shift(each), stale[each]) for each in stale).items()}

    def weigh(self, stale: StaleField, target: Clause) -> tuple[Clause | None, Decision]:
        assert stale.target is not None
        analysis, bookmark = self._analysis, stale.target.bookmark
        if loses_context(analysis, stale):
            return target, SLIPPED.decide(loses_context=True)
        shown = self._numbered(_number_in(stale), target)
        typed_over = bool(_BLANK.search(stale.stored)) and any(map(str.isalnum, stale.stored))
        if shown is None:
            return None, SLIPPED.decide(typed_over=typed_over)
        shift, ends_in_shown = _shift(stale), bookmark.end_index == shown.paragraph.index and bookmark.end > 0
        meaning = analysis.typed_references.meaning(stale.paragraph, (stale.field.start, stale.field.end))
        return shown, SLIPPED.decide(
            **_facts(meaning, shown, target, is_within=shown is analysis.tree.clause_before(stale.paragraph.index)),
            bookmark_reaches_shown=ends_in_shown and target not in shown.lineage(),
            typed_over=typed_over,
            others_moved_alike=shift is not None and len(self._moved[shift]) >= _LEAST_ALIKE,
        )

    def _numbered(self, number: _Number, target: Clause) -> Clause | None:
        """The nearest clause of the target's list whose number is, or ends in, this one."""
        label = target.paragraph.label
        clauses = self._by_number.get((label.definition.list_id, number), []) if label else []
        position = bisect_left(clauses, target.paragraph.index, key=BY_PARAGRAPH)
        return min(
            (each for each in clauses[max(0, position - 2) : position + 2] if each is not target),
            key=lambda each: (
                each.scope is not target.scope,
                each.parent is not target.parent,
                abs(len(list(each.lineage())) - len(list(target.lineage()))),
                abs(each.paragraph.index - target.paragraph.index),
            ),
            default=None,
        )

    @cached_property
    def _by_number(self) -> dict[tuple[str, _Number], list[Clause]]:
        """A clause is cited by its own label, or with those of some clauses above it."""
        return by_key(
            ((label.definition.list_id, number), clause)
            for clause in self._analysis.tree.clauses
            if (label := clause.list_label)
            for number in accumulate((_components(each.text) for each in context_of(label)[::-1]), lambda a, b: b + a)
        )


def _facts(meaning: Meaning, shown: Clause, target: Clause, *, is_within: bool) -> dict[str, bool]:
    """What the words around a field say for the clause with its number, and for that with its bookmark."""
    for name, sign in (
        ("title_fits", meaning.title_fit),
        ("stands_in", meaning.is_this),
        ("limb_fits", meaning.has_limb),
    ):
        if abs(margin := sign(shown) - sign(target)) >= _SLIGHT_MARGIN:
            return {f"{name}_{'shown' if margin > 0 else 'target'}": True}
    if is_within:  # a clause's words fit themselves, and without "this" it would hardly cite itself
        return {}
    echo = meaning.echoes_only(shown, target) - meaning.echoes_only(target, shown)
    words = meaning.sentence_fit(shown) - meaning.sentence_fit(target)
    return {
        "heading_echoes_shown": echo > 0,
        "heading_echoes_target": echo < 0,
        "words_fit_shown": words >= _CLEAR_MARGIN,
        "words_lean_to_shown": _SLIGHT_MARGIN <= words < _CLEAR_MARGIN,
    }


def _components(text: str) -> _Number:
    """Without a word such as Section, which a field may show or leave out."""
    return limbs_of("".join(text.split()[-1:]))


def _number_in(stale: StaleField) -> _Number:
    """The stored number, without a blank typed after it, and without the direction that ``\\p`` adds."""
    words = _BLANK.sub("", stale.stored).split()
    if stale.citation and "p" in stale.citation.instruction.switches and len(words) > 1:
        words.pop()
    return _components(" ".join(words))


def _shift(stale: StaleField) -> tuple[int, int] | None:
    """The first level at which the number has moved, and by how much."""
    for level, (old, new) in enumerate(zip(_number_in(stale), _components(stale.right), strict=False)):
        if old != new:
            return (level, int(new) - int(old)) if old.isdecimal() and new.isdecimal() and len(old) < 9 else None
    return None
