"""The fields that number captions: SEQ, and STYLEREF for the chapter (ECMA-376 Part 1, 17.16.5.56 and 59)."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter

from ooxml_numbering.model.document import Field, Paragraph, Part, Trait, position_of
from ooxml_numbering.model.labels import LEVELS
from ooxml_numbering.read.word.instructions import NUMBER_SWITCHES, Instruction, parse_instruction
from ooxml_numbering.read.word.switches import formatted
from ooxml_numbering.read.word.xml import integer
from ooxml_numbering.references.fields.citations import Bookmarks, BookmarkStart
from ooxml_numbering.references.lookups import by_key, remembered

HEADING = "heading "
"""With a level after it, the name that files give a built-in heading style, whatever their language."""


def seq_results(part: Part, bookmarks: Bookmarks) -> dict[Field, str]:
    """What each SEQ field of the main part shows once updated. One whose result cannot be known is left out."""
    counters = _Counters(part)
    counted: dict[str, list[tuple[int, int | None]]] = {}  # by identifier, each field's position and value
    values: dict[Field, tuple[Instruction, int | None]] = {}
    for position, field in enumerate(part.fields):
        paragraph = part.paragraph(field.paragraph_index) if field.kind == "SEQ" else None
        if paragraph is None or paragraph.traits & Trait.CONTENTS:
            continue
        instruction = parse_instruction(field.instruction)
        value = None
        if len(instruction.arguments) == 1:
            value = counters.advance(instruction, field.paragraph_index)
            counted.setdefault(instruction.arguments[0].lower(), []).append((position, value))
        values[field] = instruction, value
    results = {}
    for field, (instruction, value) in values.items():
        # A second argument names a bookmark: the field then cites the number in it, and does not count.
        if len(instruction.arguments) == 2 and (target := bookmarks.target(instruction.bookmark)):
            value = _value_in(target, part, counted.get(instruction.arguments[0].lower(), []))
        if value is not None and "#" not in instruction.switches:
            hidden = "h" in instruction.switches and not instruction.formats
            if (text := "" if hidden else formatted(str(value), instruction.formats)) is not None:
                results[field] = text
    return results


def _value_in(target: BookmarkStart, part: Part, counted: list[tuple[int, int | None]]) -> int | None:
    bookmark = target.bookmark
    first = bisect_left(counted, bookmark.fields_before, key=itemgetter(0))
    if target.part is not part or first == len(counted):
        return None
    field = part.fields[counted[first][0]]
    return counted[first][1] if (field.paragraph_index, field.end) <= (bookmark.end_index, bookmark.end) else None


class _Counters:
    def __init__(self, part: Part) -> None:
        self._part = part
        self._last: dict[str, tuple[int | None, int]] = {}  # by identifier, the value and its paragraph

    def advance(self, instruction: Instruction, index: int) -> int | None:
        name, switches = instruction.arguments[0].lower(), instruction.switches
        value, previous = self._last.get(name, (0, -1))
        if "s" in switches and self._heading_between(previous, index, integer(switches["s"]) or 1):
            value = 0
        if "r" in switches:
            value = integer(switches["r"])
        elif "c" not in switches and value is not None:
            value += 1
        self._last[name] = value, index
        return value

    def _heading_between(self, after: int, until: int, level: int) -> bool:
        indices = self._headings(level)
        return bisect_right(indices, after) < bisect_right(indices, until)

    @remembered
    def _headings(self, level: int) -> list[int]:
        """The paragraphs in Word's own heading styles down to this level. No other style restarts a sequence."""
        names = {f"{HEADING}{each}" for each in range(1, min(level, LEVELS) + 1)}
        return [paragraph.index for paragraph in self._part.paragraphs if paragraph.format.style_name in names]


def chapters(part: Part) -> Iterator[tuple[Field, Instruction, Paragraph]]:
    """The fields that show a paragraph's number, each with the last paragraph in its style up to it, or else the first.

    One whose style is not found is left out: names are translated.
    """
    by_style: dict[str, list[Paragraph]] = {}
    for field in part.fields:
        if field.kind != "STYLEREF":
            continue
        instruction = parse_instruction(field.instruction)
        if not instruction.arguments or NUMBER_SWITCHES.isdisjoint(instruction.switches):
            continue
        by_style = by_style or _by_style(part)
        name = _first_name(instruction.arguments[0].lower())
        if styled := by_style.get(HEADING + name if name.isdecimal() else name):
            position = position_of(styled, field.paragraph_index + 1)
            yield field, instruction, styled[max(0, position - 1)]


def _by_style(part: Part) -> dict[str, list[Paragraph]]:
    shown = (each for each in part.paragraphs if not each.traits & (Trait.CONTENTS | Trait.HIDDEN))
    return by_key((_first_name(each.format.style_name), each) for each in shown)


def _first_name(name: str) -> str:
    """Without the aliases that follow a comma."""
    return name.partition(",")[0].strip()
