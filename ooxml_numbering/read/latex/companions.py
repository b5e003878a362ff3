"""What the .log, .aux and .tex files beside a contents file say about it."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.latex.reader import LayoutLine
from ooxml_numbering.read.plain import LATEX_ENCODINGS, decode, split_lines

_MOST_BYTES = 8 * 1024 * 1024
_CITATION = re.compile(r"\\(?:bibcite|abx@aux@cite)\b")
_COMMENT = re.compile(r"(?<!\\)%.*")
_DEPTH = re.compile(r"\\setcounter\s*\{secnumdepth\}\s*\{\s*(-?\d{1,3})\s*\}")


@dataclass(slots=True)
class Companions:
    engine: str | None = None
    cites: bool | None = None
    """``None`` without an .aux file."""
    secnumdepth: int | None = None
    preamble: list[LayoutLine] = field(default_factory=list)


def read_companions(path: str) -> Companions:
    stem = os.path.splitext(path)[0]
    companions = Companions(engine=_engine(_read(stem + ".log") or ""))
    if (aux := _read(stem + ".aux")) is not None:
        companions.cites = _CITATION.search(aux) is not None
    for number, written in enumerate(split_lines(_read(stem + ".tex") or ""), 1):
        text, begins, _ = _COMMENT.sub("", written).strip().partition("\\begin{document}")
        if text:
            companions.preamble.append(LayoutLine(number, text, stem + ".tex"))
        if depth := _DEPTH.search(text):
            companions.secnumdepth = int(depth[1])
        if begins:
            break
    return companions


def _engine(log: str) -> str | None:
    banner = log.lstrip().partition("\n")[0]
    if "LuaTeX" in banner or "LuaHBTeX" in banner:
        # TeX breaks the lines of its log at 79 characters, even inside a file's name.
        return "luabidi" if "luabidi.sty" in log.replace("\r", "").replace("\n", "") else "lua-babel"
    return "xetex" if "XeTeX" in banner else "pdftex" if "pdfTeX" in banner else None


def _read(path: str) -> str | None:
    """These files only add evidence, so one that cannot be read counts as absent."""
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as stream:
            return decode(stream.read(_MOST_BYTES), likely=LATEX_ENCODINGS)
    except (OSError, UnreadableDocument):
        return None
