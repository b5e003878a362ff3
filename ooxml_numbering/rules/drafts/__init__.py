"""Rules about the references that an edit left behind."""

from ooxml_numbering.rules.rule import Rule

RULES: tuple[Rule, ...] = ()
