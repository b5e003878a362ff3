"""Each type of finding in a lawyer's words, and the order in which findings and files deserve attention."""

from __future__ import annotations

from collections import Counter

from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.report import Report

HEADLINES = {
    "reset": "Numbering starts again",
    "duplicate": "Number used twice",
    "skip": "Number missing",
    "phantom": "Number with no text",
    "order": "Numbers out of order",
    "lost-number": "Clause has lost its number",
    "empty-list": "List with no items",
    "stale-reference": "Reference shows an old number",
    "broken-reference": "Reference has lost its target",
    "dangling-reference": "Reference to something that is not there",
    "misdirected-reference": "Reference to the wrong clause",
    "outdated-reference": "Reference left behind by an edit",
    "missing-schedule": "Schedule missing",
    "placeholder": "Blank or drafting note left in",
    "pending-change": "Tracked changes remain",
    "open-comment": "Comments remain",
    "number-mismatch": "Words and figures differ",
    "template-tag": "Template tag out of place",
    "template-risk": "Template can break the numbering",
    "repeated-bookmark": "Repeated text cites its first copy",
    "fragile-numbering": "Numbering will break at the next edit",
    "stale-toc": "Table of contents out of date",
}
_ORDER = [(True, "error"), (True, "warning"), (False, "error"), (False, "warning"), (True, "info"), (False, "info")]


def headline(finding: Finding) -> str:
    return "Table of contents" if finding.type.startswith("toc-") else HEADLINES.get(finding.type, finding.type)


def is_operative(finding: Finding) -> bool:
    """Whether it lies in the words that bind the parties, and not in a note, a header or the table of contents."""
    return finding.part == MAIN_PART and "toc" not in finding.type.split("-")


def consequence(finding: Finding) -> int:
    """The lower, the graver."""
    return _ORDER.index((is_operative(finding), finding.severity))


def rank(report: Report) -> tuple[int, ...]:
    """Sorts the files that nobody has checked first, and then those with the gravest findings."""
    counts = Counter(map(consequence, report.findings))
    return (int(not report.error), *(-counts[level] for level in range(len(_ORDER))))
