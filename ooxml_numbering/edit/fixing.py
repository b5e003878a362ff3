"""Write copies with the repairs that can be proved safe."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ooxml_numbering.api import earlier_draft
from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.edit.following import Following, with_obstacles
from ooxml_numbering.edit.other_files import OpenContract, open_contract
from ooxml_numbering.edit.outcomes import Outcomes
from ooxml_numbering.edit.proof import UNPROVED, proved_copy
from ooxml_numbering.edit.repairing import Repair
from ooxml_numbering.edit.repairs import Left, Repairs
from ooxml_numbering.edit.version import EditableDocument
from ooxml_numbering.model.clauses import Clause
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
    """The result and the copy. A destination is only checked, before the work is done."""
    editable = request.open(source, against)
    if destination is not None:
        check_destination(editable.draft, source, destination, against)
    repairs, data = _repaired(OpenContract({0: editable}, {0: run_rules(editable.opened.analysis)}), request)[0]
    return Copy(replace(repairs, path=path_of(source)), data)


def repaired_files(sources: Sequence[Source], request: Request, *, together: bool) -> list[Copy]:
    """The result and the copy of each. Without ``together``, a reference is followed only to a file that it names."""
    done = _repaired(open_contract(sources, request.open, request.settings, together=together), request)
    copies = []
    for position, source in enumerate(sources):
        repairs, data = done.get(position, Copy(Repairs(None), None))
        copies.append(Copy(replace(repairs, path=path_of(source)), data))
    return copies


def _repaired(contract: OpenContract, request: Request) -> dict[int, Copy]:
    """The copy of each Word file, by its position. The files stand or fall together."""
    repairs = {
        position: Repair(editable.opened, contract.findings[position], rewrite=request.update_references)
        for position, editable in contract.editable.items()
    }
    _check_ids(repairs, request)
    if not any(each.alarms for each in repairs.values()):
        return {position: _unchanged(each) for position, each in repairs.items()}
    crossing = list(contract.read_only)
    for position, repair in repairs.items():
        leaving = list(with_obstacles(repair.opened, contract.leaving.get(position, ())))
        repair.references = list({each.place: each for each in (*repair.references, *leaving)}.values())
        crossing += leaving
        only = None if request.only is None else {key.removeprefix(f"{position}/") for key in request.only}
        repair.select(only, {key.removeprefix(f"{position}/"): name for key, name in (request.choices or {}).items()})
    followings, tied = _mended(list(repairs.values()), crossing, contract.unchanged)
    copies = {}
    for (position, repair), following in zip(repairs.items(), followings, strict=True):
        outcomes = Outcomes(repair, following, tied)
        if request.comments_on_left:
            outcomes.comment_on_left(following)
        if (copy := proved_copy(following.version, outcomes.remarks)) is None:
            return {position: _unchanged(each) for position, each in repairs.items()}
        data, notes = copy
        notes, is_changed = [*repair.opened.analysis.notes, *notes], data is not repair.opened.editable.draft.data
        copies[position] = Copy(replace(outcomes.repairs, notes=notes, changed=is_changed), data)
    return copies


def _check_ids(repairs: Mapping[int, Repair], request: Request) -> None:
    if isinstance(request.only, str):
        raise TypeError("`only` takes a collection of finding ids, not one string.")
    ids = (prefix + key for at, each in repairs.items() for key in each.ids for prefix in ("", f"{at}/"))
    if unknown := sorted({*(request.only or ()), *(request.choices or ())}.difference(ids)):
        raise ValueError(f"The document has no finding with the id {', '.join(unknown)}. Check it again.")


def _mended(
    repairs: list[Repair], crossing: list[Reference], unchanged: dict[Clause, Clause]
) -> tuple[list[Following], dict[Reference, Reference | None]]:
    """Repair each file's numbering, then make all references follow. ``crossing`` lead from one file to another."""
    doubts: dict[Reference, Reference] = {}
    for _ in range(2):  # a reference that turns out not to follow holds back the repairs that displace it
        for repair in repairs:
            repair.mend([each for each in crossing if each.home is repair.opened.analysis], doubts)
        tied = {old: new for repair in repairs for old, new in repair.tied.items()}
        clauses = {old: new for repair in repairs if crossing for old, new in repair.version.successors.items()}
        followings = [repair.follow(tied, unchanged | clauses) for repair in repairs]
        failed = {each.place for following in followings for each in following.unproved}
        if not failed:
            break
        known = (each for repair in repairs for each in repair.references)
        doubts = {each: replace(each, doubt=_NOT_PROVED) for each in known if each.place in failed}
    return followings, tied


def _unchanged(repair: Repair) -> Copy:
    draft = repair.opened.editable.draft
    draft.discard_changes()
    left = [Left(shown, UNPROVED) for shown in repair.alarms]
    return Copy(Repairs(None, left=left, notes=[*repair.opened.analysis.notes, *signature_notes(draft)]), draft.data)
