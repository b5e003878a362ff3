"""Make every reference follow its clause into a version, and prove that it leads there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.ranges import OTHER_CLAUSES, changed_ranges
from ooxml_numbering.drafts.references import (
    MAY_CITE_ANOTHER,
    Reference,
    Successors,
    field_references,
    followed,
    is_renumbered,
    quoted,
    resolutions,
    typed_references,
)
from ooxml_numbering.drafts.tracked import outdated_by_changes
from ooxml_numbering.drafts.unread import of_other_contracts, unread_references
from ooxml_numbering.edit.refreshing import Refresher, Spot, field_positions, typed_entries
from ooxml_numbering.edit.version import Version
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.fields.slipped import displaced_fields, slips_in
from ooxml_numbering.write.changes import Change, ReplaceResult, ReplaceText, Retarget
from ooxml_numbering.write.comments import (
    DOUBTFUL_REFERENCE,
    MOVED_REFERENCE,
    SLIPPED_BOOKMARK,
    Remark,
    standing_comments,
)
from ooxml_numbering.write.field_results import is_rewritable
from ooxml_numbering.write.guards import obstacle

ASKED = "An earlier comment on it has not been settled."
_MISLEADS = "With the new numbers, it cannot be made to lead there."
_CAPTURED = "It led nowhere, and another clause now has its number."
_MISFIT = "It still leads to its clause, but “this”, “above” or “below” no longer fits."
_NOT_REWRITTEN = "It is typed, so it does not follow the new numbers."
_STALE = "The field could not be brought up to date."


@dataclass
class Following:
    """What became of the references."""

    version: Version
    rewritten: dict[Reference, str] = field(default_factory=dict)
    """The new number of each typed one that was changed."""
    remarks: dict[Reference, Remark] = field(default_factory=dict)
    """For each that a person has to look at, its comment, at its place in ``version``."""
    unproved: list[Reference] = field(default_factory=list)
    """Those of the latter that were thought sure."""


def references_in(opened: Version) -> list[Reference]:
    """Every reference of a document that has just been opened, tied to the clause that it means there."""
    analysis = opened.analysis
    asked: dict[int, str] = {}
    for index, text in standing_comments(opened.draft(), analysis.document, DOUBTFUL_REFERENCE, SLIPPED_BOOKMARK):
        asked[index] = asked.get(index, "") + text
    by_changes = analysis.derived(outdated_by_changes) if analysis.earlier is None else ()
    typed = {each.place: each for each in (*typed_references(analysis), *by_changes)}
    return [
        replace(each, doubt=ASKED) if f"“{each.words}”" in asked.get(_anchor(each), "") else each
        for each in (*with_obstacles(opened, typed.values()), *_fields(analysis))
    ]


def _anchor(reference: Reference) -> int:
    """The paragraph of the body that has its comment."""
    return reference.cited.place if reference.cited else reference.paragraph.index


def with_obstacles(opened: Version, references: Iterable[Reference]) -> Iterator[Reference]:
    """One that stands where nothing may be changed is in doubt."""
    traces = opened.editable.traced()[1]
    has_controls = {
        part: any(True for _ in opened.draft().tree(file).iter("{*}sdt")) for part, file in opened.draft().files.items()
    }
    for each in references:
        part, index, start = each.place
        own = traces[part].segments.get(index, ()) if has_controls[part] and not each.doubt else ()
        reason = next((obstacle(element) for element, first, last in own if first <= start < last), "")
        yield replace(each, doubt=reason) if reason else each


def _fields(analysis: Analysis) -> Iterator[Reference]:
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
    return _Follower(version, refresher or Refresher(version.editable.opened), successors or {}, since or {}).follow(
        references, rewrite
    )


class _Follower:
    def __init__(self, version: Version, refresher: Refresher, others: Successors, since: dict[Reference, int]) -> None:
        self._result, self._refresher, self._others, self._since = Following(version), refresher, others, since
        self._opened = version.editable.opened.analysis

    def follow(self, references: Sequence[Reference], rewrite: bool) -> Following:
        result, refresher = self._result, self._refresher
        fields = [each for each in references if each.field]
        if any(each.target is None for each in result.version.analysis.all_stale):  # SEQ fields may number the clauses
            result.version = refresher.refreshed(result.version, [(each.paragraph, each.span) for each in fields])
        successors = self._successors()
        now = {each: followed(each, successors) for each in references if self._spot(each)}
        held = [
            (each.paragraph, each.span) for each in fields if each in now and (now[each].doubt or now[each].removed)
        ]
        changes = dict(self._retargets(fields, now))
        astray = [(each.paragraph, each.span) for each in changes]
        changes |= self._rewritings({each: now[each].number for each in now if rewrite})
        entries = typed_entries(result.version) if rewrite and result.version.steps else ()
        self._make(changes, [*refresher.changes(result.version, [*held, *astray]), *entries])
        result.version = refresher.refreshed(result.version, held)
        self._make(dict(self._whole_numbers(now, rewrite)), ())
        self._add_remarks(now, rewrite)
        return result

    def _successors(self) -> Successors:
        return {**self._others, **self._result.version.successors} if self._others else self._result.version.successors

    def _spot(self, reference: Reference) -> Spot | None:
        found = self._result.version.locate(reference.paragraph, reference.span, self._since.get(reference, 0))
        return found if found and found[1][1] <= len(found[0].text) else None

    def _text(self, reference: Reference) -> str | None:
        spot = self._spot(reference)
        return spot and spot[0].text[slice(*spot[1])]

    def _rewritings(self, numbers: dict[Reference, str | None]) -> dict[Reference, Change]:
        changes: dict[Reference, Change] = {}
        for each, number in numbers.items():
            shown = self._result.rewritten.get(each, each.shown)
            if number is not None and number != shown and self._text(each) == shown and (spot := self._spot(each)):
                changes[each] = ReplaceText(spot[0].index, spot[1], number, spot[0].part)
        return changes

    def _retargets(
        self, fields: list[Reference], now: dict[Reference, Reference]
    ) -> Iterator[tuple[Reference, Change]]:
        """For the fields whose bookmarks are not on their clauses, or whose clauses now have typed numbers."""
        analysis = self._result.version.analysis
        for each in fields:
            target, own = now[each].target if each in now else None, self._field_at(each)
            if not (target and each.target and own and own.field) or each.doubt:
                continue
            position, (part, index, _) = analysis.derived(field_positions)[own.field], own.place
            if target.list_label and own.target is not target:
                yield each, Retarget(index, position, target.paragraph.index, own.shown, part)
            elif each.target.list_label and not target.list_label:  # a field cannot show a typed number
                yield each, Retarget(index, position, None, target.citation, part)

    def _whole_numbers(self, now: dict[Reference, Reference], rewrite: bool) -> Iterator[tuple[Reference, Change]]:
        """For a bare "(b)" that has left its list, and a field that showed more of its number than Word computes."""
        for each in list(self._misled(now)):
            cited, target, own = each.cited, now[each].target, self._field_at(each)
            if target and cited and rewrite and _is_partial(each) and not (cited.holder or cited.inline):
                yield from self._rewritings({each: target.citation}).items()
            elif target and own and own.field and own.target and each.target and is_rewritable(own.field):
                is_whole = limbs_of(each.shown) == limbs_of(each.target.citation)
                if is_whole and own.target.paragraph.index == target.paragraph.index:
                    position = own.home.derived(field_positions)[own.field]
                    yield each, ReplaceResult(own.paragraph.index, position, target.citation, own.paragraph.part)

    def _field_at(self, reference: Reference) -> Reference | None:
        """A field as it reads now."""
        spot = self._spot(reference) if reference.field else None
        return self._result.version.analysis.derived(_fields_by_spot).get(spot) if spot else None

    def _make(self, changes: dict[Reference, Change], others: Iterable[Change]) -> None:
        result = self._result
        if together := [*changes.values(), *others]:
            result.version = result.version.after(together)
            refused = result.version.refused
            made = {each: change for each, change in changes.items() if change not in refused}
            result.rewritten |= {each: change.text for each, change in made.items() if isinstance(change, ReplaceText)}

    def _misled(self, now: dict[Reference, Reference]) -> Iterator[Reference]:
        """The sure references that, read afresh, do not lead to their clauses."""
        version = self._result.version
        if not version.steps:
            yield from (each for each, new in now.items() if new.number and not new.is_right)
            return
        successors, analysis = self._successors(), version.analysis
        stale = {each.field for each in analysis.all_stale if each.doubt != "context"}
        for each, new in now.items():
            target, spot = successors.get(each.target) if each.target else None, self._spot(each)
            if target is None or new.doubt or spot is None:
                continue
            if each.field:
                own = self._field_at(each)
                is_moved = each.target and is_renumbered(each.target, successors)
                yield from [each] if own and (own.target is not target or (own.field in stale and is_moved)) else ()
            elif each.home is not self._opened or not (cited := _read_at(analysis, spot)):
                is_unread = each.home is self._opened and each in self._result.rewritten and _is_partial(each)
                yield from (
                    [each]
                    if self._text(each) != new.number or (is_unread and self._text(each) != target.citation)
                    else ()
                )
            elif not _leads_to(cited, target):
                yield each

    def _add_remarks(self, now: dict[Reference, Reference], rewrite: bool) -> None:
        result, successors = self._result, self._successors()
        version, misled = result.version, set(self._misled(now))
        renumbered = [each for each in self._opened.tree.clauses if is_renumbered(each, version.successors)]
        unsure = (*unread_references(self._opened, renumbered), *of_other_contracts(self._opened, version.successors))
        known = {each.place for each in now}
        unread = {each.place: each for each in unsure if each.place not in known and self._spot(each)}.values()
        stale = {(each.paragraph, each.field.start) for each in version.analysis.all_stale}
        is_rearranged = any(step.places for step in version.steps)
        ranges = {last for _, last in changed_ranges(now, successors)} if version.steps else ()
        for each in chain(now, unread):
            new, spot = followed(each, successors), self._spot(each)
            is_touched = any(is_renumbered(one, successors) for one in each.candidates)
            if each.field and each.basis == "inference":  # the doubt is settled if the number has come right
                is_touched = spot is not None and (spot[0], spot[1][0]) in stale
            else:
                is_touched = is_touched or (each.basis != "number" and each.doubt != ASKED)
            doubt = new.doubt if is_touched and (each.doubt != ASKED or version.steps) else ""
            if each in misled:
                doubt = _STALE if each.field else _MISLEADS if rewrite else _NOT_REWRITTEN
                result.unproved += [each] if rewrite and not each.field else []
            elif each in ranges:
                doubt = doubt or OTHER_CLAUSES
            elif spot and not doubt and is_rearranged and _has_misfit(each, new, spot, version):
                doubt = _MISFIT
            elif each.cited and not each.target and not each.removed and version.steps and spot:
                cited = _read_at(version.analysis, spot) if each.home is self._opened else None
                doubt = doubt or (_CAPTURED if cited and cited.matches else "")
            if spot and (doubt or (new.removed and each.doubt != ASKED)) and not spot[0].traits & Trait.CONTENTS:
                result.remarks[each] = _remark(each, new, spot, doubt, successors)


def _is_partial(reference: Reference) -> bool:
    """Whether it leaves out the clause above its own, as the second of "2.3(a) and (b)" does."""
    return not reference.shown[:1].isalnum() or not (reference.cited and reference.cited.mention.head)


def _has_misfit(old: Reference, new: Reference, spot: Spot, version: Version) -> bool:
    """Whether a move has made "this", "above" or "below" untrue of its clause."""
    opened = version.editable.opened
    if not (old.target and new.target) or opened.own(*old.place[:2]) is not old.paragraph:
        return False
    sides = (opened.analysis, old.paragraph, old.span, old.target), (version.analysis, *spot, new.target)
    if (
        len({(clause in own.tree.around(at.index), clause.paragraph.index < at.index) for own, at, _, clause in sides})
        < 2
    ):
        return False
    meanings = ((own.typed_references.meaning(at, span), clause) for own, at, span, clause in sides)
    before, after = (each.is_this(clause) + each.lies_that_way(clause) for each, clause in meanings)
    return after < before


def _read_at(analysis: Analysis, spot: Spot) -> Resolution | None:
    return analysis.derived(_by_spot).get((spot[0], spot[1][0]))


def _fields_by_spot(analysis: Analysis) -> dict[Spot, Reference]:
    return {(each.paragraph, each.span): each for each in field_references(analysis)}


def _by_spot(analysis: Analysis) -> dict[tuple[Paragraph, int], Resolution]:
    return {(paragraph, each.span[0]): each for paragraph, own in analysis.derived(resolutions).items() for each in own}


def _leads_to(cited: Resolution, target: Clause) -> bool:
    """A limb that the clause lacked before may be found in another of that number."""
    return target in cited.matches or any(target in each.lineage() for each in cited.matches[:1])


def _remark(old: Reference, new: Reference, spot: Spot, doubt: str, successors: Successors) -> Remark:
    paragraph, (start, end) = spot
    extent = start - (old.span[0] - old.extent[0]), end + old.extent[1] - old.span[1]
    gone = f"its clause, {new.removed}, is deleted. Point it at another, or delete it."
    why = doubt if not new.removed else f"{doubt} If not, {gone}" if doubt == MAY_CITE_ANOTHER else gone
    headline, lines = f"Check “{old.words}”: {why[0].lower()}{why[1:]}", []
    for clause in dict.fromkeys(old.candidates):
        if now := successors.get(clause):
            fate = f"was {clause.citation} and is now" if clause.citation != now.citation else "is"
            subject = "Its bookmark is on" if old.field else "It may mean"
            lines.append(f"{subject} {quoted(clause)}, which {fate} {now.citation}.")
    topic = SLIPPED_BOOKMARK if old.field else MOVED_REFERENCE if doubt == _NOT_REWRITTEN else DOUBTFUL_REFERENCE
    return Remark(topic, paragraph.part, paragraph.index, extent, headline, lines)
