"""Rules for the last look before signing."""

from ooxml_numbering.rules.rule import Rule

RULES: tuple[Rule, ...] = ()
