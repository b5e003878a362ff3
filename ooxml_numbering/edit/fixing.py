"""Write copies with the repairs that can be proved safe."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import methodcaller
from typing import NamedTuple

from ooxml_numbering.api import earlier_draft
from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.edit.following import with_obstacles
from ooxml_numbering.edit.other_files import Links, open_contract
from ooxml_numbering.edit.outcomes import Outcomes
from ooxml_numbering.edit.proof import UNPROVED, proved_copy
from ooxml_numbering.edit.repairing import Repair
from ooxml_numbering.edit.repairs import Left, Repairs
from ooxml_numbering.edit.version import EditableDocument
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.write.comments import DEFAULT_AUTHOR
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.saving import check_destination, signature_notes

_NOT_PROVED = "With the new numbers, it could not be made to lead to its clause."


class Copy(NamedTuple):
    repairs: Repairs
    data: bytes | None
    """``None`` for a file that is only read."""


@dataclass(frozen=True)
class Request:
    """What the caller asks of each file."""

    settings: Settings | None = None
    track_changes: bool = True
    author: str = DEFAULT_AUTHOR
    update_references: bool = True
    only: Collection[str] | None = None
    choices: Mapping[str, str] | None = None
    comments_on_left: bool = False
    """Whether a faulty reference that is left gets a comment, even if no repair touches it."""

    def open(self, source: Source, against: Source | None = None) -> EditableDocument:
        settings = or_default(self.settings).for_path(path_of(source))
        draft, earlier = Draft(source), None if against is None else earlier_draft(against, settings)
        return EditableDocument(draft, settings, author=self.author, tracked=self.track_changes, earlier=earlier)


def fix(
    source: Source,
    destination: Destination | None,
    *,
    settings: Settings | None = None,
    track_changes: bool = True,
    author: str = DEFAULT_AUTHOR,
    against: Source | None = None,
    update_references: bool = True,
    only: Collection[str] | None = None,
    choices: Mapping[str, str] | None = None,
    overwrite: bool = False,
) -> Repairs:
    """Write a copy with each safe repair as a tracked change. With no destination, only say what would be done.

    ``against`` is the earlier draft. ``only`` holds the ids of the findings to repair, as ``check`` gives them, and
    ``choices`` the name of a choice by the id of a finding that is otherwise left; an unknown id or name raises
    ``ValueError``. Raises ``UnreadableDocument`` or ``WriteError``; nothing is then written.
    """
    request = Request(settings, track_changes, author, update_references, only, choices)
    repairs, data = repaired_file(source, request, against, destination)
    if destination is not None and data is not None:
        inputs = [source] if against is None else [source, against]
        write_output(data, destination, inputs=inputs, overwrite=overwrite)
    return repairs


def fix_together(
    sources: Sequence[Source],
    destinations: Sequence[Destination | None] | None = None,
    *,
    settings: Settings | None = None,
    track_changes: bool = True,
    author: str = DEFAULT_AUTHOR,
    update_references: bool = True,
    only: Collection[str] | None = None,
    choices: Mapping[str, str] | None = None,
    overwrite: bool = False,
) -> list[Repairs]:
    """Repair the files of one contract as ``fix`` does, with the references from one file to another kept right.

    Each file that changes needs a destination, or none has one. A text file or a PDF is only read. Two files can have
    a finding of one id; ``2/ID`` means that of the source at position 2 alone.
    """
    request = Request(settings, track_changes, author, update_references, only, choices)
    results = repaired_files(sources, request, together=True)
    pairs = list(zip(results, destinations or [None] * len(results), strict=True))
    if any(destinations or ()) and any(repairs.changed and place is None for (repairs, _), place in pairs):
        raise ValueError("Each file that changes needs a destination, since the files cite each other.")
    for (_, data), destination in pairs:
        if destination is not None and data is not None:
            write_output(data, destination, inputs=sources, overwrite=overwrite)
    return [repairs for repairs, _ in results]


def repaired_file(
    source: Source, request: Request, against: Source | None, destination: Destination | None = None
) -> Copy:
    """A destination is only checked, before the work is done."""
    editable = request.open(source, against)
    if destination is not None:
        check_destination(editable.draft, source, destination, against)
    repair = Repair(editable.opened, run_rules(editable.opened.analysis), rewrite=request.update_references)
    [(repairs, data)] = _repaired({0: repair}, request, Links())
    return Copy(replace(repairs, path=path_of(source)), data)


def repaired_files(sources: Sequence[Source], request: Request, *, together: bool) -> list[Copy]:
    """The result and the copy of each. Without ``together``, a reference is followed only to a file that it names."""
    contract = open_contract(sources, request.open, request.settings, together=together)
    repairs = {
        position: Repair(editable.opened, contract.findings[position], rewrite=request.update_references)
        for position, editable in contract.editable.items()
    }
    done = dict(zip(repairs, _repaired(repairs, request, contract.links), strict=True))
    results = (done.get(position, (Repairs(None), None)) for position in range(len(sources)))
    return [
        Copy(replace(each, path=path_of(source)), data) for source, (each, data) in zip(sources, results, strict=True)
    ]


def _repaired(by_position: dict[int, Repair], request: Request, links: Links) -> list[tuple[Repairs, bytes]]:
    repairs, only, choices = list(by_position.values()), request.only, request.choices or {}
    if isinstance(only, str):
        raise TypeError("`only` takes a collection of finding ids, not one string.")
    ids = (prefix + key for at, each in by_position.items() for key in each.ids for prefix in ("", f"{at}/"))
    if unknown := sorted({*(only or ()), *choices}.difference(ids)):
        raise ValueError(f"The document has no finding with the id {', '.join(unknown)}. Check it again.")
    if not any(each.alarms for each in repairs):
        return [_unchanged(each) for each in repairs]
    crossing = list(links.read_only)
    for position, each in by_position.items():
        leaving = list(with_obstacles(each.opened, links.leaving.get(each.opened.analysis, ())))
        each.references = list({one.place: one for one in (*each.references, *leaving)}.values())
        own = methodcaller("removeprefix", f"{position}/")
        each.select(only and set(map(own, only)), {own(key): name for key, name in choices.items()})
        crossing += leaving
    doubts: dict[Reference, Reference] = {}
    for _ in range(2):  # a reference that turns out not to follow holds back the repairs that displace it
        for each in repairs:
            each.mend([one for one in crossing if one.home is each.opened.analysis], doubts)
        tied = {old: new for each in repairs for old, new in each.tied.items()}
        clauses = {old: new for each in repairs if crossing for old, new in each.version.successors.items()}
        followings = [each.follow(tied, links.unchanged | clauses) for each in repairs]
        failed = {one.place: one for each in followings for one in each.unproved}
        if not failed:
            break
        known = (one for each in repairs for one in each.references)
        doubts = {one: replace(one, doubt=_NOT_PROVED) for one in known if one.place in failed}
    results = []
    for each, following in zip(repairs, followings, strict=True):
        outcomes = Outcomes(each, following, tied)
        if request.comments_on_left:
            outcomes.comment_on_left(following)
        if (copy := proved_copy(following.version, outcomes.remarks)) is None:  # the files stand or fall together
            return [_unchanged(one) for one in repairs]
        data, notes = copy
        is_changed = data is not each.opened.editable.draft.data
        results.append(
            (replace(outcomes.repairs, notes=[*each.opened.analysis.notes, *notes], changed=is_changed), data)
        )
    return results


def _unchanged(repair: Repair) -> tuple[Repairs, bytes]:
    draft = repair.opened.editable.draft
    draft.discard_changes()
    left = [Left(shown, UNPROVED) for shown in repair.alarms]
    return Repairs(None, left=left, notes=[*repair.opened.analysis.notes, *signature_notes(draft)]), draft.data
