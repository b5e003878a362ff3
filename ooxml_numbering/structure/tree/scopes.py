"""Schedules, parts and enclosed instruments, and how their headings nest."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.model.clauses import Clause, ClauseTree, Run, Scope
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.shapes import PLAIN, follows, is_first, rank_of
from ooxml_numbering.structure.tree.candidates import UNNUMBERED

_NAME_LENGTH = 40
_LARGEST_LEAP = 4


def without_false_headings(candidates: list[Clause], surroundings: Surroundings) -> list[Clause]:
    """Drop lines that only list the schedules, and those that name a part of some other text."""
    words = surroundings.vocabulary
    headings = [clause for clause in candidates if clause.role == "heading"]
    false: set[Clause] = set()
    for earlier, later in pairwise(headings):
        starts_again = any(map(is_first, later.marker.readings)) and not follows(
            earlier.number, later.marker.readings[-1]
        )
        is_reserved = earlier not in false and words.finder("reserved").search(earlier.text)
        if earlier.marker.word != later.marker.word or starts_again or is_reserved:
            continue
        if _in_one_list(earlier, later, surroundings):
            false |= {earlier, later}
    false.update(heading for heading in headings if fold(heading.text.strip("()[]（） -–—:")) in words["continued"])
    false.update(_repeated_on_next_page(candidates) if len(headings) > 1 else ())
    if candidates[0].role == "heading" and _names_whole_file(candidates[0]):
        false.add(candidates[0])
    reached: dict[str, float] = {}
    for heading in headings:
        word, value = heading.marker.word, min(number.ordinal for number in heading.marker.readings)
        is_plain = heading.origin == "typed" and not surroundings.stands_out(heading.paragraph)
        if word in words["part"] and is_plain and value > reached.get(word, 0) + _LARGEST_LEAP:
            false.add(heading)
        else:
            reached[word] = max(number.ordinal for number in heading.marker.readings)
    if len(headings) > 1:
        _demote_inner_parts(candidates, words["part"])
    return [clause for clause in candidates if clause not in false] if false else candidates


def _demote_inner_parts(candidates: list[Clause], part_words: frozenset[str]) -> None:
    """Parts that start again straight under each section are its sub-clauses, and open no scope."""
    holders: dict[str, list[bool]] = {}
    for above, heading in pairwise(candidates):
        if heading.role == "heading" and heading.marker.word in part_words and is_first(heading.number):
            is_section = above.role == "clause" and rank_of(above) <= PLAIN and prose.reads_as_title(above.text)
            holders.setdefault(heading.marker.word, []).append(
                is_section or (above.role == "clause" and not above.text)
            )
    for word, under_section in holders.items():
        if sum(under_section) > max(1, len(under_section) // 2):
            for clause in candidates:
                if clause.marker.word == word:
                    clause.role = "clause"


def _repeated_on_next_page(candidates: list[Clause]) -> Iterator[Clause]:
    """Typed headings that repeat the last one word for word, and under which the numbers run on."""
    last = None
    for heading, following in pairwise(candidates):
        if heading.role == "heading":
            words = heading.paragraph.text.split()
            runs_on = following.role == "clause" and not any(map(is_first, following.marker.readings))
            if heading.origin == "typed" and words == last and runs_on:
                yield heading
            last = words


def _names_whole_file(heading: Clause) -> bool:
    """Whether a first heading is a filing number (Exhibit 10.1) or the title (Data Processing Addendum)."""
    if heading.number is UNNUMBERED:
        return len(heading.marker.text.split()) > 1
    return bool(heading.number.prefix) and heading.marker.core[0].isdigit() and not heading.text


def _in_one_list(earlier: Clause, later: Clause, surroundings: Surroundings) -> bool:
    if "automatic" in (earlier.origin, later.origin) and earlier.paragraph.container.kind != "cell":
        return False
    between = surroundings.between(earlier, later)
    if len(between) > 8 or any(map(prose.turns_page, [*between, earlier.paragraph, later.paragraph])):
        return False
    if earlier.paragraph.container.kind == "cell":
        return later.paragraph.container.table == earlier.paragraph.container.table and not earlier.paragraph.label
    return all(map(prose.is_blank, between)) and not (surroundings.stands_out(earlier.paragraph) and not earlier.text)


class Scopes:
    """Opens and resumes the scopes of a tree."""

    def __init__(self, tree: ClauseTree, candidates: list[Clause], surroundings: Surroundings) -> None:
        self._tree = tree
        self._surroundings = surroundings
        self._part_words = surroundings.vocabulary["part"]
        self.current = tree.scopes[0]
        self._headings: dict[Scope, Clause] = {}
        self._runs: dict[tuple[Scope | None, str], Run] = {}
        self._in_sequence: set[Clause] = set()  # headings that follow a namesake with clauses of its own
        self._by_word: dict[str, list[Clause]] = {}
        for clause in candidates:
            if clause.role == "heading":
                self._by_word.setdefault(clause.marker.word, []).append(clause)

    def open_heading(self, heading: Clause) -> None:
        marker = heading.marker
        is_part = marker.word in self._part_words
        parent = self._parent_for(heading, is_part)
        name = " ".join(marker.text.split()).strip(" .:-–—")
        scope = Scope("part" if is_part else "schedule", name, marker.word, marker.core, parent, heading.paragraph)
        heading.scope = scope
        self._headings[scope] = heading
        self._tree.scopes.append(scope)
        self.resume(scope, heading.paragraph)
        if heading.number is not UNNUMBERED:
            self._tree.clauses.append(heading)
            self._count(heading, parent)

    def open_instrument(self, title: Paragraph) -> None:
        parent = self.current.parent if self.current.kind == "instrument" else self.current
        name = excerpt(title.text.strip("[] \n\t"), _NAME_LENGTH)
        scope = Scope("instrument", name, parent=parent if parent and parent.kind != "body" else None, heading=title)
        self._tree.scopes.append(scope)
        self.resume(scope, title)

    def resume(self, scope: Scope, paragraph: Paragraph) -> None:
        if scope is not self.current:
            self.current = scope
            changes = self._tree.scope_changes
            changes.append((max(paragraph.index, changes[-1][0]) if changes else paragraph.index, scope))

    def is_firm(self, scope: Scope) -> bool:
        """Whether a scope's heading is surely one, and not a line that only names a schedule."""
        heading = self._headings.get(scope)
        if heading is None:
            return False
        position = self._surroundings.position(heading.paragraph)
        nearby = self._surroundings.paragraphs[max(0, position - 2) : position + 1]
        set_apart = self._surroundings.stands_out(heading.paragraph) or any(map(prose.turns_page, nearby))
        return scope.kind == "part" or heading.origin == "automatic" or set_apart or self.is_in_sequence(scope)

    def is_in_sequence(self, scope: Scope) -> bool:
        return self._headings.get(scope) in self._in_sequence

    def _parent_for(self, heading: Clause, is_part: bool) -> Scope | None:
        chain = list(self.current.lineage())
        for scope in chain:
            if scope.word == heading.marker.word and not self._opens_below(heading, scope, chain):
                return scope.parent
        for scope in chain:
            if scope.kind == "body":
                return scope if is_part else None
            if is_part and scope.kind != "part":
                return scope
            if scope in self._headings and (self._goes_on(scope, heading) or self._holds(scope, is_part)):
                return scope
        return self._tree.scopes[0] if is_part else None

    def _opens_below(self, heading: Clause, namesake: Scope, chain: list[Scope]) -> bool:
        """Whether a Part 1 belongs to an annex that itself lies in a part."""
        inner = chain[: chain.index(namesake)]
        return (
            namesake.kind == "part"
            and any(scope.kind == "schedule" for scope in inner)
            and any(map(is_first, heading.marker.readings))
        )

    def _holds(self, scope: Scope, is_part: bool) -> bool:
        """A chapter lies in the part above it, and an annex in the schedule that the whole file is."""
        return is_part or (
            scope.kind == "schedule" and scope is self._tree.scopes[1] and not self._tree.scopes[0].clauses
        )

    def _goes_on(self, scope: Scope, heading: Clause) -> bool:
        """Whether the scope's next sibling is still to come, so that this heading lies inside it."""
        namesakes = self._by_word[scope.word]
        position = bisect_right(namesakes, heading.paragraph.index, key=lambda clause: clause.paragraph.index)
        own = self._headings[scope].number
        if position < len(namesakes):
            return any(follows(own, number) for number in namesakes[position].marker.readings)
        return scope.kind == "schedule" and any(
            other.word == heading.marker.word and other.parent and other.parent.word == scope.word
            for other in self._tree.scopes[-50:]
        )

    def _count(self, heading: Clause, parent: Scope | None) -> None:
        """Add the heading to the run of its namesakes, or start one."""
        key = parent, heading.marker.word
        run = self._runs.get(key)
        last = run.clauses[-1].number if run else UNNUMBERED
        readings = heading.marker.readings
        similar = [number for number in readings if (number.family, number.prefix) == (last.family, last.prefix)]
        heading.number = similar[0] if similar else readings[0]
        is_counted = run is not None and heading.origin == "automatic" == run.clauses[-1].origin
        afresh = is_first(heading.number) and not is_counted and not is_first(last)
        # An annex named after the clause that calls for it (Annex 7.4.2) implies no sequence.
        if run and similar and not heading.number.prefix and (follows(last, heading.number) or not afresh):
            run.clauses.append(heading)
            run.regular = run.regular and follows(last, heading.number)
            if follows(last, heading.number) and run.clauses[-2].scope.clauses:
                self._in_sequence.add(heading)
        else:
            self._runs[key] = Run([heading], may_open_late=True)
            self._tree.runs.append(self._runs[key])
