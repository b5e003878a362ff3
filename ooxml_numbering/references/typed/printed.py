"""What is printed like a label, whether or not the tree took it for one. A misread label is no missing clause."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, OPENING_QUOTES
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.references.lookups import remembered
from ooxml_numbering.references.typed.clause_index import ClauseIndex
from ooxml_numbering.references.typed.resolve import Resolution

_BRACKETED = re.compile(r"(?:(?<![\w)])\(?|（|(?=[①-⑳]))([①-⑳]|\w{1,5}(?=[)）>]))[)）]?")
_DOTTED = re.compile(r"(\d\d?\d?(?=\.)(?:\.\w{1,3})*+)\.?\s*(?=([^\W\d]))")
_STOP_AFTER_DIGIT = re.compile(r"\.(?<=\d\.)")  # far quicker to search for, since it opens with one plain sign
# The end of a sentence or a heading. A word of up to four letters may be a keyword: "Art. 8.2".
_BREAK = re.compile(rf"(?:^|[^\s.]{{5}}[.;:]\s|[){CLOSING_QUOTES}]\.\s|\s\s|\t)$")
_BREAK_LENGTH = 7
_WORDED = "§"
"""Put before the key of a number that is printed with a word such as "Article"."""


class Printed:
    def __init__(self, index: ClauseIndex) -> None:
        self.cited: dict[Paragraph, set[int]] = {}
        """Where each unmatched reference ends, so that its "(c)" is not taken for a label."""
        self._index = index
        self._tree = index.tree

    def may_have_target(self, cited: Resolution) -> bool:
        """Whether something is printed that a reference with no match could mean."""
        mention, reached, holder = cited.mention, cited.reached, cited.holder
        while holder is not None:  # 第2条第1項第3号 may have left the tree at any step
            reached, holder = holder.matches[0] if holder.matches else reached, holder.holder
        if mention.head and not (cited.holder or mention.is_relative):
            # Where the headings have the keyword, a bare 15 is no lost "§ 15". It may be a date.
            if reached is None and "." not in mention.head and mention.lemma in self._index.label_words:
                return _WORDED + self._index.key(mention.head) in self._strays
            if self.has_stray(".".join((mention.head, *mention.limbs))):
                return True
            if reached is None or (cited.missing[0].isdecimal() and len(cited.missing) > len(mention.limbs)):
                return self.has_stray(mention.head)
        return reached is not None and self.labels_under(reached).issuperset(map(self._index.key, cited.missing))

    def is_divided(self, clause: Clause) -> bool:
        """Whether it has any label besides its own, in the tree or in its words."""
        own = self._index.key(clause.marker.core)
        return bool(self.labels_under(clause) - {own, _WORDED + own})

    @remembered
    def labels_under(self, clause: Clause) -> set[str]:
        """The key of all that may be a label in the clause or below it."""
        labels: set[str] = set()
        for paragraph in self._index.paragraphs_under(clause):
            cited = self.cited.get(paragraph, ())
            bracketed = (each[1] for each in _BRACKETED.finditer(paragraph.text) if each.end() not in cited)
            labels.update(map(self._index.key, bracketed), self._opening_lines(paragraph))
        return labels

    def has_stray(self, number: str) -> bool:
        return self._index.key(number) in self._strays

    @cached_property
    def _strays(self) -> set[str]:
        """Numbers that are no clauses: in text boxes and quotations, run into a sentence, or the 4 above a lone 4.1."""
        key, tree = self._index.key, self._tree
        taken = {clause.paragraph.index for clause in tree.clauses}
        implied = [
            key(each.marker.core) for own in tree.sibling_lists for each in own.clauses if each.role == "implied"
        ]
        strays = {*implied, *(_WORDED + each for each in implied)}
        for paragraph in self._index.part.paragraphs:
            if paragraph.index in tree.contents or not (paragraph.text or paragraph.label):
                continue
            printed = {key(each) for each in _run_in(paragraph.text)}
            if paragraph.index not in taken or "\n" in paragraph.text:
                printed.update(self._opening_lines(paragraph))
            if printed:
                own = [key(each.marker.core) for each in tree.clauses_in(paragraph.index)]
                strays |= printed.difference(own, [_WORDED + each for each in own])
        return strays

    def _opening_lines(self, paragraph: Paragraph) -> Iterator[str]:
        lines = paragraph.text.split("\n")
        if paragraph.label and paragraph.label.display:
            lines[0] = f"{paragraph.label.display}\t{lines[0]}"
        for line in lines:
            line = line.lstrip(" " + OPENING_QUOTES)  # an amending act quotes the articles that it inserts
            found = self._index.markers.leading(line)
            if found and not (line.isdigit() or (found.marker.word and starts_small(line[found.end :]))):
                yield self._index.key(found.marker.core)
                if found.marker.word:
                    yield _WORDED + self._index.key(found.marker.core)


def _run_in(text: str) -> Iterator[str]:
    """The numbers that open a sentence: "It ends. 8.2. If"."""
    for each in _DOTTED.finditer(text) if _STOP_AFTER_DIGIT.search(text) else ():
        if not starts_small(each[2]) and _BREAK.search(text, max(0, each.start() - _BREAK_LENGTH), each.start()):
            yield each[1]
