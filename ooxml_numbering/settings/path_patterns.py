"""Patterns that pick files, for exclusions and per-path settings. They read as in a ``.gitignore``."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import PurePath


def matches_path(patterns: Iterable[str], path: str, root: str | os.PathLike[str] | None = None) -> bool:
    """Whether a pattern names the path or a folder that holds it, in any letter case or coding of accents.

    A pattern without a slash matches a name at any depth. One with a slash starts at ``root``, by default the
    current folder, and in it ``**`` stands for any number of folders.
    """
    whole, base = _names(os.path.abspath(path)), _names(os.path.abspath(root or os.curdir))
    shared = len(list(takewhile(bool, map(str.__eq__, whole, base))))
    below = whole[shared:]
    for pattern in patterns:
        wanted = _names(pattern)
        if len(wanted) == 1 and not pattern.startswith(("./", ".\\", "/")):
            found = any(_fits(name, wanted[0]) for name in below)
        else:
            from_root = (*[".."] * (len(base) - shared), *below)
            found = _opens_with(from_root, wanted[1:] if pattern.startswith("/") else wanted)
            found = found or (os.path.isabs(pattern) and _opens_with(whole, wanted))
        if found:
            return True
    return False


def _names(path: str) -> tuple[str, ...]:
    return PurePath(unicodedata.normalize("NFC", path).lower()).parts


def _fits(name: str, pattern: str) -> bool:
    # Names such as "Lease [draft].docx" are common, and mean themselves.
    return name == pattern or fnmatchcase(name, pattern)


def _opens_with(names: Sequence[str], wanted: Sequence[str]) -> bool:
    reached = {0}
    for pattern in wanted:
        if pattern == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and _fits(names[at], pattern)}
        if not reached:
            return False
    return True
