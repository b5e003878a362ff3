"""What a check reports."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Final, Literal

from ooxml_numbering.model.document import MAIN_PART, Document

Severity = Literal["error", "warning", "info"]
SEVERITIES: Final[tuple[Severity, ...]] = ("error", "warning", "info")
"""From the gravest down."""

BREAKS: Final = frozenset({"reset", "duplicate", "skip", "order"})
"""The types of finding for a break in a run of numbers."""

EXCERPT_LENGTH: Final = 80


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that a finding involves, such as the first of two clauses with one number."""

    part: str
    paragraph_index: int
    location: str
    message: str
    same_fault: bool = False
    """Whether the fault itself shows here too."""
    page: int | None = None
    is_neighbour: bool = field(default=False, repr=False, compare=False)
    """Whether it is the clause beside a break, which the finding's own message names. No report has it."""


@dataclass(frozen=True, slots=True)
class ContextLine:
    """A paragraph at or near a finding."""

    paragraph_index: int
    label: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One fault, with where it is, why it arose and how to mend it."""

    type: str
    severity: Severity
    location: str
    part: str = MAIN_PART
    paragraph_index: int
    scope: str = ""
    label: str | None = None
    """What the document shows."""
    expected: str | None = None
    """What it should show."""
    message: str
    cause: str = ""
    advice: str = ""
    """How to mend it."""
    excerpt: str = ""
    span: tuple[int, int] | None = None
    related: tuple[Related, ...] = ()
    fragment: str | None = None
    context: tuple[ContextLine, ...] = ()
    """The paragraph amid its neighbours, in reading order."""
    id: str = ""
    """Unique in its document, and the same after edits elsewhere in it."""
    fault: object = field(default=None, compare=False, repr=False)
    """What its rule found, for ``fix`` to mend. It is private, and a report's findings no longer hold it."""
    page: int | None = None
    """From 1, in a PDF and in text with form feeds."""
    group: Hashable = field(default=None, compare=False, repr=False)
    """Private. Findings of one type that share it have one cause, and are reported as one."""

    @property
    def place(self) -> str:
        """The scope and the number together: ``Schedule 2, Part B, 4.3``."""
        return ", ".join(filter(None, (self.scope, self.location)))


def at_least(severity: Severity) -> tuple[Severity, ...]:
    """This severity and the graver ones."""
    return SEVERITIES[: SEVERITIES.index(severity) + 1]


def describe_break(kind: str, found: str, expected: str, before: str = "", last_missing: str = "") -> str:
    """A break in any run of numbers, where ``found`` follows ``before`` and ``expected`` should."""
    if kind == "skip":
        missing = f"{expected} is" if last_missing in ("", expected) else f"{expected} to {last_missing} are"
        return f"{missing} missing: {f'{before} is followed by' if before else 'the list opens at'} {found}."
    if kind == "reset":
        return f"The numbering starts again at {found} after {before}; {expected} was expected."
    if kind == "duplicate":
        return f"{found} is used twice; {expected} was expected."
    return f"{found} is out of order; {expected} was expected here."


def grouped(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each ``group``: its first, with the others as further places."""
    groups: dict[Hashable, list[Finding]] = {}
    for position, finding in enumerate(findings):
        groups.setdefault(position if finding.group is None else (finding.type, finding.group), []).append(finding)
    return [
        first if first.group is None else replace(first, related=(*first.related, *map(_also, others)), group=None)
        for first, *others in groups.values()
    ]


def _also(finding: Finding) -> Related:
    return Related(finding.part, finding.paragraph_index, finding.location, f"Also: {finding.message}", same_fault=True)


def with_doubt(message: str, doubt: str) -> str:
    return f"{message} This may be intended: {doubt}." if doubt else message


def in_reading_order(findings: Iterable[Finding], document: Document) -> list[Finding]:
    """Part by part."""
    parts = {part.name: position for position, part in enumerate(document.parts)}
    return sorted(findings, key=lambda each: (parts.get(each.part, 0), each.paragraph_index, each.span or (0, 0)))


def excerpt(text: str, length: int = EXCERPT_LENGTH) -> str:
    """The opening words of a text, on one line."""
    words = " ".join(text[: length * 4].split())
    if len(words) <= length:
        return words
    cut = words.rfind(" ", length // 2, length)
    return words[: cut if cut > 0 else length] + "…"
