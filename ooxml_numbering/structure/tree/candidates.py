"""Find the paragraphs that may be clauses or scope headings, and say how firmly a typed marker reads as a label."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace

from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import Found, MarkerGrammar
from ooxml_numbering.structure.cues.between import same_row
from ooxml_numbering.structure.cues.prose import LONGEST_TITLE, ends_sentence, is_blank, reads_as_title, stands_out
from ooxml_numbering.structure.tree.automatic import AutomaticMarkers

UNNUMBERED = Number("none", 0)
_LARGEST_LIKELY = 300
_LONGEST_VALUE = 24
_ROW_REACH = 60
_OPENING_MARKS = '“"[(«„‘'
_OPENING_WORDS = re.compile(r"\W*([^\W\d_]+)(?:\s+([^\W\d_]+))?(?:\s+([^\W\d_]+))?")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_MONTH_AND_YEAR = re.compile(r"[^\W\d_]{3,9} (?:19|20)\d\d\b")
_BRACKETED = re.compile(r"(?: [-–] )?(\(\w{1,5}\))")
_AFTER_LABEL = " \xa0]"
_SEPARATORS = ("\t", "\n", "-", "–", "—", ":", ".", "(", "[")


def find_candidates(
    paragraphs: list[Paragraph], markers: MarkerGrammar, left_out: Container[int], scope: Scope
) -> list[Clause]:
    """Clauses with no place in the tree yet. A heading with no number has the number ``UNNUMBERED``."""
    automatic = AutomaticMarkers(markers).marker
    leading = markers.leading
    scope_words = markers.vocabulary["schedule"] | markers.vocabulary["part"]
    schedule_words = {form: word for word in markers.vocabulary["schedule"] for form in (word, word + "s")}
    candidates: list[Clause] = []
    cited: list[str] = []
    for position, paragraph in enumerate(paragraphs):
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
            if paragraph.container.kind == "cell" and _is_table_data(paragraphs, position, found):
                continue
            if text.startswith("(", end) or cited:
                marker, end, cited = _first_new_step(text, found, cited, candidates, markers)
            clause = Clause(paragraph, marker, marker.readings[0], "typed", start, end, scope)
        else:
            if len(text) <= LONGEST_TITLE and (heading := _unnumbered_heading(paragraph, schedule_words, scope)):
                candidates.append(heading)
            continue
        if marker.word in scope_words:
            if not _is_heading(clause):
                continue
            _inner_heading(clause, markers).role = "heading"
        candidates.append(clause)
    return candidates


def _first_new_step(
    text: str, found: Found, cited: list[str], candidates: list[Clause], markers: MarkerGrammar
) -> tuple[Marker, int, list[str]]:
    """In a full citation such as 1.1(b)(i), the first step that the clause before does not have, and all the steps."""
    steps = [found.marker.core]
    before = cited or [earlier.marker.core for earlier in candidates[-1:]]
    marker, end = found.marker, found.end
    position = end
    while (bracket := _BRACKETED.match(text, position)) and (step := markers.parse(bracket[1])):
        position = bracket.end()
        if steps == before[: len(steps)]:
            marker, end = replace(step, text=text[found.start : position]), position
        steps.append(step.core)
    return marker, end, steps if len(steps) > 1 else []


def is_tabbed(clause: Clause) -> bool:
    """Whether a tab or a line break parts the marker from the text."""
    return clause.paragraph.text[clause.end : clause.end + 8].lstrip(_AFTER_LABEL).startswith(("\t", "\n"))


def is_firm(clause: Clause) -> bool:
    """Whether a marker is a label even with no neighbour in sequence: not a year, a quantity, a code or an initial."""
    if clause.origin == "automatic" or clause.role == "implied":
        return True
    marker, number, paragraph = clause.marker, clause.marker.readings[0], clause.paragraph
    words = paragraph.text[clause.end : clause.end + 40].lstrip(_AFTER_LABEL + "\t\n")
    in_cell = paragraph.container.kind == "cell"
    if paragraph.traits & Trait.WRAPPED:
        return False
    if marker.word or number.family == "ordinalText":
        return True
    if number.ordinal == 0 or (marker.text.endswith(":") and "." not in marker.core):
        return False
    if not marker.core[0].isdigit() and not marker.brackets and "." not in marker.core:
        return False  # a bare letter, or a code such as L8
    if words and is_tabbed(clause):
        return True
    if max((number.ordinal, *number.prefix)) > _LARGEST_LIKELY or marker.brackets == "[]":
        return False
    if not words:
        return bool(marker.brackets or number.prefix) and not in_cell
    if marker.brackets == "." and not number.prefix and _MONTH_AND_YEAR.match(words):
        return False  # 1. März 2025
    if marker.text in ("(c)", "(C)") and _YEAR.search(words):
        return False  # a copyright sign
    if marker.brackets in ("()", ")"):
        return "Letter" not in number.family or len(set(marker.core)) == 1
    if number.family != "decimal":  # "A. Pettifer" and "v. Quill" are no labels
        return not marker.text.endswith(".") or len(marker.core) > 1 or paragraph.format.first_line < 0
    if marker.brackets:
        return marker.core[0].isdigit() and (bool(number.prefix) or not words[0].isdigit())
    is_quantity = words[0].islower() or not (words[0].isalpha() or words[0] in _OPENING_MARKS)
    return marker.core[0].isdigit() and (len(number.prefix) > 1 or (bool(number.prefix) and not is_quantity))


def _opens_sentence(text: str, end: int) -> bool:
    """Whether "Section 1.02" is a reference that is the subject of its sentence."""
    rest = text[end : end + 200].lstrip(_AFTER_LABEL)
    if text.startswith((",", ";"), end) or (text.startswith("(", end) and not rest[1:3].isupper()):
        return True
    if rest.startswith("(") and ")" in rest:  # Schedule 2 (Fees) sets out
        rest = rest.partition(")")[2].lstrip(_AFTER_LABEL)
    return rest[:1].islower() and text[end - 1] != "." and (len(rest) > 60 or ends_sentence(rest))


def _is_table_data(paragraphs: list[Paragraph], position: int, found: Found) -> bool:
    """Whether a number alone in its cell, or a quantity, is a value. A label stands in its row's first filled cell."""
    paragraph = paragraphs[position]
    cell = paragraph.container
    following = paragraphs[position + 1 : position + 2]
    if rest := paragraph.text[found.end :].strip(_AFTER_LABEL):
        if (
            found.marker.brackets
            or found.marker.word
            or len(rest) > _LONGEST_VALUE
            or not (rest[0].isdigit() or rest[0].islower())
        ):
            return False
    elif following and following[0].container is cell and following[0].text:
        return False
    for before in range(position - 1, max(-1, position - _ROW_REACH), -1):
        other = paragraphs[before]
        if not same_row(other.container, cell):
            break
        if other.container is not cell and not is_blank(other):
            return True
    return False


def _inner_heading(clause: Clause, markers: MarkerGrammar) -> Clause:
    """In "Part B - Annex 1" the part is only the address of the annex."""
    text = clause.paragraph.text
    start = len(text) - len(text[clause.end :].lstrip(" \xa0\t-–—:,"))
    found = markers.leading(text, start) if clause.marker.word in markers.vocabulary["part"] else None
    if found and found.marker.word in markers.vocabulary["schedule"]:
        clause.marker, clause.start, clause.end = found
        clause.number, clause.origin = found.marker.readings[0], "typed"
    return clause


def _is_heading(clause: Clause) -> bool:
    paragraph = clause.paragraph
    if clause.origin == "automatic":
        return True
    if paragraph.traits & Trait.WRAPPED:
        return False
    line = paragraph.text[clause.end :].strip(_AFTER_LABEL).partition("\n")[0]
    if len(line) > LONGEST_TITLE * 1.5 or line.endswith((";", ",")):
        return line.startswith("\t")
    return line.startswith(_SEPARATORS) or not line or reads_as_title(line) or stands_out(paragraph)


def _unnumbered_heading(paragraph: Paragraph, schedule_words: dict[str, str], scope: Scope) -> Clause | None:
    """A heading such as "ANNEX: Fees", "First Schedule" or "Disclosure Schedules"."""
    text = paragraph.text
    opening_words = text.lstrip("[").replace(":", " ").lower().split(None, 3)[:3]
    if schedule_words.keys().isdisjoint(opening_words) or paragraph.container.kind == "cell":
        return None
    match = _OPENING_WORDS.match(text)
    if match is None or not reads_as_title(text.rstrip(":")) or paragraph.traits & Trait.WRAPPED:
        return None
    for group in (1, 2, 3):
        printed = (match[group] or "").lower()
        word, start, end = schedule_words.get(printed), match.start(1), match.end(group)
        rest = text[end:].strip(_AFTER_LABEL)
        is_plain_enough = group == 1 and printed == word
        if (
            word
            and (not rest or rest.startswith(_SEPARATORS))
            and (is_plain_enough or (group > 1 and stands_out(paragraph)))
        ):
            marker = Marker(text[start:end], "number", word, readings=(UNNUMBERED,))
            return Clause(paragraph, marker, UNNUMBERED, "typed", start, end, scope, role="heading")
    return None
