"""Replay Word's list counters over plain values."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ooxml_numbering.model.labels import LEVELS, Label, ListLevel
from ooxml_numbering.numbers.numerals import IN_WORDS, certain_values, formatter
from ooxml_numbering.numbers.numerals.symbols import drawn_in_font

PLACEHOLDER = re.compile(r"%([1-9])")
LONGEST_PATTERN = 255
"""Word stops at 31 characters. Generators write more, so the cut is made only where length would do harm."""
EVERY_LEVEL = (1 << LEVELS) - 1
"""Sets of levels are kept as bits."""


class LabelWriter:
    """Turns the counters of one list level into its label, as drawn with one paragraph mark's formatting.

    ``uncertain`` says that the items may not belong to this level at all, which puts later numbers in doubt too.
    """

    def __init__(self, definition: ListLevel, caps: bool, language: str | None, uncertain: bool) -> None:
        self.definition = definition
        self.language = definition.language or language
        self.uncertain = uncertain
        self._caps = caps if definition.caps is None else definition.caps
        pattern = definition.pattern[:LONGEST_PATTERN]
        pieces = [pattern] if definition.is_bullet else PLACEHOLDER.split(pattern)
        self.shown = [int(digit) - 1 for digit in pieces[1::2]]
        self._literals = pieces[::2]
        if self.shown and max(self.shown) > definition.level:
            # A placeholder for a deeper level blanks the whole label ([MS-OI29500], note to 17.9.11).
            self.shown, self._literals = [], [""]
        names = [definition.formats[level] for level in self.shown]
        self._steps = [
            (level, formatter(name, self.language), certain_values(name, self.language), literal)
            for level, name, literal in zip(self.shown, names, self._literals[1:], strict=True)
        ]
        self.uses_language = not IN_WORDS.isdisjoint(names)

    def write(self, values: tuple[int, ...]) -> tuple[str, str | None, bool]:
        """The label, the label as drawn, and whether it is uncertain."""
        definition = self.definition
        text, uncertain = self._literals[0], self.uncertain or definition.uncertain
        for level, spell, certain, literal in self._steps:
            text += spell(values[level]) + literal
            uncertain = uncertain or values[level] not in certain
        if definition.hidden:
            return text, None, uncertain
        display = drawn_in_font(text, definition.font) if definition.font else text
        return text, display.upper() if self._caps and not definition.is_bullet else display, uncertain


def _bits(levels: Iterable[int]) -> int:
    return sum({1 << level for level in levels})


class _ListState:
    def __init__(self, joined_list: str | None, doubts: int) -> None:
        self.values: list[int | None] = [None] * LEVELS
        self.open_labels: list[Label] = []
        self.joined_list = joined_list
        self.doubts = doubts
        """The levels whose values rest on a disputed rule. A doubt lasts until its level starts again."""


class Counters:
    """The counters of one story: the body, all footnotes, all headers and footers, or one text box.

    Text boxes share ``used_lists``, since a list that one of them has used may go on in the next.
    """

    def __init__(self, used_lists: set[str] | None = None) -> None:
        self._lists: dict[str, _ListState] = {}
        self._unfired: dict[int, int] = {}  # for each num in use, the levels whose overrides some readers still fire
        self._sectional: set[str] = set()
        self._used_lists = set() if used_lists is None else used_lists
        self._missed_text = False
        self.last: ListLevel | None = None

    def advance(self, writer: LabelWriter, *, set_to: int | None = None) -> Label:
        """Count one list item and return its label."""
        definition = self.last = writer.definition
        level = definition.level
        state = self._lists.get(definition.list_id) or self._open(definition)
        if definition.joined_list is not state.joined_list:
            state.joined_list, state.doubts = definition.joined_list, EVERY_LEVEL
        values = state.values
        value = values[level]
        values[level] = definition.starts[level] if value is None else value + 1
        restarted = False
        if definition.num_id not in self._unfired:
            restarted = self._start_num(definition, state)
        elif definition.start_override is not None and self._unfired[definition.num_id] >> level & 1:
            self._unfired[definition.num_id] &= ~(1 << level)
            state.doubts |= (definition.start_override != values[level]) << level
        if set_to is not None:
            values[level], restarted = set_to, True
            state.doubts &= ~(1 << level)
        for deeper in definition.resets:
            values[deeper] = None
        shown: tuple[int, ...] = tuple(values[: level + 1])  # type: ignore[arg-type]
        if None in shown:
            # A skipped parent shows its start value and uses it up.
            pairs = zip(values, definition.starts, strict=False)
            values[: level + 1] = shown = tuple([start if old is None else old for old, start in pairs])
        text, display, uncertain = writer.write(shown)
        if state.doubts or uncertain:
            state.doubts = state.doubts & ~_bits(definition.resets) | writer.uncertain << level
            uncertain = uncertain or bool(state.doubts & _bits(writer.shown))
        ancestors = state.open_labels
        while ancestors and ancestors[-1].definition.level >= level:
            ancestors.pop()
        label = Label(text, display, shown, definition, ancestors[-1] if ancestors else None, restarted, uncertain)
        ancestors.append(label)
        return label

    def end_section(self) -> None:
        """Start again the lists marked ``w15:restartNumberingAfterBreak``."""
        while self._sectional:
            del self._lists[self._sectional.pop()]

    def unset(self, list_id: str, levels: Iterable[int]) -> None:
        """Make these levels of a list in use start again."""
        for level in levels:
            self._lists[list_id].values[level] = None

    def doubt_item(self, label: Label) -> None:
        """Note that Word may not count the item just counted."""
        label.uncertain = True
        self._lists[label.definition.list_id].doubts |= 1 << label.definition.level

    def doubt_continuing(self) -> None:
        """Note that the lists in use may not go on from where they stand."""
        for state in self._lists.values():
            state.doubts = EVERY_LEVEL

    def doubt_all(self) -> None:
        """Note that text which was not read may hold items of any list."""
        self._missed_text = True
        self.doubt_continuing()

    def _open(self, definition: ListLevel) -> _ListState:
        list_id = definition.list_id
        if definition.restarts_each_section:
            self._sectional.add(list_id)
        # A list that has been used and is not open has started again in a new section or text box: both are disputed.
        doubts = EVERY_LEVEL if self._missed_text or list_id in self._used_lists else 0
        self._used_lists.add(list_id)
        state = self._lists[list_id] = _ListState(definition.joined_list, doubts)
        return state

    def _start_num(self, definition: ListLevel, state: _ListState) -> bool:
        """Apply the start override at the first item of a num. It fires once for the num, not once for each level."""
        own = 1 << definition.level
        fires = definition.start_override is not None
        self._unfired[definition.num_id] = 0 if fires else EVERY_LEVEL
        if fires:
            state.values[definition.level] = definition.start_override
            state.doubts &= ~own
        implied = [parent for parent in definition.overridden_parents if state.values[parent] is None]
        state.doubts |= _bits(implied) | (own if definition.disputed_start else 0)
        return fires
