"""Where a paragraph's words stand on the page, and how much room lies above them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container as Members
from collections.abc import Sequence
from typing import NamedTuple

from ooxml_numbering.model.document import Container, Paragraph
from ooxml_numbering.read.plain import COLUMN_TWIPS
from ooxml_numbering.structure.cues import prose

TAB_STOP = 720
LINE = 240
"""The height of an empty paragraph, in twips."""

_SHORTEST_PROSE = 80


class Line(NamedTuple):
    """A paragraph that shows something, with what parts it from the one before in the same container."""

    paragraph: Paragraph
    previous: Paragraph | None
    blanks: int
    """How many empty paragraphs lie between them."""
    new_page: bool
    new_section: bool

    @property
    def gap(self) -> int:
        """The room above it. Spacing above and below overlaps, and one empty paragraph counts for nothing."""
        above = self.previous.format.space_after if self.previous else 0
        return max(above, self.paragraph.format.space_before) + LINE * max(self.blanks - 1, 0)


def aligned(one: int, other: int) -> bool:
    return abs(one - other) <= prose.TOLERANCE


def text_start(paragraph: Paragraph, label_end: int, *, fixed_pitch: bool) -> int:
    """Where the words after a label begin. ``label_end`` is 0 for an automatic label."""
    format, text = paragraph.format, paragraph.text
    if fixed_pitch:
        return format.left + COLUMN_TWIPS * len(text[: len(text) - len(text[label_end:].lstrip())].expandtabs(4))
    tabbed = paragraph.label.definition.suffix == "tab" if paragraph.label else text.startswith("\t", label_end)
    if format.first_line < 0 or not tabbed:
        return format.left
    return (prose.marker_position(paragraph) // TAB_STOP + 1) * TAB_STOP


def prose_starts(paragraph: Paragraph) -> tuple[int, ...]:
    """Where an unmarked paragraph may be said to stand: its left indent, and the start of its first line."""
    format = paragraph.format
    if format.first_line < 0:
        return (format.left,)
    return format.left, prose.marker_position(paragraph)


def body_margins(lines: Sequence[Line], marked: Members[int]) -> dict[Container, int]:
    """The usual left indent of ordinary prose in each container, leaving out what lines up under an item."""
    indents: dict[Container, Counter[int]] = defaultdict(Counter)
    leftmost: dict[Container, int] = {}
    for line in lines:
        paragraph = line.paragraph
        container, left = paragraph.container, paragraph.format.left
        if paragraph.index in marked:
            position = prose.marker_position(paragraph)
            leftmost[container] = min(position, leftmost.get(container, position))
        elif len(paragraph.text) >= _SHORTEST_PROSE and left <= leftmost.get(container, left) + prose.TOLERANCE:
            indents[container][left] += 1
    return {container: counts.most_common(1)[0][0] for container, counts in indents.items()}
