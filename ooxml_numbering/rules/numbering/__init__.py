"""Rules about the clause numbers themselves."""

from ooxml_numbering.rules.rule import Rule

RULES: tuple[Rule, ...] = ()
