"""Schedules, parts and enclosed instruments, and how their headings nest."""

from __future__ import annotations

from bisect import bisect_right

from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, ClauseTree, Scope, Siblings
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.likeness import follows, is_first
from ooxml_numbering.structure.tree.candidates import UNNUMBERED

_NAME_LENGTH = 40


class Scopes:
    """Opens and resumes the scopes of a tree."""

    def __init__(self, tree: ClauseTree, candidates: list[Clause], surroundings: Surroundings) -> None:
        self._tree = tree
        self._surroundings = surroundings
        self._part_words = surroundings.vocabulary["part"]
        self.current = tree.scopes[0]
        self._headings: dict[Scope, Clause] = {}
        self._siblings: dict[tuple[Scope | None, str], Siblings] = {}
        self.counted: set[Scope] = set()  # those that follow a namesake with clauses of its own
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
        set_apart = self._surroundings.stands_out(heading.paragraph)
        return scope.kind == "part" or heading.origin == "automatic" or set_apart or scope in self.counted

    def _parent_for(self, heading: Clause, is_part: bool) -> Scope | None:
        chain = list(self.current.lineage())
        if namesake := next((scope for scope in chain if scope.word == heading.marker.word), None):
            return namesake.parent
        if is_part:
            return self.current
        # An annex lies in a schedule that is to go on, or that is the whole file.
        whole_file = None if self._tree.scopes[0].clauses else self._tree.scopes[1:2]
        for scope in chain:
            is_whole_file = scope.kind == "schedule" and whole_file == [scope]
            if scope in self._headings and (is_whole_file or self._goes_on(scope, heading)):
                return scope
        return None

    def _goes_on(self, scope: Scope, heading: Clause) -> bool:
        """Whether the scope's next sibling is still to come, so that this heading lies inside it."""
        namesakes = self._by_word[scope.word]
        position = bisect_right(namesakes, heading.paragraph.index, key=BY_PARAGRAPH)
        own = self._headings[scope].number
        if position < len(namesakes):
            return any(follows(own, number) for number in namesakes[position].marker.readings)
        return scope.kind == "schedule" and any(
            other.word == heading.marker.word and other.parent and other.parent.word == scope.word
            for other in self._tree.scopes[-50:]
        )

    def _count(self, heading: Clause, parent: Scope | None) -> None:
        """Add the heading to the list of its namesakes, or start one."""
        key = parent, heading.marker.word
        siblings = self._siblings.get(key)
        last = siblings.clauses[-1].number if siblings else UNNUMBERED
        readings = heading.marker.readings
        similar = [number for number in readings if (number.family, number.prefix) == (last.family, last.prefix)]
        heading.number = similar[0] if similar else readings[0]
        is_counted = siblings is not None and heading.origin == "automatic" == siblings.clauses[-1].origin
        afresh = is_first(heading.number) and not is_counted and not is_first(last)
        # An annex named after the clause that calls for it (Annex 7.4.2) implies no sequence.
        if siblings and similar and not heading.number.prefix and (follows(last, heading.number) or not afresh):
            siblings.clauses.append(heading)
            siblings.regular = siblings.regular and follows(last, heading.number)
            if follows(last, heading.number) and siblings.clauses[-2].scope.clauses:
                self.counted.add(heading.scope)
        else:
            self._siblings[key] = Siblings([heading], may_open_late=True)
            self._tree.sibling_lists.append(self._siblings[key])
