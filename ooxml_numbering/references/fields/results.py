"""Compare what each REF, NOTEREF, SEQ and STYLEREF field stores with what updating it would give."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Literal

from ooxml_numbering.model.document import Document, Field, Paragraph, Part
from ooxml_numbering.model.labels import Label
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.switches import depends_on_language, formatted
from ooxml_numbering.references.fields import ref_numbers
from ooxml_numbering.references.fields.citations import Bookmarks, BookmarkStart, Citation, citations_in, shown_in
from ooxml_numbering.references.fields.ref_numbers import NO_NUMBER, context_of, spell
from ooxml_numbering.references.fields.seq import chapters, seq_results
from ooxml_numbering.references.lookups import by_key

Doubt = Literal["", "locked", "uncertain", "unnumbered", "context", "overtyped", "leftover"]

_UNSEEN = re.compile(r"[\s\u00ad\u200b-\u200f\u202a-\u202e]+")
_ABOVE, _BELOW = _DIRECTIONS = "above", "below"
"""What ``\\p`` writes by the standard, whatever a document's words. Its translations are kept, not computed."""
_WORDS_ALONE = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
_NUMBER = re.compile(r"\d+(?:[.\-]\d+)*|\b(?:[A-Z]|[IVXL]{2,7})\b")
_LONGEST_TEXT = 400
_PLACE = attrgetter("field.paragraph_index", "field.start")


@dataclass(frozen=True, slots=True, eq=False)
class StaleField:
    """A field whose stored result, ``field.start`` to ``field.end`` of its paragraph, is out of date."""

    part: Part
    paragraph: Paragraph
    field: Field
    stored: str
    right: str
    """The whole result that updating the field would give."""
    citation: Citation | None = None
    """``None`` for a SEQ or STYLEREF field."""
    doubt: Doubt = ""
    """Why ``right`` should not be written without a person's judgement."""
    follows: Field | None = None
    """The stale SEQ or STYLEREF field whose stored number this field repeats."""

    @property
    def target(self) -> BookmarkStart | None:
        return self.citation.target if self.citation else None


def stale_fields(document: Document) -> list[StaleField]:
    """The fields that can safely be given a new result, part by part in reading order.

    Locked fields are left out, as are those whose target has no number or an uncertain one.
    """
    return [stale for stale in FieldReferences(document).stale() if not stale.doubt]


class FieldReferences:
    """The fields of one document that cite a bookmark or count a sequence."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._bookmarks = Bookmarks(document)
        self._positions = ref_numbers.ListPositions()

    @cached_property
    def citations(self) -> list[Citation]:
        """Those that a reader sees, outside tables of contents."""
        return citations_in(self._document, self._bookmarks)

    def stale(self) -> list[StaleField]:
        """Every stale field, the doubtful ones too."""
        found = [*chain(*self._stale_counts.values()), *filter(None, map(self._judge, self.citations))]
        order = {part: position for position, part in enumerate(self._document.parts)}
        return sorted(found, key=lambda stale: (order[stale.part], *_PLACE(stale)))

    @cached_property
    def _stale_counts(self) -> dict[Paragraph, list[StaleField]]:
        """The stale SEQ and STYLEREF fields of each paragraph."""
        main = self._document.main
        counted = (_stale_count(main, field, [right]) for field, right in seq_results(main, self._bookmarks).items())
        found = sorted(filter(None, (*counted, *_stale_chapters(main))), key=_PLACE)
        return by_key((stale.paragraph, stale) for stale in found)

    def _judge(self, citation: Citation) -> StaleField | None:
        field, target, stored = citation.field, citation.target, citation.shown
        is_judged = field.kind in ("REF", "NOTEREF", "FTNREF") and field.end_index == field.paragraph_index
        if not is_judged or target is None or citation.is_nested:
            return None
        if field.kind != "REF":
            return _judge_note(citation, target, stored)
        if citation.shows_number:
            return self._judge_number(citation, target, stored)
        if "p" in citation.instruction.switches:
            direction = _direction(citation, target)
            turned = direction and stored.lower() in _DIRECTIONS and stored.lower() != direction
            return _stale(citation, stored, direction) if turned else None
        return self._judge_text(citation, target, stored)

    def _judge_number(self, citation: Citation, target: BookmarkStart, stored: str) -> StaleField | None:
        label, switches = target.label, citation.instruction.switches
        if label is None:
            return _stale(citation, stored, NO_NUMBER, "unnumbered")
        full = context_of(label)
        labels = [label] if "n" in switches else full  # beside \w, it is \n that Word obeys
        if len(labels) > 1 and "w" not in switches and target.part is citation.part:
            position = self._positions.label_before(citation.part, citation.field, label.definition.list_id)
            labels = ref_numbers.relative_to(full, position)
        number = spell(labels, switches)
        ending = _ending(citation, target, stored, number)
        if stored == number + ending and not citation.instruction.formats:
            return None
        doubt: Doubt = ""
        if not label.text:
            doubt = "unnumbered"
        elif any(each.uncertain for each in labels):
            doubt = "uncertain"
        elif _differs_in_context(stored.removesuffix(ending), target, full, switches):
            doubt = "context"
        return _stale(citation, stored, number + ending, doubt)

    def _judge_text(self, citation: Citation, target: BookmarkStart, stored: str) -> StaleField | None:
        """A field that repeats the bookmark's words is judged by the numbers in them: ``Table 3``."""
        bookmark = target.bookmark
        if bookmark.end_index != bookmark.paragraph_index or bookmark.end - bookmark.start > _LONGEST_TEXT:
            return None
        shown = right = target.paragraph.text[bookmark.start : bookmark.end]
        follows = None
        doubt: Doubt = ""
        for count in reversed(self._stale_counts.get(target.paragraph, ())):
            start, end = count.field.start - bookmark.start, count.field.end - bookmark.start
            if start >= 0 and end <= len(shown):
                right, follows, doubt = right[:start] + count.right + right[end:], count.field, count.doubt
        if follows and _same(stored, shown):
            return _stale(citation, stored, right, doubt, follows)
        only_numbers_differ = _NUMBER.search(right) and _same(_NUMBER.sub("#", stored), _NUMBER.sub("#", right))
        return _stale(citation, stored, right, doubt) if only_numbers_differ else None


def _differs_in_context(stored: str, target: BookmarkStart, full: list[Label], switches: dict[str, str]) -> bool:
    """Whether it names the right clause with less context, or with more: 6.2(a) for an (a) in a list of its own."""
    if any(_same(stored, spell(full[start:], switches)) for start in range(len(full))):
        return True
    return ref_numbers.stands_under(stored, spell(full, switches), target.part, target.paragraph, full[0])


def _judge_note(citation: Citation, target: BookmarkStart, stored: str) -> StaleField | None:
    """NOTEREF shows the number of the first note mark in its bookmark (ECMA-376 Part 1, 17.16.5.40)."""
    bookmark = target.bookmark
    mark = next(iter(target.part.note_marks[bookmark.notes_before : bookmark.notes_before + 1]), None)
    if mark is None or mark.custom or not mark.label:
        return None
    if (mark.paragraph_index, mark.start) > (bookmark.end_index, bookmark.end):
        return None
    if "p" in citation.instruction.switches and stored.lower() == _direction(citation, target):
        return None
    right = mark.label + _ending(citation, target, stored, mark.label)
    return _stale(citation, stored, right, "uncertain" if mark.uncertain else "")


def _ending(citation: Citation, target: BookmarkStart, stored: str, number: str) -> str:
    """What ``\\p`` puts after the number. Word writes it in the language of the text, so other words are kept."""
    if "p" not in citation.instruction.switches:
        return ""
    words, length = stored.split(), len(number.split())
    if len(words) > length and read_core(words[length - 1].strip("()[].\u200e\u200f").partition("(")[0]):
        kept = " ".join(words[length:])
        if words[-1].lower() not in _DIRECTIONS and _WORDS_ALONE.fullmatch(kept):
            return " " + kept
    direction = _direction(citation, target)
    return direction and " " + direction


def _stale(
    citation: Citation, stored: str, text: str, doubt: Doubt = "", follows: Field | None = None
) -> StaleField | None:
    formats = citation.instruction.formats
    right = formatted(text, formats)
    if right is None or _same(stored, right) or "#" in citation.instruction.switches:
        return None
    doubt = _doubt_about(citation.field, citation.paragraph, stored, formats) or doubt
    return StaleField(citation.part, citation.paragraph, citation.field, stored, right, citation, doubt, follows)


def _stale_chapters(part: Part) -> Iterator[StaleField | None]:
    for field, instruction, heading in chapters(part):
        if heading.label is None or not heading.label.text:
            continue
        switches = instruction.switches | ({"t": ""} if "s" in instruction.switches else {})
        full = context_of(heading.label)
        numbers = [spell(full[start:], switches) for start in range(len(full))]  # with less and less context
        shown = (formatted(number, instruction.formats) for number in (numbers[::-1] if "n" in switches else numbers))
        if "p" not in switches and (results := [each for each in shown if each is not None]):
            yield _stale_count(part, field, results, uncertain=any(label.uncertain for label in full))


def _stale_count(part: Part, field: Field, results: list[str], *, uncertain: bool = False) -> StaleField | None:
    """The field, if it shows none of the results. The first is the one that updating it gives."""
    paragraph = shown_in(part, field)
    if paragraph is None or field.end_index != field.paragraph_index:
        return None
    stored = paragraph.text[field.start : field.end]
    if any(_same(stored, right) for right in results):
        return None
    doubt = _doubt_about(field, paragraph, stored, parse_instruction(field.instruction).formats)
    uncertain |= bool(part.unread) and part.unread[0] < field.paragraph_index
    return StaleField(part, paragraph, field, stored, results[0], doubt=doubt or ("uncertain" if uncertain else ""))


def _doubt_about(field: Field, paragraph: Paragraph, stored: str, formats: list[str]) -> Doubt:
    if field.locked:
        return "locked"
    if not _UNSEEN.sub("", stored):
        beside = paragraph.text[max(0, field.start - 1) : field.end + 1]
        if any(map(str.isdigit, beside)):  # the result was emptied and a number typed in its place
            return "overtyped"
        if field.kind == "REF" and _ends_sentence(paragraph.text, field.start):
            return "leftover"
    return "uncertain" if depends_on_language(formats) else ""


def _ends_sentence(text: str, position: int) -> bool:
    """Whether a stop comes straight before, and no word straight after. Deleted words leave their fields there."""
    before, after = text[position - 1 : position], text[position : position + 1]
    return bool(before) and unicodedata.category(before) == "Po" and before not in "§¶#/" and not after.strip()


def _direction(citation: Citation, target: BookmarkStart) -> str:
    """What ``\\p`` adds. It adds nothing when the bookmark is in another part."""
    if target.part is not citation.part:
        return ""
    field, bookmark = citation.field, target.bookmark
    return _ABOVE if (bookmark.paragraph_index, bookmark.start) <= (field.paragraph_index, field.start) else _BELOW


def _bare(text: str) -> str:
    return _UNSEEN.sub("", text).replace("\u2011", "-").strip(".-")


def _same(stored: str, right: str) -> bool:
    """Whether a reader would take the two for the same. Case tells (a) from (A), but not ARTICLE from Article."""
    stored, right = _bare(stored), _bare(right)
    return stored == right or (stored.lower() == right.lower() and re.search(r"[^\W\d_]{4}", right) is not None)
