"""Make every reference follow its clause into a version, and prove that it leads there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.outdated import outdated_by_changes
from ooxml_numbering.drafts.references import (
    Reference,
    Successors,
    field_references,
    followed,
    is_renumbered,
    resolution_at,
    typed_references,
)
from ooxml_numbering.edit.refreshing import Refresher, field_positions, typed_entries
from ooxml_numbering.edit.remarks import ASKED, MISLEADS, NOT_REWRITTEN, STALE, Remarks
from ooxml_numbering.edit.version import Spot, Version, text_at
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.rules.fields.slipped import displaced_fields, slips_in
from ooxml_numbering.write.changes import Change, ReplaceResult, ReplaceText, Retarget
from ooxml_numbering.write.comments import (
    DOUBTFUL_REFERENCE,
    SLIPPED_BOOKMARK,
    Remark,
    standing_comments,
)
from ooxml_numbering.write.field_results import is_rewritable
from ooxml_numbering.write.guards import obstacle


@dataclass
class Following:
    """What became of the references."""

    version: Version
    rewritten: dict[Reference, str]
    """The new number of each typed one that was changed."""
    remarks: dict[Reference, Remark]
    """For each that a person has to look at, its comment, at its place in ``version``."""
    unproved: list[Reference]
    """Those of the latter that were thought sure."""


def references_in(opened: Version) -> list[Reference]:
    """Every reference of a document that has just been opened, tied to the clause that it means there."""
    analysis = opened.analysis
    comments = by_key(standing_comments(opened.draft(), analysis.document, DOUBTFUL_REFERENCE, SLIPPED_BOOKMARK))
    by_changes = analysis.derived(outdated_by_changes) if analysis.earlier is None else ()
    typed = {each.place: each for each in (*typed_references(analysis), *by_changes)}
    references = []
    for each in (*with_obstacles(opened, typed.values()), *_fields(analysis)):
        anchor = each.cited.place if each.cited else each.paragraph.index  # a note's comment is at its mark
        is_asked = any(f"“{each.words}”" in text for text in comments.get(anchor, ()))
        references.append(replace(each, doubt=ASKED) if is_asked else each)
    return references


def with_obstacles(opened: Version, references: Iterable[Reference]) -> Iterator[Reference]:
    """The references, with those in doubt that stand in a content control which may not be changed."""
    draft, traces = opened.draft(), opened.editable.traced()[1]
    with_controls = {part for part, file in draft.files.items() if draft.tree(file).find(".//{*}sdt") is not None}
    for each in references:
        part, index, start = each.place
        segments = traces[part].segments.get(index, ()) if part in with_controls and not each.doubt else ()
        reason = next((obstacle(element) for element, first, last in segments if first <= start < last), "")
        yield replace(each, doubt=reason) if reason else each


def _fields(analysis: Analysis) -> Iterator[Reference]:
    """The number fields. One whose bookmark has slipped is in doubt, unless an earlier draft shows its clause."""
    slips, displaced = analysis.derived(slips_in), analysis.derived(displaced_fields)
    ends = {each.field: each.target.bookmark.end_index for each in analysis.field_references.citations if each.target}
    for each in field_references(analysis):
        assert each.field is not None
        if each.target and not each.target.text and ends[each.field] > each.target.paragraph.index:
            continue  # the bookmark runs on from an empty paragraph into the clause that it means
        if slip := slips.get(each.field):
            yield replace(each, doubt=slip.doubt, basis="words" if slip.is_sure else "inference")
        else:
            yield displaced.get(each.field, each)


def follow_references(
    version: Version,
    references: Sequence[Reference],
    refresher: Refresher | None = None,
    *,
    successors: Successors | None = None,
    rewrite: bool = True,
    since: dict[Reference, int] | None = None,
) -> Following:
    """Refresh the fields and rewrite the typed numbers. Each reference in doubt that the edit touches gets a remark.

    The references stand in the document as it was opened or, if ``since`` has them, as it was after so many steps.
    ``successors`` gives the clauses of other files, for the references that lead there.
    """
    follower = _Follower(version, successors or {}, since or {}, rewrite)
    return follower.follow(references, refresher or Refresher(version.editable.opened))


class _Follower:
    """In its methods, ``now`` gives each reference with its clause as that stood once the numbers were final."""

    def __init__(self, version: Version, others: Successors, since: dict[Reference, int], rewrite: bool) -> None:
        self._version, self._others, self._since, self._rewrite = version, others, since, rewrite
        self._rewritten: dict[Reference, str] = {}

    def follow(self, references: Sequence[Reference], refresher: Refresher) -> Following:
        self._version = refresher.numbered(self._version, references)
        successors = self._successors()
        now = {each: followed(each, successors) for each in references if self._spot(each)}
        held = [(old.paragraph, old.span) for old, new in now.items() if old.field and (new.doubt or new.removed)]
        retargets = dict(self._retargets(now))
        others = list(refresher.changes(self._version, [*held, *((each.paragraph, each.span) for each in retargets)]))
        if self._rewrite and self._version.steps:
            others += typed_entries(self._version)
        self._make(retargets | self._rewritings({old: new.number for old, new in now.items()}), others)
        self._version = refresher.refreshed(self._version, held)
        self._make(dict(self._whole_numbers(now)))

        typed_reason = MISLEADS if self._rewrite else NOT_REWRITTEN
        misled = {each: STALE if each.field else typed_reason for each in self._misled(now)}
        remarks = Remarks(self._version, self._successors()).on({each: self._spot(each) for each in now}, misled)
        unproved = [each for each in misled if self._rewrite and not each.field]
        return Following(self._version, self._rewritten, remarks, unproved)

    def _successors(self) -> Successors:
        return {**self._others, **self._version.successors} if self._others else self._version.successors

    def _spot(self, reference: Reference) -> Spot | None:
        """Where a reference stands now; ``None`` if it is deleted."""
        spot = self._version.locate(reference.paragraph, reference.span, self._since.get(reference, 0))
        return spot if spot and spot[1][1] <= len(spot[0].text) else None

    def _field_at(self, reference: Reference) -> Reference | None:
        """A field as it reads now."""
        spot = self._spot(reference) if reference.field else None
        return self._version.analysis.derived(_fields_by_spot).get(spot) if spot else None

    def _make(self, changes: dict[Reference, Change], others: Sequence[Change] = ()) -> None:
        if changes or others:
            self._version = self._version.after([*changes.values(), *others])
        refused = self._version.refused
        for each, change in changes.items():
            if isinstance(change, ReplaceText) and change not in refused:
                self._rewritten[each] = change.text

    def _rewritings(self, numbers: dict[Reference, str | None]) -> dict[Reference, Change]:
        """Retype each reference that needs another number, unless the edit has reworded it."""
        changes: dict[Reference, Change] = {}
        for each, number in numbers.items() if self._rewrite else ():
            shown, spot = self._rewritten.get(each, each.shown), self._spot(each)
            if spot and number is not None and number != shown and text_at(spot) == shown:
                changes[each] = ReplaceText(spot[0].index, spot[1], number, spot[0].part)
        return changes

    def _retargets(self, now: dict[Reference, Reference]) -> Iterator[tuple[Reference, Change]]:
        """Replace the fields whose bookmarks are not on their clauses, or whose clauses now have typed numbers."""
        for old, new in now.items():
            own, target = self._field_at(old), new.target
            if not (target and old.target and own and own.field) or old.doubt:
                continue
            position, (part, index, _) = own.home.derived(field_positions)[own.field], own.place
            if target.list_label and own.target is not target:
                yield old, Retarget(index, position, target.paragraph.index, own.shown, part)
            elif old.target.list_label and not target.list_label:  # a field cannot show a typed number
                yield old, Retarget(index, position, None, target.citation, part)

    def _whole_numbers(self, now: dict[Reference, Reference]) -> Iterator[tuple[Reference, Change]]:
        """Write "3.1(b)" for a "(b)" that has left its list, and in a field that showed more than Word computes."""
        for each in self._misled(now):
            cited, target, own = each.cited, now[each].target, self._field_at(each)
            if target and cited and _is_partial(each) and not (cited.holder or cited.inline):
                yield from self._rewritings({each: target.citation}).items()
            elif target and own and own.field and own.target and each.target and is_rewritable(own.field):
                was_whole = limbs_of(each.shown) == limbs_of(each.target.citation)
                if was_whole and own.target.paragraph.index == target.paragraph.index:
                    position = own.home.derived(field_positions)[own.field]
                    yield each, ReplaceResult(own.paragraph.index, position, target.citation, own.paragraph.part)

    def _misled(self, now: dict[Reference, Reference]) -> list[Reference]:
        """The sure references that, read afresh, do not lead to their clauses."""
        if not self._version.steps:
            return [old for old, new in now.items() if new.number and not new.is_right]
        successors = self._successors()
        stale = {each.field for each in self._version.analysis.all_stale if each.doubt != "context"}
        misled = []
        for old, new in now.items():
            spot = self._spot(old)
            if spot is None or new.doubt or old.target is None or old.target not in successors:
                continue
            target = successors[old.target]
            if own := self._field_at(old):
                if own.target is not target or (own.field in stale and is_renumbered(old.target, successors)):
                    misled.append(old)
            elif not old.field and not self._leads_to(old, spot, target, new):
                misled.append(old)
        return misled

    def _leads_to(self, old: Reference, spot: Spot, target: Clause, new: Reference) -> bool:
        """Whether a typed reference names the target. One that cannot be read in this file is judged by its number."""
        if old.home is not self._version.editable.opened.analysis:
            return text_at(spot) == new.number
        if cited := resolution_at(self._version.analysis, *spot):
            # A limb that the clause lacked before may now be found under it.
            return target in cited.matches or any(target in each.lineage() for each in cited.matches[:1])
        needs_whole = old in self._rewritten and _is_partial(old)
        return text_at(spot) == new.number and (not needs_whole or new.number == target.citation)


def _is_partial(reference: Reference) -> bool:
    """Whether it leaves out the clause above its own, as the second of "2.3(a) and (b)" does."""
    return not reference.shown[:1].isalnum() or not (reference.cited and reference.cited.mention.head)


def _fields_by_spot(analysis: Analysis) -> dict[Spot, Reference]:
    return {(each.paragraph, each.span): each for each in field_references(analysis)}
