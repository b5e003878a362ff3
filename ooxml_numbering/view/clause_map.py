"""The clauses as pairs of number and text, with enough of their context to be checked again."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.model.clauses import Clause, ClauseTree, Scope
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.outline import Block
from ooxml_numbering.structure.cues import prose

OBJECT = "\ufffc"
"""Unicode's stand-in for a picture or an equation: the text of a clause that holds nothing else."""


def clause_pairs(blocks: list[Block], tree: ClauseTree) -> Iterator[tuple[str, str]]:
    """Each clause's label and text. A line that accounts for a fresh start in the numbers has an empty label."""
    twins = {twin for _, twin in tree.translations}
    clauses = [clause for clause in tree.clauses if clause not in twins]
    positions = {block.paragraph_index: position for position, block in enumerate(blocks)}
    clauses = [clause for clause in clauses if clause.paragraph.index in positions]
    fresh = _fresh_starts(tree)
    titles = {scope.heading.index for scope in tree.scopes if scope.heading is not None}
    for clause, following in pairwise([None, *clauses, None]):
        start = positions[clause.paragraph.index] + 1 if clause else 0
        between = blocks[start : positions[following.paragraph.index] if following else len(blocks)]
        openers = [block for block in between if block.paragraph_index in titles]
        if following in fresh and between and between[-1] not in openers:
            openers.append(between[-1])
        if clause is not None:
            yield clause.label, _text(clause, following, between[: between.index(openers[0])] if openers else between)
        yield from (("", block.text) for block in openers)


def _fresh_starts(tree: ClauseTree) -> set[Clause]:
    """The first clause of each list but the first under one parent."""
    holders: set[Clause | Scope] = set()
    fresh = set()
    for siblings in tree.sibling_lists:
        first = siblings.clauses[0]
        holder = first.parent or first.scope
        if first.role == "clause":
            if holder in holders:
                fresh.add(first)
            holders.add(holder)
    return fresh


def _text(clause: Clause, following: Clause | None, after: list[Block]) -> str:
    """The clause's own words, then those of the paragraphs that belong to it. A heading takes all that it heads."""
    paragraph = clause.paragraph
    if following is not None and following.paragraph is paragraph:
        return paragraph.text[clause.end : following.start].strip()
    takes_all = not clause.text or clause.role == "heading" or prose.reads_as_title(clause.text)
    lines = [clause.text]
    members = {paragraph.index}
    for block in after:
        if takes_all or block.parent in members:
            members.add(block.paragraph_index)
            lines.append(f"{block.label or ''} {block.text}".strip())
    return "\n".join(filter(None, lines)) or (OBJECT if paragraph.traits & Trait.OBJECT else "")
