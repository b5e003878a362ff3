"""Which of two clauses do the words around a reference mean? Each answer is a fact for ``SLIPPED`` to weigh."""

from __future__ import annotations

import re

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, OPENING_QUOTES
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.references.fit import stems

_LIMB = r"[(（]([^\W_]{1,5})[)）]"
_LIMB_AFTER = re.compile(rf"\.?\s?{_LIMB}")
_LIMB_BEFORE = re.compile(rf"(\w+)\s{_LIMB}(?:\s+[^\W\d_]+){{1,3}}\s*$")  # clause (iv) of Section
_TITLE = re.compile(
    rf"\.?(?:\s?\([^\W_]{{1,4}}\))*[\s,]*(?:[(（\[{OPENING_QUOTES}]|[–—:-]\s)"
    rf"([^\W_](?:[^()（）\[\]{CLOSING_QUOTES}.;]|(?<=\w)['’](?=\w)){{2,120}})"
)
_REACH = 60  # characters beside the reference
_ROOT = 4  # letters: few enough for "invoked" to meet "Invocation"
_SURE_TITLE, _TITLE_MARGIN = 0.6, 0.3
_CLEAR_MARGIN, _SLIGHT_MARGIN = 0.1, 0.03


FOR_SHOWN = frozenset({"title_fits_shown", "stands_in_shown"})
FOR_TARGET = frozenset({"title_fits_target", "stands_in_target"})
"""The facts that settle it."""


class Wording:
    """The words around one number, which stands at ``span`` in the paragraph."""

    def __init__(self, analysis: Analysis, paragraph: Paragraph, span: tuple[int, int]) -> None:
        self._analysis = analysis
        self._paragraph = paragraph
        self._span = span
        self._own = analysis.tree.clause_before(paragraph.index) if paragraph.part == MAIN_PART else None
        self._before = paragraph.text[max(0, span[0] - _REACH) : span[0]]

    def facts(self, shown: Clause, target: Clause) -> dict[str, bool]:
        """``shown`` is the clause that the reference names if it is kept, and ``target`` the one if it is changed.

        The weaker and dearer cues are read only if the stronger say nothing.
        """
        title, stands = (measure(shown) - measure(target) for measure in (self._title, self._stands_in))
        facts = {
            "title_fits_shown": title >= _TITLE_MARGIN,
            "title_fits_target": title <= -_TITLE_MARGIN,
            "stands_in_shown": stands > 0,
            "stands_in_target": stands < 0,
        }
        # A clause's words fit themselves, and without "this" it would hardly cite itself.
        if any(facts.values()) or shown is self._own:
            return facts
        if limb := self._has_limb(shown) - self._has_limb(target):
            return {"limb_fits_shown": limb > 0, "limb_fits_target": limb < 0}
        near = _roots(self._before + " " + self._paragraph.text[self._span[1] : self._span[1] + _REACH])
        of_shown, of_target = self._heading_roots(shown), self._heading_roots(target)
        echo = bool(near & (of_shown - of_target)) - bool(near & (of_target - of_shown))
        words = self._sentence(shown) - self._sentence(target)
        return {
            "heading_echoes_shown": echo > 0,
            "heading_echoes_target": echo < 0,
            "words_fit_shown": words >= _CLEAR_MARGIN,
            "words_lean_to_shown": _SLIGHT_MARGIN <= words < _CLEAR_MARGIN,
        }

    def _sentence(self, clause: Clause) -> float:
        return self._analysis.fit.sentence(self._paragraph, self._span, clause)

    def _title(self, clause: Clause) -> float:
        """A sub-clause is often cited with the title of the clause that holds it."""
        found = _TITLE.match(self._paragraph.text, self._span[1])
        fit = max(self._analysis.fit.title(found[1], outer) for outer in clause.lineage()) if found else 0
        return fit if fit >= _SURE_TITLE else 0

    def _has_limb(self, clause: Clause) -> float:
        if after := _LIMB_AFTER.match(self._paragraph.text, self._span[1]):
            limb = after[1]
        else:
            before = _LIMB_BEFORE.search(self._before)
            if not before or not self._analysis.vocabulary.finder("citing", "citing_several").match(before[1]):
                return False
            limb = before[2]
        index = self._analysis.typed_references.index
        return index.child(clause, limb) is not None or index.has_inline(clause, [limb])

    def _stands_in(self, clause: Clause) -> float:
        """Whether it reads "this clause 5" in that very clause."""
        says_this = self._analysis.vocabulary.finder("reference_this").search(" ".join(self._before.split()[-2:]))
        return bool(says_this) and self._own is not None and clause in self._own.lineage()

    def _heading_roots(self, clause: Clause) -> set[str]:
        above = (outer for outer in clause.lineage() if outer.paragraph is not self._paragraph)
        return _roots(" ".join(map(self._analysis.typed_references.index.heading, above)))


def _roots(text: str) -> set[str]:
    return {stem[:_ROOT] for stem in stems(text) if len(stem) > _ROOT}
