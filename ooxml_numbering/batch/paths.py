"""Expand files, folders, zips and globs into the documents that they name."""

from __future__ import annotations

import heapq
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TextIO, TypeAlias

from ooxml_numbering.batch import kinds, zips
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.read.word.foreign import OLE_SIGNATURE
from ooxml_numbering.settings import Settings
from ooxml_numbering.settings.path_patterns import matches_path

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

STANDARD_INPUT = "-"
_WILDCARD = re.compile(r"[*?]|(?<! )\[")  # "Lease [1].docx" is a name, even when there is no such file
_SUFFIXES = {(b"%PDF",): ".pdf", (b"<?xml",): ".xml", (b"PK", b"<", b"{", OLE_SIGNATURE): ".docx"}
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
        """Its path, or else a stream that prints as that. Raises ``UnreadableDocument``."""
        if self.error:
            raise UnreadableDocument(self.error)
        return NamedBytes(self.read(), self.path) if self.read else self.path


@dataclass
class Expansion:
    """The documents that some paths name: each once, in path order, found as they are asked for.

    A file that is named is taken whatever it is, unless it is excluded. In a folder or a zip only documents are
    taken, and with ``word_only`` no text files or zips, nor PDFs without ``pdfs``. ``exclude`` adds to the
    exclusions of the settings. With ``stdin``, "-" stands for standard input.
    """

    paths: Paths
    settings: Settings = field(default_factory=Settings)
    exclude: Sequence[str] = ()
    word_only: bool = False
    pdfs: bool = False
    stdin: bool = False

    def __post_init__(self) -> None:
        paths = [self.paths] if isinstance(self.paths, str | os.PathLike) else self.paths
        self._paths = [os.fspath(path) for path in paths]
        self._reset()

    def _reset(self) -> None:
        self.excluded = 0
        """How many files and folders the latest pass has excluded."""
        self.unread_documents: list[str] = []
        """The files that it has not taken, and that may be documents, such as an e-mail."""
        self.other_files: list[str] = []
        """The other files that it has not taken, such as pictures."""
        self.zips: list[str] = []

    def __iter__(self) -> Iterator[Target]:
        self._reset()
        return (next(same) for _, same in groupby(heapq.merge(*map(self._named, self._paths), key=_order), key=_order))

    def in_memory(self, name: str, data: bytes, *, is_named: bool = True) -> Iterator[Target]:
        """The documents that a file in memory is, or holds."""
        target = Target(name, name, read=lambda size=None: data[:size])
        if kinds.suffix_of(name) == ".zip":
            yield from self._unzipped(target, os.curdir)
        elif is_named or (not kinds.is_ignored(name) and self._is_document(target, len(data))):
            yield target

    def _named(self, path: str) -> Iterator[Target]:
        path = _as_on_disk(path)
        if self.stdin and path == STANDARD_INPUT:
            yield standard_input()
        elif not os.path.lexists(path) and _WILDCARD.search(path):
            yield from self._matching(path)
        elif self._is_excluded(path, os.curdir):
            return
        elif os.path.isdir(path):
            yield from self._below(path)
        elif kinds.suffix_of(path) == ".zip" and not self.word_only:
            yield from self._unzipped(Target(path, os.path.basename(path)), path, is_named=True)
        elif not _locks_one_of(path, self._paths):
            error = None if path else "The path is empty. Name a file or a folder."
            yield Target(path, os.path.basename(path), error, is_named=True)

    def _matching(self, pattern: str) -> Iterator[Target]:
        names = Path(pattern).parts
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
        for target in self._below(top, wanted, depth) if os.path.isdir(top) else ():
            found = True
            yield target if fixed else target._replace(path=target.relative)
        if not found and excluded == self.excluded:
            yield Target(pattern, os.path.basename(pattern), "No document matches this name. Check the path.")

    def _below(self, top: str, wanted: str | None = None, depth: int | None = None) -> Iterator[Target]:
        visited: set[Path] = set()
        waiting = [(top, 0)]
        while waiting:
            path, level = waiting.pop()
            is_wanted = wanted is None or (level > 0 and matches_path([wanted], path, top))
            is_too_deep = not is_wanted and depth is not None and level >= depth
            if not os.path.isdir(path):
                if is_wanted and not self._is_excluded(path, top):
                    yield from self._found(Target(path, os.path.relpath(path, top)), top)
            elif not level or not (is_too_deep or self._is_excluded(path, top) or _is_covered(path, top, visited)):
                try:
                    names = sorted(os.listdir(path), reverse=True)
                    waiting += [(os.path.join(path, name), level + 1) for name in names if not kinds.is_ignored(name)]
                except OSError as error:
                    problem = f"The folder cannot be opened ({error.strerror}). Check its permissions."
                    yield Target(path, os.path.relpath(path, top), problem)

    def _found(self, target: Target, top: str) -> Iterator[Target]:
        is_file = os.path.isfile(path := target.path)
        if kinds.suffix_of(path) == ".zip" and is_file and not self.word_only:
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
        starts = ((self.settings.exclude, self.settings.root), (self.exclude, None), (self.exclude, top))
        excluded = any(matches_path(patterns, path, root) for patterns, root in starts if patterns)
        self.excluded += excluded
        return excluded

    def _is_document(self, target: Target, size: int) -> bool:
        is_text, is_pdf = kinds.is_text(target.path), kinds.suffix_of(target.path) == ".pdf"
        is_read = (is_pdf and self.pdfs) or (not self.word_only and (is_pdf or (is_text and size)))
        if is_read or kinds.is_word_processed(target.path, partial(_head, target)):
            return True
        may_be_document = size and (is_text or kinds.suffix_of(target.path) in kinds.UNREAD_SUFFIXES)
        (self.unread_documents if may_be_document else self.other_files).append(os.path.normpath(target.path))
        return False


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
    opening = (data := _all_of(sys.stdin)).lstrip(b"\xef\xbb\xbf \r\n")
    name = "stdin" + next((suffix for signs, suffix in _SUFFIXES.items() if opening.startswith(signs)), ".txt")
    return Target(name, name, None if data else "Standard input is empty.", lambda: data, is_named=True)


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


def _is_covered(folder: str, top: str, visited: set[Path]) -> bool:
    """Whether a link leads to a folder above the scan, or to one that it enters anyway."""
    real, real_top = Path(os.path.realpath(folder)), Path(os.path.realpath(top))
    if real == real_top / os.path.relpath(folder, top):
        return False
    is_covered = real in visited or real.is_relative_to(real_top) or real_top.is_relative_to(real)
    visited.add(real)
    return is_covered


def _head(target: Target) -> bytes:
    with suppress(OSError, UnreadableDocument):
        if target.read:
            return target.read(kinds.SNIFFED_BYTES)
        if os.path.isfile(target.path):
            with open(target.path, "rb") as stream:
                return stream.read(kinds.SNIFFED_BYTES)
    return b""
