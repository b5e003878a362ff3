"""Definitions that nothing uses, and those that give a term a second meaning. ``others`` is the other files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.terms.definitions import Definition
from ooxml_numbering.terms.index import Terms, Use

_NEXT_SENTENCE = re.compile(r"\w{3}\W?\.\s")
_MANY_UNUSED, _UNUSED_SHARE = 10, 0.25
_VERB, _FEW_WORDS, _SAME_OPENING = 12, 40, 120  # characters
_NEAR, _MOST_DISTANT = 20, 2  # paragraphs, and pairs of definitions


def unused(analysis: Analysis, others: Sequence[Terms]) -> Iterator[Finding]:
    """One for each term. An abbreviation in brackets only informs, and a term's second name is no fault."""
    terms, found = analysis.terms, []
    idle = {key: each[0] for key, each in terms.defined.items() if not _is_used(each, (terms, *others))}
    for key, first in idle.items():
        is_aside = first.way == "named" and bool(first.term.rstrip("s").isupper() or starts_small(first.term))
        is_sample = first.paragraph.part != MAIN_PART or re.search(r"[\[\]{_]", first.term)
        names = {terms.key(each.term) for each in terms.definitions.of(first.paragraph) if _are_aliases(first, each)}
        is_aside |= key[:-1] in terms.mentioned and key[:-1] not in terms.defined  # “Backup” or “Test” Purposes
        if not (is_aside or is_sample or key in terms.stems.listed("accepted_term")) and names <= idle.keys():
            found.append(first)
    if not others and len(found) > max(_MANY_UNUSED, _UNUSED_SHARE * len(terms.defined)):
        note = f"{len(found)} definitions are not used here, so they seem to serve other files."
        analysis.notes.append(f"{note} Check the files together.")
        return
    for each in found:
        # A name that stands alone in brackets may only translate or shorten the words before it.
        is_gloss = each.way == "named" and re.search(r"\(\W*\Z", each.paragraph.text[: each.span[0]])
        yield finding_at(
            analysis,
            each.paragraph,
            each.span,
            type="unused-term",
            severity="info" if is_gloss or starts_small(each.term) else "warning",
            label=each.term,
            message=f"“{each.term}” is defined, but never used.",
            cause="The clauses that used it were removed, or they call it something else.",
            advice="Delete the definition, or use the term where it is meant.",
        )


def _is_used(definitions: list[Definition], files: Sequence[Terms]) -> bool:
    term = definitions[0].term.replace("(s)", "")
    forms = filter(str.strip, re.split("[()]" if " " in term else "/", term))  # Service Level (SL), Publish/Published
    uses = (use for form in forms for terms in files for use in terms.echoes(form))
    return not all(any(_is_part_of(each, use) for each in definitions) for use in uses)


def _is_part_of(definition: Definition, use: Use) -> bool:
    """Whether it is the term as it is being defined, or stands in the first sentence of its entry."""
    start, end = definition.span
    if definition.is_entry:
        start, end = 0, end + len(_NEXT_SENTENCE.split(definition.paragraph.text[end:])[0])
    return use.paragraph is definition.paragraph and start <= use.span[0] < end


def _are_aliases(one: Definition, other: Definition) -> bool:
    first, second = sorted((one.span, other.span))
    between = one.paragraph.text[first[1] : second[0]]
    return other.way != "mentioned" and len(between) < _FEW_WORDS and ")" not in between


def duplicates(analysis: Analysis, others: Sequence[Terms]) -> Iterator[Finding]:
    for first, second in conflicts(analysis.terms, others):
        is_here = first in analysis.terms.defined[analysis.terms.key(first.term)]
        meaning, place = excerpt(first.meaning), first.paragraph
        yield finding_at(
            analysis,
            second.paragraph,
            second.span,
            type="duplicate-term",
            severity="warning",
            label=second.term,
            message=f"“{second.term}” is defined twice, in different words."
            + ("" if is_here else f" Another file of the contract has: {meaning}"),
            cause="Clauses from two sources each brought their own definition.",
            advice="Keep one definition, or give the two meanings different terms.",
            related=(related_to(analysis, place.part, place.index, f"First defined: {meaning}"),) if is_here else (),
        )


def conflicts(terms: Terms, others: Sequence[Terms]) -> list[tuple[Definition, Definition]]:
    """For each term with two meanings in one reach, both definitions. The second is in this document."""
    # Of two files, the one with fewer definitions has the finding.
    found, others = [], [each for each in others if len(each.defined) >= len(terms.defined)]
    for key in terms.defined.keys() - terms.stems.listed("accepted_term"):
        places = [(own, each) for own in (*others, terms) for each in own.defined.get(key, ())]
        groups: dict[object, list[Definition]] = {}
        has_options = any("[" in each.paragraph.text[: each.span[0]] for _, each in places)  # as a template has
        for own, each in places if len(places) > 1 and not has_options else ():
            means = each.way == "pointer" and terms.vocabulary.finder("term_means").search(each.meaning, 0, _VERB)
            if each.way == "stated" or (means and each.term not in each.meaning):  # means a Breach as defined in …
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
    if terms.vocabulary.finder("alternative").match(before.strip("( ")) or len(lead) > _FEW_WORDS:
        return definition  # one of a template's options, or one that its sentence makes depend on something
    if limits(before + terms.vocabulary.finder("term_means").split(definition.meaning)[0][:_FEW_WORDS]):
        return paragraph
    for holder in (each.paragraph for each in terms.tree.around(paragraph.index)):
        if limits(holder.text) and not any(each.is_entry for each in terms.definitions.of(holder)):
            return holder
    is_whole_file = not terms.tree.scopes[0].clauses and terms.tree.scopes[1:2] == [scope]
    return None if scope.kind == "body" or is_whole_file else scope


def _differ(first: Definition, second: Definition) -> bool:
    one, other = (" ".join(re.findall(r"\w+", fold(each.meaning))) for each in (first, second))
    return not (one.endswith(other) or other.endswith(one) or one[:_SAME_OPENING] == other[:_SAME_OPENING])
