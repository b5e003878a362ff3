"""The folders that the server may reach."""

from __future__ import annotations

import os
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import LATEX_SUFFIXES, NamedBytes, open_source
from ooxml_numbering.write.output import refuse_inputs


class Folders:
    def __init__(self, folders: Sequence[str]) -> None:
        self.roots = [Path(os.path.realpath(each)) for each in folders]

    def path(self, name: str) -> Path:
        """With its links followed. A relative name is looked for in each folder, and is otherwise in the first."""
        paths = [Path(os.path.realpath(root / name)) for root in self.roots]
        inside = [path for path in paths if any(map(path.is_relative_to, self.roots))]
        if not inside:
            raise UnreadableDocument(f"{name} is outside the server's folders: {', '.join(map(str, self.roots))}.")
        return next(filter(Path.exists, inside), inside[0])

    def read(self, name: str, version: str | None = None, destination: Path | None = None) -> NamedBytes:
        """The file as it is now: only if it still has that ``version``, and is not the ``destination``."""
        path = self.path(name)
        if not path.is_file() or path.suffix.lower() in LATEX_SUFFIXES:  # those are read with the files beside them
            there = sorted(each.name for each in (path if path.is_dir() else self.path(".")).iterdir())
            raise UnreadableDocument(f"{name} is not a contract's file. The folder has: {', '.join(there[:40])}.")
        if destination is not None:
            refuse_inputs(destination, [path])
        with open_source(path) as stream:
            source = NamedBytes(stream.read(), str(path))
        if version is not None and version != version_of(source):
            raise UnreadableDocument(f"{name} has changed since it was read. Read it again, and give its new version.")
        return source


def version_of(source: NamedBytes) -> str:
    return sha256(source.getvalue()).hexdigest()[:16]
