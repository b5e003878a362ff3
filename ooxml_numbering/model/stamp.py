"""The last line of each of our comments, by which any later release knows it.

This is a stored format: see docs/development.md. It is visible text because only that is sure to outlast saving
in any editor, and the removal of authors' names.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

VERSION = 1
_STAMP = re.compile(rf"\[ooxml-numbering v{VERSION} ([a-z0-9-]+) ([0-9a-f]{{4}})\]")


class Stamp(NamedTuple):
    topic: str
    """The type of the finding."""
    checksum: str
    """Of the comment's words, so that one in which somebody has typed is not taken for ours."""

    def __str__(self) -> str:
        return f"[ooxml-numbering v{VERSION} {self.topic} {self.checksum}]"


def stamp_for(topic: str, lines: Sequence[str]) -> Stamp:
    words = "".join("".join(lines).split())
    return Stamp(topic, f"{zlib.crc32(words.encode()) & 0xFFFF:04x}")


def read_stamp(text: str) -> tuple[Stamp, bool] | None:
    """The stamp in a comment's whole text, and whether the comment is still as we wrote it."""
    *_, match = None, *_STAMP.finditer(text)
    if match is None:
        return None
    stamp = Stamp(match[1], match[2])
    return stamp, stamp == stamp_for(stamp.topic, [text[: match.start()], text[match.end() :]])
