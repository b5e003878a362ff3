"""Find what a drafter has left open in a text: blanks, choices in brackets, notes and template tags."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.language.number_words import WORD
from ooxml_numbering.language.punctuation import COLONS
from ooxml_numbering.language.scripts import UNSPACED
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.document import Paragraph, Part, Trait
from ooxml_numbering.rules.signing.brackets import Brackets, Gap

_TAG = re.compile(r"\{\{.{0,200}?\}\}|\{%.{0,200}?%\}|\$?\{[^\W\d][\w .]{1,60}\}|<<[^<>]{1,80}>>")
_ANGLED = re.compile(r"(?<!\w)<[^\W\d_][\w’'-]{2,40}(?P<more>(?: [\w’'-]{1,40}){1,5})?>")
_SIGN_BLANK = re.compile(rf"(?<=[\w$£€¥] )●(?= \w|[.,%])|[●○〇◯△×]{{2,}}(?=[{UNSPACED}]|$)|【[\s●○〇＿_]*】|\?{{3,}}")
_CROSSES = re.compile(r"(?<![^\W\d])(?<![\w(]x)(?<!\()(?:X{2,}|x{2,})(?![^\W\d]|\))")
_RULED = re.compile(r"[_＿]{2,}|\.{7,}|…{3,}\.*|…[….]{4,}")
_WORDS = re.compile(rf"[{UNSPACED}]{{1,2}}|{WORD}")
_SENTENCE_WORDS = 5
_REACH = 200


class GapFinder:
    """Finds them with the words of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary, numerals: set[str]) -> None:
        """``numerals`` are the document's own clause numbers, among which XX may be."""
        self._vocabulary = vocabulary
        self._numerals = numerals
        self._brackets = Brackets(vocabulary)

    def in_part(self, part: Part) -> dict[Paragraph, list[Gap]]:
        """The gaps of each paragraph that has any. A contents page only repeats the headings."""
        paragraphs = [each for each in part.paragraphs if each.text and not each.traits & Trait.CONTENTS]
        prose = [each for each in paragraphs if "</" not in each.text and "/>" not in each.text]
        has_markup, paragraphs = len(prose) < len(paragraphs), prose
        gaps = {paragraph: list(self._in_text(paragraph.text, has_markup)) for paragraph in paragraphs}
        for paragraph, gap in self._brackets.still_open(paragraphs):
            gaps[paragraph].append(gap)
        for field in part.fields:
            holder = part.paragraph(field.paragraph_index) if field.kind == "MERGEFIELD" else None
            if holder and holder in gaps and holder.text.startswith("«", field.start):
                gaps[holder].append(Gap(field.start, field.end, "tag"))
        return {paragraph: found for paragraph, found in gaps.items() if found}

    def _in_text(self, text: str, has_markup: bool) -> Iterator[Gap]:
        yield from (Gap(*match.span(), "tag") for match in _TAG.finditer(text))
        for match in _ANGLED.finditer(text):
            if match["more"] or not has_markup:  # a text about XML names its elements in this way
                yield Gap(*match.span(), "blank")
        if note := self._brackets.note.search(text):
            yield Gap(note.start(), len(text), "note")
        for pattern in (_SIGN_BLANK, self._vocabulary.finder("blank")):
            yield from (Gap(*match.span(), "blank") for match in pattern.finditer(text))
        for match in _CROSSES.finditer(text):
            if match[0].upper() not in self._numerals:
                yield Gap(*match.span(), "blank")
        for match in _RULED.finditer(text):
            if self._is_in_sentence(text, *match.span()):
                yield Gap(*match.span(), "blank")

    def _is_in_sentence(self, text: str, start: int, end: int) -> bool:
        """Whether a ruled blank lacks words of the contract. Lines to sign and date on are filled in at the signing."""
        before = re.split(r"[\n\t]", text[max(0, start - _REACH) : start])[-1].rstrip()
        after = re.split(r"[\n\t]", text[end : end + _REACH])[0].strip()
        if text[start - 1 : start].isalpha() and text[end : end + 1].isalpha() and before.isascii():
            return False  # a name in code
        if before[-1:] in ("$", "£", "€", "¥") or after.startswith("%"):
            return True
        is_form = before.endswith(COLONS) or not (before or starts_small(after)) or after.isdigit()
        is_signed = self._vocabulary.finder("signing").search(before + " " + after) is not None
        return not is_form and not is_signed and len(_WORDS.findall(before + " " + after)) >= _SENTENCE_WORDS
