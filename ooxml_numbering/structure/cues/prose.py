"""What the wording and the look of one paragraph suggest."""

from __future__ import annotations

import re

from ooxml_numbering.model.document import Paragraph, Trait

TOLERANCE = 120
"""Positions this close, in twips, are one alignment: 850 and 900 occur as one."""
LONGEST_TITLE = 120
AFTER_LABEL = " \xa0\u3000]"
OPENERS = '“"[(«„‘'

_CLOSERS = "]”\"’')*_ \t\n\xa0\u200e\u200f"
_SENTENCE_ENDS = (".", ";", ",", ":", "。", "；", "，", "：", "!", "؛", "،", "۔", "．")
_LEAD_IN_ENDS = (":", "：", "—", "–", "-", ",", "…")
_WORDS = re.compile(r"[^\W\d_]{2}")


def is_blank(paragraph: Paragraph) -> bool:
    return not paragraph.text or paragraph.text.isspace()


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_SENTENCE_ENDS)


def is_lead_in(text: str) -> bool:
    """Whether the words promise a list."""
    return text.rstrip(_CLOSERS).endswith(_LEAD_IN_ENDS)


def ends_with_colon(text: str) -> bool:
    return text.rstrip(_CLOSERS + "-—–").endswith((":", "："))


def reads_as_title(text: str) -> bool:
    """A few words that make no sentence."""
    text = text.strip()
    return (
        len(text) <= LONGEST_TITLE
        and not text[:1].islower()
        and (not ends_sentence(text) or text.isupper())
        and _WORDS.search(text) is not None
    )


def look_alike(one: Paragraph, other: Paragraph | None) -> bool:
    return (
        other is not None
        and (one.format.style_id, one.format.align) == (other.format.style_id, other.format.align)
        and one.text.isupper() == other.text.isupper()
    )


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
