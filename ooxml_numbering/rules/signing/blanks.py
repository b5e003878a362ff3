"""Find what a drafter has left open in a text: blanks, choices in brackets, notes, tags and highlighting."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.scripts import UNSPACED
from ooxml_numbering.model.document import Paragraph, Part, Trait
from ooxml_numbering.rules.signing.brackets import Brackets, Gap
from ooxml_numbering.rules.signing.ruled import BlankSpan, ruled_blanks

_TAG = re.compile(r"\{\{.{0,200}?\}\}|\{%.{0,200}?%\}|\$?\{[^\W\d][\w .]{1,60}\}|<<[^<>]{1,80}>>")
_ANGLED = re.compile(r"(?<!\w)<[^\W\d_][\w’'-]{2,40}(?P<more>(?: [\w’'-]{1,40}){1,5})?>")
_SIGN_BLANK = re.compile(rf"(?<=[\w$£€¥] )●(?= \w|[.,%])|[●○〇◯△×]{{2,}}(?=[{UNSPACED}]|$)|【[\s●○〇＿_]*】|\?{{3,}}")
_CROSSES = re.compile(r"(?<![^\W\d])(?<![\w(]x)(?<!\()(?:X{2,}|x{2,})(?![^\W\d]|\))")
_UNDERLINED_BLANK = re.compile(r"\s{4,}|\s*\t\s*")


def gaps_in(analysis: Analysis, part: Part, as_reviewed: Part) -> dict[Paragraph, list[Gap]]:
    """The gaps of each paragraph. A contents page only repeats the headings."""
    brackets = analysis.derived(Brackets)
    written = [each for each in part.paragraphs if each.text and not each.traits & Trait.CONTENTS]
    prose = [each for each in written if "</" not in each.text and "/>" not in each.text]
    gaps = {each: list(_in_text(analysis, each.text, has_markup=len(prose) < len(written))) for each in prose}
    for paragraph, gap in brackets.still_open(prose):
        gaps[paragraph].append(gap)
    underlined = {
        paragraph.index: [span for span in spans if _UNDERLINED_BLANK.fullmatch(paragraph.text, *span)]
        for paragraph, spans in _stretches(part, as_reviewed, "u")
    }
    for paragraph, span in ruled_blanks(analysis, prose, underlined):
        gaps[paragraph].append(Gap(*span, "blank"))
    for each, spans in _stretches(part, as_reviewed, "highlight"):
        gaps.setdefault(each, []).extend(Gap(*span, "highlight") for span in spans if each.text[slice(*span)].strip())
    for field in part.fields:
        holder = part.paragraph(field.paragraph_index) if field.kind == "MERGEFIELD" else None
        if holder and holder in gaps and holder.text.startswith("«", field.start):
            gaps[holder].append(Gap(field.start, field.end, "tag"))
    return gaps


def _in_text(analysis: Analysis, text: str, has_markup: bool) -> Iterator[Gap]:
    yield from (Gap(*match.span(), "tag") for match in _TAG.finditer(text))
    # A text about XML names its elements in this way.
    yield from (Gap(*match.span(), "blank") for match in _ANGLED.finditer(text) if match["more"] or not has_markup)
    if note := analysis.derived(Brackets).note.search(text):
        yield Gap(note.start(), len(text), "note")
    for pattern in (_SIGN_BLANK, analysis.vocabulary.finder("blank")):
        yield from (Gap(*match.span(), "blank") for match in pattern.finditer(text))
    crosses = (match for match in _CROSSES.finditer(text) if match[0].upper() not in analysis.derived(_numerals))
    yield from (Gap(*match.span(), "blank") for match in crosses)


def _numerals(analysis: Analysis) -> set[str]:
    """XX may be among them."""
    return {clause.marker.core.upper() for clause in analysis.tree.clauses}


def _stretches(part: Part, as_reviewed: Part, name: str) -> Iterator[tuple[Paragraph, list[BlankSpan]]]:
    """The stretches that are highlighted, or underlined. Word cuts one into many runs."""
    spans: dict[int, list[BlankSpan]] = {}
    for run in as_reviewed.highlights:
        if run.name == name:
            own = spans.setdefault(run.paragraph_index, [])
            own.append((own.pop()[0] if own and own[-1][1] == run.start else run.start, run.end))
    return ((paragraph, own) for index, own in spans.items() if (paragraph := part.paragraph(index)))
