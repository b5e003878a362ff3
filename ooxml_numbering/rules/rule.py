"""The record that describes a rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding, Severity
from ooxml_numbering.settings import Settings


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """One type of finding, its documentation and the function that looks for it."""

    name: str
    severity: Severity
    summary: str
    """One line."""
    explanation: str
    failing: str
    """An example that gives this finding."""
    passing: str
    """The same example, mended."""
    find: Callable[[Analysis], Iterable[Finding]]
    """Several rules may share one function. It is then called once, and its findings are sorted out by type."""
    text_examples: bool = True
    """Whether the examples are plain text that can be checked as it stands, and not a sketch of a Word file."""
    default: bool = True
    """False for a rule that runs only when it is selected."""
    signing: bool = False
    """Whether the check before signing switches it on."""
    terms: bool = False
    """Whether the check of defined terms does."""

    def runs_under(self, settings: Settings) -> bool:
        is_asked_for = (self.signing and settings.signing) or (self.terms and settings.terms)
        return settings.enables(self.name, default=self.default or is_asked_for)
