"""The defined term to which a paragraph belongs. Its number does not tell: (a) restarts under every definition."""

from __future__ import annotations

import re

from ooxml_numbering.language.punctuation import CLOSING_QUOTES, COLONS, DASHES, OPENING_QUOTES
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Paragraph, position_of

_LONGEST_TERM = 60
_MOST_WORDS = 6
_VERB_REACH = 80
_MOST_LIMBS = 80
_QUOTED = re.compile(rf"[\s\[]*(?:\w{{1,3}} )?[{OPENING_QUOTES}](.{{1,{_LONGEST_TERM}}}?)[{CLOSING_QUOTES}](?!\w\w? )")


def term_at(tree: ClauseTree, vocabulary: Vocabulary, index: int) -> str:
    """The term of the unnumbered definition that this paragraph is, or is a limb of. Empty if there is none."""
    end = position_of(tree.paragraphs, index + 1)
    earlier = tree.paragraphs[max(0, end - _MOST_LIMBS) : end]
    if not earlier or earlier[-1].index != index:
        return ""
    own = earlier[-1].container
    for paragraph in reversed(earlier):
        clause, cell = tree.clause_at(paragraph.index), paragraph.container
        if own.kind == "cell" and (cell.kind, cell.table, cell.row) != ("cell", own.table, own.row):
            break
        if clause and ")" not in clause.marker.brackets:
            break
        if clause is None and paragraph.text.strip():
            term = _term_of(paragraph, vocabulary, heads_row=own.kind == "cell" and cell.column < own.column)
            if term or own.kind != "cell":
                return term
    return ""


def _term_of(paragraph: Paragraph, vocabulary: Vocabulary, *, heads_row: bool) -> str:
    text = paragraph.text[: _LONGEST_TERM + _VERB_REACH]
    verb = vocabulary.finder("defines").search(text)
    if quoted := _QUOTED.match(text):
        rest = text[quoted.end() :].strip()
        return quoted[1].strip(" ,") if verb or (heads_row and not rest) or rest[:1] in (*COLONS, *DASHES) else ""
    words = text[: verb.start()].strip(" \t:–—-") if verb else ""
    is_term = len(words.split()) <= _MOST_WORDS and all(vocabulary.is_name(word) is not False for word in words.split())
    return words if is_term else ""
