"""Rules about schedules that are cited and absent."""

from ooxml_numbering.rules.rule import Rule

RULES: tuple[Rule, ...] = ()
