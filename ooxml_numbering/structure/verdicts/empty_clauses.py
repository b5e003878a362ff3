"""Find the numbers that have no content, as against those whose content stands elsewhere."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, ClauseTree, Run, Site
from ooxml_numbering.model.document import Container, Paragraph, Trait
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings, same_row

_LONGEST_REMNANT = 12
_ROW_REACH = 12
_BLANK_LINES_PASSED = 30
_INVISIBLE = " \t\n\xa0\u200b\u200c\u200e\u200f\ufeff\u2002\u2003\u2009\u202f\u3000"
_NO_WORDS = _INVISIBLE + ".,;:，；。、"
_TO_FILL_IN = "blank numbered lines or rows are often left to be filled in"
_MISSING_VALUE = "None"  # what a Python template prints for one


class EmptyClause(NamedTuple):
    run: Run
    position: int
    doubt: str = ""
    others: tuple[Clause, ...] = ()
    """The empty siblings after it that share its doubt."""

    @property
    def clause(self) -> Clause:
        return self.run.clauses[self.position]

    @property
    def site(self) -> Site:
        return Site(self.run, self.position)


def remnant(clause: Clause) -> str:
    return clause.paragraph.text[clause.end :].strip(_INVISIBLE)


def find_empty_clauses(tree: ClauseTree, vocabulary: Vocabulary, from_template: bool) -> Iterator[EmptyClause]:
    conjunctions = vocabulary["conjunction"]
    empty = {
        clause
        for clause in tree.clauses
        if (len(text := clause.paragraph.text) - clause.end <= _LONGEST_REMNANT or text.isspace())
        and _has_no_words(clause, conjunctions)
    }
    if empty:
        judge = _Judge(tree, Surroundings(tree.paragraphs, vocabulary), from_template)
        for run in tree.runs:
            if not empty.isdisjoint(run.clauses):
                yield from judge.in_run(run, [at for at, clause in enumerate(run.clauses) if clause in empty])


def _has_no_words(clause: Clause, conjunctions: frozenset[str]) -> bool:
    if clause.paragraph.traits & (Trait.OBJECT | Trait.RUN_IN):
        return False
    words = clause.paragraph.text[clause.end :].strip(_NO_WORDS).removeprefix(_MISSING_VALUE).lstrip(_NO_WORDS)
    # Only a word in lower case counts as a conjunction, and no lone letter: "OR" and "e" may be content.
    return not words or (words in conjunctions and (len(words) > 1 or remnant(clause).startswith((";", ",", "；"))))


class _Judge:
    def __init__(self, tree: ClauseTree, surroundings: Surroundings, from_template: bool) -> None:
        self._tree = tree
        self._surroundings = surroundings
        self._from_template = from_template

    def in_run(self, run: Run, positions: list[int]) -> Iterator[EmptyClause]:
        mostly_empty = len(positions) * 2 > len(run.clauses) > 1
        stretches: list[list[int]] = []
        for position in positions:
            if not self._has_content_elsewhere(run, position, mostly_empty):
                if not stretches or stretches[-1][-1] != position - 1:
                    stretches.append([])
                stretches[-1].append(position)
        all_bare = sum(map(len, stretches)) * 2 > len(run.clauses) > 1
        for stretch in stretches:
            if doubt := self._doubt(run, stretch, all_bare, all_empty=len(positions) == len(run.clauses) > 1):
                yield EmptyClause(run, stretch[0], doubt, tuple(run.clauses[position] for position in stretch[1:]))
            else:
                yield from (EmptyClause(run, position) for position in stretch)

    def _has_content_elsewhere(self, run: Run, position: int, mostly_empty: bool) -> bool:
        """Whether the number heads what comes next: the next cell, a title, a table, a picture or its own children."""
        clause = run.clauses[position]
        here = clause.paragraph.container
        if mostly_empty and clause.origin == "typed" and not (clause.marker.brackets or clause.marker.word):
            return True  # bare numbers on lines of their own: page numbers, or a scale
        if self._is_alone_in_cell(clause):
            return any(map(_shows_content, self._rest_of_row(clause)))
        following = self._following(clause)
        siblings = run.clauses[position + 1 : position + 2]
        if following is None or (siblings and following is siblings[0].paragraph):
            return clause.role == "heading" and following is None
        if clause.role == "heading" or (following.container.outer is here and following.container is not here):
            return True
        if next_clause := self._tree.clause_at(following.index):
            return bool(clause.marker.word) or clause in next_clause.lineage()
        if following.container is not here or (remnant(clause) and not clause.marker.word):
            return False
        if self._surroundings.opens_signatures(following) and not mostly_empty:
            return False
        is_bullet = following.label is not None and following.label.definition.is_bullet
        typed_above_text = clause.origin == "typed" and (
            bool(siblings) or following.index == clause.paragraph.index + 1
        )
        return bool(clause.marker.word) or typed_above_text or mostly_empty or is_bullet or prose.is_blank(following)

    def _doubt(self, run: Run, stretch: list[int], mostly_bare: bool, *, all_empty: bool) -> str:
        clause = run.clauses[stretch[0]]
        at_end = stretch[-1] == len(run.clauses) - 1
        if _MISSING_VALUE in remnant(clause) and not self._from_template:
            return "“None” is what a template prints for a missing value, but it can also be an answer"
        emptied = (run.clauses[position] for position in stretch)
        if any(remnant(other) or other.paragraph.traits & (Trait.REMOVED_TEXT | Trait.EMPTY_RUN) for other in emptied):
            return ""
        is_blank_row = self._is_alone_in_cell(clause) and (at_end or len(stretch) > 1)
        is_blank_list = all_empty and not clause.marker.word and not self._is_alone_in_cell(clause)
        if not self._from_template and (is_blank_row or is_blank_list or len(stretch) > (1 if at_end else 2)):
            return _TO_FILL_IN
        if clause.marker.word and mostly_bare:
            return "it may stand for a document that is attached separately"
        following = self._following(clause)
        if at_end or following is None or self._tree.clause_at(following.index):
            return ""
        adjoins = following.container is clause.paragraph.container and following.index == clause.paragraph.index + 1
        return "its text may be the unnumbered paragraph below" if adjoins else ""

    def _following(self, clause: Clause) -> Paragraph | None:
        """The next paragraph that shows something."""
        start = self._surroundings.position(clause.paragraph) + 1
        for paragraph in self._surroundings.paragraphs[start : start + _BLANK_LINES_PASSED]:
            if _shows_content(paragraph) or (paragraph.label and paragraph.label.display):
                return paragraph
        return None

    def _rest_of_row(self, clause: Clause) -> list[Paragraph]:
        position = self._surroundings.position(clause.paragraph)
        near = self._surroundings.paragraphs[max(0, position - _ROW_REACH) : position + _ROW_REACH + 1]
        cell = clause.paragraph.container
        return [other for other in near if other is not clause.paragraph and _lies_in_row(other.container, cell)]

    def _is_alone_in_cell(self, clause: Clause) -> bool:
        cell = clause.paragraph.container
        if cell.kind != "cell":
            return False
        return not any(
            other.container is cell and (other.label or other.text.strip()) for other in self._rest_of_row(clause)
        )


def _shows_content(paragraph: Paragraph) -> bool:
    return not prose.is_blank(paragraph) or bool(paragraph.traits & Trait.OBJECT)


def _lies_in_row(container: Container, cell: Container) -> bool:
    return same_row(container, cell) or (container.outer is not None and same_row(container.outer, cell))
