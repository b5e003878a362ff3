"""Typed labels that a list can draw in their place: how each looks, and how it is taken out of the text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.conversion.document import QUOTED, TRACKED, TracedDocument, first_argument, style_name
from ooxml_numbering.conversion.looks import SUFFIXES, Layout, overlaid
from ooxml_numbering.conversion.result import Tally
from ooxml_numbering.edit.typed_labels import NOT_FIRST, why_no_list_item
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph, Trait
from ooxml_numbering.numbers.numerals import IN_WORDS, certain_values, format_number
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.instructions import NUMBER_SWITCHES, parse_instruction
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.citations import Citation
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.write import runs
from ooxml_numbering.write.changes import Unsafe
from ooxml_numbering.write.elements import attribute, child, descendants, name_of
from ooxml_numbering.write.fields import unlink_field
from ooxml_numbering.write.guards import is_inserted
from ooxml_numbering.write.styles import Indent, Look, look_of

_GAP = re.compile(r"(?P<tab>[ \xa0]*\t)|(?P<space>[ \xa0])|")
_LETTERS = re.compile(r"[^\W\d]+")
_LONGEST_PATTERN = 31  # [MS-OI29500], note to 17.9.11
# Typed numerals are read by family, and Word has several formats for some families.
_KINDRED = ("decimalZero", "decimalFullWidth", "chineseCounting", "japaneseCounting", "taiwaneseCountingThousand")

_COUNTED_APART = "It is in a note or a text box, where Word counts apart from the main text."
_NO_LABEL = "Neither its neighbours nor its layout show that it is a label."
_IN_THE_WAY = {
    **dict.fromkeys(xml.REVISIONS, TRACKED),
    **dict.fromkeys(("inline", "object", "footnoteReference", "endnoteReference"), NOT_FIRST),
    "commentRangeEnd": "A comment is about the number itself.",
    "sdt": "It is in a content control.",
}
_TAGS_IN_THE_WAY = ["{*}" + name for name in _IN_THE_WAY]


@dataclass(slots=True, eq=False)
class TypedLabel:
    """A label taken apart as a list level would build it: ``Section 4.``, 1 in ``decimalZero``, ``.``."""

    clause: Clause
    head: str
    format: str
    tail: str
    suffix: str
    end: int
    """Where the paragraph's own words start."""
    indent: Indent
    align: str
    look: Look
    lead: str
    """The white space before it, which the indent now stands for."""
    starts_page: bool
    """Whether a page break stands before it."""

    @property
    def value(self) -> int:
        return int(self.clause.number.ordinal)


class TypedLabels:
    def __init__(self, traced: TracedDocument) -> None:
        self.traced = traced
        self._layout = Layout(traced)
        self.usable: dict[int, TypedLabel] = {}
        """By paragraph index."""
        self._refused: list[tuple[Clause, str]] = []
        for clause in traced.analysis.tree.clauses:
            if clause.origin == "typed" and clause.marker.core and not self._is_computed(clause):
                try:
                    self.usable[clause.paragraph.index] = self._take_apart(clause)
                except Unsafe as reason:
                    self._refused.append((clause, str(reason)))

    def left(self, reasons: Mapping[int, str]) -> list[tuple[Clause, str]]:
        """The labels that no list can draw, and those that stay for these reasons, which are by paragraph index."""
        return self._refused + [(self.usable[at].clause, reason) for at, reason in reasons.items() if at in self.usable]

    def _is_computed(self, clause: Clause) -> bool:
        fields = self.traced.fields_over(clause.paragraph, clause.start, clause.end)
        return any(each.kind in ("SEQ", "REF", "STYLEREF") or each.label for each in fields)

    def _take_apart(self, clause: Clause) -> TypedLabel:
        paragraph, traced = clause.paragraph, self.traced
        text, element = paragraph.text, traced.element(paragraph)
        if reason := why_no_list_item(clause):
            raise Unsafe(reason)
        starts_page = self._opens_with_page_break(paragraph)
        lead = text[starts_page : clause.start]
        if "\n" in lead:
            raise Unsafe(NOT_FIRST)
        if paragraph.label:  # a level that draws nothing but the gap after its label
            lead = SUFFIXES.get(paragraph.label.definition.suffix, "\t") + lead
        if self._is_repeated(clause) or paragraph.format.style_name in self._running_heads:
            raise Unsafe("A field repeats this heading with its number, and would lose the number.")
        end = clause.start + len(text[clause.start : clause.end].partition("\t")[0])
        gap = _GAP.match(text, end)
        assert gap is not None
        pieces = traced.cut(paragraph, 0, gap.end())
        if traced.fields_over(paragraph, 0, gap.end()):
            raise Unsafe("It is the result of a field.")
        if reason := why_not_removable(traced, clause, 0, gap.end()) or _in_the_way(paragraph, element, pieces[-1]):
            raise Unsafe(reason)
        first = traced.cut(paragraph, clause.start, gap.end())[0]
        head, name, tail, added = self._spelling(clause, text[clause.start : end], element)
        look = look_of(child(first.getparent(), "rPr"))
        look = overlaid(look, added) if added else look
        if clause.label != clause.label.upper() and self._is_in_capitals(paragraph, look) and clause not in self._stems:
            raise Unsafe("It is typed in small letters and drawn in capitals. As a list item it would lose the former.")
        indent, align = Indent(paragraph.format.left, paragraph.format.first_line), ""
        if lead:
            indent, align = self._layout.after_lead(paragraph, lead, pieces[0])
        suffix = gap.lastgroup or "nothing"
        if align and (suffix != "tab" or align == "decimal"):
            raise Unsafe("A tab before it centres or aligns its whole line, which no list can do.")
        return TypedLabel(clause, head, name, tail, suffix, gap.end(), indent, align, look, lead, starts_page)

    def _opens_with_page_break(self, paragraph: Paragraph) -> bool:
        """Whether it has one that "Page break before" can replace. The line after a break has no first-line indent."""
        layout = paragraph.format
        if paragraph.text[0] != "\n" or layout.first_line or layout.page_break_before or paragraph.container.outer:
            return False
        return attribute(self.traced.cut(paragraph, 0, 1)[0], "type") == "page"

    def _is_in_capitals(self, paragraph: Paragraph, look: Look) -> bool:
        if (own := dict(look).get("caps")) is not None:
            return all(xml.is_on(value) for _, value in own)
        return self.traced.styles.switches_on(paragraph.format.style_id, "rPr", "caps")

    @cached_property
    def _stems(self) -> set[Clause | None]:
        """The clauses whose numbers others repeat, which could not be automatic without them."""
        return {clause.parent for clause in self.traced.analysis.tree.clauses if clause.number.prefix}

    def _spelling(self, clause: Clause, text: str, like: Element) -> tuple[str, str, str, Look]:
        """The text before the last number, its format, the text after it, and the run properties that it needs."""
        value = int(clause.number.ordinal)
        if len(text) <= _LONGEST_PATTERN and "%" not in text and text.replace("\xa0", " ").isprintable():
            core = clause.marker.core
            alone = [word.end() for word in _LETTERS.finditer(text) if word[0] == core]  # not the I in "I. TITEL"
            end = alone[-1] if alone else text.rfind(core) + len(core)
            if core.endswith(".0") and value:  # 2.0 is clause 2
                end -= 2
            for name, spelled, added in self._candidates(clause.number.family, value, xml.namespace_of(like)):
                head = text[:end].removesuffix(spelled)
                if head != text[:end] and not (head[-1:].isdigit() and spelled[0].isdigit()):
                    return head, name, text[end:], added
        raise Unsafe("No number format of Word's spells it this way.")

    def _candidates(self, family: str, value: int, namespace: str) -> Iterator[tuple[str, str, Look]]:
        """Each format that may be meant, with the value in it, and what the label's look must then say."""
        if family not in IN_WORDS:
            for name in (family, *_KINDRED):
                if value in certain_values(name):
                    yield name, format_number(value, name).strip("\u200c\u200f"), frozenset()
            return
        for code in self.traced.analysis.vocabulary.languages:
            if value in certain_values(family, code):
                spelled, language = format_number(value, family, code), ("lang", ((namespace + "val", code),))
                yield family, spelled, frozenset({language})
                yield family, spelled.upper(), frozenset({language, ("caps", ())})

    def _is_repeated(self, clause: Clause) -> bool:
        """Whether a REF field copies the label as part of the paragraph's text."""
        for citation in self.traced.analysis.derived(repeating_fields).get(clause.paragraph, ()):
            shown = citation.paragraph.text[citation.field.start :][: clause.end]
            if citation.target and citation.target.bookmark.start < clause.end and clause.marker.core in shown:
                return True
        return False

    @cached_property
    def _running_heads(self) -> set[str]:
        """The names of the styles whose paragraphs a STYLEREF field copies. An automatic label is no part of that."""
        fields = (each for _, each in self.traced.fields("STYLEREF"))
        copying = (each for each in fields if NUMBER_SWITCHES.isdisjoint(parse_instruction(each.instruction).switches))
        return {style_name(name) for name in map(first_argument, copying) if name}


def leave_other_labels(analysis: Analysis, tally: Tally) -> None:
    """List what opens like a label and is no clause. A contents page repeats its labels, and so is passed over."""
    tree = analysis.tree
    passed_over = tree.contents.union(clause.paragraph.index for clause in tree.clauses)
    for part in analysis.document.parts:
        for paragraph in part.paragraphs if part.kind not in ("header", "footer") else ():
            if paragraph.label or (part.name == MAIN_PART and paragraph.index in passed_over):
                continue
            found = analysis.markers.leading(paragraph.text)
            if found and found.marker.kind == "number" and (found.marker.brackets or "\t" in paragraph.text[:16]):
                reason = QUOTED if paragraph.index in tree.quoted else _NO_LABEL
                is_apart = paragraph.container.story.kind != "body"
                tally.leave("label", paragraph, found.marker.text, _COUNTED_APART if is_apart else reason)


def _in_the_way(paragraph: Paragraph, element: Element, last: Element) -> str:
    """Why the start of a paragraph, up to this child of a run, cannot be taken out."""
    for inner in element.iter(str(last.tag), *_TAGS_IN_THE_WAY):
        if inner is last:
            break
        if inner.tag != last.tag:
            return _IN_THE_WAY[name_of(inner)]
    return TRACKED if paragraph.traits & Trait.JOINED else ""


def why_not_removable(traced: TracedDocument, clause: Clause, start: int, end: int) -> str:
    """Why the label, which this range of the text holds, has to stay. Empty if it may go."""
    paragraph = clause.paragraph
    if traced.analysis.tree.clause_at(paragraph.index) is not clause or any(map(str.isalnum, paragraph.text[:start])):
        return NOT_FIRST
    pieces = _characters(traced, paragraph, start, end)
    reasons = (traced.obstacle(paragraph, each) for each in (None, *pieces))
    return next(filter(None, reasons), "" if runs.is_plain_text(pieces) else "It is not plain text.")


def remove_label(traced: TracedDocument, clause: Clause, start: int, end: int) -> None:
    """Take out this range with the fields that gave it. A field that repeated the label shows the number instead."""
    paragraph = clause.paragraph
    pieces = _characters(traced, paragraph, start, end)
    _remove_deleted_label(traced.analysis, traced.element(paragraph))
    for piece in pieces:
        runs.remove(piece)
    for field in traced.fields_over(paragraph, start, end):
        if start <= field.start < field.end <= end:  # an index or contents entry shows nothing, and stays
            unlink_field(traced.field_elements(paragraph.part, field))
    for citation in traced.analysis.derived(repeating_fields).get(paragraph, ()):
        mark = citation.target and citation.target.bookmark
        if mark and mark.end_index == paragraph.index and mark.start < mark.end <= end:
            has_word = bool(clause.marker.word) and clause.marker.word in paragraph.text[mark.start : mark.end].lower()
            switches = " \\n" if has_word else " \\n \\t"
            traced.set_instruction(citation.part.name, citation.field, citation.field.instruction + switches)
    traced.touch(paragraph)


def repeating_fields(analysis: Analysis) -> dict[Paragraph, list[Citation]]:
    """By the paragraph of their bookmark, the REF fields that repeat its text. Ask through ``derived``."""
    fields = (each for each in analysis.field_references.citations if each.field.kind == "REF")
    return by_key((each.target.paragraph, each) for each in fields if each.target and not each.shows_number)


def _characters(traced: TracedDocument, paragraph: Paragraph, start: int, end: int) -> list[Element]:
    return [each for each in traced.cut(paragraph, start, end) if name_of(each) not in ("fldChar", "fldSimple")]


def _remove_deleted_label(analysis: Analysis, paragraph: Element) -> None:
    """Take out what tracked changes deleted of an earlier label, which a rejection would bring back."""
    pieces = descendants(paragraph, "t", "delText", "tab") if descendants(paragraph, "del") else []
    pieces = [each for each in pieces if name_of(each.getparent()) == "r" and not is_inserted(each)]
    texts = ["\t" if name_of(each) == "tab" else each.text or "" for each in pieces]
    found = analysis.markers.leading(text := "".join(texts))
    left = len(text) - len(text[found.end :].lstrip()) if found else 0
    for piece, own in zip(pieces, texts, strict=True):
        if left > 0 and next(piece.iterancestors("{*}del"), None) is not None:
            piece.text = own[left:]
            if not piece.text:
                runs.remove(piece)
        left -= len(own)
