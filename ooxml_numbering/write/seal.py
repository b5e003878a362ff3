"""The mark by which a later run knows a copy for ours. It is a stored format: see docs/annotate-and-fix.md.

It lies outside the document, in the archive's comment or after the root of a Flat OPC file. It covers the content, so
it no longer holds once somebody has saved the copy in an editor.
"""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple
from zipfile import ZipInfo

from ooxml_numbering.read.word.package import Package, ZipPackage

_SEAL = re.compile(rb"\[ooxml-numbering copy v1 (\w{16}) (\w{16}) (\w{16})\]")
_FLAT_SEAL = re.compile(rb"<!--" + _SEAL.pattern + rb"-->\s*\Z")
_LONGEST_COMMENT = 0xFFFF


class Origin(NamedTuple):
    """Digests of what a copy was made from."""

    content: bytes
    name: bytes


def origin_of(data: bytes, path: str | None) -> Origin:
    name = unicodedata.normalize("NFC", os.path.basename(path or "")).encode(errors="replace")
    return Origin(_digest(data), _digest(name or data))


def sealed_comment(comment: bytes, entries: Iterable[ZipInfo], origin: Origin) -> bytes:
    """An archive's comment with a seal for these entries, in place of any older seal."""
    seal = _seal(_listing(entries), origin)
    return _SEAL.sub(b"", comment)[: _LONGEST_COMMENT - len(seal)] + seal


def sealed_flat(data: bytes, origin: Origin) -> bytes:
    data = _FLAT_SEAL.sub(b"", data)
    return b"%b<!--%b-->" % (data, _seal(data, origin))


def is_intact(package: Package, data: bytes, origin: Origin) -> bool:
    """Whether the file is as we wrote it, from that content or from a file of that name."""
    if isinstance(package, ZipPackage):
        found, content = _SEAL.search(package.archive.comment), _listing(package.archive.infolist())
    else:
        found = _FLAT_SEAL.search(data)
        content = data[: found.start()] if found else b""
    return (
        found is not None and found[1] == _digest(content) and (found[2] == origin.content or found[3] == origin.name)
    )


def _seal(content: bytes, origin: Origin) -> bytes:
    return b"[ooxml-numbering copy v1 %b %b %b]" % (_digest(content), *origin)


def _listing(entries: Iterable[ZipInfo]) -> bytes:
    return "".join(f"{entry.filename} {entry.CRC} {entry.file_size}\n" for entry in entries).encode(errors="replace")


def _digest(data: bytes) -> bytes:
    return sha256(data).hexdigest()[:16].encode()
