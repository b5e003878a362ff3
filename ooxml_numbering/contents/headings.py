"""The headings that a TOC field's switches collect (ECMA-376 Part 1, 17.16.5.68)."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from ooxml_numbering.model.clauses import BY_PARAGRAPH
from ooxml_numbering.model.document import Field, Format, Paragraph, Part, Trait
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.read.word.instructions import Instruction, parse_instruction

_ALL_LEVELS = range(1, 10)
LEVELS = {str(level): level for level in _ALL_LEVELS}
CHOOSING_SWITCHES = "otuflca"


@dataclass(slots=True, eq=False)
class Heading:
    """What a contents entry is made from: a paragraph, or a TC field in one."""

    paragraph: Paragraph
    level: int
    """The 1-based level at which the field lists it; 0 if the field's switches do not collect it."""
    label: str
    """The automatic label as drawn. A typed number is part of ``text``."""
    text: str
    marked: bool = False
    """Whether a TC field gives the text."""

    def parts(self, markers: MarkerGrammar) -> tuple[str, str]:
        """Its number, automatic or typed, and its words."""
        text = self.text.strip()
        end = 0 if self.label else typed_label_end(text, markers)
        return self.label or text[:end], " ".join(text[end:].split())


def typed_label_end(text: str, markers: MarkerGrammar) -> int:
    """Where a number at the start of the text ends, or 0."""
    found = markers.leading(text)
    return found.end if found and found.marker.kind == "number" else 0


def between(headings: list[Heading], first: int, last: int) -> list[Heading]:
    """Those in the paragraphs from ``first`` to ``last``, both included."""
    return headings[bisect_left(headings, first, key=BY_PARAGRAPH) : bisect_right(headings, last, key=BY_PARAGRAPH)]


def level_range(switch: str | None) -> range:
    """The levels that a switch such as ``\\o "1-3"`` names: none without the switch, all without an argument."""
    if switch is None:
        return range(0)
    match = re.match(r"\s*(\d)\s*[-–]\s*(\d)", switch)
    return range(int(match[1]), int(match[2]) + 1) if match else _ALL_LEVELS


def heading_of(paragraph: Paragraph, level: int = 0) -> Heading:
    label = paragraph.label
    shown = label.display if label and not label.definition.is_bullet else None
    return Heading(paragraph, level, shown.strip() if shown else "", paragraph.text)


def collect(part: Part, switches: dict[str, str]) -> list[Heading]:
    """What updating the field would list, in reading order, with blank headings included."""
    levels = _levels({paragraph.format for paragraph in part.paragraphs}, switches)
    styled = (each for each in part.paragraphs if each.format in levels and not each.traits & Trait.HIDDEN)
    headings = (heading_of(paragraph, levels[paragraph.format]) for paragraph in styled)
    return sorted([*headings, *_marked(part, switches), *_captions(part, switches)], key=BY_PARAGRAPH)


def _levels(formats: set[Format], switches: dict[str, str]) -> dict[Format, int]:
    built_in = _ALL_LEVELS if switches.keys().isdisjoint(CHOOSING_SWITCHES) else level_range(switches.get("o"))
    outline = (built_in or _ALL_LEVELS) if "u" in switches else range(0)
    by_style = {f"heading {level}": level for level in built_in}
    items = [item.strip() for item in re.split("[,;]", switches.get("t", "").lower())]  # by the author's locale
    for name, following in zip(items, [*items[1:], ""], strict=True):
        if name and name not in LEVELS:
            by_style[name] = LEVELS.get(following, 1)
    levels = {each: by_style[each.style_name] for each in formats if each.style_name in by_style}
    for each in formats:
        if each.outline_level is not None and each.outline_level + 1 in outline and each.style_name[:4] != "toc ":
            levels.setdefault(each, each.outline_level + 1)
    return levels


def _marked(part: Part, switches: dict[str, str]) -> Iterator[Heading]:
    identifier = (switches.get("f") or "c").lower()  # a TC field with no \f is of type C
    for paragraph, _, mark in _fields(part, "TC") if "f" in switches or "l" in switches else ():
        level = LEVELS.get(mark.switches.get("l", ""), 1)
        if level in level_range(switches.get("l", "")) and (mark.switches.get("f") or "c").lower() == identifier:
            yield Heading(paragraph, level, "", " ".join(mark.arguments), marked=True)


def _captions(part: Part, switches: dict[str, str]) -> list[Heading]:
    """``\\c`` lists whole captions, and ``\\a`` their words without the label and the number."""
    series = (switches.get("c") or switches.get("a") or "").lower()
    captions: dict[Paragraph, Heading] = {}
    for paragraph, field, seq in _fields(part, "SEQ") if series else ():
        if "".join(seq.arguments[:1]).lower() == series and not paragraph.traits & Trait.HIDDEN:
            words_alone = Heading(paragraph, 1, "", paragraph.text[field.end :].lstrip(" \t\xa0.:-–—"))
            captions.setdefault(paragraph, heading_of(paragraph, 1) if switches.get("c") else words_alone)
    return list(captions.values())


def _fields(part: Part, kind: str) -> Iterator[tuple[Paragraph, Field, Instruction]]:
    for field in part.fields:
        if field.kind == kind and (paragraph := part.paragraph(field.paragraph_index)):
            yield paragraph, field, parse_instruction(field.instruction)
