"""Which repairs can change a paragraph's number."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import itemgetter

from ooxml_numbering.edit.harms import Harm
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.trial_findings import Key
from ooxml_numbering.edit.version import Place
from ooxml_numbering.model.clauses import Clause, Scope, Siblings
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.write.changes import Plan

_Entry = tuple[int, Key]
"""A repair, after the index of its paragraph."""


class Reach:
    """A repair reaches the paragraphs that it touches, and those that stand after it in its list or under them."""

    def __init__(self, clauses: Clauses, plans: Mapping[Key, Plan]) -> None:
        self._clauses = clauses
        self._touching = {(change.part, change.index): key for key, plan in plans.items() for change in plan.changes}
        self._touching |= {(key[1], key[2]): key for key in plans}
        self._all = sorted(((key[2], key) for key in plans), key=itemgetter(0))
        self._by_group: dict[Siblings | Scope, list[_Entry]] = defaultdict(list)
        for index, key in self._all:
            if key[1] == MAIN_PART:
                self._by_group[clauses.tree.scope_at(index)].append((index, key))
                if site := clauses.at(index):
                    self._by_group[site.siblings].append((index, key))

    def nearest(self, place: Place) -> Key | None:
        """The likeliest cause of a new number. A repair may touch a paragraph only to keep it on its list."""
        reaching = self._in_lists(place)
        if not reaching and place in self._touching:
            return self._touching[place]
        found = (entries[count - 1] for entries, count in reaching or self._before(place) if count)
        return max(found, key=itemgetter(0), default=(0, None))[1]

    def causes(self, place: Place) -> list[Key]:
        """The repair that touches a paragraph, and the last two before it in each list above it."""
        found = [key for entries, count in self._in_lists(place) for _, key in entries[max(0, count - 2) : count]]
        return [*found, *([self._touching[place]] if place in self._touching else [])]

    def blame(self, harms: Iterable[Harm]) -> dict[Key, Harm]:
        """Each repair that may cause one of the harms, with the first such harm."""
        blamed: dict[Key, Harm] = {}
        done: dict[int, int] = defaultdict(int)  # how far each list of entries has been blamed
        for harm in harms:
            for place in harm.places:
                if place in self._touching:
                    blamed.setdefault(self._touching[place], harm)
                    continue
                for entries, count in self._before(place):
                    for _, key in entries[done[id(entries)] : count]:
                        blamed.setdefault(key, harm)
                    done[id(entries)] = max(done[id(entries)], count)
        return blamed

    def _before(self, place: Place) -> list[tuple[list[_Entry], int]]:
        """Lists of repairs, each with how many of them reach the place. Failing its lists, its scope is taken."""
        clause = self._clause_before(place)
        in_scope = [self._clauses.tree.scope_at(place[1])] if clause else []
        return self._in_lists(place) or self._up_to(place, in_scope) or [(self._all, len(self._all))]

    def _in_lists(self, place: Place) -> list[tuple[list[_Entry], int]]:
        clause = self._clause_before(place)
        sites = map(self._clauses.site_of, clause.lineage() if clause else ())
        return self._up_to(place, [site.siblings for site in sites if site])

    def _up_to(self, place: Place, groups: Iterable[Siblings | Scope]) -> list[tuple[list[_Entry], int]]:
        lists = (self._by_group.get(group, []) for group in groups)
        return [(entries, count) for entries in lists if (count := bisect_right(entries, place[1], key=itemgetter(0)))]

    def _clause_before(self, place: Place) -> Clause | None:
        return self._clauses.tree.clause_before(place[1]) if place[0] == MAIN_PART else None
