"""Give each document of a scan its earlier draft."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.paths import Target
from ooxml_numbering.batch.scanning import job_for
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import open_source
from ooxml_numbering.settings import Settings
from ooxml_numbering.settings.path_patterns import folded_name


class EarlierDrafts:
    """One file, which is every document's earlier draft, or a folder or zip in which each has the document's name."""

    def __init__(self, named: str, drafts: Iterable[Target], documents: Sequence[Target]) -> None:
        """Raises ``UnreadableDocument`` unless some document has a draft, since nothing would be compared."""
        self._named, drafts = named, list(drafts)
        if len(drafts) == 1 and (drafts[0].is_named or drafts[0].error):
            _with_content(drafts[0], Settings())
            self._drafts = {document.path: drafts[0] for document in documents}
        else:
            by_name = dict(reversed(_names(drafts)))
            self._drafts = {each.path: by_name[name] for name, each in reversed(_names(documents)) if name in by_name}
        if documents and not self._drafts:
            raise UnreadableDocument(f"No file in {named} has the name of a document to check, so none is its draft.")

    def job_for(self, target: Target, settings: Settings) -> Job:
        job, draft = job_for(target, settings), self._drafts.get(target.path)
        if draft is None:
            return replace(job, notes=(*job.notes, f"{self._named} has no draft of it, so it was checked alone."))
        notes = (*job.notes, *(f"On the earlier draft: {note}" for note in draft.notes))
        try:
            return replace(job, against=_with_content(draft, settings), notes=notes)
        except UnreadableDocument as error:
            return replace(job, error=str(error))


def _names(targets: Sequence[Target]) -> list[tuple[str, Target]]:
    """Each target's path below what was named, then that below the folder which holds them all, as zips often have."""
    shared = os.path.commonpath([os.path.dirname(target.relative) for target in targets] or [""])
    return [
        (folded_name(os.path.relpath(each.relative, top)), each) for top in (".", shared or ".") for each in targets
    ]


def _with_content(draft: Target, settings: Settings) -> Job:
    try:
        job = job_for(draft, settings)
        with open_source(job.source()) as stream:
            return replace(job, data=stream.read())
    except UnreadableDocument as error:
        raise UnreadableDocument(f"The earlier draft {draft.path} cannot be read: {error}") from None
