"""Check small documents written a line at a time."""

from textwrap import dedent

import ooxml_numbering as on
from ooxml_numbering.api import analyse_layout
from ooxml_numbering.rules.reasons import reasons_by_place
from tests.support.word import docx, paragraph

NUMBERING_RULES = ("reset", "duplicate", "skip", "phantom", "order", "lost-number", "empty-list")


def typed(lines):
    """Paragraphs with typed numbers. Each two leading spaces are a quarter-inch of indent."""
    rows = dedent(lines).strip("\n").split("\n")
    return "".join(paragraph(row.lstrip(" "), left=180 * (len(row) - len(row.lstrip(" ")))) for row in rows)


def findings(*blocks, **options):
    return on.check(docx(*blocks, **options), settings=on.Settings(select=NUMBERING_RULES)).findings


def found(*blocks, **options):
    """Each finding as its type and location, with its severity too unless it is an error."""
    return [
        (finding.type, finding.location) + (() if finding.severity == "error" else (finding.severity,))
        for finding in findings(*blocks, **options)
    ]


def explanation(*blocks, **options):
    """All that `outline --explain` says about the document."""
    reasons = reasons_by_place(analyse_layout(docx(*blocks, **options)))
    return "\n".join(sentence for sentences in reasons.values() for sentence in sentences)


def citations(*blocks, **options):
    return [block.citation for block in on.outline(docx(*blocks, **options)).blocks if block.kind == "clause"]
