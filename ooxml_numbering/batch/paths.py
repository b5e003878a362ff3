"""Expand files, folders and globs into the documents that they name."""

from __future__ import annotations

import heapq
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from pathlib import PurePath
from typing import NamedTuple, TypeAlias

from ooxml_numbering.read.load import LATEX_SUFFIXES, TEXT_SUFFIXES, WORD_SUFFIXES
from ooxml_numbering.read.word.foreign import OLE_SIGNATURE
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.settings.path_patterns import matches_path

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

# Listed so that they are reported as unreadable: a folder that holds one has not been fully checked.
_OTHER_WORD_PROCESSOR_SUFFIXES = (".doc", ".rtf", ".odt")
# These suffixes mostly belong to other programs, so such a file counts only if it opens with one of the signs.
_SIGNS = {".xml": (b"office/2006/xmlPackage", b"word/2003/wordml"), ".dot": (OLE_SIGNATURE,)}
_SNIFFED_BYTES = 4096
_PROJECT_FILE = re.compile(
    # A licence can be a contract to check, so only the capitals of a repository's own LICENSE mark it.
    r"((?i:readme|changelog|contributing|requirements|robots|cmakelists)|AUTHORS|COPYING|LICEN[CS]E|NOTICE|TODO)"
    r"([._-](dev|test|[a-z]{2}))?"
)
_TOOL_FOLDERS = frozenset({"__MACOSX", "__pycache__", "node_modules", "site-packages", "$RECYCLE.BIN"})
_WILDCARD = re.compile(r"[*?[]")


class Target(NamedTuple):
    """A document to work on."""

    path: str
    relative: str
    """Its path below the folder that was named, or its bare name: where a copy goes in an output folder."""
    error: str | None = None
    """Why it cannot be read, when that is known without opening it."""


class Expansion:
    """The documents that some paths name: each once, in path order, found as they are asked for.

    A file that is named is taken whatever it is, unless it is excluded. In a folder only documents are taken, and
    with ``word_only`` no text files. ``exclude`` adds to the exclusions of the settings.
    """

    def __init__(
        self, paths: Paths, *, settings: Settings | None = None, exclude: Sequence[str] = (), word_only: bool = False
    ) -> None:
        self.paths = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
        self._settings = or_default(settings)
        self._exclude = (exclude,) if isinstance(exclude, str) else tuple(exclude)
        self._word_only = word_only
        self.excluded = 0
        """How many files and folders the latest pass has excluded."""
        self.passed_over: Counter[str] = Counter()
        """How many files of each suffix the latest pass has not taken for documents."""

    def __iter__(self) -> Iterator[Target]:
        self.excluded, self.passed_over = 0, Counter()
        merged = heapq.merge(*map(self._named, self.paths), key=_order)
        return (next(same) for _, same in groupby(merged, key=_order))

    def _named(self, path: str) -> Iterator[Target]:
        if not os.path.lexists(path) and _WILDCARD.search(path):
            yield from self._matching(path)
        elif self._is_excluded(path, os.curdir):
            return
        elif os.path.isdir(path):
            yield from self._below(path, path)
        else:
            yield Target(path, os.path.basename(path), None if path else "The path is empty. Name a file or a folder.")

    def _matching(self, pattern: str) -> Iterator[Target]:
        names = PurePath(pattern).parts
        fixed = list(takewhile(lambda name: not _WILDCARD.search(name), names))
        top = os.path.join(*fixed) if fixed else os.curdir
        # The walk is ours and not glob's, whose "**" goes round link loops and minds the case of a suffix.
        wanted = "./" + "/".join(names[len(fixed) :])
        depth = None if "**" in pattern else len(names) - len(fixed)
        found, excluded = False, self.excluded
        for target in self._below(top, top, wanted, depth) if os.path.isdir(top) else ():
            found = True
            yield target if fixed else target._replace(path=target.relative)
        if not found and excluded == self.excluded:
            yield Target(pattern, os.path.basename(pattern), "No document matches this name. Check the path.")

    def _below(self, folder: str, top: str, wanted: str | None = None, depth: int | None = None) -> Iterator[Target]:
        real_top = PurePath(os.path.realpath(top))
        visited: set[PurePath] = set()
        waiting = [(folder, 0)]
        while waiting:
            path, level = waiting.pop()
            is_wanted = wanted is None or (level > 0 and matches_path([wanted], path, top))
            if not os.path.isdir(path):
                if is_wanted and not self._is_excluded(path, top) and self._is_document(path):
                    irregular = os.path.exists(path) and not os.path.isfile(path)
                    yield Target(path, os.path.relpath(path, top), _NOT_A_FILE if irregular else None)
                continue
            if level:
                too_deep = not is_wanted and depth is not None and level >= depth
                if too_deep or os.path.basename(path) in _TOOL_FOLDERS or self._is_excluded(path, top):
                    continue
                if not _is_first_visit(path, top, real_top, visited):
                    continue
            try:
                names = sorted(os.listdir(path), reverse=True)
            except OSError as error:
                problem = f"The folder cannot be opened ({error.strerror}). Check its permissions."
                yield Target(path, os.path.relpath(path, top), problem)
            else:
                # "~$" opens the name of the lock file that Word keeps beside an open document.
                waiting += [(os.path.join(path, name), level + 1) for name in names if not name.startswith((".", "~$"))]

    def _is_excluded(self, path: str, top: str) -> bool:
        settings = self._settings
        excluded = bool(settings.exclude and matches_path(settings.exclude, path, settings.root)) or bool(
            self._exclude and (matches_path(self._exclude, path) or matches_path(self._exclude, path, top))
        )
        self.excluded += excluded
        return excluded

    def _is_document(self, path: str) -> bool:
        stem, suffix = os.path.splitext(os.path.basename(path))
        suffix = suffix.lower()
        if suffix in WORD_SUFFIXES or suffix in _OTHER_WORD_PROCESSOR_SUFFIXES:
            return True
        if suffix in _SIGNS:
            head = _head(path).replace(b"\0", b"")
            taken = any(sign in head for sign in _SIGNS[suffix])
        else:
            is_text = suffix in TEXT_SUFFIXES or suffix in LATEX_SUFFIXES
            taken = is_text and not self._word_only and not _PROJECT_FILE.fullmatch(stem) and not _is_empty(path)
        if not taken:
            self.passed_over[suffix] += 1
        return taken


_NOT_A_FILE = "This is a pipe or a device, not a file. Exclude it from the scan."


def _order(target: Target) -> tuple[str, ...]:
    return tuple(os.path.abspath(target.path).split(os.sep))


def _is_first_visit(path: str, top: str, real_top: PurePath, visited: set[PurePath]) -> bool:
    """Whether to enter a folder. A link is not followed to a folder above the scan, or to one that it covers."""
    real = PurePath(os.path.realpath(path))
    if real == real_top / os.path.relpath(path, top):
        return True
    if real in visited or real.is_relative_to(real_top) or real_top.is_relative_to(real):
        return False
    visited.add(real)
    return True


def _head(path: str) -> bytes:
    try:
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                return stream.read(_SNIFFED_BYTES)
    except OSError:
        pass
    return b""


def _is_empty(path: str) -> bool:
    return os.path.isfile(path) and not os.path.getsize(path)
