"""The three faults of defined terms. ``contract`` is always the contract's other files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import partial

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.schedules.names import name_by_header, name_by_title
from ooxml_numbering.terms.capitals import Capitals, Undefined, lender
from ooxml_numbering.terms.index import Key
from ooxml_numbering.terms.verdicts import conflicts, unused_definitions

_MOST_PLACES = 10
_FEW, _FLOOD = 3, 25
_BORROWED_SHARE = 0.15
_MANY_UNUSED, _UNUSED_SHARE = 10, 0.25
_NEARNESS = 0.7

_warning = partial(finding_at, severity="warning")


def undefined_terms(
    analysis: Analysis, contract: Sequence[Analysis], *, are_new: bool = False
) -> tuple[dict[Key, Undefined], str]:
    """The undefined terms, or else the reason why they cannot be told."""
    terms, others = analysis.terms, [other.terms for other in contract]
    if not analysis.vocabulary.files[0].lists.get("term_noun"):
        return {}, f"they cannot be told from other words in {analysis.vocabulary.files[0].name}"
    found = Capitals(terms, others).undefined(are_new=are_new)
    defined = sum(len(each.defined) for each in (terms, *others))
    if found and not any(other.defined and not lender(other) for other in others):
        names_itself = not terms.stems.listed("contract_title").isdisjoint(terms.defined)  # (this “Agreement”)
        if not names_itself and (name_by_title(analysis) or name_by_header(analysis)):
            return {}, "the document is a schedule, which takes definitions from its contract. Check the files together"
        # One that defines nearly all of its terms has no need of the other.
        if len(found) > _BORROWED_SHARE * defined and (name := lender(terms)):
            return {}, f"the document takes definitions from another (“{name}”). Check the files together"
    if len(found) > (min(max(_FEW, defined), _FLOOD) if defined else 0):
        return {}, "so many capitalised words have no definition that the definitions seem to be in another document"
    return found, ""


def undefined(analysis: Analysis, contract: Sequence[Analysis] = ()) -> Iterator[Finding]:
    found, reason = undefined_terms(analysis, contract)
    if reason:
        analysis.notes.append(f"Undefined terms were not looked for: {reason}.")
    for each in found.values():
        yield undefined_finding(analysis, each, nearest_term(each.uses[0].words, (analysis, *contract)))


def nearest_term(words: str, contract: Sequence[Analysis]) -> str:
    """The defined term that differs from these words only in the last, or else is spelt much as they are."""
    defined = [found[0].term for each in contract for found in each.terms.defined.values()]
    stub = words.rpartition(" ")[0]
    alike = [term for term in defined if stub and term.rpartition(" ")[0] == stub]
    return next(iter(get_close_matches(words, alike or defined, 1, 0 if alike else _NEARNESS)), "")


def undefined_finding(analysis: Analysis, found: Undefined, nearest: str, event: str = "") -> Finding:
    uses = found.uses
    term = Counter(use.words for use in uses).most_common(1)[0][0]
    first = next(use for use in uses if use.words == term)
    return _warning(
        analysis,
        *first,
        type="undefined-term",
        severity="warning" if found.is_sure else "info",
        label=term,
        expected=nearest or None,
        message=f"“{term}” is used as a defined term, but {event or 'nothing defines it'}."
        + f" The nearest defined term is “{nearest}”." * bool(nearest and nearest not in event),
        cause="A definition was removed or renamed, or the words came from another contract.",
        advice="Define it, use a term that is defined, or drop the capitals. If it is a name, list it under "
        "accepted_term in the settings.",
        related=tuple(
            related_to(analysis, use.paragraph.part, use.paragraph.index, f"Also “{use.words}”.", same_fault=True)
            for use in uses[: _MOST_PLACES + 1]
            if use is not first
        ),
    )


def unused(analysis: Analysis, contract: Sequence[Analysis] = ()) -> Iterator[Finding]:
    found = list(unused_definitions(analysis.terms, [other.terms for other in contract]))
    if not contract and len(found) > max(_MANY_UNUSED, _UNUSED_SHARE * len(analysis.terms.defined)):
        analysis.notes.append(
            f"{len(found)} definitions are not used here, so they seem to serve other files. Check the files together."
        )
        return
    for each in found:
        yield _warning(
            analysis,
            each.paragraph,
            each.span,
            type="unused-term",
            label=each.term,
            message=f"“{each.term}” is defined, but never used.",
            cause="The clauses that used it were removed, or they call it something else.",
            advice="Delete the definition, or use the term where it is meant.",
        )


def duplicates(analysis: Analysis, contract: Sequence[Analysis] = ()) -> Iterator[Finding]:
    for first, second in conflicts(analysis.terms, [other.terms for other in contract]):
        is_here = first in analysis.terms.defined[analysis.terms.key(first.term)]
        meaning = excerpt(first.meaning)
        yield _warning(
            analysis,
            second.paragraph,
            second.span,
            type="duplicate-term",
            label=second.term,
            message=f"“{second.term}” is defined twice, in different words."
            + f" Another file of the contract has: {meaning}" * (not is_here),
            cause="Clauses from two sources each brought their own definition.",
            advice="Keep one definition, or give the two meanings different terms.",
            related=(related_to(analysis, first.paragraph.part, first.paragraph.index, f"First defined: {meaning}"),)
            * is_here,
        )
