"""English, numbers and symbols in LaTeX titles on right-to-left lines.

The rules run in order, and each masks the text that it has matched, so that one stretch gives one issue.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from ooxml_numbering.contents.entries import HEBREW, LATIN, Entry
from ooxml_numbering.read.latex.text import MASK, TexText
from ooxml_numbering.rules.contents.hits import Hit, TableCase, quoted

_PARENTHESES = re.compile(r"[()]")


def bare_text(case: TableCase) -> Iterator[Hit]:
    for entry in case.contents.entries:
        if entry.latex and entry.right_to_left:
            yield from _LatexTitle(case, entry, entry.latex.heading.title).hits()


class _LatexTitle:
    def __init__(self, case: TableCase, entry: Entry, text: TexText) -> None:
        self.case = case
        self.entry = entry
        self.text = text
        self.raw = text.raw
        self.left = text.bare
        """The bare text that no rule has used up yet."""
        self.has_hebrew = HEBREW.search(self.raw) is not None

    def hits(self) -> Iterator[Hit]:
        yield from self._english_entry()
        yield from self._report("toc-url-path-not-ltr", "address", self._take("url"))
        for code in self._take_code():
            yield from self._report("toc-code-inline-not-ltr", "code", [code], "phrase" if " " in code else "word")
        yield from self._report("toc-math-parens-in-hebrew", "expression", self._take("call"))
        yield from self._report("toc-formula-not-ltr", "formula", self._take("formula"))
        yield from self._percentages()
        yield from self._report("toc-symbol-not-ltr", "name", self._take("suffixed_name"), "suffix")
        yield from self._report("toc-symbol-not-ltr", "symbol in", self._take("symbol"), "sign")
        if self.has_hebrew:
            yield from self._parentheses()
        yield from self._report("toc-english-text-naked", "English", self._take("phrase"), "phrase")
        yield from self._neighbouring_wrappers()
        yield from self._single_words()
        numbers = [number for number in self._take("number") if number != number[::-1] or self.case.options.strict]
        yield from self._report("toc-symbol-not-ltr", "number", numbers, "number")

    def _report(self, rule: str, noun: str, found: list[str], trigger: str = "") -> Iterator[Hit]:
        if found:
            yield Hit(rule, self.entry, f"The {noun} {quoted(found[0])} is not set left to right.", trigger)

    def _matches(self, expression: str) -> list[re.Match[str]]:
        return list(self.case.config.expression(expression).finditer(self.left))

    def _take(self, expression: str) -> list[str]:
        return self._use_up([match.span() for match in self._matches(expression)])

    def _use_up(self, spans: list[tuple[int, int]]) -> list[str]:
        if spans:
            characters = list(self.left)
            for start, end in spans:
                characters[start:end] = MASK * (end - start)
            self.left = "".join(characters)
        return [self.raw[start:end] for start, end in spans]

    def _take_code(self) -> list[str]:
        spans, start = [], 0
        for is_code, pieces in groupby(self.text, key=lambda piece: piece.style.code and piece.style.bare):
            end = start + len(TexText(pieces).raw)
            if is_code and sum(character.isascii() and character != " " for character in self.left[start:end]) > 1:
                spans.append((start, end))
            start = end
        return [code.strip() for code in self._use_up(spans)]

    def _english_entry(self) -> Iterator[Hit]:
        if self.has_hebrew or LATIN.search(self.left):
            return
        patterns = self.case.config.patterns
        english = [style.wrappers for text, style in self.text if not style.opaque and LATIN.search(text)]
        if any(
            wrappers.intersection(patterns["english_wrappers"]) and wrappers.isdisjoint(patterns["embedding_wrappers"])
            for wrappers in english
        ):
            message = f"The English entry {quoted(self.entry.title)} stays on a right-to-left line."
            yield Hit("toc-english-entry-not-ltr", self.entry, message)

    def _percentages(self) -> Iterator[Hit]:
        if "%" not in self.left:
            return
        yield from self._report("toc-percentage-not-ltr", "percentage", self._take("percentage"), "bare")
        for match in self.case.config.expression("percentage").finditer(self.raw):
            if self.left[match.end() - 1] == "%":
                message = f"The sign of {quoted(match[0])} is outside the wrapper that holds its digits."
                yield Hit("toc-percentage-not-ltr", self.entry, message, "split")
                break

    def _parentheses(self) -> Iterator[Hit]:
        visible = self.text.masked(lambda style: not style.opaque)
        if "(" not in visible:
            return
        stretches = [style.stretch for text, style in self.text for _ in text]
        opened: list[int] = []
        nests: list[tuple[int, int]] = []
        split = nested = False
        for match in _PARENTHESES.finditer(visible):
            if match[0] == "(":
                nested = bool(opened)
                opened.append(match.start())
            elif opened:
                start = opened.pop()
                split |= stretches[start] != stretches[match.start()]
                inside = self.left[start : match.end()] if nested and not opened and self.left[start] == "(" else ""
                if HEBREW.search(inside) and self.case.config.expression("phrase").search(inside):
                    nests.append((start, match.end()))
        yield from self._report("toc-nested-parens-bidi", "English within", self._use_up(nests))
        if split:
            message = f"In {quoted(self.entry.title)} a wrapper holds only one half of a pair of parentheses."
            yield Hit("toc-nested-parens-bidi", self.entry, message)

    def _neighbouring_wrappers(self) -> Iterator[Hit]:
        previous = ""
        for stretch, pieces in groupby(self.text, key=lambda piece: piece.style.stretch):
            text = TexText(pieces).masked(lambda style: not style.opaque)
            if stretch and LATIN.search(text):
                if previous:
                    message = f"{quoted(previous)} and {quoted(text)} are wrapped apart, so they change places."
                    yield Hit("toc-mixed-alternating-complex", self.entry, message.replace(MASK, ""), "wrapped")
                    return
                previous = text
            elif not text.isspace():
                previous = ""

    def _single_words(self) -> Iterator[Hit]:
        words = self._matches("word")
        if not words:
            return
        self._use_up([word.span() for word in words])
        if HEBREW.search(self.raw, words[0].end(), words[-1].start()):
            message = f"{quoted(words[0][0])} and {quoted(words[-1][0])} alternate with Hebrew and are not wrapped."
            yield Hit("toc-mixed-alternating-complex", self.entry, message, "bare")
            return
        # No Hebrew lies between the words, so it is on the same sides of them all.
        amid_hebrew = HEBREW.search(self.raw, 0, words[0].start()) and HEBREW.search(self.raw, words[-1].end())
        for word in words:
            if self.case.config.expression("acronym").fullmatch(word[0]):
                yield from self._report("toc-acronym-not-ltr", "acronym", [word[0]])
            elif not self.has_hebrew:
                yield from self._report("toc-english-text-naked", "English", [word[0]], "word")
            else:
                rule = "toc-mixed-heb-eng-heb" if amid_hebrew else "toc-english-text-not-ltr"
                yield from self._report(rule, "English word", [word[0]])
