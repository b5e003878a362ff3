"""Find the paragraphs that may be clauses or scope headings, by a typed marker or a label that Word computes."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.labels import Label, ListLevel
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import Found, MarkerGrammar, visible
from ooxml_numbering.numbers.numerals import CUSTOM
from ooxml_numbering.numbers.numerals.reading import HAN_FAMILY
from ooxml_numbering.structure.cues.between import Surroundings, same_row
from ooxml_numbering.structure.cues.prose import AFTER_LABEL, LONGEST_TITLE, ends_sentence, is_blank, reads_as_title
from ooxml_numbering.structure.verdicts.labels import is_cited, is_date, rule_out

UNNUMBERED = Number("none", 0)
_LONGEST_VALUE = 24
_LONGEST_SMALL_TITLE = 60
_ROW_REACH = 60
_OPENING_WORDS = re.compile(r"\W*((?:[^\W\d_]\s)+[^\W\d_]\b|[^\W\d_]+)(?:\s+([^\W\d_]+))?(?:\s+([^\W\d_]+))?")
_BRACKETED = re.compile(r"(?: [-–] )?(\(\w{1,5}\))")
_SEPARATORS = ("\t", "\n", "-", "–", "—", ":", ".", "(", "[", "（", "<", "〈", "【")
# Placeholders joined by periods, with no digits or letters of the pattern's own that belong to the number.
_REGULAR = re.compile(r"([^%\d]*?)(%[1-9](?:\.%[1-9])*)((?:[^%\w]|[\u4e00-\u9fff])*)")
_WORD = re.compile(r"§+|[^\W\d_]+(?:[ \xa0][^\W\d_]+)*")
_LETTER_PREFIX = re.compile(r"[A-Z]\.?|[IVX]+\.")
_DECIMALS = frozenset({"decimalZero", "decimalHalfWidth", "decimalFullWidth", "decimalFullWidth2"})


def find_candidates(surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]) -> list[Clause]:
    """Clauses with no place in the tree yet. A heading with no number has the number ``UNNUMBERED``."""
    tree, paragraphs, scope = surroundings.tree, surroundings.paragraphs, surroundings.tree.scopes[0]
    automatic = _AutomaticMarkers(markers).marker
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
    is_sentence = len(rest) > _LONGEST_SMALL_TITLE or ends_sentence(rest)
    return is_sentence and bool(starts_small(rest[:1])) and text[end - 1] != "."


def _is_table_data(paragraphs: list[Paragraph], position: int, found: Found) -> bool:
    """Whether a number alone in its cell, or a quantity, is a value. A label stands in its row's first filled cell."""
    paragraph = paragraphs[position]
    cell = paragraph.container
    if rest := paragraph.text[found.end :].strip(AFTER_LABEL):
        is_amount = found.marker.brackets == "[]" or (not found.marker.brackets and starts_small(rest))
        if found.marker.word or len(rest) > _LONGEST_VALUE or not is_amount:
            return False
    before = reversed(paragraphs[max(0, position - _ROW_REACH) : position])
    row = takewhile(lambda other: same_row(other.container, cell), before)
    return any(other.container is not cell and not is_blank(other) for other in row)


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
    stems = (r"\s?".join(map(re.escape, word[:5])) for word in sorted(vocabulary["schedule"]))
    return re.compile("|".join(stems) or "(?!)")


class _Template(NamedTuple):
    lead: int
    trail: int
    """The lengths of the text before and after the number."""
    outer_levels: tuple[int, ...]
    own_level: int
    family: str
    word: str
    brackets: str


class _AutomaticMarkers:
    """Knows the values behind a label, so most labels need no parsing and none is ambiguous."""

    def __init__(self, grammar: MarkerGrammar) -> None:
        self._grammar = grammar
        self._templates: dict[ListLevel, _Template | None] = {}

    def marker(self, label: Label, display: str) -> Marker | None:
        """``None`` for a bullet, and for a label that shows no number."""
        definition, values = label.definition, label.values
        try:
            template = self._templates[definition]
        except KeyError:
            template = self._templates[definition] = self._template_of(definition)
        if template is None:
            return None if definition.is_bullet else self._parse(label, visible(display).strip())
        outer_levels, value = template.outer_levels, values[template.own_level]
        if not outer_levels:
            return _marker(template, display, value, ())
        above = self._templates.get(label.parent.definition) if outer_levels[0] and label.parent else None
        if above and above.outer_levels and above.outer_levels[0] < outer_levels[0]:  # k.i under 1.k is limb (i)
            whole = _marker(template, display, value, ())
            return Marker(whole.text, "number", whole.word, whole.core.rpartition(".")[2], "()", whole.readings)
        return _marker(template, display, value, tuple([values[level] for level in outer_levels]))

    def _template_of(self, definition: ListLevel) -> _Template | None:
        template = None if definition.is_bullet else _template(definition.pattern, definition.formats)
        if template and template.word:
            return template._replace(word=self._grammar.word_of(template.word))
        return template

    def _parse(self, label: Label, display: str) -> Marker | None:
        """A pattern with digits of its own, such as ``3.%1``, is read as it is printed."""
        definition = label.definition
        family = _family(definition.formats[-1])
        marker = self._grammar.parse(display)
        if marker and marker.kind == "number":
            known = tuple(number for number in marker.readings if number.family == family)
            return Marker(display, "number", marker.word, marker.core, marker.brackets, known[:1] or marker.readings)
        if f"%{definition.level + 1}" not in definition.pattern or family == "none":
            return None
        # Only its own list can carry on a number that has no usual form.
        series = f"{definition.pattern} {label.values[:-1] if definition.pattern.count('%') > 1 else ''}"
        return Marker(display, "number", series, display.rstrip(".:"), "", (Number(family, label.values[-1]),))


@lru_cache(maxsize=4096)
def _marker(template: _Template, display: str, value: int, prefix: tuple[int, ...]) -> Marker:
    """Lists and documents print the same few labels again and again, and share their markers."""
    lead, trail, _, _, family, word, brackets = template
    text = visible(display)
    core = text[lead : len(text) - trail]
    return Marker(text.strip(), "number", word, core, brackets, (Number(family, value, prefix),))


@lru_cache(maxsize=512)
def _template(pattern: str, formats: tuple[str, ...]) -> _Template | None:
    """Its word is as printed."""
    match = _REGULAR.fullmatch(visible(pattern))
    if match is None or _LETTER_PREFIX.fullmatch(match[1]):
        return None
    lead, placeholders, trail = match.groups()
    levels = tuple(int(digit) - 1 for digit in placeholders[1::3])
    if max(levels) >= len(formats) or any(formats[level] in ("none", "bullet") for level in levels):
        return None
    word = _WORD.search(trail) or _WORD.search(lead)
    closes = ")" in trail or "）" in trail
    opens = "(" in lead or "（" in lead
    brackets = "()" if opens and closes else ")" if closes else "[]" if "[" in lead and "]" in trail else "."
    family = _family(formats[levels[-1]])
    return _Template(len(lead), len(trail), levels[:-1], levels[-1], family, word[0] if word else "", brackets)


def _family(format_name: str) -> str:
    """The name that the same numerals get when they are typed."""
    if format_name in _DECIMALS or format_name.startswith(CUSTOM + "0"):
        return "decimal"
    return HAN_FAMILY if format_name.startswith(("chinese", "taiwaneseCounting", "japaneseCounting")) else format_name
