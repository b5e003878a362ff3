"""Were the references typed before a fault in the numbering arose, or after it?

An empty 2.1 is removed. If "clause 2.2" was typed to fit the numbers that show, it has to become 2.1. If it is older
than the empty paragraph, it is right again as it stands. One answer is given for all that one list displaces.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import USED_TWICE, Reference, Successors, field_references, quoted
from ooxml_numbering.drafts.signs import has_title, sentence_prefers, signs_for, stands_in
from ooxml_numbering.model.clauses import Clause, Siblings
from ooxml_numbering.model.document import Trait
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.references.typed.resolve import Resolution

Typed = Literal["before", "after"]

UNDECIDED = "Nothing shows whether it was typed before the numbering went wrong, or after."
_KEPT = "It was kept as it is, by choice, though the numbers have changed."
_BEFORE, _AFTER = 4.5, 1.0
"""The least total for "before", and the greatest for "after". Following changes no meaning, so it needs no evidence."""
_OVERWHELMING = 10.0
"""The total at which one reference whose words show the contrary is taken for an exception."""
_PLAINLY_BEFORE = 5.0
"""The gain at which a reference to an empty paragraph is taken to mean the clause after it, whatever the others do."""
_STALE_FIELD = _CURED = 3.0
_REPEATED = 0.5
"""The weight of each further reference with the same number, since one slip may have been copied."""


class _Vote(NamedTuple):
    reference: Reference
    successor: Clause | None
    """The clause that gets the number which it shows."""
    inline: int
    gain: float
    """Above 0 it speaks for "before"."""
    proof: Typed | None
    """What its own title or "this" shows."""


class History:
    """``successors`` gives the clauses of ``old`` once some faults in its numbering are mended."""

    def __init__(self, old: Analysis, successors: Successors) -> None:
        self._old, self._successors = old, successors
        self._lists = {
            clause: siblings
            for siblings in old.tree.sibling_lists
            for clause in siblings.clauses
            if clause.role != "implied"
            and (clause not in successors or successors[clause].marker.core != clause.marker.core)
        }
        """The list of each clause whose own number changes."""
        renumbered = (each for each in successors if self._lists and self.cause(each))
        self._by_new_number = {(each.scope, limbs_of(successors[each].citation)): each for each in renumbered}

    def cause(self, clause: Clause | None) -> Siblings | None:
        """The outermost list whose renumbering displaces a clause."""
        lists = [self._lists[each] for each in clause.lineage() if each in self._lists] if clause else []
        return lists[-1] if lists else None

    def mended(self) -> set[Siblings]:
        """The lists whose renumbering starts at a break or at an empty clause, and so is a repair and no redrafting."""
        firsts = {siblings: clause for clause, siblings in reversed(self._lists.items())}
        broken = {each.clause for each in self._old.breaks} if firsts else set()
        return {siblings for siblings, first in firsts.items() if first in broken or self._is_empty(first)}

    def settled(
        self, references: Iterable[Reference], causes: set[Siblings] | None = None, told: Mapping[Siblings, Typed] = {}
    ) -> dict[Reference, Reference]:
        """Of the references that these lists displace, those that do not simply follow: each tied anew, or in doubt.

        ``told`` is what a person has said of a list. Only a reference's own title or "this" outranks a "before".
        """
        votes: dict[Siblings, list[_Vote]] = defaultdict(list)
        for reference in references if self._lists else ():
            is_open = reference.basis not in ("draft", "choice") and not reference.removed
            if reference.cited and is_open and not self._reads_alike(reference.cited):
                successor, inline = self.successor(reference)
                named = reference.cited.matches if reference.basis != "number" else reference.candidates
                cause = next(filter(None, map(self.cause, [*named, successor])), None)
                if cause and (causes is None or cause in causes):
                    votes[cause].append(self._vote(reference, successor, inline))
        settled = {}
        for cause, own in votes.items():
            verdict = self._verdict(cause, own)
            is_overruled = told.get(cause) == "before" and verdict != "before"
            for vote in own:
                now = self._settle(vote, vote.proof or ("before" if is_overruled else verdict or told.get(cause)))
                if now:  # a comment keeps a later run from judging it anew
                    settled[vote.reference] = replace(now, doubt=_KEPT) if is_overruled and not vote.proof else now
        return settled

    def _reads_alike(self, cited: Resolution) -> bool:
        """Whether it is a bare "(b)" whose own list is not renumbered, so that it is right whenever it was typed."""
        own = cited.matches[0] if cited.matches else cited.reached
        is_bare = not cited.mention.head and len(cited.mention.limbs) == 1
        return is_bare and (own not in self._lists or bool(cited.inline) or not cited.matches)

    def successor(self, reference: Reference) -> tuple[Clause | None, int]:
        """The clause that gets the number which a reference shows, and how many of its limbs are inline items."""
        assert reference.cited is not None
        cited, index = reference.cited, self._old.typed_references.index
        limbs = (*limbs_of(cited.mention.head), *cited.mention.limbs)
        scopes = [scope for outer in cited.scopes for scope in self._old.tree.scopes if outer in scope.lineage()]
        if cited.matches:
            scopes = [cited.matches[0].scope]
            limbs = (*limbs_of(cited.matches[0].citation), *limbs[len(limbs) - cited.inline :])
        for scope in scopes:
            for length in range(len(limbs), 0, -1):
                clause = self._by_new_number.get((scope, limbs_of(" ".join(limbs[:length]))))
                if clause and (length == len(limbs) or index.has_inline(clause, limbs[length:])):
                    return clause, len(limbs) - length
        keeper = next((each for each in reference.candidates if not self.cause(each)), None)
        return keeper, cited.inline

    def _vote(self, reference: Reference, successor: Clause | None, inline: int) -> _Vote:
        old, cited = self._old, reference.cited
        assert cited is not None
        named = cited.matches[0] if cited.matches else None
        if reference.doubt == USED_TWICE:
            named = next((each for each in reference.candidates if each is not successor), named)
        titled = [has_title(old, cited, each) for each in (successor, named)]
        within = [cited.mention.is_this and stands_in(old, cited, each) for each in (successor, named)]
        signs = titled if any(titled) else within
        proof: Typed | None = None if signs[0] == signs[1] else "before" if signs[0] else "after"
        was_emptied = named is not None and not named.text and named.paragraph.traits & Trait.REMOVED_TEXT
        # Words that were deleted from a clause may be just what its references meant.
        if reference.doubt not in ("", USED_TWICE) or (was_emptied and not proof):
            return _Vote(reference, None if was_emptied else successor, inline, 0, None)
        is_empty = named is not None and self._is_empty(named)
        gain = _CURED if named is None and successor is not None else 0.0
        if is_empty or cited.reached is named:  # it is then weighed as if it led nowhere
            named = None
        gain += signs_for(old, cited, successor) - signs_for(old, cited, named)
        gain += sentence_prefers(old, cited, successor, named)
        return _Vote(reference, successor, inline, gain, "before" if is_empty and gain >= _PLAINLY_BEFORE else proof)

    def _verdict(self, cause: Siblings, votes: Sequence[_Vote]) -> Typed | None:
        """When the references into one list were typed; ``None`` if that cannot be told."""
        seen: Counter[object] = Counter()
        total = 0.0
        for shown, gain in [(vote.reference.shown, vote.gain) for vote in votes] + self._stale_fields(cause):
            total += gain * _REPEATED ** seen[shown]
            seen[shown] += 1
        proofs = {vote.proof for vote in votes if abs(total) < _OVERWHELMING}
        if total >= _BEFORE and "after" not in proofs:
            return "before"
        return "after" if total <= _AFTER and "before" not in proofs else None

    def _stale_fields(self, cause: Siblings) -> list[tuple[str, float]]:
        """Fields that still show the number which the repair restores: the fault is newer than their last update."""
        stale = {each.field for each in self._old.all_stale if not each.doubt}
        fields = (each for each in field_references(self._old) if each.field in stale) if stale else ()
        return [
            (f"field {each.shown}", _STALE_FIELD)
            for each in fields
            if each.target
            and each.target in self._successors
            and self.cause(each.target) is cause
            and limbs_of(each.shown) == limbs_of(self._successors[each.target].citation)
        ]

    def _settle(self, vote: _Vote, verdict: Typed | None) -> Reference | None:
        reference, successor = vote.reference, vote.successor
        assert reference.cited is not None
        if verdict == "before" and successor and reference.basis != "words":
            cited = replace(reference.cited, matches=[self._successors[successor]], inline=vote.inline)
            return replace(reference, target=successor, cited=cited, basis="words", doubt="")
        if verdict == "after" or reference.doubt or reference.basis != "number":
            return None
        other = f" If it was typed before, it means {quoted(successor)} and is right as it stands." if successor else ""
        return replace(reference, doubt=UNDECIDED + other)

    def _is_empty(self, clause: Clause) -> bool:
        return not clause.text and clause not in self._successors
