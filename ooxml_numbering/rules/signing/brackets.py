"""Tell the square brackets that mark something still to be settled from those that a signed text may have."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import fold, in_capitals, starts_small
from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.rules.signing.ruled import WORDS

OpenKind = Literal["blank", "choice", "note", "tag", "unclosed", "unopened", "highlight"]

_SQUARE = re.compile(r"[\[\]［］]")
_NO_WORDS = re.compile(r"[\W_xX]*")
_TICK = re.compile(r"\s*[xX✓✔√]?\s*")
_ELLIPSIS = re.compile(r"\s*(?:…|\.\s?\.\s?\.)\s*")
_NUMBERS = re.compile(r"\d+(?:\(\w{1,3}\)|(?:, \d+)+)?|\d[\d,]*\s?[-–]\s?\d[\d,]*")
_SOURCE_KEY = re.compile(
    r"(?:[A-Z]{2,5}[ /-]){0,2}[A-Z]{2,5}[ .-]?\d{2,}[\w.:-]*|[A-Z][A-Za-z]+\d{2,4}[a-z]?|i\.\d+|\d+ [A-Z]{3} [\d.-]+"
)
_INDEX = re.compile(r"[A-Z\d][\w=.]*", re.ASCII)
_LAW_REPORT = re.compile(r"\s?(?:\d{1,2} )?[A-Z]")
_LONGEST_SETTLED, _LONG_QUOTATION, _REACH = 120, 60, 400


class Gap(NamedTuple):
    """Something left open, and its range in the paragraph."""

    start: int
    end: int
    kind: OpenKind


class Brackets:
    """Judges them with the words of one document's language. Ask through ``analysis.derived``."""

    def __init__(self, analysis: Analysis) -> None:
        self._vocabulary = analysis.vocabulary
        note = analysis.vocabulary.pattern("drafting_note")
        self.note = re.compile(rf"^\W*{note}(?!\w)|(?<!\w){note}\s*[{marks(':')}]", re.IGNORECASE)
        """Finds the opening words of a drafting note."""

    def still_open(self, paragraphs: list[Paragraph]) -> Iterator[tuple[Paragraph, Gap]]:
        """Each pair that is still to be settled, at its start, and each bracket with no partner."""
        opened: list[tuple[Paragraph, int]] = []
        for paragraph in paragraphs:
            for bracket in _SQUARE.finditer(paragraph.text):
                if bracket[0] in "[［":
                    opened.append((paragraph, bracket.start()))
                elif not opened:
                    yield paragraph, Gap(*bracket.span(), "unopened")
                else:
                    first, start = opened.pop()
                    end = bracket.end() if first is paragraph else len(first.text)
                    closing = paragraph.text[max(0, bracket.start() - 20) : bracket.start()]
                    if kind := self._kind(first, start, end, closing, is_whole=first is paragraph):
                        yield first, Gap(start, end, kind)
        yield from ((paragraph, Gap(start, len(paragraph.text), "unclosed")) for paragraph, start in opened)

    def _kind(self, paragraph: Paragraph, start: int, end: int, closing: str, *, is_whole: bool) -> OpenKind | None:
        """``None`` for brackets that may stay."""
        text = paragraph.text
        if self.note.match(text[start : start + _LONGEST_SETTLED]):
            return "note"
        aside = self._vocabulary.finder("aside")
        if aside.match(text, start + 1) or aside.search(closing):
            return None
        if not is_whole or end - start > _LONGEST_SETTLED:
            return "choice"
        before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
        inside = text[start + 1 : end - 1]
        if before[-1:].isalpha() and (not inside or _INDEX.fullmatch(inside)):
            return None  # an index, or the kind of a source
        if self._vocabulary.finder("amount_unit", "time_unit").match(after.lstrip()) and not WORDS.search(inside):
            return "blank" if _NO_WORDS.fullmatch(inside) else "choice"
        # A list of sources may have its numbers in a table, but in the first column.
        cell = paragraph.container
        is_value = cell.kind == "cell" and (cell.column > 0 or starts_small(after.strip()))
        if _NO_WORDS.fullmatch(inside):
            return None if _is_tick_box(before, inside, after) or _ELLIPSIS.fullmatch(inside) else "blank"
        if _NUMBERS.fullmatch(inside):
            return None if self._cites(before, inside, after, is_value=bool(is_value)) else "choice"
        is_source, words = _SOURCE_KEY.fullmatch(inside) or after.startswith("(http"), fold(inside.strip(" .*-–—"))
        is_settled = words in self._vocabulary["reserved"] or self._vocabulary.finder("settled").search(words)
        return None if is_source or is_settled or self._is_edited_quotation(before, inside, after) else "choice"

    def _cites(self, before: str, number: str, after: str, *, is_value: bool) -> bool:
        """Whether a number is the year of a law report, a paragraph of a judgment or a source, and not a value."""
        word = fold("".join(before.split()[-1:]))
        if word[-1:] in ("$", "£", "€", "¥") or after.startswith("%"):
            return False
        if len(number) == 4 and number.isdigit():
            return bool(_LAW_REPORT.match(after))
        is_clause = any(word in self._vocabulary[name] for name in ("citing", "citing_several", "schedule", "part"))
        return not (is_clause or is_value)

    def _is_edited_quotation(self, before: str, inside: str, after: str) -> bool:
        """Whether it is a letter or a word that was changed to fit a quotation to its sentence."""
        if len(inside) == 1 and starts_small(after[:1]):
            return True
        for opening, closings in self._vocabulary.quotation_marks.items() if inside.isalpha() else ():
            _, opens, said = before.rpartition(opening)
            rest, *beyond = re.split(f"[{re.escape(closings)}]", after, maxsplit=1)
            is_inside = opens and beyond and opening not in closings and set(said).isdisjoint(closings)
            if is_inside and len(said + rest) > _LONG_QUOTATION and not in_capitals(inside):
                return True
        return False


def _is_tick_box(before: str, inside: str, after: str) -> bool:
    """A box opens a line or an answer, and a blank stands in a sentence."""
    opens_line = not before.strip() or before.rstrip(" ").endswith(("\t", "\n"))
    is_answer = starts_small(after) is False and len(after.split("[")[0].split()) <= 2 and "[" in before + after
    return bool(_TICK.fullmatch(inside)) and len(inside) <= 6 and (opens_line or is_answer)
