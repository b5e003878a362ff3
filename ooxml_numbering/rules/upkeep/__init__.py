"""Rules about numbering that is right today and breaks at the next edit."""

from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.upkeep import fragile

RULES: tuple[Rule, ...] = (fragile.RULE,)
