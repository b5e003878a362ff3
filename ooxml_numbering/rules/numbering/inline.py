"""Gaps and repeats in lists that run on inside a paragraph."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.evidence import BREAK
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding, Related, describe_break, excerpt, with_doubt
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.numbers.markers import read_core, respell
from ooxml_numbering.numbers.sequence import Break, Policy, Step, find_breaks
from ooxml_numbering.structure.cues.between import has_template_tag
from ooxml_numbering.structure.cues.prose import sentence_end
from ooxml_numbering.structure.inline.items import items_of
from ooxml_numbering.structure.inline.lists import InlineList, find_lists
from ooxml_numbering.structure.inline.tokens import Standing, Token, read_tokens
from ooxml_numbering.structure.verdicts.second_reading import is_alphabet_gap

_ROUND = re.compile(r"\((?<![^\W\u3000-\u9fff]\()(?<!\)\()(\w{1,5})\)")
_HALF_ROUND = re.compile(r"[\s:;](\w{1,4})\)")
_FULL_WIDTH = re.compile(r"（(\w{1,5})）")
_EXCERPT_SOURCE = 400


def inline_findings(analysis: Analysis) -> Iterator[Finding]:
    """The ``skip`` and ``duplicate`` findings of the inline lists in the main text."""
    for paragraph in analysis.document.main.paragraphs:
        text = paragraph.text
        if (")" in text or "）" in text) and _may_be_broken(text):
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
    if len(cores) < 2:
        return True
    awaited: set[Number] = set()
    families: set[str] = set()
    for core in cores:
        steps = _steps(core)
        for number, successor in steps:
            if number in awaited:
                awaited.remove(number)
            elif number.ordinal != 1 and core not in ("x", "X"):
                continue
            elif successor in awaited:
                return False
            awaited.add(successor)
            families.add(number.family)
            break
        else:
            if any(number.family in families for number, _ in steps):
                return False
            families.update(number.family for number, _ in steps if number.ordinal == 2)
    return True


@lru_cache(maxsize=1024)
def _steps(core: str) -> tuple[tuple[Number, Number], ...]:
    return tuple((number, number._replace(ordinal=number.ordinal + 1)) for number in read_core(core))


def _findings_in(paragraph: Paragraph, analysis: Analysis) -> Iterator[Finding]:
    tree = analysis.tree
    if paragraph.index in tree.quoted or paragraph.index in tree.contents:
        return
    clause = tree.clause_at(paragraph.index)
    offset = clause.end if clause else 0
    text = paragraph.text[offset:]
    tokens = read_tokens(text, analysis.markers)
    lists = find_lists(text, tokens, analysis.vocabulary)
    lines = {each.start - offset for each in tree.clauses_in(paragraph.index) if each.inside}  # judged as clauses
    breaks = [
        (siblings, found)
        for siblings in lists
        if lines.isdisjoint(token.start for token in siblings.tokens)
        for found in _breaks(siblings)
    ]
    if not breaks:
        return
    holder = clause or tree.clause_before(paragraph.index)
    items = items_of(lists, text, analysis.vocabulary, holder.citation if holder else "")
    citations = {item.start: item.citation for item in items}
    scope = tree.scope_at(paragraph.index).path
    untaken = _untaken(tokens, lists)
    for number in clause.marker.readings if clause else ():
        untaken.setdefault(number, []).insert(0, 0)
    for siblings, found in breaks:
        is_printed = found.kind != "duplicate" and _is_there_after_all(siblings, found, untaken)
        decision = _decide(text, siblings, found, analysis.vocabulary).adding(printed_after_all=is_printed)
        token = siblings.tokens[found.position]
        span = offset + token.start, offset + token.end
        item = Clause(paragraph, token.marker, token.marker.readings[0], "typed", *span, tree.scopes[0])
        tree.decisions[item, BREAK] = decision
        if decision.outcome != "silent":
            citation = citations[token.start]
            yield _finding(paragraph, offset, siblings, found, citation, scope, decision.doubt)


def _finding(
    paragraph: Paragraph, offset: int, siblings: InlineList, found: Break, citation: str, scope: str, doubt: str
) -> Finding:
    token = siblings.tokens[found.position]
    start, label = offset + token.start, token.marker.text
    expected = _relabel(token, siblings, found.expected)
    before = siblings.tokens[found.position - 1].marker.text if found.position else ""
    last = _relabel(token, siblings, found.last_missing or found.expected)
    message = describe_break(found.kind, label, expected, before, last)
    related: tuple[Related, ...] = ()
    if found.kind == "duplicate":
        related = (Related(paragraph.part, paragraph.index, citation, f"The first {label}, in the same paragraph."),)
    else:
        head, _, tail = citation.rpartition(token.marker.core)
        citation = head + respell(token.marker, Number(siblings.family, found.expected), found.expected) + tail
    return Finding(
        type="duplicate" if found.kind == "duplicate" else "skip",
        severity="info" if doubt else "warning",
        location=citation,
        paragraph_index=paragraph.index,
        scope=scope,
        label=label,
        expected=expected,
        message=with_doubt(f"In the list inside this paragraph, {message}", doubt),
        cause="The labels of an inline list are typed, so they do not follow when an item is added, moved or removed.",
        advice=f"Restore what is missing, or relabel the items from {expected} on and check references to them.",
        excerpt=excerpt(paragraph.text[start : start + _EXCERPT_SOURCE]),
        span=(start, offset + token.end),
        related=related,
        fault=found,
    )


def _breaks(siblings: InlineList) -> list[Break]:
    """Only a list that a colon introduces has to open at its first value."""
    policy = Policy(may_open_late=not (siblings.opens_late and siblings.after_colon and siblings.ordinals[0] == 2))
    breaks = find_breaks([Step(ordinal) for ordinal in siblings.ordinals], policy=policy)
    return [found._replace(kind="duplicate") if found.kind == "reset" else found for found in breaks]


def _untaken(tokens: list[Token], lists: list[InlineList]) -> dict[Number, list[int]]:
    """By number, where the markers stand that no list took and that may yet be items."""
    taken = {token for siblings in lists for token in siblings.tokens}
    places: dict[Number, list[int]] = {}
    for token in tokens:
        if token not in taken and (token.standing or token.linked or not token.cites):
            for number in token.marker.readings:
                places.setdefault(number, []).append(token.start)
    return places


def _is_there_after_all(siblings: InlineList, found: Break, untaken: dict[Number, list[int]]) -> bool:
    """Whether the missing marker stands in the gap, though it looks like a reference or is the paragraph's label."""
    places = untaken.get(Number(siblings.family, found.expected), [])
    gap_start = siblings.tokens[found.position - 1].end if found.position else 0
    return bisect_left(places, gap_start) < bisect_left(places, siblings.tokens[found.position].start + 1)


def _relabel(token: Token, siblings: InlineList, ordinal: int) -> str:
    return token.marker.text.replace(
        token.marker.core, respell(token.marker, Number(siblings.family, ordinal), ordinal)
    )


def _decide(text: str, siblings: InlineList, found: Break, vocabulary: Vocabulary) -> Decision:
    previous, token = siblings.tokens[max(found.position - 1, 0)], siblings.tokens[found.position]
    stop = sentence_end(text, previous.end, token.start + 1, vocabulary)
    is_gap = found.kind == "skip" and found.position > 0
    return BREAK.decide(
        maybe_reference=found.position and previous.standing == Standing.DOUBTFUL,
        later_sentence=stop is not None and text[stop : token.start].strip(),
        alphabet=is_gap and is_alphabet_gap(previous.marker.core, token.marker.core, vocabulary),
        template_condition=has_template_tag(text[previous.end : token.start]),
    )
