"""Write blocks as CommonMark in which every printed label survives rendering and the document's words stay words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ooxml_numbering.model.document import Container, Paragraph
from ooxml_numbering.model.outline import Block, Note
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.view.blocks import WRAPPED

DEEPEST = 8
"""Renderers drop what is nested much further, so deeper items are written at this depth."""

_COUNTABLE = re.compile(r"(?:0|[1-9][0-9]{0,8})\.")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$]|&(?=#?\w+;)")
_OPENS_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)](?: |$))|(?=[-+=:]))")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
_BLANKS = re.compile(r"[ \t\x1f]+")
_NOTHING = "&nbsp;"  # an item with no content could not hold its children


def to_markdown(blocks: Iterable[Block], *, tables: Iterable[Paragraph] = (), notes: Sequence[Note] = ()) -> str:
    """The blocks of those paragraphs of ``tables`` that stand in cells are written as GitHub's tables."""
    cells = {each.index: cell for each in tables if (cell := _outermost_cell(each.container))}
    named = list(zip(_names(notes), notes, strict=True))
    writer = _Writer(named)
    for table, group in groupby(blocks, lambda block: (cell := cells.get(block.paragraph_index)) and cell.table):
        if table is not None:
            writer.write_table([(cells[block.paragraph_index], block) for block in group])
        else:
            for block in group:
                writer.write(block)
    writer.write_notes(named)
    return "".join(f"{line}\n" for line in writer.lines)


def _outermost_cell(container: Container | None) -> Container | None:
    """Markdown has no table within a table."""
    return container and (_outermost_cell(container.outer) or (container if container.kind == "cell" else None))


def _names(notes: Sequence[Note]) -> Iterator[str]:
    """Each note's label, where Markdown can take that as its name. Labels repeat when numbers start again."""
    taken: set[str] = set()
    for position, note in enumerate(notes, 1):
        name = note.label if note.label.isalnum() and note.label.casefold() not in taken else f"note-{position}"
        taken.add(name.casefold())
        yield name


def _escaped_lines(text: str, marks: Iterable[tuple[int, str]] = ()) -> list[str]:
    """``marks`` gives the position and the name of each note's mark in the text."""
    pieces: list[str] = []
    start = 0
    for position, name in marks:
        pieces += [_escaped(text[start:position], after_mark=bool(pieces)), f"[^{name}]"]
        start = position
    pieces.append(_escaped(text[start:], after_mark=bool(pieces)))
    lines = (_BLANKS.sub(" ", line).strip() for line in "".join(pieces).splitlines())
    return [_OPENS_BLOCK.sub(r"\g<0>\\", line, count=1) for line in lines if line]


def _escaped(text: str, *, after_mark: bool) -> str:
    """A bracket after a note's mark would make a link of it, and a colon a definition."""
    return "\\" * (after_mark and text.startswith(("(", ":"))) + _MARKUP.sub(r"\\\g<0>", _CONTROLS.sub("\ufffd", text))


class _Holder(NamedTuple):
    """The document, or a block that later blocks may belong to."""

    paragraph: int | None
    indent: str = ""
    depth: int = 0
    nests: bool = False
    """Whether its clauses need list syntax to show that they are its children."""


class _Writer:
    def __init__(self, notes: Iterable[tuple[str, Note]]) -> None:
        self.lines: list[str] = []
        self.marks = by_key((note.paragraph_index, (note.offset, name)) for name, note in notes)
        self.holders = [_Holder(None)]
        self.counters: dict[str, int] = {}  # by indent, the number that an open ordered list would show next
        self.previous: Block | None = None
        self.wrap_prefix: str | None = None

    def write(self, block: Block) -> None:
        previous, self.previous = self.previous, block
        if WRAPPED in block.evidence and self.wrap_prefix is not None:
            self._add_lines(self.wrap_prefix, self.wrap_prefix, self._words(block, labelled=False))
            return
        while len(self.holders) > 1 and self.holders[-1].paragraph != block.parent:
            self.holders.pop()
        holder = self.holders[-1]
        indent = holder.indent
        if previous is not None:
            same_quotation = block.kind == previous.kind == "quotation" and block.parent == previous.parent
            self.lines.append(f"{indent}>" if same_quotation else "")
        expected = self.counters.get(indent)
        self.counters = {outer: value for outer, value in self.counters.items() if len(outer) < len(indent)}
        if block.heading_level and not holder.nests:
            self.lines.append(f"{'#' * min(block.heading_level, 6)} {' '.join(self._words(block))}")
            self.holders.append(_Holder(block.paragraph_index))
            self.wrap_prefix = None
            return
        syntax, shows_label = self._syntax(block, holder, expected)
        inner = indent + (syntax if block.kind == "quotation" else " " * len(syntax))
        box = "" if block.checked is None else "[x] " if block.checked else "[ ] "
        self._add_lines(indent + syntax + box, inner, self._words(block, labelled=not shows_label) or [_NOTHING])
        self.wrap_prefix = inner
        if block.kind in ("clause", "item", "task"):
            deeper = bool(syntax) and holder.depth < DEEPEST
            depth = holder.depth + deeper
            self.holders.append(_Holder(block.paragraph_index, inner if deeper else indent, depth, nests=True))

    def write_table(self, blocks: list[tuple[Container, Block]]) -> None:
        """At the margin, since not every renderer takes a table inside a list. The first row serves as the header."""
        cells = by_key(((cell.row, cell.grid_column), line) for cell, block in blocks for line in self._words(block))
        columns = sorted({cell.grid_column for cell, _ in blocks})
        header, *rows = (
            f"| {' | '.join('<br>'.join(cells.get((row, column), ())) for column in columns)} |"
            for row in dict.fromkeys(cell.row for cell, _ in blocks)
        )
        self.lines += [*[""] * bool(self.lines), header, f"|{' --- |' * len(columns)}", *rows]
        self.holders, self.counters, self.previous, self.wrap_prefix = [_Holder(None)], {}, blocks[-1][1], None

    def write_notes(self, notes: Iterable[tuple[str, Note]]) -> None:
        if self.marks:  # these stand alone in their paragraphs, and a note with no mark would not be shown
            self.lines += ["", " ".join(f"[^{name}]" for marks in self.marks.values() for _, name in marks)]
        for name, note in notes:
            self.lines.append("")
            self._add_lines(f"[^{name}]: ", " " * 4, _escaped_lines(note.text) or [_NOTHING])

    def _words(self, block: Block, *, labelled: bool = True) -> list[str]:
        label = f"{block.label} " if labelled and block.label else ""
        marks = sorted(self.marks.pop(block.paragraph_index, ()), key=itemgetter(0))
        return _escaped_lines(label + block.text, [(len(label) + offset, name) for offset, name in marks])

    def _syntax(self, block: Block, holder: _Holder, expected: int | None) -> tuple[str, bool]:
        """The markup that opens the block, and whether that markup stands for its label."""
        if block.kind == "quotation":
            return "> ", False
        if block.kind in ("item", "task"):
            return "- ", True
        if block.kind != "clause" or block.label is None:
            return "", False
        if _COUNTABLE.fullmatch(block.label) and expected in (None, value := int(block.label[:-1])):
            self.counters[holder.indent] = value + 1
            return f"{block.label} ", True
        return "- " if holder.nests else "", False

    def _add_lines(self, first_prefix: str, prefix: str, lines: list[str]) -> None:
        for number, line in enumerate(lines, 1):
            hard_break = "\\" if number < len(lines) else ""
            self.lines.append((first_prefix if number == 1 else prefix) + line + hard_break)
