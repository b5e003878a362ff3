"""``empty-list``: a lead-in with no items."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.numbering.wording import clause_finding
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.likeness import is_first

_FEWEST_WORDS = 3
_MOST_LINES = 4


def find(analysis: Analysis) -> Iterator[Finding]:
    tree, settings = analysis.tree, analysis.settings
    if not settings.enables(EMPTY_LIST.name, default=settings.signing or analysis.document.from_template):
        return
    surroundings = Surroundings(tree, analysis.vocabulary)
    for clause, following in pairwise(tree.clauses):
        if following.parent is not clause and ":" in clause.paragraph.text[-3:] and _promises_items(clause):
            has_items = starts_small(following.text) and not starts_small(clause.text)  # at the lead-in's own level
            if not has_items and not is_first(following.number) and _is_bare(clause, following, surroundings):
                message = f"{clause.citation} ends with a colon, but nothing is listed."
                cause = "Its items were deleted, or a template condition left them all out."
                advice = "Add what is missing, or remove the paragraph."
                yield clause_finding(clause, "empty-list", "info", message, cause=cause, advice=advice)


def _promises_items(clause: Clause) -> bool:
    """A short caption such as "Name:" is a blank to fill in."""
    return prose.ends_with_colon(clause.text) and len(clause.text.split(None, _FEWEST_WORDS)) >= _FEWEST_WORDS


def _is_bare(clause: Clause, following: Clause, surroundings: Surroundings) -> bool:
    """Whether nothing at all stands between the clause and the next."""
    here, there = clause.paragraph, following.paragraph
    is_next = 0 < there.index - here.index <= _MOST_LINES and here.container is there.container and not following.inside
    if not is_next or here.traits & (Trait.OBJECT | Trait.RUN_IN | Trait.BEFORE_UNREAD):
        return False
    between = surroundings.between(clause, following)
    return not any(other.text.strip() or other.label or other.traits & Trait.OBJECT for other in between)


EMPTY_LIST = Rule(
    name="empty-list",
    severity="info",
    summary="A lead-in has no items.",
    explanation=(
        "A clause ends with a colon and the next paragraph is its sibling or a higher clause. Forms and loosely nested "
        "lists often read so, so it is reported only in a rendered template, before signing, or when selected."
    ),
    failing="1. The Supplier shall deliver the following:\n2. The Customer shall pay.",
    passing="1. The Supplier shall deliver the following:\n(a) seed; and\n(b) twine.\n2. The Customer shall pay.",
    find=find,
)
