"""Read a zip as a folder, in memory and within limits. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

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
_CODE_PAGE = "oem" if os.name == "nt" else "cp437"
"""That of names which are not UTF-8. Windows writes and reads them in its own, and a zip does not say which."""
# In another code page than that, a backslash after a sign that is not ASCII may be half of a character.
_SEPARATOR, _SURE_SEPARATOR = re.compile(r"[/\\]"), re.compile(r"/|(?<![^\x00-\x7f])\\")
_UNPACK = "Unpack the zip, and check the folder."


class Member(NamedTuple):
    """A file in a zip, or a zip that cannot be opened."""

    names: tuple[str, ...]
    """The folders and zips that hold it, then its own name. None is ".." or has a slash."""
    error: str | None = None
    size: int = 0
    read: Callable[..., bytes] | None = None
    """Gives its content, or at most so many bytes of it. ``None`` for a zip. Raises ``UnreadableDocument``."""


def members(source: str | bytes) -> list[Member] | None:
    """The files of a zip, given by its path or its bytes, in path order. ``None`` if it is an Office package."""
    try:
        archive = _open(source)
        return None if "[Content_Types].xml" in archive.NameToInfo else list(_files(archive, (), 1, []))
    except UnreadableDocument as error:
        return [Member((), str(error))]


def _files(archive: zipfile.ZipFile, outer: tuple[str, ...], depth: int, sizes: list[int]) -> Iterator[Member]:
    """``sizes`` gathers those of the files in the outermost zip and in all that it holds."""
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    sizes += [entry.file_size if entry.file_size <= LARGEST_FILE else 0 for entry in entries]
    if len(sizes) > MOST_FILES:
        raise _over_limit(f"it holds more than {MOST_FILES:,} files")
    if sum(sizes) > LARGEST_TOTAL:
        raise _over_limit(f"it unpacks to more than {LARGEST_TOTAL // MEGABYTE:,} MB")
    for names, entry in sorted(_by_name(entries).items()):
        if kinds.suffix_of(names[-1]) != ".zip":
            yield Member(outer + names, _refusal(entry), entry.file_size, partial(_read, archive, entry))
            continue
        try:
            if depth == DEEPEST:
                raise _over_limit(f"it lies inside {DEEPEST} other zips")
            inner = _open(_read(archive, entry))
        except UnreadableDocument as error:
            yield Member(outer + names, str(error))
        else:
            yield from _files(inner, outer + names, depth + 1, sizes)


def _open(source: str | bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source if isinstance(source, str) else io.BytesIO(source))
    except FileNotFoundError:
        raise UnreadableDocument("There is no such file. Check the path.") from None
    except ZIP_ERRORS as error:
        raise _damaged(error) from None


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, size: int | None = None) -> bytes:
    if refusal := _refusal(entry):
        raise UnreadableDocument(refusal)
    try:
        with archive.open(entry) as stream:
            return stream.read(size or entry.file_size + 1)  # with no size, zipfile inflates past the declared one
    except ZIP_ERRORS as error:
        raise _damaged(error) from None


def _by_name(entries: list[zipfile.ZipInfo]) -> dict[tuple[str, ...], zipfile.ZipInfo]:
    """A zip may hold two files of one name, and neither must hide the other."""
    found: dict[tuple[str, ...], zipfile.ZipInfo] = {}
    for entry in entries:
        stored = entry.orig_filename.encode("utf-8" if entry.flag_bits & _UTF8_NAME else "cp437")
        try:
            parts = _SEPARATOR.split(stored.decode())  # macOS writes UTF-8 without saying so
        except UnicodeError:
            parts = _SURE_SEPARATOR.split(stored.decode(_CODE_PAGE, "replace"))
        names = tuple(re.sub(r"[:\\\0]", "_", name) for name in parts if name not in ("", ".", "..")) or ("_",)
        if names in found:
            stem, suffix = os.path.splitext(names[-1])
            names = (*names[:-1], f"{stem} (entry {len(found) + 1}){suffix}")
        found[names] = entry
    return {names: entry for names, entry in found.items() if not kinds.is_ignored("/".join(names))}


def _refusal(entry: zipfile.ZipInfo) -> str | None:
    if entry.flag_bits & _ENCRYPTED:
        return f"The zip protects this file with a password. {_UNPACK}"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile unpacks others without bound
        return f"The zip compresses this file by an unusual method. {_UNPACK}"
    if entry.file_size > LARGEST_FILE:
        return f"This file unpacks to more than {LARGEST_FILE // MEGABYTE} MB. {_UNPACK}"
    return None


def _over_limit(what: str) -> UnreadableDocument:
    return UnreadableDocument(f"This zip is over a safety limit: {what}. {_UNPACK}")


def _damaged(error: Exception) -> UnreadableDocument:
    return UnreadableDocument(f"The zip is damaged or cannot be opened ({error}). Get a fresh copy.")
