"""Decide which lines carry on the paragraph above them."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.model.document import Trait
from ooxml_numbering.model.numbers import Marker
from ooxml_numbering.numbers.markers import respell
from ooxml_numbering.read.pages.lines import UNSPACED_SIGN, Line

_GAP = 0.25  # in ems: less is rounding, or a taller letter
_LONG_LINE = 45
_BEFORE_NUMBERS = "citing", "citing_several", "inline_amount"
_FIRST_WORD = re.compile(rf"{UNSPACED_SIGN.pattern}.?|[^ \t]*")
_CONTENTS_ENTRY = re.compile(r"(?:\t|\.\.\.|…|\. \. \.)\s*[\divx]{1,4}$")


class _Label(NamedTuple):
    """The marker that opens a paragraph."""

    marker: Marker
    page: int | None
    left: float
    shift: float
    """How far the first label of its page was moved, and so every other."""


def paragraphs_of(lines: Iterable[Line]) -> Iterator[list[Line]]:
    paragraph: list[Line] = []
    labels: deque[_Label] = deque(maxlen=30)  # of the latest paragraphs
    for line in lines:
        if paragraph and not _carries_on(paragraph, line, labels):
            yield _lined_up(paragraph, labels)
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield _lined_up(paragraph, labels)


def _comes_after(earlier: Marker, later: Marker, steps: Container[float] = (0, 1, 2)) -> bool:
    """Whether two labels may be neighbours in one list, even if a number is missing or repeated."""
    return (earlier.brackets, earlier.word) == (later.brackets, later.word) and any(
        one.family == other.family and one.prefix == other.prefix and other.ordinal - one.ordinal in steps
        for one in earlier.readings
        for other in later.readings
    )


def _lined_up(paragraph: list[Line], labels: deque[_Label]) -> list[Line]:
    """The paragraph with its label moved under the one before it in its list, if that is close.

    Labels may be set flush right, and text taken from a PDF has other indents on each page.
    """
    first = paragraph[0]
    if marker := first.marker:
        is_new_page = not first.look and bool(labels) and labels[-1].page != first.page
        shift = labels[-1].shift if labels and not is_new_page else 0
        left, reach = first.left + shift, (2.1 if is_new_page else 1.1) * first.size
        close = (each for each in reversed(labels) if abs(each.left - left) < reach)
        near = list(islice((each for each in close if _comes_after(each.marker, marker)), 1))
        if is_new_page:  # then being next in turn says more than the indent
            near = [each for each in (*near, labels[-1]) if _comes_after(each.marker, marker, [1])] or near
        left = near[0].left if near else left
        labels.append(_Label(marker, first.page, left, left - first.left if is_new_page else shift))
        first.after_tab, first.left = first.after_tab and first.after_tab + first.left - left, left
    return paragraph


def _carries_on(paragraph: list[Line], line: Line, labels: Iterable[_Label]) -> bool:
    above, marker = paragraph[-1], line.marker
    if line.container is not above.container or line.traits & Trait.AFTER_UNREAD:
        return False
    if line.style and above.style:  # Markdown
        name = line.style.style_name
        if name != above.style.style_name or name not in ("", "quote") or line.text.startswith("|"):
            return False
    if above.text[-1] in "0123456789ivx" and _CONTENTS_ENTRY.search(above.text[-12:]):
        return False
    if not marker and (line.gap or 0) < _GAP and above.room < above.right / 8 and line.text[0].islower():
        return True  # the usual case, kept short
    is_open = not above.is_finished
    is_full, is_aligned = _is_full(paragraph, line, is_open), _is_aligned(paragraph, line, is_open)
    own_gap = (above.gap or 0) if len(paragraph) > 1 else _GAP * (is_open and is_full and not marker)
    is_apart = line.gap is not None and line.gap > max(own_gap, 0) + _GAP
    is_long = is_full or len(above.text) >= _LONG_LINE or len(paragraph) > 1
    is_bare_number = marker and marker.text.isdecimal() and not line.after_tab
    if marker and not (is_bare_number and starts_small(line.text[len(marker.text) :])):  # "30 days" has no label
        if is_apart or not is_long or _is_other_type(paragraph, line):
            return False
        if _calls_for_number(above) and (not line.after_tab or (marker.word and is_full)):
            return is_full or is_aligned
        fits = is_aligned and (is_full or line.gap is None) and not line.after_tab
        return fits and _is_inline(paragraph, line, marker, labels, is_open)
    if not is_apart and paragraph[0].is_label and not paragraph[0].text[0].isalpha():
        return True  # a number on a line of its own takes the lines under it
    if is_open and (marker or starts_small(line.text.lstrip('(“"'))):  # the rest of a sentence
        if line.gap is None:
            return is_long
        return (is_full and line.gap < 1.5) or (is_aligned and not is_apart and above.room < above.right - above.left)
    if is_apart or line.after_tab or not is_aligned or _is_other_type(paragraph, line):
        return False
    if line.gap is None and not is_open:  # after a full stop, only an indent shows that the paragraph goes on
        return is_full and abs(line.left - paragraph[0].left) > line.size
    return is_full


def _calls_for_number(line: Line) -> bool:
    """Whether a line ends in a word such as "Section" or "thirty"."""
    word, words = line.text.rsplit(None, 1)[-1].lstrip("("), line.markers.vocabulary
    return word in words["unfinished"] or any(fold(word) in words[name] for name in _BEFORE_NUMBERS)


def _is_full(paragraph: list[Line], line: Line, is_open: bool) -> bool:
    """Whether the line's first word would not have fitted on the line above."""
    above = paragraph[-1]
    word = len(_FIRST_WORD.match(line.text)[0])  # type: ignore[index]
    # Text that was taken from a PDF counts narrow and wide letters alike, so its lines end less evenly.
    slack = line.size if line.look else 0.12 * above.right
    needed = (word + 1) * (line.right - line.left) / len(line.text) + slack
    if above.room < needed:
        return above.right - above.left > 2 * above.room or above.container.kind == "cell"
    is_long = all(len(each.text) >= _LONG_LINE for each in (paragraph[0], above if paragraph[1:] else line))
    widest = max(line.right, paragraph[0].right)  # a quotation has a right indent of its own
    return is_open and is_long and above.right + needed > widest and above.room < above.left + needed


def _is_aligned(paragraph: list[Line], line: Line, is_open: bool) -> bool:
    """Whether the line starts where the paragraph's next line would."""
    above = paragraph[-1]
    shift = (line.left - above.left) / line.size
    if abs(shift) < 0.6 or (is_open and abs(line.left + line.right - above.left - above.right) < line.size):
        return True
    if line.gap is None and not line.look:  # each page of text has its own indents
        return is_open or abs(shift) < 2
    if len(paragraph) > 1:
        return False
    past_tab = shift - (above.after_tab or 0) / line.size
    return shift < 0 or abs(past_tab) < 0.6 or (is_open and past_tab < 6)


def _is_other_type(paragraph: list[Line], line: Line) -> bool:
    """Whether one is set as a heading, and the other is not."""
    above = paragraph[-1]
    if above.look is None or line.look is None:
        return False
    leaves_heading = len(paragraph) == 1 and above.look.bold and not line.look.opens_bold
    enters_heading = line.gap is None and line.look.bold and not above.look.bold
    return leaves_heading or enters_heading or abs(line.size - above.size) > 0.12 * line.size


def _is_inline(paragraph: list[Line], line: Line, marker: Marker, labels: Iterable[_Label], is_open: bool) -> bool:
    """Whether a marker that opens a line does so by chance, as part of a sentence or of a list that runs on in one."""
    if marker.kind != "number":
        return is_open and marker.text in "–—" and marker.text != paragraph[0].text[0]
    if marker.brackets in ("()", ")") and not paragraph[-1].text.endswith("."):
        text = " ".join(line.text for line in paragraph[-30:])
        earlier = (respell(marker, each, int(each.ordinal) - 1) for each in marker.readings if each.ordinal >= 2)
        if any(text.find(" " + marker.text.replace(marker.core, core) + " ") > 8 for core in earlier):
            return True
    first = paragraph[0]
    is_indented = line.gap is not None and first.left > line.left + line.size
    if is_indented and marker.brackets == "()" and marker.readings[0].ordinal == 1:
        return True  # a list does not open further out than its lead-in
    is_next = any(
        label and _comes_after(label, marker) and (not is_indented or abs(left - line.left) < line.size / 2)
        for label, left in (*((each.marker, each.left) for each in labels), (first.marker, first.left))
    )
    return is_open and not is_next and paragraph[-1].room < 8 * paragraph[-1].size + paragraph[-1].right / 8
