"""A clause's heading, whether it has a paragraph to itself or is run in with the first sentence."""

from __future__ import annotations

import re
from bisect import bisect_right
from operator import attrgetter

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.structure.cues import prose

_AROUND = " \t\n\xa0.:：。–—-[]"
_RUN_IN_END = re.compile(r"(?<=[^\s.]{3})[.:](?=[\s\]]|$)|[。：]|[\t\n]| [–—-] ")  # not the stop of an initial
_LONGEST_STOPPED_HEADING = 6  # words, as in "Term and Termination."
_LONGEST_RUN_IN = 14
_LONGEST_PLAIN_RUN_IN = 3  # words, where letter case does not mark them as a title
_LONGEST_MINOR_WORD = 4
_NEXT_LINES = 3


def is_title(text: str) -> bool:
    """Whether the words are a title, which may end in a full stop if each long word has a capital."""
    if not text.endswith("."):
        return prose.reads_as_title(text) and ";" not in text
    words = text.split(None, _LONGEST_STOPPED_HEADING)
    return len(words) <= _LONGEST_STOPPED_HEADING and not any(word.islower() and len(word) > 3 for word in words)


def heading_of(clause: Clause, tree: ClauseTree) -> str:
    """The heading as printed, without the punctuation around it. Empty for a clause that has none."""
    text, following = clause.text.lstrip(_AROUND), _following(clause, tree)
    below = following and tree.clause_at(following.index)
    if not text and following and not below:  # the words are on the next line, or in the next cell
        text, following = following.text.strip(), None
    opening = _RUN_IN_END.split(text[: prose.LONGEST_TITLE + 1], 1)[0]
    if text[len(opening) :].strip(_AROUND):
        is_heading = _is_run_in(opening.strip(_AROUND), is_lead_in=text[len(opening) :].startswith((":", "：")))
    else:  # the last of a list of names is no heading, for it heads nothing
        heads = not below or clause in below.lineage() or clause.parent is None
        is_heading = heads and (is_title(text) or _is_run_in(opening, is_lead_in=below is None or text.endswith(":")))
        is_heading &= following is not None or clause.parent is None or not clause.text
    return " ".join(opening.split()).strip(_AROUND) if is_heading else ""


def _is_run_in(opening: str, *, is_lead_in: bool) -> bool:
    words = opening.split()
    if not prose.reads_as_title(opening) or len(words) > _LONGEST_RUN_IN:
        return False
    if opening.lower() != opening and not any(word.islower() and len(word) > _LONGEST_MINOR_WORD for word in words):
        return not words[-1].islower() or (not is_lead_in and len(words) <= _LONGEST_PLAIN_RUN_IN)
    return not is_lead_in and len(words) <= _LONGEST_PLAIN_RUN_IN and len(opening) < prose.LONGEST_TITLE // 3


def _following(clause: Clause, tree: ClauseTree) -> Paragraph | None:
    start = bisect_right(tree.paragraphs, clause.paragraph.index, key=attrgetter("index"))
    return next((each for each in tree.paragraphs[start : start + _NEXT_LINES] if not prose.is_blank(each)), None)
