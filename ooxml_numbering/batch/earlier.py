"""Give each document of a scan its earlier draft."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.paths import Target
from ooxml_numbering.batch.scanning import job_for
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import open_source
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.output import folded_name, refuse_inputs


class EarlierDrafts:
    """One file, which is every document's earlier draft, or a folder in which each has the document's own name."""

    def __init__(self, named: str, drafts: Iterable[Target], output: str | None = None) -> None:
        self._named = named
        self._drafts = {folded_name(draft.relative): draft for draft in drafts}
        self._only = next((draft for draft in self._drafts.values() if draft.is_named), None)
        if output is not None:
            refuse_inputs(output, (draft.path for draft in self._drafts.values()))
        if not self._drafts:
            raise UnreadableDocument(f"There is no earlier draft in {named}.")
        if self._only is not None:
            _with_content(self._only, Settings())

    def job_for(self, target: Target, settings: Settings) -> Job:
        job = job_for(target, settings)
        draft = self._only or self._drafts.get(folded_name(target.relative))
        if draft is None:
            return replace(job, notes=(*job.notes, f"{self._named} has no draft of it, so it was checked alone."))
        notes = (*job.notes, *(f"On the earlier draft: {note}" for note in draft.notes))
        return replace(job, against=_with_content(draft, settings), notes=notes)


def _with_content(draft: Target, settings: Settings) -> Job:
    try:
        job = job_for(draft, settings)
        with open_source(job.source()) as stream:
            return replace(job, data=stream.read())
    except UnreadableDocument as error:
        raise UnreadableDocument(f"The earlier draft {draft.path} cannot be read: {error}") from None
