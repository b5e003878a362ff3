"""The faults of a docxtpl template: tags that are wrong whatever the values, and what some value would break."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.read.word.fragments import fragment_finder, fragments_in
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.templates.advice import PARAGRAPH_TAGS
from ooxml_numbering.rules.templates.moves import RenderedCount
from ooxml_numbering.rules.templates.syntax import ANY_TAG, Branch, Known, Tag, Template, facts_in, templates

_MOST_PLACES = 20
_NAMED_CASES = 2
_JOINS = re.compile(r"^\{%-|-%\}$")  # a dash in a tag makes docxtpl join the paragraph to its neighbour

# Each cause, with its cure.
_INVALID = (
    "A tag was mistyped or deleted, or a block was copied in part.",
    "Mend the tag, and give each if its endif and each for its endfor.",
)
_TAKEN = "A {%p ... %} tag replaces its whole paragraph, with any text in it.", "Give the tag a paragraph of its own."
_JOINED = "What follows the closing tag then joins the paragraph of the opening tag.", f"Instead, {PARAGRAPH_TAGS}"
_LEFT = (
    "A template was added before it was rendered.",
    "Render it first, or render the composed document before it is used.",
)
_PHANTOM = "The tags and the text between them go, and the numbered paragraph stays.", f"Instead, {PARAGRAPH_TAGS}"
_VANISHING = (
    "The clause is conditional, and the reference to it is not.",
    "Put the reference under the same condition, or keep the clause and mark it as not used.",
)
_SHIFT = (
    "The number of clauses before it depends on the template's values, and a typed number does not follow.",
    "Insert the reference as a cross-reference field, and save the rendered template through Composer.",
)


class _Fault(NamedTuple):
    paragraph: Paragraph
    span: tuple[int, int]
    message: str
    why: tuple[str, str]
    opening: Tag | None = None
    """That of the block at fault."""
    further: Sequence[tuple[Tag, str]] = ()
    """The other blocks that can break it too, each with its case."""


def find(analysis: Analysis) -> Iterator[Finding]:
    for template in analysis.derived(templates):
        yield from (_finding(analysis, TEMPLATE_TAG, fault) for fault in _wrong_tags(template))
        for search in (_phantoms, _lost_targets, _moved_targets) if template.fault is None else ():
            for fault in search(analysis, template):
                yield replace(_finding(analysis, TEMPLATE_RISK, fault), group=(fault.opening, fault.why))
    if analysis.document.parts and fragments_in(analysis.document.main):
        fragment_of = fragment_finder(analysis.document)
        for paragraph in (paragraph for part in analysis.document.parts for paragraph in part.paragraphs):
            if tag := ANY_TAG.search(paragraph.text):
                message = f"The template tag {excerpt(tag[0])} is left in the composed document."
                finding = _finding(analysis, TEMPLATE_TAG, _Fault(paragraph, tag.span(), message, _LEFT))
                yield replace(finding, group=fragment_of(paragraph.part, paragraph.index) or "")


def _finding(analysis: Analysis, rule: Rule, fault: _Fault) -> Finding:
    paragraph, span, message, (cause, advice), opening, further = fault
    places = [(other.paragraph, f"Also when {when}.", True) for other, when in further]
    if opening and opening.paragraph is not paragraph:
        places.insert(0, (opening.paragraph, f"The tag: {opening.text}", False))
    more = "; ".join(f"when {when}" for _, when in further[:_NAMED_CASES])
    return finding_at(
        analysis,
        paragraph,
        span,
        type=rule.name,
        severity="error" if fault.why is _INVALID else rule.severity,
        label=paragraph.label.text if paragraph.label and rule is TEMPLATE_TAG else paragraph.text[slice(*span)],
        message=f"{message} It breaks too {more}." if more else message,
        cause=cause,
        advice=advice,
        related=tuple(related_to(analysis, at.part, at.index, text, same_fault=same) for at, text, same in places),
    )


def _wrong_tags(template: Template) -> Iterator[_Fault]:
    for paragraph, tag in {tag.paragraph: tag for tag in reversed(template.tags) if tag.reach == "p"}.items():
        if paragraph.label and _has_words(paragraph.text):
            message = "This clause will vanish when the template is rendered, whatever the condition."
            yield _Fault(paragraph, tag.span, message, _TAKEN)
    for tag in template.tags:
        if tag.block and tag.word.startswith("end") and not (tag.reach or tag.block.opening.reach):
            first, last = tag.block.opening.paragraph, tag.paragraph
            levels = {each.label and each.label.definition.level for each in (first, last)}
            if len(levels) > 1 and first.container is last.container and _has_words(last.text[tag.span[1] :]):
                message = "When the tags leave their text out, this paragraph will take another level's number."
                yield _Fault(last, tag.span, message, _JOINED, tag.block.opening)
    if template.fault:
        tag, reason = template.fault
        message = f"The template cannot be rendered: {excerpt(tag.text)} {reason}."
        yield _Fault(tag.paragraph, tag.span, message, _INVALID)


def _has_words(text: str) -> bool:
    """Beside its statements and comments. What an expression prints counts as words."""
    return any(map(str.isalnum, ANY_TAG.sub(lambda tag: "x" * (tag[1] == "{"), text)))


def _phantoms(analysis: Analysis, template: Template) -> Iterator[_Fault]:
    for paragraph in dict.fromkeys(tag.paragraph for tag in template.tags):
        tags, start = template.tags_in(paragraph), _words_start(analysis, paragraph)
        if start is None or any(tag.takes_paragraph or _JOINS.search(tag.text) for tag in tags):
            continue
        home = template.branch_at(paragraph.index)
        opened = [tag for tag in tags if tag.block and tag.block.opening is tag]
        for tag in opened or tags[:1]:
            branches: Sequence[Branch | None] = tag.block.branches if opened and tag.block else [home]
            cases = [case for case in branches if case is None or case.condition]
            if empty := [case for case in cases if _is_empty(template, paragraph, start, facts_in(case))]:
                when = f"When {empty[0].when}" if empty[0] else "Once the template is rendered"
                when = f"Whatever {tag.block.subject} is" if tag.block and len(empty) == len(cases) > 1 else when
                message = f"{when}, this paragraph shows a number and no text."
                yield _Fault(paragraph, tag.span, message, _PHANTOM, tag.block.opening if tag.block else tag)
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


def _is_empty(template: Template, paragraph: Paragraph, start: int, facts: Known) -> bool:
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
    note = paragraph.part, paragraph.container.story.note_id
    marks = (mark for mark in template.part.note_marks if (mark.part, mark.note_id) == note)
    return next((template.branch_at(mark.paragraph_index, mark.start) for mark in marks), None)


def _left_out(branch: Branch | None, facts: Known) -> Branch | None:
    """Another branch that may be chosen in place of this one, or of one that holds it, though the facts hold."""
    others = (other for each in (branch.lineage() if branch else ()) for other in each.block.branches if other != each)
    return next((other for other in others if not other.is_ruled_out(facts)), None)


def _lost_targets(analysis: Analysis, template: Template) -> Iterator[_Fault]:
    for _, paragraph, field, _, target, _ in analysis.field_references.citations:
        if target and target.part is template.part:
            held_by = template.branch_at(target.paragraph.index, target.bookmark.start)
            if way := _left_out(held_by, facts_in(_branch_at(template, paragraph, field.start))):
                span = field.start, field.end if field.end_index == paragraph.index else len(paragraph.text)
                message = f"When {way.when}, what this reference leads to is left out."
                yield _Fault(paragraph, span, message, _VANISHING, way.block.opening)


def _moved_targets(analysis: Analysis, template: Template) -> Iterator[_Fault]:
    if template.part is not analysis.document.main or not template.blocks:
        return
    count = RenderedCount(template, analysis.tree)
    for cited in (each for each in analysis.typed_references.all if each.matches and each.belongs == "here"):
        if (meant := cited.target and count.meant_by(cited.target)) is None:
            continue
        branch, held_by = _branch_at(template, cited.paragraph, cited.span[0]), template.branch_of(meant.paragraph)
        movers = count.movers(meant, len(cited.components) - cited.inline, facts_in(branch, held_by))
        cases = [
            (block.opening, f"{block.subject} does not have exactly one item" if block.is_loop else other.when)
            for block, other in islice(movers, _MOST_PLACES)
        ]
        if (way := _left_out(held_by, facts_in(branch))) and not count.keeps_number(meant, way.block):
            message = f"When {way.when}, the clause that “{cited.words}” names is left out."
            yield _Fault(cited.paragraph, cited.span, message, _VANISHING, way.block.opening, cases)
        elif cases:
            message = f"When {cases[0][1]}, “{cited.words}” no longer names the same clause."
            yield _Fault(cited.paragraph, cited.span, message, _SHIFT, cases[0][0], cases[1:])


TEMPLATE_TAG = Rule(
    name="template-tag",
    severity="warning",
    summary="A docxtpl tag is unclosed, will remove a clause or change its level, or is left in a composed file.",
    explanation=(
        "Found in a template that has not been rendered. A {%p ... %} tag takes the rest of its paragraph with it, and "
        "a plain {% if %} that ends in a paragraph of another level joins the two. The rendered document shows neither."
        " A block that is never closed stops the rendering, and is an error. In a composed file, any tag is reported."
    ),
    failing="1. The Supplier shall deliver.\n2. {%p if insured %}The Supplier shall insure.\n{%p endif %}",
    passing="1. The Supplier shall deliver.\n{%p if insured %}\n2. The Supplier shall insure.\n{%p endif %}",
    find=find,
    text_examples=False,
)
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
