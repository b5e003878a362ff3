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
_MOST_WRAPPED = 4
_LONGEST_PAGE = 400
_LONGEST_ENTRY = 180


def contents_paragraphs(paragraphs: list[Paragraph], markers: MarkerGrammar) -> set[int]:
    """The indices of the entries: in a TOC field, in a contents style, with page numbers, or under the title."""
    found: set[int] = set()
    paged: list[list[int]] = [[]]  # runs of lines that end in a page number, with wrapped lines between them
    titles = markers.vocabulary["contents"]
    in_field, shortest = Trait.CONTENTS, min(map(len, titles), default=0)
    for position, paragraph in enumerate(paragraphs):
        text = paragraph.text
        if not text:
            continue
        style = paragraph.format.style_name
        if paragraph.traits & in_field or ("toc " in style and style[:4] == "toc " and len(text) <= _LONGEST_ENTRY):
            found.add(paragraph.index)
        elif text[-1].isdigit() and _PAGE_NUMBER.search(text[-16:]) and _LETTERS.search(text):
            if paged[-1] and position - paged[-1][-1] > _MOST_WRAPPED:
                paged.append([])
            paged[-1].append(position)
        elif shortest <= len(text) < 24 and fold(text.strip(" :\n\t")) in titles:
            found.update(_listed_under_title(paragraphs[position + 1 : position + _LONGEST_PAGE], markers))
    runs = (paragraphs[run[0] : run[-1] + 1] for run in paged if len(run) >= _FEWEST_LINES)
    return found | {paragraph.index for run in runs for paragraph in run}


def _listed_under_title(following: list[Paragraph], markers: MarkerGrammar) -> list[int]:
    """A list with no page numbers. It is known by its first numbered entry coming again, as a heading."""
    listed: list[int] = []
    first, in_list, is_paged = "", True, True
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
            if is_paged and not _PAGE_NUMBER.search(paragraph.text[-16:]) and len(listed) >= _FEWEST_LINES:
                return listed
            is_paged = is_paged and bool(_PAGE_NUMBER.search(paragraph.text[-16:]))
            first = first or words
            listed.append(paragraph.index)
    return []
