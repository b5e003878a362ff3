"""Rules about the clause numbers themselves."""

from ooxml_numbering.rules.numbering.empty_list import EMPTY_LIST
from ooxml_numbering.rules.numbering.lost_number import LOST_NUMBER
from ooxml_numbering.rules.numbering.sequence import DUPLICATE, ORDER, PHANTOM, RESET, SKIP, UNCLEAR_NUMBERING

RULES = (RESET, DUPLICATE, SKIP, PHANTOM, ORDER, UNCLEAR_NUMBERING, LOST_NUMBER, EMPTY_LIST)
