"""Rules about the fields that show a number."""

from ooxml_numbering.rules.fields import broken, stale
from ooxml_numbering.rules.rule import Rule

RULES: tuple[Rule, ...] = (stale.RULE, broken.RULE)
