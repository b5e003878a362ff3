"""Find what a drafter has left open in a text: blanks, choices in brackets, notes, tags and highlighting."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.scripts import UNSPACED
from ooxml_numbering.model.document import Paragraph, Part, Trait
from ooxml_numbering.rules.signing.brackets import Brackets, Gap
from ooxml_numbering.rules.signing.ruled import Span, ruled_blanks

_TAG = re.compile(r"\{\{.{0,200}?\}\}|\{%.{0,200}?%\}|\$?\{[^\W\d][\w .]{1,60}\}|<<[^<>]{1,80}>>")
_ANGLED = re.compile(r"(?<!\w)<[^\W\d_][\w’'-]{2,40}(?P<more>(?: [\w’'-]{1,40}){1,5})?>")
_SIGN_BLANK = re.compile(rf"(?<=[\w$£€¥] )●(?= \w|[.,%])|[●○〇◯△×]{{2,}}(?=[{UNSPACED}]|$)|【[\s●○〇＿_]*】|\?{{3,}}")
_CROSSES = re.compile(r"(?<![^\W\d])(?<![\w(]x)(?<!\()(?:X{2,}|x{2,})(?![^\W\d]|\))")
_UNDERLINED_BLANK = re.compile(r"\s{4,}|\s*\t\s*")


class GapFinder:
    """Finds them in the parts of one document."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._numerals = {clause.marker.core.upper() for clause in analysis.tree.clauses}  # XX may be among them
        self._brackets = Brackets(analysis.vocabulary)

    def in_part(self, part: Part, as_reviewed: Part) -> dict[Paragraph, list[Gap]]:
        """The gaps of each paragraph that has any. A contents page only repeats the headings."""
        paragraphs = [each for each in part.paragraphs if each.text and not each.traits & Trait.CONTENTS]
        prose = [each for each in paragraphs if "</" not in each.text and "/>" not in each.text]
        has_markup, paragraphs = len(prose) < len(paragraphs), prose
        gaps = {paragraph: list(self._in_text(paragraph.text, has_markup)) for paragraph in paragraphs}
        for paragraph, gap in self._brackets.still_open(paragraphs):
            gaps[paragraph].append(gap)
        underlined: dict[int, list[Span]] = {}
        for paragraph, span in _stretches(part, as_reviewed, "u"):
            if _UNDERLINED_BLANK.fullmatch(paragraph.text, *span):
                underlined.setdefault(paragraph.index, []).append(span)
        for paragraph, span in ruled_blanks(self._analysis, paragraphs, underlined):
            gaps[paragraph].append(Gap(*span, "blank"))
        for paragraph, span in _stretches(part, as_reviewed, "highlight"):
            if paragraph.text[slice(*span)].strip():
                gaps.setdefault(paragraph, []).append(Gap(*span, "highlight"))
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
        for pattern in (_SIGN_BLANK, self._analysis.vocabulary.finder("blank")):
            yield from (Gap(*match.span(), "blank") for match in pattern.finditer(text))
        for match in _CROSSES.finditer(text):
            if match[0].upper() not in self._numerals:
                yield Gap(*match.span(), "blank")


def _stretches(part: Part, as_reviewed: Part, name: str) -> Iterator[tuple[Paragraph, Span]]:
    """The stretches that are highlighted, or underlined. Word cuts one into many runs."""
    spans: dict[int, list[Span]] = {}
    for run in as_reviewed.highlights:
        if (run.name or "highlight") == name:
            own = spans.setdefault(run.paragraph_index, [])
            own.append((own.pop()[0] if own and own[-1][1] == run.start else run.start, run.end))
    for index, own in spans.items():
        if paragraph := part.paragraph(index):
            yield from ((paragraph, span) for span in own)
