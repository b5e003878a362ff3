"""Labels that do not open their paragraph: items after line breaks, and headings that have run into other words."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from ooxml_numbering.model.clauses import Clause, Shape
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import REACH, Surroundings
from ooxml_numbering.structure.cues.likeness import follows, is_first, shape_of
from ooxml_numbering.structure.cues.quotations import is_code
from ooxml_numbering.structure.cues.run_in import spell_like
from ooxml_numbering.structure.tree.candidates import opens_sentence
from ooxml_numbering.structure.verdicts.labels import lookalike

_WORDS_IN_FRONT = 2


def with_inner_labels(
    candidates: list[Clause], surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]
) -> list[Clause]:
    """The candidates, and in their places those that stand further on in a paragraph."""
    labelled = {clause.paragraph.index for clause in candidates}  # an indented list may have been converted as code
    inner = [
        clause
        for paragraph in surroundings.paragraphs
        if "\n" in paragraph.text and paragraph.index not in left_out
        if paragraph.index in labelled or not is_code(paragraph)
        for clause in _after_line_breaks(paragraph, surroundings, markers)
    ]
    candidates = _merged(candidates, [*inner, *_first_signs(candidates, markers)])
    return _merged(candidates, list(_buried_headings(candidates, surroundings, markers, left_out)))


def set_stops(candidates: list[Clause], placed: list[Clause]) -> None:
    """End each clause's words where the next clause of its paragraph opens."""
    for clause in candidates:
        clause.stop = None
    for clause, following in pairwise(placed):
        if following.inside and following.paragraph is clause.paragraph:
            clause.stop = following.start


def _merged(candidates: list[Clause], others: list[Clause]) -> list[Clause]:
    if others:
        candidates = sorted([*candidates, *others], key=lambda clause: (clause.paragraph.index, clause.start))
        set_stops(candidates, candidates)
    return candidates


def _after_line_breaks(paragraph: Paragraph, surroundings: Surroundings, markers: MarkerGrammar) -> Iterator[Clause]:
    text, vocabulary = paragraph.text, surroundings.vocabulary
    position = len(text) - len(text.lstrip())
    while position := text.find("\n", position) + 1:
        found = None if text.startswith("\n", position) else markers.leading(text, position)
        if found is None or found.marker.kind != "number" or text.find("\n", position, found.start) >= 0:
            continue
        marker, start, end = found
        clause = Clause(paragraph, marker, marker.readings[0], "typed", start, end, surroundings.tree.scopes[0])
        opens_scope = marker.word in vocabulary["schedule"] or marker.word in vocabulary["part"]
        if not lookalike(clause) and not opens_scope and not (marker.word and opens_sentence(text, end)):
            clause.inside = True
            yield clause


def _first_signs(candidates: list[Clause], markers: MarkerGrammar) -> Iterator[Clause]:
    """A ① straight after an article's heading, which is the parent of the items that come before ②."""
    for article in [clause for clause in candidates if clause.marker.word and clause.role == "clause"]:
        text = article.paragraph.text
        start = text.find("①", article.end, article.end + prose.LONGEST_TITLE)
        is_first_words = start > 0 and text[article.end : start].rstrip()[-1:] in ")）]】"
        if is_first_words and (found := markers.leading(text, start)):
            number = found.marker.readings[0]
            yield Clause(article.paragraph, found.marker, number, "typed", start, found.end, article.scope, inside=True)


def _buried_headings(
    candidates: list[Clause], surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]
) -> Iterator[Clause]:
    """Look for Section 3 after Section 2: behind a word in front, or at the end of the paragraph before."""
    series: dict[Shape, list[Clause]] = {}
    for clause in candidates:
        marker = clause.marker
        is_heading = marker.word or (marker.brackets == "." and marker.core.isdigit())
        if is_heading and clause.origin == "typed" and marker.core and not clause.number.prefix:
            series.setdefault(shape_of(marker, clause.number), []).append(clause)
    firsts = {above.paragraph.index for above in candidates if is_first(above.number)} if series else set()
    for members in series.values():
        for earlier, later in zip_longest(members, members[1:]):
            ordinal = earlier.number.ordinal + 1
            if later.number.ordinal != ordinal + 1 if later else not earlier.marker.word:
                continue
            label = spell_like(earlier, earlier.number, ordinal)
            position = surroundings.position(earlier.paragraph) + 1
            end = surroundings.position(later.paragraph) if later else len(surroundings.paragraphs)
            for paragraph in surroundings.paragraphs[position : min(end, position + REACH)]:
                start = paragraph.text.rfind(label.rstrip(".") if earlier.marker.word else label)
                is_due = start > 0 and paragraph.index not in left_out and (later or paragraph.index + 1 in firsts)
                if is_due and (heading := _heading_at(paragraph, start, earlier, markers)):
                    yield heading
                    break


def _heading_at(paragraph: Paragraph, start: int, sibling: Clause, markers: MarkerGrammar) -> Clause | None:
    text = paragraph.text
    found = markers.leading(text, start)
    if found is None or not any(follows(sibling.number, number) for number in found.marker.readings):
        return None
    marker, _, end = found
    before, title = text[:start], text[end:].strip(" .:-–—\t\n")
    if not prose.reads_as_title(title):
        return None
    heading = Clause(paragraph, marker, marker.readings[0], "typed", start, end, sibling.scope, role=sibling.role)
    if prose.ends_sentence(before) and (before[-1].isspace() or not before[-2:-1].isdigit()):
        heading.inside = True
    elif marker.word and len(before.split()) <= _WORDS_IN_FRONT and not paragraph.label and not markers.leading(text):
        heading.marker, heading.start = replace(marker, text=text[:end].strip()), len(text) - len(text.lstrip())
    else:
        return None
    return heading
