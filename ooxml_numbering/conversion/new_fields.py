"""Find the fields that give the very words of a typed reference, and write them where that harms nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from ooxml_numbering.conversion.document import TRACKED, TracedDocument
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.labels import Label
from ooxml_numbering.read.word.switches import formatted
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.ref_numbers import context_of, spell
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.write import guards, runs
from ooxml_numbering.write.changes import Unsafe
from ooxml_numbering.write.elements import name_of, parent_of
from ooxml_numbering.write.fields import make_field

KEPT_TYPED = "What it cites keeps a typed number, which no field can follow."
_BETWEEN_NUMBERS = ".()（）- \xa0"
_DIGITS = {"decimal", "decimalZero"}
_CASES = {("Lower",): _DIGITS, ("Lower", "Caps"): {*_DIGITS, "upperLetter"}}
"""Changes of letter case, each with the number formats that it leaves right whatever their values become."""
_LONGEST_TAIL = 12  # of what a label has after its number: a bracket, or a word as in 第五条 and 3. madde
_MAY_LIE_BETWEEN = frozenset({"r", "rPr", "t", "noBreakHyphen", "proofErr", "lastRenderedPageBreak"})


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


def require_plain(traced: TracedDocument, paragraph: Paragraph, start: int, end: int) -> None:
    """Raise ``Unsafe`` unless a field may take in this range. Updating a field discards all in its result."""
    elements = traced.cut(paragraph, start, end)
    if not elements or not runs.is_plain_text(elements) or traced.fields_over(paragraph, start, end):
        raise Unsafe("It is part of another field's result.")
    first, last = parent_of(elements[0]), parent_of(elements[-1])
    if reason := traced.obstacle(paragraph, first):
        raise Unsafe(reason)
    if any(guards.is_inserted(element) or guards.revisions_in(parent_of(element)) for element in elements):
        raise Unsafe(TRACKED)
    if guards.text_only_control(first) is not None:
        raise Unsafe("It is in a content control that holds plain text only.")
    if first is not last:
        between = list(takewhile(lambda item: item is not last, first.itersiblings()))
        names = {name_of(inner) for item in between for inner in (item, *item)}
        if "del" in names:
            raise Unsafe(TRACKED)
        if first.getparent() is not last.getparent() or not names <= _MAY_LIE_BETWEEN:
            raise Unsafe("A comment, a bookmark or a link starts or ends inside it.")


def write_field(traced: TracedDocument, paragraph: Paragraph, start: int, end: int, instruction: str) -> list[Element]:
    """Returns the field's first and last runs."""
    edges = make_field(traced.cut(paragraph, start, end), instruction, traced.ids)
    traced.touch(paragraph)
    return edges
