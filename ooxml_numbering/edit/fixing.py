"""Write a copy with the repairs that can be proved safe."""

from __future__ import annotations

import copy
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import starmap, zip_longest
from operator import eq

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.annotating import analysis_of
from ooxml_numbering.edit.followers import Followers
from ooxml_numbering.edit.mender import Mender
from ooxml_numbering.edit.outcomes import Outcomes
from ooxml_numbering.edit.plans.refresh import FIELDS
from ooxml_numbering.edit.remarks import named
from ooxml_numbering.edit.repairs import Left, Repairs
from ooxml_numbering.edit.replay import Bench, Replay
from ooxml_numbering.edit.typed_references import TypedReferences
from ooxml_numbering.model.document import Document, Field
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.read.load import Source, load, path_of
from ooxml_numbering.rules.context import with_context
from ooxml_numbering.rules.fields.slipped import Slip, numbered_fields, slips_in
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.write.comments import (
    DEFAULT_AUTHOR,
    DOUBTFUL_REFERENCE,
    SLIPPED_BOOKMARK,
    add_comments,
    checked_author,
    standing_comments,
    timestamp,
)
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.replay import UNPROVED, reads_back
from ooxml_numbering.write.revisions import Signature, has_revisions_by, join_removed
from ooxml_numbering.write.saving import check_destination, protection_notes, signature_notes

_OUTDATED = "outdated-reference"
_TRACKING_ENFORCED = "The document enforces tracked changes, so the repairs are tracked."
_TRACKED_IN_INSERTION = "Repairs inside somebody else's tracked insertion are tracked, so as not to pass for theirs."


def fix(
    source: Source,
    destination: Destination | None,
    *,
    settings: Settings | None = None,
    track_changes: bool = True,
    author: str = DEFAULT_AUTHOR,
    against: Source | None = None,
    update_references: bool = False,
    only: Collection[str] | None = None,
) -> Repairs:
    """Write a copy with each safe repair as a tracked change. With no destination, only say what would be done.

    ``against`` is the earlier draft. ``update_references`` rewrites the typed references whose clauses have moved.
    ``only`` holds the ids of the findings to repair, as ``check`` gives them; an unknown one raises ``ValueError``.
    Raises ``UnreadableDocument`` or ``WriteError``; nothing is then written.
    """
    checked_author(author)
    path, inputs = path_of(source), [source] if against is None else [source, against]
    draft = Draft(source)
    if destination is not None:
        check_destination(draft, source, destination, against)
    analysis = analysis_of(draft, or_default(settings).for_path(path), against)
    findings = run_rules(analysis)
    shown = with_context(analysis.document, findings)
    selected = _selected(shown, only)
    alarms = [pair for pair in zip(findings, shown, strict=True) if pair[0].severity != "info"]
    is_enforced = not track_changes and draft.protection == "trackedChanges"
    signature = Signature(author, timestamp(), track_changes or is_enforced)
    repairs, data = Repairs(path), draft.data
    if alarms:
        repairs, data = _repair(
            _baseline(Bench(draft, signature), analysis, findings), findings, alarms, selected, update_references
        )
    if destination is not None:
        write_output(data, destination, inputs=inputs)
    notes = [*analysis.notes, *signature_notes(draft)]
    if draft.is_changed:
        notes += [_TRACKING_ENFORCED] if is_enforced else protection_notes(draft)
        notes += [_TRACKED_IN_INSERTION] if not signature.tracked and has_revisions_by(draft, signature) else []
    return replace(repairs, path=path, notes=[*notes, *repairs.notes])


def _selected(findings: list[Finding], only: Collection[str] | None) -> set[str]:
    known = {finding.id for finding in findings}
    if isinstance(only, str):
        raise TypeError("`only` takes a collection of finding ids, not one string.")
    if unknown := sorted(set(only or ()) - known):
        raise ValueError(f"The document has no finding with the id {', '.join(unknown)}. Check it again.")
    return known if only is None else set(only)


def _baseline(bench: Bench, analysis: Analysis, findings: list[Finding]) -> Replay:
    """A repair must add no finding of any usual type, whichever types the caller cares to have repaired.

    Our own tracked changes would show as an earlier draft, so what they do to typed references is followed apart.
    """
    usual = replace(analysis.settings, select=(), extend_select=(), ignore=(), severities={}, signing=False)
    is_same = usual == analysis.settings and not any(finding.type == _OUTDATED for finding in findings)
    twin = copy.copy(analysis)  # it shares the clauses, which the findings' faults hold
    twin.settings = replace(usual, ignore=[_OUTDATED])
    twin.notes, twin.earlier = [], None
    return Replay(bench, twin, findings if is_same else None)


def _repair(
    source: Replay, findings: list[Finding], alarms: list[tuple[Finding, Finding]], selected: set[str], rewrite: bool
) -> tuple[Repairs, bytes]:
    """``alarms`` holds each error and warning, with its fault and as it is shown."""
    draft, document = source.draft(), source.analysis.document
    due = [finding for finding, shown in alarms if shown.id in selected]
    keys = dict.fromkeys(map(source.key, due))
    asked = standing_comments(draft, document, DOUBTFUL_REFERENCE)
    typed = TypedReferences(source, findings, due, asked, rewrite=rewrite)
    slips = _slips(source, due)
    followers = Followers(source, keys, source.analysis.derived(slips_in).keys() | slips.keys(), typed)
    mender = Mender(source, keys, followers)
    mender.mend()
    outcomes = Outcomes(source, mender, followers, typed, slips)
    for finding, shown in alarms:
        outcomes.add(finding, shown, is_due=shown.id in selected)
    if (data := _proved(document, mender.result, outcomes)) is None:
        return Repairs(None, left=[Left(shown, UNPROVED) for _, shown in alarms]), draft.data
    return outcomes.repairs, data


def _slips(source: Replay, due: list[Finding]) -> dict[Field, Slip]:
    """The fields to keep. One on which our comment stands is kept however its words are judged now."""
    asked = " ".join(text for _, text in standing_comments(source.draft(), source.analysis.document, SLIPPED_BOOKMARK))
    wanted = {(each.part, each.paragraph_index, each.span) for each in due if each.type == FIELDS}
    judged, slips = source.analysis.derived(slips_in), {}
    for stale in numbered_fields(source.analysis):
        field = stale.field
        if stale.target and named(stale.target.bookmark.name) in asked:
            slips[field] = Slip(stale, None, None)
        elif field in judged and (stale.part.name, field.paragraph_index, (field.start, field.end)) in wanted:
            slips[field] = judged[field]
    return slips


def _proved(original: Document, result: Replay, outcomes: Outcomes) -> bytes | None:
    """The copy, if it reads as the replay did, and with its changes rejected as the source does."""
    draft, signature = result.draft(), result.bench.signature
    if outcomes.remarks:
        outcomes.repairs.notes.extend(add_comments(draft, outcomes.remarks, signature.author))
    if not draft.is_changed:
        return draft.data
    if not signature.tracked:
        join_removed(draft, result.removed)
    data = draft.to_bytes()
    holds = reads_back(data, partial(_reads_as, result.analysis.document))
    if holds and signature.tracked:
        holds = reads_back(data, partial(_reads_as_rejected, original, draft.data), view="rejected")
    if not holds:
        draft.discard_changes()
    return data if holds else None


def _reads_as_rejected(original: Document, source: bytes, found: Document) -> bool:
    """Most sources have no changes to reject, and need not be read again."""
    if not original.has_tracked_changes and _reads_as(original, found):
        return True
    return _reads_as(load(source, view="rejected"), found)


def _reads_as(expected: Document, found: Document) -> bool:
    return all(starmap(eq, zip_longest(_as_seen(expected), _as_seen(found))))


def _as_seen(document: Document) -> Iterator[tuple[object, ...]]:
    """A blank header or footer is passed over in a file, and read in a draft, so it is left out of both."""
    for part in document.parts:
        is_blank = not any(each.label or each.text.strip() for each in part.paragraphs)
        for each in () if is_blank else part.paragraphs:
            yield each.part, each.label and each.label.text, each.text, each.format.style_id, each.format.left
