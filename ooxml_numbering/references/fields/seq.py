"""Replay SEQ fields, which number captions and schedules (ECMA-376 Part 1, 17.16.5.56)."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property

from ooxml_numbering.model.document import Field, Part, Trait
from ooxml_numbering.read.word.instructions import Instruction, parse_instruction
from ooxml_numbering.read.word.xml import integer
from ooxml_numbering.references.fields.switches import formatted

_HEADING = "heading "


def seq_results(part: Part) -> dict[Field, str]:
    """What each SEQ field of the main part shows once updated. One whose result cannot be known is left out."""
    counters = _Counters(part)
    results = {}
    for field in part.fields:
        if field.kind != "SEQ":
            continue
        paragraph = part.paragraph(field.paragraph_index)
        instruction = parse_instruction(field.instruction)
        # A second argument names a bookmark: the field then cites a number and does not count.
        if paragraph is None or paragraph.traits & Trait.CONTENTS or len(instruction.arguments) != 1:
            continue
        value = counters.advance(instruction, field.paragraph_index)
        if value is None or "#" in instruction.switches:
            continue
        hidden = "h" in instruction.switches and not instruction.formats
        text = "" if hidden else formatted(str(value), instruction.formats)
        if text is not None:
            results[field] = text
    return results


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
        return any(
            bisect_right(indices, after) < bisect_right(indices, until)
            for heading_level, indices in self._headings.items()
            if heading_level <= level
        )

    @cached_property
    def _headings(self) -> dict[int, list[int]]:
        """By level, the paragraphs in Word's own heading styles. No other style restarts a sequence."""
        headings: dict[int, list[int]] = {}
        for paragraph in self._part.paragraphs:
            name = paragraph.format.style_name
            if name.startswith(_HEADING) and (level := integer(name.removeprefix(_HEADING))):
                headings.setdefault(level, []).append(paragraph.index)
        return headings
