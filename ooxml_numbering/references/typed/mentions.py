"""What the words of a typed reference say, before anything is looked up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

Leads = Literal["", "here", "named", "outside"]
AboveOrBelow = Literal["", "above", "below"]
Follows = Literal["", "source", "title"]


class Rank(IntEnum):
    """How fine a unit a keyword names. It orders "§ 5 Abs. 2" and "khoản 2 Điều 5" alike."""

    ARTICLE = 0
    CLAUSE = 1
    SUBDIVISION = 2
    """This and the finer ones are counted within the clause around them."""
    ITEM = 3
    SENTENCE = 4
    """It has no label to look for."""


@dataclass(slots=True, eq=False)
class Mention:
    """One cited number. A list of clauses gives one for each."""

    word: str
    """As printed: ``Sections``."""
    lemma: str
    """What the forms of the word share: ``section``."""
    rank: Rank
    opening: int
    """Where its words start. A later number in a list has no keyword of its own."""
    start: int
    end: int
    """With ``start``, the span of the number."""
    closing: int
    """Where its words end: after the number, or after a keyword that follows it."""
    stop: int
    """Where its title ends, if it has one."""
    head: str
    """``4.2`` of 4.2(a)(i); empty for a bare "(a)"."""
    limbs: tuple[str, ...] = ()
    title: str = ""
    """The words in brackets after the number."""
    is_this: bool = False
    tentative: bool = False
    """Whether it may be no reference at all, as the 30 in "clause 5, 30 days" is not."""
    joined: Literal["first", "list", "range"] = "first"
    """How it follows the mention before it. ``range`` marks the end of a range that the one before opens."""
    holder: Mention | None = None
    """The clause named as holding it: "Article IV" in "Section 2 of Article IV"."""

    def lineage(self) -> Iterator[Mention]:
        """This mention, then its holder, and so on outwards."""
        mention: Mention | None = self
        while mention is not None:
            yield mention
            mention = mention.holder

    @property
    def outermost(self) -> Mention:
        return self.holder.outermost if self.holder else self

    @property
    def is_relative(self) -> bool:
        """Whether its number counts within some clause, as "(b)" and "Absatz 2" do."""
        return not self.head or (self.rank >= Rank.SUBDIVISION and "." not in self.head)


@dataclass(slots=True, eq=False)
class Phrase:
    """Mentions that share the words saying where they lead."""

    mentions: list[Mention]
    """The finest of each: their holders are not listed."""
    start: int
    end: int
    scopes: tuple[tuple[str, str], ...] = ()
    """The lemma and number of each scope named, innermost first. "This Schedule" has no number."""
    scope_starts: tuple[int, ...] = ()
    """Where each of them stands in the text."""
    leads: Leads = ""
    """``here`` for "of this Agreement", and ``named`` for "of the Agreement", which may be this one."""
    work: str = ""
    """The name of what it is said to be part of, as printed: ``Core Terms``."""
    direction: AboveOrBelow = ""
    follows: Follows = ""
    """Whether it comes straight after what may be the number of another work, or its title."""
    source_name: str = ""
    """The name of that work, where it is one word that may be this document's own: "the Agreement"."""
    is_condition: bool = False
    """Whether something is made "subject to" it."""

    @property
    def says_where(self) -> bool:
        return bool(self.leads or self.direction or self.mentions[0].is_this)

    def lead_as(self, other: Phrase) -> None:
        """Lead where the phrase does that it carries on, unless its own words say otherwise."""
        if not (self.leads or self.scopes):
            self.leads, self.work = other.leads, other.work
            self.scopes, self.scope_starts = other.scopes, other.scope_starts

    def name_scope(self, lemma: str, number: str, start: int) -> None:
        self.scopes += ((lemma, number),)
        self.scope_starts += (start,)


def direction_of(lists: frozenset[str]) -> AboveOrBelow:
    """Which way a word of these lists points."""
    return "above" if "reference_above" in lists else "below" if "reference_below" in lists else ""
