"""Infer from one draft that clauses were inserted or removed: one shift explains several references at once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import MAY_CITE_ANOTHER, Reference
from ooxml_numbering.drafts.series import Series, SeriesIndex, Step
from ooxml_numbering.drafts.signs import has_title, sentence_prefers, signs_for, stands_in
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.references.typed.resolve import Resolution

_SHIFTS = {1: 0.0, -1: 0.0, 2: 2.0, -2: 2.0, 3: 3.0, -3: 3.0}
"""By how many places the clauses may have moved, and how much more evidence that takes."""
_WORTH_READING = 1.5
"""The score, from the form of the references alone, at which their sentences are read too."""
_CURES = 3.0
_ENOUGH = 6.0
_SPEAKS_FOR = 1.0
_SURE = 2.5
_CONTRADICTED = -3.0
_FITS_AS_IT_IS = -0.5
_LEADS_NOWHERE = -3.0
"""The penalty for a shift that would make a sound reference lead nowhere."""
_NEITHER_TITLE = -1.0
"""Where a title is that of neither clause, as when its own was removed."""
_AGAINST = 1.5
"""The weight of what speaks against a shift, since silence on a sound document comes first."""
_DOUBTS_FROM_EDITS = frozenset({"form_fails", "parent_undivided", "keyword_mostly_leads_out"})
GUESSED = "An edit seems to have left it behind, but no title shows which clause it means."
_UNSURE = "An edit seems to have left it behind, but where that edit starts is not certain."
_MOST_EDITS = 6  # in one series
_REPEATED = 0.5
"""The weight of each further reference with the same number, since one slip may have been copied."""


@dataclass(frozen=True, slots=True)
class Edit:
    """Clauses that seem to have been inserted or removed, and the references left behind."""

    shift: int
    """How many were inserted; below 0 if they were removed."""
    earliest: Clause | None
    latest: Clause | None
    """The first and the last clause that can be the one inserted, or the one after those removed."""
    references: list[Reference]
    """In reading order."""


class _Vote(NamedTuple):
    step: Step
    target: Clause | None
    inline: int
    gain: float


class _Theory(NamedTuple):
    score: float
    shift: int
    votes: list[_Vote]
    """Those of the references that it shifts, from the highest number down."""
    sums: dict[float, float]
    """By ordinal, the score if the shift began there."""


def inferred_edits(analysis: Analysis) -> Iterator[Edit]:
    """The likeliest edits first. Nothing is weighed unless a shift would cure a reference that is plainly wrong."""
    references = [each for each in analysis.typed_references.all if each.scopes]  # the others name another work
    troubled = [each for each in references if _is_troubled(analysis, each)] if len(references) > 1 else []
    if not troubled:
        return
    index = SeriesIndex(analysis)
    shifts: dict[Series, set[int]] = {}
    for step in (step for each in troubled for step in index.steps(each) if step.series.is_regular):
        for shift in _SHIFTS:
            target, inline = index.shifted(step, shift)
            if target is not None and _vote(analysis, step, target, inline).gain >= _CURES:
                shifts.setdefault(step.series, set()).add(shift)
    steps: dict[Series, list[Step]] = {series: [] for series in shifts}
    for step in (step for each in references for step in index.steps(each)) if steps else ():
        if step.series in steps and (step.cited.belongs != "elsewhere" or _is_meant_here(step.cited)):
            steps[step.series].append(step)

    def best(series: Series) -> _Theory | None:
        unexplained = (step for step in steps[series] if step.cited not in explained)
        steps[series] = sorted(unexplained, key=lambda step: step.ordinal, reverse=True)
        theories = (_theory(analysis, index, steps[series], shift) for shift in _SHIFTS if shift in shifts[series])
        return max(filter(None, theories), key=lambda theory: theory.score, default=None)

    explained: set[Resolution] = set()
    scores = {series: theory.score for series in steps if (theory := best(series))}
    for series in sorted(scores, key=scores.__getitem__, reverse=True):
        for theory in islice(iter(partial(best, series), None), _MOST_EDITS):
            edit = _edit(analysis, theory, steps[series])
            explained.update(vote.step.cited for vote in theory.votes)
            places = {each.place for each in edit.references}
            explained.update(step.cited for step in steps[series] if _place(step.cited) in places)
            yield edit


def _is_troubled(analysis: Analysis, cited: Resolution) -> bool:
    """Whether it leads nowhere, is called "this" outside its clause, or has a title that is not its clause's."""
    mention = cited.mention
    if not cited.matches:
        return bool(mention.head) and not mention.tentative and _is_meant_here(cited)
    if mention.is_this:
        return not stands_in(analysis, cited, cited.matches[0])
    return bool(mention.title) and not has_title(analysis, cited, cited.matches[0])


def _is_meant_here(cited: Resolution) -> bool:
    """Whether it means this document, leaving aside the doubts that an edit would raise."""
    if cited.belongs == "here":
        return True
    facts = {fact: True for fact in cited.decision.facts if fact not in _DOUBTS_FROM_EDITS}
    facts["parent_exists"] = True  # as it did before the edit
    return cited.decision.question.decide(**facts).outcome == "error"


def _theory(analysis: Analysis, index: SeriesIndex, steps: list[Step], shift: int) -> _Theory | None:
    """The likeliest point for this shift to begin, if the evidence for it is enough."""
    votes = [_vote(analysis, step, *index.shifted(step, shift)) for step in steps]
    if len({_number(vote) for vote in votes if vote.target}) <= 1:
        return None
    if max(_sums(votes).values()) - _SHIFTS[shift] < _WORTH_READING:
        return None
    votes = [
        vote._replace(gain=vote.gain + sentence_prefers(analysis, vote.step.cited, vote.target, vote.step.cited.target))
        for vote in votes
    ]
    sums = _sums(votes)
    first = max(sums, key=sums.__getitem__)
    votes = [vote for vote in votes if vote.step.ordinal >= first]
    supporters = {_number(vote) for vote in votes if vote.target and vote.gain >= _SPEAKS_FOR}
    score = sums[first] - _SHIFTS[shift]
    return _Theory(score, shift, votes, sums) if score >= _ENOUGH and len(supporters) > 1 else None


def _vote(analysis: Analysis, step: Step, target: Clause | None, inline: int) -> _Vote:
    cited = step.cited
    gain = signs_for(analysis, cited, target) - signs_for(analysis, cited, cited.target)
    if not _is_meant_here(cited):
        gain = 0
    elif cited.target and target is None:
        gain += _LEADS_NOWHERE
    elif cited.target and cited.mention.title and not gain and not has_title(analysis, cited, target):
        gain = _NEITHER_TITLE
    return _Vote(step, target, inline, gain)


def _sums(votes: list[_Vote]) -> dict[float, float]:
    """By ordinal, the weight of the votes at and above it."""
    sums, total = {}, 0.0
    for ordinal, group in groupby(votes, lambda vote: vote.step.ordinal):
        seen: dict[object, float] = {}
        for vote in group:
            weight = seen[_number(vote)] = seen.get(_number(vote), 1 / _REPEATED) * _REPEATED
            total += weight * vote.gain * (_AGAINST if vote.gain < 0 else 1)
        sums[ordinal] = total
    return sums


def _edit(analysis: Analysis, theory: _Theory, steps: list[Step]) -> Edit:
    first, members = theory.votes[-1].step.ordinal, theory.votes[-1].step.series.members
    # The shift is sure from the highest number that it could not begin after.
    sure = max(ordinal for ordinal, total in theory.sums.items() if total > theory.sums[first] - _SURE)
    references = [
        _outdated(analysis, vote.step.cited, vote.target, vote.inline, _UNSURE if vote.step.ordinal < sure else "")
        for vote in theory.votes
        if vote.target and vote.gain > _CONTRADICTED
    ]
    below = [step for step in steps if step.ordinal < first]
    gone = [step for step in below if _cites_the_removed(analysis, step, below[0].ordinal, first, theory.shift)]
    references += [_outdated(analysis, step.cited, None, 0, _UNSURE) for step in gone]
    parts = {part.name: position for position, part in enumerate(analysis.document.parts)}
    references.sort(key=lambda each: (parts[each.paragraph.part], each.place))
    latest = gone[-1].ordinal if gone else first + min(theory.shift, 0)
    unmoved = next((step.ordinal for step in below if step.ordinal < latest), min(members) - 1)
    return Edit(theory.shift, members.get(latest if gone else unmoved + 1), members.get(latest), references)


def _cites_the_removed(analysis: Analysis, step: Step, highest: float, first: float, shift: int) -> bool:
    """For the highest numbers cited below those that shifted: whether the clause that has one is not that meant."""
    cited = step.cited
    if step.ordinal <= highest + shift:
        return False
    if _is_troubled(analysis, cited):
        return True
    is_plain = not (cited.mention.title or cited.mention.is_this)
    return is_plain and step.ordinal >= first + shift and sentence_prefers(analysis, cited, cited.target, None) < 0


def _outdated(analysis: Analysis, cited: Resolution, target: Clause | None, inline: int, doubt: str) -> Reference:
    doubt = doubt if _is_meant_here(cited) else MAY_CITE_ANOTHER
    if not doubt and cited.mention.title and not has_title(analysis, cited, target):
        doubt = "Its title is not that of the clause to which the shift leads."
    if not doubt and cited.target and sentence_prefers(analysis, cited, target, cited.target) < _FITS_AS_IT_IS:
        doubt = "Its words fit the clause that its number names."
    is_shown = has_title(analysis, cited, target) or (cited.mention.is_this and stands_in(analysis, cited, target))
    read, doubt = replace(cited, inline=inline), doubt or ("" if is_shown else GUESSED)
    return Reference(cited.paragraph, cited.span, cited.words, analysis, target, read, basis="inference", doubt=doubt)


def _place(cited: Resolution) -> tuple[str, int, int]:
    return cited.paragraph.part, cited.paragraph.index, cited.span[0]


def _number(vote: _Vote) -> tuple[object, ...]:
    return vote.step.ordinal, *vote.step.rest
