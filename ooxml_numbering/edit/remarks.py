"""Word a comment for each reference that a person has to look at after an edit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ooxml_numbering.drafts.ranges import OTHER_CLAUSES, changed_ranges
from ooxml_numbering.drafts.references import (
    MAY_CITE_ANOTHER,
    Reference,
    Successors,
    followed,
    is_renumbered,
    quoted,
    resolution_at,
)
from ooxml_numbering.drafts.unread import of_other_contracts, unread_references
from ooxml_numbering.edit.version import Spot, Version
from ooxml_numbering.model.document import Trait
from ooxml_numbering.write.comments import DOUBTFUL_REFERENCE, MOVED_REFERENCE, SLIPPED_BOOKMARK, Remark

ASKED = "An earlier comment on it has not been settled."
MISLEADS = "With the new numbers, it cannot be made to lead there."
NOT_REWRITTEN = "It is typed, so it does not follow the new numbers."
STALE = "The field could not be brought up to date."
_CAPTURED = "It led nowhere, and another clause now has its number."
_MISFIT = "It still leads to its clause, but “this”, “above” or “below” no longer fits."


class Remarks:
    """The comments for one version. ``successors`` has its clauses, and those of the contract's other files."""

    def __init__(self, version: Version, successors: Successors) -> None:
        self._version, self._successors = version, successors
        self._opened = version.editable.opened
        self._stale = {(each.paragraph, each.field.start) for each in version.analysis.all_stale}

    def on(self, spots: Mapping[Reference, Spot | None], misled: Mapping[Reference, str]) -> dict[Reference, Remark]:
        """``spots`` has each reference with where it now stands, and ``misled`` the reason for each that failed."""
        ranges = changed_ranges(spots, self._successors) if self._version.steps else ()
        range_ends = {last for _, last in ranges}
        remarks = {}
        for old, spot in (*spots.items(), *self._unread(spots)):
            if spot is None or spot[0].traits & Trait.CONTENTS:
                continue
            new = followed(old, self._successors)
            doubt = misled.get(old) or (new.doubt if self._is_touched(old, spot) else "")
            doubt = doubt or (OTHER_CLAUSES if old in range_ends else self._new_doubt(old, new, spot))
            if doubt or (new.removed and old.doubt != ASKED):
                remarks[old] = self._remark(old, new, spot, doubt)
        return remarks

    def _unread(self, references: Mapping[Reference, object]) -> Iterator[tuple[Reference, Spot]]:
        """The numbers that were not taken for references to this document, but are those of renumbered clauses."""
        opened, successors = self._opened.analysis, self._version.successors
        renumbered = [each for each in opened.tree.clauses if is_renumbered(each, successors)]
        known = {each.place for each in references}
        found = (*unread_references(opened, renumbered), *of_other_contracts(opened, successors))
        for place, each in {each.place: each for each in found}.items():
            if place not in known and (spot := self._version.locate(each.paragraph, each.span)):
                yield each, spot

    def _is_touched(self, reference: Reference, spot: Spot) -> bool:
        """Whether the edit makes a doubt about the reference matter."""
        if reference.doubt == ASKED and not self._version.steps:
            return False
        if reference.field and reference.basis == "inference":  # the doubt is settled if the number has come right
            return (spot[0], spot[1][0]) in self._stale
        if reference.basis != "number" and reference.doubt != ASKED:
            return True
        return any(is_renumbered(each, self._successors) for each in reference.candidates)

    def _new_doubt(self, old: Reference, new: Reference, spot: Spot) -> str:
        """The doubt that the edit itself raises about a reference whose number needs nothing more."""
        if any(step.places for step in self._version.steps) and self._has_misfit(old, new, spot):
            return _MISFIT
        led_nowhere = old.cited and not old.target and not old.removed and old.home is self._opened.analysis
        cited = resolution_at(self._version.analysis, *spot) if led_nowhere and self._version.steps else None
        return _CAPTURED if cited and cited.matches else ""

    def _has_misfit(self, old: Reference, new: Reference, spot: Spot) -> bool:
        """Whether a move has made "this", "above" or "below" untrue of its clause."""
        if not (old.target and new.target) or self._opened.own(*old.place[:2]) is not old.paragraph:
            return False
        before, after = self._opened.analysis, self._version.analysis
        was = old.target in before.tree.around(old.paragraph.index), old.target.paragraph.index < old.paragraph.index
        now = new.target in after.tree.around(spot[0].index), new.target.paragraph.index < spot[0].index
        if was == now:
            return False
        old_words = before.typed_references.meaning(old.paragraph, old.span)
        new_words = after.typed_references.meaning(*spot)
        old_fit = old_words.is_this(old.target) + old_words.lies_that_way(old.target)
        return new_words.is_this(new.target) + new_words.lies_that_way(new.target) < old_fit

    def _remark(self, old: Reference, new: Reference, spot: Spot, doubt: str) -> Remark:
        why = doubt
        if new.removed:
            gone = f"its clause, {new.removed}, is deleted. Point it at another, or delete it."
            why = f"{doubt} If not, {gone}" if doubt == MAY_CITE_ANOTHER else gone
        headline, lines = f"Check “{old.words}”: {why[0].lower()}{why[1:]}", []
        subject = "Its bookmark is on" if old.field else "It may mean"
        for clause in dict.fromkeys(old.candidates):
            if now := self._successors.get(clause):
                fate = f"was {clause.citation} and is now" if clause.citation != now.citation else "is"
                lines.append(f"{subject} {quoted(clause)}, which {fate} {now.citation}.")
        topic = SLIPPED_BOOKMARK if old.field else MOVED_REFERENCE if doubt == NOT_REWRITTEN else DOUBTFUL_REFERENCE
        paragraph, (start, end) = spot
        extent = start - (old.span[0] - old.extent[0]), end + old.extent[1] - old.span[1]
        return Remark(topic, paragraph.part, paragraph.index, extent, headline, lines)
