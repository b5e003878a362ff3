"""The clause tree: automatic and typed numbers together, in their scopes."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple

from ooxml_numbering.model.decisions import Decision, Question
from ooxml_numbering.model.document import Look, Paragraph
from ooxml_numbering.model.labels import Label
from ooxml_numbering.model.numbers import Marker, Number

Shape = tuple[str, str, str, int]
"""What siblings have in common: label word, family of numerals, brackets and number of leading components."""

BY_PARAGRAPH = attrgetter("paragraph.index")
_FIRST = itemgetter(0)


@dataclass(slots=True, eq=False)
class Scope:
    """A stretch of the document within which a number has to be unique."""

    kind: Literal["body", "schedule", "part", "instrument"]
    """An ``instrument`` is a further document in the file, such as a form of notice, with no schedule heading."""
    name: str = ""
    """As printed: ``Schedule 2``, ``Part B``. Empty for the body."""
    word: str = ""
    """The heading's keyword in lower case: ``schedule``, ``annex``, ``part``."""
    number: str = ""
    """As printed: ``2``, ``B``. Empty when the heading has none."""
    parent: Scope | None = None
    """``None`` for the body and for the outermost schedules."""
    heading: Paragraph | None = None
    clauses: list[Clause] = field(default_factory=list, repr=False)
    """Every clause directly in this scope, at any depth, in reading order."""

    @property
    def path(self) -> str:
        """The names from the outermost scope in: ``Schedule 2, Part B``."""
        outer = self.parent.path if self.parent else ""
        return f"{outer}, {self.name}" if outer and self.name else outer or self.name

    @property
    def schedule(self) -> Scope | None:
        """The innermost schedule that it is, or lies in."""
        return next((each for each in self.lineage() if each.kind == "schedule"), None)

    def lineage(self) -> Iterator[Scope]:
        """This scope, then the one that holds it, and so on outwards."""
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent


@dataclass(slots=True, eq=False)
class Clause:
    """A numbered or lettered paragraph. Its identity is its place, because labels repeat."""

    paragraph: Paragraph
    marker: Marker
    number: Number
    """The reading of the marker that its neighbours support."""
    origin: Literal["automatic", "typed"]
    start: int
    """Where the label starts in the paragraph's text; 0 for a label from Word's lists."""
    end: int
    """Where the label ends in the paragraph's text; 0 for a label from Word's lists."""
    scope: Scope = field(repr=False)
    parent: Clause | None = field(default=None, repr=False)
    role: Literal["clause", "heading", "implied"] = "clause"
    """A ``heading`` opens its scope, as "Schedule 2" does. It is no parent, and is not among the scope's clauses.

    An ``implied`` clause is a parent that is never printed, such as 2.3 above a lone 2.3.1. It stands only in a list,
    and has its first child's paragraph.
    """
    stands_alone: bool = False
    """Whether its number is unique without its parent's, as in a series that runs on under group headings."""
    inside: bool = False
    """Whether it opens further on in its paragraph, after a line break or a sentence."""
    stop: int | None = None
    """Where its words end, if such a clause comes after it in the paragraph."""

    @property
    def label(self) -> str:
        return self.marker.text

    @property
    def label_in_text(self) -> bool:
        """Whether the label is part of the paragraph's text: typed, or the result of a field."""
        return self.end > 0 or self.role == "implied"

    @property
    def list_label(self) -> Label | None:
        """The label from Word's lists, if that is where the number comes from."""
        return None if self.end or self.role == "implied" else self.paragraph.label

    @property
    def span(self) -> tuple[int, int] | None:
        """Where the label stands in the paragraph's text, if it does."""
        return (self.start, self.end) if self.label_in_text else None

    @property
    def text(self) -> str:
        """The paragraph's words after the label."""
        return self.paragraph.text[self.end : self.stop].strip()

    @property
    def citation(self) -> str:
        """The full number with no word and no final period: ``3.2(a)``."""
        return self.cite(self.marker.core)

    def cite(self, core: str) -> str:
        """The citation that this clause would have if its own number were ``core``."""
        marker, parent = self.marker, self.parent
        if self.role == "heading":
            head, _, tail = " ".join(marker.text.split()).rpartition(marker.core)
            return (head + core + tail).strip(" .:-–—")
        bracketed = marker.brackets in ("()", ")")
        if parent is None or self.number.prefix or self.stands_alone or (marker.word and not parent.marker.word):
            return f"({core})" if bracketed else core
        outer = parent.citation
        # Only B.2 and IV.3 are joined by a period: 3.1 would read as another clause than item 1. under clause 3.
        joins = marker.brackets == ".1" or (
            not bracketed and (outer[-1:].isupper() or marker.word) and not core.islower()
        )
        return f"{outer}.{core}" if joins else f"{outer}({core})"

    def lineage(self) -> Iterator[Clause]:
        """This clause, then its parent, and so on outwards."""
        clause: Clause | None = self
        while clause is not None:
            yield clause
            clause = clause.parent


@dataclass(slots=True, eq=False)
class Siblings:
    """Clauses that a reader expects to count up in order: a list, whether Word counts it or it is typed."""

    clauses: list[Clause]
    regular: bool = True
    """Whether it opens at its first value and goes up by one, so that there is nothing to judge."""
    may_open_late: bool = False
    has_implied: bool = False
    prefix: tuple[float, ...] | None = None
    """What each number's leading components should be; ``None`` where the numbers have none."""
    carries_on: Siblings | None = None
    """An earlier list, under another parent or in another scope, that this one goes on from."""
    restarts_after: Clause | None = None
    """The last clause of an earlier list, where the reason for starting again is weak."""


class Site(NamedTuple):
    """A clause among its siblings."""

    siblings: Siblings
    position: int

    @property
    def clause(self) -> Clause:
        return self.siblings.clauses[self.position]

    @property
    def previous(self) -> Clause | None:
        return self.siblings.clauses[self.position - 1] if self.position else None

    @property
    def following(self) -> Clause | None:
        return self.siblings.clauses[self.position + 1] if self.position + 1 < len(self.siblings.clauses) else None


class Profile(NamedTuple):
    """What is usual in one document, learnt once."""

    look: Callable[[Paragraph], Look] = lambda paragraph: Look()
    """The weight and size of a paragraph's type. They are slow to read, so ask only where a finding hangs on them."""
    openings: Mapping[Shape, int] = {}
    """How many lists of each shape open at their first value."""
    schedules_restarting: int = 0
    schedules_running_on: int = 0


@dataclass(slots=True, eq=False)
class ClauseTree:
    """The clauses of the main text, leaving out text boxes, contents pages and quotations."""

    paragraphs: list[Paragraph] = field(default_factory=list, repr=False)
    """All those of the story, numbered or not."""
    text_boxes: list[Paragraph] = field(default_factory=list, repr=False)
    """The paragraphs that float beside the story, and take no part in it."""
    clauses: list[Clause] = field(default_factory=list)
    """In reading order. A paragraph has several when a first child is run in with its parent, or after line breaks."""
    scopes: list[Scope] = field(default_factory=list)
    """In reading order; the first is the body."""
    sibling_lists: list[Siblings] = field(default_factory=list)
    contents: set[int] = field(default_factory=set)
    """The indices of paragraphs on a contents page, whether it is a field or typed."""
    quoted: dict[int, Decision] = field(default_factory=dict)
    """By index, the evidence for each paragraph that lies in a block quotation."""
    scope_changes: list[tuple[int, Scope]] = field(default_factory=list)
    """Each paragraph index at which a scope opens or resumes."""
    translations: list[tuple[Clause, Clause]] = field(default_factory=list)
    """In a document in two languages, each clause with the one that stands beside or below it."""
    profile: Profile = field(default_factory=Profile, repr=False)
    decisions: dict[tuple[Clause, Question], Decision] = field(default_factory=dict, repr=False)
    """Every judgement made, also about numbers that were found to be no labels."""

    def record(self, clause: Clause, decision: Decision) -> Decision:
        self.decisions[clause, decision.question] = decision
        return decision

    def clause_before(self, index: int) -> Clause | None:
        """The last clause that starts in or before this paragraph, in the same scope."""
        position = bisect_right(self.clauses, index, key=BY_PARAGRAPH)
        clause = self.clauses[position - 1] if position else None
        return clause if clause is not None and clause.scope is self.scope_at(index) else None

    def around(self, index: int) -> list[Clause]:
        """The clauses that hold this paragraph, innermost first."""
        clause = self.clause_before(index)
        return list(clause.lineage()) if clause else []

    def clause_at(self, index: int) -> Clause | None:
        """The clause whose label opens this paragraph."""
        position = bisect_left(self.clauses, index, key=BY_PARAGRAPH)
        found = position < len(self.clauses) and self.clauses[position].paragraph.index == index
        return self.clauses[position] if found and not self.clauses[position].inside else None

    def clauses_in(self, index: int) -> list[Clause]:
        """All those whose labels stand in this paragraph."""
        first = bisect_left(self.clauses, index, key=BY_PARAGRAPH)
        return self.clauses[first : bisect_right(self.clauses, index, first, key=BY_PARAGRAPH)]

    def sites(self) -> dict[Clause, Site]:
        """Each clause among its siblings. It is built at each call, so keep it."""
        return {
            clause: Site(siblings, position)
            for siblings in self.sibling_lists
            for position, clause in enumerate(siblings.clauses)
        }

    def scope_at(self, index: int) -> Scope:
        position = bisect_right(self.scope_changes, index, key=_FIRST)
        return self.scope_changes[position - 1][1] if position else self.scopes[0]
