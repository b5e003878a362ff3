"""Find the clause, or the place, that a step names. Each method raises ``Unsafe`` if it will not do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import quoted
from ooxml_numbering.drafts.signs import has_title
from ooxml_numbering.editor.arrangement import Level, Node
from ooxml_numbering.editor.levels import Levels
from ooxml_numbering.model import clauses as tree
from ooxml_numbering.view.clauses import Clause, ClauseView
from ooxml_numbering.write.changes import Unsafe

Address = str | Clause | Node
_NEAREST = 4


class Position(NamedTuple):
    """Where a clause is to go, and the level and series that it gets there."""

    holder: Node
    neighbour: Node
    level: Level
    series: object
    follows: bool | None
    """Whether it goes after the neighbour or before it; with ``None``, at the end of its holder."""

    def take(self, node: Node, step: str) -> None:
        content = self.holder.content
        self.holder.add(node)
        if self.follows is not None:
            content.insert(content.index(self.neighbour) + self.follows, content.pop())
        node.series, node.beside, node.placed_by = self.series, self.neighbour.beside, step
        for each in node.walk():
            if not each.is_opened:
                each.beside = node.beside


class Addresses:
    def __init__(
        self, analysis: Analysis, body: Node, nodes: Mapping[tree.Clause, Node], levels: Levels, notes: dict[str, None]
    ) -> None:
        """``notes`` gets one for each citation that two clauses share."""
        self._analysis, self._body, self._nodes, self._levels, self._notes = analysis, body, nodes, levels, notes
        self._view = analysis.derived(ClauseView)
        self._repeated = {each.full_citation for each in self._view.shown.values() if "#" in each.full_citation}

    def kept(self, address: Address, *, may_be_item: bool = False) -> Node:
        """A clause that no step has deleted. With ``may_be_item``, an item in its sentence may stand for it."""
        node = self._node(address, may_be_item)
        if step := next((each.deleted_by for each in (node, *node.lineage()) if each.deleted_by), ""):
            raise Unsafe(f"{step} has deleted that clause.")
        return node

    def whole(self, address: Address) -> Node:
        """A clause that can be taken out without another."""
        node = self.kept(address)
        self._require_own_paragraph(node)
        own, inner = node.clause, list(node.walk())
        if node.is_opened and own and own.role == "clause" and not any(each.placed_by for each in inner):
            for other in (each.clause for each in inner if each.clause and each.is_opened):
                if own not in other.lineage():
                    raise Unsafe(f"{other.citation} stands within it, and is not under it. Make this change in Word.")
        return node

    def position(self, before: Address | None, after: Address | None, under: Address | None) -> Position:
        given = [each for each in (before, after, under) if each is not None]
        if len(given) != 1:
            raise Unsafe("Give exactly one of before, after and under.")
        neighbour = self._node(given[0]) if under is None else self.kept(under)
        if under is not None:
            if neighbour.paragraph is None:
                raise Unsafe("An inserted file may hold several clauses, so nothing can be put under it.")
            if not neighbour.children:
                return Position(neighbour, neighbour, self._levels.below(neighbour.like), neighbour, None)
            neighbour = next(each for each in reversed(neighbour.content) if isinstance(each, Node))
        model = neighbour.children[0] if neighbour.paragraph is None else neighbour  # a file's first clause
        holder, level = neighbour.holder, model.like
        assert holder is not None
        if holder.paragraph is not None:
            self.kept(holder)
        self._require_own_paragraph(neighbour, to_follow=before is None)
        if self._analysis.tree.clause_at(level.like.paragraph.index) is not level.like:  # it is run in
            level = self._levels.below(holder.like)
        return Position(holder, neighbour, level, model.series, before is None)

    def _node(self, address: Address, may_be_item: bool = False) -> Node:
        node = address if isinstance(address, Node) else self._nodes[self._clause(address, may_be_item)]
        *_, outermost = node, *node.lineage()
        if outermost.holder is None or (outermost.holder.holder or outermost.holder) is not self._body:
            raise Unsafe("That clause was inserted by another editor.")
        return node

    def _clause(self, address: str | Clause, may_be_item: bool) -> tree.Clause:
        if not isinstance(address, str | Clause):
            raise TypeError(f"A clause is a citation such as '4.1(a)', not {type(address).__name__}.")
        name = address if isinstance(address, str) else address.full_citation
        if (found := self._view.node(name)) is None:
            raise Unsafe(not_found(name, list(self._view.shown.values())))
        if isinstance(address, Clause) and address.paragraph_index != found.paragraph.index:
            raise Unsafe(f"The clause {name} is another document's.")
        cited = self._analysis.typed_references.read_alone(name) if name.strip() != found.citation else None
        if cited and cited.target is found:
            if cited.inline and not may_be_item:
                raise Unsafe(f"That is an item within the words of {found.citation}. Change it with replace.")
            if cited.phrase.mentions[1:] or (cited.mention.title and not has_title(self._analysis, cited, found)):
                raise Unsafe(f"Name one clause, by its number or its heading. {found.citation} is {quoted(found)}.")
        second = f"{self._view.shown[found].full_citation} #2"
        if isinstance(address, str) and second in self._repeated and (other := self._view.node(second)):
            self._notes[f"“{name}” was taken for {quoted(found)}. “{second}” is {quoted(other)}."] = None
        return found

    def _require_own_paragraph(self, node: Node, *, to_follow: bool = False) -> None:
        """``to_follow`` asks only that the clause's last paragraph is its own."""
        if (own := node.clause) is None or not node.is_opened:
            return
        for other in self._analysis.tree.clauses_in(own.paragraph.index):
            is_apart = own not in other.lineage()
            if (is_apart and other.start > own.start) if to_follow else (is_apart or own.inside):
                raise Unsafe(f"It shares its paragraph with other words, as at {other.citation}. Use replace.")


def not_found(name: str, clauses: Sequence[Clause]) -> str:
    """Say that no clause has this citation or heading, and which come nearest."""
    keys = {key: each for each in clauses for key in (each.full_citation, each.heading) if key}
    headed = [each for each in clauses if name.casefold() in each.heading.casefold()]
    near = headed or [keys[each] for each in get_close_matches(name, keys, _NEAREST, cutoff=0.3)] or clauses
    listed = "; ".join(f"{each.full_citation} {each.heading}".strip() for each in near[:_NEAREST])
    return f"No one clause is cited or headed “{name}”. " + (f"The nearest: {listed}." if listed else "It has none.")
