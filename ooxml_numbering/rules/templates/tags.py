"""Tags of a docxtpl template that are wrong whatever the values, or that were never rendered."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.read.word.fragments import fragment_finder, fragments_in
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.templates.advice import PARAGRAPH_TAGS
from ooxml_numbering.rules.templates.syntax import ANY_TAG, Template, templates


def find(analysis: Analysis) -> Iterator[Finding]:
    for template in analysis.derived(templates):
        yield from _vanishing_clauses(analysis, template)
        yield from _joined_levels(analysis, template)
        if template.fault:
            tag, reason = template.fault
            yield _finding(
                analysis,
                tag.paragraph,
                tag.span,
                severity="error",
                message=f"The template cannot be rendered: {excerpt(tag.text)} {reason}.",
                cause="A tag was mistyped or deleted, or a block was copied in part.",
                advice="Mend the tag, and give each if its endif and each for its endfor.",
            )
    if analysis.document.parts and fragments_in(analysis.document.main):
        yield from _left_in_composed_file(analysis)


def _vanishing_clauses(analysis: Analysis, template: Template) -> Iterator[Finding]:
    for paragraph, tag in {tag.paragraph: tag for tag in reversed(template.tags) if tag.reach == "p"}.items():
        if paragraph.label and _has_words(paragraph.text):
            yield _finding(
                analysis,
                paragraph,
                tag.span,
                message="This clause will vanish when the template is rendered, whatever the condition.",
                cause="A {%p ... %} tag replaces its whole paragraph, with any text in it.",
                advice="Move the tag to a paragraph of its own.",
            )


def _joined_levels(analysis: Analysis, template: Template) -> Iterator[Finding]:
    for tag in template.tags:
        if tag.reach or tag.block is None or not tag.word.startswith("end") or tag.block.opening.reach:
            continue
        first, last = tag.block.opening.paragraph, tag.paragraph
        if _level(first) != _level(last) and first.container is last.container and _has_words(last.text[tag.span[1] :]):
            yield _finding(
                analysis,
                last,
                tag.span,
                message="When the tags leave their text out, this paragraph will take another level's number.",
                cause="What follows the closing tag then joins the paragraph of the opening tag.",
                advice=f"In the template, {PARAGRAPH_TAGS}",
                related=(related_to(analysis, first.part, first.index, "The opening tag."),),
            )


def _left_in_composed_file(analysis: Analysis) -> Iterator[Finding]:
    """One finding for each fragment that was not rendered, and one for the master."""
    fragment_of = fragment_finder(analysis.document)
    for paragraph in (paragraph for part in analysis.document.parts for paragraph in part.paragraphs):
        if tag := ANY_TAG.search(paragraph.text):
            finding = _finding(
                analysis,
                paragraph,
                tag.span(),
                message=f"The template tag {excerpt(tag[0])} is left in the composed document.",
                cause="A template was added before it was rendered.",
                advice="Render it first, or render the composed document before it is used.",
            )
            yield replace(finding, group=fragment_of(paragraph.part, paragraph.index) or "")


def _finding(analysis: Analysis, paragraph: Paragraph, span: tuple[int, int], **details: Any) -> Finding:
    usual = {"type": TEMPLATE_TAG.name, "severity": "warning", "label": paragraph.label and paragraph.label.text}
    return finding_at(analysis, paragraph, span, **usual | details)


def _has_words(text: str) -> bool:
    """Beside its statements and comments. What an expression prints counts as words."""
    return any(map(str.isalnum, ANY_TAG.sub(lambda tag: "x" * (tag[1] == "{"), text)))


def _level(paragraph: Paragraph) -> int | None:
    return paragraph.label.definition.level if paragraph.label else None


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
