"""The encodings in which TeX leaves contents files."""

from __future__ import annotations

import codecs
import re

_HEBREW_WORD = re.compile(rb"[\xe0-\xfa]{3}")


def as_unicode(data: bytes, encoding: str | None = None) -> bytes:
    """The bytes in a Unicode encoding, unless they are in the ``encoding`` that the caller has named."""
    if b"\0" in data:  # UTF-16, or not text at all
        return data
    try:
        # A truncated file may end in the middle of a character.
        return codecs.getincrementaldecoder("utf-8")().decode(data, final=False).encode()
    except UnicodeDecodeError:
        if encoding or data.startswith(codecs.BOM_UTF8):
            return data
        return data.decode("cp1255" if _HEBREW_WORD.search(data) else "latin-1", errors="replace").encode()
