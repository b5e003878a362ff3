"""The headings that a TOC field's switches collect (ECMA-376 Part 1, 17.16.5.68)."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from ooxml_numbering.model.clauses import BY_PARAGRAPH
from ooxml_numbering.model.document import Bookmark, Field, Format, Paragraph, Part, Trait
from ooxml_numbering.read.word.instructions import Instruction, parse_instruction

ALL_LEVELS = range(1, 10)

_RANGE = re.compile(r"\s*(\d)\s*[-–]\s*(\d)")
_BUILT_IN = {f"heading {level}": level for level in ALL_LEVELS}
_AFTER_NUMBER = " \t\xa0.:-–—"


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


class Collected:
    """What updating a TOC field would list, in reading order, with blank headings included."""

    def __init__(self, headings: list[Heading]) -> None:
        self.headings = headings
        self.by_title: dict[str, list[Heading]] = {}
        """Filled when an entry first has to be found by its title."""

    @cached_property
    def by_paragraph(self) -> dict[int, list[Heading]]:
        found: dict[int, list[Heading]] = {}
        for heading in self.headings:
            found.setdefault(heading.paragraph.index, []).append(heading)
        return found

    def between(self, first: int, last: int) -> list[Heading]:
        """Those in the paragraphs from ``first`` to ``last``, both included."""
        headings = self.headings
        return headings[bisect_left(headings, first, key=BY_PARAGRAPH) : bisect_right(headings, last, key=BY_PARAGRAPH)]


def level_range(switch: str | None) -> range:
    """The levels that a switch such as ``\\o "1-3"`` names: none without the switch, all without an argument."""
    if switch is None:
        return range(0)
    match = _RANGE.match(switch)
    return range(int(match[1]), int(match[2]) + 1) if match else ALL_LEVELS


def heading_of(paragraph: Paragraph, level: int = 0) -> Heading:
    label = paragraph.label
    shown = label.display if label and not label.definition.is_bullet else None
    return Heading(paragraph, level, shown.strip() if shown else "", paragraph.text)


def _is_entry(paragraph_format: Format) -> bool:
    return paragraph_format.style_name.startswith("toc ")


class _StyleLevels(dict[Format, int]):
    """The contents level of each paragraph format, or 0."""

    def __init__(self, switches: dict[str, str]) -> None:
        chooses = not switches.keys().isdisjoint("otuflca")
        self._built_in = level_range(switches.get("o")) if chooses else ALL_LEVELS
        self._outline = (self._built_in or ALL_LEVELS) if "u" in switches else range(0)
        self._named: dict[str, int] = {}
        name = ""
        for item in re.split("[,;]", switches.get("t", "").lower()):  # the separator follows the author's locale
            item = item.strip()
            if name and len(item) == 1 and item in "123456789":
                self._named[name], name = int(item), ""
            elif item:
                self._named[item], name = 1, item

    def __missing__(self, paragraph_format: Format) -> int:
        level = self._named.get(paragraph_format.style_name, 0)
        if not level and _BUILT_IN.get(paragraph_format.style_name) in self._built_in:
            level = _BUILT_IN[paragraph_format.style_name]
        outline = paragraph_format.outline_level
        if not level and outline is not None and outline + 1 in self._outline and not _is_entry(paragraph_format):
            level = outline + 1
        self[paragraph_format] = level
        return level


class HeadingIndex:
    """The headings of one part. Tables with the same switches share one pass over it."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._collected: dict[tuple[str | None, ...], Collected] = {}

    @cached_property
    def bookmarks(self) -> dict[str, Bookmark]:
        """By name in lower case, since Word ignores the case of a bookmark's name."""
        return {bookmark.name.lower(): bookmark for bookmark in reversed(self._part.bookmarks)}

    @cached_property
    def spans_files(self) -> bool:
        return any(field.kind == "RD" for field in self._part.fields)

    def collected(self, instruction: Instruction) -> Collected:
        switches = instruction.switches
        key = tuple(map(switches.get, "otuflca"))
        if key not in self._collected:
            self._collected[key] = Collected(self._collect(switches))
        if limit := self.bookmarks.get(switches.get("b", "").lower()):
            return Collected(self._collected[key].between(limit.paragraph_index, limit.end_index))
        return self._collected[key]

    def _collect(self, switches: dict[str, str]) -> list[Heading]:
        levels = _StyleLevels(switches)
        headings = [
            heading_of(paragraph, levels[paragraph.format])
            for paragraph in self._part.paragraphs
            if levels[paragraph.format] and not paragraph.traits & Trait.HIDDEN
        ]
        others = [*self._marked(switches), *self._captions(switches)]
        return sorted(headings + others, key=BY_PARAGRAPH) if others else headings

    def _marked(self, switches: dict[str, str]) -> list[Heading]:
        if "f" not in switches and "l" not in switches:
            return []
        wanted = level_range(switches.get("l", ""))
        identifier = (switches.get("f") or "c").lower()  # a TC field with no \f is of type C
        headings = []
        for paragraph, _, mark in self._fields("TC"):
            written = mark.switches.get("l", "")
            level = int(written) if len(written) == 1 and written in "123456789" else 1
            if level in wanted and (mark.switches.get("f") or "c").lower() == identifier:
                headings.append(Heading(paragraph, level, "", " ".join(mark.arguments), marked=True))
        return headings

    def _captions(self, switches: dict[str, str]) -> list[Heading]:
        """``\\c`` lists whole captions, and ``\\a`` their words without the label and the number."""
        series = (switches.get("c") or switches.get("a") or "").lower()
        if not series:
            return []
        captions: dict[Paragraph, Heading] = {}
        for paragraph, field, seq in self._fields("SEQ"):
            if "".join(seq.arguments[:1]).lower() == series and not paragraph.traits & Trait.HIDDEN:
                words_alone = Heading(paragraph, 1, "", paragraph.text[field.end :].lstrip(_AFTER_NUMBER))
                captions.setdefault(paragraph, heading_of(paragraph, 1) if switches.get("c") else words_alone)
        return list(captions.values())

    def _fields(self, kind: str) -> list[tuple[Paragraph, Field, Instruction]]:
        return [
            (paragraph, field, parse_instruction(field.instruction))
            for field in self._part.fields
            if field.kind == kind and (paragraph := self._part.paragraph(field.paragraph_index))
        ]
