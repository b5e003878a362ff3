"""Say what became of each finding that ``fix`` met, and which repairs depend on each other."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise

from ooxml_numbering.drafts.references import Reference, followed, standing_in
from ooxml_numbering.edit.following import Following
from ooxml_numbering.edit.harms import Reach
from ooxml_numbering.edit.plans import BY_HAND
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.plans.typed import RETYPED, is_slip
from ooxml_numbering.edit.repairing import Repair
from ooxml_numbering.edit.repairs import Applied, Left, MovedReference, Renumbered
from ooxml_numbering.edit.results import changed_at, result_of
from ooxml_numbering.edit.trial_findings import CONTENTS, FIELDS, PHANTOM, TYPED, Key, findings_in, is_reference, key_of
from ooxml_numbering.edit.version import Spot, text_at
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.write.comments import CLOSED_GAP, Remark

NOT_SELECTED = "Not selected."
_LISTED_CHANGES = 3
_REASONS = {
    FIELDS: "The field is locked, holds another field, or has no certain result. Update it in Word.",
    CONTENTS: "Only the numbers of an unlocked table are refreshed. Its entries need updating in Word.",
    "broken-reference": "Its target is gone, and only the author knows what was meant.",
} | dict.fromkeys(TYPED, "A reference is never rewritten on a guess.")
_EMBEDDED = "It is in an embedded document, which is never changed."
_KEPT = "Its number may be right as it stands, so it is kept, with a comment."
_NOT_UPDATED = "Typed references were not to be updated."
_UNNUMBERED = "Took the number off the empty paragraph, which stays because the layout or hidden text needs it."
_GAP_COMMENT = " A comment asks whether a clause was lost."


class Outcomes:
    """The result of one file's repair, as ``Repairs`` and as the comments to write."""

    def __init__(self, repair: Repair, following: Following, tied: Mapping[Reference, Reference | None]) -> None:
        self.repairs = result_of(following)
        self.remarks = list(following.remarks.values())
        self._repair, self._opened, self._after = repair, repair.opened, following.version
        self._references = {each.place: tied.get(each) or each for each in repair.references}
        self._remaining = Counter(findings_in(self._after).counts) if repair.alarms else Counter()
        self._reach = Reach(self._opened.analysis.derived(Clauses), repair.plans)
        self._changes: dict[Key | None, list[Renumbered]] = defaultdict(list)
        self._groups = _Groups()
        for change in self.repairs.renumbered if repair.plans else ():
            place = change.part, change.paragraph_index
            self._changes[self._reach.nearest(place)].append(change)
            self._groups.join(self._reach.causes(place))
        gone = [(shown, *found) for shown in repair.alarms if (found := self._outcome(shown))]
        numbers: dict[Hashable, int] = {}
        for shown, action, changes in gone:
            group = numbers.setdefault(self._groups.find(shown), len(numbers) + 1)
            self.repairs.applied.append(Applied(shown, action, tuple(changes), group))

    def comment_on_left(self, following: Following) -> None:
        """Give a comment to each faulty reference that stays, unless it has one."""
        for left in self.repairs.left:
            shown = left.finding
            if not is_reference(shown) or any(each in following.remarks for each in self._references_of(shown)):
                continue
            place = shown.part, shown.paragraph_index
            own = self._opened.own(*place)
            if own and shown.span and (now := self._after.locate(own, shown.span)):
                words = text_at((own, shown.span))
                headline = f"Check “{excerpt(words)}”: it was not mended."
                line = f"With the numbers before these changes: {shown.message}" if self._after.steps else shown.message
                self.remarks.append(Remark(shown.type, now[0].part, now[0].index, now[1], headline, [line]))
                self.repairs.references.append(MovedReference(*place, shown.location, words, f"{headline} {line}"))

    def _outcome(self, shown: Finding) -> tuple[str, list[Renumbered]] | None:
        """The action and its changes, if the finding is gone. Otherwise it is added to those left."""
        repair, key, references = self._repair, key_of(shown, self._opened), self._references_of(shown)
        spots = [(each.paragraph, each.span) for each in references] or list(repair.spots(shown))
        changes = [change for spot in spots if (change := changed_at(self._after, spot))] + self._changes.get(key, [])
        if shown.type in TYPED and not any(each.field for each in references):
            is_gone = bool(references) and all(map(self._is_right, references))
        else:
            if shown.type == FIELDS and spots and changes:
                is_gone = len(changes) >= len(spots)
            else:
                is_gone = self._is_no_longer_found(shown, key, references)
            if not is_gone:
                self._remaining[key] -= 1
        if not is_gone:
            reason = self._reason(shown, key, references) if shown in repair.selected else NOT_SELECTED
            self.repairs.left.append(Left(shown, reason, repair.options.choices(repair.alarms[shown])))
            return None
        self._groups.join([shown, *self._causes(shown, key, references, spots)])
        action = self._action(shown, key, changes)
        if gap := self._on_closed_gap(shown):
            self.remarks.append(gap)
            action += _GAP_COMMENT
        return action, changes

    def _is_no_longer_found(self, shown: Finding, key: Key, references: list[Reference]) -> bool:
        """Whether a check of the copy would lack the finding. Several can have one key, so they are counted off."""
        is_absent = self._remaining[key] <= 0
        is_chosen = shown in self._repair.chosen and is_reference(shown) and not self._after.refused
        if is_chosen and (is_absent or shown.type in TYPED):
            return True
        is_checked = key in findings_in(self._opened).by_key or any(each.field for each in references)
        return is_absent and is_checked and all(each.target for each in references)

    def _causes(self, shown: Finding, key: Key, references: list[Reference], spots: list[Spot]) -> Iterable[Key]:
        """The repairs without which the finding would not be gone."""
        if shown.type == CONTENTS:
            return self._repair.plans
        targets = [(MAIN_PART, each.target.paragraph.index) for each in references if each.target]
        if spots and not targets:
            return []
        if key in self._repair.plans:
            return [key]
        return [cause for place in (*targets, key[1:3]) for cause in self._reach.causes(place)]

    def _references_of(self, shown: Finding) -> list[Reference]:
        if reported := self._repair.reported(shown):
            return [self._references[each.place] for each in reported]
        own = standing_in(self._references, shown) if is_reference(shown) else ()
        return [each for each in own if each.shown == shown.label]

    def _is_right(self, reference: Reference) -> bool:
        """Whether a typed reference that was reported now shows the number of the clause that it means."""
        now, spot = followed(reference, self._after.successors), self._after.locate(reference.paragraph, reference.span)
        return reference.basis != "number" and spot is not None and text_at(spot) == now.number

    def _action(self, shown: Finding, key: Key, changes: Sequence[Renumbered]) -> str:
        plan, chosen = self._repair.plans.get(key), self._repair.chosen.get(shown)
        if plan and shown.type == PHANTOM and not chosen and self._after.paragraph(shown.part, shown.paragraph_index):
            action = _UNNUMBERED
        elif plan and (changes or plan.action != RETYPED):  # else a later repair gave the old number back
            action = plan.action
        elif chosen and is_reference(shown):
            action = f"As chosen: {chosen.sentence}"
        elif not changes:
            return self._by_another(shown)
        elif shown.type in TYPED:
            action = f"Rewrote the reference{'s' if len(changes) > 1 else ''}."
        else:
            action = "Refreshed the numbers on the contents page." if shown.type == CONTENTS else "Refreshed the field."
        return f"{action} {_in_words(changes)}".strip()

    def _by_another(self, shown: Finding) -> str:
        place = shown.part, shown.paragraph_index
        old, new = self._opened.printed(self._opened.own(*place)), self._after.printed(self._after.paragraph(*place))
        if old and old != new and not is_reference(shown):
            return f"Mended by another repair: {_one_change(old, new)}."
        return "Mended by another repair" + (f": “{shown.label}” is right as it stands." if shown.label else ".")

    def _reason(self, shown: Finding, key: Key, references: list[Reference]) -> str:
        reasons = self._repair.reasons
        if shown.part in self._opened.analysis.document.embedded:
            return _EMBEDDED
        if key in reasons:
            return reasons[key]
        if any(each.field and each.doubt for each in references):
            return _KEPT
        if not self._repair.rewrite and any(each.basis != "number" and each.number for each in references):
            return _NOT_UPDATED
        if shown.type not in _REASONS:
            return BY_HAND
        refused = (reason for change, reason in self._after.refused.items() if (change.part, change.index) == key[1:3])
        return reasons.get((shown.part, shown.paragraph_index)) or next(refused, _REASONS[shown.type])

    def _on_closed_gap(self, shown: Finding) -> Remark | None:
        """``None`` unless the finding is a gap in typed numbers, and a repair has retyped the number after it."""
        fault = self._repair.alarms[shown].fault
        if not isinstance(fault, ClauseBreak) or fault.kind != "skip" or fault.site is None or is_slip(fault.site):
            return None
        now = self._after.successors.get(fault.clause)
        if shown in self._repair.chosen or not fault.clause.label_in_text or not now or now.label == fault.clause.label:
            return None
        lines = [
            f"To close the gap, {fault.clause.citation} becomes {now.citation}, and the numbers after it follow.",
            "If a clause is missing, restore it and the old numbers.",
        ]
        headline = f"Check that no clause was lost here: there was no {fault.expected}."
        return Remark(CLOSED_GAP, MAIN_PART, now.paragraph.index, now.span, headline, lines)


class _Groups:
    """Disjoint sets of the findings and repairs that depend on each other."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, Hashable] = {}

    def find(self, member: Hashable) -> Hashable:
        while (parent := self._parents.setdefault(member, member)) != member:
            self._parents[member] = self._parents[parent]
            member = self._parents[parent]
        return member

    def join(self, members: Iterable[Hashable]) -> None:
        for one, other in pairwise(members):
            self._parents[self.find(other)] = self.find(one)


def _in_words(changes: Sequence[Renumbered]) -> str:
    if not changes:
        return ""
    listed = ", ".join(_one_change(each.old, each.new) for each in changes[:_LISTED_CHANGES])
    more = len(changes) - _LISTED_CHANGES
    return listed[0].upper() + listed[1:] + (f", and so on for {more} more." if more > 0 else ".")


def _one_change(old: str, new: str | None) -> str:
    before = f"“{excerpt(old)}”" if old.strip() else "nothing"
    return f"{before} goes" if new is None else f"{before} becomes “{excerpt(new)}”"
