"""Rules about cross-references."""

from ooxml_numbering.rules.references import broken, dangling, misdirected, stale
from ooxml_numbering.rules.references.shifted import with_shifted_references
from ooxml_numbering.rules.rule import Rule

__all__ = ["RULES", "with_shifted_references"]

RULES: tuple[Rule, ...] = (stale.RULE, broken.RULE, dangling.RULE, misdirected.RULE)
