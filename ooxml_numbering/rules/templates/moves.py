"""Which blocks of a template can remove a clause, or change its number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from ooxml_numbering.model.clauses import Clause, ClauseTree, Scope
from ooxml_numbering.rules.templates.conditions import Condition, Facts, value_of
from ooxml_numbering.rules.templates.syntax import Branch, TagBlock, Template


def other_branch(branch: Branch | None, facts: Facts) -> Branch | None:
    """Another branch that may be chosen in place of this one, or of one that holds it, though the facts hold."""
    for each in branch.lineage() if branch else ():
        if not all(value_of(need, facts) for need in each.needs):
            others = (other for other in each.block.branches if other is not each)
            return next((other for other in others if not other.is_ruled_out(facts)), None)
    return None


@dataclass(slots=True)
class _Children:
    """The children of one clause, or the top clauses of a scope."""

    written: int = 0
    usual: list[Clause] = field(default_factory=list)
    """Those that the template's usual rendering has."""
    counts: dict[TagBlock, Counter[tuple[Condition, ...]]] = field(default_factory=dict)
    """For each block, in reading order, how many children each of its cases gives."""
    last_leader: TagBlock | None = None
    """The block that the last child was counted with."""


class RenderedCount:
    """A template shows the clauses of every branch at once. This counts them as a rendering would."""

    def __init__(self, template: Template, tree: ClauseTree) -> None:
        self._template = template
        self._families: dict[Clause | Scope | None, _Children] = {}
        self._places: dict[Clause, int] = {}
        self._leaders: dict[tuple[Clause | Scope | None, frozenset[tuple[Condition, ...]]], TagBlock] = {}
        self._counted_with: dict[tuple[Clause | Scope | None, TagBlock], TagBlock] = {}
        for clause in tree.clauses:
            family = self._families.setdefault(_holder(clause), _Children())
            self._places[clause] = family.written
            family.written += 1
            if not any(tag.takes_paragraph for tag in template.tags_in(clause.paragraph)):
                self._count(clause, family)

    def meant_by(self, written: Clause) -> Clause | None:
        """The clause that has, once rendered, the number that this one has in the template."""
        if written.origin == "typed" or written not in self._places:
            return written
        parent = written.parent and self.meant_by(written.parent)
        if written.parent and parent is None:
            return None
        family = self._families.get(parent or _holder(written), _Children())
        return next(iter(family.usual[self._places[written] : self._places[written] + 1]), None)

    def keeps_number(self, clause: Clause, block: TagBlock) -> bool:
        """Whether the block gives some clause that number whichever way it goes."""
        for each in clause.lineage():
            leader = self._counted_with.get((_holder(each), block))
            if leader and each.origin == "automatic":
                return _other_case(leader, self._families[_holder(each)].counts[leader], {}) is None
        return False

    def movers(self, clause: Clause, levels: int, facts: Facts) -> Iterator[tuple[TagBlock, Branch]]:
        """The blocks that can change the last ``levels`` parts of a number, each with a case in which it does."""
        for each in islice(clause.lineage(), levels):
            family = self._families.get(_holder(each)) if each.origin == "automatic" else None
            for block, counts in family.counts.items() if family else ():
                if block.opening.paragraph.index > each.paragraph.index:
                    break
                if other := block.branches[-1] if block.is_loop else _other_case(block, counts, facts):
                    yield block, other

    def _count(self, clause: Clause, family: _Children) -> None:
        template, holder = self._template, _holder(clause)
        home = template.branch_of(clause.paragraph)
        outer = template.branch_of(clause.parent.paragraph) if clause.parent else None
        if isinstance(holder, Scope) and holder.heading:
            outer = template.branch_of(holder.heading)
        for branch in takewhile(lambda each: each is not outer, home.lineage() if home else ()):
            # Blocks with the same cases go together, as an "if x" does with the "if not x" that follows it.
            block, cases = branch.block, frozenset(each.needs for each in branch.block.branches)
            leader = self._leaders.get((holder, cases))
            if leader is None or block.is_loop or (leader is not block and family.last_leader is not leader):
                leader = self._leaders[holder, cases] = block
            leader = self._counted_with.setdefault((holder, block), leader)
            family.counts.setdefault(leader, Counter())[branch.needs] += 1
            if branch not in template.usual:
                break
        else:
            family.usual.append(clause)
        family.last_leader = self._counted_with.get((holder, home.block)) if home else None


def _holder(clause: Clause) -> Clause | Scope | None:
    return clause.parent or (clause.scope.parent if clause.role == "heading" else clause.scope)


def _other_case(block: TagBlock, counts: Counter[tuple[Condition, ...]], facts: Facts) -> Branch | None:
    """A case of the block that gives more or fewer clauses than the first does, of those that the facts allow."""
    allowed = [branch for branch in block.branches if not branch.is_ruled_out(facts)]
    return next((branch for branch in allowed if counts[branch.needs] != counts[allowed[0].needs]), None)
