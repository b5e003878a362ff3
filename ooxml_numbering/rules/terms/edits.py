"""What an edit did to the defined terms."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.terms.faults import duplicates, nearest_term, undefined_finding, undefined_terms
from ooxml_numbering.terms.capitals import Undefined
from ooxml_numbering.terms.definitions import Definition
from ooxml_numbering.terms.index import Key, Terms, Use
from ooxml_numbering.terms.verdicts import conflicts

_SHORT_LINE = 60


def term_effects(before: Analysis, after: Analysis, contract: Sequence[Analysis] = ()) -> list[Finding]:
    """The terms that an edit left with no definition or with two. Faults that were there before are left out.

    The findings stand in ``after``. ``contract`` is the contract's other files.
    """
    if not after.definitions.are_read or before.terms.text == after.terms.text:
        return []
    old = before.terms
    findings = list(_orphans(before, after, contract))
    found = undefined_terms(after, contract, are_new=True)[0]
    earlier = old.uses_of(each.uses[0].words for each in found.values())
    for key, each in found.items():
        if not earlier[key] and key not in old.defined:
            nearest = nearest_term(each.uses[0].words, (after, *contract))
            findings.append(undefined_finding(after, each, nearest, "it is new, and nothing defines it"))
    repeated = {second.term for _, second in conflicts(old, [each.terms for each in contract])}
    return findings + [each for each in duplicates(after, contract) if each.label not in repeated]


def _orphans(before: Analysis, after: Analysis, contract: Sequence[Analysis]) -> Iterator[Finding]:
    """The terms that are still used, though their definitions were removed or now define other terms."""
    old, new = before.terms, after.terms
    kept = {key for each in (after, *contract) for key in each.terms.defined}
    kept |= new.stems.listed("accepted_term")
    # A definition that was only reworded may be left as a quotation, a label or a heading.
    kept |= _headings(new) - _headings(old)
    kept.update(key for key, found in new.mentioned.items() if len(found) >= len(old.mentioned.get(key, ())))
    lost = {key: found[0] for key, found in old.defined.items() if key not in kept and not starts_small(found[0].term)}
    if not lost:
        return
    uses = new.uses_of(found[0].term for found in (*new.defined.values(), *map(old.defined.__getitem__, lost)))
    added = {
        _wording(each): each.term for key, found in new.defined.items() if key not in old.defined for each in found
    }
    for key, definition in lost.items():
        if left := list(filter(_is_in_sentence, uses.get(key, ()))):
            name = added.get(_wording(definition), "")
            event = f"its definition was renamed “{name}”" if name else "its definition was removed"
            yield undefined_finding(after, Undefined(left, is_sure=True), name, event)


def _headings(terms: Terms) -> set[Key]:
    return {terms.key(line) for each in terms.paragraphs for line in each.text.splitlines() if len(line) < _SHORT_LINE}


def _wording(definition: Definition) -> str:
    return definition.meaning or definition.paragraph.text[: definition.span[0]]


def _is_in_sentence(use: Use) -> bool:
    """Whether its capital is not that of a heading, of a sentence or of a longer name."""
    text, (start, end) = use.paragraph.text, use.span
    before, after = text[:start].split()[-1:], text[end:].split()[:1]
    if before and before[0].islower() and before[0][-1] not in ".:)":
        return not after or starts_small(after[0]) is not False
    return bool(after and starts_small(after[0]) and (" " in use.words or (before and before[0].isalpha())))
