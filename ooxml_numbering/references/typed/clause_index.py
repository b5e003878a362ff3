"""Look clauses up by number and by heading. Each index is built on first use."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from ooxml_numbering.language.scripts import AMPERSAND_WORDS
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, ClauseTree, Scope
from ooxml_numbering.model.document import Paragraph, Part, position_of
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.numbers.cores import read_core
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.headings import heading_of, opening_of
from ooxml_numbering.structure.inline.items import inline_items

NEAREST = 12
"""Of the clauses that share a number, this many on either side of a reference are considered."""

_HEADING_LENGTH = 120
_LONG = 20  # clauses
_NOT_WORDS = re.compile(r"[\W_]+")

_NumberKey = tuple[float, tuple[float, ...]]


def title_key(title: str) -> str:
    """A heading without its case, its punctuation and the words for which an ampersand can stand."""
    return " ".join([word for word in limbs_of(title) if word not in AMPERSAND_WORDS])


def limbs_of(citation: str) -> tuple[str, ...]:
    """``3.2(a)`` gives 3, 2 and a."""
    return tuple(_NOT_WORDS.sub(" ", citation.lower()).split())


class ClauseIndex:
    """The clauses of one tree. A scope stands for itself and the scopes within it."""

    def __init__(self, part: Part, tree: ClauseTree, markers: MarkerGrammar) -> None:
        self.tree = tree
        self.part = part
        self._lemma = markers.vocabulary.lemma
        self.markers = markers
        self._numbers: dict[Scope, dict[_NumberKey, list[Clause]]] = {}
        self._titles: dict[Scope, dict[str, list[Clause]]] = {}
        self._inline: dict[Clause, set[tuple[str, ...]]] = {}
        self._counts: dict[Clause, int] = {}
        self._by_limb: dict[Clause, dict[str, list[Clause]]] = {}
        self._headings: dict[Clause, str] = {}

    # Scopes

    @cached_property
    def _members(self) -> dict[Scope, list[Scope]]:
        members: dict[Scope, list[Scope]] = {}
        for scope in self.tree.scopes:
            for outer in scope.lineage():
                members.setdefault(outer, []).append(scope)
        return members

    @cached_property
    def instruments(self) -> Scope:
        """Stands for every scope outside the schedules: the body, and any cover page or further document."""
        body, whole = self.tree.scopes[0], Scope("body")
        members = [scope for scope in self.tree.scopes if not scope.schedule]
        if members == self._members[body]:
            return body
        self._members[whole] = members
        return whole

    def main_terms(self, place: int) -> Scope:
        """The body, or the last instrument of some length that opens before this place, where the file has several."""
        return next((scope for start, scope in self._long_instruments if start <= place), self.tree.scopes[0])

    @cached_property
    def _long_instruments(self) -> list[tuple[int, Scope]]:
        further = (scope for scope in reversed(self.tree.scopes) if scope.kind == "instrument" and not scope.schedule)
        return [(each.clauses[0].paragraph.index, each) for each in further if len(each.clauses) >= _LONG]

    @cached_property
    def _named(self) -> dict[tuple[Scope | None, str, str], list[Scope]]:
        named: dict[tuple[Scope | None, str, str], list[Scope]] = {}
        for scope in self.tree.scopes:
            for outer in (None, *scope.lineage()):
                named.setdefault((outer, self._lemma(scope.word), self.key(scope.number)), []).append(scope)
        return named

    def scopes_named(self, lemma: str, number: str, within: Scope | None) -> list[Scope]:
        return self._named.get((within, lemma, self.key(number)), [])[:NEAREST]

    def is_named(self, scope: Scope, lemma: str, number: str) -> bool:
        """With no number, as in "this Schedule", the word is enough."""
        return self._lemma(scope.word) == lemma and self.key(number) in ("", self.key(scope.number))

    def clauses_in(self, scope: Scope) -> list[Clause]:
        members = self._members[scope]
        if len(members) == 1:
            return members[0].clauses
        return sorted((clause for member in members for clause in member.clauses), key=BY_PARAGRAPH)

    def has_clauses(self, scope: Scope) -> bool:
        return bool(self._by_number(scope))

    # Numbers

    def read(self, core: str) -> tuple[Number, ...]:
        return read_core(core, self.markers.vocabulary) if core else ()

    def key(self, limb: str) -> str:
        """01, 1, 1º, ① and 一 are the same limb."""
        if limb.isascii() and len(limb) < 4:
            return limb.lower().lstrip("0")
        number = next(iter(self.read(limb)), None)
        is_figure = number and not number.prefix and (limb[0].isnumeric() or "Text" in number.family)
        return f"{number.ordinal:g}" if number and is_figure else limb.lower()

    def word_of(self, clause: Clause) -> str:
        """The lemma of the word in the clause's label, if it has one."""
        return clause.marker.word and self._lemma(clause.marker.word)

    @cached_property
    def label_words(self) -> set[str]:
        """The lemmas of the words that stand in labels."""
        words = {clause.marker.word for clause in self.tree.clauses if clause.role == "clause"}
        return {self._lemma(word) for word in words if word}

    @cached_property
    def _numbers_used(self) -> set[Number]:
        return {clause.number for clause in self.tree.clauses}

    @cached_property
    def _leading_numbers(self) -> dict[str, set[int]]:
        """Those of all the clauses, under the empty word, and those of the clauses that have each label word."""
        leading = {"": {int(number.components[0]) for number in self._numbers_used}}
        for clause in self.tree.clauses:
            if clause.marker.word:
                leading.setdefault(self.word_of(clause), set()).add(int(clause.number.components[0]))
        return leading

    @cached_property
    def _shapes(self) -> set[tuple[bool, int]]:
        return set(map(_shape, self._numbers_used))

    @cached_property
    def has_numbers_in_words(self) -> bool:
        return any("Text" in number.family for number in self._numbers_used)

    def has_shape(self, number: Number) -> bool:
        """Whether some label has as many components, and is as much a letter or a figure."""
        return _shape(number) in self._shapes

    def has_numbers_near(self, number: Number, lemma: str, reach: int) -> bool:
        first, used = int(number.components[0]), self._leading_numbers.get(lemma) or self._leading_numbers[""]
        return first <= reach or not used.isdisjoint(range(first - reach, first + reach))

    def _by_number(self, scope: Scope) -> dict[_NumberKey, list[Clause]]:
        by_number = self._numbers.get(scope)
        if by_number is None:
            by_number = self._numbers[scope] = {}
            for clause in self.clauses_in(scope):
                by_number.setdefault(clause.number[1:], []).append(clause)
        return by_number

    def numbered(self, scope: Scope, core: str, near: int) -> list[Clause]:
        """The clauses whose own number is this one. Where there are many, the first few and those near a place."""
        by_number = self._by_number(scope)
        found = []
        for reading in self.read(core):
            same = by_number.get(reading[1:], [])
            if len(same) > 3 * NEAREST:
                middle = max(2 * NEAREST, bisect_left(same, near, key=BY_PARAGRAPH))
                same = same[:NEAREST] + same[middle - NEAREST : middle + NEAREST] + self._outermost(scope, reading[1:])
            found += [clause for clause in same if _reads_as(clause, reading.family, core)]
        return found

    def _outermost(self, scope: Scope, key: _NumberKey) -> list[Clause]:
        return self._top_level.get((scope, key), [])[:NEAREST]

    @cached_property
    def _top_level(self) -> dict[tuple[Scope, _NumberKey], list[Clause]]:
        top: dict[tuple[Scope, _NumberKey], list[Clause]] = {}
        for clause in self.tree.clauses:
            if clause.parent is None or clause.marker.word:
                for scope in clause.scope.lineage():
                    top.setdefault((scope, clause.number[1:]), []).append(clause)
        return top

    @cached_property
    def children(self) -> dict[Clause, list[Clause]]:
        children: dict[Clause, list[Clause]] = {}
        for clause in self.tree.clauses:
            if clause.parent is not None:
                children.setdefault(clause.parent, []).append(clause)
        return children

    def neighbours(self, clause: Clause) -> list[Clause]:
        """The two clauses on either side that are as deep in the same scope. For a schedule, those of its series."""
        if clause.role == "heading":
            return [each for each in self._rows[clause][0][: 2 * NEAREST] if each is not clause]
        row, position = self._rows[clause]
        return row[max(0, position - 2) : position] + row[position + 1 : position + 3]

    @cached_property
    def _rows(self) -> dict[Clause, tuple[list[Clause], int]]:
        rows: dict[tuple[Scope | None, int | str], list[Clause]] = {}
        for clause in self.tree.clauses:
            scope, depth = clause.scope, sum(1 for _ in clause.lineage())
            rows.setdefault((scope.parent, scope.word) if clause.role == "heading" else (scope, depth), []).append(
                clause
            )
        return {clause: (row, position) for row in rows.values() for position, clause in enumerate(row)}

    def child(self, clause: Clause, limb: str, near: int = 0) -> Clause | None:
        """The child whose number is, or ends in, this one. A table of definitions has many an (a): give the nearest."""
        by_limb = self._by_limb.get(clause)
        if by_limb is None:
            by_limb = self._by_limb[clause] = {}
            for child in self.children.get(clause, ()):
                by_limb.setdefault(self.key(child.marker.core.rpartition(".")[2]), []).append(child)
        same = by_limb.get(self.key(limb), [])
        after = bisect_left(same, near, key=BY_PARAGRAPH)
        return min(same[max(0, after - 1) : after + 1], key=lambda each: abs(each.paragraph.index - near), default=None)

    def descend(self, clause: Clause, limbs: Sequence[str], near: int = 0) -> tuple[Clause, Sequence[str]]:
        """The deepest clause reached along these limbs, and the limbs left over."""
        while limbs and (child := self.child(clause, limbs[0], near)):
            clause, limbs = child, limbs[1:]
        return clause, limbs

    # What a clause holds

    @cached_property
    def _positions(self) -> dict[Clause, int]:
        return {clause: position for position, clause in enumerate(self.tree.clauses)}

    def _paragraphs(self, clause: Clause, last: Clause) -> list[Paragraph]:
        """From the clause's own paragraph up to the clause that follows ``last``."""
        paragraphs, following = self.part.paragraphs, self.following(last)
        start = position_of(paragraphs, clause.paragraph.index)
        if following is None:
            return paragraphs[start:]
        return paragraphs[start : max(start + 1, position_of(paragraphs, following.paragraph.index))]

    def has_inline(self, clause: Clause, limbs: Sequence[str]) -> bool:
        """Whether the clause's own words hold an inline item with these limbs."""
        if clause not in self._inline:
            self._inline[clause] = {
                path
                for paragraph in self._paragraphs(clause, clause)
                for path in self.inline_paths(
                    paragraph.text[clause.end :] if paragraph is clause.paragraph else paragraph.text
                )
            }
        return tuple(limb.lower() for limb in limbs) in self._inline[clause]

    def inline_paths(self, text: str) -> set[tuple[str, ...]]:
        return {limbs_of(item.citation) for item in inline_items(text, self.markers)} if ")" in text else set()

    def paragraphs_in(self, clause: Clause) -> int:
        """How many paragraphs a reader could count in the clause, leaving out those of its children."""
        if clause not in self._counts:
            container = clause.paragraph.container
            self._counts[clause] = sum(
                sum(bool(line.strip()) for line in paragraph.text.split("\n"))
                for paragraph in self.paragraphs_under(clause)
                if paragraph is clause.paragraph
                or (paragraph.container.kind == container.kind and not self.tree.clause_at(paragraph.index))
            )
        return self._counts[clause]

    def paragraphs_under(self, clause: Clause) -> list[Paragraph]:
        """Its own, and those of all the clauses below it."""
        last = clause
        while children := self.children.get(last):
            last = children[-1]
        return self._paragraphs(clause, last)

    def following(self, clause: Clause) -> Clause | None:
        """The next clause in reading order."""
        position = self._positions[clause] + 1
        return self.tree.clauses[position] if position < len(self.tree.clauses) else None

    # Headings

    def heading(self, clause: Clause) -> str:
        """The key of the clause's opening words, if they are short enough for a heading."""
        if clause not in self._headings:
            words = opening_of(clause, self.tree, self.markers.vocabulary).words
            self._headings[clause] = title_key(words) if len(words) <= _HEADING_LENGTH else ""
        return self._headings[clause]

    def printed_heading(self, clause: Clause) -> str:
        """Empty unless the words are set as a heading."""
        return heading_of(clause, self.tree, self.markers.vocabulary)

    def is_heading(self, title: str) -> bool:
        """Whether any clause has this title."""
        return any(self.headed(scope, title_key(title)) for scope in self.tree.scopes)

    def headed(self, scope: Scope, title: str) -> list[Clause]:
        if scope not in self._titles:
            titles = self._titles[scope] = {}
            for clause in self.clauses_in(scope):
                titles.setdefault(self.heading(clause), []).append(clause)
        return self._titles[scope].get(title, [])[:NEAREST] if title else []


def _shape(number: Number) -> tuple[bool, int]:
    return "Letter" in number.family, len(number.prefix)


def _reads_as(clause: Clause, family: str, core: str) -> bool:
    """Article IV may be cited as Article 4, but a nested (iv) or (d) may not."""
    if clause.number.prefix and clause.marker.core[0].isdigit() != core[0].isdigit():
        return False
    own = clause.number.family
    if own == family:
        return True
    return "Letter" not in own + family and (clause.parent is None or bool(clause.marker.word))
