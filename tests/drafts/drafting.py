"""Small drafts, written a paragraph to a line. Each two leading spaces are a level of an automatic list."""

from textwrap import dedent

import ooxml_numbering as on
from tests.support.word import TRACKED, docx, paragraph, run

SUPPLY = """
Delivery
  The Seller shall deliver the timber to the yard.
  Risk passes to the Buyer on unloading.
Price
  The Buyer shall pay each invoice in thirty days.
  Interest runs on any late payment.
Insurance
  The Seller shall insure the stock against fire.
  The policy names the Buyer as a joint insured.
Termination
  Either party may end this agreement by notice.
"""
AUDIT = "Audit\n  The Buyer may inspect the ledgers each year.\n"


def paragraphs(lines):
    rows = dedent(lines).strip("\n").split("\n")
    return [paragraph(row.lstrip(), level=(len(row) - len(row.lstrip())) // 2) for row in rows]


def draft(lines, *more, **options):
    return docx(*paragraphs(lines), *more, **options)


def with_audit(lines):
    """Audit becomes clause 2."""
    return lines.replace("Price\n", f"{AUDIT}Price\n", 1)


def tracked(kind, text, *, level):
    """A whole paragraph that is an ``ins``, a ``del``, a ``moveTo`` or a ``moveFrom``."""
    words = run(text).replace("w:t", "w:delText") if kind == "del" else run(text)
    mark = f"<w:rPr><w:{kind} {TRACKED}/></w:rPr>"
    return paragraph(f"<w:{kind} {TRACKED}>{words}</w:{kind}>", level=level, properties=mark)


def outdated(new, old=None):
    """The number shown and the number expected of each reference that is proved to be left behind."""
    findings = on.check(new, against=old).findings
    assert {finding.type for finding in findings} <= {"outdated-reference"}
    return [(finding.label, finding.expected) for finding in findings]
