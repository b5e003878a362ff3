"""A field or link whose bookmark is gone, and the error text that Word leaves for one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.punctuation import OPENING_QUOTES, marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.references.fields.citations import Citation, shown_in, stored_result
from ooxml_numbering.references.fields.ref_numbers import NO_NUMBER
from ooxml_numbering.references.fields.seq import chapters
from ooxml_numbering.rules.places import finding_at
from ooxml_numbering.rules.rule import Rule

LOST_NUMBER = "The paragraph that it points at has lost its number, or the bookmark has slipped to another paragraph."
_MARKS = "\u200e\u200f "
_INSERT_AGAIN = "Delete it, and insert it again with References > Cross-reference."
_SHOWS_ZERO = (
    "The reference shows “0”, which is Word's number for a paragraph that has none.",
    LOST_NUMBER,
    _INSERT_AGAIN,
)
_CHAPTER_ZERO = (
    "The chapter number shows “0”, which is Word's number for a heading that has none.",
    "The nearest heading in the style that the STYLEREF field names is not numbered.",
    "Number that heading, or give it another style, and update the field with F9.",
)
_ERROR_TEXT = (
    "Word's error text stands in place of a reference: “{}”",
    "A field was updated while its bookmark was missing.",
    "Update the field with F9. If the text stays, delete it and insert the cross-reference again.",
)


def find(analysis: Analysis) -> Iterator[Finding]:
    covered: dict[Paragraph, set[int]] = {}
    citations, main = analysis.field_references.citations, analysis.document.main
    for position, citation in enumerate(citations):
        _, paragraph, field, _, target, _ = citation
        if target is None and not _wraps_sound_field(citation, citations[position + 1 : position + 2]):
            # A link around a field, or a field within a field, is one reference to a reader.
            offsets = covered.setdefault(paragraph, set())
            is_unseen_link = _is_link(citation) and not citation.shown and not paragraph.traits & Trait.OBJECT
            if field.start not in offsets and not is_unseen_link:
                yield _lost_bookmark(analysis, citation)
                offsets.update(range(field.start, field.start + max(1, len(citation.shown))))
        elif target and target.label is None and citation.shows_number and citation.shown.strip(_MARKS) == NO_NUMBER:
            yield _finding(analysis, paragraph, (field.start, field.end), *_SHOWS_ZERO)
    for field, _, heading in chapters(main):
        caption = shown_in(main, field)
        if caption and heading.label is None and stored_result(field, caption).strip(_MARKS) == NO_NUMBER:
            yield _finding(analysis, caption, (field.start, field.end), *_CHAPTER_ZERO)
    parts = analysis.document.parts
    for paragraph in [each for part in parts for each in part.paragraphs if "!" in each.text or "！" in each.text]:
        for match in error_texts(paragraph.text, analysis.vocabulary):  # the field may since have become plain text
            is_quoted = paragraph.text.endswith(tuple(OPENING_QUOTES), 0, match.start())
            if not (is_quoted or paragraph.traits & Trait.CONTENTS or match.start() in covered.get(paragraph, ())):
                message, *rest = _ERROR_TEXT
                yield _finding(analysis, paragraph, match.span(), message.format(excerpt(match[0])), *rest)


def error_texts(text: str, vocabulary: Vocabulary) -> list[re.Match[str]]:
    return [*_error_text(vocabulary).finditer(text)] if "!" in text or "！" in text else []


@lru_cache(maxsize=16)
def _error_text(vocabulary: Vocabulary) -> re.Pattern[str]:
    return re.compile(vocabulary.pattern("field_error") + f"[{marks('.')}]?", re.IGNORECASE)


def _is_link(citation: Citation) -> bool:
    return citation.field.kind in ("LINK", "HYPERLINK")


def _wraps_sound_field(link: Citation, following: list[Citation]) -> bool:
    """Editors leave such links behind. The field inside gives the words, and leads to the right place."""
    return _is_link(link) and any(
        inner.target and inner.paragraph is link.paragraph and link.field.start <= inner.field.start < link.field.end
        for inner in following
    )


def _lost_bookmark(analysis: Analysis, citation: Citation) -> Finding:
    shown, start, is_link = citation.shown, citation.field.start, _is_link(citation)
    noun = "link" if is_link else "reference"
    subject = f"The {noun} “{excerpt(shown)}”" if shown.strip() else f"A {noun} with no text"
    message = f"{subject} leads nowhere: its bookmark is gone."
    if not is_link and not error_texts(shown, analysis.vocabulary):
        message += " Updating the field will show an error."
    cause = "The text that it pointed at was deleted or retyped, or is in another document."
    advice = "Edit the link and choose its place again, or remove it." if is_link else _INSERT_AGAIN
    finding = _finding(analysis, citation.paragraph, (start, start + len(shown)), message, cause, advice)
    if analysis.document.main.unread:
        return replace(finding, severity="info", message=f"{message} It may lie in the content that was not read.")
    return finding


def _finding(analysis: Analysis, paragraph: Paragraph, span: tuple[int, int], *words: str) -> Finding:
    (message, cause, advice), label = words, paragraph.text[slice(*span)]
    at = partial(finding_at, analysis, paragraph, span)
    return at(type=RULE.name, severity=RULE.severity, label=label, message=message, cause=cause, advice=advice)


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
