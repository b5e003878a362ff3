"""Bullets and task boxes, whether Word draws them or the author typed them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.numbers.markers import TASK_BOXES, TICKED, MarkerGrammar
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.quotations import is_code
from ooxml_numbering.view.geometry import Line

_ALSO_PUNCTUATION = frozenset("-–—*+→")
_NEIGHBOURHOOD = 6


class Bullet(NamedTuple):
    label: str
    end: int
    """Where a typed label ends in the paragraph's text; 0 for one from Word's lists."""
    checked: bool | None
    """``None`` unless it is a task."""


def find_bullets(lines: Sequence[Line], markers: MarkerGrammar) -> dict[int, Bullet]:
    """By paragraph index. A dash or an asterisk counts only where its layout or a neighbour confirms it."""
    candidates = [_read(line.paragraph, markers) for line in lines]
    bullets = {}
    for position, (line, bullet) in enumerate(zip(lines, candidates, strict=True)):
        if bullet is None:
            continue
        near = candidates[max(position - _NEIGHBOURHOOD, 0) : position + _NEIGHBOURHOOD + 1]
        doubtful = bullet.end and bullet.label in _ALSO_PUNCTUATION and not _is_laid_out(line, bullet)
        if doubtful and is_code(line.paragraph):
            continue
        if not doubtful or sum(other is not None and other.label == bullet.label for other in near) > 1:
            bullets[line.paragraph.index] = bullet
    return bullets


def _read(paragraph: Paragraph, markers: MarkerGrammar) -> Bullet | None:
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


def _is_laid_out(line: Line, bullet: Bullet) -> bool:
    paragraph = line.paragraph
    if paragraph.text.startswith("\t", bullet.end) or paragraph.format.first_line < 0:
        return True
    return line.previous is not None and prose.ends_with_colon(line.previous.text) and not is_code(paragraph)
