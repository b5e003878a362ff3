"""Write a copy with the repairs that can be proved safe."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from ooxml_numbering.edit.mender import Mender
from ooxml_numbering.edit.moved_references import moved_references
from ooxml_numbering.edit.plans import PHANTOM
from ooxml_numbering.edit.plans.refresh import CONTENTS, FIELDS
from ooxml_numbering.edit.repairs import Applied, Left, Renumbered, Repairs
from ooxml_numbering.edit.replay import Replay
from ooxml_numbering.model.document import MAIN_PART, Document, Paragraph
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.read.load import Source, load, path_of
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.rules.context import with_context
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.write.comments import DEFAULT_AUTHOR, add_comments, checked_author, timestamp
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.revisions import Signature, join_removed
from ooxml_numbering.write.saving import check_destination, signature_notes

_BY_HAND = "There is no automatic repair for this."
_REASONS = {
    FIELDS: "The field is locked, holds another field, or has no certain result. Update it in Word.",
    CONTENTS: "Only the numbers of an unlocked table are refreshed. Its entries need updating in Word.",
    "broken-reference": "Its target is gone, and only the author knows what was meant.",
    "dangling-reference": "A typed reference is never rewritten on a guess.",
    "misdirected-reference": "A typed reference is never rewritten on a guess.",
}
_REFRESHED = {FIELDS: "Refreshed the field.", CONTENTS: "Refreshed the numbers on the contents page."}
_UNNUMBERED = "Took the number off the empty paragraph, which stays because the layout or hidden text needs it."
_UNPROVED = "The repaired copy did not read back as it should, so nothing was changed. Please report this."


def fix(
    source: Source,
    destination: Destination | None,
    *,
    settings: Settings | None = None,
    track_changes: bool = True,
    author: str = DEFAULT_AUTHOR,
) -> Repairs:
    """Write a copy with each safe repair as a tracked change. With no destination, only say what would be done.

    Raises ``UnreadableDocument`` or ``WriteError``; nothing is then written.
    """
    signature = Signature(checked_author(author), timestamp(), track_changes)
    path = path_of(source)
    draft = Draft(source)
    if destination is not None:
        check_destination(draft, source, destination)
    chosen = or_default(settings).for_path(path)

    def wanted(finding_type: str) -> bool:
        return chosen.enables(finding_type) and chosen.severity_of(finding_type) != "info"

    # A repair must add no finding of any type, whichever types the caller cares to have repaired.
    before = Replay(draft, replace(chosen, select=(), extend_select=(), ignore=(), severities={}), signature)
    due = [finding for finding in before.findings if finding.severity != "info" and wanted(finding.type)]
    due = with_context(before.analysis.document, due)
    repairs, data, final = Repairs(path), draft.data, draft
    if due:
        repairs, data, final = _repair(before, due, wanted, signature)
    if destination is not None:
        write_output(data, destination)
    return replace(repairs, path=path, notes=[*before.analysis.notes, *signature_notes(final)])


def _repair(
    before: Replay, due: list[Finding], wanted: Callable[[str], bool], signature: Signature
) -> tuple[Repairs, bytes, Draft]:
    mender = Mender(before, wanted)
    mender.mend()
    after = mender.result
    repairs = Repairs(None, *_outcomes(before, due, mender))
    if not after.draft.is_changed:
        return repairs, before.draft.data, before.draft
    repairs.renumbered.extend(_renumbered(before, after))
    draft = after.draft
    if moved := moved_references(before, after):
        traces: dict[str, Trace] = {}
        add_comments(draft, draft.read(traces=traces), traces[MAIN_PART], [pair[1] for pair in moved], signature.author)
        repairs.references.extend(pair[0] for pair in moved)
    if not signature.tracked:
        join_removed(draft, after.removed)
    data = draft.to_bytes()
    holds = _as_seen(load(data)) == _as_seen(after.analysis.document)
    if holds and signature.tracked:
        holds = _as_seen(load(data, view="rejected")) == _as_seen(before.draft.read("rejected"))
    if not holds:
        return Repairs(None, left=[Left(finding, _UNPROVED) for finding in due]), before.draft.data, before.draft
    return repairs, data, draft


def _outcomes(before: Replay, due: list[Finding], mender: Mender) -> tuple[list[Applied], list[Left]]:
    applied, left = [], []
    remaining = Counter(mender.result.counts)
    changed = {(change.part, change.index) for change in mender.result.changes}
    removed = mender.result.removed
    for finding in due:
        key, place = before.key(finding), (finding.part, finding.paragraph_index)
        if remaining[key] > 0:
            remaining[key] -= 1
            left.append(Left(finding, mender.reasons.get(key) or _REASONS.get(finding.type, _BY_HAND)))
        elif finding.type == PHANTOM and key in mender.actions and place not in removed:
            applied.append(Applied(finding, _UNNUMBERED))
        else:
            refreshed = _REFRESHED.get(finding.type) if place in changed else None
            applied.append(Applied(finding, mender.actions.get(key) or refreshed or "Mended by another repair."))
    return applied, left


def _renumbered(before: Replay, after: Replay) -> Iterator[Renumbered]:
    tree = before.analysis.tree
    for part, new_part in zip(before.analysis.document.parts, after.analysis.document.parts, strict=True):
        for paragraph in part.paragraphs:
            old = _printed(before, paragraph)
            twin = new_part.paragraph(paragraph.index)
            new = _printed(after, twin) if twin else None
            if old and old != new:
                clause = tree.clause_at(paragraph.index) if part.name == MAIN_PART else None
                scope = clause.scope.path if clause else ""
                words = excerpt(clause.text if clause else paragraph.text)
                yield Renumbered(part.name, paragraph.index, old, new, scope, words)


def _printed(state: Replay, paragraph: Paragraph) -> str | None:
    if paragraph.label is not None:
        return paragraph.label.display
    clause = state.analysis.tree.clause_at(paragraph.index) if paragraph.part == MAIN_PART else None
    return clause.label if clause else None


def _as_seen(document: Document) -> list[tuple[object, ...]]:
    return [
        (
            part.name,
            paragraph.label and paragraph.label.text,
            paragraph.text,
            paragraph.format.style_id,
            paragraph.format.left,
        )
        for part in document.parts
        for paragraph in part.paragraphs
    ]
