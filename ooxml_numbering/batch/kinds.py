"""What a file in a folder or a zip is taken for, mostly by its name."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

from ooxml_numbering.read.load import LATEX_SUFFIXES, TEXT_SUFFIXES, WORD_SUFFIXES
from ooxml_numbering.read.word.foreign import OLE_SIGNATURE

SNIFFED_BYTES = 4096
CONVERTIBLE_SUFFIXES = (".doc", ".rtf", ".odt")
"""These are taken, if only to be reported as unreadable: a folder that holds one has not been fully checked."""
# These suffixes mostly belong to other programs, so such a file counts only if it opens with one of the signs.
_SIGNS = {".xml": (b"office/2006/xmlPackage", b"word/2003/wordml"), ".dot": (OLE_SIGNATURE,)}
UNREAD_SUFFIXES = frozenset(
    ".pdf .xps .pages .gdoc .wpd .wps .ott .fodt .epub .tex .htm .html .mht .mhtml .msg .eml .tif .tiff "
    ".xls .xlsx .xlsm .ods .ppt .pptx .odp .zip .7z .rar .tar .gz .tgz .p7m".split()
)
_PROJECT_FILE = re.compile(
    # A licence can be a contract to check, so only the capitals of a repository's own LICENSE mark it.
    r"((?i:readme|changelog|contributing|requirements|robots|cmakelists)|AUTHORS|COPYING|LICEN[CS]E|NOTICE|TODO)"
    r"([._-](dev|test|[a-z]{2}))?"
)
_HIDDEN = re.compile(r"\._|\.(?!.*\.(do[ct][xm]?|rtf|odt|pdf)$)", re.IGNORECASE)  # ".Lease.docx" is somebody's
_TOOL_FOLDERS = frozenset({"__MACOSX", "__pycache__", "node_modules", "site-packages", "$RECYCLE.BIN"})


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def is_lock_file(path: str) -> bool:
    """Word keeps one beside each open document."""
    return os.path.basename(path).startswith("~$")


def is_ignored(path: str) -> bool:
    """Whether a name, or a relative path with slashes, is of something that no person put there as a document."""
    return any(_HIDDEN.match(name) or is_lock_file(name) or name in _TOOL_FOLDERS for name in path.split("/"))


def is_word_processed(path: str, head: Callable[[], bytes]) -> bool:
    suffix = suffix_of(path)
    if suffix in _SIGNS:
        opening = head()[:SNIFFED_BYTES].replace(b"\0", b"")
        return any(sign in opening for sign in _SIGNS[suffix])
    return suffix in WORD_SUFFIXES or suffix in CONVERTIBLE_SUFFIXES


def is_text(path: str) -> bool:
    stem, suffix = os.path.splitext(os.path.basename(path))
    return suffix.lower() in TEXT_SUFFIXES + LATEX_SUFFIXES and not _PROJECT_FILE.fullmatch(stem)
