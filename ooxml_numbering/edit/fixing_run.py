"""Repair many files one by one, and those that cite each other together."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ooxml_numbering.edit.fixing import Copy, Request, repaired_file, repaired_files
from ooxml_numbering.edit.other_files import linked_files
from ooxml_numbering.edit.repairs import Left, Repairs
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import write_output
from ooxml_numbering.write.saving import check_destination


class FixingRun:
    """Sources are known by their paths. A choice applies to whichever files have its finding."""

    def __init__(self, request: Request, against: Source | None) -> None:
        self._request, self._against = replace(request, is_for_many=True), against
        self._groups: dict[str | None, list[Source]] = {}
        self._together = False
        self._copies: dict[str | None, Copy] = {}

    def link(self, sources: Sequence[Source], *, together: bool) -> None:
        self._together = together
        for group in [range(len(sources))] if together else linked_files(sources, self._request.settings):
            members = [sources[position] for position in group]
            self._groups |= dict.fromkeys(map(path_of, members), members)

    def left_in(self, source: Source) -> list[Left]:
        """What is left when no choice is made. A file that cannot be read is reported when it is to be written."""
        with suppress(UnreadableDocument):
            return self._repair(source, replace(self._request, choices=None))[path_of(source)].repairs.left
        return []

    def write(self, source: Source, destination: str | None, *, overwrite: bool) -> Repairs:
        if path_of(source) not in self._copies:
            self._copies |= self._repair(source, self._request)
        repairs, data = self._copies.pop(path_of(source))
        if data is None or destination is not None:
            draft = Draft(source)  # which says why a file cannot be changed
        if data is not None and destination is not None:
            check_destination(draft, source, destination, self._against)
            write_output(data, destination, inputs=[source], overwrite=overwrite)
        return repairs

    def _repair(self, source: Source, request: Request) -> dict[str | None, Copy]:
        if (group := self._groups.get(path_of(source))) is None or self._against is not None:
            return {path_of(source): repaired_file(source, request, self._against)}
        return dict(zip(map(path_of, group), repaired_files(group, request, together=self._together), strict=True))
