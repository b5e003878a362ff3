"""Rules about defined terms. What an edit did to them is always reported, and the rest on request."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import before_changes
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.terms.definitions import conflicts, duplicates, unused
from ooxml_numbering.rules.terms.undefined import newly_undefined, orphans, undefined
from ooxml_numbering.terms.capitals import brings_capitals

_FINDERS = {"undefined-term": undefined, "unused-term": unused, "duplicate-term": duplicates}


def find(analysis: Analysis, contract: Sequence[Analysis] = ()) -> Iterator[Finding]:
    """``contract`` is the contract's other files."""
    settings, effects = analysis.settings, _of_edits(analysis, contract)
    yield from effects
    wanted = [name for name in _FINDERS if settings.enables(name, default=settings.terms or settings.signing)]
    if wanted and analysis.definitions.are_read:
        told, others = {(each.type, each.label) for each in effects}, [each.terms for each in contract]
        found = (each for name in wanted for each in _FINDERS[name](analysis, others))
        yield from (each for each in found if (each.type, each.label) not in told)
    elif wanted:
        analysis.notes.append("Defined terms were not read, for want of the words that define them in this language.")


def term_effects(before: Analysis, after: Analysis, contract: Sequence[Analysis] = ()) -> list[Finding]:
    """The terms that an edit left with no definition or with two, as findings in ``after``. Old faults are left out."""
    if not after.definitions.are_read:
        return []
    old, new = _wordings(before), _wordings(after)
    balance = Counter(new.values())
    balance.subtract(old.values())
    added, findings = [each for each, words in new.items() if balance[words] > 0], list[Finding]()
    # Only the changed paragraphs are read at first, since most edits need no index of terms.
    if brings_capitals(after.vocabulary, added, list(old)):
        findings += newly_undefined(before.terms, after, [each.terms for each in contract])
    if _defined_in(before, [each for each, words in old.items() if balance[words] < 0]) != _defined_in(after, added):
        others = [each.terms for each in contract]
        repeated = {second.term for _, second in conflicts(before.terms, others)}
        findings += orphans(before.terms, after, others)
        findings += [each for each in duplicates(after, others) if each.label not in repeated]
    return findings


def _wordings(analysis: Analysis) -> dict[Paragraph, str]:
    """Each paragraph's text without its typed number, since renumbering changes no term."""
    starts = {each.paragraph: each.end for each in analysis.tree.clauses if each.role == "clause" and not each.start}
    return {each: each.text[starts.get(each, 0) :] for part in analysis.document.parts for each in part.paragraphs}


def _defined_in(analysis: Analysis, paragraphs: list[Paragraph]) -> list[tuple[str, str]]:
    found = (each for paragraph in paragraphs for each in analysis.definitions.of(paragraph))
    return sorted((each.term, each.meaning) for each in found if each.way != "mentioned")


def _of_edits(analysis: Analysis, contract: Sequence[Analysis] = ()) -> list[Finding]:
    is_tracked = analysis.document.has_tracked_changes and analysis.definitions.are_read
    before = analysis.earlier or (is_tracked and analysis.derived(before_changes))
    return term_effects(before, analysis, contract) if before else []


_rule = partial(Rule, severity="warning", find=find)
_WHEN = " Without --terms or --signing, it is reported only where an edit caused it."

RULES: tuple[Rule, ...] = (
    _rule(
        name="undefined-term",
        summary="Words are used as a defined term, and nothing defines them. After an edit, or with --terms.",
        explanation="A term has one finding, which names the nearest defined term. Names, places, laws, titles and "
        "the starts of sentences are left alone, and words that may be a name are info. A document that takes "
        "definitions from another gets a note." + _WHEN,
        failing="1. “Delivery Date” means 1 May.\n2. The Goods shall arrive by the Delivery Day.",
        passing="1. “Delivery Date” means 1 May.\n2. The Goods shall arrive by the Delivery Date.",
    ),
    _rule(
        name="unused-term",
        summary="A definition that nothing uses.",
        explanation="A use in the plural, in small letters or in another definition counts. A name alone in brackets "
        "is info. It is reported with --terms or --signing.",
        failing="1. “Deposit” means £500.\n2. The buyer shall pay on delivery.",
        passing="1. “Deposit” means £500.\n2. The buyer shall pay the Deposit on delivery.",
        default=False,
        signing=True,
        terms=True,
    ),
    _rule(
        name="duplicate-term",
        summary="A term has two meanings in one instrument. After an edit, or with --terms.",
        explanation="A schedule, or a clause that says so, may give a term a meaning of its own." + _WHEN,
        failing="1. “Deposit” means £500.\n2. “Deposit” means £900.\n3. The buyer shall pay the Deposit.",
        passing="1. “Deposit” means £500.\n2. The buyer shall pay the Deposit.",
    ),
)
EDIT_RULES = tuple(replace(rule, find=_of_edits) for rule in RULES)
"""The same, for what an edit did and no more."""
