"""How one document uses each keyword and each form of reference. It is learnt once, from all of them."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter

from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.references.typed.mentions import Mention, Phrase
from ooxml_numbering.references.typed.resolve import Resolution

FEW = 3
_NEAR = 250
_START = attrgetter("start")

Form = tuple[str, int, bool, bool]
"""A keyword's lemma, the periods in its number (-1 if bare), whether it has limbs, and whether it names the work."""


@dataclass(slots=True)
class Tally:
    """The distinct numbers cited in one way."""

    found: set[str] = field(default_factory=set)
    sure: set[str] = field(default_factory=set)
    """Those found that could hardly match by chance, as a plain "section 5" could."""
    outside: set[str] = field(default_factory=set)
    missed: set[str] = field(default_factory=set)
    """Those that are neither found nor said to be outside."""
    names_itself: bool = False
    """Whether one says "this clause 4" or "clause 4 above"."""

    @property
    def resolves(self) -> bool:
        """Whether those that do not say whose clause they cite can be taken for this document's."""
        found, missed, outside = len(self.found), len(self.missed), len(self.outside)
        return found > 0 and (not outside or len(self.sure) >= missed or found >= missed + outside)

    @property
    def mostly_leads_out(self) -> bool:
        """Those that name a statute prove nothing against the rest, if the rest plainly resolve."""
        if len(self.sure) > 1 and len(self.found) >= FEW * len(self.missed - self.outside):
            return False
        return len(self.outside) >= FEW and len(self.outside) + len(self.missed) > 2 * len(self.sure) + 1

    @property
    def mostly_fails(self) -> bool:
        return len(self.missed) > max(FEW, len(self.found))


class Usage:
    def __init__(self) -> None:
        self.keywords: defaultdict[str, Tally] = defaultdict(Tally)
        """By lemma."""
        self.forms: defaultdict[Form, Tally] = defaultdict(Tally)
        self.outside: dict[Paragraph, list[Mention]] = {}
        """By paragraph, the references to other works."""

    def outside_near(self, cited: Resolution) -> list[Mention]:
        """The references to other works within a sentence or two of this one."""
        mentions, start = self.outside.get(cited.paragraph, []), cited.mention.start
        first, last = (bisect_left(mentions, edge, key=_START) for edge in (start - _NEAR, start + _NEAR))
        return mentions[first:last]

    def add_field(self, phrase: Phrase, mention: Mention) -> None:
        """A number in a field leads here by its bookmark."""
        self._add_found(phrase, mention, is_sure=True)

    def add(self, cited: Resolution) -> None:
        phrase, mention = cited.phrase, cited.mention
        outermost = mention.outermost
        tally = self.keywords[outermost.lemma]
        tally.names_itself |= outermost.is_this or bool(phrase.direction)
        if not cited.scopes:
            tally.outside.add(outermost.head)
            self.outside.setdefault(cited.paragraph, []).append(outermost)
        elif cited.matches:
            # A statute's "section 4(2)" can find paragraph 4 by chance, but hardly its (2).
            is_exact = not cited.inline and bool(mention.limbs or mention.holder)
            self._add_found(phrase, mention, is_sure=is_exact or "." in mention.head or phrase.says_where)
        elif not mention.tentative:
            tally.missed.add(outermost.head)
            self.forms[form_of(phrase, mention)].missed.add(_key(mention))

    def _add_found(self, phrase: Phrase, mention: Mention, *, is_sure: bool) -> None:
        outermost = mention.outermost
        tally = self.keywords[outermost.lemma]
        tally.found.add(outermost.head)
        if is_sure:
            tally.sure.add(outermost.head)
        self.forms[form_of(phrase, mention)].found.add(_key(mention))


def form_of(phrase: Phrase, mention: Mention) -> Form:
    return mention.lemma, mention.head.count(".") if mention.head else -1, bool(mention.limbs), phrase.leads == "named"


def _key(mention: Mention) -> str:
    return " ".join(part for each in mention.lineage() for part in (each.head, *each.limbs))
