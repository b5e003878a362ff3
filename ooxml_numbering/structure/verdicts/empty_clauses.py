"""Find the numbers that have no content, as against those whose content stands elsewhere."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ooxml_numbering.evidence import EMPTY
from ooxml_numbering.language.punctuation import COMMAS, SEMICOLONS, marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, ClauseTree, Siblings, Site
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings, same_row
from ooxml_numbering.structure.verdicts.labels import is_doubtful

_LONGEST_REMNANT = 12
_ROW_REACH = 12
_BLANK_LINES_PASSED = 30
_INVISIBLE = " \t\n\xa0\u200b\u200c\u200e\u200f\ufeff\u2002\u2003\u2009\u202f\u3000"
_NO_WORDS = _INVISIBLE + marks(".,;:")
_EMPTIED = Trait.REMOVED_TEXT | Trait.EMPTY_RUN
_MISSING_VALUE = "None"  # what a Python template prints for one


class EmptyClause(NamedTuple):
    site: Site
    decision: Decision
    others: tuple[Clause, ...] = ()
    """The empty siblings after it that are in doubt with it."""

    @property
    def clause(self) -> Clause:
        return self.site.clause


def remnant(clause: Clause) -> str:
    return clause.paragraph.text[clause.end : clause.stop].strip(_INVISIBLE)


def find_empty_clauses(tree: ClauseTree, vocabulary: Vocabulary, from_template: bool = False) -> list[EmptyClause]:
    short = [each for each in tree.clauses if (each.stop or len(each.paragraph.text)) - each.end <= _LONGEST_REMNANT]
    blank = [each for each in tree.clauses if len(text := each.paragraph.text) > _LONGEST_REMNANT and text.isspace()]
    empty = {clause for clause in (*short, *blank) if _has_no_words(clause, vocabulary["conjunction"])}
    facts = _EmptyFacts(Surroundings(tree, vocabulary), from_template)
    lists = (siblings for siblings in tree.sibling_lists if empty and not empty.isdisjoint(siblings.clauses))
    return [found for siblings in lists for found in facts.among(siblings, empty)]


def _has_no_words(clause: Clause, conjunctions: frozenset[str]) -> bool:
    if clause.paragraph.traits & (Trait.OBJECT | Trait.RUN_IN):
        return False
    words = remnant(clause).strip(_NO_WORDS).removeprefix(_MISSING_VALUE).lstrip(_NO_WORDS)
    # Only a word in lower case counts as a conjunction, and no lone letter: "OR" and "e" may be content.
    return not words or (words in conjunctions and (len(words) > 1 or remnant(clause).startswith(SEMICOLONS + COMMAS)))


class _EmptyFacts:
    def __init__(self, surroundings: Surroundings, from_template: bool) -> None:
        self._tree = surroundings.tree
        self._surroundings = surroundings
        self._from_template = from_template

    def among(self, siblings: Siblings, empty: set[Clause]) -> Iterator[EmptyClause]:
        positions = [position for position, clause in enumerate(siblings.clauses) if clause in empty]
        mostly_empty = len(positions) * 2 > len(siblings.clauses) > 1
        stretches: list[list[int]] = []
        for position in positions:
            facts = self._of_content(Site(siblings, position), mostly_empty)
            if self._tree.record(siblings.clauses[position], EMPTY.decide(**facts)).outcome != "silent":
                if not stretches or stretches[-1][-1] != position - 1:
                    stretches.append([])
                stretches[-1].append(position)
        mostly_bare = sum(map(len, stretches)) * 2 > len(siblings.clauses) > 1
        for stretch in stretches:
            clauses = siblings.clauses[stretch[0] : stretch[-1] + 1]
            all_empty = len(positions) == len(siblings.clauses) > 1
            decision = EMPTY.decide(**self._of_stretch(clauses, siblings, mostly_bare, all_empty))
            self._tree.decisions.update(((clause, EMPTY), decision) for clause in clauses)
            if decision.outcome == "error":
                yield from (EmptyClause(Site(siblings, position), decision) for position in stretch)
            elif decision.outcome == "info":
                yield EmptyClause(Site(siblings, stretch[0]), decision, tuple(clauses[1:]))

    def _of_content(self, site: Site, mostly_empty: bool) -> dict[str, object]:
        clause = site.clause
        is_marked = clause.marker.brackets or clause.marker.word
        is_alone = self._is_alone_in_cell(clause)
        return {
            "bare_figures": mostly_empty and clause.origin == "typed" and not is_marked,
            "text_in_row": is_alone and any(map(_shows_content, self._rest_of_row(clause))),
            "heads_next": not is_alone and self._heads_next(site, mostly_empty),
        }

    def _heads_next(self, site: Site, mostly_empty: bool) -> bool:
        clause, sibling = site.clause, site.following
        here, following = clause.paragraph.container, self._following(clause)
        if clause.stop is not None:
            return sibling is None or sibling.start != clause.stop or sibling.paragraph is not clause.paragraph
        if following is None or (sibling and following is sibling.paragraph and not sibling.inside):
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
        typed_above_text = clause.origin == "typed" and (bool(sibling) or following.index == clause.paragraph.index + 1)
        return bool(clause.marker.word) or typed_above_text or mostly_empty or is_bullet or prose.is_blank(following)

    def _of_stretch(
        self, clauses: list[Clause], siblings: Siblings, mostly_bare: bool, all_empty: bool
    ) -> dict[str, object]:
        """The facts about empty siblings in a row."""
        clause, at_end = clauses[0], clauses[-1] is siblings.clauses[-1]
        paragraph, following = clause.paragraph, self._following(clause)
        is_alone = self._is_alone_in_cell(clause)
        are_blanks = (
            (is_alone and (at_end or len(clauses) > 1))
            or (all_empty and not clause.marker.word and not is_alone)
            or len(clauses) > (1 if at_end else 2)
        )
        was_emptied = any(remnant(each) or each.paragraph.traits & _EMPTIED for each in clauses)
        to_fill_in = are_blanks and not (self._from_template or was_emptied)
        adjoins = following and following.container is paragraph.container and following.index == paragraph.index + 1
        return {
            "missing_value": _MISSING_VALUE in remnant(clause) and not self._from_template,
            "blank_rows" if is_alone else "to_fill_in": to_fill_in,
            "attached_separately": clause.marker.word and mostly_bare and not was_emptied,
            "text_may_follow": adjoins and not (at_end or was_emptied or self._tree.clause_at(paragraph.index + 1)),
            "weak_label": is_doubtful(self._tree, clause),
            "unread": any(each.paragraph.traits & Trait.BESIDE_UNREAD for each in clauses),
        }

    def _following(self, clause: Clause) -> Paragraph | None:
        """The next paragraph that shows something."""
        start = self._surroundings.position(clause.paragraph) + 1
        below = self._surroundings.paragraphs[start : start + _BLANK_LINES_PASSED]
        return next((each for each in below if _shows_content(each) or (each.label and each.label.display)), None)

    def _rest_of_row(self, clause: Clause) -> list[Paragraph]:
        position = self._surroundings.position(clause.paragraph)
        near = self._surroundings.paragraphs[max(0, position - _ROW_REACH) : position + _ROW_REACH + 1]
        cell = clause.paragraph.container
        return [other for other in near if other is not clause.paragraph and same_row(other.container, cell)]

    def _is_alone_in_cell(self, clause: Clause) -> bool:
        cell = clause.paragraph.container
        others = self._rest_of_row(clause) if cell.kind == "cell" else None
        return others is not None and not any(
            each.container is cell and (each.label or each.text.strip()) for each in others
        )


def _shows_content(paragraph: Paragraph) -> bool:
    return not prose.is_blank(paragraph) or bool(paragraph.traits & Trait.OBJECT)
