"""Look clauses up by number and by heading. Each index is built on first use."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache

from ooxml_numbering.language.scripts import AMPERSAND_WORDS
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, ClauseTree, Scope
from ooxml_numbering.model.document import Paragraph, Part, position_of
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.numbers.cores import read_core
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.headings import heading_of, opening_of
from ooxml_numbering.references.lookups import by_key, remembered
from ooxml_numbering.structure.inline.items import inline_items

NEAREST = 12
"""Of the clauses that share a number, this many on either side of a reference are considered."""

_HEADING_LENGTH = 120
_LONG = 20  # clauses
_NOT_WORDS = re.compile(r"[\W_]+")

_NumberKey = tuple[float, tuple[float, ...]]


@lru_cache(maxsize=4096)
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

    # Scopes

    @cached_property
    def _members(self) -> dict[Scope, list[Scope]]:
        return by_key((outer, scope) for scope in self.tree.scopes for outer in scope.lineage())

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
        names = {scope: (self._lemma(scope.word), self.key(scope.number)) for scope in self.tree.scopes}
        return by_key(((outer, *name), scope) for scope, name in names.items() for outer in (None, *scope.lineage()))

    def scopes_named(self, lemma: str, number: str, within: Scope | None) -> list[Scope]:
        return self._named.get((within, lemma, self.key(number)), [])[:NEAREST]

    def is_named(self, scope: Scope, lemma: str, number: str) -> bool:
        """With no number, as in "this Schedule", the word is enough."""
        return self._lemma(scope.word) == lemma and self.key(number) in ("", self.key(scope.number))

    def clauses_in(self, scope: Scope) -> list[Clause]:
        return sorted([clause for member in self._members[scope] for clause in member.clauses], key=BY_PARAGRAPH)

    def has_clauses(self, scope: Scope) -> bool:
        return any(member.clauses for member in self._members[scope])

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
    def _leading_numbers(self) -> set[tuple[str, int]]:
        """That of each clause, with the empty word and with its label's."""
        labels = {(each.marker.word, each.number) for each in self.tree.clauses}
        return {(key, int(each.components[0])) for word, each in labels for key in ("", word and self._lemma(word))}

    @cached_property
    def _shapes(self) -> set[tuple[bool, int]]:
        return set(map(_shape, {clause.number for clause in self.tree.clauses}))

    def has_shape(self, number: Number) -> bool:
        """Whether some label has as many components, and is as much a letter or a figure."""
        return _shape(number) in self._shapes

    def has_numbers_near(self, number: Number, lemma: str, reach: int) -> bool:
        first, word = int(number.components[0]), lemma if lemma in self.label_words else ""
        return first <= reach or any(
            (word, near) in self._leading_numbers for near in range(first - reach, first + reach)
        )

    @remembered
    def _by_number(self, scope: Scope, only_outermost: bool) -> dict[_NumberKey, list[Clause]]:
        clauses = [each for each in self.clauses_in(scope) if not (only_outermost and each.parent) or each.marker.word]
        return by_key([(clause.number[1:], clause) for clause in clauses])

    def numbered(self, scope: Scope, core: str, near: int) -> list[Clause]:
        """The clauses whose own number is this one. Where there are many, the first few and those near a place."""
        found = []
        for reading in self.read(core):
            same = self._by_number(scope, False).get(reading[1:], [])
            if len(same) > 3 * NEAREST:
                middle = max(2 * NEAREST, bisect_left(same, near, key=BY_PARAGRAPH))
                outermost = self._by_number(scope, True).get(reading[1:], [])
                same = same[:NEAREST] + same[middle - NEAREST : middle + NEAREST] + outermost[:NEAREST]
            found += [clause for clause in same if _reads_as(clause, reading.family, core)]
        return found

    @cached_property
    def children(self) -> dict[Clause, list[Clause]]:
        return by_key((clause.parent, clause) for clause in self.tree.clauses if clause.parent)

    def neighbours(self, clause: Clause) -> list[Clause]:
        """The two clauses on either side that are as deep in the same scope. For a schedule, those of its series."""
        row = self._rows[_row_of(clause)]
        at, reach = (
            bisect_left(row, clause.paragraph.index, key=BY_PARAGRAPH),
            NEAREST if clause.role == "heading" else 2,
        )
        return [each for each in row[max(0, at - reach) : at + reach + 1] if each is not clause]

    @cached_property
    def _rows(self) -> dict[object, list[Clause]]:
        return by_key((_row_of(clause), clause) for clause in self.tree.clauses)

    @remembered
    def _by_limb(self, clause: Clause) -> dict[str, list[Clause]]:
        return by_key((self.key(each.marker.core.rpartition(".")[2]), each) for each in self.children.get(clause, ()))

    def child(self, clause: Clause, limb: str, near: int = 0) -> Clause | None:
        """The child whose number is, or ends in, this one. A table of definitions has many an (a): give the nearest."""
        same = self._by_limb(clause).get(self.key(limb), [])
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
        paragraphs, after = self.part.paragraphs, self._positions[last] + 1
        start, *ends = (
            position_of(paragraphs, each.paragraph.index) for each in (clause, *self.tree.clauses[after : after + 1])
        )
        return paragraphs[start : max(start + 1, *ends) if ends else None]

    def has_inline(self, clause: Clause, limbs: Sequence[str]) -> bool:
        """Whether the clause's own words hold an inline item with these limbs."""
        return tuple(limb.lower() for limb in limbs) in self._inline(clause)

    @remembered
    def _inline(self, clause: Clause) -> set[tuple[str, ...]]:
        own, *below = (each.text for each in self._paragraphs(clause, clause))
        texts = (text for text in (own[clause.end :], *below) if ")" in text)
        return {limbs_of(item.citation) for text in texts for item in inline_items(text, self.markers)}

    @remembered
    def paragraphs_in(self, clause: Clause) -> int:
        """How many paragraphs a reader could count in the clause, leaving out those of its children."""
        own, *below = self.paragraphs_under(clause)
        plain = (
            each for each in below if each.container.kind == own.container.kind and not self.tree.clause_at(each.index)
        )
        return sum(bool(line.strip()) for each in (own, *plain) for line in each.text.split("\n"))

    def paragraphs_under(self, clause: Clause) -> list[Paragraph]:
        """Its own, and those of all the clauses below it."""
        last = clause
        while children := self.children.get(last):
            last = children[-1]
        return self._paragraphs(clause, last)

    # Headings

    @remembered
    def heading(self, clause: Clause) -> str:
        """The key of the clause's opening words, if they are short enough for a heading."""
        words = opening_of(clause, self.tree, self.markers.vocabulary).words
        return title_key(words) if len(words) <= _HEADING_LENGTH else ""

    @remembered
    def printed_heading(self, clause: Clause) -> str:
        """Empty unless the words are set as a heading."""
        return heading_of(clause, self.tree, self.markers.vocabulary)

    def is_heading(self, title: str) -> bool:
        return any(self.headed(scope, title_key(title)) for scope in self.tree.scopes)

    def headed(self, scope: Scope, title: str) -> list[Clause]:
        return self._by_heading(scope).get(title, [])[:NEAREST] if title else []

    @remembered
    def _by_heading(self, scope: Scope) -> dict[str, list[Clause]]:
        return by_key((self.heading(clause), clause) for clause in self.clauses_in(scope))


def _row_of(clause: Clause) -> object:
    depth, outer = 0, clause.parent
    while outer:
        depth, outer = depth + 1, outer.parent
    return (clause.scope.parent, clause.scope.word) if clause.role == "heading" else (clause.scope, depth)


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
