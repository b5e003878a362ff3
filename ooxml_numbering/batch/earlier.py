"""Give each document of a scan its earlier draft."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.paths import Target
from ooxml_numbering.batch.scanning import job_for
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import open_source
from ooxml_numbering.settings import Settings
from ooxml_numbering.settings.path_patterns import folded_name


def with_drafts(jobs: Iterable[Job], documents: Sequence[Target], drafts: list[Target], named: str) -> Iterator[Job]:
    """``named`` is one file, the draft of all, or a folder or zip in which each draft has its document's name.

    Raises ``UnreadableDocument`` at once unless some document has a draft, since nothing would be compared.
    """
    if len(drafts) == 1 and (drafts[0].is_named or drafts[0].error):
        if error := _with_draft(Job("", "", Settings()), drafts[0], named).error:
            raise UnreadableDocument(error)
        by_path = {document.path: drafts[0] for document in documents}
    else:
        by_name = dict(reversed(_names(drafts)))
        by_path = {each.path: by_name[name] for name, each in reversed(_names(documents)) if name in by_name}
    if documents and not by_path:
        raise UnreadableDocument(f"No file in {named} has the name of a document to check, so none is its draft.")
    return (_with_draft(job, by_path.get(job.path), named) for job in jobs)


def _with_draft(job: Job, draft: Target | None, named: str) -> Job:
    if draft is None:
        return replace(job, notes=(*job.notes, f"{named} has no draft of it, so it was checked alone."))
    earlier, notes = job_for(draft, job.settings), (f"On the earlier draft: {note}" for note in draft.notes)
    try:
        with open_source(earlier.source()) as stream:
            return replace(job, against=replace(earlier, data=stream.read()), notes=(*job.notes, *notes))
    except UnreadableDocument as error:
        return replace(job, error=f"The earlier draft {draft.path} cannot be read: {error}")


def _names(targets: Sequence[Target]) -> list[tuple[str, Target]]:
    """Each target's path below what was named, then that below the folder which holds them all, as zips often have."""
    tops = (".", os.path.commonpath([os.path.dirname(target.relative) for target in targets] or [""]) or ".")
    return [(folded_name(os.path.relpath(each.relative, top)), each) for top in tops for each in targets]
