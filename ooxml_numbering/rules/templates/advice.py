"""For a fault in a rendered docxtpl template, its cause and its cure in the template."""

from __future__ import annotations

from dataclasses import replace

from ooxml_numbering.model.document import Document, Paragraph, Trait
from ooxml_numbering.model.findings import Finding

PARAGRAPH_TAGS = (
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
            advice=f"{finding.advice} If a docxtpl template made the document, {PARAGRAPH_TAGS}",
        )
    return finding


def _rendered(finding: Finding, paragraph: Paragraph) -> Finding:
    match finding.type:
        case "phantom" if paragraph.traits & Trait.NESTED:
            cause = "A sub-document was put inside this paragraph's text, and the paragraph itself stayed, empty."
            return replace(finding, cause=cause, advice="In the template, write {{p subdoc }}, not {{ subdoc }}.")
        case "phantom" if _held_only_tags(paragraph):
            cause = "A tag of the template rendered to nothing, and its numbered paragraph stayed."
            return replace(finding, cause=cause, advice=f"In the template, {PARAGRAPH_TAGS}")
        case "phantom" if paragraph.label and paragraph.text.strip():
            cause = "The template was probably given an empty value, or None, for this paragraph."
            return replace(finding, cause=cause, advice=f"Give it a value; or, in the template, {PARAGRAPH_TAGS}")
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
