"""Find the paragraphs that may be clauses or scope headings, and say how firmly a typed marker reads as a label."""

from __future__ import annotations

import re
from collections.abc import Container

from ooxml_numbering.markers import MarkerGrammar
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.structure.automatic import AutomaticMarkers
from ooxml_numbering.structure.prose import LONGEST_TITLE, ends_sentence, reads_as_title, stands_out

UNNUMBERED = Number("none", 0)
_LARGEST_LIKELY = 300
_OPENING_WORDS = re.compile(r"\W*([^\W\d_]+)(?:\s+([^\W\d_]+))?(?:\s+([^\W\d_]+))?")
_AFTER_LABEL = " \xa0]"
_SEPARATORS = ("\t", "\n", "-", "–", "—", ":", ".", "(", "[")


def find_candidates(
    paragraphs: list[Paragraph], markers: MarkerGrammar, left_out: Container[int], scope: Scope
) -> list[Clause]:
    """Clauses with no place in the tree yet. A heading with no number has the number ``UNNUMBERED``."""
    automatic = AutomaticMarkers(markers).marker
    leading = markers.leading
    scope_words = markers.vocabulary["schedule"] | markers.vocabulary["part"]
    schedule_words = markers.vocabulary["schedule"]
    candidates = []
    for paragraph in paragraphs:
        label, text = paragraph.label, paragraph.text
        if paragraph.index in left_out:
            continue
        if label is not None and label.display and (marker := automatic(label, label.display)):
            clause = Clause(paragraph, marker, marker.readings[0], "automatic", 0, 0, scope)
        elif not text or (label is not None and label.display and label.definition.is_bullet):
            continue
        elif found := leading(text):
            marker, start, end = found
            if marker.kind != "number" or (marker.word and _opens_sentence(text, end)):
                continue
            clause = Clause(paragraph, marker, marker.readings[0], "typed", start, end, scope)
        else:
            if len(text) <= LONGEST_TITLE and (heading := _unnumbered_heading(paragraph, schedule_words, scope)):
                candidates.append(heading)
            continue
        if marker.word in scope_words:
            if not _is_heading(clause):
                continue
            clause.role = "heading"
        candidates.append(clause)
    return candidates


def is_firm(clause: Clause) -> bool:
    """Whether a marker is a label even with no neighbour in sequence: not a year, a quantity or an initial."""
    if clause.origin == "automatic":
        return True
    marker, number, paragraph = clause.marker, clause.marker.readings[0], clause.paragraph
    rest = paragraph.text[clause.end : clause.end + 40]
    words = rest.lstrip(_AFTER_LABEL + "\t\n")
    if max((number.ordinal, *number.prefix)) > _LARGEST_LIKELY and not rest.startswith("\t"):
        return False
    if not words:
        return bool(marker.word) or (marker.brackets != "" and paragraph.container.kind != "cell")
    if rest.startswith("\t") or marker.word:
        return True
    if number.family == "decimal":
        if marker.brackets:
            return not words[0].isdigit()
        quantity = not words[0].isalpha() and words[0] not in '“"[(«' or words[0].islower()
        return marker.core[0].isdigit() and "." in marker.core and (len(number.prefix) > 1 or not quantity)
    if marker.brackets in ("()", ")"):
        return len(set(marker.core)) == 1 or "Letter" not in number.family
    return paragraph.format.first_line < 0 or not (marker.core.isalpha() and marker.text.endswith((".", ":")))


def _opens_sentence(text: str, end: int) -> bool:
    """Whether "Section 1.02" is a reference that is the subject of its sentence."""
    rest = text[end : end + 200].lstrip(_AFTER_LABEL)
    if text[end : end + 1] in ("(", ",", ";") and not rest[1:3].isupper():
        return True
    if rest.startswith("(") and ")" in rest:  # Schedule 2 (Fees) sets out
        rest = rest.partition(")")[2].lstrip(_AFTER_LABEL)
    return rest[:1].islower() and text[end - 1] != "." and (len(rest) > 60 or ends_sentence(rest))


def _is_heading(clause: Clause) -> bool:
    paragraph = clause.paragraph
    if clause.origin == "automatic":
        return True
    line = paragraph.text[clause.end :].strip(_AFTER_LABEL).partition("\n")[0]
    if len(line) > LONGEST_TITLE * 1.5 or line.endswith((";", ",")):
        return line.startswith("\t")
    return line.startswith(_SEPARATORS) or not line or reads_as_title(line) or stands_out(paragraph)


def _unnumbered_heading(paragraph: Paragraph, schedule_words: frozenset[str], scope: Scope) -> Clause | None:
    """A heading such as "ANNEX: Fees", "The Schedule" or "First Schedule"."""
    text = paragraph.text
    if (
        schedule_words.isdisjoint(text.replace(":", " ").lower().split(None, 3)[:3])
        or paragraph.container.kind == "cell"
    ):
        return None
    match = _OPENING_WORDS.match(text)
    if match is None or not reads_as_title(text.rstrip(":")):
        return None
    for group in (1, 2, 3):
        word = (match[group] or "").lower()
        rest = text[match.end(group) :].strip(_AFTER_LABEL)
        if (
            word in schedule_words
            and (not rest or rest.startswith(_SEPARATORS))
            and (group == 1 or stands_out(paragraph))
        ):
            marker = Marker(text[match.start(1) : match.end(group)], "number", word, readings=(UNNUMBERED,))
            return Clause(
                paragraph, marker, UNNUMBERED, "typed", match.start(1), match.end(group), scope, None, "heading"
            )
    return None
