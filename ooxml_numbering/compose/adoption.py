"""Put a fragment's clause tree on the master's list and styles, level for level."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.house import House, Tier, add_num_like, is_main_clause
from ooxml_numbering.compose.live import W
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.typed_labels import TypedLabels
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.paragraphs import clear_properties


@dataclass(frozen=True, slots=True)
class _Seat:
    """Where a paragraph goes in the master's list."""

    depth: int
    schedule: Scope | None
    """Each schedule in the fragment counts from 1."""
    starts_again: bool = False


class Adoption:
    """Make it, carry the fragment's other lists and styles over, and then call ``finish``."""

    def __init__(
        self, master: Master, house: House, analysis: Analysis, traces: dict[str, Trace], own: Catalog
    ) -> None:
        self._master, self._tree = master, analysis.tree
        self._elements = traces[analysis.document.main.name].paragraphs
        self._labels = TypedLabels(analysis, traces)
        self._clauses: dict[Clause, _Seat] = {}
        self._children: dict[Clause | Scope | None, list[Clause]] = {}
        for clause in self._tree.clauses:
            if clause.role == "clause":
                self._children.setdefault(clause.parent or clause.scope.schedule, []).append(clause)
        self.house = house
        """As it is after the fragment."""
        self.left: list[Clause] = []
        """Clauses that should have been adopted and could not be. Their sub-clauses are left with them."""
        for holder, clauses in self._children.items():
            if not isinstance(holder, Clause):
                self._seat_tops(clauses, holder)
        self.seats = self._by_element(own)
        self.replaced: dict[Element, Element] = {}
        """For a paragraph that held nothing but its number, the title that now has that number."""

    def strip(self) -> None:
        """Take the fragment's own numbers and styles off the paragraphs."""
        for clause in self._clauses:
            element = self._elements[clause.paragraph.index]
            self._labels.strip(clause)
            if (title := self._labels.join_title(clause, self.seats)) is not None:
                self.replaced[element] = title
        self.seats = {self.replaced.get(element, element): seat for element, seat in self.seats.items()}
        for element in self.seats:
            clear_properties(element, "pStyle", "numPr", "ind", "tabs", "outlineLvl")

    def reformed(self) -> set[Clause]:
        """The clauses that do not keep a simple label of the same kind, as an (a) that becomes 2.1 does not."""

        def stays(clause: Clause, tier: Tier) -> bool:
            level = self._master.catalog.level(tier.num_id, tier.level)
            return level is not None and level.pattern.count("%") == 1 and level.formats[-1] == clause.number.family

        return {clause for clause, seat in self._clauses.items() if not stays(clause, self.house.tiers[seat.depth])}

    def finish(self) -> None:
        master, schedule = self._master, None
        for element, seat in self.seats.items():
            if seat.schedule is not schedule:
                self.house, schedule = self.house.restarted(master), seat.schedule
            tier = self.house.tiers[seat.depth]
            if seat.starts_again:
                tier = replace(
                    tier, num_id=add_num_like(master, self.house.abstract, tier.num_id, restarting=tier.level)
                )
            self.house.dress(element, tier, master.catalog)

    def _seat_tops(self, clauses: list[Clause], schedule: Scope | None) -> None:
        """The terms are the series with most in it. Parties, recitals and plain lists beside it keep their numbers."""
        series = _series(clauses)
        best = max(series, key=lambda each: (any(map(self._is_term, each)), sum(map(self._weight, each))))
        for each in series:
            first, has_parts = each[0], any(clause in self._children for clause in each)
            is_more = is_main_clause(first) and (has_parts or (len(each) == 1 and _kind(first) == _kind(best[0])))
            # Sub-clauses may open a fragment, and carry on the clause before it.
            for clause in each if each is best or is_more or first.number.prefix else ():
                self._seat([clause], _Seat(self._depth_of_orphan(clause), schedule))

    def _is_term(self, clause: Clause) -> bool:
        return is_main_clause(clause) or clause in self._children

    def _weight(self, clause: Clause) -> int:
        return 1 + sum(map(self._weight, self._children.get(clause, ())))

    def _depth_of_orphan(self, clause: Clause) -> int:
        if clause.number.prefix or is_main_clause(clause):
            return len(clause.number.prefix)
        if clause.number.family not in ("lowerLetter", "lowerRoman"):
            return 0
        return self._first_simple_depth(1) + (clause.number.family == "lowerRoman")

    def _first_simple_depth(self, least: int) -> int:
        """The first depth from this one on whose label leaves out its parent's number, as (a) does."""
        for depth, tier in list(enumerate(self.house.tiers))[least:]:
            level = self._master.catalog.level(tier.num_id, tier.level)
            if level.pattern.count("%") == 1 if level else depth > 1:
                return depth
        return least

    def _seat(self, siblings: list[Clause], seat: _Seat) -> None:
        self.house = self.house.deepened(self._master, seat.depth)
        if seat.depth >= len(self.house.tiers) or not all(map(self._labels.can_strip, siblings)):
            self.left += siblings
            return
        for position, clause in enumerate(siblings):
            if not self._labels.is_run_in(clause):
                self._clauses[clause] = seat if position == 0 else replace(seat, starts_again=False)
            series = _series(self._children.get(clause, []))
            # Lists that start again under one clause, as those of definitions do, cannot become 1.1, 1.2, 1.1.
            repeated = Counter(_kind(each[0]) for each in series if _is_first(each[0]))
            for each in series:
                is_repeated = repeated[_kind(each[0])] > 1
                depth = self._first_simple_depth(seat.depth + 1) if is_repeated else seat.depth + 1
                self._seat(each, _Seat(depth, seat.schedule, starts_again=is_repeated and _is_first(each[0])))

    def _by_element(self, own: Catalog) -> dict[Element, _Seat]:
        """A paragraph that the tree lacks, such as a deleted one, goes with the last clause of its list and level."""
        seats = {self._elements[clause.paragraph.index]: seat for clause, seat in self._clauses.items()}
        passed_over = {self._elements[clause.paragraph.index] for clause in self._tree.clauses} - seats.keys()
        passed_over |= {
            self._elements[each.index] for each in self._tree.paragraphs if each.label and not each.label.display
        }
        levels = {element: (level.list_id, level.level) for element in seats if (level := own.definition_of(element))}
        by_level = {levels[element]: seats[element] for element in reversed(levels)}
        ordered = {}
        schedule = next((seat.schedule for seat in seats.values()), None)
        for element in next(iter(seats)).getroottree().iter(W + "p") if seats else ():
            if element in seats:
                ordered[element] = seats[element]
                schedule = seats[element].schedule
                by_level[levels.get(element, ("", -1))] = seats[element]
            elif element not in passed_over and (level := own.definition_of(element)):
                seat = None if level.is_bullet else by_level.get((level.list_id, level.level))
                ordered |= {element: _Seat(seat.depth, schedule)} if seat else {}
        return ordered


def _kind(clause: Clause) -> object:
    return clause.number.family, len(clause.number.prefix), clause.marker.word, clause.marker.brackets == "()"


def _is_first(clause: Clause) -> bool:
    return clause.number.ordinal == 1 and not clause.number.prefix


def _series(siblings: list[Clause]) -> list[list[Clause]]:
    """Siblings by their kind, parted where a simple number goes back to the first."""
    series: list[list[Clause]] = []
    latest: dict[object, list[Clause]] = {}
    for clause in siblings:
        if _is_first(clause) or _kind(clause) not in latest:
            series.append([])
            latest[_kind(clause)] = series[-1]
        latest[_kind(clause)].append(clause)
    return series
