"""Make typed references REF fields, each with the switches that give the same words."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ooxml_numbering.conversion.reading import Reading
from ooxml_numbering.conversion.result import Unconverted
from ooxml_numbering.conversion.typed_labels import TRACKED
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.labels import Label
from ooxml_numbering.references.fields.ref_numbers import context_of, spell
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules import drafts, references
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.write import guards, runs
from ooxml_numbering.write.bookmarks import NewBookmarks
from ooxml_numbering.write.changes import Unsafe
from ooxml_numbering.write.fields import make_field
from ooxml_numbering.write.text_boxes import mirror

_BETWEEN_NUMBERS = ".()（）- \xa0"
ELSEWHERE = "It cites another work."
UNSURE = "It may cite another work."


class Piece(NamedTuple):
    """The part of a reference that one field gives."""

    start: int
    end: int
    target: Paragraph
    switches: str


class Linker:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.linked = 0
        self.left: list[Unconverted] = []
        self._seen: set[tuple[Paragraph, int]] = set()

    @cached_property
    def bookmarks(self) -> NewBookmarks:
        return NewBookmarks(self._reading.stories, self._reading.ids)

    def link_clauses(self) -> None:
        typed = self._reading.analysis.typed_references
        for each in typed.all:
            cited: Resolution | None = each
            while cited:
                self._link(cited, cited.matches, each.belongs)
                cited = cited.holder
        for each in typed.schedules:
            headings = (scope.heading for scope in each.scopes)
            clauses = (self._reading.analysis.tree.clause_at(heading.index) for heading in headings if heading)
            self._link(each, list(filter(None, clauses)), each.belongs)

    def write_field(self, paragraph: Paragraph, start: int, end: int, instruction: str) -> list[runs.Element]:
        """Make this range of text a field's result, once ``require_plain`` has passed it."""
        edges = make_field(self._reading.cut(paragraph, start, end), instruction, self._reading.ids)
        self._reading.touch(paragraph)
        if paragraph.container.story.kind == "textbox":
            mirror(edges[0], self._reading.ids)
        return edges

    def require_plain(self, paragraph: Paragraph, start: int, end: int) -> None:
        """Raise ``Unsafe`` unless the range is ordinary text that a field may take in."""
        elements = self._reading.cut(paragraph, start, end)
        if not elements or not runs.is_plain_text(elements) or self._reading.fields_over(paragraph, start, end):
            raise Unsafe("It is part of another field's result.")
        holder = elements[0].getparent().getparent()
        between = [elements[0].getparent()]
        while between[-1] is not elements[-1].getparent():
            following = between[-1].getnext()
            if following is None:
                raise Unsafe(TRACKED if any(map(guards.is_inserted, elements)) else "A link or a control covers part of it.")
            between.append(following)
        if guards.is_inserted(elements[0]) or any(map(guards.revisions_in, between)):
            raise Unsafe(TRACKED)
        if reason := guards.obstacle(elements[0]):
            raise Unsafe(reason)
        if guards.text_only_control(elements[0]) is not None:
            raise Unsafe("It is in a content control that holds plain text only.")
        if any(runs.name_of(item).startswith(("comment", "bookmark", "footnoteRef")) for run in between for item in run.iter()):
            raise Unsafe("A comment or a bookmark starts or ends inside it, and updating a field would remove that.")

    def _link(self, cited: Resolution, matches: list[Clause], belongs: str) -> None:
        paragraph = cited.paragraph
        if (paragraph, cited.span[0]) in self._seen:
            return
        self._seen.add((paragraph, cited.span[0]))
        try:
            pieces = list(_pieces(cited, self._target(cited, matches, belongs)))
            for piece in pieces:
                self.require_plain(paragraph, piece.start, piece.end)
                if reason := guards.obstacle(self._reading.element(piece.target)):
                    raise Unsafe(f"Its clause cannot take a bookmark. {reason}")
        except Unsafe as reason:
            self.left.append(self._reading.left("reference", paragraph, cited.words, str(reason)))
            return
        for start, end, target, switches in pieces:
            name = self.bookmarks.on_paragraph(self._reading.element(target))
            self._reading.touch(target)
            self.write_field(paragraph, start, end, f"REF {name} {switches} \\h")
        self.linked += 1

    def _target(self, cited: Resolution, matches: list[Clause], belongs: str) -> Clause:
        if belongs != "here":
            raise Unsafe(ELSEWHERE if belongs == "elsewhere" else UNSURE)
        if not matches:
            raise Unsafe("This document has nothing with that number.")
        paragraph, target = cited.paragraph, matches[0]
        spans = self._doubted.get((paragraph.part, paragraph.index), ())
        if any(span is None or (span[0] < cited.span[1] and cited.span[0] < span[1]) for span in spans):
            raise Unsafe("It may not lead where its author meant: see what `check` says of it.")
        if any(_is_twin(other, target) for other in matches[1:]):
            raise Unsafe("Several clauses have that number.")
        return target

    @cached_property
    def _doubted(self) -> dict[tuple[str, int], list[tuple[int, int] | None]]:
        """By part and paragraph, the spans of the references that a check questions. ``None`` is the whole."""
        doubted: dict[tuple[str, int], list[tuple[int, int] | None]] = {}
        for finding in run_rules(self._reading.analysis, (*references.RULES, *drafts.RULES)):
            doubted.setdefault((finding.part, finding.paragraph_index), []).append(finding.span)
            for place in finding.related if finding.type != "dangling-reference" else ():
                if place.message.startswith("Also"):
                    doubted.setdefault((place.part, place.paragraph_index), []).append(None)
        return doubted


def _is_twin(one: Clause, other: Clause) -> bool:
    return one.scope is other.scope and one.parent is other.parent and one.label == other.label


def _pieces(cited: Resolution, target: Clause) -> Iterator[Piece]:
    """From the last number backwards. One field gives them all, unless the clause and its parent are in two lists."""
    text, components = cited.paragraph.text, cited.components
    start, end = cited.span
    if cited.inline:  # such items are typed, and stay so
        end = components[-cited.inline][0] if cited.inline < len(components) else start
    if target.list_label is None or end == start:
        raise Unsafe("What it cites keeps a typed number, which no field can follow.")
    clause: Clause | None = target
    while clause and clause.list_label and text[start:end].strip(_BETWEEN_NUMBERS):
        found = _last_piece(text, min(cited.mention.opening, start), end, clause, clause.list_label)
        if found is None:
            if clause is target:
                raise Unsafe(f"No field spells the label “{clause.label}” in this way.")
            return
        piece, outermost = found
        yield piece
        end = piece.start
        clause = next((each.parent for each in clause.lineage() if each.list_label is outermost), None)


def _last_piece(text: str, start: int, end: int, clause: Clause, label: Label) -> tuple[Piece, Label] | None:
    """The longest field that gives the end of this range, with the outermost label that it shows."""
    last = start + len(text[start:end].rstrip(_BETWEEN_NUMBERS))
    for chain, switch in ((context_of(label), "\\w"), ([label], "\\n")):
        for switches in ({}, {"t": ""}):
            words = spell(chain, switches)
            closing = len(words) - len(words.rstrip(")）")) if words[-1] in ")）" else 0
            stop = last + closing
            if not text.endswith(words, start, stop) and words.endswith(text[last : last + 1] or "\0"):
                stop = last + 1  # as in 第五条, where the word follows the number
            opening = stop - len(words)
            if text.endswith(words, start, stop) and not (opening > start and text[opening - 1 : opening + 1].isdigit()):
                return Piece(opening, stop, clause.paragraph, switch + " \\t" * len(switches)), chain[0]
    return None
