"""Direction in Word. Word orders characters itself, so only paragraph settings, run marks and overrides go wrong."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from ooxml_numbering.contents.entries import HEBREW, LATIN, LEVEL_NAMES, SUBSUBSECTION, Entry
from ooxml_numbering.contents.from_word import descends, opens_in_hebrew
from ooxml_numbering.contents.hierarchy import is_roman
from ooxml_numbering.contents.word import Span, WordEntry
from ooxml_numbering.model.document import Paragraph, Part, Trait
from ooxml_numbering.rules.contents.hits import Hit, TableCase, named, quoted

_OVERRIDE = re.compile("\u202e[^\u202a-\u202e\t\n]*")
_PLACE = attrgetter("paragraph_index")
_SIGN_APART = "has its sign in a run of the other direction"
_MARKED = "is in a run marked right to left"
_PARENTHESES = re.compile(r"[()]")


def _forced(part: Part, paragraph: Paragraph) -> bytearray:
    """Flags for the text that is forced to run right to left, by ``w:bdo`` or by U+202E."""
    first, last = (bisect_left(part.overrides, paragraph.index + step, key=_PLACE) for step in (0, 1))
    typed = [match.span() for match in _OVERRIDE.finditer(paragraph.text)]
    return _flags(paragraph.text, [*((each.start, each.end) for each in part.overrides[first:last]), *typed])


def _flags(text: str, spans: list[Span]) -> bytearray:
    """1 for each character in the spans, and 0 for the others."""
    flags = bytearray(len(text))
    for start, end in spans:
        flags[start:end] = b"\1" * len(flags[start:end])
    return flags


def directions(case: TableCase) -> Iterator[Hit]:
    for entry in case.contents.entries:
        if entry.word and (entry.right_to_left or HEBREW.search(entry.title)):
            yield from _WordLine(case, entry, entry.word).hits()


def footers(case: TableCase) -> Iterator[Hit]:
    if not case.contents.right_to_left:
        return
    for part in case.parts:
        for field in part.fields if part.kind == "footer" else ():
            paragraph = part.paragraph(field.paragraph_index) if field.kind == "PAGE" else None
            if paragraph and any(_forced(part, paragraph)[field.start : field.end]):
                message = "The footer's page number is forced to run right to left."
                line = paragraph.index + 1
                yield Hit("toc-footer-page-not-ltr", None, message, "forced", line, paragraph.text, part=part.name)


class _WordLine:
    def __init__(self, case: TableCase, entry: Entry, stored: WordEntry) -> None:
        self.case = case
        self.entry = entry
        self.stored = stored
        self.text = stored.paragraph.text
        self.forced = _forced(case.parts[0], stored.paragraph)
        self.marked = _flags(self.text, case.parts[0].right_to_left_spans.get(stored.paragraph.index, []))
        self.used = bytearray(len(self.text))
        self.has_latin = LATIN.search(entry.title) is not None

    def hits(self) -> Iterator[Hit]:
        yield from self._paragraph()
        if self.entry.right_to_left:
            yield from self._number_and_page()
            if any(self.forced) or any(self.marked):
                yield from self._title()

    def _paragraph(self) -> Iterator[Hit]:
        entry, layout = self.entry, self.stored.paragraph.format
        if not HEBREW.search(entry.title):
            if self.has_latin and entry.heading and not entry.heading.format.right_to_left:
                message = f"The English entry {named(entry)} is on a right-to-left line, unlike its heading."
                yield Hit("toc-english-entry-not-ltr", entry, message, "paragraph")
            return
        if not entry.right_to_left and self.case.contents.right_to_left and opens_in_hebrew(entry.title):
            message = f"The Hebrew entry {named(entry)} is in a left-to-right paragraph."
            yield Hit("toc-text-not-right-aligned", entry, message, "paragraph")
            return
        if entry.right_to_left and layout.align in ("right", "end"):
            message = f"The Hebrew entry {named(entry)} is aligned to the left edge."
            yield Hit("toc-left-alignment-detected", entry, message, "paragraph")
        hebrew_at_both_ends = opens_in_hebrew(entry.title) and opens_in_hebrew(entry.title[::-1])
        if not entry.right_to_left and self.has_latin and hebrew_at_both_ends:
            message = f"{named(entry)} is in a left-to-right paragraph, so its Hebrew parts change places."
            yield Hit("toc-mixed-heb-eng-heb", entry, message, "paragraph")
        else:
            yield from self._unmarked_hebrew()

    def _unmarked_hebrew(self) -> Iterator[Hit]:
        start, end = self.stored.title_span
        loose = [match.start() for match in HEBREW.finditer(self.text, start, end) if not self.marked[match.start()]]
        if not loose:
            return
        stretch = self.text[loose[0] : loose[-1] + 1]
        amid_latin = LATIN.search(self.text, start, loose[0]) and LATIN.search(self.text, loose[-1], end)
        punctuated = not all(character.isalpha() or character.isspace() for character in stretch)
        rule = "toc-mixed-eng-heb-eng" if amid_latin and punctuated else "toc-hebrew-text-not-rtl"
        yield Hit(rule, self.entry, f"The Hebrew {quoted(stretch)} is in a run not marked right to left.", "run")

    def _number_and_page(self) -> Iterator[Hit]:
        entry, stored = self.entry, self.stored
        rule = f"toc-{LEVEL_NAMES[min(entry.level, SUBSUBSECTION)]}-number-not-ltr"
        label = entry.heading.label if entry.heading else None
        if self._reversed(stored.label_span, entry.label.removesuffix(".")) and not HEBREW.search(entry.label):
            message = f"The number {entry.citation} is forced to run right to left."
            yield Hit("toc-roman-numeral-not-ltr" if is_roman(entry.number) else rule, entry, message, "forced")
        elif (
            label
            and descends(label.definition.pattern)
            and not label.definition.right_to_left
            and not HEBREW.search(entry.label)
            and self._differs_reversed(entry.label.removesuffix("."))
        ):
            message = f"The number {entry.citation} names its levels from the deepest up, and nothing turns it round."
            yield Hit(rule, entry, message, "pattern")
        page = entry.page or ""
        if (page.isdecimal() or is_roman(page)) and self._reversed(stored.page_span, page):
            rule = "toc-page-number-not-ltr" if page.isdecimal() else "toc-roman-numeral-not-ltr"
            yield Hit(rule, entry, f"The page number {page} is forced to run right to left.", "forced")

    def _reversed(self, span: Span, text: str) -> bool:
        return bool(text) and any(self.forced[slice(*span)]) and self._differs_reversed(text)

    def _differs_reversed(self, text: str) -> bool:
        return self.case.options.strict or text != text[::-1]

    def _title(self) -> Iterator[Hit]:
        """The rules run in order, and each uses up the text that it has looked at."""
        for start, end in self._take("url"):
            slashes = [edge for edge in (start, end - 1) if self.text[edge] == "/" and self.marked[edge]]
            fault = slashes and "has an outer slash marked right to left"
            # Slashes at both ends change places unseen.
            yield from self._judge("toc-url-path-not-ltr", start, end, fault, "edge" if len(slashes) == 1 else "run")
        if self.stored.paragraph.traits & Trait.MONOSPACE or self.stored.paragraph.format.monospace:
            for start, end in self._take("phrase") + self._take("word"):
                yield from self._judge("toc-code-inline-not-ltr", start, end, all(self.marked[start:end]) and _MARKED)
        for start, end in self._take("call"):
            split = self.marked[end - 1] and not self.marked[max(start, self.text.find("(", start, end))]
            yield from self._judge(
                "toc-math-parens-in-hebrew", start, end, split and "has its brackets in runs of opposite directions"
            )
        for start, end in self._take("formula"):
            trigger = "edge" if self.text[start].isdecimal() else "run"  # a Latin letter leads what follows it
            yield from self._judge("toc-formula-not-ltr", start, end, all(self.marked[start:end]) and _MARKED, trigger)
        for start, end in self._take("percentage"):
            split = self.marked[start] != self.marked[end - 1]
            yield from self._judge("toc-percentage-not-ltr", start, end, split and _SIGN_APART)
        for start, end in self._take("suffixed_name") + self._take("symbol"):
            split = any(self.marked[start:end]) and not all(self.marked[start:end])
            trigger = "run" if self.text[end - 1].isalnum() else "edge"
            yield from self._judge("toc-symbol-not-ltr", start, end, split and _SIGN_APART, trigger)
        yield from self._parentheses()
        yield from self._words()

    def _parentheses(self) -> Iterator[Hit]:
        opened = []
        for match in _PARENTHESES.finditer(self.text, *self.stored.title_span):
            if self.used[match.start()]:
                continue
            if match[0] == "(":
                opened.append(match.start())
            elif opened and self.marked[opened.pop()] != self.marked[match.start()]:
                message = f"In {named(self.entry)} only one half of a pair of parentheses is marked right to left."
                yield Hit("toc-nested-parens-bidi", self.entry, message, "run")
                return

    def _words(self) -> Iterator[Hit]:
        previous: Span | None = None
        for start, end in self._take("word"):
            word = self.text[start:end]
            if any(self.forced[start:end]):
                yield from self._judge("toc-english-text-naked", start, end, None)
            elif all(self.marked[start:end]):
                acronym = self.case.config.expression("acronym").fullmatch(word)
                rule = "toc-acronym-not-ltr" if acronym else "toc-english-text-not-ltr"
                yield from self._judge(rule, start, end, _MARKED)
            elif previous and self.text[previous[1] : start].isspace() and all(self.marked[previous[1] : start]):
                fault = "has a space marked right to left between its words"
                yield from self._judge("toc-mixed-alternating-complex", previous[0], end, fault)
            previous = None if self.marked[start] else (start, end)

    def _take(self, expression: str) -> list[Span]:
        matches = self.case.config.expression(expression).finditer(self.text, *self.stored.title_span)
        spans = [match.span() for match in matches if match[0] and not any(self.used[match.start() : match.end()])]
        for start, end in spans:
            self.used[start:end] = b"\1" * (end - start)
        return spans

    def _judge(self, rule: str, start: int, end: int, run_fault: object, trigger: str = "run") -> Iterator[Hit]:
        """A hit if the text is forced, or else if there is something to say about its runs."""
        text = quoted(self.text[start:end])
        if any(self.forced[start:end]):
            yield Hit(rule, self.entry, f"{text} is forced to run right to left.", "forced")
        elif run_fault:
            yield Hit(rule, self.entry, f"{text} {run_fault}.", trigger)
