"""Rejoin automatically numbered paragraphs to their list, by removing what set them apart."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.plans.typed import label_removal
from ooxml_numbering.edit.typed_labels import why_no_list_item
from ooxml_numbering.model.clauses import Clause, Site
from ooxml_numbering.model.document import Paragraph, position_of
from ooxml_numbering.model.labels import LEVELS, ListLevel
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.write.changes import Change, Plan, SetNumbering, Unsafe

_DROPPED_START = "Removed the setting that forced this number, so that the list counts on."
_REJOINED = "Joined the paragraphs of a separate list to the list around them."


class _Host(NamedTuple):
    """The list that paragraphs should belong to, and the level of the first of them in it."""

    num_id: int
    list_id: str
    level: int


class ListRepairs:
    def __init__(self, clauses: Clauses) -> None:
        self._clauses = clauses

    def plans(self, site: Site, moved: dict[int, SetNumbering], *, out_of_order: bool) -> Iterator[Plan]:
        """The best first; the others are worked out only if they are asked for. Raises ``Unsafe`` if there is none."""
        wrong_prefix = site.clause.number.prefix != (site.siblings.prefix or ())
        host = self._host(site, moved)
        if out_of_order and not wrong_prefix and host and host.list_id != _list_of(site.clause):
            raise Unsafe("It is on a list of its own with a number from elsewhere, so it may be quoted or misplaced.")
        plans = (plan for plan in self._candidates(site, host) if plan.changes)
        if first := next(plans, None):
            return chain([first], plans)
        if wrong_prefix:
            raise Unsafe("The first part of the number does not come from the clause above, and cannot be tied to it.")
        raise Unsafe("No stray restart or list causes this. It would take a fixed start value, which is never set.")

    def forced(self, site: Site) -> list[Change]:
        """Remove a start value that causes the break. Failing that, set one."""
        clause, own = site.clause, _definition(site.clause.paragraph)
        host = self._host(site, {})
        stray = next((plan.changes for plan in self._candidates(site, host) if plan.changes), None)
        if stray and (site.previous or clause.number.prefix != (site.siblings.prefix or ())):
            return stray
        start = int(site.previous.number.ordinal) + 1 if site.previous else 1
        later = [each for each in self._overridden(clause) if each is not clause.paragraph]
        first = SetNumbering(clause.paragraph.index, own.num_id, own.level, start=start)
        return [first, *_without_starts(later, own.num_id)]

    def _candidates(self, site: Site, host: _Host | None) -> Iterator[Plan]:
        clause, label = site.clause, site.clause.paragraph.label
        assert label is not None
        if host and host.list_id != label.definition.list_id:
            yield from self._intruder_plans(site)
            yield from self._joining_plans(site, host)
        elif host and label.restarted:
            yield Plan(_DROPPED_START, self._moves(self._overridden(clause), host.num_id, host.list_id, 0))
        if label.restarted and site.previous is None:
            yield Plan(_DROPPED_START, _without_starts(self._overridden(clause), label.definition.num_id))

    def adoption(self, site: Site) -> Plan | None:
        """Make automatic the typed numbers, at or just before the site, that stand between two items of one list."""
        clauses = site.siblings.clauses
        first = after = site.position
        while first > 0 and clauses[first - 1].end and site.position - first < LEVELS:
            first -= 1
        while after < len(clauses) and clauses[after].end and after - site.position < LEVELS:
            after += 1
        if not 0 < first < after < len(clauses) or clauses[first - 1].end or clauses[after].end:
            return None
        before, next_item = _definition(clauses[first - 1].paragraph), _definition(clauses[after].paragraph)
        typed = clauses[first:after]
        is_one_list = (before.list_id, before.level) == (next_item.list_id, next_item.level)
        if not is_one_list or not all(map(self._is_plain, typed)):
            return None
        changes: list[Change] = []
        for clause in typed:
            changes.append(label_removal(clause.paragraph, (0, clause.end)))
            changes.append(SetNumbering(clause.paragraph.index, before.num_id, before.level))
        return Plan(f"Replaced the typed “{typed[0].label}” by an automatic number from the list around it.", changes)

    def _is_plain(self, clause: Clause) -> bool:
        return clause.role == "clause" and not (why_no_list_item(clause) or self._clauses.is_computed(clause))

    def _host(self, site: Site, moved: dict[int, SetNumbering]) -> _Host | None:
        """That of the sibling before; for a first child, its parent's, if the two belong on one list."""
        clause = site.clause
        model = site.previous or clause.parent
        if model is None or model.label_in_text or model.paragraph.label is None:
            return None
        definition, own = model.paragraph.label.definition, _definition(clause.paragraph)
        host = _Host(definition.num_id, definition.list_id, definition.level)
        if change := moved.get(model.paragraph.index):
            host = _Host(change.num_id, self._list_ids[change.num_id], change.level)
        if model is site.previous:
            return host
        if host.list_id == own.list_id:
            return host._replace(level=own.level)
        return host._replace(level=host.level + 1) if clause.number.prefix else None

    def _joining_plans(self, site: Site, host: _Host) -> Iterator[Plan]:
        """Move the stray siblings with their sub-clauses; failing that, all the rest of their list in this scope."""
        clause, own = site.clause, _definition(site.clause.paragraph)
        near = self._stretch(site)
        yield Plan(_REJOINED, self._moves(near, host.num_id, host.list_id, host.level - own.level))
        rest = _from(self._by_list[own.list_id], clause.paragraph.index)
        rest = [paragraph for paragraph in rest if self._clauses.tree.scope_at(paragraph.index) is clause.scope]
        if len(rest) > len(near):
            yield Plan(_REJOINED, self._moves(rest, host.num_id, host.list_id, host.level - own.level))

    def _intruder_plans(self, site: Site) -> Iterator[Plan]:
        """Where a list resumes after siblings from another, it is those that have to move."""
        clauses, own = site.siblings.clauses, _definition(site.clause.paragraph)
        first = site.position - 1
        while first > 0 and _list_of(clauses[first - 1]) == _list_of(clauses[first]):
            first -= 1
        if first > 0 and _list_of(clauses[first - 1]) == own.list_id:
            home, stray = _definition(clauses[first - 1].paragraph), _definition(clauses[first].paragraph)
            intruders = self._stretch(Site(site.siblings, first))
            yield Plan(_REJOINED, self._moves(intruders, home.num_id, home.list_id, home.level - stray.level))

    def _stretch(self, site: Site) -> list[Paragraph]:
        """The paragraphs of the site's list, from there to the end of the last sibling in a row that is on it."""
        clauses, list_id, last = site.siblings.clauses, _definition(site.clause.paragraph).list_id, site.position
        while last + 1 < len(clauses) and _list_of(clauses[last + 1]) == list_id:
            last += 1
        *_, end = clauses[last], *self._clauses.descendants(clauses[last])
        members = self._by_list[list_id]
        start = position_of(members, site.clause.paragraph.index)
        after = position_of(members, end.paragraph.index + 1)
        level = _definition(site.clause.paragraph).level
        while after < len(members) and _definition(members[after]).level > level:
            if self._clauses.tree.clause_before(members[after].index) is not end:
                break
            after += 1  # a bullet, or a level that shows no number
        return members[start:after]

    def _overridden(self, clause: Clause) -> list[Paragraph]:
        """A start override fires at the first paragraph that has it, so every later one has to give it up too."""
        members = _from(self._by_num[_definition(clause.paragraph).num_id], clause.paragraph.index)
        return [paragraph for paragraph in members if _definition(paragraph).start_override is not None]

    def _moves(self, paragraphs: list[Paragraph], num_id: int, list_id: str, shift: int) -> list[Change]:
        """No changes if a level would fall outside Word's nine."""
        changes: list[Change] = []
        for paragraph in paragraphs:
            level = _definition(paragraph).level + shift
            if not 0 <= level < LEVELS:
                return []
            peers = self._by_look.get((list_id, level, paragraph.format.style_id), [])
            earlier = position_of(peers, paragraphs[0].index)
            changes.append(SetNumbering(paragraph.index, num_id, level, peers[earlier - 1].index if earlier else None))
        return changes

    def _grouped(self, key: Callable[[Paragraph, ListLevel], Hashable]) -> dict[Hashable, list[Paragraph]]:
        return by_key((key(each, each.label.definition), each) for each in self._clauses.tree.paragraphs if each.label)

    @cached_property
    def _by_num(self) -> dict[Hashable, list[Paragraph]]:
        return self._grouped(lambda _, definition: definition.num_id)

    @cached_property
    def _by_list(self) -> dict[Hashable, list[Paragraph]]:
        return self._grouped(lambda _, definition: definition.list_id)

    @cached_property
    def _by_look(self) -> dict[Hashable, list[Paragraph]]:
        return self._grouped(lambda paragraph, level: (level.list_id, level.level, paragraph.format.style_id))

    @cached_property
    def _list_ids(self) -> dict[Hashable, str]:
        return {num_id: _definition(members[0]).list_id for num_id, members in self._by_num.items()}


def _definition(paragraph: Paragraph) -> ListLevel:
    assert paragraph.label is not None
    return paragraph.label.definition


def _without_starts(paragraphs: list[Paragraph], num_id: int) -> list[Change]:
    return [SetNumbering(each.index, num_id, _definition(each).level, without_starts=True) for each in paragraphs]


def _list_of(clause: Clause) -> str | None:
    return None if clause.end or clause.paragraph.label is None else clause.paragraph.label.definition.list_id


def _from(paragraphs: list[Paragraph], index: int) -> list[Paragraph]:
    return paragraphs[position_of(paragraphs, index) :]
