"""Which typed labels a list may count in their place. Repairing, converting and adopting all ask here."""

from __future__ import annotations

import re

from ooxml_numbering.model.clauses import Clause

NOT_FIRST = "Something stands before it in its paragraph, and Word draws a number first."
BLANK = " \t\xa0\u3000\u200b\u200e\u200f\ufeff"
_DATE = re.compile(r"(?:[012]?\d|3[01])\.?\s?(?:\d\d?\.\s?|[IVX]+\.\s?|[^\W\d]{3,12}\.?\s)(?:1[89]|2\d)\d\d(?!\d)")


def why_no_list_item(clause: Clause) -> str:
    """Why a list must not draw this label, as a sentence. Empty if it may."""
    paragraph = clause.paragraph
    if clause.number.ordinal % 1:
        return "It is an inserted number, which no list counts."
    if is_day_of_date(clause):
        return "It may be the day of a date, which must not move."
    has_lead = paragraph.text[: clause.start].strip(BLANK + "\n") or (paragraph.label and paragraph.label.text)
    return NOT_FIRST if has_lead else ""


def is_day_of_date(clause: Clause) -> bool:
    """Whether the label opens a date such as "3. 3. 2031" or "3. März 2031", in any language."""
    return _DATE.match(clause.paragraph.text.replace("\t", "\0"), clause.start) is not None
