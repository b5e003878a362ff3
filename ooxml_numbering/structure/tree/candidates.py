"""Find the markers that may be the labels of clauses or scope headings: typed, or computed by Word.

Most open a paragraph. Items after line breaks, and headings that have run into other words, stand further on.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile, zip_longest
from typing import NamedTuple

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, Shape
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.labels import Label, ListLevel
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import Found, MarkerGrammar, visible
from ooxml_numbering.numbers.numerals import CUSTOM
from ooxml_numbering.numbers.numerals.reading import HAN_FAMILY
from ooxml_numbering.structure.cues.between import REACH, Surroundings, same_row
from ooxml_numbering.structure.cues.likeness import follows, is_first, shape_of
from ooxml_numbering.structure.cues.prose import AFTER_LABEL, LONGEST_TITLE, ends_sentence, is_blank, reads_as_title
from ooxml_numbering.structure.cues.quotations import is_code
from ooxml_numbering.structure.cues.run_in import spell_like
from ooxml_numbering.structure.verdicts.labels import is_cited, is_date, lookalike, rule_out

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
_WORDS_IN_FRONT = 2


def find_candidates(surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]) -> list[Clause]:
    """Clauses with no place in the tree yet. A heading with no number has the number ``UNNUMBERED``."""
    tree, paragraphs, scope = surroundings.tree, surroundings.paragraphs, surroundings.tree.scopes[0]
    templates: dict[ListLevel, _Template | None] = {}
    scope_words = markers.vocabulary["schedule"] | markers.vocabulary["part"]
    stems = _stems(markers.vocabulary).search
    candidates: list[Clause] = []
    cited: list[str] = []
    for position, paragraph in enumerate(paragraphs):
        label, text = paragraph.label, paragraph.text
        display = label.display if label else None
        if not (text or display) or paragraph.index in left_out or (label and display and label.definition.is_bullet):
            continue
        if label and display and (marker := _automatic_marker(label, display, markers, templates)):
            clause = Clause(paragraph, marker, marker.readings[0], "automatic", 0, 0, scope)
        elif found := markers.leading(text):
            marker, start, end = found
            if marker.kind != "number":
                continue
            if text.startswith("(", end) or cited:
                marker, end, cited = _first_new_step(text, found, cited, candidates, markers)
            clause = Clause(paragraph, marker, marker.readings[0], "typed", start, end, scope)
            if rule_out(
                tree,
                clause,
                opens_sentence=found.marker.word and _opens_sentence(text, found.end),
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
    return _with_inner_labels(candidates, surroundings, markers, left_out)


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


def _opens_sentence(text: str, end: int) -> bool:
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


def _automatic_marker(
    label: Label, display: str, markers: MarkerGrammar, templates: dict[ListLevel, _Template | None]
) -> Marker | None:
    """The values behind a label are known, so most need no parsing and none is ambiguous."""
    definition, values = label.definition, label.values
    if definition not in templates:
        found = _template(definition.pattern, definition.formats)
        templates[definition] = found and found._replace(word=found.word and markers.word_of(found.word))
    if (template := templates[definition]) is None:
        return _parsed_label(label, visible(display).strip(), markers)
    outer_levels, value = template.outer_levels, values[template.own_level]
    above = templates.get(label.parent.definition) if outer_levels and label.parent else None
    if above and above.outer_levels and above.outer_levels[0] < outer_levels[0]:  # k.i under 1.k is limb (i)
        whole = _marker(template, display, value, ())
        return replace(whole, core=whole.core.rpartition(".")[2], brackets="()")
    return _marker(template, display, value, tuple([values[at] for at in outer_levels]) if outer_levels else ())


def _parsed_label(label: Label, display: str, markers: MarkerGrammar) -> Marker | None:
    """A pattern with digits of its own, such as ``3.%1``, is read as it is printed. ``None`` if it shows no number."""
    definition = label.definition
    family, marker = _family(definition.formats[-1]), markers.parse(display)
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


def _with_inner_labels(
    candidates: list[Clause], surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]
) -> list[Clause]:
    labelled = {clause.paragraph.index for clause in candidates}  # an indented list may have been converted as code
    inner = [
        clause
        for paragraph in surroundings.paragraphs
        if "\n" in paragraph.text and paragraph.index not in left_out
        if paragraph.index in labelled or not is_code(paragraph)
        for clause in _after_line_breaks(paragraph, surroundings, markers)
    ]
    candidates = _merged(candidates, [*inner, *_first_signs(candidates, markers)])
    return _merged(candidates, list(_buried_headings(candidates, surroundings, markers, left_out)))


def set_stops(candidates: list[Clause], placed: list[Clause]) -> None:
    """End each clause's words where the next clause of its paragraph opens."""
    for clause in candidates:
        clause.stop = None
    for clause, following in pairwise(placed):
        if following.inside and following.paragraph is clause.paragraph:
            clause.stop = following.start


def _merged(candidates: list[Clause], others: list[Clause]) -> list[Clause]:
    if others:
        candidates = sorted([*candidates, *others], key=lambda clause: (clause.paragraph.index, clause.start))
        set_stops(candidates, candidates)
    return candidates


def _after_line_breaks(paragraph: Paragraph, surroundings: Surroundings, markers: MarkerGrammar) -> Iterator[Clause]:
    text, vocabulary = paragraph.text, surroundings.vocabulary
    position = len(text) - len(text.lstrip())
    while position := text.find("\n", position) + 1:
        found = None if text.startswith("\n", position) else markers.leading(text, position)
        if found is None or found.marker.kind != "number" or text.find("\n", position, found.start) >= 0:
            continue
        marker, start, end = found
        clause = Clause(paragraph, marker, marker.readings[0], "typed", start, end, surroundings.tree.scopes[0])
        opens_scope = marker.word in vocabulary["schedule"] or marker.word in vocabulary["part"]
        if not lookalike(clause) and not opens_scope and not (marker.word and _opens_sentence(text, end)):
            clause.inside = True
            yield clause


def _first_signs(candidates: list[Clause], markers: MarkerGrammar) -> Iterator[Clause]:
    """A ① straight after an article's heading, which is the parent of the items that come before ②."""
    for article in [clause for clause in candidates if clause.marker.word and clause.role == "clause"]:
        text = article.paragraph.text
        start = text.find("①", article.end, article.end + LONGEST_TITLE)
        is_first_words = start > 0 and text[article.end : start].rstrip()[-1:] in ")）]】"
        if is_first_words and (found := markers.leading(text, start)):
            number = found.marker.readings[0]
            yield Clause(article.paragraph, found.marker, number, "typed", start, found.end, article.scope, inside=True)


def _buried_headings(
    candidates: list[Clause], surroundings: Surroundings, markers: MarkerGrammar, left_out: Container[int]
) -> Iterator[Clause]:
    """Look for Section 3 after Section 2: behind a word in front, or at the end of the paragraph before."""
    series: dict[Shape, list[Clause]] = {}
    for clause in candidates:
        marker = clause.marker
        is_heading = marker.word or (marker.brackets == "." and marker.core.isdigit())
        if is_heading and clause.origin == "typed" and marker.core and not clause.number.prefix:
            series.setdefault(shape_of(marker, clause.number), []).append(clause)
    firsts = {above.paragraph.index for above in candidates if is_first(above.number)} if series else set()
    for members in series.values():
        for earlier, later in zip_longest(members, members[1:]):
            ordinal = earlier.number.ordinal + 1
            if later.number.ordinal != ordinal + 1 if later else not earlier.marker.word:
                continue
            label = spell_like(earlier, earlier.number, ordinal)
            position = surroundings.position(earlier.paragraph) + 1
            end = surroundings.position(later.paragraph) if later else len(surroundings.paragraphs)
            for paragraph in surroundings.paragraphs[position : min(end, position + REACH)]:
                start = paragraph.text.rfind(label.rstrip(".") if earlier.marker.word else label)
                is_due = start > 0 and paragraph.index not in left_out and (later or paragraph.index + 1 in firsts)
                if is_due and (heading := _heading_at(paragraph, start, earlier, markers)):
                    yield heading
                    break


def _heading_at(paragraph: Paragraph, start: int, sibling: Clause, markers: MarkerGrammar) -> Clause | None:
    text = paragraph.text
    found = markers.leading(text, start)
    if found is None or not any(follows(sibling.number, number) for number in found.marker.readings):
        return None
    marker, _, end = found
    before, title = text[:start], text[end:].strip(" .:-–—\t\n")
    if not reads_as_title(title):
        return None
    heading = Clause(paragraph, marker, marker.readings[0], "typed", start, end, sibling.scope, role=sibling.role)
    if ends_sentence(before) and (before[-1].isspace() or not before[-2:-1].isdigit()):
        heading.inside = True
    elif marker.word and len(before.split()) <= _WORDS_IN_FRONT and not paragraph.label and not markers.leading(text):
        heading.marker, heading.start = replace(marker, text=text[:end].strip()), len(text) - len(text.lstrip())
    else:
        return None
    return heading
