"""A field or link whose bookmark is gone, and the error text that Word leaves for one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.punctuation import OPENING_QUOTES, marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.references.fields.citations import Citation, shown_in, stored_result
from ooxml_numbering.references.fields.ref_numbers import NO_NUMBER
from ooxml_numbering.references.fields.styleref import chapters
from ooxml_numbering.rules.places import finding_at
from ooxml_numbering.rules.rule import Rule

_MARKS = "\u200e\u200f "
_INSERT_AGAIN = "Delete it, and insert it again with References > Cross-reference."


def find(analysis: Analysis) -> Iterator[Finding]:
    covered: dict[Paragraph, set[int]] = {}
    citations = analysis.field_references.citations
    for position, citation in enumerate(citations):
        field = citation.field
        if citation.target is None and not _wraps_sound_field(citation, citations[position + 1 : position + 2]):
            # A link around a field, or a field within a field, is one reference to a reader.
            offsets = covered.setdefault(citation.paragraph, set())
            shown = stored_result(field, citation.paragraph)
            is_unseen_link = _is_link(citation) and not shown and not citation.paragraph.traits & Trait.OBJECT
            if field.start not in offsets and not is_unseen_link:
                yield _lost_bookmark(analysis, citation)
                offsets.update(range(field.start, field.start + max(1, len(shown))))
        elif citation.target and citation.target.label is None and _is_zero(citation):
            yield _shows_zero(analysis, citation)
    main = analysis.document.main
    for field, _, heading in chapters(main):
        paragraph = shown_in(main, field)
        if paragraph and heading.label is None and stored_result(field, paragraph).strip(_MARKS) == NO_NUMBER:
            yield _unnumbered_chapter(analysis, paragraph, (field.start, field.end))
    for paragraph, span in _error_texts(analysis):
        if span[0] not in covered.get(paragraph, ()):
            yield _error_text(analysis, paragraph, span)


def _is_link(citation: Citation) -> bool:
    return citation.field.kind in ("LINK", "HYPERLINK")


def _wraps_sound_field(link: Citation, following: list[Citation]) -> bool:
    """Editors leave such links behind. The field inside gives the words, and leads to the right place."""
    return _is_link(link) and any(
        inner.target and inner.paragraph is link.paragraph and link.field.start <= inner.field.start < link.field.end
        for inner in following
    )


def _is_zero(citation: Citation) -> bool:
    shown = stored_result(citation.field, citation.paragraph)
    return citation.shows_number and shown.strip(_MARKS) == NO_NUMBER


def error_text_in(text: str, vocabulary: Vocabulary) -> bool:
    return ("!" in text or "！" in text) and _error_finder(vocabulary).search(text) is not None


@lru_cache(maxsize=16)
def _error_finder(vocabulary: Vocabulary) -> re.Pattern[str]:
    return re.compile(vocabulary.pattern("field_error") + f"[{marks('.')}]?", re.IGNORECASE)


def _error_texts(analysis: Analysis) -> Iterator[tuple[Paragraph, tuple[int, int]]]:
    """Word's error texts, also where the field has since been turned into plain text."""
    for part in analysis.document.parts:
        for paragraph in part.paragraphs:
            if ("!" in paragraph.text or "！" in paragraph.text) and not paragraph.traits & Trait.CONTENTS:
                for match in _error_finder(analysis.vocabulary).finditer(paragraph.text):
                    if not paragraph.text.endswith(tuple(OPENING_QUOTES), 0, match.start()):
                        yield paragraph, match.span()


def _lost_bookmark(analysis: Analysis, citation: Citation) -> Finding:
    shown = stored_result(citation.field, citation.paragraph)
    is_link = _is_link(citation)
    noun = "link" if is_link else "reference"
    subject = f"The {noun} “{excerpt(shown)}”" if shown.strip() else f"A {noun} with no text"
    message = f"{subject} leads nowhere: its bookmark is gone."
    if not is_link and not error_text_in(shown, analysis.vocabulary):
        message += " Updating the field will show an error."
    finding = _finding(
        analysis,
        citation.paragraph,
        (citation.field.start, citation.field.start + len(shown)),
        message,
        "The text that it pointed at was deleted or retyped, or is in another document.",
        "Edit the link and choose its place again, or remove it." if is_link else _INSERT_AGAIN,
    )
    if analysis.document.main.unread:
        return replace(finding, severity="info", message=f"{message} It may lie in the content that was not read.")
    return finding


def _unnumbered_chapter(analysis: Analysis, paragraph: Paragraph, span: tuple[int, int]) -> Finding:
    return _finding(
        analysis,
        paragraph,
        span,
        "The chapter number shows “0”, which is Word's number for a heading that has none.",
        "The nearest heading in the style that the STYLEREF field names is not numbered.",
        "Number that heading, or give it another style, and update the field with F9.",
    )


def _shows_zero(analysis: Analysis, citation: Citation) -> Finding:
    return _finding(
        analysis,
        citation.paragraph,
        (citation.field.start, citation.field.end),
        "The reference shows “0”, which is Word's number for a paragraph that has none.",
        "The paragraph that it points at has lost its number, or the bookmark has slipped to another paragraph.",
        _INSERT_AGAIN,
    )


def _error_text(analysis: Analysis, paragraph: Paragraph, span: tuple[int, int]) -> Finding:
    return _finding(
        analysis,
        paragraph,
        span,
        f"Word's error text stands in place of a reference: “{excerpt(paragraph.text[span[0] : span[1]])}”",
        "A field was updated while its bookmark was missing.",
        "Update the field with F9. If the text stays, delete it and insert the cross-reference again.",
    )


def _finding(
    analysis: Analysis, paragraph: Paragraph, span: tuple[int, int], message: str, cause: str, advice: str
) -> Finding:
    return finding_at(
        analysis,
        paragraph,
        span,
        type=RULE.name,
        severity=RULE.severity,
        label=paragraph.text[span[0] : span[1]],
        message=message,
        cause=cause,
        advice=advice,
    )


RULE = Rule(
    name="broken-reference",
    severity="error",
    summary="A field's bookmark is gone, or it shows Word's error text.",
    explanation=(
        "A cross-reference, a page reference, a note reference or a link within the document points at a bookmark. "
        "When the bookmarked text is deleted, the field goes on showing its last number until it is updated, and then "
        "shows an error."
    ),
    failing="1.\tPay the Price.\n2.\tSubject to clause Error! Reference source not found. it is due.",
    passing="1.\tPay the Price.\n2.\tSubject to clause 1 it is due.",
    find=find,
)
