"""Labels that do not open their paragraph: items after line breaks, and headings that have run into other words."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.quotations import is_code
from ooxml_numbering.structure.cues.run_in import spell_like
from ooxml_numbering.structure.cues.shapes import follows
from ooxml_numbering.structure.tree.candidates import opens_sentence
from ooxml_numbering.structure.verdicts.labels import is_firm

_WORDS_IN_FRONT = 2


def with_inner_labels(
    candidates: list[Clause], surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]
) -> list[Clause]:
    """The candidates, and in their places those that stand further on in a paragraph."""
    inner = [
        clause
        for paragraph in surroundings.paragraphs
        if "\n" in paragraph.text and paragraph.index not in left_out and not is_code(paragraph)
        for clause in _after_line_breaks(paragraph, surroundings, markers)
    ]
    candidates = _merged(candidates, inner)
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
        if is_firm(clause) and not opens_scope and not (marker.word and opens_sentence(text, end)):
            clause.inside = True
            yield clause


def _buried_headings(
    candidates: list[Clause], surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]
) -> Iterator[Clause]:
    """Look for Section 3 between Sections 2 and 4: after a word in front, or at the end of the paragraph before."""
    latest: dict[str, Clause] = {}
    for clause in [clause for clause in candidates if clause.marker.word and clause.origin == "typed"]:
        earlier, latest[clause.marker.word] = latest.get(clause.marker.word), clause
        if earlier is None or clause.number._replace(ordinal=clause.number.ordinal - 2) != earlier.number:
            continue
        label = spell_like(earlier, earlier.number._replace(ordinal=earlier.number.ordinal + 1)).rstrip(".")
        for paragraph in surroundings.between(earlier, clause):
            start = paragraph.text.rfind(label)
            is_read = paragraph.index in left_out or paragraph.index == clause.paragraph.index
            if start > 0 and not is_read and (heading := _heading_at(paragraph, start, earlier, markers)):
                yield heading
                break


def _heading_at(paragraph: Paragraph, start: int, sibling: Clause, markers: MarkerGrammar) -> Clause | None:
    text = paragraph.text
    found = markers.leading(text, start)
    if found is None or not any(follows(sibling.number, number) for number in found.marker.readings):
        return None
    marker, _, end = found
    before, title = text[:start], text[end:].strip(" .:-–—\t\n")
    if not (prose.reads_as_title(title) or (not title and not sibling.text and not prose.ends_sentence(text))):
        return None
    heading = Clause(paragraph, marker, marker.readings[0], "typed", start, end, sibling.scope, role=sibling.role)
    if prose.ends_sentence(before):
        heading.inside = True
    elif len(before.split()) <= _WORDS_IN_FRONT and not paragraph.label and not markers.leading(text):
        heading.marker, heading.start = replace(marker, text=text[:end].strip()), len(text) - len(text.lstrip())
    else:
        return None
    return heading
