"""Which definitions nothing uses, and which give one term two meanings. ``contract`` is the other files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.terms.definitions import Definition
from ooxml_numbering.terms.index import Terms, Use

_ALIAS_GAP = 40
_OPENING = 40
_NEAR = 20  # paragraphs
_MOST_DISTANT = 2


def unused_definitions(terms: Terms, contract: Sequence[Terms] = ()) -> Iterator[Definition]:
    """One for each term. An abbreviation in brackets only informs, and a term's second name is no fault."""
    accepted = set(map(terms.key, terms.vocabulary["accepted_term"]))
    unused = {key: found[0] for key, found in terms.defined.items() if not _is_used(found, terms, contract)}
    for key, first in unused.items():
        is_abbreviation = first.way == "named" and first.term.rstrip("s").isupper()
        names = (each for each in terms.definitions.of(first.paragraph) if _are_aliases(first, each))
        if not is_abbreviation and key not in accepted and all(terms.key(each.term) in unused for each in names):
            yield first


def _is_used(definitions: list[Definition], terms: Terms, contract: Sequence[Terms]) -> bool:
    def is_own(use: Use) -> bool:
        own = (each for each in definitions if each.paragraph is use.paragraph)
        return any(each.is_entry or each.span[0] <= use.span[0] < each.span[1] for each in own)

    return not all(map(is_own, chain.from_iterable(each.echoes(definitions[0].term) for each in (terms, *contract))))


def _are_aliases(one: Definition, other: Definition) -> bool:
    first, second = sorted((one.span, other.span))
    between = one.paragraph.text[first[1] : second[0]]
    return other.way != "mentioned" and len(between) < _ALIAS_GAP and ")" not in between


def conflicts(terms: Terms, contract: Sequence[Terms] = ()) -> list[tuple[Definition, Definition]]:
    """For each term with two meanings in one reach, both definitions. The second is in this document."""
    found = []
    for key in terms.defined.keys() - map(terms.key, terms.vocabulary["accepted_term"]):
        stated = [
            (own, each) for own in (*contract, terms) for each in own.defined.get(key, ()) if each.way == "stated"
        ]
        groups: dict[object, list[Definition]] = {}
        for own, each in stated if len(stated) > 1 else ():
            groups.setdefault((each.term, _reach(own, each)), []).append(each)
        pairs = (pair for group in groups.values() for pair in pairwise(group) if pair[1] in terms.defined[key])
        found += [pair for pair in pairs if _differ(*pair)][:1]
    # Several terms defined again further on show a second agreement whose title was not seen.
    distant = [pair for pair in found if abs(pair[1].paragraph.index - pair[0].paragraph.index) > _NEAR]
    return [pair for pair in found if len(distant) <= _MOST_DISTANT or pair not in distant]


def _reach(terms: Terms, definition: Definition) -> object:
    """What a definition holds for: the paragraph that limits it, its instrument, or ``None`` for the contract."""
    paragraph, tree, vocabulary = definition.paragraph, terms.tree, terms.vocabulary
    limits = vocabulary.finder("term_local").search
    before = paragraph.text[: definition.span[0]]
    verb = vocabulary.finder("term_means").search(definition.meaning, 0, 2 * _OPENING)
    is_option = vocabulary.finder("alternative").match(before.strip("[( ")) or "[" in before
    if limits(before) or limits(definition.meaning, 0, verb.start() if verb else 0) or is_option:
        return paragraph if not definition.is_entry or not is_option else definition
    holders: Iterator[Paragraph] = (each.paragraph for each in tree.around(paragraph.index))
    limit = next(
        (each for each in holders if not any(one.is_entry for one in terms.definitions.of(each)) and limits(each.text)),
        None,
    )
    scope = terms.instrument(paragraph)
    return limit or (scope if scope.kind != "body" else None)


def _differ(first: Definition, second: Definition) -> bool:
    one, other = (" ".join(re.findall(r"\w+", fold(each.meaning))) for each in (first, second))
    return not (one.endswith(other) or other.endswith(one))
