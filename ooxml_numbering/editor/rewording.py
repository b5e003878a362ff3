"""Find the words that a step replaces, and change no more of them than differs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from rapidfuzz.fuzz import partial_ratio_alignment

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.refreshing import field_positions
from ooxml_numbering.edit.version import Version
from ooxml_numbering.errors import EditError
from ooxml_numbering.language.scripts import UNSPACED
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.view.clauses import ClauseView
from ooxml_numbering.write.changes import ReplaceText, Retarget, Unsafe
from ooxml_numbering.write.elements import xml_safe

_TOKEN = re.compile(r"\w+(?:\.\w+|\(\w+\))*|\s+|.")
_PLAIN = str.maketrans("“”„‘’‑\xa0\t\n", '"""\'\'-   ')
_BETWEEN_WORDS = rf"(?!(?<=[^\W{UNSPACED}])[^\W{UNSPACED}]|(?<=\d[.,])\d|(?<=\d)[.,]\d)"
_AROUND = 25


def plain(text: str) -> str:
    """With each line end as one character. Raises ``Unsafe`` for a character that a Word file cannot hold."""
    text = re.sub("\r\n?|\v", "\n", text)
    if xml_safe(text) != text:
        raise Unsafe("The new words hold a control character, which a Word file cannot.")
    return text


def rewordings(analysis: Analysis, indices: Sequence[int], old: str, new: str) -> list[ReplaceText]:
    """The changes in a clause's paragraphs: for "30 days" and "45 days", one from 30 to 45.

    Labels are not searched. Kinds of space and of quotation mark are not told apart.
    """
    if not old.strip():
        raise Unsafe("Give the words that are to be replaced.")
    words = " +".join(map(re.escape, re.split(" +", old.translate(_PLAIN))))
    pattern = re.compile(f"(?=({_BETWEEN_WORDS}{words}{_BETWEEN_WORDS}))")
    paragraphs = list(filter(None, map(analysis.document.main.paragraph, indices)))
    found = []
    for paragraph in paragraphs:
        clause = analysis.tree.clause_at(paragraph.index)
        matches = pattern.finditer(paragraph.text.translate(_PLAIN), clause.end if clause else 0)
        found += [(paragraph, *match.span(1)) for match in matches]
    if len(found) == 1:
        return list(_differences(*found[0], plain(new)))
    if found:
        places = "; ".join(f"“{each.text[max(0, start - _AROUND) : end + _AROUND]}”" for each, start, end in found[:3])
        raise Unsafe(f"The words occur {len(found)} times in the clause: {places}. Give more, or a heading's number.")
    fits = ((partial_ratio_alignment(old, each.text), each.text) for each in paragraphs if each.text)
    nearest = max(((fit.score, text[fit.dest_start : fit.dest_end]) for fit, text in fits if fit), default=(0, ""))
    raise Unsafe(f"No paragraph of the clause has those words. The nearest are “{excerpt(nearest[1], 200)}”.")


def _differences(paragraph: Paragraph, start: int, end: int, new: str) -> Iterator[ReplaceText]:
    before, after = _TOKEN.findall(paragraph.text[start:end]), _TOKEN.findall(new)
    offsets = list(accumulate(map(len, before), initial=start))
    old_words, new_words = ([" ".join(token.translate(_PLAIN).split()) for token in side] for side in (before, after))
    # A space is junk, so that two changed words in a row make one change.
    matcher = SequenceMatcher(lambda token: not token, old_words, new_words, autojunk=False)
    for kind, first, last, low, high in matcher.get_opcodes():
        if kind != "equal":
            yield ReplaceText(paragraph.index, (offsets[first], offsets[last]), "".join(after[low:high]))


def around_fields(version: Version, change: ReplaceText, step: str) -> Iterator[ReplaceText | Retarget]:
    """A field among the old words goes with them. One that only gets another number is tied to that clause."""
    (start, end), text = change.span, change.text
    for field in version.analysis.derived(Clauses).fields_in(change.index):
        if field.start < end and start < field.end and not field.parent:
            if field.start < start or end < field.end:
                raise EditError(f"{step}: A field computes some of those words. Replace all of its words, or none.")
            if start < field.start:
                yield ReplaceText(change.index, (start, field.start), text)
                text = ""
            is_number = change.span == (field.start, field.end) and field.kind == "REF" and text
            cited = version.editable.opened.analysis.derived(ClauseView).node(text) if is_number else None
            target = version.paragraph(MAIN_PART, cited.paragraph.index) if cited and cited.list_label else None
            position = version.analysis.derived(field_positions)[field]
            yield Retarget(change.index, position, target.index if target else None, text)
            start, text = field.end, ""
    if start < end or text:
        yield ReplaceText(change.index, (start, end), text)
