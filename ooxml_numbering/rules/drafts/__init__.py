"""Rules about what an edit did to a document."""

from ooxml_numbering.rules.drafts import outdated
from ooxml_numbering.rules.drafts.outdated import outdated_finding
from ooxml_numbering.rules.rule import Rule

__all__ = ["RULES", "outdated_finding"]

RULES: tuple[Rule, ...] = (outdated.RULE,)
