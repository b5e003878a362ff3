"""Ranges, such as "clauses 2 to 4", that cover other clauses after an edit, even with both their ends right."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from itertools import pairwise

from ooxml_numbering.drafts.references import Reference, Successors
from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.punctuation import DASHES
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause

OTHER_CLAUSES = "The range now covers other clauses than it did."
_TITLE = re.compile(r"\([^()]*\)")
_LONGEST_GAP = 120


def changed_ranges(
    references: Iterable[Reference], successors: Successors, among: Container[Clause] | None = None
) -> Iterator[tuple[Reference, Reference]]:
    """The two ends of each. With ``among``, only these of the later clauses count, so that a new one does not."""
    for first, last in pairwise(sorted(references, key=lambda each: each.place)):
        if first.target in successors and last.target in successors and _is_range(first, last):
            assert first.target is not None and last.target is not None
            before = {successors[each] for each in _covered(first.target, last.target) if each in successors}
            after = _covered(successors[first.target], successors[last.target])
            if before and before != {each for each in after if among is None or each in among}:
                yield first, last


def _is_range(first: Reference, last: Reference) -> bool:
    if last.cited:
        return last.cited.mention.joined == "range" and first.paragraph is last.paragraph
    if first.paragraph is not last.paragraph or last.span[0] - first.span[1] > _LONGEST_GAP:
        return False
    words = _TITLE.sub("", last.paragraph.text[first.span[1] : last.span[0]]).split()
    return 0 < len(words) < 3 and (words[0] in DASHES or fold(words[0]) in last.home.vocabulary["reference_range"])


def _covered(first: Clause, last: Clause) -> list[Clause]:
    """Down to the level of the deeper end."""
    clauses, depth = first.scope.clauses if first.scope is last.scope else [], max(map(_depth, (first, last)))
    start = bisect_left(clauses, first.paragraph.index, key=BY_PARAGRAPH)
    own = clauses[start : bisect_right(clauses, last.paragraph.index, key=BY_PARAGRAPH)]
    return [each for each in own if _depth(each) <= depth]


def _depth(clause: Clause) -> int:
    return sum(1 for _ in clause.lineage())
