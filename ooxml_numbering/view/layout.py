"""How a paragraph is laid out: where its words stand, the room above them, and any bullet before them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container as Members
from collections.abc import Sequence
from typing import NamedTuple

from ooxml_numbering.model.document import Container, Paragraph
from ooxml_numbering.numbers.markers import TASK_BOXES, TICKED, MarkerGrammar
from ooxml_numbering.read.plain import COLUMN_TWIPS
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.quotations import is_code

TAB_STOP = 720
LINE = 240
"""The height of an empty paragraph, in twips."""

_SHORTEST_PROSE = 80
_ALSO_PUNCTUATION = frozenset("-–—*+→")
_NEIGHBOURHOOD = 6


class ShownLine(NamedTuple):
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


def body_margins(lines: Sequence[ShownLine], marked: Members[int]) -> dict[Container, int]:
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


class Bullet(NamedTuple):
    label: str
    end: int
    """Where a typed label ends in the paragraph's text; 0 for one from Word's lists."""
    checked: bool | None
    """``None`` unless it is a task."""


def find_bullets(lines: Sequence[ShownLine], markers: MarkerGrammar) -> dict[int, Bullet]:
    """By paragraph index. A dash or an asterisk counts only where its layout or a neighbour confirms it."""
    candidates = [_bullet_of(line.paragraph, markers) for line in lines]
    bullets = {}
    for position, (line, bullet) in enumerate(zip(lines, candidates, strict=True)):
        if bullet and bullet.end and bullet.label in _ALSO_PUNCTUATION and not _is_laid_out(line, bullet):
            near = candidates[max(position - _NEIGHBOURHOOD, 0) : position + _NEIGHBOURHOOD + 1]
            if is_code(line.paragraph) or sum(other.label == bullet.label for other in near if other) < 2:
                continue
        if bullet:
            bullets[line.paragraph.index] = bullet
    return bullets


def _bullet_of(paragraph: Paragraph, markers: MarkerGrammar) -> Bullet | None:
    label, bullet = paragraph.label, None
    if label is not None and label.display and label.display.strip():
        if not label.definition.is_bullet:
            return None
        bullet = Bullet(label.display, 0, label.display in TICKED if label.display in TASK_BOXES else None)
    elif (found := markers.leading(paragraph.text)) and found.marker.kind != "number":
        is_task = found.marker.kind == "task"
        if is_task or paragraph.text[found.end :].strip():
            bullet = Bullet(found.marker.text, found.end, found.marker.text in TICKED if is_task else None)
    if bullet is not None and bullet.checked is None:  # a box after a bullet, as in Markdown's "- [x]"
        box = markers.leading(paragraph.text, bullet.end)
        if box is not None and box.marker.kind == "task":
            return Bullet(box.marker.text, box.end, box.marker.text in TICKED)
    return bullet


def _is_laid_out(line: ShownLine, bullet: Bullet) -> bool:
    paragraph = line.paragraph
    if paragraph.text.startswith("\t", bullet.end) or paragraph.format.first_line < 0:
        return True
    return line.previous is not None and prose.ends_with_colon(line.previous.text) and not is_code(paragraph)
