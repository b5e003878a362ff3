"""``placeholder``: something that a drafter left open."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.model.document import Paragraph, position_of
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.signing.blanks import GapFinder
from ooxml_numbering.rules.signing.brackets import Gap, Kind
from ooxml_numbering.rules.signing.review import reviewed
from ooxml_numbering.rules.signing.ruled import WORDS

_QUOTED_LENGTH, _NAMING_LENGTH, _LISTED = 60, 30, 10
_MANY = 4
"""Blanks with no name are each a question of their own, until so many make them a flood."""
_OTHER_GAP = re.compile(r"[][_＿…]|\.{4}")
_WORDING: dict[Kind, tuple[str, str]] = {
    "blank": ("The blank {} is not filled in.", "Fill it in."),
    "choice": ("{} is still in square brackets.", "Settle the words, and remove the brackets."),
    "note": ("The drafting note {} remains.", "Act on the note, and delete it."),
    "tag": ("The template tag {} remains.", "Render the template, or type the value in."),
    "unclosed": ("The square bracket in {} is never closed.", "Settle the words, and remove the bracket."),
    "unopened": ("The square bracket {} closes nothing.", "Remove the bracket."),
    "highlight": ("{} is still highlighted.", "Settle the words, and remove the highlighting."),
}


@dataclass(slots=True)
class _Group:
    """A paragraph's gaps, and the later paragraphs that only repeat them."""

    paragraph: Paragraph
    gaps: list[Gap]
    repeats: list[tuple[Paragraph, Gap]] = field(default_factory=list)


def find_placeholders(analysis: Analysis) -> Iterator[Finding]:
    finder = GapFinder(analysis)
    as_reviewed = {part.name: part for part in analysis.derived(reviewed).parts}
    places: list[tuple[Paragraph, list[Gap]]] = []
    for part in analysis.document.parts:
        gaps = finder.in_part(part, as_reviewed.get(part.name, part))
        places += [(paragraph, _outermost(gaps[paragraph])) for paragraph in part.paragraphs if paragraph in gaps]
    for group in _grouped(places):
        yield _finding(analysis, group)


def _outermost(gaps: list[Gap]) -> list[Gap]:
    """In order, without those that overlap an earlier one. Highlighting gives way, since it says least."""
    kept: list[Gap] = []
    for gap in sorted(gaps, key=lambda gap: (gap.start, gap.kind == "highlight", -gap.end)):
        if not kept or gap.start >= kept[-1].end:
            kept.append(gap)
        elif kept[-1].kind == "highlight":
            kept[-1] = gap
    return kept


def _grouped(places: list[tuple[Paragraph, list[Gap]]]) -> list[_Group]:
    """A paragraph has a finding of its own if it has a gap that no earlier paragraph has."""
    keys = [[_key(paragraph, gap) for gap in gaps] for paragraph, gaps in places]
    nameless = Counter(key for own in keys for key in set(own) if not key[1])
    groups: list[_Group] = []
    firsts: dict[tuple[Kind, str], _Group] = {}
    previous: Paragraph | None = None
    for (paragraph, gaps), own in zip(places, keys, strict=True):
        new = [gap for gap, key in zip(gaps, own, strict=True) if key not in firsts or 0 < nameless[key] < _MANY]
        if not new:
            firsts[own[0]].repeats.append((paragraph, gaps[0]))
        elif previous and previous.index + 1 == paragraph.index and _is_all_highlighted(paragraph, gaps):
            groups[-1].repeats.append((paragraph, gaps[0]))
        else:
            groups.append(_Group(paragraph, [new[0], *(gap for gap in gaps if gap is not new[0])]))
            firsts.update((key, groups[-1]) for key in own if key not in firsts)
        previous = paragraph if new and _is_all_highlighted(paragraph, gaps) else None
    return groups


def _key(paragraph: Paragraph, gap: Gap) -> tuple[Kind, str]:
    """What the repeats of a gap share. A blank such as [●] has no name, and all tags have one cause."""
    name = "".join(filter(str.isalnum, fold(paragraph.text[gap.start : gap.end])))
    return gap.kind, name if name.strip("x") and gap.kind != "tag" else ""


def _is_all_highlighted(paragraph: Paragraph, gaps: list[Gap]) -> bool:
    return gaps[0].kind == "highlight" and gaps[0].end - gaps[0].start >= len(paragraph.text.strip())


def _finding(analysis: Analysis, group: _Group) -> Finding:
    paragraph, (gap, *others) = group.paragraph, group.gaps
    message, advice = _WORDING[gap.kind]
    name = _name(analysis, paragraph, gap)
    message = message.format(f"“{name}”")
    repeats = [(other, _name(analysis, other, repeat)) for other, repeat in group.repeats]
    if others:
        message += (
            f" The paragraph has {len(others)} more{_listed(_name(analysis, paragraph, each) for each in others)}."
        )
    if count := len(repeats):
        named = _listed(each for _, each in repeats if fold(each) != fold(name) and gap.kind != "highlight")
        message += f" The like is in {count} more paragraph{'s' * (count > 1)}{named}."
    return finding_at(
        analysis,
        paragraph,
        (gap.start, gap.end),
        type="placeholder",
        severity="warning",
        label=name,
        message=message,
        cause="It was left open in the draft or in the form from which the draft was made.",
        advice=advice,
        related=tuple(
            related_to(analysis, other.part, other.index, f"Also here: “{named}”.", same_fault=True)
            for other, named in repeats
        ),
    )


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
