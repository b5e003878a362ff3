"""A short sound contract, and ways to check it with more paragraphs around it."""

import ooxml_numbering as on
from tests.support.findings import explanation, typed
from tests.support.word import docx, paragraph

TYPES = "reset duplicate skip order phantom lost-number empty-list dangling-reference misdirected-reference".split()
BODY = typed("""
    1. Services
      1.1 The Supplier shall provide the Services.
      1.2 The Customer shall give access.
    2. Fees
      2.1 Fees are due monthly.
      2.2 Tax is extra.
""")


def alarms(*blocks, **options):
    report = on.check(docx(*blocks, **options))
    return [(f.type, f.location) for f in report.findings if f.type in TYPES and f.severity != "info"]


def excuses(*blocks, **options):
    """The reasons for which a document raises no alarm."""
    assert alarms(*blocks, **options) == []
    return explanation(*blocks, **options)


def kinds(*blocks, **options):
    return [kind for kind, _ in alarms(*blocks, **options)]


def cited(*blocks):
    """Each clause's scope and citation, by its text."""
    return {b.text: (b.scope, b.citation) for b in on.outline(docx(*blocks)).blocks if b.kind == "clause"}


def title(text):
    return paragraph(text, properties='<w:jc w:val="center"/>')


def row(*cells):
    return [paragraph(cell) for cell in cells]
