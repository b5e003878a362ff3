"""Find the clause that a mention cites: in the scope that it names, then the nearest, then the body."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.decisions import Decision, Outcome
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.references.typed.clause_index import NEAREST, ClauseIndex, limbs_of, title_key
from ooxml_numbering.references.typed.mentions import Mention, Phrase, Rank

Belongs = Literal["here", "unsure", "elsewhere"]

_BELONGS: Final[dict[Outcome, Belongs]] = {"error": "here", "info": "unsure", "silent": "elsewhere"}
COMPONENT = re.compile(r"[^\W_ºª]+(?:[ ºª-]+[^\W_ºª]+)*")
"""One level of a citation: 4, a, 2º-A, 8 bis."""


@dataclass(slots=True, eq=False)
class Resolution:
    """What became of one mention."""

    paragraph: Paragraph
    phrase: Phrase
    mention: Mention
    place: int
    """The index of the main text's paragraph that holds the mention, or the mark of its note."""
    scopes: list[Scope]
    """Where it was looked for, in order."""
    judge: Callable[[Resolution], Decision] = field(repr=False)
    """Asked only when the answer is needed: most references are sound, and never judged."""
    holder: Resolution | None = None
    """That of the clause said to hold it: "Article IV" for "Section 2 of Article IV"."""
    matches: list[Clause] = field(default_factory=list)
    """The clauses that it can mean, the likeliest first. For an inline item, the clause that holds it."""
    inline: int = 0
    """How many of its limbs are inline items, or paragraphs that are counted and have no label."""
    reached: Clause | None = None
    """With no match, the deepest clause on the way that does exist."""
    missing: Sequence[str] = ()
    """The limbs that ``reached`` lacks."""
    _decision: Decision | None = None

    @property
    def decision(self) -> Decision:
        """Whether it means this document, with the evidence."""
        if self._decision is None:
            self._decision = self.judge(self)
        return self._decision

    @property
    def belongs(self) -> Belongs:
        return _BELONGS[self.decision.outcome]

    @property
    def reason(self) -> str:
        """The chief evidence for ``belongs``, as the middle of a sentence."""
        decision = self.decision
        reasons = decision.reasons_for if decision.outcome == "error" else decision.reasons_against
        return reasons[0] if reasons else "little shows whose clause it cites"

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
        return [match.span() for match in COMPONENT.finditer(self.paragraph.text, *self.span)]

    @property
    def number(self) -> str:
        """As printed."""
        return self.paragraph.text[self.mention.start : self.mention.end]

    @property
    def words(self) -> str:
        """With the keyword, unless it is a later number in a list, and with a holder that stands before it."""
        mention = self.mention
        if (mention.opening, mention.closing) == self.span and mention.limbs:
            return mention.head + "".join(f"({limb})" for limb in mention.limbs)
        opening = min(each.opening for each in mention.lineage()) if mention.joined == "first" else mention.opening
        return " ".join(self.paragraph.text[opening : mention.closing].split())


class Resolver:
    def __init__(self, index: ClauseIndex) -> None:
        self._index = index
        self._tree = index.tree

    def scopes_for(self, phrase: Phrase, place: int, *, body_first: bool) -> list[Scope]:
        """Where to look, in order. Nowhere, if the phrase names a scope that this file lacks."""
        if len(self._tree.scopes) == 1 and not phrase.scopes:
            return self._tree.scopes
        here = list(self._tree.scope_at(place).lineage())
        if phrase.scopes:
            # Two instruments in one file can each have a Schedule 1.
            own, main_terms = self._index.main_terms(place), self._index.main_terms
            named = self._named_scopes(phrase, here)
            return sorted(named, key=lambda each: bool(each.heading and main_terms(each.heading.index) is not own))
        outer = [self._index.main_terms(place), self._index.instruments]
        if phrase.leads == "named":
            return list(dict.fromkeys(outer))
        return list(dict.fromkeys(outer[:1] + here + outer if body_first else here + outer))

    def _named_scopes(self, phrase: Phrase, here: list[Scope]) -> list[Scope]:
        index = self._index
        found: list[Scope] = []
        for lemma, number in reversed(phrase.scopes):
            own = [scope for scope in here if index.is_named(scope, lemma, number)]
            if found:
                found = [inner for outer in found for inner in index.scopes_named(lemma, number, outer)][:NEAREST]
            elif own:  # in "this Schedule", the part that holds the words comes first
                found = here[: here.index(own[0]) + 1] if len(phrase.scopes) == 1 else own[:1]
            elif phrase.leads == "here" and not index.scopes_named(lemma, number, None):
                # "this Schedule", whose heading the tree does not have. Here too, the part at hand comes first.
                in_part = len(phrase.scopes) == 1 and all(scope.kind == "part" for scope in here[:-1])
                found = here if in_part else here[-1:]
            else:
                found = next(filter(None, (index.scopes_named(lemma, number, outer) for outer in (*here, None))), [])
            if not found:
                break
        return found

    def resolve(self, cited: Resolution) -> Resolution:
        """Fill in what it matches, or else how far it gets. If a clause said to hold it is missing, give that."""
        mention, around = cited.mention, self._tree.around(cited.place)
        holders: list[Clause] = []
        if outer := mention.holder:
            holder = self.resolve(
                Resolution(cited.paragraph, cited.phrase, outer, cited.place, cited.scopes, cited.judge)
            )
            if not holder.matches and not holder.mention.is_this:
                return holder
            # In "Section 3 of this Article IV" the nearest is meant, whatever the article's number.
            cited.holder, holders = holder, [each for each in holder.matches if each in around or not outer.is_this]
        if mention.is_relative:
            self._match_relative(cited, around, holders)
        if mention.head and not cited.matches:
            self._match(cited, around, holders)
        if not cited.matches and not mention.limbs and (holders or mention.is_relative):
            self._count(cited, holders or around[-1:])
        if not cited.matches and cited.holder and not self._index.markers.vocabulary.spaced:
            self._pass_over(cited, cited.holder)
        if mention.title and len(cited.matches) > 1:
            title = title_key(mention.title)
            cited.matches.sort(key=lambda clause: all(self._index.heading(each) != title for each in clause.lineage()))
        return cited

    def _match(self, cited: Resolution, around: list[Clause], holders: list[Clause]) -> None:
        mention = cited.mention
        parts = mention.head.split(".")
        # 4.2 may be a clause's own number, or that of clause 4 and then of its child 2.
        for length in range(len(parts), 0, -1):
            core, limbs = ".".join(parts[:length]), (*parts[length:], *mention.limbs)
            for scope in cited.scopes:
                self._follow(cited, self._starts(cited, scope, core, around, holders), limbs)
                if cited.matches and not (mention.title or mention.is_this):
                    break
            if cited.matches:
                return
        if holders:
            self._follow(cited, holders, (*parts, *mention.limbs))
        elif mention.head[-1].isalpha() and mention.head[-2:-1].isdigit():  # 6b, where 6 has an item b
            for scope in cited.scopes:
                starts = self._starts(cited, scope, mention.head[:-1], around, holders)
                self._follow(cited, starts, (mention.head[-1], *mention.limbs))

    def _starts(
        self, cited: Resolution, scope: Scope, core: str, around: list[Clause], holders: list[Clause]
    ) -> list[Clause]:
        """The clauses of a scope that a number can mean from this place, the likeliest first."""
        clauses = self._index.numbered(scope, core, holders[0].paragraph.index if holders else cited.place)
        if holders:
            return [each for each in clauses if each.parent and any(up in holders for up in each.parent.lineage())]
        lemma, place, word_of = cited.mention.lemma, cited.place, self._index.word_of
        if cited.mention.is_relative:  # "Absatz 2" is not § 2, nor a paragraph of some other clause
            return [each for each in clauses if each.parent is None and word_of(each) in ("", lemma)]
        if cited.mention.rank is Rank.ARTICLE and "." not in core and lemma in self._index.label_words:
            clauses = [each for each in clauses if word_of(each) or each.parent is None]
        # A nested (4) is "paragraph 4" only to the clause that it is in.
        clauses = [
            each for each in clauses if each.parent is None or ")" not in each.marker.brackets or each.parent in around
        ]
        if len(clauses) > 1:
            family, is_this, direction = self._index.read(core)[0].family, cited.mention.is_this, cited.phrase.direction
            # Two wordings of one clause stand side by side, and the first is meant.
            wordings = {(each.parent or each, each.marker.core): each.paragraph.index for each in reversed(clauses)}
            clauses.sort(
                key=lambda clause: (
                    is_this and clause not in around,
                    word_of(clause) != lemma,
                    direction == ("above" if clause.paragraph.index > place else "below") and clause not in around,
                    ")" in clause.marker.brackets,
                    clause.number.family != family,
                    clause.parent is not None and clause.parent not in around,
                    clause not in around and clause.paragraph.container.kind == "cell",
                    _is_local(clause),
                    -sum(1 for _ in clause.lineage()),
                    abs(wordings[clause.parent or clause, clause.marker.core] - place),
                )
            )
        return clauses

    def _match_relative(self, cited: Resolution, around: list[Clause], holders: list[Clause]) -> None:
        """A bare "(b)" or "Absatz 2" is in its holder, or else in a clause that holds the words."""
        head, limbs = cited.mention.head, cited.mention.limbs
        limbs = (head, *limbs) if head else limbs
        # Paragraphs are counted from the outside, and items from the nearest list.
        for clause in holders or (around[::-1] if head else around):
            self._follow(cited, [clause], limbs)
            if cited.matches and not holders:  # an article that is printed in two versions has two of each
                return
        if not holders and not head:
            for scope in cited.scopes[:1]:
                tops = [each for each in self._index.numbered(scope, limbs[0], cited.place) if each.parent is None]
                tops.sort(key=lambda clause: abs(clause.paragraph.index - cited.place))
                self._follow(cited, [top for top in tops[:1] if ")" in top.marker.brackets], limbs[1:])
            if around and not cited.matches:
                cited.reached, cited.missing = around[-1], limbs

    def _pass_over(self, cited: Resolution, holder: Resolution) -> None:
        """The 款 of 第一款第三项 often has no label. Its number then found item (一), beside the one meant."""
        taken = holder.matches[0] if holder.matches and holder.mention.rank is Rank.SUBDIVISION else None
        if taken and taken.parent and taken not in self._index.children and cited.mention.head:
            self._follow(cited, [taken.parent], (cited.mention.head, *cited.mention.limbs))
            if cited.matches:
                holder.matches, holder.inline = [taken.parent], 1

    def _count(self, cited: Resolution, holders: list[Clause]) -> None:
        """ "Paragraph 2 of Article 5" may count paragraphs that have no numbers."""
        numbers = self._index.read(cited.mention.head)
        for holder in holders if numbers else ():
            if numbers[0].ordinal <= self._index.paragraphs_in(holder):
                cited.matches, cited.inline = [holder], len(limbs_of(cited.mention.head))
                return

    def _follow(self, cited: Resolution, starts: list[Clause], limbs: Sequence[str]) -> None:
        near = cited.place if cited.mention.is_relative and not cited.holder else 0
        for start in starts:
            clause, left = self._index.descend(start, limbs, near)
            if not left or self._index.has_inline(clause, left):
                if not cited.matches:
                    cited.inline = len(left)
                if clause not in cited.matches:
                    cited.matches.append(clause)
            elif cited.reached is None or len(left) < len(cited.missing):
                cited.reached, cited.missing = clause, left


def _is_local(clause: Clause) -> bool:
    """Whether it is in a list under a clause with the same kind of number, which is then the likelier meaning."""
    parent = clause.parent
    return parent is not None and not clause.number.prefix and parent.number.family == clause.number.family
