"""Rules about the schedules of a contract."""

from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.schedules import missing

RULES: tuple[Rule, ...] = (missing.RULE,)
