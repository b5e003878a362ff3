"""Which clause the words around a reference mean, whatever its number says. It may be typed or a field."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, OPENING_QUOTES
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.references.fit import Fit, stems
from ooxml_numbering.references.lookups import remembered
from ooxml_numbering.references.typed.clause_index import ClauseIndex, title_key
from ooxml_numbering.references.typed.mentions import Mention, Phrase

_TITLE = re.compile(
    rf"\]?\.?(?:\s?\([^\W_]{{1,4}}\))*\s*(?:,?\s*(?P<mark>[(（\[{OPENING_QUOTES}]+)|(?P<dash>[–—:,-])\s)"
    rf"(?P<title>[^\W\d_](?:[^()（）\[\]{CLOSING_QUOTES}.;]|(?<=\w)['’](?=\w)){{1,120}})"
)
_TITLE_FITS = 0.65
"""The share of a title's letters that must be in words of the heading: two words of three."""
_BEFORE, _AFTER = 120, 60  # characters beside the reference
_ROOT = 5  # letters: few enough for "terminates" to meet "Termination"
_SHORT_ROOT = 4  # and for "invoked" to meet "Invocation"
_FAR_BETTER = 2
_MOST_WORDS, _BEFORE_SCHEDULE = 12, 8  # a schedule's title is often also the name of what it is about
_STOP = re.compile(r"[.;:] ")


class Meaning:
    """The words around the number at ``span``. ``phrase`` is the reference that it was read in, if any."""

    def __init__(
        self, index: ClauseIndex, fit: Fit, paragraph: Paragraph, span: tuple[int, int], phrase: Phrase | None
    ) -> None:
        self._index, self._fit = index, fit
        self._paragraph, self._span, self._phrase = paragraph, span, phrase
        title = _TITLE.match(paragraph.text, max((span[1], *(each.closing for each, _ in self._mentions()))))
        is_title = title and not (title["dash"] and starts_small(title["title"]))
        self.title = title["title"].strip() if title and is_title else ""
        """The words after the number that may be a heading: in brackets or quotation marks, or after a dash."""
        self.title_mark = title["mark"] or title["dash"] if title else ""

    @property
    def _around(self) -> list[Clause]:
        return self._index.tree.around(self._paragraph.index) if self._paragraph.part == MAIN_PART else []

    def title_fit(self, clause: Clause) -> float:
        """0 unless the title is the clause's, or that of a clause that holds it. Then up to 1, for the very words."""
        if self.title and title_key(self.title) in map(self._index.heading, clause.lineage()):
            return 1
        return max(map(self._own_title_fit, clause.lineage())) if self.title else 0

    def titled(self, scopes: Iterable[Scope]) -> list[Clause]:
        """The clauses whose heading is the title, in the first of these scopes that has one."""
        key = title_key(self.title)
        return next(filter(None, (self._index.headed(scope, key) for scope in scopes)), [])

    def is_this(self, clause: Clause) -> bool:
        """Whether it reads "this clause 5", and stands in this very clause."""
        return clause in self._around and any(mention.is_this for mention, _ in self._mentions())

    def has_limb(self, clause: Clause) -> bool:
        """Whether the clause has the (iv) of "5(iv)" or of "clause (iv) of Section 5", where the span is the 5."""
        for mention, inner in self._mentions():
            after = self._paragraph.text.count("(", self._span[1], mention.end)
            if limbs := mention.limbs[-after:] if after else inner.limbs if inner and not inner.head else ():
                return self._index.child(clause, limbs[0]) is not None or self._index.has_inline(clause, limbs[:1])
        return False

    def lies_that_way(self, clause: Clause) -> bool:
        """False only if it says "above" of a clause below, or the reverse."""
        # In "6 of the Appendix above", it is the Appendix's.
        direction = self._phrase.direction if self._phrase and not self._phrase.scopes else ""
        is_above = clause.paragraph.index < self._paragraph.index
        return not direction or (direction == "above") == is_above or not self._around or clause in self._around

    def heading_echo(self, clause: Clause) -> float:
        """From 0 to 1, the share of the words in the clause's heading that stand beside the reference."""
        roots = _roots(self._index.printed_heading(clause)) if clause not in self._around else None
        return len(roots & self._near) / len(roots) if roots else 0

    def echoes_only(self, clause: Clause, other: Clause) -> bool:
        """Whether a word beside the reference is in the headings over one clause, and not in those over the other."""
        over = ([up for up in each.lineage() if up.paragraph is not self._paragraph] for each in (clause, other))
        headings = (" ".join(map(self._index.heading, each)) for each in over)
        own, others = ({root[:_SHORT_ROOT] for root in _roots(each)} for each in headings)
        return any(root[:_SHORT_ROOT] in own - others for root in self._near if len(root) == _ROOT)

    @cached_property
    def lead(self) -> list[str]:
        """The last words of the sentence before a reference. None before a list, since they may be any member's."""
        if self._phrase is None or self._phrase.mentions[1:]:
            return []
        return _STOP.split(self._paragraph.text[max(0, self._phrase.start - _BEFORE) : self._phrase.start])[-1].split()

    def named_neighbour(self, cited: Clause) -> Clause | None:
        """A clause near the cited one whose heading stands just before the reference: "notice under Section 3".

        The cited clause must lack the heading's words, and fit the sentence far worse.
        """
        index, text = self._index, self._paragraph.text
        before = _roots(" ".join(self.lead[-(_MOST_WORDS if cited.role == "clause" else _BEFORE_SCHEDULE) :]))
        for other in index.neighbours(cited) if before else ():
            roots = _heading_roots(index.heading(other))
            is_named = len(roots) > (other.role == "heading") and roots <= before and self.heading_echo(other) == 1
            if is_named and other.citation != cited.citation and not _is_within(index.heading(cited), text):
                own = [each.text for each in index.paragraphs_under(cited) if each is not self._paragraph]
                has_words = _is_within(index.heading(other), " ".join((*own, *map(index.heading, cited.lineage()))))
                if not has_words and self.sentence_fit(other) > _FAR_BETTER * self.sentence_fit(cited):
                    return other
        return None

    def sentence_fit(self, clause: Clause) -> float:
        """From 0 to 1, how like the clause's words are those around the reference. It is a weak sign."""
        return self._fit.sentence(self._paragraph, self._span, clause)

    @remembered
    def _own_title_fit(self, clause: Clause) -> float:
        opening = title_key(clause.paragraph.text[clause.end : clause.end + len(self.title) + _ROOT])
        wanted, found = set(stems(title_key(self.title))), stems(f"{self._index.printed_heading(clause)} {opening}")
        share = len("".join(wanted.intersection(found))) / (len("".join(wanted)) or 1)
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


_heading_roots = lru_cache(maxsize=4096)(_roots)


def _is_within(heading: str, text: str) -> bool:
    return bool(roots := _heading_roots(heading)) and roots <= _roots(text)
