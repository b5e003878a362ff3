"""Write blocks as CommonMark in which every printed label survives rendering and the document's words stay words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ooxml_numbering.model.outline import Block
from ooxml_numbering.view.blocks import WRAPPED

DEEPEST = 8
"""Renderers drop what is nested much further, so deeper items are written at this depth."""

_COUNTABLE = re.compile(r"(?:0|[1-9][0-9]{0,8})\.")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$]|&(?=#?\w+;)")
_OPENS_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)](?: |$))|(?=[-+=:]))")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
_BLANKS = re.compile(r"[ \t\x1f]+")
_NOTHING = "&nbsp;"  # an item with no content could not hold its children


def to_markdown(blocks: Iterable[Block]) -> str:
    writer = _Writer()
    for block in blocks:
        writer.write(block)
    return "".join(f"{line}\n" for line in writer.lines)


def _escaped_lines(text: str) -> list[str]:
    lines = (_BLANKS.sub(" ", _CONTROLS.sub("\ufffd", line)).strip() for line in text.splitlines())
    return [_OPENS_BLOCK.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line), count=1) for line in lines if line]


@dataclass(slots=True)
class _Holder:
    """The document, or a block that later blocks may belong to."""

    index: int | None
    indent: str = ""
    depth: int = 0
    nests: bool = False
    """Whether its clauses need list syntax to show that they are its children."""


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.holders = [_Holder(None)]
        self.counters: dict[str, int] = {}  # by indent, the number that an open ordered list would show next
        self.previous: Block | None = None
        self.wrap_prefix: str | None = None

    def write(self, block: Block) -> None:
        previous, self.previous = self.previous, block
        if WRAPPED in block.evidence and self.wrap_prefix is not None:
            self._add_lines(self.wrap_prefix, self.wrap_prefix, _escaped_lines(block.text))
            return
        holder = self._holder_of(block)
        indent = holder.indent
        if previous is not None:
            same_quotation = block.kind == previous.kind == "quotation" and block.parent == previous.parent
            self.lines.append(f"{indent}>" if same_quotation else "")
        expected = self.counters.get(indent)
        self.counters = {outer: value for outer, value in self.counters.items() if len(outer) < len(indent)}
        if block.heading_level and not holder.nests:
            self._write_heading(block, block.heading_level)
            return
        syntax, shows_label = self._syntax(block, holder, expected)
        words = block.text if shows_label or not block.label else f"{block.label} {block.text}"
        inner = indent + (syntax if block.kind == "quotation" else " " * len(syntax))
        box = "" if block.checked is None else "[x] " if block.checked else "[ ] "
        self._add_lines(indent + syntax + box, inner, _escaped_lines(words) or [_NOTHING])
        self.wrap_prefix = inner
        if block.kind in ("clause", "item", "task"):
            deeper = bool(syntax) and holder.depth < DEEPEST
            self.holders.append(
                _Holder(block.paragraph_index, inner if deeper else indent, holder.depth + deeper, True)
            )

    def _holder_of(self, block: Block) -> _Holder:
        while len(self.holders) > 1 and self.holders[-1].index != block.parent:
            self.holders.pop()
        return self.holders[-1]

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

    def _write_heading(self, block: Block, level: int) -> None:
        words = " ".join(f"{block.label or ''} {block.text}".splitlines())
        self.lines.append(f"{'#' * min(level, 6)} {''.join(_escaped_lines(words))}")
        self.holders.append(_Holder(block.paragraph_index))
        self.wrap_prefix = None

    def _add_lines(self, first_prefix: str, prefix: str, lines: list[str]) -> None:
        for number, line in enumerate(lines, 1):
            hard_break = "\\" if number < len(lines) else ""
            self.lines.append((first_prefix if number == 1 else prefix) + line + hard_break)
