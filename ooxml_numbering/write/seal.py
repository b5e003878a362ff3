"""The mark by which a later run knows an untouched copy of ours. It is a stored format.

It lies outside the document: in a zip's comment, or in a comment that ends any other file. It holds a digest of the
content, so it no longer fits once somebody has saved the copy in an editor.
"""

from __future__ import annotations

import io
import re
import zipfile
from hashlib import sha256

from ooxml_numbering.read.word.package import ZIP_ERRORS

_SEAL = re.compile(rb"\[ooxml-numbering copy v[12] (\w{16})(?: \w{16})*\]")  # v1 has two digests of the source too
_LAST_COMMENT = re.compile(rb"(?:<!--|%)" + _SEAL.pattern + rb"(?:-->)?\s*\Z")
_ZIP_END, _ZIP_END_BEFORE_COMMENT, _LONGEST_COMMENT = b"PK\x05\x06", 20, 0xFFFF


def sealed(data: bytes) -> bytes:
    """A Word file, a PDF or a text with a seal, in place of any older one."""
    if data.startswith(b"PK") and _ZIP_END in data:
        comment, listing = _comment_and_listing(data)
        seal = _seal(listing)
        comment = _SEAL.sub(b"", comment)[: _LONGEST_COMMENT - len(seal)] + seal
        return data[: data.rindex(_ZIP_END) + _ZIP_END_BEFORE_COMMENT] + len(comment).to_bytes(2, "little") + comment
    data = _LAST_COMMENT.sub(b"", data)
    if b"%PDF-" in data[:1024]:
        data = data.removesuffix(b"\n") + b"\n"
        return b"%b%%%b\n" % (data, _seal(data))
    is_utf16 = b"\0" in data[:4]  # which an ASCII comment would ruin
    return data if is_utf16 else b"%b<!--%b-->\n" % (data, _seal(data))


def is_intact(data: bytes) -> bool:
    """Whether a file has our seal, and the content that it had when it was sealed."""
    if data.startswith(b"PK") and _ZIP_END in data:
        try:
            comment, content = _comment_and_listing(data)
        except ZIP_ERRORS:
            return False
        found = _SEAL.search(comment)
    else:
        found = _LAST_COMMENT.search(data)
        content = data[: found.start()] if found else b""
    return found is not None and found[1] == _digest(content)


def _comment_and_listing(data: bytes) -> tuple[bytes, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listing = "".join(f"{entry.filename} {entry.CRC} {entry.file_size}\n" for entry in archive.infolist())
        return archive.comment, listing.encode(errors="replace")


def _seal(content: bytes) -> bytes:
    return b"[ooxml-numbering copy v2 %b]" % _digest(content)


def _digest(data: bytes) -> bytes:
    return sha256(data).hexdigest()[:16].encode()
