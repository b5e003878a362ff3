"""Word's list definitions, and the labels computed from them."""

from __future__ import annotations

from dataclasses import dataclass, field

LEVELS = 9
ASSUMES_ACCEPTED = "The document has pending tracked changes. Its numbers are those that accepting them all would give."


@dataclass(slots=True, eq=False)
class ListLevel:
    """One level of one ``w:num``, with its overrides applied. Paragraphs at that level share the instance."""

    num_id: int
    list_id: str
    """The counters that this level advances. Several ``num_id`` values share them when they share a list."""
    level: int
    pattern: str
    """The level text, such as ``%1.%2``."""
    formats: tuple[str, ...]
    """The number format in which this label shows each level, from level 0 to its own."""
    starts: tuple[int, ...]
    """The list's own first value for each level, from level 0 to this one."""
    resets: tuple[int, ...] = ()
    """The deeper levels that start again after an item of this level."""
    start_override: int | None = None
    suffix: str = "tab"
    style_id: str | None = None
    """The paragraph style linked to this level."""
    font: str | None = None
    caps: bool | None = None
    hidden: bool | None = None
    language: str | None = None
    right_to_left: bool = False
    restarts_each_section: bool = False
    uncertain: bool = False
    restarted_levels: tuple[int, ...] = ()
    """All the levels for which its ``w:num`` has a start override."""
    # Other readers of the format count differently where any of these is set.
    joined_list: str | None = None
    """The id of its own ``w:abstractNum``, if only a shared ``w:nsid`` gives it another's counters."""
    disputed_start: bool = False
    """Its ``w:lvlOverride`` is empty, or holds two different start values."""
    overridden_parents: tuple[int, ...] = ()
    """The shallower levels to which its ``w:num`` gives a start other than the list's own."""
    is_bullet: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_bullet = self.formats[-1] == "bullet"


@dataclass(slots=True, eq=False)
class Label:
    """The number that Word computes for a paragraph or a LISTNUM field."""

    text: str
    display: str | None
    """The label as drawn, or ``None`` when it is hidden."""
    values: tuple[int, ...]
    """The counters from level 0 to the label's own."""
    definition: ListLevel
    parent: Label | None
    """The nearest earlier, shallower label of the same list."""
    restarted: bool
    """Whether a start override set this value."""
    uncertain: bool


@dataclass(slots=True)
class NumberedParagraph:
    """A paragraph that Word's lists count."""

    part: str
    paragraph_index: int
    label: str
    display: str | None
    level: int
    values: tuple[int, ...]
    num_id: int
    is_bullet: bool
    text: str
    uncertain: bool
