"""Expand files, folders, zips and globs into the documents that they name."""

from __future__ import annotations

import heapq
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple, TextIO, TypeAlias

from ooxml_numbering.batch import kinds, zips
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.settings.path_patterns import matches_path

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

STANDARD_INPUT = "-"
_WILDCARD = re.compile(r"[*?]|(?<! )\[")  # "Lease [1].docx" is a name, even when there is no such file
_NOT_A_FILE = "This is a pipe or a device, not a file. Exclude it from the scan."


class Target(NamedTuple):
    """A document to work on."""

    path: str
    relative: str
    """Its path below the folder that was named, or its bare name: where a copy goes in an output folder."""
    error: str | None = None
    """Why it cannot be read, when that is known without opening it."""
    read: Callable[..., bytes] | None = None
    """Gives the content of one that is not a file on disk, or so many bytes of it. Raises ``UnreadableDocument``."""
    is_named: bool = False
    """Whether the caller named this very document, and not a folder or a pattern."""
    notes: tuple[str, ...] = ()

    def source(self) -> str | NamedBytes:
        """Its path, or else a stream that prints as that."""
        return NamedBytes(self.read(), self.path) if self.read else self.path


class Expansion:
    """The documents that some paths name: each once, in path order, found as they are asked for.

    A file that is named is taken whatever it is, unless it is excluded. In a folder or a zip only documents are
    taken, and with ``word_only`` no text files or zips, nor PDFs without ``pdfs``. ``exclude`` adds to the
    exclusions of the settings. With ``stdin``, "-" stands for standard input.
    """

    def __init__(
        self,
        paths: Paths,
        *,
        settings: Settings | None = None,
        exclude: Sequence[str] = (),
        word_only: bool = False,
        pdfs: bool = False,
        stdin: bool = False,
    ) -> None:
        self.paths = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
        self._settings = or_default(settings)
        self._exclude = (exclude,) if isinstance(exclude, str) else tuple(exclude)
        self._word_only = word_only
        self._pdfs = pdfs or not word_only
        self._stdin = stdin
        self.excluded = 0
        """How many files and folders the latest pass has excluded."""
        self.unread_documents: list[str] = []
        """The files that it has not taken, and that may be documents, such as an e-mail."""
        self.other_files: list[str] = []
        """The other files that it has not taken, such as pictures."""
        self.zips: list[str] = []
        """The zips that it has opened."""

    def __iter__(self) -> Iterator[Target]:
        self.excluded, self.unread_documents, self.other_files, self.zips = 0, [], [], []
        merged = heapq.merge(*map(self._named, self.paths), key=_order)
        return (next(same) for _, same in groupby(merged, key=_order))

    def in_memory(self, name: str, data: bytes, *, is_named: bool = True) -> Iterator[Target]:
        """The documents that a file in memory is, or holds."""
        target = Target(name, name, read=lambda size=None: data[:size])
        if kinds.is_zip(name):
            yield from self._unzipped(target, os.curdir)
        elif is_named or (not kinds.is_ignored(name) and self._is_document(target, len(data))):
            yield target

    def _named(self, path: str) -> Iterator[Target]:
        if self._stdin and path == STANDARD_INPUT:
            yield standard_input()
            return
        path = _as_on_disk(path)
        if not os.path.lexists(path) and _WILDCARD.search(path):
            yield from self._matching(path)
        elif self._is_excluded(path, os.curdir):
            return
        elif os.path.isdir(path):
            yield from self._below(path, path)
        elif kinds.is_zip(path) and not self._word_only:
            yield from self._unzipped(Target(path, os.path.basename(path)), path, is_named=True)
        elif not _locks_one_of(path, self.paths):
            error = None if path else "The path is empty. Name a file or a folder."
            yield Target(path, os.path.basename(path), error, is_named=True)

    def _matching(self, pattern: str) -> Iterator[Target]:
        names = PurePath(pattern).parts
        fixed: list[str] = []
        for name in names[:-1]:
            if _WILDCARD.search(name) and not os.path.isdir(os.path.join(*fixed, name)):
                break
            fixed.append(name)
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
                if is_wanted and not self._is_excluded(path, top):
                    yield from self._found(Target(path, os.path.relpath(path, top)), top)
                continue
            if level:
                too_deep = not is_wanted and depth is not None and level >= depth
                if too_deep or self._is_excluded(path, top):
                    continue
                if not _is_first_visit(path, top, real_top, visited):
                    continue
            try:
                names = sorted(os.listdir(path), reverse=True)
            except OSError as error:
                problem = f"The folder cannot be opened ({error.strerror}). Check its permissions."
                yield Target(path, os.path.relpath(path, top), problem)
            else:
                waiting += [(os.path.join(path, name), level + 1) for name in names if not kinds.is_ignored(name)]

    def _found(self, target: Target, top: str) -> Iterator[Target]:
        path = target.path
        is_file = os.path.isfile(path)
        if kinds.is_zip(path) and is_file and not self._word_only:
            yield from self._unzipped(target, top)
        elif self._is_document(target, os.path.getsize(path) if is_file else -1):
            yield target if is_file or not os.path.exists(path) else target._replace(error=_NOT_A_FILE)

    def _unzipped(self, archive: Target, top: str, *, is_named: bool = False) -> Iterator[Target]:
        members = zips.members(archive.read() if archive.read else archive.path)
        if members is None:  # a Word file under another name
            yield archive
            return
        self.zips.append(archive.path)
        for member in members:
            path, folder = os.path.join(archive.path, *member.names), "" if is_named else archive.relative
            target = Target(path, os.path.join(folder, *member.names) or archive.relative, member.error, member.read)
            if not self._is_excluded(path, top) and (not member.read or self._is_document(target, member.size)):
                yield target

    def _is_excluded(self, path: str, top: str) -> bool:
        settings = self._settings
        excluded = bool(settings.exclude and matches_path(settings.exclude, path, settings.root)) or bool(
            self._exclude and (matches_path(self._exclude, path) or matches_path(self._exclude, path, top))
        )
        self.excluded += excluded
        return excluded

    def _is_document(self, target: Target, size: int) -> bool:
        path = target.path
        is_text = kinds.is_text(path) and size != 0 and not self._word_only
        taken = is_text or (self._pdfs and kinds.is_pdf(path)) or kinds.is_word_processed(path, partial(_head, target))
        if not taken:
            is_unread = size and kinds.may_be_document(path)
            (self.unread_documents if is_unread else self.other_files).append(os.path.normpath(path))
        return taken


def named_files(paths: Sequence[str]) -> list[str]:
    """The paths in their own order, with each pattern expanded. A Windows shell leaves that to the program."""
    files = []
    for path in map(_as_on_disk, paths):
        is_pattern = not os.path.lexists(path) and _WILDCARD.search(path)
        files += [target.path for target in Expansion(path, word_only=True)] if is_pattern else [path]
    return [path for path in files if not _locks_one_of(path, files)]


def _locks_one_of(path: str, paths: Sequence[str]) -> bool:
    """A shell's *.docx takes in an open document's lock file, in whose name "~$" may replace the first letters."""
    if not kinds.is_lock_file(path):
        return False
    folder, name = os.path.split(path)
    siblings = (other for other in paths if os.path.dirname(other) == folder and not kinds.is_lock_file(other))
    return any(other.endswith(name[2:]) for other in siblings)


def standard_input() -> Target:
    """A Word file, a PDF or text. What opens as markup or JSON is not taken for text: it may be an error page."""
    data = _all_of(sys.stdin)
    is_text = not data.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"PK", b"<", b"{", b"%PDF", kinds.OLE_SIGNATURE))
    suffix = ".txt" if data and is_text else ".xml" if data.startswith(b"<?xml") else ".docx"
    suffix = ".pdf" if data.startswith(b"%PDF") else suffix
    return Target("stdin" + suffix, "stdin" + suffix, read=lambda: data, is_named=True)


@cache
def _all_of(stream: TextIO | None) -> bytes:
    """Kept, since the paths are gone through more than once."""
    return stream.buffer.read() if stream else b""


def _as_on_disk(path: str) -> str:
    """macOS stores an accent apart from its letter, and a Windows shell leaves "~" to the program."""
    spellings = (path, unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path))
    return next(filter(os.path.lexists, spellings), os.path.expanduser(path))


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


def _head(target: Target) -> bytes:
    with suppress(OSError, UnreadableDocument):
        if target.read:
            return target.read(kinds.SNIFFED_BYTES)
        if os.path.isfile(target.path):
            with open(target.path, "rb") as stream:
                return stream.read(kinds.SNIFFED_BYTES)
    return b""
