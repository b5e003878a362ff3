"""Turn a LaTeX contents file into entries."""

from __future__ import annotations

from ooxml_numbering.contents.config import TocConfig
from ooxml_numbering.contents.entries import HEBREW, Contents, Entry
from ooxml_numbering.contents.hierarchy import arrange
from ooxml_numbering.model.document import Document
from ooxml_numbering.read.latex.companions import Companions, read_companions
from ooxml_numbering.read.latex.reader import ContentsLine, read_contents
from ooxml_numbering.settings.toc_options import TocOptions


def latex_contents(document: Document, options: TocOptions, config: TocConfig) -> Contents:
    """The files beside the document are read only if it has a path."""
    file = read_contents(document.source_text, config.patterns)
    companions = read_companions(document.path) if document.path else Companions()
    entries = [_entry(line, config) for line in file.entries]
    right_to_left = options.direction == "rtl" if options.direction else _is_right_to_left(file.entries, config)
    for entry, line in zip(entries, file.entries, strict=True):
        language = line.state.language
        entry.right_to_left = (language == "rtl" if language else right_to_left) and line.state.turned_by is None
    old_babel = config.expression("old_babel").search(document.source_text) or (document.path or "").endswith(".cot")
    contents = Contents(
        "latex",
        entries,
        right_to_left,
        engine=options.engine or companions.engine or ("pdftex" if old_babel else None),
        cites=companions.cites,
        secnumdepth=companions.secnumdepth,
        layout=companions.preamble + file.layout,
        problems=file.problems,
    )
    return arrange(contents, config)


def _entry(line: ContentsLine, config: TocConfig) -> Entry:
    patterns, heading = config.patterns, line.heading
    levels = patterns["levels"]
    label = heading.number.plain.replace("$", "")
    return Entry(
        line.entry_type,
        levels.get(line.entry_type, levels["subparagraph"]),
        line.line,
        label,
        heading.title.plain,
        line.page.plain.replace("$", ""),
        line.anchor,
        number=label.removesuffix("."),
        starred=heading.starred
        or line.entry_type in patterns["starred_types"]
        or line.anchor.startswith(tuple(patterns["starred_anchors"])),
        indented=heading.indented,
        stretch=line.damage_before,
        latex=line,
    )


def _is_right_to_left(lines: list[ContentsLine], config: TocConfig) -> bool:
    if not lines or lines[0].state.language:
        return bool(lines) and lines[0].state.language == "rtl"
    if 3 * sum(HEBREW.search(line.heading.title.raw) is not None for line in lines) >= len(lines):
        return True
    telling = frozenset(config.patterns["rtl_document_wrappers"])
    texts = (text for line in lines for text in (line.heading.title, line.heading.number, line.page))
    return any(piece.style.wrappers & telling for text in texts for piece in text)
