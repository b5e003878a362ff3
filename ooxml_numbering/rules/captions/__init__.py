"""Rules about the numbers of figures, tables and equations."""

from ooxml_numbering.rules.rule import Rule

RULES: tuple[Rule, ...] = ()
