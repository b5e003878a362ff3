"""Find the paragraphs that may be clauses or scope headings."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace
from functools import lru_cache

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import Found, MarkerGrammar
from ooxml_numbering.structure.cues.between import Surroundings, same_row
from ooxml_numbering.structure.cues.prose import AFTER_LABEL, LONGEST_TITLE, ends_sentence, is_blank, reads_as_title
from ooxml_numbering.structure.tree.automatic import AutomaticMarkers
from ooxml_numbering.structure.verdicts.labels import is_cited, is_date, rule_out

UNNUMBERED = Number("none", 0)
_LONGEST_VALUE = 24
_LONGEST_SMALL_TITLE = 60
_ROW_REACH = 60
_OPENING_WORDS = re.compile(r"\W*((?:[^\W\d_]\s)+[^\W\d_]\b|[^\W\d_]+)(?:\s+([^\W\d_]+))?(?:\s+([^\W\d_]+))?")
_BRACKETED = re.compile(r"(?: [-–] )?(\(\w{1,5}\))")
_SEPARATORS = ("\t", "\n", "-", "–", "—", ":", ".", "(", "[", "（", "<", "〈", "【")


def find_candidates(surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]) -> list[Clause]:
    """Clauses with no place in the tree yet. A heading with no number has the number ``UNNUMBERED``."""
    tree, paragraphs, scope = surroundings.tree, surroundings.paragraphs, surroundings.tree.scopes[0]
    automatic = AutomaticMarkers(markers).marker
    leading = markers.leading
    scope_words = markers.vocabulary["schedule"] | markers.vocabulary["part"]
    stems = _stems(markers.vocabulary).search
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
            if marker.kind != "number":
                continue
            if text.startswith("(", end) or cited:
                marker, end, cited = _first_new_step(text, found, cited, candidates, markers)
            clause = Clause(paragraph, marker, marker.readings[0], "typed", start, end, scope)
            if rule_out(
                tree,
                clause,
                opens_sentence=found.marker.word and opens_sentence(text, found.end),
                mid_sentence=is_cited(clause, surroundings),
                date=is_date(clause, surroundings),
                equation=paragraph.traits & Trait.EQUATION and not text[end:].strip(),
                table_value=paragraph.container.kind == "cell" and _is_table_data(paragraphs, position, found),
            ):
                continue
        else:
            may_name = len(text) <= LONGEST_TITLE and paragraph.container.kind != "cell" and stems(fold(text[:48]))
            if may_name and (heading := _unnumbered_heading(paragraph, surroundings)):
                candidates.append(heading)
            continue
        if marker.word in scope_words:
            if rule_out(tree, clause, not_set_as_heading=not _is_heading(clause, surroundings)):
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


def opens_sentence(text: str, end: int) -> bool:
    """Whether "Section 1.02" is a reference that is the subject of its sentence."""
    rest = text[end : end + 200].lstrip(AFTER_LABEL)
    if text.startswith((",", ";"), end) or (text.startswith("(", end) and starts_small(rest[1:])):
        return True
    if rest.startswith("(") and ")" in rest:  # Schedule 2 (Fees) sets out
        rest = rest.partition(")")[2].lstrip(AFTER_LABEL)
    return (
        bool(starts_small(rest[:1]))
        and text[end - 1] != "."
        and (len(rest) > _LONGEST_SMALL_TITLE or ends_sentence(rest))
    )


def _is_table_data(paragraphs: list[Paragraph], position: int, found: Found) -> bool:
    """Whether a number alone in its cell, or a quantity, is a value. A label stands in its row's first filled cell."""
    paragraph = paragraphs[position]
    cell = paragraph.container
    if rest := paragraph.text[found.end :].strip(AFTER_LABEL):
        is_amount = found.marker.brackets == "[]" or (not found.marker.brackets and starts_small(rest))
        if found.marker.word or len(rest) > _LONGEST_VALUE or not is_amount:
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


def _is_heading(clause: Clause, surroundings: Surroundings) -> bool:
    paragraph = clause.paragraph
    if clause.origin == "automatic":
        return True
    line = paragraph.text[clause.end :].strip(AFTER_LABEL).partition("\n")[0]
    if len(line) > LONGEST_TITLE * 1.5 or line.endswith((";", ",")):
        return line.startswith("\t")
    return line.startswith(_SEPARATORS) or not line or reads_as_title(line) or surroundings.stands_out(paragraph)


def _unnumbered_heading(paragraph: Paragraph, surroundings: Surroundings) -> Clause | None:
    """A heading such as "ANNEX: Fees", "First Schedule" or "Disclosure Schedules"."""
    text, vocabulary = paragraph.text, surroundings.vocabulary
    match = _OPENING_WORDS.match(text)
    if match is None or not reads_as_title(text.rstrip(":")):
        return None
    for group in (1, 2, 3):
        printed = fold("".join((match[group] or "").split()))  # 附 則 is spaced out
        word, start, end = vocabulary.lemma(printed), match.start(1), match.end(group)
        rest = text[end:].strip(AFTER_LABEL)
        is_heading = printed == word if group == 1 else surroundings.stands_out(paragraph)
        if word in vocabulary["schedule"] and (not rest or rest.startswith(_SEPARATORS)) and is_heading:
            marker, scope = Marker(text[start:end], "number", word, readings=(UNNUMBERED,)), surroundings.tree.scopes[0]
            return Clause(paragraph, marker, UNNUMBERED, "typed", start, end, scope, role="heading")
    return None


@lru_cache(maxsize=16)
def _stems(vocabulary: Vocabulary) -> re.Pattern[str]:
    """A cheap first test for the schedule words, whatever their endings."""
    return re.compile(
        "|".join(r"\s?".join(map(re.escape, word[:5])) for word in sorted(vocabulary["schedule"])) or "(?!)"
    )
