"""Class each paragraph that a reader sees, and give it its parent and the lists that run on inside its words."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Container, Document, Paragraph, Trait
from ooxml_numbering.model.outline import Block
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.headings import is_title
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import same_row
from ooxml_numbering.structure.cues.quotations import is_code
from ooxml_numbering.structure.inline.items import SEPARATORS, inline_items
from ooxml_numbering.structure.tree.candidates import UNNUMBERED
from ooxml_numbering.view.continuation import OpenItem, OpenItems, is_wrapped
from ooxml_numbering.view.layout import LINE, Bullet, Line, body_margins, find_bullets, text_start

WRAPPED = "wrapped"
"""The evidence on a block that only the end of a line or a page parts from the block before it."""
RUN_IN = "run-in"
"""The evidence on a block that a style separator puts on the line of the heading before it."""


def read_blocks(document: Document, tree: ClauseTree, markers: MarkerGrammar) -> list[Block]:
    """The blocks in reading order, as yet without their references and inline lists."""
    lines = list(_lines(document.main.paragraphs))
    reader = _BlockReader(lines, tree, markers, fixed_pitch=document.kind == "text")
    return list(map(reader.block, lines))


def with_inline_lists(blocks: list[Block], markers: MarkerGrammar) -> Iterator[Block]:
    citations: dict[int | None, str] = {None: ""}
    openings = accumulate(WRAPPED not in block.evidence for block in blocks)
    for passage in by_key(zip(openings, blocks, strict=True)).values():  # a block with those wrapped from it
        first = passage[0]
        inherited = "" if first.kind == "quotation" else citations.get(first.parent, "")
        citation = citations[first.paragraph_index] = first.citation or inherited
        yield from _with_items(passage, markers, citation)


def _with_items(passage: list[Block], markers: MarkerGrammar, citation: str) -> Iterator[Block]:
    """An item belongs to the block that holds its label. Its range stops with that block, and its text goes on."""
    text = " ".join(block.text for block in passage)
    items = inline_items(text, markers, citation=citation)
    starts = [item.start for item in items]
    offset = 0
    for block in passage:
        end = offset + len(block.text)
        if own := items[bisect_left(starts, offset) : bisect_left(starts, end)]:
            opening = text[offset : max(starts[0], offset)].rstrip(" \t\n\xa0[")
            following = text[min(max(item.end for item in own), end) : end].lstrip(SEPARATORS + marks("."))
            inline = tuple(replace(item, start=item.start - offset, end=min(item.end, end) - offset) for item in own)
            block = replace(block, inline=inline, opening=opening, following=following)
        yield block
        offset = end + 1


def in_block(position: int, paragraph: Paragraph, block: Block | None) -> int:
    """A position in a paragraph's text as one in the text of its block, if it has one."""
    if block is None:
        return position
    return min(max(position + len(block.text) - len(paragraph.text.rstrip()), 0), len(block.text))


def _lines(paragraphs: list[Paragraph]) -> Iterator[Line]:
    waiting: dict[Container, tuple[Paragraph | None, int, bool, bool]] = {}
    for paragraph in paragraphs:
        previous, blanks, new_page, new_section = waiting.get(paragraph.container, (None, 0, False, False))
        breaks_page, ends_section = (bool(paragraph.traits & each) for each in (Trait.PAGE_BREAK, Trait.SECTION_END))
        new_page = new_page or breaks_page or paragraph.format.page_break_before
        if paragraph.traits & Trait.HIDDEN:
            continue
        if prose.is_blank(paragraph) and not _shown_label(paragraph):
            waiting[paragraph.container] = previous, blanks + 1, new_page, new_section or ends_section
        else:
            yield Line(paragraph, previous, blanks, new_page, new_section)
            waiting[paragraph.container] = paragraph, 0, breaks_page, ends_section


def _shown_label(paragraph: Paragraph) -> str | None:
    return (paragraph.label and paragraph.label.display and paragraph.label.display.strip()) or None


class _BlockReader:
    def __init__(self, lines: list[Line], tree: ClauseTree, markers: MarkerGrammar, *, fixed_pitch: bool) -> None:
        self.tree = tree
        self.vocabulary = markers.vocabulary
        self.fixed_pitch = fixed_pitch
        self.clauses = by_key((clause.paragraph.index, clause) for clause in tree.clauses)
        self.bullets = find_bullets(lines, markers)
        self.margins = body_margins(lines, self.clauses.keys() | self.bullets.keys())
        self.stacks: dict[Container, OpenItems] = {}
        self.opened: dict[Clause, OpenItem] = {}
        self.latest: Clause | None = None
        self.has_bodies = False

    def block(self, line: Line) -> Block:
        paragraph = line.paragraph
        container, index = paragraph.container, paragraph.index
        stack = self.stacks.setdefault(container, OpenItems(self.margins.get(container, 0), self.vocabulary))
        label = _shown_label(paragraph)
        block = Block(
            paragraph_index=index,
            kind="text",
            label=label,
            origin="automatic" if label else None,
            scope=self.tree.scope_at(index).path,
            text=paragraph.text.strip(),
            evidence=_layout_evidence(paragraph),
        )
        if container.kind == "cell":
            block = replace(block, table=container.table, row=container.row, column=container.grid_column)
        if line.new_section and stack.items:
            stack.close()
            block = _with_evidence(block, "section-break")
        if index in self.tree.quoted:
            return self._quotation(block, line, stack)
        if index in self.clauses:
            if not self.clauses[index][0].inside:
                return self._clause(block, line, stack)
            block = self._prose(block, line, stack)  # the words before its first clause decide what it is
            for clause in self.clauses[index]:
                self._open(clause, line, stack)
            return block
        if index in self.tree.contents:
            stack.close()
            return _with_evidence(block, "contents")
        if index in self.bullets:
            return self._bullet(block, line, stack, self.bullets[index])
        return self._prose(block, line, stack)

    def _quotation(self, block: Block, line: Line, stack: OpenItems) -> Block:
        holder = stack.innermost
        block = replace(block, kind="quotation", parent=holder.paragraph.index if holder else None)
        signals = [name.replace("_", "-") for name in self.tree.quoted[block.paragraph_index].facts]
        return _with_evidence(block, *signals, *[WRAPPED] * self._is_wrapped(line))

    def _clause(self, block: Block, line: Line, stack: OpenItems) -> Block:
        clause, *run_in = self.clauses[block.paragraph_index]
        parent = clause.parent.paragraph.index if clause.parent else None
        if clause.role == "heading":
            stack.close()
            level = line.paragraph.format.outline_level
            block = replace(block, heading_level=(2 if clause.scope.parent else 1) if level is None else level + 1)
        else:
            block = replace(block, heading_level=_heading_level(line.paragraph, clause.text))
            if bullet := self._open(clause, line, stack):
                parent = bullet.paragraph.index
        for child in run_in:
            self._open(child, line, stack)
        self.latest = clause
        if clause.number != UNNUMBERED:
            text = _words_of(clause)
            block = replace(block, kind="clause", label=clause.label, origin=clause.origin, text=text, parent=parent)
        return _with_evidence(replace(block, citation=clause.citation), *["scope-heading"] * (clause.role == "heading"))

    def _open(self, clause: Clause, line: Line, stack: OpenItems) -> OpenItem | None:
        item = self.opened[clause] = self._item(line, clause.label, clause.end, clause)
        is_last = clause is self.tree.clauses[-1] and line.paragraph.format.outline_level is None
        # Prose after the last of some short items is the text after the list, unless the others had bodies too.
        item.awaits_body = not clause.text or (is_title(clause.text) and (self.has_bodies or not is_last))
        ancestors = [
            self.opened[outer]
            for outer in clause.lineage()
            if outer is not clause and outer in self.opened and outer.paragraph.container is line.paragraph.container
        ]
        return stack.open_clause(item, ancestors[::-1])

    def _item(self, line: Line, label: str, end: int, clause: Clause | None) -> OpenItem:
        paragraph = line.paragraph
        gap = max(paragraph.format.space_after, paragraph.format.space_before)
        start = text_start(paragraph, end, fixed_pitch=self.fixed_pitch)
        room = gap if line.new_page else max(gap, min(line.gap, 2 * gap + LINE))
        return OpenItem(paragraph, label, clause, start, room)

    def _bullet(self, block: Block, line: Line, stack: OpenItems, bullet: Bullet) -> Block:
        holder = stack.open_bullet(self._item(line, bullet.label, bullet.end, None), line)
        return replace(
            block,
            kind="item" if bullet.checked is None else "task",
            label=bullet.label,
            origin="typed" if bullet.end else "automatic",
            parent=holder.paragraph.index if holder else None,
            text=line.paragraph.text[bullet.end :].strip(),
            checked=bullet.checked,
        )

    def _prose(self, block: Block, line: Line, stack: OpenItems) -> Block:
        wrapped = not line.new_section and self._is_wrapped(line)
        if line.previous is not None and line.previous.traits & Trait.RUN_IN and (holder := stack.innermost):
            return _with_evidence(replace(block, kind="continuation", parent=holder.paragraph.index), RUN_IN)
        beside = self._label_beside(line)
        if beside is not None and not stack.items:
            return _with_evidence(replace(block, kind="continuation", parent=beside.paragraph.index), "same-row")
        holder, evidence = stack.take_prose(line, wrapped=wrapped)
        self.has_bodies |= holder is not None and holder.awaits_body
        block = _with_evidence(block, *evidence, *[WRAPPED] * wrapped)
        if holder is None:
            return replace(block, heading_level=_heading_level(line.paragraph, block.text))
        return replace(block, kind="continuation", parent=holder.paragraph.index)

    def _label_beside(self, line: Line) -> Clause | None:
        """The clause whose number has a cell to itself, to the left of this paragraph's."""
        clause, cell = self.latest, line.paragraph.container
        if clause is None or clause.text or clause.paragraph.container is cell:
            return None
        return clause if same_row(clause.paragraph.container, cell) else None

    def _is_wrapped(self, line: Line) -> bool:
        paragraph, previous, quoted = line.paragraph, line.previous, self.tree.quoted
        if _shown_label(paragraph) or (previous and (previous.index in quoted) != (paragraph.index in quoted)):
            return False
        return is_wrapped(line, fixed_pitch=self.fixed_pitch, conjunctions=self.vocabulary["conjunction"])


def _words_of(clause: Clause) -> str:
    """A square bracket before a typed label marks the clause as optional, so it stays with the words."""
    brackets, text = clause.paragraph.text.count("[", 0, clause.start), clause.paragraph.text[clause.end :].strip()
    while brackets and text.startswith("]"):  # these enclose only the label
        brackets, text = brackets - 1, text[1:].lstrip()
    return "[" * brackets + text


def _with_evidence(block: Block, *signals: str) -> Block:
    return replace(block, evidence=tuple(dict.fromkeys((*block.evidence, *signals)))) if signals else block


def _layout_evidence(paragraph: Paragraph) -> tuple[str, ...]:
    signals = {
        "quote-bar": paragraph.format.border == "bar",
        "box": paragraph.format.border == "box" or paragraph.format.framed,
        "text-box": paragraph.container.story.kind == "textbox",
        "table-cell": paragraph.container.kind == "cell",
        "code": is_code(paragraph),
    }
    return tuple(name for name, seen in signals.items() if seen)


def _heading_level(paragraph: Paragraph, text: str) -> int | None:
    """Contracts give heading styles to whole clauses, so the words must read as a title too."""
    level = paragraph.format.outline_level
    return level + 1 if level is not None and level < 9 and is_title(text) else None
