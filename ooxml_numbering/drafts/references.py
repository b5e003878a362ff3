"""The one record of a reference, tied to the clause that it means, and how it follows that clause through an edit."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, TypeAlias

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.signs import likeliest
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Field, Paragraph
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.references.fields.citations import Citation
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.references.typed.spelling import spell

Span: TypeAlias = tuple[int, int]
Successors: TypeAlias = Mapping[Clause, Clause]
"""By each clause that survives an edit, the same clause after it."""

USED_TWICE = "More than one clause has this number."
MAY_CITE_ANOTHER = "It may cite another document."
OUT_OF_REACH = "Its clause has left the schedule or the clause that it names, so the words have to change too."

_ABBREVIATED = "It may leave out the first part of its number."
_QUOTED_LENGTH = 50
_LONGEST_QUOTATION = 400
_QUOTED_WORDING = re.compile(r": ?[“„«\"][^”»\"]*$")
_STATUTE_NUMBER = re.compile(r"\d{3,}")
_OWN_WORDS = frozenset({"names_this_document", "title_is_a_heading", "called_this", "above_or_below"})


@dataclass(frozen=True, slots=True, eq=False)
class Reference:
    """A typed number or a field, and the clause that it means, whichever number it shows."""

    paragraph: Paragraph
    span: Span
    """Where the number stands in the paragraph's text."""
    words: str
    """With its keyword, if it is typed: ``clause 4.2``."""
    home: Analysis
    """The document that has its clause, which may be another file of the contract."""
    target: Clause | None
    """``None`` if it leads nowhere, or its clause is gone."""
    cited: Resolution | None = None
    """How a typed number was read when it last led to its clause. New numbers are spelled after it."""
    field: Field | None = None
    basis: Literal["number", "words", "draft", "inference", "choice"] = "number"
    """What ties it to its clause: just its number, a title or "this", an earlier draft, a guess, or a person."""
    doubt: str = ""
    """Why it may mean something else, as a sentence. Such a reference is never rewritten."""
    removed: str = ""
    """If its clause is gone, that clause's opening words in quotation marks."""

    @property
    def shown(self) -> str:
        return self.paragraph.text[slice(*self.span)]

    @property
    def place(self) -> tuple[str, int, int]:
        """Its part, paragraph and offset, which no other reference of the document shares."""
        return self.paragraph.part, self.paragraph.index, self.span[0]

    @property
    def extent(self) -> Span:
        """The span with the keyword."""
        if self.cited is None:
            return self.span
        mention = self.cited.mention
        return self.span[0] - (mention.start - mention.opening), self.span[1] + mention.closing - mention.end

    @property
    def number(self) -> str | None:
        """What a typed number has to read to name its clause; ``None`` where that is not sure."""
        cited, target = self.cited, self.target
        if cited is None or target is None or self.doubt:
            return None
        if cited.matches and cited.matches[0].citation == target.citation:
            return self.shown
        return target.marker.core if target.role == "heading" else spell(cited, target)

    @property
    def is_continuation(self) -> bool:
        """Whether it is the (b) of 2.3(b), and the 2.3 is a reference of its own."""
        before = self.paragraph.text[max(self.span[0] - 1, 0) : self.span[0]]
        return self.shown.startswith("(") and (before.isdigit() or before == ")")

    @property
    def is_right(self) -> bool:
        return self.number == self.shown

    @property
    def candidates(self) -> list[Clause]:
        """Its clause, and any other with the same number that it may mean."""
        if self.target is None:
            return []
        others = self.cited.matches if self.cited and self.doubt == USED_TWICE else ()
        return [self.target, *(each for each in others if each.citation == self.target.citation)]


def standing_in(by_place: Mapping[tuple[str, int, int], Reference], finding: Finding) -> list[Reference]:
    """Of some references by their places, those in the words that a finding points at."""
    places = ((finding.part, finding.paragraph_index, offset) for offset in range(*finding.span or (0, 0)))
    return [by_place[each] for each in places if each in by_place]


def quoted(clause: Clause) -> str:
    words = excerpt(clause.text.lstrip(".:"), _QUOTED_LENGTH)
    return f"“{words}”" if words else "a clause with no text"


def resolutions(analysis: Analysis, *, of_scopes: bool = True) -> dict[Paragraph, list[Resolution]]:
    """By paragraph and in order, what is typed about clauses, schedules and parts. Ask through ``derived``.

    The "Article IV" of "Section 2 of Article IV" is a reference of its own.
    """
    typed, tree = analysis.typed_references, analysis.tree
    spans: dict[Paragraph, dict[int, Resolution]] = {}
    for each in (*typed.all, *typed.beside_fields):
        cited: Resolution | None = each
        while cited is not None:
            spans.setdefault(cited.paragraph, {}).setdefault(cited.span[0], as_far_as_it_leads(cited))
            cited = cited.holder
    for each in (*typed.schedules, *typed.parts) if of_scopes and tree.scopes[1:] else ():
        headings = [tree.clause_at(scope.heading.index) for scope in each.scopes[:1] if scope.heading]
        matches = [heading for heading in headings if heading and heading.paragraph is not each.paragraph]
        spans.setdefault(each.paragraph, {}).setdefault(each.span[0], replace(each, matches=matches))
    return {paragraph: [own[start] for start in sorted(own)] for paragraph, own in spans.items()}


def resolution_at(analysis: Analysis, paragraph: Paragraph, span: Span) -> Resolution | None:
    """The typed reference whose number starts where this span does."""
    own = analysis.derived(resolutions).get(paragraph, [])
    at = bisect_left(own, span[0], key=lambda each: each.span[0])
    return own[at] if at < len(own) and own[at].span[0] == span[0] else None


def as_far_as_it_leads(cited: Resolution) -> Resolution:
    """A reference to a limb that the tree lacks still follows the clause above that limb."""
    mention = cited.mention
    if cited.matches or cited.reached is None or not mention.head or len(cited.missing) > len(mention.limbs):
        return cited
    return replace(cited, matches=[cited.reached], inline=len(cited.missing))


def typed_references(analysis: Analysis, among: Collection[Clause] = ()) -> Iterator[Reference]:
    """Each typed reference that may be to this document, tied to its clause. ``among`` keeps those to some clauses."""
    of_scopes = not among or not {each.heading for each in analysis.tree.scopes}.isdisjoint(c.paragraph for c in among)
    read = analysis.derived(resolutions) if of_scopes else resolutions(analysis, of_scopes=False)
    for cited in chain.from_iterable(read.values()):
        if (not among or any(c in among for c in cited.matches)) and cited.scopes and cited.belongs != "elsewhere":
            yield typed_reference(analysis, cited)


def typed_reference(home: Analysis, cited: Resolution) -> Reference:
    target, is_sure = likeliest(home, cited) if cited.matches else (None, True)
    if target is not None and target is not cited.matches[0]:
        cited = replace(cited, matches=[target, *cited.matches])
    if not _is_own(home, cited):
        doubt = MAY_CITE_ANOTHER
    elif not is_sure:
        doubt = USED_TWICE
    else:
        doubt = _ABBREVIATED if _may_be_abbreviated(cited) else ""
    return Reference(cited.paragraph, cited.span, cited.words, home, target, cited, doubt=doubt)


def _may_be_abbreviated(cited: Resolution) -> bool:
    """The 3 of "2.1-3" is probably 2.3."""
    if cited.mention.joined != "range" or not cited.mention.head or cited.mention not in cited.phrase.mentions:
        return False
    first = cited.phrase.mentions[cited.phrase.mentions.index(cited.mention) - 1]
    return "." in first.head and "." not in cited.mention.head and cited.span[0] - first.end == 1


def _is_own(home: Analysis, cited: Resolution) -> bool:
    """That a clause has its number is enough for a check, but "Article 50" may still cite a treaty.

    Its keyword has to be one that never leads out of the document, or one that somewhere plainly leads into it.
    Even then, a number in the hundreds is likelier to be a statute's, and quoted wording may be another document's.
    """
    facts = cited.decision.facts
    before = cited.paragraph.text[max(0, cited.span[0] - _LONGEST_QUOTATION) : cited.span[0]]
    if cited.belongs != "here" or (_QUOTED_WORDING.search(before) and not cited.phrase.says_where):
        return False
    if "keyword_never_leads_out" in facts or not _OWN_WORDS.isdisjoint(facts) or cited.place < 0:
        return True
    if cited.matches and (cited.matches[0].role == "heading" or "." in cited.mention.head):
        return True
    return cited.mention.lemma in home.derived(_own_keywords) and not _STATUTE_NUMBER.fullmatch(cited.mention.head)


def _own_keywords(analysis: Analysis) -> set[str]:
    typed = analysis.typed_references
    plain = (each for each in typed.all if each.scopes and not _OWN_WORDS.isdisjoint(each.decision.facts))
    return {each.mention.lemma for each in (*plain, *typed.field_conditions)}


def field_references(analysis: Analysis) -> Iterator[Reference]:
    """Each field that shows a clause's number, tied to the clause that has its bookmark."""
    for citation in analysis.field_references.citations:
        if citation.shows_number:
            yield field_reference(analysis, citation)


def field_reference(analysis: Analysis, citation: Citation) -> Reference:
    field, paragraph = citation.field, citation.paragraph
    span, target = (field.start, field.start + len(citation.shown)), citation.target
    return Reference(
        paragraph, span, citation.shown, analysis, target.clause(analysis.tree) if target else None, field=field
    )


def is_renumbered(clause: Clause, successors: Successors) -> bool:
    """Whether it has another citation or another scope after an edit, or is gone."""
    now = successors.get(clause)
    return now is None or (clause.citation, clause.scope.path) != (now.citation, now.scope.path)


def followed(reference: Reference, successors: Successors) -> Reference:
    """The reference with its clause as that is after an edit. "clause 2" then has the ``number`` 3, or is in doubt."""
    old, cited = reference.target, reference.cited
    if old is None:
        return reference
    now = successors.get(old)
    if now is None:
        return replace(reference, target=None, removed=quoted(old))
    if reference.doubt == USED_TWICE:  # which it means does not matter if they still share a number
        others = [successors.get(each) for each in reference.candidates]
        if all(each and (each.citation, each.scope) == (now.citation, now.scope) for each in others):
            reference = replace(reference, doubt="")
    if reference.is_continuation and old.parent and successors.get(old.parent) is not now.parent:
        return replace(reference, target=now, doubt=reference.doubt or OUT_OF_REACH)
    if cited and not reference.doubt and not _is_in_reach(reference.home, cited, old, successors):
        return replace(reference, target=now, doubt=OUT_OF_REACH)
    return replace(reference, target=now)


def _is_in_reach(home: Analysis, cited: Resolution, old: Clause, successors: Successors) -> bool:
    """Whether a new number is all that it takes: the clause is still in the schedule, or under the clause, named."""
    now = successors[old]
    if cited.holder and cited.holder.target:
        return any(outer is successors.get(cited.holder.target) for outer in now.lineage())
    if old.role == "heading" or (old.scope.heading is None and now.scope.heading is None):
        return True
    before, after = (
        [scope.heading for scope in clause.scope.lineage() if scope.kind == "schedule" or cited.phrase.scopes]
        for clause in (old, now)
    )
    headings = [home.tree.clause_at(heading.index) for heading in before if heading]
    kept = [successors[each].paragraph for each in headings if each and each in successors]
    return kept == list(filter(None, after))
