"""Every definition of a document, with the uses of its term."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Scope
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.terms.definitions import Definition, TermDefinitions

Key = tuple[str, ...]
"""What the forms of a term share: the stem of each word."""

_TOKEN = re.compile(rf"((?:{WORD_LETTER}|[\d_])++|[^\s‑-])")
_SHORTEST_STEM = 3
_SHORTEST_GLOSSARY = 5
_REMEMBERED = 8192


class Use(NamedTuple):
    paragraph: Paragraph
    span: tuple[int, int]

    @property
    def words(self) -> str:
        return " ".join(self.paragraph.text[slice(*self.span)].split())


class Stems:
    """Takes the case and the endings off the words of one language."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        endings = vocabulary.files[0].inflection or "|".join(vocabulary.files[0].endings)
        self._ending = re.compile(rf"(?<=\w{{{_SHORTEST_STEM}}})(?:{endings})$")
        remembered = lru_cache(_REMEMBERED)
        self.stem, self.key, self.listed = remembered(self._stem), remembered(self._key), remembered(self._listed)

    def _stem(self, word: str) -> str:
        return self._ending.sub("", fold(word).replace("’", "'")).replace("y", "i")  # as Party and Parties differ

    def _key(self, term: str) -> Key:
        return tuple(map(self.stem, _TOKEN.findall(term.replace("(s)", ""))))

    def _listed(self, *lists: str) -> frozenset[Key]:
        return frozenset(self.key(word) for name in lists for word in self._vocabulary[name])


stems_of = lru_cache(maxsize=16)(Stems)


class Terms:
    """The terms of the main text and the notes. A contents page neither defines nor uses any."""

    def __init__(self, definitions: TermDefinitions) -> None:
        self.definitions, self.tree, self.vocabulary = definitions, definitions.tree, definitions.vocabulary
        self.paragraphs = [
            paragraph
            for part in definitions.document.parts
            for paragraph in part.paragraphs
            if paragraph.text and part.kind not in ("header", "footer")
            and not (part.name == MAIN_PART and paragraph.index in self.tree.contents)
        ]  # fmt: skip
        self.text = "\0".join(paragraph.text for paragraph in self.paragraphs)
        self.folded = fold(self.text)
        self._starts = [0, *accumulate(len(paragraph.text) + 1 for paragraph in self.paragraphs)]
        self.stems = stems_of(self.vocabulary)
        self.key = self.stems.key
        self.mentioned: dict[Key, list[Definition]] = {}
        """Whatever may be a definition: each quotation and label of the main text too."""
        self.defined: dict[Key, list[Definition]] = {}
        for definition in (each for paragraph in self.paragraphs for each in definitions.of(paragraph)):
            key = self.key(definition.term)
            if definition.way != "mentioned" or definition.paragraph.part == MAIN_PART:
                self.mentioned.setdefault(key, []).append(definition)
            if definition.way != "mentioned":
                self.defined.setdefault(key, []).append(definition)
        entries = sum(any(each.is_entry for each in found) for found in self.defined.values())
        self.has_glossary = entries >= _SHORTEST_GLOSSARY

    def at(self, start: int, end: int) -> Use:
        """The words at this range of ``text``."""
        position = bisect_right(self._starts, start) - 1
        return Use(self.paragraphs[position], (start - self._starts[position], end - self._starts[position]))

    def instrument(self, paragraph: Paragraph) -> Scope:
        """The body, schedule or enclosed document that holds a paragraph. The parts of the body are one."""
        scope = self.tree.scope_at(paragraph.index if paragraph.part == MAIN_PART else -1)
        return scope if any(each.kind != "part" for each in scope.lineage()) else self.tree.scopes[0]

    @cached_property
    def uses(self) -> dict[Key, list[Use]]:
        return self.uses_of(each[0].term for each in self.defined.values())

    def uses_of(self, terms: Iterable[str]) -> dict[Key, list[Use]]:
        """Where these terms stand with their capitals, in any form. Of two that overlap, the longer is meant."""
        by_key = {self.key(term): term for term in terms}
        lengths: dict[str, set[int]] = {}
        for key in by_key:
            lengths.setdefault(key[0], set()).add(len(key))
        pieces = _TOKEN.split(self.text)
        words, offsets = pieces[1::2], [*accumulate(map(len, pieces))]
        stems = tuple(map(self.stems.stem, words))
        uses: dict[Key, list[Use]] = {key: [] for key in by_key}
        end = 0
        for at in [at for at, stem in enumerate(stems) if stem in lengths]:
            for length in sorted(lengths[stems[at]], reverse=True) if at >= end else ():
                term = by_key.get(key := stems[at : at + length])
                if term and (starts_small(term) or not starts_small(words[at])):
                    end = at + len(key)
                    uses[key].append(self.at(offsets[2 * at], offsets[2 * end - 1]))
                    break
        return uses

    def uses_under(self, definition: Definition) -> list[Use]:
        """The uses that take their meaning from it. An instrument that defines a term too keeps its own."""
        key, own = self.key(definition.term), self.instrument(definition.paragraph)
        others = {self.instrument(each.paragraph) for each in self.defined[key]} - {own}
        defining = {(each.paragraph, each.span[0]) for each in self.defined[key]}
        uses = (use for use in self.uses[key] if (use.paragraph, use.span[0]) not in defining)
        return [use for use in uses if self.instrument(use.paragraph) not in others]

    def echoes(self, term: str) -> Iterator[Use]:
        """Wherever its words stand in any case and with any ending, as "controlled" does for Control."""
        words = _TOKEN.findall(fold(term.replace("(s)", "")))
        roots = (word[: max(_SHORTEST_STEM + 1, len(word) - _SHORTEST_STEM)] for word in words)
        stems = (root[: len(self.stems.stem(word))] for root, word in zip(roots, words, strict=True) if word.isalnum())
        for match in re.finditer(r"\w{0,9}\W{0,3}".join(stems), self.folded):
            yield self.at(*match.span())
