"""Find contents pages, whose lines look like typed clauses and repeat every number."""

from __future__ import annotations

import re

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues.prose import is_blank

_PAGE_NUMBER = re.compile(r"(?:\t|\.\.\.|…|\. \. \.|_{4}| {4})\s*(?:[A-Z]-)?\d{1,4}$")
_LETTERS = re.compile(r"[^\W\d_]+")
_FEWEST_LINES = 3
_LONGEST_PAGE = 400
_LONGEST_ENTRY = 180


def contents_paragraphs(paragraphs: list[Paragraph], markers: MarkerGrammar) -> set[int]:
    """The indices of the entries: in a TOC field, in a contents style, with page numbers, or under the title."""
    found: set[int] = set()
    paged: list[int] = []
    titles = markers.vocabulary["contents"]
    in_field = Trait.CONTENTS
    for position, paragraph in enumerate(paragraphs):
        text = paragraph.text
        if not text:
            continue
        style = paragraph.format.style_name
        if paragraph.traits & in_field or ("toc " in style and style[:4] == "toc " and len(text) <= _LONGEST_ENTRY):
            found.add(paragraph.index)
        elif text[-1].isdigit():
            if _PAGE_NUMBER.search(text[-16:]) and _LETTERS.search(text):
                paged.append(position)
        elif len(text) < 24 and fold(text.strip(" :\n\t")) in titles:
            found.update(_listed_under_title(paragraphs[position + 1 : position + _LONGEST_PAGE], markers))
    found.update(_paged_lines(paragraphs, paged))
    return found


def _paged_lines(paragraphs: list[Paragraph], positions: list[int]) -> list[int]:
    """Lines that end in a page number, where several stand together, and the wrapped lines between them."""
    groups: list[list[int]] = []
    for position in positions:
        if groups and position - groups[-1][-1] <= 4:
            groups[-1].append(position)
        else:
            groups.append([position])
    return [
        paragraph.index
        for group in groups
        if len(group) >= _FEWEST_LINES
        for paragraph in paragraphs[group[0] : group[-1] + 1]
    ]


def _listed_under_title(following: list[Paragraph], markers: MarkerGrammar) -> list[int]:
    """A list with no page numbers. It is known by its first numbered entry coming again, as a heading."""
    listed: list[int] = []
    first, in_list = "", True
    for paragraph in following:
        if paragraph.traits & Trait.CONTENTS:
            break
        if is_blank(paragraph):
            continue
        found = None if paragraph.label else markers.leading(paragraph.text)
        words = fold(" ".join(_LETTERS.findall(paragraph.text[found.end if found else 0 :][:_LONGEST_ENTRY])))
        if first and (found or paragraph.label) and words.startswith(first):
            return listed
        in_list = in_list and len(paragraph.text) <= _LONGEST_ENTRY
        if in_list and (found or paragraph.label):
            first = first or words
            listed.append(paragraph.index)
        elif not in_list and not first:
            break
    return []
