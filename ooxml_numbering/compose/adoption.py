"""Put a fragment's clause tree on the master's list and styles, level for level."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.fields import AdoptedFields
from ooxml_numbering.compose.markup import W
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.scheme import ClauseScheme, is_main_clause
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.conversion.typed_labels import remove_label, why_not_removable
from ooxml_numbering.edit.typed_labels import is_day_of_date
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.paragraphs import clear_properties, get_property, join_next, next_paragraph

_LONGEST_TITLE = 120


@dataclass(frozen=True, slots=True)
class _Placement:
    """Where a paragraph goes in the master's list."""

    depth: int
    schedule: Scope | None
    """Each schedule in the fragment counts from 1."""
    starts_again: bool = False


class Adoption:
    """Make it, carry the fragment's other lists and styles over, and then call ``finish``."""

    def __init__(self, master: Master, scheme: ClauseScheme, fragment: TracedDocument, own: Catalog) -> None:
        self._master, self._fragment, self._tree = master, fragment, fragment.analysis.tree
        self._elements, self._main = fragment.paragraphs, fragment.document.main
        self._clauses: dict[Clause, _Placement] = {}
        self._children: dict[Clause | Scope | None, list[Clause]] = {}
        for clause in self._tree.clauses:
            if clause.role == "clause":
                self._children.setdefault(clause.parent or clause.scope.schedule, []).append(clause)
        self.scheme = scheme
        """As it is after the fragment."""
        self.left: list[Clause] = []
        """Clauses that should have been adopted and could not be. Their sub-clauses are left with them."""
        for holder, clauses in self._children.items():
            if not isinstance(holder, Clause):
                self._place_tops(clauses, holder)
        self.places = self._by_element(own)
        self.titles: dict[int, Element] = {}
        """By the index of a paragraph that held nothing but its number, the title that now has that number."""

    def strip(self) -> None:
        """Take the fragment's own numbers and styles off the paragraphs."""
        self._rewrite_fields()
        for clause in self._clauses:
            if clause.label_in_text:
                remove_label(self._fragment, clause, *_label_span(clause))
            if (title := self._title_below(clause)) is not None:
                join_next(self._fragment.element(clause.paragraph))
                self.titles[clause.paragraph.index] = title
        replaced = {self._elements[index]: title for index, title in self.titles.items()}
        self.places = {replaced.get(element, element): place for element, place in self.places.items()}
        for element in self.places:
            clear_properties(element, "pStyle", "numPr", "ind", "tabs", "outlineLvl")

    def _can_strip(self, clause: Clause) -> bool:
        if _is_run_in(clause):  # a LISTNUM field goes on counting in whatever list its paragraph has
            return clause.origin == "automatic"
        if clause.label_in_text:
            return not (is_day_of_date(clause) or why_not_removable(self._fragment, clause, *_label_span(clause)))
        return True

    def _title_below(self, clause: Clause) -> Element | None:
        """The paragraph to which a line such as "ARTICLE V" gives its number."""
        element, title = self._fragment.element(clause.paragraph), self._main.paragraph(clause.paragraph.index + 1)
        if clause.text or not (clause.marker.word or clause.label_in_text) or title is None or title.label:
            return None
        following = next_paragraph(element)
        is_title = following is self._elements[title.index] and 0 < len(title.text.strip()) <= _LONGEST_TITLE
        is_free = following not in self.places and get_property(element, "sectPr") is None
        return following if is_title and is_free else None

    def _rewrite_fields(self) -> None:
        """A clause is reformed unless it keeps a simple label of the same kind, as an (a) that becomes 2.1 does not."""
        levels = [self._master.catalog.level(entry.num_id, entry.level) for entry in self.scheme.levels]
        simple = [level.formats[-1] if level and level.pattern.count("%") == 1 else None for level in levels]
        reformed = {clause for clause, place in self._clauses.items() if simple[place.depth] != clause.number.family}
        # Where the list's top level is a heading, the full context would be "Schedule 1" and the number run together.
        full = "\\r" if self.scheme.levels[0].level else "\\w"
        has_words = any(letter.isalpha() for level in levels if level for letter in level.pattern)
        AdoptedFields(self._fragment).rewrite(self._clauses, reformed, full, has_words=has_words)

    def finish(self) -> None:
        master, schedule = self._master, None
        for element, place in self.places.items():
            if place.schedule is not schedule:
                self.scheme, schedule = self.scheme.restarted(master), place.schedule
            entry = self.scheme.levels[place.depth]
            if place.starts_again:
                like, starts = master.catalog.num(entry.num_id), {entry.level: 1}
                entry = replace(entry, num_id=master.numbering.add_num(self.scheme.abstract, like=like, starts=starts))
            self.scheme.apply(element, entry, master.catalog)

    def _place_tops(self, clauses: list[Clause], schedule: Scope | None) -> None:
        """The terms are the series with most in it. Parties, recitals and plain lists beside it keep their numbers."""
        series = _series(clauses)
        best = max(series, key=lambda each: (any(map(self._is_term, each)), sum(map(self._weight, each))))
        for each in series:
            first, has_parts = each[0], any(clause in self._children for clause in each)
            is_more = is_main_clause(first) and (has_parts or (len(each) == 1 and _kind(first) == _kind(best[0])))
            # Sub-clauses may open a fragment, and carry on the clause before it.
            for clause in each if each is best or is_more or first.number.prefix else ():
                self._place([clause], _Placement(self._depth_of_orphan(clause), schedule))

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
        for depth, entry in list(enumerate(self.scheme.levels))[least:]:
            level = self._master.catalog.level(entry.num_id, entry.level)
            if level.pattern.count("%") == 1 if level else depth > 1:
                return depth
        return least

    def _place(self, siblings: list[Clause], place: _Placement) -> None:
        self.scheme = self.scheme.deepened(self._master, place.depth)
        if place.depth >= len(self.scheme.levels) or not all(map(self._can_strip, siblings)):
            self.left += siblings
            return
        for position, clause in enumerate(siblings):
            if not _is_run_in(clause):
                self._clauses[clause] = place if position == 0 else replace(place, starts_again=False)
            series = _series(self._children.get(clause, []))
            # Lists that start again under one clause, as those of definitions do, cannot become 1.1, 1.2, 1.1.
            repeated = Counter(_kind(each[0]) for each in series if _is_first(each[0]))
            for each in series:
                is_repeated = repeated[_kind(each[0])] > 1
                depth = self._first_simple_depth(place.depth + 1) if is_repeated else place.depth + 1
                self._place(each, _Placement(depth, place.schedule, starts_again=is_repeated and _is_first(each[0])))

    def _by_element(self, own: Catalog) -> dict[Element, _Placement]:
        """A paragraph that the tree lacks, such as a deleted one, goes with the last clause of its list and level."""
        places = {self._elements[clause.paragraph.index]: place for clause, place in self._clauses.items()}
        passed_over = {self._elements[clause.paragraph.index] for clause in self._tree.clauses} - places.keys()
        passed_over |= {
            self._elements[each.index] for each in self._tree.paragraphs if each.label and not each.label.display
        }
        levels = {element: (level.list_id, level.level) for element in places if (level := own.definition_of(element))}
        by_level = {levels[element]: places[element] for element in reversed(levels)}
        ordered = {}
        schedule = next((place.schedule for place in places.values()), None)
        for element in next(iter(places)).getroottree().iter(W + "p") if places else ():
            if element in places:
                ordered[element] = places[element]
                schedule = places[element].schedule
                by_level[levels.get(element, ("", -1))] = places[element]
            elif element not in passed_over and (level := own.definition_of(element)):
                place = None if level.is_bullet else by_level.get((level.list_id, level.level))
                ordered |= {element: _Placement(place.depth, schedule)} if place else {}
        return ordered


def _is_run_in(clause: Clause) -> bool:
    """Whether it shares its parent's paragraph, as (a) does in "1.1 (a) The Supplier shall"."""
    return clause.parent is not None and clause.parent.paragraph is clause.paragraph


def _label_span(clause: Clause) -> tuple[int, int]:
    """The label with the space around it, and the dash that parts "Article 5" from its title."""
    text = clause.paragraph.text
    rest = text[clause.end :].lstrip()
    if rest[:1] in ("-", "–", "—", ":") and rest[1:2].isspace():
        rest = rest[1:].lstrip()
    return (clause.start if text[: clause.start].strip() else 0), len(text) - len(rest)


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
