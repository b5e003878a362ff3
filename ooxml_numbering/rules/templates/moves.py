"""Which blocks of a template can change a clause's number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice, takewhile

from ooxml_numbering.model.clauses import Clause, ClauseTree, Scope
from ooxml_numbering.rules.templates.syntax import Branch, Known, TagBlock, Template


class RenderedCount:
    """A template shows the clauses of every branch at once. This counts them as a rendering would."""

    def __init__(self, template: Template, tree: ClauseTree) -> None:
        self._families: dict[Clause | Scope | None, list[Clause]] = {}
        self._usual: dict[Clause | Scope | None, list[Clause]] = {}
        self._branches: dict[Clause, dict[Hashable, Branch]] = {}
        """Those that a clause needs and its parent does not, by ``TagBlock.choice``."""
        for clause in tree.clauses:
            self._families.setdefault(holder := _holder(clause), []).append(clause)
            own = self._branches[clause] = {}
            if any(tag.takes_paragraph for tag in template.tags_in(clause.paragraph)):
                continue
            home, above = template.branch_of(clause.paragraph), holder.heading if isinstance(holder, Scope) else None
            outer = (above := clause.parent.paragraph if clause.parent else above) and template.branch_of(above)
            for branch in home.lineage() if home else ():
                if branch is not outer:
                    own[branch.block.choice] = branch
                if branch is outer or branch not in template.usual:
                    break
            if template.usual.issuperset(own.values()):
                self._usual.setdefault(holder, []).append(clause)

    def meant_by(self, written: Clause) -> Clause | None:
        """The clause that has, once rendered, the number that this one has in the template."""
        if written.origin == "typed" or written not in self._branches:
            return written
        parent = written.parent and self.meant_by(written.parent)
        usual = self._usual.get(parent if written.parent else _holder(written), [])
        return next(iter(usual[self._families[_holder(written)].index(written) :]), None)

    def keeps_number(self, clause: Clause, block: TagBlock) -> bool:
        """Whether the block, with any like it that follow at once, gives some clause that number in every case."""
        for each in clause.lineage():
            if each.origin == "automatic" and block.choice in self._branches.get(each, ()):
                family = self._families[_holder(each)]
                end = family.index(each)
                run = takewhile(lambda sibling: block.choice in self._branches[sibling], family[end:])
                return all(mover.choice != block.choice for mover, _ in self._uneven([*family[:end], *run], ()))
        return False

    def movers(self, clause: Clause, levels: int, facts: Known) -> Iterator[tuple[TagBlock, Branch]]:
        """The blocks that can change the last ``levels`` parts of a number, each with a case in which it does."""
        for each in islice(clause.lineage(), levels):
            if each.origin == "automatic" and each in self._branches:
                family = self._families[_holder(each)]
                yield from self._uneven(family[: family.index(each) + 1], facts)

    def _uneven(self, siblings: list[Clause], facts: Known) -> Iterator[tuple[TagBlock, Branch]]:
        """Each block that the facts let give more or fewer of these clauses than its first case does."""
        branches = [branch for clause in siblings for branch in self._branches[clause].values()]
        counts = Counter((branch.block.choice, branch.needs) for branch in branches)
        firsts = {branch.block.choice: branch.block for branch in reversed(branches)}
        for choice in dict.fromkeys(choice for choice, _ in counts):
            allowed = [branch for branch in firsts[choice].branches if not branch.is_ruled_out(facts)]
            others = [each for each in allowed if counts[choice, each.needs] != counts[choice, allowed[0].needs]]
            if others or firsts[choice].is_loop:
                yield firsts[choice], (others or firsts[choice].branches)[0]


def _holder(clause: Clause) -> Clause | Scope | None:
    return clause.parent or (clause.scope.parent if clause.role == "heading" else clause.scope)
