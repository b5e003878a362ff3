"""A reference that says where a term is defined, and cites a clause that does not define it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.references.meant import Meant
from ooxml_numbering.rules.references.wording import Faulty

_REACH = 70
_MOST_WORDS = 6
_GAP = re.compile(r"\s*+(?:[^\s.,;()]++\s*+){0,8}")  # given to it in


def misplaced_meanings(analysis: Analysis) -> Iterator[Faulty]:
    """The terms are indexed only in a document that has such a reference."""
    tree, points = analysis.tree, analysis.vocabulary.finder("term_points", "term_as_defined")
    for cited in analysis.typed_references.all if analysis.vocabulary["term_points"] else ():
        text, start = cited.paragraph.text, cited.phrase.start
        words = points.search(text, max(0, start - _REACH), start) if cited.matches else None
        if not words or len(cited.phrase.mentions) > 1 or not _GAP.fullmatch(text, words.end(), start):
            continue
        term = _term(analysis, cited, words.start()) if cited.belongs == "here" else ""
        mentions = analysis.terms.mentioned.get(analysis.terms.key(term), []) if term else []
        places = [(each, tree.around(each.paragraph.index)) for each in mentions if each.paragraph.part == MAIN_PART]
        holders = {clause for each, around in places if each.paragraph is not cited.paragraph for clause in around}
        homes = {around[0] if around else None for each, around in places if each.way in ("stated", "named")}
        home = homes.pop() if len(homes) == 1 and holders.isdisjoint(cited.matches) else None
        if home and home.scope is cited.matches[0].scope:
            message = f"“{cited.words}” is cited for the meaning of “{term}”, but another clause defines that."
            cause = "The definition was moved, or the clauses were renumbered after the reference was typed."
            yield Faulty(cited, Meant(home, home.citation), message, cause, (cited.matches[0], home))


def _term(analysis: Analysis, cited: Resolution, verb: int) -> str:
    """The term before "has the meaning", which may be in the cell before, or the one before "(as defined in"."""
    before = cited.paragraph.text[:verb]
    if before.rstrip().endswith("("):
        words = before.rstrip(" (").split()[-_MOST_WORDS:]
        names = (" ".join(words[at:]) for at, word in enumerate(words) if word[0].isupper())
        return next((name for name in names if analysis.terms.key(name) in analysis.terms.defined), "")
    if own := [each for each in analysis.definitions.of(cited.paragraph) if each.span[1] <= verb]:
        return own[-1].term if own[-1].way == "pointer" else ""
    is_entry = cited.paragraph.container.kind == "cell" and len(before.split()) < 2
    return analysis.definitions.term_at(cited.place) if is_entry else ""
