"""What the wording and the look of one paragraph suggest."""

from __future__ import annotations

import re

from ooxml_numbering.language.letter_case import fold, in_capitals, in_title_case, starts_small
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, COLONS, COMMAS, DASHES, marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.document import Paragraph, Trait

TOLERANCE = 120
"""Positions this close, in twips, are one alignment: 850 and 900 occur as one."""
LONGEST_TITLE = 120
LEAD_IN_ENDS = (*COLONS, *DASHES)
AFTER_LABEL = " \xa0\u3000]"

_CLOSERS = CLOSING_QUOTES + "])*_ \t\n\xa0\u200e\u200f"
_SENTENCE_ENDS = tuple(marks(".;,:!"))
_FULL_STOP = re.compile(
    rf"[{marks('.?!')}][{CLOSING_QUOTES})\]]{{0,2}}(?=\s{{1,9}}(?P<next>[^\s\d]))"
    rf"|[{marks('.?!', unspaced=True)}](?:(?<!\d.)|(?!\d))"
)
_WORDS = re.compile(r"[^\W\d_]{2}")


def is_blank(paragraph: Paragraph) -> bool:
    return not paragraph.text or paragraph.text.isspace()


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_SENTENCE_ENDS)


def is_lead_in(text: str, *, commas: bool = False) -> bool:
    """Whether the words end in a colon or a dash, and so promise what comes next. A comma or an ellipsis may too."""
    return text.rstrip(_CLOSERS)[1:].endswith((*LEAD_IN_ENDS, *COMMAS, "…") if commas else LEAD_IN_ENDS)


def sentence_end(text: str, start: int, limit: int, vocabulary: Vocabulary) -> int | None:
    """The position after the first full stop in this range that another sentence follows."""
    for match in _FULL_STOP.finditer(text, start, limit):
        word = text[max(match.start() - 8, 0) : match.start()].rpartition(" ")[2]
        is_short = word.replace(".", "").isalpha() and ("." in word or (len(word) < 4 and in_title_case(word)))
        is_abbreviation = match[0][0] == "." and (is_short or fold(word) + "." in vocabulary["abbreviation"])
        if not is_abbreviation and not starts_small(match["next"] or ""):
            return match.end()
    return None


def ends_with_colon(text: str) -> bool:
    return text.rstrip(_CLOSERS + DASHES).endswith(COLONS)


def reads_as_title(text: str) -> bool:
    """A few words that make no sentence."""
    text = text.strip()
    return (
        len(text) <= LONGEST_TITLE
        and not starts_small(text[:1])
        and (not ends_sentence(text) or bool(in_capitals(text)))
        and _WORDS.search(text) is not None
    )


def same_style(one: Paragraph, other: Paragraph) -> bool:
    is_set_alike = one.format.style_id == other.format.style_id and one.format.align == other.format.align
    return is_set_alike and in_capitals(one.text) == in_capitals(other.text)


def turns_page(paragraph: Paragraph) -> bool:
    return bool(paragraph.traits & (Trait.PAGE_BREAK | Trait.SECTION_END)) or paragraph.format.page_break_before


def marker_position(paragraph: Paragraph) -> int:
    """Where the paragraph's first line starts, moved on by any leading tabs or spaces."""
    style, text = paragraph.format, paragraph.text
    position = style.left + style.first_line
    if paragraph.label is None and text[:1].isspace():
        lead = text[: len(text) - len(text.lstrip())].rpartition("\n")[2]
        position += sum(720 if character == "\t" else 60 for character in lead)
    return position
