"""What the words around a typed reference say about which of two clauses it means."""

from __future__ import annotations

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.evidence import SIGNS
from ooxml_numbering.model.clauses import Clause, Site
from ooxml_numbering.references.typed.resolve import Resolution

_SENTENCE_FITS = 0.25
_FAR_BETTER = 5

_SENTENCE_WEIGHT = 20.0
_MOST_FROM_SENTENCE = 2.5
_SLIGHT = 0.5
_CHANCE_FIT = 0.04


def signs_for(analysis: Analysis, cited: Resolution, clause: Clause | None) -> float:
    """How much the form of a reference speaks for a clause. It is quick, since the sentence is not read."""
    if clause is None:
        return SIGNS["lies_that_way"] + SIGNS["is_another"]
    direction, is_within = cited.phrase.direction, stands_in(analysis, cited, clause)
    facts = {
        "exists": True,
        "has_title": has_title(analysis, cited, clause),
        "is_this": cited.mention.is_this and is_within,
        "lies_that_way": not direction or is_within or (direction == "above") == (clause.paragraph.index < cited.place),
        "is_another": cited.mention.is_this or clause.paragraph is not cited.paragraph,
    }
    return sum(SIGNS[name] for name, holds in facts.items() if holds)


def sentence_prefers(analysis: Analysis, cited: Resolution, clause: Clause | None, other: Clause | None) -> float:
    """How much more the words around a reference speak for one clause than for the other, on the scale of ``SIGNS``."""
    one, two = (sentence_fit(analysis, cited, each) if each else _CHANCE_FIT for each in (clause, other))
    return max(-_MOST_FROM_SENTENCE, min(_SENTENCE_WEIGHT * (one - two), _MOST_FROM_SENTENCE))


def sentence_fit(analysis: Analysis, cited: Resolution, clause: Clause) -> float:
    return analysis.typed_references.fit.sentence(cited.paragraph, cited.span, clause)


def has_title(analysis: Analysis, cited: Resolution, clause: Clause | None) -> bool:
    """Whether the title in brackets after the number is the clause's."""
    if not cited.mention.title or clause is None:
        return False
    return analysis.typed_references.meaning(cited.paragraph, cited.span).title_fit(clause) > 0


def stands_in(analysis: Analysis, cited: Resolution, clause: Clause | None) -> bool:
    return clause in analysis.tree.around(cited.place)


def likeliest(analysis: Analysis, cited: Resolution) -> tuple[Clause, bool]:
    """Which of the clauses that share its number a reference means, and whether that is sure."""
    first = cited.matches[0]
    namesakes = [clause for clause in cited.matches if clause.citation == first.citation]
    if len(namesakes) == 1:
        return first, True
    if neighbours := [clause for clause in namesakes if clause.scope is first.scope][1:]:
        # A typed copy of an automatic number is another wording of that clause, and only imitates its number.
        automatic = [clause for clause in (first, *neighbours) if clause.origin == "automatic"]
        if len(automatic) == 1:
            return automatic[0], True
    if has_title(analysis, cited, first) or (cited.mention.is_this and stands_in(analysis, cited, first)):
        return first, True
    if not neighbours and first.scope is analysis.tree.scope_at(cited.place):
        return first, True
    if [clause for clause in namesakes if _shares_numbering(analysis, cited, clause)] == [first]:
        return first, True
    best, second, *_ = sorted(namesakes, key=lambda clause: -sentence_fit(analysis, cited, clause))
    lead = sentence_prefers(analysis, cited, best, second)
    return (best, lead >= _MOST_FROM_SENTENCE) if lead >= _SLIGHT else (first, False)


def _shares_numbering(analysis: Analysis, cited: Resolution, clause: Clause) -> bool:
    """Whether the reference and the clause stand in one run of main clauses, as in one of several forms in a file."""
    tops = [*analysis.tree.around(cited.place)[-1:], list(clause.lineage())[-1]]
    lists = [site.siblings for site in map(analysis.derived(_sites).get, tops) if site]
    return len(lists) == 2 and lists[0] is lists[1] and lists[0].restarts_after is None


def _sites(analysis: Analysis) -> dict[Clause, Site]:
    return analysis.tree.sites()


def is_shown_right(analysis: Analysis, cited: Resolution, named: Clause, other: Clause | None) -> bool:
    """Whether the words show that the reference means the clause that its number names, and not the other."""
    titled = has_title(analysis, cited, named), has_title(analysis, cited, other)
    if any(titled):
        return not titled[1]
    if cited.mention.is_this:
        return stands_in(analysis, cited, named) and not stands_in(analysis, cited, other)
    if other is None or stands_in(analysis, cited, named):
        return False
    fit = sentence_fit(analysis, cited, named)
    return fit >= _SENTENCE_FITS and fit > _FAR_BETTER * sentence_fit(analysis, cited, other)
