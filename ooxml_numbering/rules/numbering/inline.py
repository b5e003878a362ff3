"""Gaps and repeats in lists that run on inside a paragraph."""

from __future__ import annotations

import re
from bisect import bisect, bisect_left
from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.evidence import BREAK
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding, Related, describe_break, excerpt
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.numbers.markers import read_core, respell
from ooxml_numbering.numbers.sequence import Break, Policy, Sibling, find_breaks
from ooxml_numbering.rules.numbering.wording import clause_finding
from ooxml_numbering.structure.cues.between import TEMPLATE_TAG
from ooxml_numbering.structure.cues.prose import sentence_end
from ooxml_numbering.structure.cues.run_in import spell_like
from ooxml_numbering.structure.inline.items import InlineList, find_lists, items_of
from ooxml_numbering.structure.inline.tokens import Standing, Token, read_tokens
from ooxml_numbering.structure.verdicts.break_facts import is_alphabet_gap

_ROUND = re.compile(rf"\((?<!(?:{WORD_LETTER}|[\d_)])\()(\w{{1,5}})\)")
_HALF_ROUND = re.compile(r"[\s:;](\w{1,4})\)")
_FULL_WIDTH = re.compile(r"（(\w{1,5})）")
_OPENING_VALUES = 1, 24  # (a) and (x)
_Places = dict[Number, list[int]]


def inline_findings(analysis: Analysis) -> Iterator[Finding]:
    """The ``skip`` and ``duplicate`` findings of the inline lists in the main text."""
    left_out = analysis.tree.contents.union(analysis.tree.quoted)
    for paragraph in analysis.document.main.paragraphs:
        text = paragraph.text
        if (")" in text or "）" in text) and _may_be_broken(text) and paragraph.index not in left_out:
            yield from _findings_in(paragraph, analysis)


def _may_be_broken(text: str) -> bool:
    """False when the markers are too few for a list, or each simply opens one or follows an earlier marker."""
    closed = text.count(")")
    if closed < 2:
        return "）" in text and not _in_order(_FULL_WIDTH.findall(text))
    if closed - text.count("(") > 1 and not _in_order(_HALF_ROUND.findall(text)):
        return True
    return not _in_order(_ROUND.findall(text))


def _in_order(cores: list[str]) -> bool:
    seen: set[Number] = set()
    for readings in map(read_core, cores) if len(cores) > 1 else ():
        due = {number for number in readings if number._replace(ordinal=number.ordinal - 1) in seen} - seen
        if due := due or {number for number in readings if number.ordinal in _OPENING_VALUES} - seen:
            seen |= due
        elif any(number.ordinal == 2 or number.family in {each.family for each in seen} for number in readings):
            return False
    return True


def _findings_in(paragraph: Paragraph, analysis: Analysis) -> Iterator[Finding]:
    tree, vocabulary = analysis.tree, analysis.vocabulary
    clause = tree.clause_at(paragraph.index)
    offset = clause.end if clause else 0
    text = paragraph.text[offset:]
    tokens = read_tokens(text, analysis.markers)
    lists = find_lists(text, tokens, vocabulary)
    lines = {each.start - offset for each in tree.clauses_in(paragraph.index) if each.inside}  # judged as clauses
    judged = (siblings for siblings in lists if lines.isdisjoint(token.start for token in siblings.tokens))
    if not (breaks := [(siblings, found) for siblings in judged for found in _breaks(siblings)]):
        return
    holder = clause or tree.clause_before(paragraph.index)
    citations = {
        item.start: item.citation for item in items_of(lists, text, vocabulary, holder.citation if holder else "")
    }
    untaken = _untaken(tokens, lists)
    for number in clause.marker.readings if clause else ():
        untaken.setdefault(number, []).insert(0, 0)
    for siblings, found in breaks:
        token, scope = siblings.tokens[found.position], tree.scope_at(paragraph.index)
        span = offset + token.start, offset + token.end
        item = Clause(paragraph, token.marker, Number(siblings.family, found.expected), "typed", *span, scope)
        decision = tree.record(item, _decide(text, siblings, found, untaken, vocabulary))
        if decision.outcome != "silent":
            yield _finding(item, siblings, found, citations[token.start], decision.doubt)


def _finding(item: Clause, siblings: InlineList, found: Break, citation: str, doubt: str) -> Finding:
    expected = spell_like(item, item.number, found.expected)
    last = spell_like(item, item.number, found.last_missing or found.expected)
    before = siblings.tokens[found.position - 1].marker.text if found.position else ""
    first = Related(
        item.paragraph.part, item.paragraph.index, citation, f"The first {item.label}, in the same paragraph."
    )
    head, _, tail = citation.rpartition(item.marker.core)
    is_repeat = found.kind == "duplicate"
    return clause_finding(
        item,
        "duplicate" if is_repeat else "skip",
        "warning",
        f"In the list inside this paragraph, {describe_break(found.kind, item.label, expected, before, last)}",
        doubt=doubt,
        location=citation if is_repeat else head + respell(item.marker, item.number, found.expected) + tail,
        expected=expected,
        cause="The labels of an inline list are typed, so they do not follow when an item is added, moved or removed.",
        advice=f"Restore what is missing, or relabel the items from {expected} on and check references to them.",
        excerpt=excerpt(item.paragraph.text[item.start :]),
        related=(first,) if is_repeat else (),
        fault=found,
    )


def _breaks(siblings: InlineList) -> list[Break]:
    """Only a list that a colon introduces has to open at its first value."""
    policy = Policy(may_open_late=not (siblings.opens_late and siblings.after_colon and siblings.ordinals[0] == 2))
    breaks = find_breaks([Sibling(ordinal) for ordinal in siblings.ordinals], policy=policy)
    return [found._replace(kind="duplicate") if found.kind == "reset" else found for found in breaks]


def _untaken(tokens: list[Token], lists: list[InlineList]) -> _Places:
    """By number, where the markers stand that no list took and that may yet be items."""
    taken = {token for siblings in lists for token in siblings.tokens}
    places: _Places = {}
    for token in tokens:
        if token not in taken and (token.standing or token.linked or not token.cites):
            for number in token.marker.readings:
                places.setdefault(number, []).append(token.start)
    return places


def _decide(text: str, siblings: InlineList, found: Break, untaken: _Places, vocabulary: Vocabulary) -> Decision:
    previous, token = siblings.tokens[max(found.position - 1, 0)], siblings.tokens[found.position]
    stop = sentence_end(text, previous.end, token.start + 1, vocabulary)
    is_gap = found.kind == "skip" and found.position > 0
    # The missing marker may stand in the gap, though it looks like a reference or is the paragraph's label.
    sought, start = found.expected, previous.end if found.position else 0
    if found.kind == "duplicate":  # or a repeat may carry on another list
        sought, start = int(siblings.ordinals[found.position]) - 1, 1
    places = untaken.get(Number(siblings.family, sought), [])
    return BREAK.decide(
        printed_after_all=bisect_left(places, start) < bisect(places, token.start),
        maybe_reference=found.position and previous.standing == Standing.DOUBTFUL,
        later_sentence=stop is not None and text[stop : token.start].strip(),
        alphabet=is_gap and is_alphabet_gap(previous.marker.core, token.marker.core, vocabulary),
        template_condition=TEMPLATE_TAG.search(text[previous.end : token.start]),
    )
