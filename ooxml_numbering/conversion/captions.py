"""Make the typed numbers of captions SEQ fields, and the typed references to captions REF fields."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from ooxml_numbering.conversion.counting import PINNED
from ooxml_numbering.conversion.document import QUOTED, TracedDocument, first_argument
from ooxml_numbering.conversion.linking import ABSENT
from ooxml_numbering.conversion.new_fields import KEPT_TYPED, require_plain, write_field
from ooxml_numbering.conversion.result import Tally
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.ref_numbers import spell
from ooxml_numbering.references.fields.seq import HEADING
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.rules.captions.reading import Caption, captions_of
from ooxml_numbering.rules.captions.references import CaptionReference, caption_references
from ooxml_numbering.write import runs
from ooxml_numbering.write.changes import Unsafe
from ooxml_numbering.write.elements import name_of, parent_of

_FORMATS = {"decimal": "ARABIC", "upperRoman": "ROMAN", "upperLetter": "ALPHABETIC"}
_WOULD_SHIFT = "As a field it would change the automatic captions after it. Mend the sequence first."
_TYPED_CHAPTER = "Its chapter's number stays typed: the nearest Heading 1 does not show it."


class Captions:
    def __init__(self, traced: TracedDocument, tally: Tally) -> None:
        self._traced, self._tally = traced, tally
        self._typed_still: set[Caption] = set()
        self._edges: dict[Caption, list[Element]] = {}
        self._bookmarks: dict[Caption, str] = {}
        by_series = by_key((each.series, each) for each in traced.analysis.derived(captions_of))
        for series in by_series.values():
            self._count(series)
        for reference in traced.analysis.derived(caption_references) if by_series else ():
            try:
                self._link(reference)
            except Unsafe as reason:
                cited = reference.cited
                words = f"{cited.mention.word} {cited.paragraph.text[slice(*reference.span)]}"
                self._tally.leave("reference", cited.paragraph, words, str(reason))

    def _count(self, series: list[Caption]) -> None:
        name = next(self._identifiers(series))
        family = max(_FORMATS, key=lambda each: sum(bool(_value(caption, each)) for caption in series))
        stretches = [list(group) for _, group in groupby(series, lambda caption: caption.source == "typed")]
        previous: Caption | None = None
        for stretch, following in zip(stretches, [*stretches[1:], []], strict=True):
            if stretch[0].source != "typed":
                previous = stretch[-1]
                continue
            for caption in stretch:
                try:
                    if following and not _leads_to(stretch[-1], following[0]):
                        raise Unsafe(_WOULD_SHIFT)
                    self._write(caption, previous, name, family)
                    previous = caption
                except Unsafe as reason:
                    self._typed_still.add(caption)
                    self._tally.leave("caption", caption.paragraph, caption.named(), str(reason))

    def _identifiers(self, series: list[Caption]) -> Iterator[str]:
        """That of the series' own fields, or else its word, as Insert Caption has it, if that is free."""
        for caption in series:
            for field in self._traced.fields_over(caption.paragraph, *caption.span):
                if field.kind == "SEQ":
                    yield from parse_instruction(field.instruction).arguments
        word = "_".join(series[0].word.rstrip(".").split()).capitalize() or "Equation"
        taken = {first_argument(field) for _, field in self._traced.fields("SEQ")}
        while word.lower() in taken:
            word += "_"
        yield word

    def _write(self, caption: Caption, previous: Caption | None, name: str, family: str) -> None:
        paragraph, (start, end), traced = caption.paragraph, caption.span, self._traced
        value = _value(caption, family)
        if not value:
            raise Unsafe("Its number is not written as those of its series are.")
        if paragraph.index in traced.analysis.tree.quoted:
            raise Unsafe(QUOTED)
        require_plain(self._traced, paragraph, start, end)
        chapter = self._chapter_of(caption)
        is_new_chapter = bool(chapter and previous and self._chapter_of(previous) is not chapter)
        reached = 0 if previous is None or is_new_chapter else _value(previous, family)
        switches = f"\\* {_FORMATS[family]}" + " \\s 1" * bool(chapter)
        if value == reached and previous and previous.prefix == caption.prefix:
            switches += " \\c"  # a continuation, or a further panel
        elif value != reached + 1:
            switches += f" \\r {value}"
            if value > 1:
                self._tally.leave("fixed-value", paragraph, caption.named(), PINNED)
        counter = write_field(traced, paragraph, end - len(caption.last), end, f"SEQ {name} {switches}")
        self._edges[caption] = counter
        if chapter:
            self._edges[caption] = write_field(traced, paragraph, start, end - len(caption.last) - 1, "STYLEREF 1 \\s")
            self._edges[caption].append(counter[-1])
        elif caption.prefix:
            self._edges[caption] = [runs.split_before(traced.cut(paragraph, start, end)[0], traced.ids), counter[-1]]
            self._tally.leave("fixed-value", paragraph, caption.named(), _TYPED_CHAPTER)
        self._tally.counts["caption"] += 1

    def _chapter_of(self, caption: Caption) -> Paragraph | None:
        """The Heading 1 before the caption, if its number is the caption's prefix."""
        heading = self._headings.get(caption.paragraph.index) if caption.prefix else None
        return (
            heading if heading and heading.label and spell([heading.label], {"t": ""}) == caption.prefix[:-1] else None
        )

    @cached_property
    def _headings(self) -> dict[int, Paragraph | None]:
        heading, found = None, {}
        for paragraph in self._traced.document.main.paragraphs:
            heading = found[paragraph.index] = paragraph if paragraph.format.style_name == f"{HEADING}1" else heading
        return found

    def _link(self, reference: CaptionReference) -> None:
        paragraph, captions = reference.cited.paragraph, reference.captions
        if not reference.is_sure:
            raise Unsafe("It may cite another work.")
        if not captions:
            raise Unsafe(ABSENT)
        caption = captions[0]
        if any(not (each.panel or each.keeps_number) for each in captions[1:]):
            raise Unsafe("More than one caption has this number.")
        if caption in self._typed_still:
            raise Unsafe(KEPT_TYPED)
        if caption.source == "list" or paragraph.text[slice(*reference.span)] != caption.number:
            raise Unsafe("No field spells its caption's number in this way.")
        if reason := self._traced.obstacle(caption.paragraph):
            raise Unsafe(f"Its caption cannot take a bookmark. {reason}")
        require_plain(self._traced, paragraph, *reference.span)
        if caption not in self._bookmarks:
            self._bookmarks[caption] = self._traced.bookmarks.around(self._edges.get(caption) or self._around(caption))
            self._traced.touch(caption.paragraph)
        # Without MERGEFORMAT, an update would bring the caption's own type into the sentence.
        write_field(self._traced, paragraph, *reference.span, f"REF {self._bookmarks[caption]} \\h \\* MERGEFORMAT")
        self._tally.counts["reference"] += 1

    def _around(self, caption: Caption) -> list[Element]:
        """The first and last runs of a number that has fields already, which are taken whole."""
        traced, (start, end) = self._traced, caption.span
        first, *_, last = traced.cut(caption.paragraph, start, end) * 2
        for field in traced.fields_over(caption.paragraph, start, end):
            elements = traced.field_elements(MAIN_PART, field)
            first = elements.begin if field.start <= start else first
            last = elements.end if field.end >= end and elements.end is not None else last
        return [
            split(element, traced.ids) if name_of(parent_of(element)) == "r" else element
            for split, element in ((runs.split_before, first), (runs.split_after, last))
        ]


def _value(caption: Caption, family: str) -> int:
    """The caption's own number in this format; 0 if it is not written in it."""
    values = (int(number.ordinal) for number in caption.readings if number.family == family)
    return next((value for value in values if format_number(value, family) == caption.last), 0)


def _leads_to(last: Caption, automatic: Caption) -> bool:
    """Whether the automatic caption keeps its number once the typed one before it is counted."""
    if automatic.source != "field":
        return False
    steps = {_value(automatic, each) - _value(last, each) for each in _FORMATS if _value(last, each)}
    return automatic.prefix != last.prefix or (not automatic.keeps_number) in steps
