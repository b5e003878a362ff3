"""Typed references whose clause has another number: each is rewritten, if that is asked for and sure, or noted."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.outdated import Outdated, as_far_as_it_leads, clauses_cited, schedules_cited
from ooxml_numbering.edit.replay import Place, Replay
from ooxml_numbering.evidence import SLIPPED
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.findings import Finding, excerpt, is_further_place
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.references.typed.spelling import spell
from ooxml_numbering.rules.fields.slipped_wording import FOR_SHOWN, FOR_TARGET, Wording
from ooxml_numbering.rules.references import wording
from ooxml_numbering.write.changes import ReplaceText

_QUOTED_LENGTH = 50
_STATUTE_NUMBER = re.compile(r"\d{3,}")
_OWN_WORDS = frozenset({"names_this_document", "title_is_a_heading", "called_this", "above_or_below"})

Spot: TypeAlias = tuple[str, int, int]
"""Where a reference's number starts in the source: its part, paragraph and offset."""


Correction: TypeAlias = Outdated | wording.Correction
"""What a finding on typed references holds as its fault, for each of them."""


class Move(NamedTuple):
    """A reference of the source that no longer leads, or may no longer lead, to the clause that it means."""

    cited: Resolution
    span: tuple[int, int]
    """In the source, what ``number`` takes the place of."""
    number: str | None
    """``None`` if the clause is gone, or in doubt."""
    readings: list[str]
    finding: Finding | None = None
    """That which reported it, unless it is a repair that moves it."""


def corrections_in(finding: Finding) -> list[Correction]:
    faults = finding.fault if isinstance(finding.fault, tuple) else ()
    return [fault for fault in faults if isinstance(fault, Correction)]


def spot_of(cited: Resolution) -> Spot:
    return cited.paragraph.part, cited.paragraph.index, cited.span[0]


class TypedReferences:
    def __init__(
        self,
        source: Replay,
        reported: Iterable[Finding],
        due: Iterable[Finding],
        asked: Collection[tuple[int, str]],
        *,
        rewrite: bool,
    ) -> None:
        """``asked`` holds the comments by which an earlier run left references to a person, with their paragraphs."""
        self._source = source
        self.rewrites = rewrite
        self._asked: dict[int, list[str]] = defaultdict(list)
        for index, text in asked:
            self._asked[index].append(text)
        self._corrections = {
            spot_of(each.resolution): (each, found) for found in reported for each in corrections_in(found)
        }
        self._due = {spot_of(each.resolution) for found in due for each in corrections_in(found)} if rewrite else set()
        self._misdirected = _misdirected(reported)

    def rewritings(self, state: Replay) -> Iterator[ReplaceText]:
        for move in self.moves(state) if self.rewrites else ():
            if change := self.rewriting(move, state):
                yield change

    def rewriting(self, move: Move, state: Replay) -> ReplaceText | None:
        new = self.twin(move.cited, state)
        if not self.rewrites or move.number is None or new is None or self.is_asked_about(move.cited):
            return None
        shift = new.span[0] - move.cited.span[0]
        return ReplaceText(
            new.paragraph.index, (move.span[0] + shift, move.span[1] + shift), move.number, new.paragraph.part
        )

    def misfires(self, after: Replay) -> Iterator[Place]:
        """The paragraphs in which a reference that was rewritten leads nowhere.

        One that follows an inferred edit must not be misdirected either. One that follows a known edit can only be so
        if it was before.
        """
        before = after.before_rewriting
        if before is None:
            return
        made, astray = set(after.changes), _misdirected(after.findings)
        for move in self.moves(before):
            new = self.twin(move.cited, after)
            if new and self.rewriting(move, before) in made:
                is_lost = new.scopes and not (new.matches or new.holder)
                correction, _ = self._corrections.get(spot_of(move.cited), (None, None))
                if is_lost or (_is_inferred(correction) and _is_among(new, astray)):
                    yield new.paragraph.part, new.paragraph.index

    def is_unmended(self, finding: Finding, state: Replay) -> bool:
        """A finding can also vanish by joining another, or when a check loses its trust in references of its form."""
        own = self._source.analysis.derived(_by_paragraph).get((finding.part, finding.paragraph_index), {})
        start, end = finding.span or (0, 0)
        cited = next((each for offset, each in own.items() if start <= offset < end), None)
        new = self.twin(cited, state) if cited else None
        if cited is None or new is None:
            return False
        was = self._source.counterpart(cited.target, state) if cited.target else None
        return new.target is was and new.inline == cited.inline

    def is_asked_about(self, cited: Resolution) -> bool:
        return any(f"“{cited.words}”" in text for text in self._asked.get(cited.place, ()))

    def is_right(self, correction: Correction, state: Replay) -> bool:
        """Whether the repairs have given its clause the number that a reported reference shows."""
        return self._corrected(correction, state) == correction.resolution.paragraph.text[slice(*correction.span)]

    def moves(self, state: Replay) -> list[Move]:
        """``state`` has the numbering repaired, and no reference rewritten yet."""
        moves: list[Move] = []
        followed: list[tuple[Move, Scope]] = []
        ahead: set[Scope] = set()  # where some reference already has the number that a repair restores
        for cited in self._cited if state.steps else [each.resolution for each, _ in self._corrections.values()]:
            correction, finding = self._corrections.get(spot_of(cited), (None, None))
            if correction and finding and self.is_right(correction, state):
                ahead.update([correction.target.scope] if correction.target else [])
            elif correction and finding and spot_of(cited) in self._due:
                number = None if self._is_guess(correction) else self._corrected(correction, state)
                moves.append(Move(cited, correction.span, number, [_reading_of(correction, finding)], finding))
            elif state.steps and cited.belongs != "elsewhere":
                moves += self._moved(cited, state, followed, ahead)
        moves += [move._replace(number=None) if scope in ahead else move for move, scope in followed]
        return sorted(moves, key=lambda move: spot_of(move.cited))

    def twin(self, cited: Resolution, state: Replay) -> Resolution | None:
        """The same reference in another state."""
        place = cited.paragraph.part, cited.paragraph.index
        old, new = (each.analysis.derived(_by_paragraph).get(place, {}) for each in (self._source, state))
        return dict(zip(old, new.values(), strict=True)).get(cited.span[0]) if len(old) == len(new) else None

    @cached_property
    def _cited(self) -> list[Resolution]:
        return [cited for found in self._source.analysis.derived(_by_paragraph).values() for cited in found.values()]

    def _corrected(self, correction: Correction, state: Replay) -> str | None:
        target = correction.target
        now = self._source.counterpart(target, state) if target and correction.number is not None else None
        if target is None or now is None:
            return None
        if now.citation == target.citation:
            return correction.number
        cited = as_far_as_it_leads(correction.resolution)
        is_spelled_so = correction.span == cited.span and _number_for(cited, target) == correction.number
        return _number_for(cited, now) if is_spelled_so else None

    def _is_guess(self, correction: Correction) -> bool:
        """An edit that is only inferred does not outweigh words that fit the clause which the number names now."""
        cited, target = correction.resolution, correction.target
        if not self._is_ours(cited):
            return True
        if not _is_inferred(correction) or not cited.target or not target:
            return False
        return self._weigh(cited, cited.target, target).outcome != "silent"

    def _is_ours(self, cited: Resolution) -> bool:
        """That a clause has its number is enough for a check, but "Article 50" may still cite a treaty.

        Its keyword has to be one that never leads out of the document, or one that somewhere plainly leads into it.
        Even then, a number in the hundreds is likelier to be a statute's.
        """
        facts, head = cited.decision.facts, cited.mention.head
        if "keyword_never_leads_out" in facts or not _OWN_WORDS.isdisjoint(facts):
            return True
        return cited.mention.lemma in self._own_keywords and not _STATUTE_NUMBER.fullmatch(head)

    @cached_property
    def _own_keywords(self) -> set[str]:
        typed = self._source.analysis.typed_references
        own = {
            each.mention.lemma for each in typed.all if each.scopes and not _OWN_WORDS.isdisjoint(each.decision.facts)
        }
        return own | {each.mention.lemma for each in typed.schedules if each.scopes}

    def _weigh(self, cited: Resolution, kept: Clause | None, changed: Clause) -> Decision:
        """Whether the reference is right as it stands, and so means ``kept``."""
        words = Wording(self._source.analysis, cited.paragraph, cited.span)
        return SLIPPED.decide(**(words.facts(kept, changed) if kept else {}))

    def _keeps_number(self, clause: Clause, state: Replay) -> bool:
        twin = self._source.counterpart(clause, state)
        return twin is not None and twin.citation == clause.citation

    def _moved(
        self, cited: Resolution, state: Replay, followed: list[tuple[Move, Scope]], ahead: set[Scope]
    ) -> list[Move]:
        """What the repairs do to one reference. One that follows its clause for want of evidence joins ``followed``."""
        first = cited.target
        # A number that is used twice had two targets.
        meant = [
            each for each in cited.matches if first and (each.scope, each.citation) == (first.scope, first.citation)
        ]
        moved = [each for each in meant if not self._keeps_number(each, state)]
        if meant and not moved:
            return []
        new = self.twin(cited, state)
        heir = new.target if new else None  # the clause that has the number after the repairs
        rival = state.counterpart(heir, self._source) if heir else None
        if not meant:
            ahead.update([rival.scope] if rival and not self._keeps_number(rival, state) else [])
            return []
        if [rival] == meant:
            return []  # "paragraph (a)" still finds it under a renumbered parent
        readings = [_old_reading(clause, self._source.counterpart(clause, state)) for clause in moved]
        readings.append(
            f"If it means {quoted(heir)}, which is {heir.citation} after the repairs, leave it as it is."
            if heir
            else "No clause has this number after the repairs."
        )
        now = self._source.counterpart(moved[0], state)
        decision = self._weigh(cited, rival, moved[0])
        is_proved = not FOR_TARGET.isdisjoint(decision.facts)
        if rival and not is_proved and not FOR_SHOWN.isdisjoint(decision.facts):
            ahead.update([] if rival in meant else [rival.scope])
            return []
        is_reported = spot_of(cited) in self._corrections or _is_among(cited, self._misdirected)
        is_plain = cited.belongs == "here" and self._is_ours(cited) and len(moved) == 1 and not is_reported
        if now is None or not is_plain or not (is_proved or (len(meant) == 1 and decision.outcome == "silent")):
            return [Move(cited, cited.span, None, readings)]
        move = Move(cited, cited.span, _number_for(cited, now), readings)
        if move.number == cited.number:
            return []  # it is the clause said to hold it that moves, and that has a reference of its own
        if is_proved or rival is None:
            return [move]
        followed.append((move, moved[0].scope))
        return []


def _by_paragraph(analysis: Analysis) -> dict[Place, dict[int, Resolution]]:
    """The references to clauses and to schedules, each by its offset."""
    found: dict[Place, dict[int, Resolution]] = defaultdict(dict)
    for finder in (clauses_cited, schedules_cited):
        for paragraph, cited in analysis.derived(finder).items():
            found[paragraph.part, paragraph.index] |= {each.span[0]: as_far_as_it_leads(each) for each in cited}
    return found


def _is_inferred(correction: Correction | None) -> bool:
    return isinstance(correction, Outdated) and correction.inferred


def _misdirected(findings: Iterable[Finding]) -> set[tuple[str, int, str | None]]:
    """The paragraph and the number of each, those that a finding only lists among them."""
    found = [each for each in findings if each.type == "misdirected-reference"]
    listed = ((other, each.label) for each in found for other in each.related if is_further_place(other))
    places = {(each.part, each.paragraph_index, each.label) for each in found}
    return places | {(other.part, other.paragraph_index, label) for other, label in listed}


def _is_among(cited: Resolution, misdirected: Collection[tuple[str, int, str | None]]) -> bool:
    return (cited.paragraph.part, cited.paragraph.index, cited.number) in misdirected


def _number_for(cited: Resolution, clause: Clause) -> str:
    return clause.marker.core if clause.role == "heading" else spell(cited, clause)


def _reading_of(correction: Correction, finding: Finding) -> str:
    """A finding on several references tells of their cause, and not of any one of them."""
    if len(corrections_in(finding)) == 1:
        return finding.message
    target = correction.target
    return f"It may mean {quoted(target)}, which is {target.citation}." if target else "Its clause seems to be gone."


def _old_reading(clause: Clause, twin: Clause | None) -> str:
    if twin is None:
        return f"It led to {clause.citation}, which is empty and is removed."
    return f"If it means {quoted(twin)}, which was {clause.citation} and becomes {twin.citation}, change it."


def quoted(clause: Clause) -> str:
    return f"“{excerpt(clause.text, _QUOTED_LENGTH)}”" if clause.text else "the clause"
