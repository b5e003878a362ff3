"""Replay Word's list counters over plain values."""

from __future__ import annotations

import re
from operator import itemgetter

from ooxml_numbering.model.labels import LEVELS, Label, ListLevel
from ooxml_numbering.numerals import IN_WORDS, formatter, is_certain
from ooxml_numbering.numerals.symbols import drawn_in_font

PLACEHOLDER = re.compile(r"%([1-9])")
LONGEST_PATTERN = 255
"""Word stops at 31 characters. Generators write more, so the cut is made only where length would do harm."""


class LabelWriter:
    """Turns the counters of one list level into its label, as drawn with one paragraph mark's formatting."""

    def __init__(
        self, definition: ListLevel, *, caps: bool = False, language: str | None = None, uncertain: bool = False
    ) -> None:
        self.definition = definition
        self._caps = caps if definition.caps is None else definition.caps
        self._language = definition.language or language
        self._uncertain = uncertain or definition.uncertain
        pattern = definition.pattern[:LONGEST_PATTERN]
        pieces = [pattern] if definition.is_bullet else PLACEHOLDER.split(pattern)
        self._shown = [int(digit) - 1 for digit in pieces[1::2]]
        self._literals = pieces[::2]
        if any(level > definition.level for level in self._shown):
            # A placeholder for a deeper level blanks the whole label ([MS-OI29500], note to 17.9.11).
            self._shown, self._literals = [], [""]
        self._spell = [formatter(definition.formats[level], self._language) for level in self._shown]
        self.uses_language = not IN_WORDS.isdisjoint(definition.formats)
        self._key = itemgetter(*self._shown) if self._shown else len
        self._written: dict[object, tuple[str, str | None, bool]] = {}

    def write(self, values: tuple[int, ...]) -> tuple[str, str | None, bool]:
        """The label, the label as drawn, and whether it is uncertain."""
        key = self._key(values)
        written = self._written.get(key)
        if written is None:
            written = self._written[key] = self._expand(values)
        return written

    def _expand(self, values: tuple[int, ...]) -> tuple[str, str | None, bool]:
        definition = self.definition
        text, uncertain = self._literals[0], self._uncertain
        for position, level in enumerate(self._shown):
            spell, value = self._spell[position], values[level]
            text += spell(value) + self._literals[position + 1]
            if value < 0 or (spell is not str and not is_certain(value, definition.formats[level], self._language)):
                uncertain = True
        if definition.hidden:
            return text, None, uncertain
        display = drawn_in_font(text, definition.font) if definition.font or not text.isascii() else text
        return text, display.upper() if self._caps and not definition.is_bullet else display, uncertain


class _ListState:
    __slots__ = ("disputed", "open_labels", "values")

    def __init__(self) -> None:
        self.values: list[int | None] = [None] * LEVELS
        self.open_labels: list[Label] = []
        self.disputed = False


class Counters:
    """The counters of one story: the body, all footnotes, all headers and footers, or one text box."""

    def __init__(self) -> None:
        self._lists: dict[str, _ListState] = {}
        self._first_levels: dict[int, int] = {}  # the level at which each num was first used, unless it was overridden
        self._sectional: set[str] = set()
        self.last: ListLevel | None = None

    def advance(self, writer: LabelWriter, *, set_to: int | None = None) -> Label:
        """Count one list item and return its label."""
        definition = self.last = writer.definition
        level = definition.level
        state = self._lists.get(definition.list_id) or self._open(definition)
        values = state.values
        value = values[level]
        values[level] = definition.starts[level] if value is None else value + 1
        restarted = False
        if definition.num_id not in self._first_levels:
            # A start override fires once for its num, not once for each level.
            restarted = definition.start_override is not None
            self._first_levels[definition.num_id] = -1 if restarted else level
            if restarted:
                values[level] = definition.start_override
        elif definition.start_override is not None and self._first_levels[definition.num_id] >= 0:
            state.disputed = True  # some readers fire the override here
        if set_to is not None:
            values[level], restarted = set_to, True
        if None in values[:level]:
            # A skipped parent shows its start value and uses it up.
            values[:level] = (start if old is None else old for old, start in zip(values, definition.starts[:level]))  # noqa: B905
        for deeper in definition.resets:
            values[deeper] = None
        shown: tuple[int, ...] = tuple(values[: level + 1])  # type: ignore[arg-type]
        text, display, uncertain = writer.write(shown)
        ancestors = state.open_labels
        while ancestors and ancestors[-1].definition.level >= level:
            ancestors.pop()
        parent = ancestors[-1] if ancestors else None
        label = Label(text, display, shown, definition, parent, restarted, uncertain or state.disputed)
        ancestors.append(label)
        return label

    def end_section(self) -> None:
        """Start again the lists marked ``w15:restartNumberingAfterBreak``."""
        for list_id in self._sectional:
            state = self._lists[list_id] = _ListState()
            state.disputed = True

    def _open(self, definition: ListLevel) -> _ListState:
        if definition.restarts_each_section:
            self._sectional.add(definition.list_id)
        state = self._lists[definition.list_id] = _ListState()
        return state
