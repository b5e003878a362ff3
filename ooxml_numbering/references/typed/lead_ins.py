"""Where a list of references leads, when only its lead-in says so: "these clauses of the Lease: (a) clause 9"."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter

from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.structure.cues.wording import is_lead_in

_REACH = 400
_MARGIN = 8
_LONGEST_LIST = 30
_INDEX = attrgetter("index")


def lead_in_of(tree: ClauseTree, paragraph: Paragraph, position: int) -> str:
    """The sentence that introduces the list in which this position stands, or nothing."""
    before, colon, listed = paragraph.text[max(0, position - _REACH) : position].rpartition(":")
    if colon:
        return "" if ". " in listed else _last_sentence(before)
    if paragraph.part != MAIN_PART:
        return ""
    item = tree.clause_at(paragraph.index)
    if position - (item.end if item else 0) > _MARGIN:  # an item that is more than a citation speaks for itself
        return ""
    place = bisect_left(tree.paragraphs, paragraph.index, key=_INDEX)
    for earlier in reversed(tree.paragraphs[max(0, place - _LONGEST_LIST) : place]):
        clause = tree.clause_at(earlier.index)
        if clause and item and clause.parent is item.parent:
            continue
        if is_lead_in(earlier.text):
            is_above = clause is None or item is None or clause is item.parent
            return _last_sentence(earlier.text[-_REACH:]) if is_above else ""
        if clause or (item and earlier.text.strip()):
            break
    return ""


def _last_sentence(text: str) -> str:
    return text.rpartition(". ")[2]
