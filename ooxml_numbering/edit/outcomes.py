"""Say what became of each finding, with the old and the new value of all that changes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ooxml_numbering.edit import remarks
from ooxml_numbering.edit.followers import Followers, fields_in, subject_of
from ooxml_numbering.edit.harms import TYPED, Reach
from ooxml_numbering.edit.mender import Mender
from ooxml_numbering.edit.plans import BY_HAND, PHANTOM
from ooxml_numbering.edit.plans.refresh import CONTENTS, FIELDS
from ooxml_numbering.edit.plans.typed import RETYPED
from ooxml_numbering.edit.repairs import Applied, Left, MovedReference, Renumbered, Repairs, UpdatedReference
from ooxml_numbering.edit.replay import Key, Replay
from ooxml_numbering.edit.typed_references import Spot, TypedReferences, corrections_in, spot_of
from ooxml_numbering.model.document import MAIN_PART, Field
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.references.fields.citations import stored_result
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.rules.fields.slipped import Slip
from ooxml_numbering.write.changes import ReplaceResult, ReplaceText
from ooxml_numbering.write.comments import Remark

NOT_SELECTED = "Not selected."
_LISTED_CHANGES = 3
_NO_GUESS = "A typed reference is never rewritten on a guess."
_REASONS = {
    FIELDS: "The field is locked, holds another field, or has no certain result. Update it in Word.",
    CONTENTS: "Only the numbers of an unlocked table are refreshed. Its entries need updating in Word.",
    "broken-reference": "Its target is gone, and only the author knows what was meant.",
    "dangling-reference": _NO_GUESS,
    "misdirected-reference": _NO_GUESS,
    "outdated-reference": _NO_GUESS,
}
_EMBEDDED = "It is in an embedded document, which is never changed."
_KEPT = "Its number may be right as it stands, so it is kept, with a comment."
_ON_REQUEST = "Typed references are rewritten only with --update-references."
_WOULD_GO_AHEAD = " With --update-references, a typed reference follows its clause."
_CONTENTS_REFRESHED = "Refreshed the numbers on the contents page."
_UNNUMBERED = "Took the number off the empty paragraph, which stays because the layout or hidden text needs it."
_GAP_COMMENT = " A comment asks whether a clause was lost."


class Outcomes:
    """The result of mending, as ``Repairs`` and as the comments to write."""

    def __init__(
        self, source: Replay, mender: Mender, followers: Followers, typed: TypedReferences, slips: Mapping[Field, Slip]
    ) -> None:
        self.repairs = Repairs(None)
        self.remarks: list[Remark] = []
        self._source, self._after = source, mender.result
        self._judged = self._after.before_rewriting or self._after
        self._mender, self._followers, self._typed = mender, followers, typed
        self._slips = {(slip.stale.part.name, field.paragraph_index, field.start) for field, slip in slips.items()}
        self._remaining = Counter(self._after.counts)
        self._changes: dict[Key, list[Renumbered]] = defaultdict(list)
        self._obstacles = {(change.part, change.index): reason for change, reason in self._after.refused.items()}
        self._obstacles |= followers.reasons
        self._results: dict[Spot, Renumbered] = {}
        self._rewritten: dict[Spot, Renumbered] = {}
        self._note_numbers()
        self._note_refreshes()
        self._note_typed_references()
        for text, remark in remarks.on_fields_to_removed(source, self._after):
            self._ask(text, remark)
        for text, remark in remarks.on_slips(
            {key: slip for key, slip in slips.items() if slip.decision}, source, self._after
        ):
            self._ask(text, remark)

    def add(self, finding: Finding, shown: Finding, *, is_due: bool) -> None:
        """``finding`` still holds its fault, and ``shown`` is the same as a report gives it."""
        corrections = corrections_in(finding)
        key = self._source.key(finding)
        if corrections:
            changes = [
                self._rewritten[spot] for each in corrections if (spot := spot_of(each.resolution)) in self._rewritten
            ]
            are_right = sum(self._typed.is_right(each, self._judged) for each in corrections)
            is_gone = len(changes) + are_right == len(corrections)
            action = f"Rewrote the typed reference{'s' if len(changes) > 1 else ''}." if changes else ""
        else:
            is_gone = key in self._source.by_key and self._remaining[key] <= 0
            is_gone = is_gone and not (finding.type in TYPED and self._typed.is_unmended(finding, self._after))
            self._remaining[key] -= 1
            changes = [self._results[spot] for spot in fields_in(finding) if spot in self._results]
            changes += self._changes.get(key, [])
            action = self._action(finding, key) if changes or key in self._mender.plans else ""
        if not is_gone:
            self.repairs.left.append(Left(shown, self._reason(finding, key) if is_due else NOT_SELECTED))
            return
        is_undone = action == RETYPED and not changes  # a later repair gave the old number back
        action = f"{action} {_in_words(changes)}".strip() if action and not is_undone else self._by_another(finding)
        if gap := remarks.on_closed_gap(finding, self._source, self._after):
            self.remarks.append(gap)
            action += _GAP_COMMENT
        self.repairs.applied.append(Applied(shown, action, tuple(changes)))

    def _action(self, finding: Finding, key: Key) -> str:
        if key not in self._mender.plans:
            return _CONTENTS_REFRESHED if finding.type == CONTENTS else "Refreshed the field."
        if finding.type == PHANTOM and (finding.part, finding.paragraph_index) not in self._after.removed:
            return _UNNUMBERED
        return self._mender.plans[key].action

    def _by_another(self, finding: Finding) -> str:
        place = finding.part, finding.paragraph_index
        old, new = self._source.printed(*place), self._after.printed(*place)
        if old and old != new and not finding.type.endswith("-reference"):
            return f"Mended by another repair: {_one_change(old, new)}."
        return "Mended by another repair" + (f": “{finding.label}” is right as it stands." if finding.label else ".")

    def _reason(self, finding: Finding, key: Key) -> str:
        place = finding.part, finding.paragraph_index
        if finding.part in self._source.analysis.document.embedded:
            return _EMBEDDED
        if key in self._mender.reasons:
            harm = self._mender.harms.get(key, "")
            is_typed = harm in TYPED and not self._typed.rewrites
            return self._mender.reasons[key] + (_WOULD_GO_AHEAD if is_typed else "")
        if finding.type == FIELDS and finding.span and (*place, finding.span[0]) in self._slips:
            return _KEPT
        if not self._typed.rewrites and any(each.number for each in corrections_in(finding)):
            return _ON_REQUEST
        return (self._obstacles.get(place) if finding.type in _REASONS else "") or _REASONS.get(finding.type, BY_HAND)

    def _note_numbers(self) -> None:
        reach = Reach(self._source.clauses, self._mender.plans)
        for renumbered in self._renumbered() if self._mender.plans else ():
            self.repairs.renumbered.append(renumbered)
            if key := reach.nearest((renumbered.part, renumbered.paragraph_index)):
                self._changes[key].append(renumbered)

    def _renumbered(self) -> Iterator[Renumbered]:
        source = self._source
        for part in source.analysis.document.parts:
            for paragraph in part.paragraphs:
                old, new = source.printed(part.name, paragraph.index), self._after.printed(part.name, paragraph.index)
                if old and old != new:
                    yield self._change(part.name, paragraph.index, old, new)
                own = source.clauses.tree.clauses_in(paragraph.index) if part.name == MAIN_PART else []
                for clause in own[1:]:  # one that is run in, or follows a line break
                    now = source.counterpart(clause, self._after)
                    if now and now.label != clause.label:
                        yield Renumbered(
                            part.name, paragraph.index, clause.label, now.label, clause.scope.path, excerpt(clause.text)
                        )

    def _note_refreshes(self) -> None:
        refreshes = (each for each in self._after.changes if isinstance(each, ReplaceResult | ReplaceText))
        for subject, change in {subject_of(each): each for each in refreshes}.items():
            key, paragraph = self._followers.findings.get(subject), self._source.paragraph(*subject[:2])
            if key and paragraph and isinstance(change, ReplaceText):
                old = paragraph.text[slice(*change.span)]
                self._changes[key].append(self._change(change.part, change.index, old, change.text))
            elif key and paragraph and isinstance(change, ReplaceResult):
                field = self._source.part(change.part).fields[change.field]
                new = self._change(change.part, change.index, stored_result(field, paragraph), change.text)
                self._results[change.part, change.index, field.start] = new

    def _note_typed_references(self) -> None:
        made, state = set(self._after.changes), self._judged
        for move in self._typed.moves(state):
            cited, change = move.cited, self._typed.rewriting(move, state)
            place = cited.paragraph.part, cited.paragraph.index
            if change and change in made:
                old = cited.paragraph.text[slice(*move.span)]
                self._rewritten[spot_of(cited)] = self._change(*place, old, change.text)
                self.repairs.updated.append(
                    UpdatedReference(*place, self._location(*place), cited.words, old, change.text)
                )
            elif not self._typed.is_asked_about(cited):
                obstacle = self._obstacles.get(place, "") if change else ""
                self._ask(cited.words, remarks.on_typed_reference(move, self._typed, self._after, obstacle))
                if move.number and not self._typed.rewrites and not self.repairs.notes:
                    self.repairs.notes.append(_ON_REQUEST)

    def _ask(self, text: str, remark: Remark) -> None:
        place = remark.part, remark.paragraph_index
        message = " ".join(filter(None, [remark.headline, *remark.lines]))
        self.repairs.references.append(MovedReference(*place, self._location(*place), text, message))
        self.remarks.append(remark)

    def _location(self, part: str, index: int) -> str:
        return citing_place(self._source.analysis.tree, part, index)[1]

    def _change(self, part: str, index: int, old: str, new: str | None) -> Renumbered:
        tree, paragraph = self._source.analysis.tree, self._source.paragraph(part, index)
        clause = tree.clause_at(index) if part == MAIN_PART else None
        words = clause.text if clause else paragraph.text if paragraph else ""
        return Renumbered(part, index, old, new, citing_place(tree, part, index)[0], excerpt(words))


def _in_words(changes: Sequence[Renumbered]) -> str:
    if not changes:
        return ""
    listed = ", ".join(_one_change(each.old, each.new) for each in changes[:_LISTED_CHANGES])
    more = len(changes) - _LISTED_CHANGES
    return listed[0].upper() + listed[1:] + (f", and so on for {more} more." if more > 0 else ".")


def _one_change(old: str, new: str | None) -> str:
    before = f"“{excerpt(old)}”" if old.strip() else "nothing"
    return f"{before} goes" if new is None else f"{before} becomes “{excerpt(new)}”"
