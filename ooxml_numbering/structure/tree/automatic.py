"""Turn the labels that Word computes into markers, so that they are judged together with typed ones."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from ooxml_numbering.model.labels import Label, ListLevel
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import MarkerGrammar, visible
from ooxml_numbering.numbers.numerals import CUSTOM
from ooxml_numbering.numbers.numerals.reading import HAN_FAMILY

# Placeholders joined by periods, with no digits or letters of the pattern's own that belong to the number.
_REGULAR = re.compile(r"([^%\d]*?)(%[1-9](?:\.%[1-9])*)((?:[^%\w]|[\u4e00-\u9fff])*)")
_WORD = re.compile(r"§+|[^\W\d_]+(?:[ \xa0][^\W\d_]+)*")
_LETTER_PREFIX = re.compile(r"[A-Z]\.?|[IVX]+\.")
_DECIMALS = frozenset({"decimalZero", "decimalHalfWidth", "decimalFullWidth", "decimalFullWidth2"})


class _Template(NamedTuple):
    lead: int
    trail: int
    """The lengths of the text before and after the number."""
    outer_levels: tuple[int, ...]
    own_level: int
    family: str
    word: str
    brackets: str


class AutomaticMarkers:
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
