"""Rules about the clause numbers themselves."""

from ooxml_numbering.rules.numbering.phantom import PHANTOM
from ooxml_numbering.rules.numbering.sequence import DUPLICATE, ORDER, RESET, SKIP

RULES = (RESET, DUPLICATE, SKIP, PHANTOM, ORDER)
