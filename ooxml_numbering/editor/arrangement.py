"""The body as nested clauses with their paragraphs, which the steps of an edit rearrange."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, Site
from ooxml_numbering.model.document import Container, Paragraph, Trait, position_of
from ooxml_numbering.structure.cues.prose import reads_as_title
from ooxml_numbering.view.clauses import ClauseView
from ooxml_numbering.write.changes import ImportedParagraphs, Model, NewParagraph

_NO_SPACER = Trait.SECTION_END | Trait.PAGE_BREAK | Trait.OBJECT | Trait.HIDDEN_TEXT


class Level(NamedTuple):
    """How a clause is numbered and set: as an existing one is or, where none is so deep, some levels below one."""

    like: Clause
    deeper: int = 0
    is_beyond_list: bool = False
    """Whether Word's list has no such level, so that the number is typed."""

    @property
    def model(self) -> Model:
        return Model(self.like.paragraph.index, self.deeper, not self.is_beyond_list)


@dataclass(eq=False, repr=False)
class Node:
    """A clause. One with no ``paragraph`` only holds others: the body, or an inserted file."""

    paragraph: int | None = None
    """The identity of the paragraph that has its label."""
    clause: Clause | None = None
    """As it was read, in the document or in an inserted file."""
    content: list[Item] = field(default_factory=list)
    holder: Node | None = None
    series: object = None
    """What it shares with the clauses that it is counted with."""
    level: Level | None = None
    """Only if it is new, or leaves its own."""
    beside: tuple[int, int] = (0, 0)
    """Its first and last paragraphs as opened. Once it is placed, those of its new neighbour."""
    placed_by: str = ""
    deleted_by: str = ""
    """Each names a step, for messages."""

    @property
    def is_opened(self) -> bool:
        return self.paragraph is not None and self.paragraph >= 0

    @property
    def like(self) -> Level:
        if self.level is None:
            assert self.clause is not None
            return Level(self.clause)
        return self.level

    @property
    def children(self) -> list[Node]:
        own = (each for each in self.content if isinstance(each, Node))
        return [child for each in own for child in (each.children if each.paragraph is None else [each])]

    def lineage(self) -> Iterator[Node]:
        """This clause, then those that hold it."""
        node: Node | None = self
        while node:
            if node.paragraph is not None:
                yield node
            node = node.holder

    def walk(self) -> Iterator[Node]:
        """This clause and all under it, in reading order, but for those that are deleted."""
        if not self.deleted_by:
            if self.paragraph is not None:
                yield self
            for each in self.content:
                if isinstance(each, Node):
                    yield from each.walk()

    def add(self, node: Node) -> None:
        if node.holder:
            node.holder.content.remove(node)
        self.content.append(node)
        node.holder = self


Item: TypeAlias = int | NewParagraph | ImportedParagraphs | Node
"""A number is the index of a paragraph as the document was opened."""


def arrange(analysis: Analysis) -> tuple[Node, dict[Clause, Node]]:
    """The body, and the node of each clause that shows a number."""
    view, paragraphs = analysis.derived(ClauseView), analysis.document.main.paragraphs
    sites = analysis.tree.sites()
    body = Node(beside=(0, paragraphs[-1].index if paragraphs else -1))
    nodes: dict[Clause, Node] = {}
    holder, taken = body, 0

    def close(node: Node) -> Node:
        """Give a clause the rest of its paragraphs. Returns its holder."""
        nonlocal taken
        node.content += range(taken, node.beside[1] + 1)
        taken = max(taken, node.beside[1] + 1)
        return node.holder or node

    for clause in view.shown:
        first, last = _extent(paragraphs, clause, _last_held(view, sites, clause))
        while first > holder.beside[1] or (holder.clause and _is_beside(holder.clause, clause)):
            holder = close(holder)
        holder.content += range(taken, first)
        taken = max(taken, first)
        series = sites[clause].siblings if clause in sites else None
        while series and series.carries_on:
            series = series.carries_on
        nodes[clause] = Node(clause.paragraph.index, clause, series=series or clause, beside=(first, last))
        holder.add(nodes[clause])
        holder = nodes[clause]
    while holder is not body:
        holder = close(holder)
    return close(body), nodes


def is_spacer(paragraph: Paragraph | None) -> bool:
    return paragraph is not None and not (paragraph.text.strip() or paragraph.label or paragraph.traits & _NO_SPACER)


def _is_beside(earlier: Clause, clause: Clause) -> bool:
    """Whether two clauses share a paragraph, and neither is under the other."""
    return earlier.paragraph is clause.paragraph and earlier not in clause.lineage()


def _last_held(view: ClauseView, sites: Mapping[Clause, Site], clause: Clause) -> int:
    """The index of a clause's last paragraph, without loose words after its table or that may lead in a new list."""
    held, clauses = view.holdings.blocks(clause), view.analysis.tree.clauses
    position = bisect_right(clauses, held[-1].paragraph_index, key=BY_PARAGRAPH) if held else len(clauses)
    site = sites.get(clauses[position]) if position < len(clauses) else None
    may_lead_in = site is not None and not site.position and site.clause.role == "clause" and clause.role == "clause"
    last = held[-1] if site and held else None
    if last and not (last.label or last.table is not None) and reads_as_title(last.text) and last.text[-1:].isalpha():
        held = held[:-1]  # it heads the next clause
    for block in reversed(held):
        is_outside = block.table is None and clause.paragraph.container.kind == "cell"
        if not is_outside and not (may_lead_in and block.kind == "text" and block.table is None):
            return block.paragraph_index
    return clause.paragraph.index


def _extent(paragraphs: list[Paragraph], clause: Clause, last_held: int) -> tuple[int, int]:
    """A clause's first and last paragraphs, with the rest of its table or row, its text boxes, and one blank."""
    own, start = clause.paragraph, position_of(paragraphs, clause.paragraph.index)
    first = paragraphs[start - 1].index + 1 if own.traits & Trait.JOINED and start else own.index
    end = position_of(paragraphs, last_held)
    inner = _within(paragraphs[end].container, own.container)
    while end + 1 < len(paragraphs):
        following = paragraphs[end + 1]
        holder = _within(following.container, own.container)
        is_boxed = holder is not None and holder.kind == "textbox"
        is_in_table = holder and inner and (holder.kind, holder.table) == ("cell", inner.table)
        is_in_row = own.container.kind == following.container.kind == "cell" and not following.label
        last = paragraphs[end].container
        is_in_row = is_in_row and (last.table, last.row) == (following.container.table, following.container.row)
        if not (is_boxed or is_in_table or (is_in_row and not following.text.strip())):
            if following.container is own.container and is_spacer(following):
                end += 1
            break
        end += 1
    return first, paragraphs[end].index


def _within(container: Container, outer: Container) -> Container | None:
    """The cell or text box directly in ``outer`` that is, or holds, the container."""
    while container.outer is not None and container.outer is not outer:
        container = container.outer
    return container if container.outer is outer else None
