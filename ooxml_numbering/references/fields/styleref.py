"""The chapter numbers that STYLEREF fields show in the main text (ECMA-376 Part 1, 17.16.5.59)."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.model.document import Field, Paragraph, Part, Trait, position_of
from ooxml_numbering.read.word.instructions import NUMBER_SWITCHES, Instruction, parse_instruction
from ooxml_numbering.references.fields.seq import HEADING
from ooxml_numbering.references.lookups import by_key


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
