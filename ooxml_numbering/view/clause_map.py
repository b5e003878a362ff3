"""The clauses as pairs of number and text, with enough of their context to be checked again."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.outline import Block
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.structure.cues import prose

OBJECT = "\ufffc"
"""Unicode's stand-in for a picture or an equation: the text of a clause that holds nothing else."""


def clause_pairs(blocks: list[Block], tree: ClauseTree) -> Iterator[tuple[str, str]]:
    """Each clause's label and text. A line that accounts for a fresh start in the numbers has an empty label."""
    translations = {other for _, other in tree.translations}
    positions = {block.paragraph_index: position for position, block in enumerate(blocks)}
    clauses = [each for each in tree.clauses if each not in translations and each.paragraph.index in positions]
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
    firsts = (siblings.clauses[0] for siblings in tree.sibling_lists)
    by_holder = by_key((first.parent or first.scope, first) for first in firsts if first.role == "clause")
    return {first for own in by_holder.values() for first in own[1:]}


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
