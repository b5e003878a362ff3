"""The proof that comes before anything is written: the copy differs from its source only as was planned."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import starmap, zip_longest
from operator import attrgetter, eq

from ooxml_numbering.edit.version import Version
from ooxml_numbering.model.document import Document
from ooxml_numbering.read.load import load
from ooxml_numbering.write.comments import Remark, add_comments
from ooxml_numbering.write.guards import revisions_in
from ooxml_numbering.write.revisions import join_removed
from ooxml_numbering.write.saving import protection_notes, signature_notes

UNPROVED = "The changed copy did not read back as it should, so nothing was changed. Please report this."
_TRACKING_ENFORCED = "The document enforces tracked changes, so the changes are tracked."
_TRACKED_IN_INSERTION = "Changes inside somebody else's tracked insertion are tracked, so as not to pass for theirs."


def proved_copy(version: Version, remarks: Sequence[Remark]) -> tuple[bytes, list[str]] | None:
    """The copy with its comments, and notes on it, or ``None`` if the proof fails. No version can be made after it.

    No words have changed but those planned. The very bytes read as the source does once their tracked changes are
    rejected or, if the changes are outright, as the version does.
    """
    editable, draft = version.editable, version.draft()
    signature = editable.signature
    if version.unplanned:
        return None
    notes = add_comments(draft, remarks, signature.author, editable.traced()) if remarks else []
    if not draft.is_changed:
        return draft.data, [*notes, *signature_notes(draft)]
    if not signature.tracked:
        join_removed(draft, version.blanks_removed())
        revisions = (each for file in draft.files.values() for each in revisions_in(draft.tree(file)))
        if any(map(signature.is_on, revisions)):
            notes.append(_TRACKED_IN_INSERTION)
    data = draft.to_bytes()
    opened, accepted = editable.opened.analysis.document, version.analysis.document
    if not (_reads_as_rejected(opened, draft.data, data) if signature.tracked else _reads_as(accepted, load(data))):
        return None
    protection = [_TRACKING_ENFORCED] if editable.is_tracking_enforced else protection_notes(draft)
    return data, [*notes, *signature_notes(draft), *protection]


def _reads_as_rejected(opened: Document, source: bytes, copy: bytes) -> bool:
    """Most sources have no changes to reject, and need not be read again."""
    found = load(copy, view="rejected")
    if not opened.has_tracked_changes and _reads_as(opened, found):
        return True
    return _reads_as(load(source, view="rejected"), found)


def _reads_as(expected: Document, found: Document) -> bool:
    return all(starmap(eq, zip_longest(_as_seen(expected), _as_seen(found))))


def _as_seen(document: Document) -> Iterator[tuple[object, ...]]:
    """Blank paragraphs do not count: a mark that ends the body, or stands before a table, outlasts its rejection."""
    for part in document.parts:
        # Notes are stored in the order of their marks, which a move changes.
        for each in part.paragraphs if part is document.main else sorted(part.paragraphs, key=attrgetter("text")):
            if each.label or each.text.strip():
                yield each.part, each.label and each.label.text, each.text, each.format.style_id, each.format.left
