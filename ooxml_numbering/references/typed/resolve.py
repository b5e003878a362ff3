"""Find the clause that a mention cites: in the scope that it names, then the nearest, then the body."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.references.typed.clause_index import NEAREST, ClauseIndex, limbs_of, title_key
from ooxml_numbering.references.typed.mentions import Mention, Phrase, word_family

_COMPONENT = re.compile(r"[^\W_ºª]+")


@dataclass(slots=True, eq=False)
class Resolution:
    """What became of one mention that leads into this document."""

    paragraph: Paragraph
    phrase: Phrase
    mention: Mention
    place: int
    """The index of the main text's paragraph that holds the mention, or the mark of its note."""
    scopes: list[Scope]
    """Where it was looked for, in order."""
    matches: list[Clause] = field(default_factory=list)
    """The clauses that it can mean, the likeliest first. For an inline item, the clause that holds it."""
    inline: int = 0
    """How many of its limbs are inline items."""
    reached: Clause | None = None
    """With no match, the deepest clause on the way that does exist."""
    missing: Sequence[str] = ()
    """The limbs that ``reached`` lacks."""
    belongs: Literal["here", "unsure", "elsewhere"] = "here"
    """Whether it means this document."""
    reason: str = ""
    """The evidence for ``belongs``, in words."""
    holder: Resolution | None = None
    """That of the clause said to hold it: "Article IV" for "Section 2 of Article IV"."""

    @property
    def target(self) -> Clause | None:
        """The clause of this document that it leads to."""
        return self.matches[0] if self.matches and self.belongs != "elsewhere" else None

    @property
    def span(self) -> tuple[int, int]:
        """Where ``number`` stands in the paragraph's text."""
        return self.mention.start, self.mention.end

    @property
    def components(self) -> list[tuple[int, int]]:
        """Where each printed part of the number stands: the 4, the 2 and the a of 4.2(a)."""
        return [match.span() for match in _COMPONENT.finditer(self.paragraph.text, *self.span)]

    @property
    def number(self) -> str:
        """As printed."""
        return self.paragraph.text[self.mention.start : self.mention.end]

    @property
    def words(self) -> str:
        """With the keyword, unless it is a later number in a list."""
        mention, text = self.mention, self.paragraph.text
        if mention.opening == mention.start and mention.limbs:
            return mention.head + "".join(f"({limb})" for limb in mention.limbs)
        closing = mention.word if text.startswith(mention.word, mention.end) else ""  # as in 第五条
        return " ".join(text[mention.opening : mention.end].split()) + closing


class Resolver:
    def __init__(self, index: ClauseIndex) -> None:
        self._index = index
        self._tree = index.tree

    def scopes_for(self, phrase: Phrase, place: int, *, body_first: bool) -> list[Scope]:
        """Where to look, in order. Nowhere, if the phrase names a scope that this file lacks."""
        here = list(self._tree.scope_at(place).lineage())
        if phrase.scopes:
            return self._named_scopes(phrase, here)
        outer = [self._tree.scopes[0], self._index.instruments] if len(self._tree.scopes) > 1 else []
        if phrase.leads == "named":
            return list(dict.fromkeys(outer))
        return list(dict.fromkeys(outer[:1] + here + outer if body_first else here + outer))

    def _named_scopes(self, phrase: Phrase, here: list[Scope]) -> list[Scope]:
        found: list[Scope] = []
        for word, number in reversed(phrase.scopes):
            own = [scope for scope in here if scope.word == word and number.lower() in ("", scope.number.lower())]
            if found:
                found = [inner for outer in found for inner in self._index.scopes_named(word, number, outer)][:NEAREST]
            elif own:
                found = own[:1]
            elif phrase.leads == "here" and not self._index.scopes_named(word, number, None):
                found = here[-1:]  # "this Schedule", whose heading the tree does not have
            else:
                found = next(
                    filter(None, (self._index.scopes_named(word, number, outer) for outer in (*here, None))), []
                )
            if not found:
                break
        return found

    def resolve(
        self, paragraph: Paragraph, phrase: Phrase, mention: Mention, place: int, scopes: list[Scope]
    ) -> Resolution:
        """What the mention matches, or else how far it gets. If a clause said to hold it is missing, that instead."""
        around = self.around(place)
        holders: list[Clause] = []
        step = None
        for outer in reversed(phrase.within):
            step = Resolution(paragraph, phrase, outer, place, scopes, holder=step)
            self._match(step, around, holders)
            if not step.matches and not outer.is_this:
                return step
            # In "Section 3 of this Article IV" the nearest is meant, whatever the article's number.
            holders = [holder for holder in step.matches if holder in around or not outer.is_this]
        resolution = Resolution(paragraph, phrase, mention, place, scopes, holder=step)
        self._match(resolution, around, holders)
        if holders and not resolution.matches and mention.head and holders[0] not in self._index.children:
            # "The second paragraph of clause 5" may count paragraphs that have no numbers.
            resolution.matches, resolution.inline = holders[:1], len(limbs_of(resolution.number))
        if mention.title and len(resolution.matches) > 1:
            title = title_key(mention.title)
            resolution.matches.sort(key=lambda clause: self._index.heading(clause) != title)
        return resolution

    def around(self, place: int) -> list[Clause]:
        """The clauses that hold this paragraph, innermost first."""
        clause = self._tree.clause_before(place)
        return list(clause.lineage()) if clause else []

    def _match(self, resolution: Resolution, around: list[Clause], holders: list[Clause]) -> None:
        mention = resolution.mention
        if not mention.head:
            self._match_bare(resolution, around, holders)
            return
        parts = mention.head.split(".")
        # 4.2 may be a clause's own number, or that of clause 4 and then of its child 2.
        for length in range(len(parts), 0, -1):
            core, limbs = ".".join(parts[:length]), (*parts[length:], *mention.limbs)
            for scope in resolution.scopes:
                self._follow(resolution, self._starts(resolution, scope, core, around, holders), limbs)
                if resolution.matches and not (mention.title or mention.is_this):
                    break
            if resolution.matches:
                return
        if holders:
            self._follow(resolution, holders, (*parts, *mention.limbs))
        elif mention.head[-1].isalpha() and mention.head[-2:-1].isdigit():  # 6b, where 6 has an item b
            for scope in resolution.scopes:
                starts = self._starts(resolution, scope, mention.head[:-1], around, holders)
                self._follow(resolution, starts, (mention.head[-1], *mention.limbs))

    def _starts(
        self, resolution: Resolution, scope: Scope, core: str, around: list[Clause], holders: list[Clause]
    ) -> list[Clause]:
        """The clauses of a scope that a number can mean from this place, the likeliest first."""
        clauses = self._index.numbered(scope, core, holders[0].paragraph.index if holders else resolution.place)
        if holders:
            return [
                clause
                for clause in clauses
                if clause.parent and any(outer in holders for outer in clause.parent.lineage())
            ]
        # A nested (4) is "paragraph 4" only to the clause that it is in.
        clauses = [
            each for each in clauses if each.parent is None or ")" not in each.marker.brackets or each.parent in around
        ]
        if len(clauses) > 1:
            family, place = word_family(resolution.mention.word), resolution.place
            clauses.sort(
                key=lambda clause: (
                    not clause.marker.word or word_family(clause.marker.word) != family,
                    ")" in clause.marker.brackets,
                    clause.parent is not None and clause.parent not in around,
                    clause not in around and clause.paragraph.container.kind == "cell",
                    sum(1 for _ in clause.lineage()),
                    abs(clause.paragraph.index - place),
                )
            )
        return clauses

    def _match_bare(self, resolution: Resolution, around: list[Clause], holders: list[Clause]) -> None:
        """A bare "(b)" is an item of the clause that cites it, or of one that holds that clause."""
        limbs = resolution.mention.limbs
        for clause in holders or around:
            self._follow(resolution, [clause], limbs)
            if resolution.matches:
                return
        if not holders:
            for scope in resolution.scopes[:1]:
                tops = [each for each in self._index.numbered(scope, limbs[0], resolution.place) if each.parent is None]
                tops.sort(key=lambda clause: abs(clause.paragraph.index - resolution.place))
                self._follow(resolution, [top for top in tops[:1] if ")" in top.marker.brackets], limbs[1:])
            if around and not resolution.matches:
                resolution.reached, resolution.missing = around[-1], limbs

    def _follow(self, resolution: Resolution, starts: list[Clause], limbs: Sequence[str]) -> None:
        for start in starts:
            clause, left = self._index.descend(start, limbs) if limbs else (start, limbs)
            if not left or self._index.has_inline(clause, left):
                if not resolution.matches:
                    resolution.inline = len(left)
                if clause not in resolution.matches:
                    resolution.matches.append(clause)
            elif resolution.reached is None or len(left) < len(resolution.missing):
                resolution.reached, resolution.missing = clause, left
