"""Rules for the last look before signing. They are off by default, so their code is loaded only when they run."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.rule import Rule


def _find(analysis: Analysis) -> Iterator[Finding]:
    from ooxml_numbering.rules.signing import figures, placeholders, review

    if any(part.paragraphs for part in analysis.document.parts):
        reviewed = analysis.document.reviewed()
        yield from placeholders.find_placeholders(analysis, reviewed)
        yield from review.find_traces(analysis, reviewed)
        yield from figures.find_mismatches(analysis)


_rule = partial(Rule, severity="warning", default=False, signing=True, find=_find)

RULES: tuple[Rule, ...] = (
    _rule(
        name="placeholder",
        summary="A blank, an open choice, highlighting, a drafting note or a template tag is left.",
        explanation="A paragraph has one finding at most, and what repeats is listed under its first place. Brackets "
        "that a signed text may have are left alone, such as [Reserved], [Signature page follows] and the year of a "
        "law report, and so are the lines to sign on.",
        failing="1. The Supplier shall deliver by [●].",
        passing="1. The Supplier shall deliver by 1 March.",
    ),
    _rule(
        name="pending-change",
        summary="Tracked changes have not been accepted or rejected.",
        explanation="Changes of text, numbering and formatting count, in every part of the file. A document has one "
        "finding, at the first, and each further paragraph is a related place.",
        failing="1. Liability is [inserted: un]limited.",
        passing="1. Liability is unlimited.",
        text_examples=False,
    ),
    _rule(
        name="open-comment",
        summary="Comments have not been deleted.",
        explanation="A comment that is marked as resolved counts too, since it can still be read, and so do those "
        "that annotate and fix write. A document has one finding, at the first.",
        failing="1. The Buyer shall pay within a month. [comment: We would accept two.]",
        passing="1. The Buyer shall pay within a month.",
        text_examples=False,
    ),
    _rule(
        name="fragment-name",
        summary="The file holds the names of the fragments that it was composed of.",
        explanation="The composer stores them, as hidden bookmarks, only if it is asked to. Earlier releases always "
        "did. A document has one finding, at the first.",
        failing="1. Liability is capped. [hidden: cap-fallback-3.docx]",
        passing="1. Liability is capped.",
        text_examples=False,
    ),
    _rule(
        name="number-mismatch",
        summary="A number's words and figures differ.",
        explanation="Either may be the one in brackets. Where the words are not wholly understood, they are taken to "
        "agree; of a fraction, only the whole number is compared.",
        failing="1. The Buyer shall pay within thirty (45) days.",
        passing="1. The Buyer shall pay within thirty (30) days.",
    ),
)
