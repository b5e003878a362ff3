"""``lost-number``: a paragraph set as a clause whose number is switched off, or shown at the wrong level."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import in_capitals, starts_small
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.rules.numbering.shared import clause_finding
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings


class LostNumber(NamedTuple):
    """A paragraph, and the clause whose next sibling it should be."""

    paragraph: Paragraph
    sibling: Clause


def find(analysis: Analysis) -> Iterator[Finding]:
    tree = analysis.tree
    yield from _switched_off(tree, analysis)
    yield from _promoted(tree, analysis.vocabulary["conjunction"])


def _switched_off(tree: ClauseTree, analysis: Analysis) -> Iterator[Finding]:
    """Drafters also switch a number off to write continuation prose, so the paragraph must read like its neighbours."""
    by_style: dict[str, list[Paragraph]] = {}
    for paragraph in tree.paragraphs:
        style = paragraph.format
        if style.numbering_off and style.style_level is not None and not prose.is_blank(paragraph):
            by_style.setdefault(style.style_id, []).append(paragraph)
    surroundings = Surroundings(tree, analysis.vocabulary)
    for paragraphs in by_style.values():
        unmarked = [paragraph for paragraph in paragraphs if analysis.markers.leading(paragraph.text) is None]
        for paragraph in unmarked if len(unmarked) <= 3 else ():  # more, and it is the document's habit
            before = _last_in_style(tree, paragraph)
            if (
                before
                and paragraph.index not in tree.quoted
                and _reads_as_sibling(paragraph, before, tree, surroundings)
            ):
                yield clause_finding(
                    before,
                    "lost-number",
                    "warning",
                    f"The paragraph after {before.citation} is set as a clause but has no number.",
                    paragraph_index=paragraph.index,
                    label=None,
                    fault=LostNumber(paragraph, before),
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


def _reads_as_sibling(paragraph: Paragraph, sibling: Clause, tree: ClauseTree, surroundings: Surroundings) -> bool:
    text, model = paragraph.text.strip(), sibling.text
    position = surroundings.position(paragraph)
    following = next((later for later in tree.paragraphs[position + 1 : position + 4] if later.text.strip()), None)
    if following is None or not model or text[0] in "[(" or paragraph.format.align != sibling.paragraph.format.align:
        return False
    after = tree.clause_at(following.index)
    if after is None or after.scope is not sibling.scope:
        return False
    if prose.reads_as_title(model):
        # A heading with text of the sibling's own above it, and sub-clauses below that now count as the sibling's.
        has_body = tree.clause_before(paragraph.index) is not sibling
        return (
            prose.reads_as_title(text)
            and has_body
            and in_capitals(text) == in_capitals(model)
            and after.parent is sibling
        )
    is_next_sibling = after.parent is sibling.parent and after.paragraph.format.style_id == paragraph.format.style_id
    if not is_next_sibling or tree.clause_before(paragraph.index) is not sibling:
        return False
    if model.endswith(";"):
        return ";" in text[-6:] and starts_small(text) == starts_small(model)
    keeps_layout = (paragraph.format.left, paragraph.format.first_line) == (
        sibling.paragraph.format.left,
        sibling.paragraph.format.first_line,
    )
    return keeps_layout and paragraph.format.first_line < 0 and model.endswith(".") and starts_small(text) is False


def _promoted(tree: ClauseTree, conjunctions: frozenset[str]) -> Iterator[Finding]:
    """The last limb of a sentence that shows a higher number than the limbs before it."""
    for limb, clause in pairwise(tree.clauses):
        if clause.parent is limb.parent or clause.parent is limb or limb.parent is None or clause.number.prefix:
            continue
        if clause.paragraph.index != limb.paragraph.index + 1 or not starts_small(clause.text):
            continue
        sibling = next((outer for outer in limb.parent.lineage() if outer.parent is clause.parent), None)
        unfinished = limb.text.endswith(";") or limb.text.rpartition(" ")[2] in conjunctions
        if sibling is None or not unfinished or not starts_small(limb.text):
            continue
        if (
            starts_small(sibling.text) is False
            and prose.ends_sentence(clause.text)
            and not clause.marker.brackets.endswith(")")
        ):
            yield clause_finding(
                limb,
                "lost-number",
                "warning",
                f"{clause.citation} reads as the limb after {limb.citation}, but is numbered at a higher level.",
                paragraph_index=clause.paragraph.index,
                label=clause.label,
                fault=LostNumber(clause.paragraph, limb),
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
