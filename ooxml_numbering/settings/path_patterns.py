"""Patterns that pick files, for exclusions and per-path settings. They read as in a ``.gitignore``."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import PurePath


def matches_path(patterns: Iterable[str], path: str, root: str | os.PathLike[str] | None = None) -> bool:
    """Whether a pattern names the path or a folder that holds it, in any letter case or coding of accents.

    A pattern without a slash matches a name at any depth. One with a slash starts at ``root``, by default the
    current folder, and in it ``**`` stands for any number of folders.
    """
    whole, base = _folded(os.path.abspath(path)), _folded(os.path.abspath(root or os.curdir))
    relative = _folded(os.path.relpath(whole, base)) if PurePath(whole).drive == PurePath(base).drive else whole
    below = re.sub(r"^(\.\.?(/|$))+", "", relative)  # the folders above the root have no names to match
    for pattern in patterns:
        is_name = len(PurePath(pattern).parts) == 1 and not pattern.startswith(("./", ".."))
        forms = (below if is_name else relative, whole if os.path.isabs(pattern) else "")
        if any(form and _matcher(pattern)(form) for form in forms):
            return True
    return False


def folded_name(path: str) -> str:
    """One spelling for the names that Windows or macOS take for the same, whatever their case or accent coding."""
    return unicodedata.normalize("NFC", path).casefold()


def _folded(path: str) -> str:
    return PurePath(folded_name(path)).as_posix()


@lru_cache
def _matcher(pattern: str) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    pattern = pattern.replace("\\", "/")
    line = "**" if _folded(pattern) == "." else "/" * pattern.startswith("./") + _folded(pattern)
    # Names such as "Lease [draft].docx" and "#1" are common, and mean themselves.
    return GitIgnoreSpec.from_lines(re.sub(signs, r"\\\g<0>", line) for signs in (r"^[#!]", r"[#!\[\]]")).match_file
