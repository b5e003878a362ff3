"""What a caller can change about a check."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ooxml_numbering.model.findings import Severity
from ooxml_numbering.vocabulary import Vocabulary, load_vocabulary


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Which rules run, how grave their findings are, and which words they know."""

    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    severities: Mapping[str, Severity] = field(default_factory=dict)
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    encoding: str | None = None
    """The encoding of text files that have no byte-order mark and are not UTF-8."""

    def for_path(self, path: str | None) -> Settings:
        """The settings that apply to one file."""
        return self

    def enables(self, finding_type: str, *, default: bool = True) -> bool:
        """Whether findings of this type are wanted. ``default`` is false for a rule that must be asked for."""
        return finding_type not in self.ignore and (finding_type in self.select if self.select else default)

    def severity_of(self, finding_type: str) -> Severity | None:
        """The severity set for this type, if any."""
        return self.severities.get(finding_type)

    @property
    def vocabulary(self) -> Vocabulary:
        return load_vocabulary(self.words)
