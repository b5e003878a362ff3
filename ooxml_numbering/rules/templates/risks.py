"""What some value of a template's condition would do to its numbering."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.templates.advice import PARAGRAPH_TAGS
from ooxml_numbering.rules.templates.conditions import Facts
from ooxml_numbering.rules.templates.moves import RenderedCount, other_branch
from ooxml_numbering.rules.templates.syntax import Branch, Tag, TagBlock, Template, facts_in, templates

_MOST_PLACES = 20
_NAMED_CASES = 2

_JOINS = re.compile(r"^\{%-|-%\}$")

_PHANTOM = "The tags and the text between them go, and the numbered paragraph stays.", f"Instead, {PARAGRAPH_TAGS}"
_VANISHING = (
    "The clause is conditional, and the reference to it is not.",
    "Put the reference under the same condition, or keep the clause and mark it as not used.",
)
_SHIFT = (
    "The number of clauses before it depends on the template's values, and a typed number does not follow.",
    "Insert the reference as a cross-reference field, and save the rendered template through Composer.",
)


def find(analysis: Analysis) -> Iterator[Finding]:
    for template in analysis.derived(templates):
        for search in (_phantoms, _lost_targets, _typed) if template.fault is None else ():
            yield from search(analysis, template)


def _risk(
    analysis: Analysis,
    tag: Tag,
    paragraph: Paragraph,
    span: tuple[int, int],
    message: str,
    explanation: tuple[str, str],
    further: Sequence[tuple[Tag, str]] = (),
) -> Finding:
    """``tag`` opens the block at fault. ``further`` has the other blocks that can break it too, each with its case."""
    own = [] if tag.paragraph is paragraph else [(tag.paragraph, f"The tag: {tag.text}", False)]
    places = own + [(other.paragraph, f"Also when {when}.", True) for other, when in further]
    more = "; ".join(f"when {when}" for _, when in further[:_NAMED_CASES])
    finding = finding_at(
        analysis,
        paragraph,
        span,
        type=TEMPLATE_RISK.name,
        severity=TEMPLATE_RISK.severity,
        label=paragraph.text[slice(*span)],
        message=f"{message} It breaks too {more}." if more else message,
        cause=explanation[0],
        advice=explanation[1],
        related=tuple(related_to(analysis, at.part, at.index, text, same_fault=same) for at, text, same in places),
    )
    return replace(finding, group=(tag, explanation))


def _phantoms(analysis: Analysis, template: Template) -> Iterator[Finding]:
    for paragraph in dict.fromkeys(tag.paragraph for tag in template.tags):
        tags, start = template.tags_in(paragraph), _words_start(analysis, paragraph)
        # A dash in a tag, as in {%- or -%}, makes docxtpl join the paragraph to its neighbour.
        if start is None or any(tag.takes_paragraph or _JOINS.search(tag.text) for tag in tags):
            continue
        home = template.branch_at(paragraph.index)
        opened = [tag for tag in tags if tag.block and tag.block.opening is tag]
        for tag in opened or tags[:1]:
            cases = tag.block.branches if opened and tag.block else [home]
            cases = [case for case in cases if case is None or not case.is_ruled_out(facts_in(home))]
            empty = [case for case in cases if _is_empty(template, paragraph, start, facts_in(home, case))]
            if empty:
                when = f"When {empty[0].when}" if empty[0] else "Once the template is rendered"
                when = f"Whatever {tag.block.subject} is" if tag.block and len(empty) == len(cases) > 1 else when
                message = f"{when}, this paragraph shows a number and no text."
                yield _risk(analysis, tag.block.opening if tag.block else tag, paragraph, tag.span, message, _PHANTOM)
                break


def _words_start(analysis: Analysis, paragraph: Paragraph) -> int | None:
    """Where the words start after the paragraph's number, if it has one and holds nothing but words."""
    label = paragraph.label
    if paragraph.traits & Trait.OBJECT:
        return None
    if label and label.display and not label.definition.is_bullet:
        return 0
    clause = analysis.tree.clause_at(paragraph.index) if paragraph.part == analysis.document.main.name else None
    return clause.end if clause and clause.role == "clause" else None


def _is_empty(template: Template, paragraph: Paragraph, start: int, facts: Facts) -> bool:
    """Whether no words come before the first paragraph mark that is rendered. An open condition keeps its words."""
    is_shown = True
    for position in range(template.position(paragraph.index), len(template.tags)):
        tag = template.tags[position]
        if is_shown and tag.paragraph is not paragraph:
            break
        if is_shown and any(map(str.isalnum, paragraph.text[start : tag.span[0]])):
            return False
        paragraph, start = tag.paragraph, tag.span[1]
        is_shown = tag.after is None or not tag.after.is_ruled_out(facts)
    return not any(map(str.isalnum, paragraph.text[start:]))


def _branch_at(template: Template, paragraph: Paragraph, offset: int) -> Branch | None:
    """The branch that some words are rendered with. Those of a note go with its mark."""
    if paragraph.part == template.part.name:
        return template.branch_at(paragraph.index, offset)
    mark = template.note_marks.get((paragraph.part, paragraph.container.story.note_id))
    return template.branch_at(mark.paragraph_index, mark.start) if mark else None


def _lost_targets(analysis: Analysis, template: Template) -> Iterator[Finding]:
    for _, paragraph, field, _, target, _ in analysis.field_references.citations:
        if target is None or target.part is not template.part:
            continue
        held_by = template.branch_at(target.paragraph.index, target.bookmark.start)
        if way := other_branch(held_by, facts_in(_branch_at(template, paragraph, field.start))):
            span = field.start, field.end if field.end_index == paragraph.index else len(paragraph.text)
            message = f"When {way.when}, what this reference leads to is left out."
            yield _risk(analysis, way.block.opening, paragraph, span, message, _VANISHING)


def _typed(analysis: Analysis, template: Template) -> Iterator[Finding]:
    if template.part is not analysis.document.main or not template.blocks:
        return
    count = RenderedCount(template, analysis.tree)
    for cited in (each for each in analysis.typed_references.all if each.matches and each.belongs == "here"):
        if (meant := cited.target and count.meant_by(cited.target)) is None:
            continue
        branch, held_by = _branch_at(template, cited.paragraph, cited.span[0]), template.branch_of(meant.paragraph)
        movers = count.movers(meant, len(cited.components) - cited.inline, facts_in(branch, held_by))
        cases = [(block.opening, _other_than_once(block, other)) for block, other in islice(movers, _MOST_PLACES)]
        way = other_branch(held_by, facts_in(branch))
        if way and not count.keeps_number(meant, way.block):
            message = f"When {way.when}, the clause that “{cited.words}” names is left out."
            yield _risk(analysis, way.block.opening, cited.paragraph, cited.span, message, _VANISHING, cases)
        elif cases:
            message = f"When {cases[0][1]}, “{cited.words}” no longer names the same clause."
            yield _risk(analysis, cases[0][0], cited.paragraph, cited.span, message, _SHIFT, cases[1:])


def _other_than_once(block: TagBlock, other: Branch) -> str:
    return f"{block.subject} does not have exactly one item" if block.is_loop else other.when


TEMPLATE_RISK = Rule(
    name="template-risk",
    severity="warning",
    summary="Some value of a template's condition leaves a phantom, or removes or moves a clause that is cited.",
    explanation=(
        "Found in a docxtpl template that has not been rendered, so that no set of values has to be tried. Each "
        "condition is judged by itself, and the message names it. The template's code is parsed and never run."
    ),
    failing="1. The Supplier shall deliver.\n2. {% if insured %}The Supplier shall insure.{% endif %}",
    passing="1. The Supplier shall deliver.\n{%p if insured %}\n2. The Supplier shall insure.\n{%p endif %}",
    find=find,
    text_examples=False,
)
