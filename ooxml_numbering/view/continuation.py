"""The items that are still open in one container, and which of them takes a bullet or a paragraph with no marker."""

from __future__ import annotations

from dataclasses import dataclass

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.quotations import is_code
from ooxml_numbering.view.layout import LINE, TAB_STOP, ShownLine, aligned, prose_starts

_DEEPEST = 30
_FULL_LINE = 50  # a shorter line of a text file was ended by its author, not by wrapping
# Word stores the names of its built-in styles in English, whatever language it shows them in.
_APART_STYLES = ("caption", "title", "heading", "note", "comment", "toc")


@dataclass(slots=True, eq=False)
class OpenItem:
    """A clause, bullet or task that may yet take children and prose."""

    paragraph: Paragraph
    label: str
    clause: Clause | None
    text_start: int
    gap: int
    """The room that its list leaves between paragraphs."""
    awaits_body: bool = False
    """Whether it is a heading or a bare label, so that what follows is its text."""

    @property
    def position(self) -> int:
        return prose.marker_position(self.paragraph)


def is_wrapped(line: ShownLine, *, fixed_pitch: bool, conjunctions: frozenset[str]) -> bool:
    """Whether only the end of a line or a page parts this paragraph from the words before it."""
    previous, goes_on = line.previous, bool(starts_small(line.paragraph.text))
    if previous is None or previous.format.outline_level is not None or is_code(previous):
        return False
    if fixed_pitch and not line.blanks:
        same_style = previous.format.style_name == line.paragraph.format.style_name
        unfinished = not prose.ends_sentence(previous.text) and (goes_on or len(previous.text) >= _FULL_LINE)
        return same_style and (unfinished or (goes_on and len(previous.text) >= _FULL_LINE))
    last_word = previous.text[-12:].rsplit(None, 1)[-1:]
    unfinished = not prose.ends_sentence(previous.text) and conjunctions.isdisjoint(last_word)
    return unfinished and goes_on and (line.new_page or len(previous.text) >= _FULL_LINE)


class OpenItems:
    """A stack, with the innermost item last."""

    def __init__(self, margin: int, vocabulary: Vocabulary) -> None:
        self.items: list[OpenItem] = []
        self._margin = margin
        self._vocabulary = vocabulary
        self._last_prose: Paragraph | None = None

    @property
    def innermost(self) -> OpenItem | None:
        return self.items[-1] if self.items else None

    def close(self) -> None:
        self.items.clear()
        self._last_prose = None

    def open_clause(self, item: OpenItem, ancestors: list[OpenItem]) -> OpenItem | None:
        """Open a clause under its ancestors, outermost first. Return the bullet that holds it, if one does."""
        parent = ancestors[-1] if ancestors else None
        bullets: list[OpenItem] = []
        for other in self.items[self.items.index(parent) + 1 :] if parent in self.items else self.items * (not parent):
            if other.clause is not None or other.position + prose.TOLERANCE >= item.position:
                break
            bullets.append(other)
        self.items, self._last_prose = [*ancestors, *bullets, item], None
        return bullets[-1] if bullets else None

    def open_bullet(self, item: OpenItem, line: ShownLine) -> OpenItem | None:
        """Open a bullet or a task, and return the item that holds it."""
        promised = line.previous is not None and prose.ends_with_colon(line.previous.text)
        siblings = [depth for depth, other in enumerate(self.items) if _is_sibling(item, other)]
        if siblings and not (promised and self.items[-1].label != item.label and self.items[-1].clause is None):
            del self.items[siblings[-1] :]
        elif not promised:
            while self.items and not _may_hold(self.items[-1], item):
                self.items.pop()
        del self.items[_DEEPEST:]
        parent = self.innermost
        self.items.append(item)
        self._last_prose = None
        return parent

    def take_prose(self, line: ShownLine, *, wrapped: bool) -> tuple[OpenItem | None, tuple[str, ...]]:
        """The item that an unmarked paragraph continues, with the evidence. If none does, the list is closed."""
        if not self.items:
            return None, ()
        if wrapped:
            return self.items[-1], ()
        paragraph = line.paragraph
        if ending := self._ending(line):
            self.close()
            return None, (ending,)
        depth, signal = self._by_position(paragraph) or self._by_wording(line) or (None, "")
        if depth is None:
            at_margin = aligned(paragraph.format.left, self._margin)
            self.close()
            return None, ("body-margin",) if at_margin else ()
        del self.items[depth + 1 :]
        self._last_prose = paragraph
        return self.items[depth], (signal,)

    def _ending(self, line: ShownLine) -> str:
        """What closes the list whatever the paragraph's position, if anything does."""
        format, item = line.paragraph.format, self.items[-1]
        if not line.new_page and line.gap > max(2 * item.gap, item.gap + LINE * 3 // 2):
            return "wide-gap"
        if format.align == "center" or format.framed or format.border == "box":
            return "different-style"
        if starts_small(line.paragraph.text):
            return ""
        own_style = any(format.style_name == other.paragraph.format.style_name for other in self.items)
        if own_style and len(line.paragraph.text) > prose.LONGEST_TITLE:
            return ""
        is_heading = format.outline_level is not None and prose.reads_as_title(line.paragraph.text)
        stands_apart = not own_style and format.style_name.startswith(_APART_STYLES)
        return "different-style" if is_heading or stands_apart else ""

    def _by_position(self, paragraph: Paragraph) -> tuple[int, str] | None:
        """At the body margin, lining up proves nothing."""
        for start in prose_starts(paragraph):
            if start <= self._margin + prose.TOLERANCE:
                continue
            depths = [depth for depth, item in enumerate(self.items) if aligned(start, item.text_start)]
            first_line_only = start != paragraph.format.left
            if depths and not (first_line_only and self.items[depths[-1]].paragraph.format.first_line > 0):
                return self._past_sublist(depths, paragraph), "text-start"
        return None

    def _past_sublist(self, depths: list[int], paragraph: Paragraph) -> int:
        """Where several items fit, closing words return to the parent and other prose stays with the child."""
        closes = starts_small(paragraph.text) and self._last_prose is None and len(depths) > 1
        return depths[-2] if closes and not prose.ends_with_colon(self.items[depths[-1]].paragraph.text) else depths[-1]

    def _by_wording(self, line: ShownLine) -> tuple[int, str] | None:
        paragraph, innermost = line.paragraph, len(self.items) - 1
        left = paragraph.format.left
        level = [depth for depth, item in enumerate(self.items) if aligned(left, item.paragraph.format.left)]
        if starts_small(paragraph.text):
            if level:
                return self._past_sublist(level, paragraph), "carries-on"
            nearest = min(range(innermost + 1), key=lambda depth: abs(self.items[depth].text_start - left))
            if abs(self.items[nearest].text_start - left) < TAB_STOP:
                return nearest, "carries-on"
        if self._goes_on(paragraph):
            return innermost, "same-format"
        indented = left > max(self._margin, self.items[-1].position) + prose.TOLERANCE
        if (indented or innermost in level) and self._is_awaited(line):
            return innermost, "awaited"
        if level and self._vocabulary.finder("continued_style").search(paragraph.format.style_name):
            return level[-1], "continuation-style"
        opening = paragraph.text.lstrip(" \t[")[:40]
        return (level[-1], "carries-on") if level and self._vocabulary.finder("carrying_on").match(opening) else None

    def _is_awaited(self, line: ShownLine) -> bool:
        item, previous = self.items[-1], line.previous
        if previous is None or previous not in (item.paragraph, self._last_prose):
            return False
        return (item.awaits_body and previous is item.paragraph) or prose.ends_with_colon(previous.text)

    def _goes_on(self, paragraph: Paragraph) -> bool:
        """Whether it is set like the last prose and is more of it, and not merely the body text after the list."""
        item, own, last = self.items[-1], paragraph.format, self._last_prose
        if last is None or own.style_name != last.format.style_name or not aligned(own.left, last.format.left):
            return False
        return (
            own.left > self._margin + prose.TOLERANCE or item.awaits_body or prose.ends_with_colon(item.paragraph.text)
        )


def _levels_below(item: OpenItem, other: OpenItem) -> int:
    """How many levels of one automatic list the item lies below the other."""
    own, theirs = item.paragraph.label, other.paragraph.label
    if own is None or theirs is None or own.definition.list_id != theirs.definition.list_id:
        return 0
    return own.definition.level - theirs.definition.level


def _is_sibling(item: OpenItem, other: OpenItem) -> bool:
    return other.clause is None and aligned(item.position, other.position) and not _levels_below(item, other)


def _may_hold(other: OpenItem, item: OpenItem) -> bool:
    if not aligned(other.position, item.position):
        return other.position < item.position
    return other.clause is not None or _levels_below(item, other) > 0
