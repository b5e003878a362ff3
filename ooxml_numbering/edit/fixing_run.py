"""Repair many files one by one, and those that cite each other together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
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
    """Sources are known by their paths. Two files can have a finding of one id, so a choice has a ``key``."""

    def __init__(self, sources: Sequence[Source], request: Request, against: Source | None, *, together: bool) -> None:
        self._sources, self._request, self._against, self._together = sources, request, against, together
        self._positions = {path_of(each): position for position, each in enumerate(sources)}
        groups = [list(range(len(sources)))] if together else linked_files(sources, request.settings)
        self._groups = {position: group for group in groups for position in group if against is None}
        self._copies: dict[int, Copy] = {}

    def key(self, path: str | None, left: Left) -> str:
        return f"{self._positions[path]}/{left.finding.id}" if len(self._sources) > 1 else left.finding.id

    def left(self) -> dict[str, tuple[str | None, Left]]:
        """By key, what is left when no choice is made. An unreadable file is reported when it is to be written."""
        copies: dict[int, Copy] = {}
        for position in range(len(self._sources)):
            with suppress(UnreadableDocument):
                if position not in copies:
                    copies |= self._repair(position, {})
        results = (each.repairs for each in copies.values())
        return {self.key(each.path, left): (each.path, left) for each in results for left in each.left}

    def write(self, source: Source, destination: str | None, choices: Mapping[str, str], *, overwrite: bool) -> Repairs:
        if (position := self._positions[path_of(source)]) not in self._copies:
            self._copies |= self._repair(position, choices)
        repairs, data = self._copies.pop(position)
        if data is None or destination is not None:
            draft = Draft(source)  # which says why a file cannot be changed
        if data is not None and destination is not None:
            check_destination(draft, source, destination, self._against)
            write_output(data, destination, inputs=[source], overwrite=overwrite)
        return repairs

    def _repair(self, position: int, choices: Mapping[str, str]) -> dict[int, Copy]:
        group, own = self._groups.get(position, [position]), dict[str, str]()
        for key, name in choices.items():
            file, _, finding = key.rpartition("/")
            if int(file or 0) in group:
                own[f"{group.index(int(file or 0))}/{finding}"] = name
        request, sources = replace(self._request, choices=own), [self._sources[each] for each in group]
        if position not in self._groups:
            return {position: repaired_file(sources[0], request, self._against)}
        return dict(zip(group, repaired_files(sources, request, together=self._together), strict=True))
