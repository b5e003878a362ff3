"""For a fault in a rendered docxtpl template, its cause and its cure in the template."""

from __future__ import annotations

from dataclasses import replace

from ooxml_numbering.model.document import Document, Trait
from ooxml_numbering.model.findings import Finding

PARAGRAPH_TAGS = (
    "put {%p if %} and {%p endif %} (or {%p for %} and {%p endfor %}) in paragraphs of their own around the text, "
    "so that the number goes with it."
)
_CAUSES_OF_EMPTINESS = Trait.EMPTY_RUN | Trait.REMOVED_TEXT | Trait.HIDDEN_TEXT | Trait.PAGE_BREAK


def with_template_advice(document: Document, findings: list[Finding]) -> list[Finding]:
    """The findings, with the cause and the cure in the template where there is evidence of one."""
    return [_advised(finding, document) for finding in findings]


def _advised(finding: Finding, document: Document) -> Finding:
    paragraphs = (part.paragraph(finding.paragraph_index) for part in document.parts if part.name == finding.part)
    if not (document.from_template or finding.type == "phantom") or not (paragraph := next(paragraphs, None)):
        return finding
    cause, advice, label = finding.cause, finding.advice, paragraph.label
    held_only_tags = paragraph.traits & _CAUSES_OF_EMPTINESS == Trait.EMPTY_RUN
    match finding.type:
        case "phantom" if paragraph.traits & Trait.NESTED:
            cause = "A sub-document was put inside this paragraph's text, and the paragraph itself stayed, empty."
            advice = "In the template, write {{p subdoc }}, not {{ subdoc }}."
        case "phantom" if held_only_tags and document.from_template:
            cause = "A tag of the template rendered to nothing, and its numbered paragraph stayed."
            advice = f"In the template, {PARAGRAPH_TAGS}"
        case "phantom" if held_only_tags:  # nothing says that a saved file came from a template, but Word leaves none
            cause = "The paragraph holds an empty run of text, which is what a template's tag leaves behind."
            advice += f" If a docxtpl template made the document, {PARAGRAPH_TAGS}"
        case "phantom" if document.from_template and label and paragraph.text.strip():
            cause = "The template was probably given an empty value, or None, for this paragraph."
            advice = f"Give it a value; or, in the template, {PARAGRAPH_TAGS}"
        case "empty-list":
            advice += " If a {%p for %} had nothing to repeat, put the lead-in too inside {%p if %}."
        case "stale-reference":
            cause = "Rendering a template does not update its fields."
            advice = "Composer(template).save(...) brings the stored numbers up to date."
        case "broken-reference":
            advice += " If a {%p if %} removed its target, put the reference under the same condition."
        case "reset" | "duplicate" | "order" if label and (label.restarted or label.values == label.definition.starts):
            advice += " If it came in through {{p subdoc }}, which starts lists again,"
            advice += " add it with Composer.insert instead."
        case "skip" if finding.scope and label:
            advice += " A {%p for %} cannot start a list again: render each schedule on its own,"
            advice += ' and append it with numbering="restart".'
    return replace(finding, cause=cause, advice=advice.strip())
