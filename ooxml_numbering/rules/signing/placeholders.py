"""``placeholder``: something that a drafter left open."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.model.document import Document, Paragraph, position_of
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.rules.signing.blanks import gaps_in
from ooxml_numbering.rules.signing.brackets import Gap, OpenKind
from ooxml_numbering.rules.signing.review import warning_at
from ooxml_numbering.rules.signing.ruled import WORDS

_QUOTED_LENGTH, _NAMING_LENGTH, _LISTED = 60, 30, 10
_MANY = 4
"""Blanks with no name are each a question of their own, until so many make them a flood."""
_OTHER_GAP = re.compile(r"[][_＿…]|\.{4}")
_CAUSE = "It was left open in the draft or in the form from which the draft was made."
_WORDING: dict[OpenKind, tuple[str, str]] = {
    "blank": ("The blank {} is not filled in.", "Fill it in."),
    "choice": ("{} is still in square brackets.", "Settle the words, and remove the brackets."),
    "note": ("The drafting note {} remains.", "Act on the note, and delete it."),
    "tag": ("The template tag {} remains.", "Render the template, or type the value in."),
    "unclosed": ("The square bracket in {} is never closed.", "Settle the words, and remove the bracket."),
    "unopened": ("The square bracket {} closes nothing.", "Remove the bracket."),
    "highlight": ("{} is still highlighted.", "Settle the words, and remove the highlighting."),
}

_Place = tuple[Paragraph, list[Gap]]


def find_placeholders(analysis: Analysis, reviewed: Document) -> Iterator[Finding]:
    as_reviewed = {part.name: part for part in reviewed.parts}
    places: list[_Place] = []
    for part in analysis.document.parts:
        gaps = gaps_in(analysis, part, as_reviewed.get(part.name, part))
        places += [(each, _outermost(gaps[each])) for each in part.paragraphs if gaps.get(each)]
    return (_finding(analysis, *group) for group in _grouped(places))


def _outermost(gaps: list[Gap]) -> list[Gap]:
    """In order, without those that overlap an earlier one. Highlighting gives way, since it says least."""
    kept: list[Gap] = []
    for gap in sorted(gaps, key=lambda gap: (gap.start, gap.kind == "highlight", -gap.end)):
        if not kept or gap.start >= kept[-1].end:
            kept.append(gap)
        elif kept[-1].kind == "highlight":
            kept[-1] = gap
    return kept


def _grouped(places: list[_Place]) -> list[list[_Place]]:
    """A paragraph has a finding of its own if it has a gap that no earlier paragraph has."""
    keys = [[_key(paragraph, gap) for gap in gaps] for paragraph, gaps in places]
    nameless = Counter(key for own in keys for key in set(own) if not key[1])
    groups: list[list[_Place]] = []
    firsts: dict[tuple[OpenKind, str], list[_Place]] = {}
    highlighted = None
    for (paragraph, gaps), own in zip(places, keys, strict=True):
        new = [gap for gap, key in zip(gaps, own, strict=True) if key not in firsts or 0 < nameless[key] < _MANY]
        is_highlighted = gaps[0].kind == "highlight" and gaps[0].end - gaps[0].start >= len(paragraph.text.strip())
        if not new or (is_highlighted and highlighted == paragraph.index - 1):
            (groups[-1] if new else firsts[own[0]]).append((paragraph, gaps))
        else:
            groups.append([(paragraph, [new[0], *(gap for gap in gaps if gap is not new[0])])])
            firsts.update((key, groups[-1]) for key in own if key not in firsts)
        highlighted = paragraph.index if new and is_highlighted else None
    return groups


def _key(paragraph: Paragraph, gap: Gap) -> tuple[OpenKind, str]:
    """What the repeats of a gap share. A blank such as [●] has no name, and all tags have one cause."""
    name = "".join(filter(str.isalnum, fold(paragraph.text[gap.start : gap.end])))
    return gap.kind, name if name.strip("x") and gap.kind != "tag" else ""


def _finding(analysis: Analysis, first: _Place, *later: _Place) -> Finding:
    paragraph, (gap, *others) = first
    name, *more = (_name(analysis, paragraph, each) for each in (gap, *others))
    repeats = [(other, _name(analysis, other, gaps[0])) for other, gaps in later]
    message, advice = _WORDING[gap.kind]
    message = message.format(f"“{name}”") + (f" The paragraph has {len(more)} more{_listed(more)}." if more else "")
    if count := len(repeats):
        named = _listed(each for _, each in repeats if fold(each) != fold(name) and gap.kind != "highlight")
        message += f" The like is in {count} more paragraph{'s' * (count > 1)}{named}."
    words = {"type": "placeholder", "label": name, "message": message, "cause": _CAUSE, "advice": advice}
    return warning_at(analysis, paragraph, gap[:2], [(other, f"“{named}”.") for other, named in repeats], **words)


def _listed(names: Iterable[str]) -> str:
    quoted = [f"“{name}”" for name in dict.fromkeys(names)]
    return f": {', '.join(quoted[:_LISTED])}{' and others' * (len(quoted) > _LISTED)}" if quoted else ""


def _name(analysis: Analysis, paragraph: Paragraph, gap: Gap) -> str:
    """A gap as it reads. A blank with no words of its own is named by those before it, or after it."""
    text = paragraph.text
    shown = excerpt(text[gap.start : gap.end], _QUOTED_LENGTH)
    if gap.kind not in ("blank", "choice") or _key(paragraph, gap)[1].strip("0123456789"):
        return shown
    shown = re.sub(r"(.)\1{3,}", r"\1" * 3, shown) if gap.kind == "blank" else shown
    before = _OTHER_GAP.split(text[max(0, gap.start - _QUOTED_LENGTH) : gap.start])[-1]
    after = excerpt(_OTHER_GAP.split(text[gap.end : gap.end + _QUOTED_LENGTH])[0], _NAMING_LENGTH).rstrip("…")
    if not text[: gap.start].strip() and not WORDS.search(after):  # it fills a cell or a line
        part = next(part for part in analysis.document.parts if part.name == paragraph.part)
        position = position_of(part.paragraphs, paragraph.index)
        before = part.paragraphs[position - 1].text + " " if position else ""
    lead = excerpt(before[::-1], _NAMING_LENGTH).rstrip("…")[::-1]
    if WORDS.search(lead):
        return f"{lead}{' ' * before[-1].isspace()}{shown or '___'}"
    return f"{lead}{shown or '___'} {after}".strip()
