"""Compare what each REF and SEQ field stores with what updating it would give."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ooxml_numbering.model.document import Document, Field, Paragraph, Part, Trait
from ooxml_numbering.read.word.instructions import Instruction, parse_instruction
from ooxml_numbering.references.fields.bookmarks import Bookmarks, Target
from ooxml_numbering.references.fields.ref_numbers import NO_NUMBER, ListPositions, context_of, relative_to, spell
from ooxml_numbering.references.fields.seq import seq_results
from ooxml_numbering.references.fields.switches import depends_on_language, formatted

CITING_KINDS = frozenset({"REF", "PAGEREF", "NOTEREF", "LINK", "HYPERLINK"})

Doubt = Literal["", "locked", "uncertain", "unnumbered", "context", "overtyped"]

_UNSEEN = re.compile(r"[\s\u00ad\u200b-\u200f\u202a-\u202e]+")
_DIRECTION = re.compile(r"\s(above|below)$", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:[.\-]\d+)*|\b(?:[A-Z]|[IVXL]{2,7})\b")
_USUAL = re.compile(r"REF +(_Ref\d+)(?= |$)")
_LONGEST_TEXT = 400
_TOP = "_top"  # the start of the document, which needs no bookmark


class Citation(NamedTuple):
    """A field or link that names a bookmark."""

    part: Part
    paragraph: Paragraph
    field: Field
    name: str
    target: Target | None
    """``None`` when the bookmark is gone."""
    instruction: Instruction
    """For its switches."""

    @property
    def shows_number(self) -> bool:
        switches = self.instruction.switches
        return self.field.kind == "REF" and ("r" in switches or "w" in switches or "n" in switches)


@dataclass(frozen=True, slots=True)
class StaleField:
    """A field whose stored result, ``field.start`` to ``field.end`` of its paragraph, is out of date."""

    part: Part
    field: Field
    stored: str
    right: str
    """The whole result that updating the field would give."""
    target: Target | None = None
    """``None`` for a SEQ field."""
    doubt: Doubt = ""
    """Why ``right`` should not be written without a person's judgement."""
    follows: Field | None = None
    """The stale SEQ field whose stored number this field repeats."""


def stale_fields(document: Document) -> list[StaleField]:
    """The REF and SEQ fields that can safely be given a new result, part by part in reading order.

    Locked fields are left out, as are those whose target has no number or an uncertain one.
    """
    return [stale for stale in FieldReferences(document).stale() if not stale.doubt]


def stored_result(field: Field, paragraph: Paragraph) -> str:
    """The part of a field's result that lies in its first paragraph."""
    return paragraph.text[field.start : field.end if field.end_index == field.paragraph_index else None]


class FieldReferences:
    """The fields of one document that cite a bookmark or count a sequence."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._bookmarks = Bookmarks(document)
        self._positions = {part: ListPositions(part) for part in document.parts}

    @cached_property
    def citations(self) -> list[Citation]:
        """Those that a reader sees, outside tables of contents."""
        citations = []
        parsed: dict[str, Instruction] = {}
        for part in self._document.parts:
            for field in part.fields:
                if field.kind not in CITING_KINDS or not (paragraph := _shown_in(part, field)):
                    continue
                # Most instructions differ only in the name that Word gave the bookmark, so the rest is parsed once.
                usual = _USUAL.match(field.instruction)
                written = "REF" + field.instruction[usual.end() :] if usual else field.instruction
                written = "" if field.kind == "LINK" else written
                instruction = parsed.get(written) or parsed.setdefault(written, parse_instruction(written))
                if name := usual[1] if usual else _bookmark_name(field, instruction):
                    citations.append(Citation(part, paragraph, field, name, self._bookmarks.target(name), instruction))
        return citations

    def stale(self) -> list[StaleField]:
        """Every stale field, the doubtful ones too."""
        found = [*self._stale_counts.values()]
        found += [stale for citation in self.citations if (stale := self._judge(citation))]
        order = {part: position for position, part in enumerate(self._document.parts)}
        found.sort(key=lambda stale: (order[stale.part], stale.field.paragraph_index, stale.field.start))
        return found

    @cached_property
    def _stale_counts(self) -> dict[Field, StaleField]:
        return {stale.field: stale for stale in _stale_seq_fields(self._document.main)}

    @cached_property
    def _stale_counts_by_paragraph(self) -> dict[int, list[StaleField]]:
        by_paragraph: dict[int, list[StaleField]] = {}
        for stale in self._stale_counts.values():
            by_paragraph.setdefault(stale.field.paragraph_index, []).append(stale)
        return by_paragraph

    def _judge(self, citation: Citation) -> StaleField | None:
        field, target = citation.field, citation.target
        if field.kind != "REF" or target is None or field.end_index != field.paragraph_index:
            return None
        if field.parent is not None and field.parent.kind == "REF":  # updating the outer field replaces this one
            return None
        stored = citation.paragraph.text[field.start : field.end]
        if citation.shows_number:
            return self._judge_number(citation, target, stored)
        if "p" in citation.instruction.switches:
            direction = _direction(citation, target)
            turned = direction and stored.lower() in ("above", "below") and stored.lower() != direction
            return _stale(citation, stored, direction) if turned else None
        return self._judge_text(citation, target, stored)

    def _judge_number(self, citation: Citation, target: Target, stored: str) -> StaleField | None:
        label, switches = target.label, citation.instruction.switches
        if label is None:
            return _stale(citation, stored, NO_NUMBER, "unnumbered")
        full = context_of(label)
        chain = [label] if "n" in switches else full  # beside \w, it is \n that Word obeys
        if len(chain) > 1 and "w" not in switches and target.part is citation.part:
            position = self._positions[citation.part].label_before(citation.field, label.definition.list_id)
            chain = relative_to(full, position)
        number = spell(chain, switches)
        ending = ""
        if "p" in switches:
            if stored.rstrip().count(" ") > number.count(" ") and not _DIRECTION.search(stored):
                ending = " " + stored.split()[-1]  # Word writes the direction in the language of the text
            elif direction := _direction(citation, target):
                ending = " " + direction
        if stored == number + ending and not citation.instruction.formats:
            return None
        doubt: Doubt = ""
        if not label.text:
            doubt = "unnumbered"
        elif any(each.uncertain for each in chain):
            doubt = "uncertain"
        elif any(_same(stored, spell(full[start:], switches) + ending) for start in range(len(full))):
            doubt = "context"
        return _stale(citation, stored, number + ending, doubt)

    def _judge_text(self, citation: Citation, target: Target, stored: str) -> StaleField | None:
        """A field that repeats the bookmark's words is judged by the numbers in them: ``Table 3``."""
        bookmark = target.bookmark
        if bookmark.end_index != bookmark.paragraph_index or bookmark.end - bookmark.start > _LONGEST_TEXT:
            return None
        shown = right = target.paragraph.text[bookmark.start : bookmark.end]
        follows = None
        doubt: Doubt = ""
        if target.part is self._document.main:
            for count in reversed(self._stale_counts_by_paragraph.get(bookmark.paragraph_index, ())):
                start, end = count.field.start - bookmark.start, count.field.end - bookmark.start
                if start >= 0 and end <= len(shown):
                    right, follows, doubt = right[:start] + count.right + right[end:], count.field, count.doubt
        if stored == right:
            return None
        if follows and _same(stored, shown):
            return _stale(citation, stored, right, doubt, follows)
        only_numbers_differ = _NUMBER.search(right) and _same(_NUMBER.sub("#", stored), _NUMBER.sub("#", right))
        return _stale(citation, stored, right, doubt) if only_numbers_differ else None


def _stale(
    citation: Citation, stored: str, text: str, doubt: Doubt = "", follows: Field | None = None
) -> StaleField | None:
    formats = citation.instruction.formats
    right = formatted(text, formats)
    if right is None or _same(stored, right) or "#" in citation.instruction.switches:
        return None
    doubt = _doubt_about(citation.field, citation.paragraph, formats) or doubt
    return StaleField(citation.part, citation.field, stored, right, citation.target, doubt, follows)


def _stale_seq_fields(part: Part) -> Iterator[StaleField]:
    for field, right in seq_results(part).items():
        paragraph = _shown_in(part, field)
        if paragraph is None or field.end_index != field.paragraph_index:
            continue
        stored = stored_result(field, paragraph)
        if not _same(stored, right):
            doubt = _doubt_about(field, paragraph, parse_instruction(field.instruction).formats)
            yield StaleField(part, field, stored, right, doubt=doubt)


def _doubt_about(field: Field, paragraph: Paragraph, formats: list[str]) -> Doubt:
    if field.locked:
        return "locked"
    if not _UNSEEN.sub("", stored_result(field, paragraph)):
        beside = paragraph.text[max(0, field.start - 1) : field.end + 1]
        if any(map(str.isdigit, beside)):  # the result was emptied and a number typed in its place
            return "overtyped"
    return "uncertain" if depends_on_language(formats) else ""


def _shown_in(part: Part, field: Field) -> Paragraph | None:
    paragraph = part.paragraph(field.paragraph_index) if field.shown else None
    return None if paragraph is None or paragraph.traits & Trait.CONTENTS else paragraph


def _bookmark_name(field: Field, instruction: Instruction) -> str:
    name = instruction.arguments[0] if instruction.arguments else ""
    if field.kind == "LINK":
        # Word's own LINK field, which embeds another file, has the same kind.
        name = "" if field.instruction[:5].upper() == "LINK " else field.instruction
    elif field.kind == "HYPERLINK":
        name = "" if name else instruction.switches.get("l", "")
    return "" if name.lower() == _TOP else name


def _direction(citation: Citation, target: Target) -> str:
    """What ``\\p`` adds. It adds nothing when the bookmark is in another part."""
    if target.part is not citation.part:
        return ""
    field, bookmark = citation.field, target.bookmark
    return "above" if (bookmark.paragraph_index, bookmark.start) <= (field.paragraph_index, field.start) else "below"


def _same(stored: str, right: str) -> bool:
    """Whether a reader would take the two for the same. Case tells (a) from (A), but not ARTICLE from Article."""
    if stored == right:
        return True
    stored, right = (_UNSEEN.sub("", text).replace("\u2011", "-").strip(".-") for text in (stored, right))
    return stored == right or (stored.lower() == right.lower() and re.search(r"[^\W\d_]{4}", right) is not None)
