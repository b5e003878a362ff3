"""Each type of finding in a lawyer's words."""

from __future__ import annotations

from ooxml_numbering.model.findings import BREAKS, Finding, excerpt

HEADLINES = {
    "reset": "Numbering starts again",
    "duplicate": "Number used twice",
    "skip": "Number missing",
    "phantom": "Number with no text",
    "order": "Numbers out of order",
    "unclear-numbering": "Numbering is unclear",
    "lost-number": "Clause has lost its number",
    "empty-list": "List with no items",
    "stale-reference": "Reference shows an old number",
    "broken-reference": "Reference has lost its target",
    "dangling-reference": "Reference to something that is not there",
    "misdirected-reference": "Reference to the wrong clause",
    "outdated-reference": "Reference left behind by an edit",
    "missing-schedule": "Schedule missing",
    "undefined-term": "Term with no definition",
    "unused-term": "Definition that is not used",
    "duplicate-term": "Term defined twice",
    "placeholder": "Blank or drafting note left in",
    "pending-change": "Tracked changes remain",
    "open-comment": "Comments remain",
    "fragment-name": "Names of source files are stored",
    "number-mismatch": "Words and figures differ",
    "template-tag": "Template tag out of place",
    "template-risk": "Template can break the numbering",
    "repeated-bookmark": "Repeated text cites its first copy",
    "fragile-numbering": "Numbering will break at the next edit",
    "stale-toc": "Table of contents out of date",
}
_OF_A_CLAUSES_NUMBER = BREAKS | {"phantom"}
_SUBJECT_LENGTH = 40


def headline(finding: Finding) -> str:
    return "Table of contents" if finding.type.startswith("toc-") else HEADLINES.get(finding.type, finding.type)


def subject(finding: Finding) -> str:
    """The blank, the schedule, the term or the reference that a finding is about, unless its place has said that."""
    label = excerpt(finding.label or "", _SUBJECT_LENGTH)
    is_own_number = finding.type in _OF_A_CLAUSES_NUMBER or label.strip("().") == finding.location.strip("().")
    return "" if is_own_number else label
