"""Rules about the clause numbers themselves."""

from ooxml_numbering.rules.numbering.empty_list import EMPTY_LIST
from ooxml_numbering.rules.numbering.lost_number import LOST_NUMBER
from ooxml_numbering.rules.numbering.phantom import PHANTOM
from ooxml_numbering.rules.numbering.sequence import DUPLICATE, ORDER, RESET, SKIP

RULES = (RESET, DUPLICATE, SKIP, PHANTOM, ORDER, LOST_NUMBER, EMPTY_LIST)
