"""Make text from a document, or the name of a file, safe to show."""

from __future__ import annotations

import re

# Control characters can drive a terminal, an unclosed direction override can turn the rest of a line round, and
# the surrogates in a file name that is not UTF-8 cannot be encoded at all.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    return text if text.isprintable() else _UNSAFE.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    character = match[0]
    if character.isspace():
        return " "
    return "" if "\u202a" <= character <= "\u2069" else "\ufffd"


def counted(count: int, noun: str) -> str:
    """``1 file``, ``1,200 files``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
