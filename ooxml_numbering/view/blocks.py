"""Class each paragraph that a reader sees, and give it its parent and the lists that run on inside its words."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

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
from ooxml_numbering.view.layout import LINE, Bullet, ShownLine, body_margins, find_bullets, text_start

WRAPPED = "wrapped"
"""The evidence on a block that only the end of a line or a page parts from the block before it."""
RUN_IN = "run-in"
"""The evidence on a block that a style separator puts on the line of the heading before it."""

_Values = dict[str, Any]
"""Those of some of a block's fields."""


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


def _lines(paragraphs: list[Paragraph]) -> Iterator[ShownLine]:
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
            yield ShownLine(paragraph, previous, blanks, new_page, new_section)
            waiting[paragraph.container] = paragraph, 0, breaks_page, ends_section


def _shown_label(paragraph: Paragraph) -> str | None:
    return (paragraph.label and paragraph.label.display and paragraph.label.display.strip()) or None


class _BlockReader:
    def __init__(self, lines: list[ShownLine], tree: ClauseTree, markers: MarkerGrammar, *, fixed_pitch: bool) -> None:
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

    def block(self, line: ShownLine) -> Block:
        paragraph = line.paragraph
        container, index, label = paragraph.container, paragraph.index, _shown_label(paragraph)
        if container not in self.stacks:
            self.stacks[container] = OpenItems(self.margins.get(container, 0), self.vocabulary)
        stack, evidence = self.stacks[container], _layout_evidence(paragraph)
        if line.new_section and stack.items:
            stack.close()
            evidence.append("section-break")
        values: _Values = {"kind": "text", "label": label, "origin": "automatic" if label else None}
        values |= {"text": paragraph.text.strip(), "scope": self.tree.scope_at(index).path}
        if container.kind == "cell":
            values |= {"table": container.table, "row": container.row, "column": container.grid_column}
        clauses = self.clauses.get(index, [])
        if index in self.tree.quoted:
            values |= {"kind": "quotation", "parent": _index_of(stack.innermost)}
            evidence += [name.replace("_", "-") for name in self.tree.quoted[index].facts]
            evidence += [WRAPPED] * self._is_wrapped(line)
        elif clauses and not clauses[0].inside:
            values |= self._clause(clauses, line, stack)
            evidence += ["scope-heading"] * (clauses[0].role == "heading")
        elif index in self.tree.contents and not clauses:
            stack.close()
            evidence.append("contents")
        elif index in self.bullets and not clauses:
            values |= self._bullet(line, stack, self.bullets[index])
        else:  # the words before a first clause decide what its paragraph is
            parent, signals = self._prose(line, stack)
            values |= {"kind": "text" if parent is None else "continuation", "parent": parent}
            values["heading_level"] = _heading_level(paragraph, values["text"]) if parent is None else None
            evidence += signals
            for clause in clauses:
                self._open(clause, line, stack)
        return Block(paragraph_index=index, evidence=tuple(dict.fromkeys(evidence)), **values)

    def _clause(self, clauses: list[Clause], line: ShownLine, stack: OpenItems) -> _Values:
        clause = self.latest = clauses[0]
        if clause.role == "heading":
            stack.close()
            level, bullet = line.paragraph.format.outline_level, None
            level = (2 if clause.scope.parent else 1) if level is None else level + 1
        else:
            level, bullet = _heading_level(line.paragraph, clause.text), self._open(clause, line, stack)
        for child in clauses[1:]:
            self._open(child, line, stack)
        values: _Values = {"heading_level": level, "citation": clause.citation}
        if clause.number != UNNUMBERED:
            values |= {"kind": "clause", "label": clause.label, "origin": clause.origin, "text": _words_of(clause)}
            values["parent"] = _index_of(bullet or clause.parent)
        return values

    def _open(self, clause: Clause, line: ShownLine, stack: OpenItems) -> OpenItem | None:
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

    def _item(self, line: ShownLine, label: str, end: int, clause: Clause | None) -> OpenItem:
        paragraph = line.paragraph
        gap = max(paragraph.format.space_after, paragraph.format.space_before)
        start = text_start(paragraph, end, fixed_pitch=self.fixed_pitch)
        room = gap if line.new_page else max(gap, min(line.gap, 2 * gap + LINE))
        return OpenItem(paragraph, label, clause, start, room)

    def _bullet(self, line: ShownLine, stack: OpenItems, bullet: Bullet) -> _Values:
        return {
            "kind": "item" if bullet.checked is None else "task",
            "label": bullet.label,
            "origin": "typed" if bullet.end else "automatic",
            "parent": _index_of(stack.open_bullet(self._item(line, bullet.label, bullet.end, None), line)),
            "text": line.paragraph.text[bullet.end :].strip(),
            "checked": bullet.checked,
        }

    def _prose(self, line: ShownLine, stack: OpenItems) -> tuple[int | None, list[str]]:
        """The paragraph that it continues, if any, and the evidence."""
        if line.previous is not None and line.previous.traits & Trait.RUN_IN and stack.items:
            return _index_of(stack.innermost), [RUN_IN]
        bare, cell = self.latest, line.paragraph.container  # a number may have the cell to the left to itself
        is_apart = bare and not (stack.items or bare.text or bare.paragraph.container is cell)
        if bare and is_apart and same_row(bare.paragraph.container, cell):
            return bare.paragraph.index, ["same-row"]
        wrapped = not line.new_section and self._is_wrapped(line)
        holder, evidence = stack.take_prose(line, wrapped=wrapped)
        self.has_bodies |= holder is not None and holder.awaits_body
        return _index_of(holder), [*evidence, *[WRAPPED] * wrapped]

    def _is_wrapped(self, line: ShownLine) -> bool:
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


def _index_of(holder: OpenItem | Clause | None) -> int | None:
    return holder.paragraph.index if holder else None


def _layout_evidence(paragraph: Paragraph) -> list[str]:
    signals = {
        "quote-bar": paragraph.format.border == "bar",
        "box": paragraph.format.border == "box" or paragraph.format.framed,
        "text-box": paragraph.container.story.kind == "textbox",
        "table-cell": paragraph.container.kind == "cell",
        "code": is_code(paragraph),
    }
    return [name for name, seen in signals.items() if seen]


def _heading_level(paragraph: Paragraph, text: str) -> int | None:
    """Contracts give heading styles to whole clauses, so the words must read as a title too."""
    level = paragraph.format.outline_level
    return level + 1 if level is not None and level < 9 and is_title(text) else None
