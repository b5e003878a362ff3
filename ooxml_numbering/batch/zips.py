"""Read a zip as a folder, in memory and within limits. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ooxml_numbering.batch import kinds
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.word.limits import MEGABYTE
from ooxml_numbering.read.word.package import ZIP_ERRORS

MOST_FILES = 5000
LARGEST_FILE = 200 * MEGABYTE
LARGEST_TOTAL = 1024 * MEGABYTE
"""Like the number of files, for one zip together with those inside it."""
DEEPEST = 3
"""For zips within zips, counting the outermost."""
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


@dataclass(frozen=True, slots=True)
class Member:
    """A file in a zip, or a zip that cannot be opened."""

    names: tuple[str, ...]
    """The folders and zips that hold it, then its own name. None is ".." or has a slash."""
    error: str | None = None
    archive: zipfile.ZipFile | None = None
    entry: zipfile.ZipInfo | None = None

    @property
    def is_archive(self) -> bool:
        return self.entry is None

    @property
    def size(self) -> int:
        return self.entry.file_size if self.entry else 0

    def read(self, size: int | None = None) -> bytes:
        if self.error or self.archive is None or self.entry is None:
            raise UnreadableDocument(self.error)
        try:
            with self.archive.open(self.entry) as stream:
                return stream.read(size or self.size + 1)  # with no size, zipfile inflates past the declared one
        except ZIP_ERRORS as error:
            raise UnreadableDocument(_damaged(error)) from None

    def head(self) -> bytes:
        with suppress(UnreadableDocument):
            return self.read(kinds.SNIFFED_BYTES)
        return b""


def members(source: str | bytes) -> list[Member] | None:
    """The files of a zip, given by its path or its bytes, in path order. ``None`` if it is an Office package."""
    try:
        archive = _open(source)
        return None if "[Content_Types].xml" in archive.NameToInfo else list(_Unpacking().files(archive, (), 1))
    except UnreadableDocument as error:
        return [Member((), str(error))]


class _OverLimit(UnreadableDocument):
    def __init__(self, what: str) -> None:
        super().__init__(f"This zip is over a safety limit: {what}. Unpack it, and check the folder.")


class _Unpacking:
    """Counts the files and bytes of one zip and of those inside it."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def files(self, archive: zipfile.ZipFile, outer: tuple[str, ...], depth: int) -> Iterator[Member]:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
        self._files += len(entries)
        self._bytes += sum(entry.file_size for entry in entries if entry.file_size <= LARGEST_FILE)
        if self._files > MOST_FILES:
            raise _OverLimit(f"it holds more than {MOST_FILES:,} files")
        if self._bytes > LARGEST_TOTAL:
            raise _OverLimit(f"it unpacks to more than {LARGEST_TOTAL // MEGABYTE:,} MB")
        for names, entry in sorted(_by_name(entries).items()):
            member = Member(outer + names, _refusal(entry), archive, entry)
            if kinds.is_ignored("/".join(names)):
                continue
            if not kinds.is_zip(names[-1]):
                yield member
            elif depth == DEEPEST:
                yield Member(member.names, str(_OverLimit(f"it lies inside {DEEPEST} other zips")))
            else:
                try:
                    inner = _open(member.read())
                except UnreadableDocument as error:
                    yield Member(member.names, str(error))
                else:
                    yield from self.files(inner, member.names, depth + 1)


def _open(source: str | bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source if isinstance(source, str) else io.BytesIO(source))
    except FileNotFoundError:
        raise UnreadableDocument("There is no such file. Check the path.") from None
    except ZIP_ERRORS as error:
        raise UnreadableDocument(_damaged(error)) from None


def _by_name(entries: list[zipfile.ZipInfo]) -> dict[tuple[str, ...], zipfile.ZipInfo]:
    """A zip may hold two files of one name, and neither must hide the other."""
    found: dict[tuple[str, ...], zipfile.ZipInfo] = {}
    for entry in entries:
        path = entry.filename
        if not entry.flag_bits & _UTF8_NAME:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
                path = path.encode("cp437").decode()
        parts = [name.replace(":", "_") for name in path.replace("\\", "/").split("/") if name not in ("", ".", "..")]
        names = tuple(parts or ["_"])
        if names in found:
            stem, suffix = os.path.splitext(names[-1])
            names = (*names[:-1], f"{stem} (entry {len(found) + 1}){suffix}")
        found[names] = entry
    return found


def _refusal(entry: zipfile.ZipInfo) -> str | None:
    if entry.flag_bits & _ENCRYPTED:
        return "The zip protects this file with a password. Unpack it, and check the folder."
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile unpacks others without bound
        return "The zip compresses this file by an unusual method. Unpack it, and check the folder."
    if entry.file_size > LARGEST_FILE:
        return f"This file unpacks to more than {LARGEST_FILE // MEGABYTE} MB. Unpack the zip, and check the folder."
    return None


def _damaged(error: Exception) -> str:
    return f"The zip is damaged or cannot be opened ({error}). Get a fresh copy."
