"""Which definitions nothing uses, and which give one term two meanings. ``contract`` is the other files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.terms.definitions import Definition
from ooxml_numbering.terms.index import Terms, Use

_NEXT_SENTENCE = re.compile(r"\w{3}\W?\.\s")
_ALIAS_GAP = 40
_OPENING = 40
_SAME_OPENING = 120
_NEAR = 20  # paragraphs
_MOST_DISTANT = 2


def unused_definitions(terms: Terms, contract: Sequence[Terms] = ()) -> Iterator[Definition]:
    """One for each term. An abbreviation in brackets only informs, and a term's second name is no fault."""
    accepted = terms.stems.listed("accepted_term")
    unused = {key: found[0] for key, found in terms.defined.items() if not _is_used(found, terms, contract)}
    for key, first in unused.items():
        is_aside = first.way == "named" and (first.term.rstrip("s").isupper() or starts_small(first.term))
        is_sample = first.paragraph.part != MAIN_PART or re.search(r"[\[\]{_]", first.term)
        names = (each for each in terms.definitions.of(first.paragraph) if _are_aliases(first, each))
        if not (is_aside or is_sample or key in accepted) and all(terms.key(each.term) in unused for each in names):
            yield first


def _is_used(definitions: list[Definition], terms: Terms, contract: Sequence[Terms]) -> bool:
    def is_own(use: Use) -> bool:
        own = (each for each in definitions if each.paragraph is use.paragraph)
        return any((0 if each.is_entry else each.span[0]) <= use.span[0] < _end_of(each) for each in own)

    forms = [term] if " " in (term := definitions[0].term) else filter(None, term.split("/"))  # Publish/Published
    return not all(is_own(use) for form in forms for each in (terms, *contract) for use in each.echoes(form))


def _end_of(definition: Definition) -> int:
    """Where the words end in which a term only explains itself: with the first sentence of an entry."""
    rest = definition.paragraph.text[definition.span[1] :] if definition.is_entry else ""
    return definition.span[1] + len(_NEXT_SENTENCE.split(rest)[0])


def _are_aliases(one: Definition, other: Definition) -> bool:
    first, second = sorted((one.span, other.span))
    between = one.paragraph.text[first[1] : second[0]]
    return other.way != "mentioned" and len(between) < _ALIAS_GAP and ")" not in between


def conflicts(terms: Terms, contract: Sequence[Terms] = ()) -> list[tuple[Definition, Definition]]:
    """For each term with two meanings in one reach, both definitions. The second is in this document.

    Of two files, the one with fewer definitions has the finding.
    """
    found, contract = [], [each for each in contract if len(each.defined) >= len(terms.defined)]
    for key in terms.defined.keys() - terms.stems.listed("accepted_term"):
        places = [(own, each) for own in (*contract, terms) for each in own.defined.get(key, ())]
        groups: dict[object, list[Definition]] = {}
        has_options = any("[" in each.paragraph.text[: each.span[0]] for _, each in places)  # as a template has
        for own, each in places if len(places) > 1 and not has_options else ():
            if each.way == "stated":
                groups.setdefault((each.term, _reach(own, each)), []).append(each)
        pairs = (pair for group in groups.values() for pair in pairwise(group) if pair[1] in terms.defined[key])
        found += [pair for pair in pairs if _differ(*pair)][:1]
    # Several terms defined again further on show a second agreement whose title was not seen.
    distant = [pair for pair in found if abs(pair[1].paragraph.index - pair[0].paragraph.index) > _NEAR]
    return [pair for pair in found if len(distant) <= _MOST_DISTANT or pair not in distant]


def _reach(terms: Terms, definition: Definition) -> object:
    """What a definition holds for: the paragraph that limits it, its instrument, or ``None`` for the contract."""
    paragraph, limits = definition.paragraph, terms.vocabulary.finder("term_local").search
    before, scope = paragraph.text[: definition.span[0]], terms.instrument(paragraph)
    lead = re.split(r"[.:]\s", before)[-1]
    if terms.vocabulary.finder("alternative").match(before.strip("( ")) or len(lead) > _OPENING:
        return definition  # one of a template's options, or one that its sentence makes depend on something
    if limits(before + terms.vocabulary.finder("term_means").split(definition.meaning)[0][:_OPENING]):
        return paragraph
    for holder in (each.paragraph for each in terms.tree.around(paragraph.index)):
        if limits(holder.text) and not any(each.is_entry for each in terms.definitions.of(holder)):
            return holder
    is_whole_file = not terms.tree.scopes[0].clauses and terms.tree.scopes[1:2] == [scope]
    return None if scope.kind == "body" or is_whole_file else scope


def _differ(first: Definition, second: Definition) -> bool:
    one, other = (" ".join(re.findall(r"\w+", fold(each.meaning))) for each in (first, second))
    return not (one.endswith(other) or other.endswith(one) or one[:_SAME_OPENING] == other[:_SAME_OPENING])
