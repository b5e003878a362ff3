"""Which clause the words around a reference mean, whatever its number says. It may be typed or a field."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, OPENING_QUOTES
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.references.fit import Fit, stems
from ooxml_numbering.references.typed.clause_index import ClauseIndex, title_key
from ooxml_numbering.references.typed.mentions import Mention, Phrase

Sign = Literal["title", "this", "term", "limb", "direction", "heading", "sentence"]
"""What can show which clause is meant, the surest first."""

_TITLE = re.compile(
    rf"\]?\.?(?:\s?\([^\W_]{{1,4}}\))*\s*(?:,?\s*(?P<mark>[(（\[{OPENING_QUOTES}]+)|(?P<dash>[–—:,-])\s)"
    rf"(?P<title>[^\W\d_](?:[^()（）\[\]{CLOSING_QUOTES}.;]|(?<=\w)['’](?=\w)){{1,120}})"
)
_QUOTED = re.compile(rf"[{OPENING_QUOTES}]([^{OPENING_QUOTES}{CLOSING_QUOTES}]{{2,60}}?)[,.]?[{CLOSING_QUOTES}]")
_TITLE_FITS = 0.65
"""The share of a title's letters that must be in words of the heading: two words of three."""
_BEFORE, _AFTER = 120, 60  # characters beside the reference
_ROOT = 5  # letters: few enough for "terminates" to meet "Termination"
_SLIGHT_FIT = 0.03


class Preference(NamedTuple):
    clause: Clause
    sign: Sign
    margin: float
    """From 0 to 1, by how much the sign favours this clause over the other."""


class Meaning:
    """The words around the number at ``span``. ``phrase`` is the reference that it was read in, if any."""

    def __init__(
        self, index: ClauseIndex, fit: Fit, paragraph: Paragraph, span: tuple[int, int], phrase: Phrase | None
    ) -> None:
        self._index, self._fit = index, fit
        self._paragraph, self._span, self._phrase = paragraph, span, phrase
        self._around = index.tree.around(paragraph.index) if paragraph.part == MAIN_PART else []
        title = _TITLE.match(paragraph.text, span[1])
        is_title = title and not (title["dash"] and starts_small(title["title"]))
        self.title = title["title"].strip() if title and is_title else ""
        """The words after the number that may be a heading: in brackets or quotation marks, or after a dash."""
        self.title_mark = title["mark"] or title["dash"] if title else ""

    def prefers(self, one: Clause, other: Clause) -> Preference | None:
        """The clause that the surest sign to tell the two apart speaks for."""
        measures: dict[Sign, Callable[[Clause], float]] = {
            "title": self.title_fit,
            "this": self.is_this,
            "term": self.defines_term,
            "limb": self.has_limb,
            "direction": self.lies_that_way,
            "heading": self.heading_echo,
            "sentence": self.sentence_fit,
        }
        for sign, measure in measures.items():
            if abs(margin := measure(one) - measure(other)) >= _SLIGHT_FIT:
                return Preference(one if margin > 0 else other, sign, abs(margin))
        return None

    def title_fit(self, clause: Clause) -> float:
        """0 unless the title is the clause's, or that of a clause that holds it. Then up to 1, for the very words."""
        return max(self._own_title_fit(outer) for outer in clause.lineage()) if self.title else 0

    def titled(self, scopes: Iterable[Scope]) -> list[Clause]:
        """The clauses whose heading is the title, in the first of these scopes that has one."""
        key = title_key(self.title)
        return next(filter(None, (self._index.headed(scope, key) for scope in scopes)), [])

    def is_this(self, clause: Clause) -> bool:
        """Whether it reads "this clause 5", and stands in this very clause."""
        return clause in self._around and any(mention.is_this for mention, _ in self._mentions())

    def defines_term(self, clause: Clause) -> bool:
        """Whether it reads "has the meaning given in clause 5", and the clause has the term in quotation marks."""
        texts = (each.text for each in self._index.paragraphs_under(clause) if each is not self._paragraph)
        return bool(self.term) and any(self.term == title_key(term) for text in texts for term in _QUOTED.findall(text))

    def has_limb(self, clause: Clause) -> bool:
        """Whether the clause has the (iv) of "5(iv)" or of "clause (iv) of Section 5", where the span is the 5."""
        for mention, inner in self._mentions():
            after = self._paragraph.text.count("(", self._span[1], mention.end)
            if limbs := mention.limbs[-after:] if after else inner.limbs if inner and not inner.head else ():
                return self._index.child(clause, limbs[0]) is not None or self._index.has_inline(clause, limbs[:1])
        return False

    def lies_that_way(self, clause: Clause) -> bool:
        """False only if it says "above" of a clause below, or the reverse."""
        direction = self._phrase.direction if self._phrase and self._around else ""
        is_above = clause.paragraph.index < self._paragraph.index
        return not direction or clause in self._around or (direction == "above") == is_above

    def heading_echo(self, clause: Clause) -> float:
        """From 0 to 1, the share of the words in the clause's heading that stand beside the reference."""
        roots = _roots(self._index.printed_heading(clause)) if clause not in self._around else None
        return len(roots & self._near) / len(roots) if roots else 0

    def sentence_fit(self, clause: Clause) -> float:
        """From 0 to 1, how like the clause's words are those around the reference. It is a weak sign."""
        return self._fit.sentence(self._paragraph, self._span, clause)

    @cached_property
    def term(self) -> str:
        """The key of the term whose meaning is said to be given in the clause."""
        text, start = self._paragraph.text, self._phrase.start if self._phrase else self._span[0]
        before = text[max(0, start - _BEFORE) : start]
        verb = self._index.markers.vocabulary.finder("reference_meaning").search(before)
        if verb is None or len(before[verb.end() :].split()) > _ROOT + 1:
            return ""
        subject = before[: verb.start()]
        if not subject.strip() and self._paragraph.container.kind == "cell":  # the term is in the cell before
            subject = getattr(self._index.part.paragraph(self._paragraph.index - 1), "text", "")
        terms = _QUOTED.findall(subject)
        return title_key(terms[0]) if len(terms) == 1 else ""

    def _own_title_fit(self, clause: Clause) -> float:
        key, heading = title_key(self.title), self._index.heading(clause)
        if key == heading:
            return 1
        opening = title_key(clause.paragraph.text[clause.end : clause.end + len(self.title) + _ROOT])
        wanted = set(stems(key))
        share = sum(map(len, wanted.intersection(stems(f"{heading} {opening}")))) / (sum(map(len, wanted)) or 1)
        return 0.9 * share if share >= _TITLE_FITS else 0

    def _mentions(self) -> Iterator[tuple[Mention, Mention | None]]:
        """The mention whose number the span lies in, with each one that it holds."""
        for finest in self._phrase.mentions if self._phrase else ():
            lineage = list(finest.lineage())
            for mention, inner in zip(lineage, [None, *lineage], strict=False):
                if mention.start < self._span[1] and self._span[0] < mention.end:
                    yield mention, inner

    @cached_property
    def _near(self) -> set[str]:
        text, (start, end) = self._paragraph.text, self._span
        before, after = text[max(0, start - _BEFORE) : start], text[end : end + _AFTER]
        return _roots(f"{before.rpartition('. ')[2]} {after.partition('. ')[0]}")


def _roots(text: str) -> set[str]:
    return {stem[:_ROOT] for stem in stems(fold(text)) if len(stem) >= _ROOT - 1}
