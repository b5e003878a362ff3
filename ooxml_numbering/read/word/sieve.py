"""Tell from its bytes that a small part is of no use, which is far cheaper than parsing and walking it."""

from __future__ import annotations

import re

from ooxml_numbering.read.word.formats import Formats

LARGEST_SIEVED = 2**20
_NEEDS_PARSING = (b"numPr", b"LISTNUM", b"tblStyle", b"\0")  # NUL: it is UTF-16, and the other tests would miss
_CONTENT = re.compile(rb"<(?!w:(?:pPr|rPr|pStyle|p|r|hdr|ftr|(?:foot|end)notes?|spacing|jc|\w*[sS]eparator)[ />]|[/?])")
_STYLE = re.compile(rb"""pStyle\s[^<>="']*=\s*["']([^<"'&]*)["']""")


def is_blank(data: bytes) -> bool:
    """Whether it has no text, field, bookmark or drawing, as most headers and most notes parts have none."""
    return _CONTENT.search(data) is None and b"<w:p" in data


def is_unnumbered(data: bytes, formats: Formats) -> bool:
    """True only when that is certain. Most headers, footers and notes are."""
    if any(sign in data for sign in _NEEDS_PARSING):
        return False
    named = _STYLE.findall(data)
    if len(named) != data.count(b"pStyle") or not all(name.isascii() for name in named):
        return False
    return not any(formats[style, None, None, ()].writer for style in {None, *(name.decode() for name in named)})
