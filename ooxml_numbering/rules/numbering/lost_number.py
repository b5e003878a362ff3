"""``lost-number``: a paragraph set as a clause whose number is switched off, or shown at the wrong level."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import in_capitals, starts_small
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Paragraph, position_of
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.rules.numbering.wording import clause_finding
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.structure.cues import prose

_HABIT = 4
"""With so many paragraphs of one style switched off, it is the document's way to write plain text."""


def find(analysis: Analysis) -> Iterator[Finding]:
    yield from _switched_off(analysis)
    yield from _promoted(analysis.tree, analysis.vocabulary["conjunction"])


def _switched_off(analysis: Analysis) -> Iterator[Finding]:
    """Drafters also switch a number off to write continuation prose, so the paragraph must read like its neighbours."""
    tree = analysis.tree
    off = [each for each in tree.paragraphs if each.format.numbering_off and each.format.style_level is not None]
    unmarked = [each for each in off if not prose.is_blank(each) and analysis.markers.leading(each.text) is None]
    counts = Counter(each.format.style_id for each in unmarked)
    for paragraph in unmarked:
        before = _last_in_style(tree, paragraph) if counts[paragraph.format.style_id] < _HABIT else None
        if before and paragraph.index not in tree.quoted and _reads_as_sibling(paragraph, before, tree):
            yield clause_finding(
                before,
                "lost-number",
                "warning",
                f"The paragraph after {before.citation} is set as a clause but has no number.",
                paragraph_index=paragraph.index,
                label=None,
                span=None,
                excerpt=excerpt(paragraph.text),
                cause=f"It has the style “{paragraph.format.style_name}”, with the numbering switched off.",
                advice="Press Ctrl+Q in it to restore the style's numbering, or give it a style for plain text.",
            )


def _last_in_style(tree: ClauseTree, paragraph: Paragraph) -> Clause | None:
    clause = tree.clause_before(paragraph.index)
    for earlier in clause.lineage() if clause and clause.paragraph is not paragraph else ():
        if earlier.paragraph.format.style_id == paragraph.format.style_id and earlier.origin == "automatic":
            return earlier if earlier.paragraph.container is paragraph.container else None
    return None


def _reads_as_sibling(paragraph: Paragraph, sibling: Clause, tree: ClauseTree) -> bool:
    text, model, own, usual = paragraph.text.strip(), sibling.text, paragraph.format, sibling.paragraph.format
    position = position_of(tree.paragraphs, paragraph.index)
    following = next((later for later in tree.paragraphs[position + 1 : position + 4] if later.text.strip()), None)
    after = tree.clause_at(following.index) if following else None
    if after is None or after.scope is not sibling.scope or not model or text[0] in "[(" or own.align != usual.align:
        return False
    adjoins = tree.clause_before(paragraph.index) is sibling
    if prose.reads_as_title(model):
        # A heading with text of the sibling's own above it, and sub-clauses below that now count as the sibling's.
        is_heading = prose.reads_as_title(text) and in_capitals(text) == in_capitals(model)
        return is_heading and not adjoins and after.parent is sibling
    if not adjoins or after.parent is not sibling.parent or after.paragraph.format.style_id != own.style_id:
        return False
    if model.endswith(";"):
        return ";" in text[-6:] and starts_small(text) == starts_small(model)
    keeps_hanging_indent = own.left == usual.left and own.first_line == usual.first_line < 0
    return keeps_hanging_indent and model.endswith(".") and starts_small(text) is False


def _promoted(tree: ClauseTree, conjunctions: frozenset[str]) -> Iterator[Finding]:
    """The last limb of a sentence that shows a higher number than the limbs before it."""
    for limb, clause in pairwise(tree.clauses):
        if clause.parent is limb.parent or clause.parent is limb or limb.parent is None or clause.number.prefix:
            continue
        if clause.paragraph.index != limb.paragraph.index + 1 or not starts_small(clause.text):
            continue
        sibling = next((outer for outer in limb.parent.lineage() if outer.parent is clause.parent), None)
        unfinished = limb.text.endswith(";") or limb.text.rpartition(" ")[2] in conjunctions
        is_limb = unfinished and starts_small(limb.text) and prose.ends_sentence(clause.text)
        if is_limb and sibling and starts_small(sibling.text) is False and not clause.marker.brackets.endswith(")"):
            yield clause_finding(
                limb,
                "lost-number",
                "warning",
                f"{clause.citation} reads as the limb after {limb.citation}, but is numbered at a higher level.",
                paragraph_index=clause.paragraph.index,
                label=clause.label,
                span=clause.span,
                excerpt=excerpt(clause.text),
                cause="The paragraph was moved up a level, or given the style of a higher clause.",
                advice=f"Give it the level of {limb.citation} (press Tab at its start).",
            )


LOST_NUMBER = Rule(
    name="lost-number",
    severity="warning",
    summary="A paragraph set as a clause has lost its number or changed level.",
    explanation=(
        "A paragraph has a clause style with the numbering switched off, and reads like the clauses beside it; or the "
        "last limb of a sentence shows a top-level number. Continuation prose in a clause style is not reported."
    ),
    failing="1. The Supplier shall:\n(a) deliver the goods; and\n2. install them.\n3. The Customer shall pay.",
    passing="1. The Supplier shall:\n(a) deliver the goods; and\n(b) install them.\n2. The Customer shall pay.",
    find=find,
)
