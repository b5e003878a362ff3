"""Which blocks each clause holds: its prose, bullets, quotations and tables, and its sub-clauses."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from ooxml_numbering.model.clauses import Clause, ClauseTree, Scope
from ooxml_numbering.model.outline import Block
from ooxml_numbering.references.headings import is_title
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.view.blocks import RUN_IN, WRAPPED

_APART = frozenset({"contents", "section-break"})
_SAME_LINE = frozenset({WRAPPED, RUN_IN})


class Holdings:
    """The blocks of one document, sorted out among the clauses that are shown."""

    def __init__(self, blocks: Sequence[Block], clauses: Sequence[Clause], tree: ClauseTree) -> None:
        self._blocks, self._tree = blocks, tree
        self._opened = by_key((clause.paragraph.index, clause) for clause in clauses)
        self._next_in_paragraph = {one: other for one, other in pairwise(clauses) if one.paragraph is other.paragraph}
        self._headings = {clause.scope: clause for clause in clauses if clause.role == "heading"}
        self._positions = {block.paragraph_index: position for position, block in enumerate(blocks)}
        self._holders: dict[int, Clause | None] = {}
        self._held: dict[Clause, list[Block]] = {clause: [] for clause in clauses}
        self._sort_out(clauses)

    def holder(self, index: int, offset: int) -> Clause | None:
        """The innermost clause that holds this position of a paragraph of the main text."""
        opened = self._opened.get(index)
        if opened is None:
            return self._holders.get(index)
        position = bisect_right(opened, offset, key=attrgetter("start"))
        return opened[max(position - 1, 0)] if position or not opened[0].inside else opened[0].parent

    def blocks(self, clause: Clause) -> list[Block]:
        """Those after its own that it holds."""
        return self._held[clause]

    def text(self, clause: Clause) -> str:
        """The words of the clause's own paragraph, which in a text file may take several lines."""
        if clause in self._next_in_paragraph:
            return self._words(clause, self._next_in_paragraph[clause])
        lines = [self._words(clause, None)]
        for block in self._held[clause]:
            if _SAME_LINE.isdisjoint(block.evidence):
                break
            lines += [_space_before(block), block.text]
        return "".join(lines)

    def full_text(self, clause: Clause) -> str:
        """A line for each paragraph with its label, and one for each row of a table."""
        following = self._next_in_paragraph.get(clause)
        while following is not None and clause in following.lineage():
            following = self._next_in_paragraph.get(following)
        pieces = [self._words(clause, following)]
        previous = self._blocks[self._positions[clause.paragraph.index]]
        for block in self._held[clause]:
            pieces += [_separator(previous, block), " ".join(filter(None, (block.label, block.text)))]
            previous = block
        return "".join(pieces if pieces[0] else pieces[2:])

    def _words(self, clause: Clause, following: Clause | None) -> str:
        index = clause.paragraph.index
        if following is None and clause is self._opened[index][0] and not clause.inside:
            return self._blocks[self._positions[index]].text
        return clause.paragraph.text[clause.end : following.start if following else None].strip()

    def _sort_out(self, clauses: Sequence[Clause]) -> None:
        holder: Clause | None = None
        passed = 0
        for block in self._blocks:
            index = block.paragraph_index
            if opened := self._opened.get(index):
                passed += len(opened)
                before = self._outwards(holder) if opened[0].inside else ()
                holders = dict.fromkeys((*before, *self._outwards(opened[0])))
                holder, outer = opened[-1], [clause for clause in holders if clause.paragraph.index != index]
            else:
                if block.parent is not None:
                    holder = self._holders.get(block.parent)
                else:
                    holder = self._holder_of_loose(block, holder, clauses[passed] if passed < len(clauses) else None)
                outer = list(self._outwards(holder))
            self._holders[index] = holder
            for clause in outer:
                self._held[clause].append(block)

    def _holder_of_loose(self, block: Block, latest: Clause | None, following: Clause | None) -> Clause | None:
        """The clause for a block that continues none. Words between two clauses are kept; a signature block is not."""
        scope = self._tree.scope_at(block.paragraph_index)
        goes_on = following is not None and following.scope is scope and following.role != "heading"
        if latest is None or latest.scope is not scope or not _APART.isdisjoint(block.evidence):
            return self._heading_of(scope)
        if latest.role == "heading" or not latest.text or (goes_on and not block.heading_level):
            closes_list = block.table is None and latest.parent is not None and ")" in latest.marker.brackets
            return latest.parent if closes_list and "body-margin" in block.evidence else latest
        if block.heading_level and not is_title(latest.text):
            return (following.parent if following and goes_on else None) or self._heading_of(scope)
        previous = self._blocks[self._positions[block.paragraph_index] - 1]
        is_promised = is_title(latest.text) or prose.is_lead_in(previous.text)
        return latest if is_promised or block.table is not None else self._heading_of(scope)

    def _outwards(self, clause: Clause | None) -> Iterator[Clause]:
        """The clause, those that hold it, and the headings of the scopes around them."""
        if clause is not None:
            yield from (outer for outer in clause.lineage() if outer in self._held)
            headings = map(self._headings.get, clause.scope.lineage())
            yield from (heading for heading in headings if heading and heading is not clause)

    def _heading_of(self, scope: Scope) -> Clause | None:
        return next(filter(None, map(self._headings.get, scope.lineage())), None)


def _separator(previous: Block, block: Block) -> str:
    if block.table is not None and (block.table, block.row) == (previous.table, previous.row):
        return " " if block.column == previous.column else " | "
    return "\n" if _SAME_LINE.isdisjoint(block.evidence) else _space_before(block)


def _space_before(block: Block) -> str:
    return "" if block.text.startswith((".", ":")) else " "
