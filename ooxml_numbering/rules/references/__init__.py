"""Rules about typed cross-references."""

from ooxml_numbering.rules.references import dangling, misdirected
from ooxml_numbering.rules.references.shifted import with_shifted_references
from ooxml_numbering.rules.rule import Rule

__all__ = ["RULES", "with_shifted_references"]

RULES: tuple[Rule, ...] = (dangling.RULE, misdirected.RULE)
