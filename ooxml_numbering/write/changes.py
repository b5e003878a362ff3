"""The operations from which every change to a document is made, as plain values.

Places are those of the accepted view, in the version to which the operation is applied.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.draft import Draft

Imported: TypeAlias = tuple[list[Element], dict[int, Element]]
"""New blocks, and their paragraphs by identity."""


@dataclass(frozen=True, slots=True)
class ReplaceText:
    """With an empty span, the text is inserted."""

    index: int
    span: tuple[int, int]
    text: str
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class ReplaceResult:
    index: int
    field: int
    """Its position among the fields of the part."""
    text: str
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class Retarget:
    """Replace a field by one that cites another paragraph of the body or, with no ``target``, by its bare text."""

    index: int
    field: int
    target: int | None
    text: str
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class SetNumbering:
    index: int
    num_id: int
    level: int
    like: int | None = None
    """A paragraph of that list and level. If its style alone numbers it, so may this paragraph's."""
    without_starts: bool = False
    """Use a copy of the ``w:num`` that has no start overrides."""
    start: int | None = None
    """Use a copy of the ``w:num`` that starts the level at this value."""
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class RemoveParagraph:
    """Remove a blank paragraph or, where something needs it, only its number."""

    index: int
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class DeleteParagraphs:
    """Delete those from ``index`` to ``last``, with their tables and notes."""

    index: int
    last: int
    part: str = MAIN_PART


@dataclass(frozen=True, slots=True)
class Model:
    """The paragraph whose style, list and indents another is to take."""

    index: int
    deeper: int = 0
    """How many levels below it, where no paragraph has the level yet."""
    numbered: bool = True


class Words(NamedTuple):
    text: str
    like: int | None = None
    """The offset of the model's run whose formatting they take; by default, its longest run."""
    bold: bool | None = None
    italic: bool = False


class NewParagraph(NamedTuple):
    identity: int
    """Below 0, and unique in the edit: the index by which later versions can be asked for it."""
    model: Model
    words: tuple[Words, ...]
    copied: int = 0
    """How much of the model's text comes before them, with its fields: a number that SEQ or LISTNUM computes."""


@dataclass(frozen=True, slots=True)
class MovedParagraphs:
    index: int
    last: int
    models: tuple[tuple[int, Model], ...] = ()
    """Those of the paragraphs that change their level."""
    bookmarks_left: frozenset[str] = frozenset()
    """Those that a tracked move leaves at the old place, where fields need them if it is rejected."""


@dataclass(frozen=True, slots=True)
class ImportedParagraphs:
    """The body of another file."""

    bring: Callable[[Draft], Imported]
    """Adds it to the draft's body, with all that it needs."""
    models: tuple[tuple[int, Model], ...] = ()
    """By identity, those of the paragraphs that are clauses."""


@dataclass(frozen=True, slots=True)
class PlaceParagraphs:
    """Put new and moved paragraphs between the paragraph ``index`` and the next, on a level with ``beside``."""

    index: int
    beside: tuple[int, int]
    """The first and last paragraphs of a neighbouring clause, which may fill a cell or whole rows of a table."""
    content: tuple[NewParagraph | MovedParagraphs | ImportedParagraphs, ...]
    part: str = MAIN_PART


TextChange: TypeAlias = ReplaceText | ReplaceResult | Retarget
BlockChange: TypeAlias = DeleteParagraphs | PlaceParagraphs
Change: TypeAlias = TextChange | SetNumbering | RemoveParagraph | BlockChange


class Plan(NamedTuple):
    """One way to repair a finding."""

    action: str
    """What is done, as a sentence."""
    changes: list[Change]


class Unsafe(Exception):
    """A change cannot be made. The message is the reason, as a sentence for the user."""
