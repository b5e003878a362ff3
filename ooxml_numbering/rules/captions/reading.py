"""Find the captions of figures and tables, and the numbers of equations: typed, in fields, or given by a list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.document import Field, Paragraph, Trait
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.structure.cues import prose

EQUATIONS = "()"
"""The series of equations, whose numbers need no word."""
NUMBER = (
    r"(?P<number>(?P<prefix>(?:(?:\d{1,3}|[A-Z]{1,3}\d{0,2})[-‑–.．]){1,6}|[A-Z](?=\d))?"
    rf"(?P<last>\d{{1,4}}|[IVX]{{1,6}}|[A-Z]))(?P<panel>[a-zA-Z]| ?\([a-z]\))?(?!{WORD_LETTER}|[.,]?\d)"
)
_GAP = r"[ \xa0\u2000-\u200f\u202f\u3000]*+"
_OPENING = re.compile(
    rf"[\s\u200e\u200f<\[!*_]*+(?P<word>[^\W\d_]{{1,20}}+(?: [^\W\d_A-Z]{{2,9}}+)?\.?)"
    rf"{_GAP}(?:[№#]{_GAP})?[(（]?{NUMBER}"
)
_SEPARATOR = re.compile(rf"[)）>\]*_]*+{_GAP}(?P<sign>[-–—:：.．,|、]|\t|\n|$)?\s*")
_SHARED = re.compile(rf" (?:&|[^\W\d_]{{1,4}}) {NUMBER}[:.] ")  # Figures 1 and 2: before and after
_NEXT_ON_LINE = re.compile(r"[\t\n]| {3}")
_EQUATION = re.compile(rf"(?:^|\t|\s\s)[(（]{NUMBER}[)）]$")
_ENDS_WITH_PAGE = re.compile(r"(?:\t|\.{3}|…)[ .]*\d{1,4}\s*$")
_STYLE = "caption"  # the name that files give the built-in style, whatever their language
_CLOSERS = (")", "）")
_BLANKS = " \t\n\xa0\u3000\u200e\u200f<[!*_"
_LONGEST_UNMARKED = 200
_SHORTEST_LIST = 3
_TITLE_WORDS = 8


@dataclass(slots=True, eq=False)
class Caption:
    paragraph: Paragraph
    series: str
    """The word's lemma, such as ``figure``, or ``EQUATIONS``."""
    word: str
    """As printed; empty for an equation's bare number."""
    number: str
    """As printed, without the letter of a panel: ``2-1`` for Figure 2-1a."""
    last: str
    """The part of the number that counts."""
    span: tuple[int, int]
    """That of the number in the paragraph's text. Empty for one that a list gives."""
    title: str = ""
    panel: str = ""
    source: Literal["typed", "field", "list"] = "typed"
    may_be_sentence: bool = False
    """Whether it could be the start of a sentence about a figure, or the end of one on a wrapped line."""
    keeps_number: bool = False
    """Whether its field is set to repeat the last number."""
    repeated: tuple[int, int] | None = None
    """The span of a second label straight after the first."""

    @property
    def prefix(self) -> str:
        """The chapter's part of the number, with its separator."""
        return self.number[: len(self.number) - len(self.last)]

    @property
    def readings(self) -> tuple[Number, ...]:
        return read_core(self.last)

    def named(self, number: str = "") -> str:
        """Its label, or that of a neighbour with this number: ``Table 2-3``."""
        number = number or self.number
        return f"{self.word} {number}" if self.word else f"Equation ({number})"


def captions_of(analysis: Analysis) -> list[Caption]:
    """Those of the main text, in reading order. Use through ``Analysis.derived``."""
    main, initials = analysis.document.main, _initials(analysis.vocabulary)
    candidates = [
        each
        for each in main.paragraphs
        if ((text := each.text) and (text[:2] in initials or (text[-1] in _CLOSERS and text[-2:-1].isdecimal())))
        or each.format.style_name == _STYLE
        or (each.label is not None and each.label.text[:2] in initials)
    ]
    reader = _Reader(analysis)
    captions = [caption for paragraph in candidates for caption in reader.read(paragraph)]
    return _true_captions(reader.with_sources(captions)) if captions else []


def series_of(word: str, vocabulary: Vocabulary) -> str | None:
    lemma = _lemmas(vocabulary).get(fold(word).rstrip("."))
    return EQUATIONS if lemma in vocabulary["caption_equation"] else lemma


@lru_cache(maxsize=64)
def _lemmas(vocabulary: Vocabulary) -> dict[str, str]:
    words = vocabulary["caption"] | vocabulary["caption_equation"]
    rows = [row.split("|") for language in reversed(vocabulary.files) for row in language.forms]
    forms = {form.rstrip("."): row[0] for row in rows if row[0] in words for form in row}
    return {word: word for word in words} | forms


@lru_cache(maxsize=64)
def _initials(vocabulary: Vocabulary) -> frozenset[str]:
    """The first two characters that a caption can have. Testing them is far quicker than matching."""
    words = {spelled for word in _lemmas(vocabulary) for spelled in (word.capitalize(), word.upper())}
    signs = {word + sign for word in words if len(word) == 1 for sign in _BLANKS + "0123456789０１２３４５６７８９"}
    indented = {blank + word[0] for blank in _BLANKS for word in (*_BLANKS, *words)}
    return frozenset(signs | indented | {word[:2] for word in words})


class _Reader:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._main = analysis.document.main

    def read(self, paragraph: Paragraph) -> Iterator[Caption]:
        text = paragraph.text
        clause = self._analysis.tree.clause_at(paragraph.index)
        is_heading = clause is not None and clause.role == "heading" and clause.label_in_text
        if is_heading or paragraph.traits & Trait.CONTENTS or paragraph.index in self._analysis.tree.contents:
            return
        if paragraph.label and (listed := self._at(paragraph, paragraph.label.display or "", 0)):
            listed.source, listed.span, listed.title = "list", (0, 0), text
            listed.repeated = self._repeat(listed, 0)
            yield listed
        elif (first := self._at(paragraph, text, 0)) and not _ENDS_WITH_PAGE.search(text, first.span[1]):
            yield first
            if shared := _SHARED.match(text, first.span[1]):
                yield _caption(paragraph, first.series, first.word, shared)
            for gap in _NEXT_ON_LINE.finditer(text, first.repeated[1] if first.repeated else first.span[1]):
                if text[gap.end() : gap.end() + 1].strip() and (later := self._at(paragraph, text, gap.end())):
                    yield later  # pictures side by side share a line
        elif text.endswith(_CLOSERS):
            number = _EQUATION.search(text, max(0, len(text) - 20))
            if number and number["last"].isdecimal() and self._shows_formula(paragraph, number.start()):
                yield _caption(paragraph, EQUATIONS, "", number)

    def with_sources(self, captions: list[Caption]) -> list[Caption]:
        """Mark those that a field counts, and drop those that a field or a link merely repeats."""
        fields: dict[int, list[Field]] = {caption.paragraph.index: [] for caption in captions}
        for field in self._main.fields:
            if field.paragraph_index in fields:
                fields[field.paragraph_index].append(field)
        kept = []
        for caption in captions:
            end = caption.span[1]
            around = [each for each in fields[caption.paragraph.index] if each.start < end <= each.end]
            if any(each.kind == "SEQ" or each.label for each in around):
                caption.source = "field"
                caption.keeps_number = any("c" in parse_instruction(each.instruction).switches for each in around)
            if caption.source != "typed" or not any(each.kind in ("REF", "LINK", "HYPERLINK") for each in around):
                kept.append(caption)
        return kept

    def _at(self, paragraph: Paragraph, text: str, position: int) -> Caption | None:
        match = _OPENING.match(text, position)
        if match is None or starts_small(match["word"]):
            return None
        word, is_styled = match["word"], paragraph.format.style_name == _STYLE
        series = series_of(word, self._analysis.vocabulary)
        if series is None and is_styled and match["last"].isdecimal() and " " not in word:
            series = None if fold(word) in self._analysis.markers.label_words else fold(word)
        if series is None:
            return None
        caption = _caption(paragraph, series, word, match)
        sign, start = _separator(match)
        caption.title = text[start:]
        caption.repeated = self._repeat(caption, start) if text is paragraph.text else None
        is_unmarked = not sign and caption.title.rstrip().endswith((".", ":"))
        introduces = prose.ends_with_colon(text) and len(caption.title.split()) > _TITLE_WORDS
        above = self._main.paragraph(paragraph.index - 1)
        is_wrapped = above and above.text.rstrip().rpartition(" ")[2] in self._analysis.vocabulary["unfinished"]
        caption.may_be_sentence = not is_styled and bool(is_unmarked or introduces or is_wrapped)
        return caption if is_styled or _SHARED.match(text, match.end("number")) or _opens_title(match) else None

    def _repeat(self, caption: Caption, position: int) -> tuple[int, int] | None:
        text = caption.paragraph.text
        match = _OPENING.match(text, position)
        if match is None or series_of(match["word"], self._analysis.vocabulary) != caption.series:
            return None
        is_beside = (
            _NEXT_ON_LINE.search(text, caption.span[1], match.start("word")) and match["number"] != caption.number
        )
        return (match.start("word"), match.end("number")) if not is_beside and _opens_title(match) else None

    def _shows_formula(self, paragraph: Paragraph, end: int) -> bool:
        """Whether an equation stands before the number, on its line or in the cell before."""
        before = paragraph
        if not paragraph.text[:end].strip() and paragraph.container.column and not paragraph.traits & Trait.OBJECT:
            before, end = self._main.paragraph(paragraph.index - 1) or paragraph, _LONGEST_UNMARKED
        return bool(before.traits & Trait.EQUATION) or "=" in before.text[:end]


def _caption(paragraph: Paragraph, series: str, word: str, match: re.Match[str]) -> Caption:
    number, span = match["number"], match.span("number")
    return Caption(paragraph, series, word, number, match["last"], span, panel=match["panel"] or "")


def _separator(label: re.Match[str]) -> tuple[bool, int]:
    """Whether a sign or the end of the line closes the label, and where the words after it start."""
    separator = _SEPARATOR.match(label.string, label.end())
    assert separator is not None
    return separator["sign"] not in (None, ","), separator.end()


def _opens_title(label: re.Match[str]) -> bool:
    """Whether the words after a label are no sentence about it, as "shows the rates" is."""
    sign, start = _separator(label)
    title = label.string[start:].rstrip()
    is_small = False if title[:1] + title[-1:] == "()" else starts_small(title.lstrip('(“"['))
    is_title = is_small is False or (is_small is None and not title.endswith(tuple(marks(".:"))))
    return sign or (is_title and label["last"].isdecimal() and len(title) <= _LONGEST_UNMARKED)


def _true_captions(captions: list[Caption]) -> list[Caption]:
    """Drop a bare label or a sentence whose caption stands elsewhere, and the entries of a typed list of figures."""
    weak = {each for each in captions if each.source == "typed" and (each.may_be_sentence or not each.title.strip())}
    firm = {(each.series, each.number) for each in captions if each not in weak}
    captions = [each for each in captions if each not in weak or (each.series, each.number) not in firm]
    first = {(each.series, each.number): each.paragraph.index for each in reversed(captions)}
    last = {(each.series, each.number): each.paragraph.index for each in captions}
    groups: list[list[Caption]] = []
    for caption in captions:
        previous = groups[-1][-1].paragraph if groups else None
        if previous is None or caption.paragraph.index - previous.index > 1 or previous.traits & Trait.OBJECT:
            groups.append([])
        groups[-1].append(caption)

    def is_list(group: list[Caption]) -> bool:
        start, end = group[0].paragraph.index, group[-1].paragraph.index
        again = sum(first[each.series, each.number] < start or last[each.series, each.number] > end for each in group)
        return len(group) > 1 and again >= min(len(group), _SHORTEST_LIST)

    return [each for group in groups if not is_list(group) for each in group]
