"""Candidates that the whole document shows to be no labels: page numbers, and headings that open no scope."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.likeness import PLAIN, follows, is_first, rank_of
from ooxml_numbering.structure.tree.candidates import UNNUMBERED
from ooxml_numbering.structure.verdicts.labels import rule_out

_LARGEST_LEAP = 4
_MOST_LINES_IN_A_ROW = 8


def without_false_headings(candidates: list[Clause], surroundings: Surroundings) -> list[Clause]:
    words = surroundings.vocabulary
    headings = [clause for clause in candidates if clause.role == "heading"]
    if not headings:
        return candidates
    listed = {heading for pair in pairwise(headings) if _in_one_list(*pair, surroundings) for heading in pair}
    repeated, far = set(_repeated_on_next_page(candidates)), set(_far_parts(headings, surroundings))
    false = {
        heading
        for heading in headings
        if rule_out(
            surroundings.tree,
            heading,
            listed_heading=heading in listed or _ends_contents(heading, surroundings),
            continued_heading=heading in repeated or fold(heading.text.strip("()[]（） -–—:")) in words["continued"],
            names_the_file=heading is candidates[0] and _names_whole_file(heading),
            far_part=heading in far,
        )
    }
    _demote_inner_parts(candidates, words["part"])
    return [clause for clause in candidates if clause not in false]


def without_page_numbers(candidates: list[Clause], tree: ClauseTree) -> list[Clause]:
    """Leave out figures on lines of their own, in a document whose clauses are numbered "1." and "2."."""
    plain = [each for each in candidates if each.marker.text.isdecimal() and each.paragraph.container.kind != "cell"]
    bare = {each for each in plain if each.origin == "typed" and each.paragraph.text.strip(" \xa0\n") == each.label}
    if not bare or sum(clause.label[:-1].isdecimal() and clause.label[-1] == "." for clause in candidates) < 2:
        return candidates
    bare -= {one for one, other in pairwise(candidates) if other.number.components == (one.number.ordinal, 1)}
    return [clause for clause in candidates if not rule_out(tree, clause, page_number=clause in bare)]


def _ends_contents(heading: Clause, surroundings: Surroundings) -> bool:
    """Whether a bare "SCHEDULE" stands on a contents page: between its entries, or at its foot."""
    paragraph, contents = heading.paragraph, surroundings.tree.contents
    if not contents or heading.number is not UNNUMBERED:
        return False
    position = surroundings.position(paragraph)
    for above in reversed(surroundings.paragraphs[max(0, position - _MOST_LINES_IN_A_ROW) : position]):
        if prose.turns_page(above) or len(above.text) > prose.LONGEST_TITLE or above.index in contents:
            return above.index in contents and not (prose.turns_page(above) or paragraph.format.page_break_before)
    return False


def _far_parts(headings: list[Clause], surroundings: Surroundings) -> Iterator[Clause]:
    reached: dict[str, float] = {}
    for heading in headings:
        word, values = heading.marker.word, [number.ordinal for number in heading.marker.readings]
        is_plain = heading.origin == "typed" and not surroundings.stands_out(heading.paragraph)
        if word in surroundings.vocabulary["part"] and is_plain and min(values) > reached.get(word, 0) + _LARGEST_LEAP:
            yield heading
        else:
            reached[word] = max(values)


def _demote_inner_parts(candidates: list[Clause], part_words: frozenset[str]) -> None:
    """Parts that start again straight under each section are its sub-clauses, and open no scope."""
    holders: dict[str, list[bool]] = {}
    for above, heading in pairwise(candidates):
        if heading.role == "heading" and heading.marker.word in part_words and is_first(heading.number):
            is_section = above.role == "clause" and rank_of(above) <= PLAIN and prose.reads_as_title(above.text)
            holders.setdefault(heading.marker.word, []).append(is_section)
    for word, under_section in holders.items():
        if sum(under_section) > max(1, len(under_section) // 2):
            for clause in candidates:
                if clause.marker.word == word:
                    clause.role = "clause"


def _repeated_on_next_page(candidates: list[Clause]) -> Iterator[Clause]:
    """Typed headings that repeat the last one word for word, and under which the numbers run on."""
    last = None
    for heading, following in pairwise(candidates):
        if heading.role == "heading":
            words = heading.paragraph.text.split()
            runs_on = following.role == "clause" and not any(map(is_first, following.marker.readings))
            if heading.origin == "typed" and words == last and runs_on:
                yield heading
            last = words


def _names_whole_file(heading: Clause) -> bool:
    """Whether a first heading is a filing number (Exhibit 10.1) or the title (Data Processing Addendum)."""
    if heading.number is UNNUMBERED:
        return len(heading.marker.text.split()) > 1
    return bool(heading.number.prefix) and heading.marker.core[0].isdigit() and not heading.text


def _in_one_list(earlier: Clause, later: Clause, surroundings: Surroundings) -> bool:
    readings = later.marker.readings
    starts_again = any(map(is_first, readings)) and not follows(earlier.number, readings[-1])
    is_reserved = earlier.number.ordinal == 1 and surroundings.vocabulary.finder("reserved").search(earlier.text)
    if earlier.marker.word != later.marker.word or starts_again or is_reserved:
        return False
    if "automatic" in (earlier.origin, later.origin) and earlier.paragraph.container.kind != "cell":
        return False
    between = surroundings.between(earlier, later)
    is_paged = any(map(prose.turns_page, [*between, earlier.paragraph, later.paragraph]))
    if is_paged or len(between) > _MOST_LINES_IN_A_ROW:
        return False
    if earlier.paragraph.container.kind == "cell":
        return later.paragraph.container.table == earlier.paragraph.container.table and not earlier.paragraph.label
    return all(map(prose.is_blank, between)) and not (surroundings.stands_out(earlier.paragraph) and not earlier.text)
