"""Faults that docxtpl templates leave: advice on a rendered document, and a rule for the template itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Document, Paragraph, Part, Trait
from ooxml_numbering.model.findings import Finding, Related, excerpt
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.rules.places import related_to
from ooxml_numbering.rules.rule import Rule

_TAG = re.compile(r"\{%(p|tr|tc|r)?[-+]?\s*(\w+)[^%{}]{0,500}%\}")
_OPENERS, _CLOSERS = ("if", "for"), ("endif", "endfor")
_PARAGRAPH_TAGS = (
    "put {%p if %} and {%p endif %} (or {%p for %} and {%p endfor %}) in paragraphs of their own around the text, "
    "so that the number goes with it."
)
_REFRESH = "Composer(template).save(...) brings the stored numbers up to date."


def with_template_advice(document: Document, findings: list[Finding]) -> list[Finding]:
    """The findings, with the cause and the cure in the template where there is evidence of one."""
    parts = {part.name: part for part in document.parts}
    advised = []
    for finding in findings:
        paragraph = parts[finding.part].paragraph(finding.paragraph_index) if finding.part in parts else None
        if paragraph is not None and document.kind == "word":
            finding = _rendered(finding, paragraph) if document.from_template else _saved(finding, paragraph)
        advised.append(finding)
    return advised


def _saved(finding: Finding, paragraph: Paragraph) -> Finding:
    """Nothing says that a saved file came from a template, but Word never writes these shapes."""
    if finding.type == "phantom" and paragraph.traits & Trait.NESTED:
        return _rendered(finding, paragraph)
    if finding.type == "phantom" and _held_only_tags(paragraph):
        return replace(
            finding,
            cause="The paragraph holds an empty run of text, which is what a template's tag leaves behind.",
            advice=f"{finding.advice} If a docxtpl template made the document, {_PARAGRAPH_TAGS}",
        )
    return finding


def _rendered(finding: Finding, paragraph: Paragraph) -> Finding:
    match finding.type:
        case "phantom" if paragraph.traits & Trait.NESTED:
            cause = "A sub-document was put inside this paragraph's text, where it is not shown."
            return replace(finding, cause=cause, advice="In the template, write {{p subdoc }}, not {{ subdoc }}.")
        case "phantom" if _held_only_tags(paragraph):
            cause = "A tag of the template rendered to nothing, and its numbered paragraph stayed."
            return replace(finding, cause=cause, advice=f"In the template, {_PARAGRAPH_TAGS}")
        case "phantom" if paragraph.label and paragraph.text.strip():
            cause = "The template was probably given an empty value, or None, for this paragraph."
            return replace(finding, cause=cause, advice=f"Give it a value; or, in the template, {_PARAGRAPH_TAGS}")
        case "empty-list":
            return _adding(finding, "If a {%p for %} had nothing to repeat, put the lead-in too inside {%p if %}.")
        case "stale-reference":
            return replace(finding, cause="Rendering a template does not update its fields.", advice=_REFRESH)
        case "broken-reference":
            return _adding(finding, "If a {%p if %} removed its target, put the reference under the same condition.")
        case "reset" | "duplicate" | "order" if _opens_a_list(paragraph):
            return _adding(
                finding,
                "If it came in through {{p subdoc }}, which starts lists again, add it with Composer.insert instead.",
            )
        case "skip" if finding.scope and paragraph.label:
            return _adding(
                finding,
                "A {%p for %} cannot start a list again: render each schedule on its own, "
                'and append it with numbering="restart".',
            )
    return finding


def _held_only_tags(paragraph: Paragraph) -> bool:
    other_causes = Trait.REMOVED_TEXT | Trait.HIDDEN_TEXT | Trait.PAGE_BREAK
    return paragraph.traits & (Trait.EMPTY_RUN | other_causes) == Trait.EMPTY_RUN


def _opens_a_list(paragraph: Paragraph) -> bool:
    label = paragraph.label
    return label is not None and (label.restarted or label.values == label.definition.starts)


def _adding(finding: Finding, advice: str) -> Finding:
    return replace(finding, advice=f"{finding.advice} {advice}".strip())


def find(analysis: Analysis) -> Iterator[Finding]:
    """The two faults that leave no trace once the template has been rendered."""
    for part in analysis.document.parts if analysis.document.kind == "word" else ():
        tagged = [paragraph for paragraph in part.paragraphs if "{%" in paragraph.text]
        yield from _tag_faults(part, tagged, analysis)


def _tag_faults(part: Part, tagged: list[Paragraph], analysis: Analysis) -> Iterator[Finding]:
    opened: list[Paragraph] = []
    for paragraph in tagged:
        text = paragraph.text
        tags = list(_TAG.finditer(text))
        whole = next((tag for tag in tags if tag[1] == "p"), None)
        if whole and paragraph.label and _TAG.sub("", text).strip():
            yield _finding(
                paragraph,
                whole,
                analysis,
                message="This clause will vanish when the template is rendered, whatever the condition.",
                cause="A {%p ... %} tag replaces its whole paragraph, with any text in it.",
                advice="Move the tag to a paragraph of its own.",
            )
        last_text = len(text.rstrip())
        for tag in tags:
            if tag[1] is None and tag[2] in _OPENERS:
                opened.append(paragraph)
            elif tag[1] is None and tag[2] in _CLOSERS and opened:
                first = opened.pop()
                if (
                    _level(first) != _level(paragraph)
                    and tag.end() < last_text
                    and first.container is paragraph.container
                ):
                    yield _finding(
                        paragraph,
                        tag,
                        analysis,
                        message="When the tags leave their text out, this paragraph will take another level's number.",
                        cause="What follows the closing tag then joins the paragraph of the opening tag.",
                        advice=f"In the template, {_PARAGRAPH_TAGS}",
                        related=(related_to(analysis, part.name, first.index, "The opening tag."),),
                    )


def _level(paragraph: Paragraph) -> int | None:
    return paragraph.label.definition.level if paragraph.label else None


def _finding(
    paragraph: Paragraph,
    tag: re.Match[str],
    analysis: Analysis,
    *,
    message: str,
    cause: str,
    advice: str,
    related: tuple[Related, ...] = (),
) -> Finding:
    scope, location = citing_place(analysis.tree, paragraph.part, paragraph.index)
    return Finding(
        type=TEMPLATE_TAG.name,
        severity=TEMPLATE_TAG.severity,
        location=location,
        part=paragraph.part,
        paragraph_index=paragraph.index,
        scope=scope,
        label=paragraph.label.text if paragraph.label else None,
        message=message,
        cause=cause,
        advice=advice,
        excerpt=excerpt(paragraph.text),
        span=tag.span(),
        related=related,
    )


TEMPLATE_TAG = Rule(
    name="template-tag",
    severity="warning",
    summary="A docxtpl tag will remove a clause or change its level.",
    explanation=(
        "Found in a template that has not been rendered. A {%p ... %} tag takes the rest of its paragraph with it, and "
        "a plain {% if %} that ends in a paragraph of another level joins the two. The rendered document shows neither."
    ),
    failing="1. The Supplier shall deliver.\n2. {%p if insured %}The Supplier shall insure.\n{%p endif %}",
    passing="1. The Supplier shall deliver.\n{%p if insured %}\n2. The Supplier shall insure.\n{%p endif %}",
    find=find,
    text_examples=False,
)
