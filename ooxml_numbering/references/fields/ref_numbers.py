"""The paragraph number that a REF field shows, by its switches (ECMA-376 Part 1, 17.16.5.50)."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import dropwhile
from operator import itemgetter

from ooxml_numbering.model.document import Field, Paragraph, Part, position_of
from ooxml_numbering.model.labels import Label
from ooxml_numbering.numbers.counters import LONGEST_PATTERN, PLACEHOLDER
from ooxml_numbering.numbers.numerals import IN_WORDS
from ooxml_numbering.references.lookups import by_key, remembered

NO_NUMBER = "0"
"""What Word shows for a target that is not numbered."""

_components = re.compile(r"[^\W_]+").findall
_REACH = 300  # paragraphs
_WORDS = re.compile(r"[^.,:;()\[\]{}<>/\\\-–—]+")


class ListPositions:
    """Where each field stands in each list, which decides how much context ``\\r`` leaves out."""

    def label_before(self, part: Part, field: Field, list_id: str) -> Label | None:
        """The list's last label before the field."""
        entries = self._lists(part).get(list_id, [])
        position = bisect_right(entries, (field.paragraph_index, field.start), key=itemgetter(0))
        return entries[position - 1][1] if position else None

    @remembered
    def _lists(self, part: Part) -> dict[str, list[tuple[tuple[int, int], Label]]]:
        entries = [((each.index, -1), each.label) for each in part.paragraphs if each.label]
        entries += [((each.paragraph_index, each.start), each.label) for each in part.fields if each.label]
        return by_key((entry[1].definition.list_id, entry) for entry in sorted(entries, key=itemgetter(0)))


def context_of(label: Label) -> list[Label]:
    """The labels that make up a full number, outermost first. One that shows its parents stands in for them."""
    chain = [label]
    while label.parent is not None and not _shows_parents(label):
        label = label.parent
        if not label.definition.is_bullet:
            chain.append(label)
    return chain[::-1]


def relative_to(chain: list[Label], position: Label | None) -> list[Label]:
    """The chain without the leading labels that also stand above this position. Its last label always stays."""
    above = set()
    while position is not None:
        above.add(position)
        position = position.parent
    return [*dropwhile(above.__contains__, chain[:-1]), chain[-1]]


def stands_under(cited: str, own: str, part: Part, paragraph: Paragraph, top: Label) -> bool:
    """Whether a citation is an item's own number, led by that of the clause above it: one of another list, or typed.

    ``top`` is the outermost label of the item's own number. Brackets do not count: 6.2(a) may cite an a).
    """
    rest, passed = _without(_components(cited), [_components(own)]), {top.definition.list_id}
    position = position_of(part.paragraphs, paragraph.index)
    for earlier in reversed(part.paragraphs[max(0, position - _REACH) : position]) if rest else ():
        label = earlier.label
        if label is None:
            if _components(next(iter(earlier.text.split(None, 1)), "")) == rest:
                return True
        elif label.definition.list_id not in passed and not label.definition.is_bullet:
            chain = context_of(label)
            spellings = (spell(chain[start:], words) for start in range(len(chain)) for words in ({}, {"t": ""}))
            rest = _without(rest or [], map(_components, spellings))
            if not rest:
                return rest is not None
            passed.add(label.definition.list_id)
    return False


def _without(components: list[str], endings: Iterable[list[str]]) -> list[str] | None:
    """What is left before the first of these endings that it has, if it has any."""
    return next((components[: -len(end)] for end in endings if end and components[-len(end) :] == end), None)


def spell(chain: list[Label], switches: Mapping[str, str]) -> str:
    """The labels as one number: ``1(a)``, ``1.a.i``."""
    separator = switches.get("d", "")
    number = ""
    for label in chain:
        piece = (_without_words(label) if "t" in switches else label.text).strip()
        if number and piece and (separator or piece[0] == "("):
            number = number.removesuffix(".") + separator
        number += piece
    return number.removesuffix(".") or NO_NUMBER


def _shows_parents(label: Label) -> bool:
    definition = label.definition
    return definition.pattern.count("%") > (f"%{definition.level + 1}" in definition.pattern)


def _without_words(label: Label) -> str:
    """The label with only its numbers and their punctuation: ``Section 1.01`` gives ``1.01``."""
    definition, text = label.definition, label.text
    literals = PLACEHOLDER.split(definition.pattern[:LONGEST_PATTERN])[::2]
    if len(literals) < 2 or not text:
        return text
    opening, closing = literals[0], literals[-1]
    middle = text[len(opening) : len(text) - len(closing)]
    if IN_WORDS.isdisjoint(definition.formats):
        for literal in literals[1:-1]:
            if literal:
                middle = middle.replace(literal, _WORDS.sub("", literal), 1)
    opening = "" if opening[-1:].isspace() else opening
    return _WORDS.sub("", opening) + middle + _WORDS.sub("", closing)
