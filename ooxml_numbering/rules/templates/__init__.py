"""Rules about templates and what rendering leaves behind."""

from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.templates.loops import REPEATED_BOOKMARK
from ooxml_numbering.rules.templates.risks import TEMPLATE_RISK, TEMPLATE_TAG

RULES: tuple[Rule, ...] = (TEMPLATE_TAG, TEMPLATE_RISK, REPEATED_BOOKMARK)
