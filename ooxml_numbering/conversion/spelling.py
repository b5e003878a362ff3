"""Find the REF fields that give the very words of a typed reference."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.labels import Label
from ooxml_numbering.read.word.switches import formatted
from ooxml_numbering.references.fields.ref_numbers import context_of, spell
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.write.changes import Unsafe

KEPT_TYPED = "What it cites keeps a typed number, which no field can follow."
_BETWEEN_NUMBERS = ".()（）- \xa0"
_DIGITS = {"decimal", "decimalZero"}
_CASES = {("Lower",): _DIGITS, ("Lower", "Caps"): {*_DIGITS, "upperLetter"}}
"""Changes of letter case, each with the number formats that it leaves right whatever their values become."""
_LONGEST_TAIL = 12  # of what a label has after its number: a bracket, or a word as in 第五条 and 3. madde


class FieldPiece(NamedTuple):
    """The part of a reference that one field gives."""

    start: int
    end: int
    target: Paragraph
    switches: str


def pieces_of(cited: Resolution, target: Clause, keeps_apart: Callable[[Clause, int], bool]) -> Iterator[FieldPiece]:
    """From the last number backwards. One field gives them all, unless the clause and its parent are in two lists.

    ``keeps_apart`` says whether a parent whose number ends at some offset is to have a field of its own even so.
    """
    text, components = cited.paragraph.text, cited.components
    start, end = cited.span
    if cited.inline:  # such items are typed, and stay so
        end = components[-cited.inline][0] if cited.inline < len(components) else start
    if target.list_label is None or end == start:
        raise Unsafe(KEPT_TYPED)
    opening = min(cited.mention.opening, start)
    clause: Clause | None = target
    while clause and (label := clause.list_label) and (rest := text[start:end].rstrip(_BETWEEN_NUMBERS)):
        own = _ending(text, opening, start + len(rest), clause, [label], "\\n")
        chain = context_of(label)
        whole = _ending(text, opening, start + len(rest), clause, chain, "\\w")
        if own and clause.parent and own.start > start and keeps_apart(clause.parent, own.start):
            whole = None
        piece, outermost = (whole, chain[0]) if whole else (own, label)
        if piece is None:
            if clause is target:
                raise Unsafe("No field spells its clause's label in this way.")
            return
        yield piece
        end = piece.start
        clause = next((each.parent for each in clause.lineage() if each.list_label is outermost), None)


def _ending(text: str, start: int, end: int, clause: Clause, chain: list[Label], switch: str) -> FieldPiece | None:
    """A field for these labels whose last number ends at ``end``. It takes in the keyword if the label has that too."""
    for words, switches in _spellings(chain):
        at = text.find(words, max(start, end - len(words)), end + _LONGEST_TAIL)
        if 0 <= at < end and not (at > start and text[at - 1 : at + 1].isdigit()):
            return FieldPiece(at, at + len(words), clause.paragraph, switch + switches)
    return None


def _spellings(chain: list[Label]) -> Iterator[tuple[str, str]]:
    """Each with its further switches. Dropping the label's word comes last, since LibreOffice prints it even so."""
    words = spell(chain, {})
    yield words, ""
    if (bare := spell(chain, {"t": ""})) != words:
        formats = {name for label in chain for name in label.definition.formats}
        for cases, unharmed in _CASES.items():
            if formats <= unharmed and (changed := formatted(words, cases)):
                yield changed, "".join(f" \\* {case}" for case in cases)
        yield bare, " \\t"
