"""Text that runs the wrong way on a contents page.

TeX prints what no wrapper holds in the direction of its line. Word orders characters itself, so there only paragraph
settings, the marks on runs and overrides go wrong.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from ooxml_numbering.contents.entries import CHAPTER, HEBREW, HEBREW_LETTERS, LATIN, SUBSUBSECTION, Contents, Entry
from ooxml_numbering.contents.hierarchy import is_roman
from ooxml_numbering.contents.tables import NO_MARKS, descends, opens_in_hebrew
from ooxml_numbering.contents.word import TextSpan, WordEntry
from ooxml_numbering.model.document import Paragraph, Part, Trait
from ooxml_numbering.read.latex.reader import ContentsLine
from ooxml_numbering.read.latex.text import MASK, TexText
from ooxml_numbering.rules.contents.hits import Hit, named, quoted

_WORD = rf"[{HEBREW_LETTERS}][{HEBREW_LETTERS}\u0591-\u05c7׳״'\"”]*+"
_HEBREW_PHRASE = re.compile(rf"{_WORD}(?:[\s,:;–-]++{_WORD})*+")
_OVERRIDE = re.compile("\u202e[^\u202a-\u202e\t\n]*")
_SYMBOLS = {
    "url": ("toc-url-path-not-ltr", "address", ""),
    "code": ("toc-code-inline-not-ltr", "code", ""),
    "call": ("toc-math-parens-in-hebrew", "expression", ""),
    "formula": ("toc-formula-not-ltr", "formula", ""),
    "percentage": ("toc-percentage-not-ltr", "percentage", "bare"),
    "suffixed_name": ("toc-symbol-not-ltr", "name", "suffix"),
    "symbol": ("toc-symbol-not-ltr", "symbol in", "sign"),
}
"""In the order of trial, each expression with its rule, its noun, and its trigger in LaTeX."""


def directions(table: Contents) -> Iterator[Hit]:
    pages = (each.latex.page for each in table.entries if each.latex and each.right_to_left)
    is_telling = table.options.strict or any(page.wrapped for page in pages)
    for entry in (entry for entry in table.entries if entry.right_to_left or HEBREW.search(entry.title)):
        if entry.latex:
            yield from _latex_hebrew(table, entry, entry.latex)
        if entry.latex and entry.right_to_left:
            yield from _latex_numbers(table, entry, entry.latex, is_telling=is_telling)
            yield from _LatexTitle(table, entry, entry.latex.heading.title).hits()
        if entry.word:
            yield from _WordLine(table, entry, entry.word).hits()
    for part in table.document.parts if table.word and table.main and table.right_to_left else ():
        for field in part.fields if part.kind == "footer" else ():
            paragraph = part.paragraph(field.paragraph_index) if field.kind == "PAGE" else None
            if paragraph and not _forced(part, paragraph).isdisjoint(range(field.start, field.end)):
                message, line = "The footer's page number is forced to run right to left.", paragraph.index + 1
                yield Hit("toc-footer-page-not-ltr", None, message, "forced", line, paragraph.text, part=part.name)


def _number_rule(entry: Entry) -> str:
    return "toc-roman-numeral-not-ltr" if is_roman(entry.number) else f"toc-{entry.level_name}-number-not-ltr"


def _page_rule(entry: Entry) -> str | None:
    page = entry.page or ""
    return "toc-page-number-not-ltr" if page.isdecimal() else "toc-roman-numeral-not-ltr" if is_roman(page) else None


def _parentheses(text: str) -> Iterator[TextSpan]:
    """Where the two halves of each pair stand."""
    opened = []
    for match in re.finditer("[()]", text):
        if match[0] == "(":
            opened.append(match.start())
        elif opened:
            yield opened.pop(), match.start()


class _Title:
    """The rules run in order, and each masks what it has matched, so that one stretch gives one issue."""

    def __init__(self, table: Contents, entry: Entry, left: str) -> None:
        self.table, self.entry, self.left = table, entry, left

    def take(self, expression: str) -> list[TextSpan]:
        return self.use_up([each.span() for each in self.table.config.expression(expression).finditer(self.left)])

    def rule_for(self, word: str, otherwise: str) -> str:
        return "toc-acronym-not-ltr" if self.table.config.expression("acronym").fullmatch(word) else otherwise

    def use_up(self, spans: list[TextSpan]) -> list[TextSpan]:
        characters = list(self.left)
        for start, end in spans:
            characters[start:end] = MASK * (end - start)
        self.left = "".join(characters)
        return [(start, end) for start, end in spans if start < end]


def _latex_hebrew(table: Contents, entry: Entry, line: ContentsLine) -> Iterator[Hit]:
    title, command = line.heading.title, line.state.turned_by
    is_loose = HEBREW.search(title.masked(lambda style: not style.direction and not style.opaque))
    if is_loose and table.right_to_left and not entry.right_to_left and not LATIN.search(title.bare):
        if command:
            message = f"This command is still in force at the Hebrew entry {named(entry)}, and sets it left to right."
            yield Hit("toc-left-alignment-detected", entry, message, line=command.number, content=command.source)
        else:
            message = f"The Hebrew entry {named(entry)} is set while a left-to-right language is in force."
            yield Hit("toc-text-not-right-aligned", entry, message)
        return
    for text in [text for stretch, text in _stretches(title) if stretch] if entry.right_to_left else [title]:
        words = text.masked(lambda style: style.direction != "rtl" and not style.opaque)
        phrase = max(_HEBREW_PHRASE.finditer(words), key=lambda match: (" " in match[0], len(match[0])), default=None)
        if phrase and len(phrase[0]) > 1:
            is_amid = LATIN.search(words, 0, phrase.start()) and LATIN.search(words, phrase.end())
            message = f"The Hebrew {quoted(phrase[0])}{' amid English text' if is_amid else ''} is set left to right."
            rule = "toc-mixed-eng-heb-eng" if is_amid else "toc-hebrew-text-not-rtl"
            yield Hit(rule, entry, message, "phrase" if " " in phrase[0] else "word")


def _stretches(text: TexText) -> list[tuple[int, TexText]]:
    return [(stretch, TexText(pieces)) for stretch, pieces in groupby(text, key=lambda piece: piece.style.stretch)]


def _visible(text: TexText) -> str:
    return text.masked(lambda style: not style.opaque)


def _latex_numbers(table: Contents, entry: Entry, line: ContentsLine, *, is_telling: bool) -> Iterator[Hit]:
    """A class can wrap every page unseen, so a bare page is telling only if the file wraps another."""
    is_number = is_roman(entry.number) or (CHAPTER <= entry.level <= SUBSUBSECTION and re.search(r"\d", entry.label))
    if is_number and not HEBREW.search(entry.label) and (trigger := _turned(line.heading.number, table)):
        message = f"The number {entry.citation} is {'not' if trigger == 'bare' else 'only partly'} set left to right."
        yield Hit(_number_rule(entry), entry, message, trigger)
    if (is_telling or table.engine) and (rule := _page_rule(entry)) and _turned(line.page, table):
        yield Hit(rule, entry, f"The page number {entry.page} is not set left to right.", folded=not is_telling)


def _turned(number: TexText, table: Contents) -> str | None:
    """The trigger, if the number reads otherwise when its bare characters and wrapped stretches run right to left."""
    texts = [(stretch, _visible(text).replace(" ", "")) for stretch, text in _stretches(number)]
    units = [unit for stretch, text in texts for unit in ([text] if stretch else text)]
    units, is_wrapped = units[:-1] if units[-1:] == ["."] else units, any(stretch for stretch, _ in texts)
    if not units or (len(units) == 1 if is_wrapped else MASK in units):
        return None
    return None if units == units[::-1] and not table.options.strict else "split" if is_wrapped else "bare"


class _LatexTitle(_Title):
    def __init__(self, table: Contents, entry: Entry, text: TexText) -> None:
        super().__init__(table, entry, text.bare)
        self.text, self.raw, self.has_hebrew = text, text.raw, HEBREW.search(text.raw)

    def hits(self) -> Iterator[Hit]:
        entry, patterns = self.entry, self.table.config.patterns
        english = (style.wrappers for text, style in self.text if not style.opaque and LATIN.search(text))
        loose = (each for each in english if each.isdisjoint(patterns["embedding_wrappers"]))
        if not (self.has_hebrew or LATIN.search(self.left)) and set().union(*loose) & {*patterns["english_wrappers"]}:
            message = f"The English entry {quoted(entry.title)} stays on a right-to-left line."
            yield Hit("toc-english-entry-not-ltr", entry, message)
        for expression, (rule, noun, trigger) in _SYMBOLS.items():
            spans = self._code() if expression == "code" else self.take(expression)
            yield from self._report(rule, noun, spans, trigger)
        for match in self.table.config.expression("percentage").finditer(self.raw):
            if self.left[match.end() - 1] == "%":
                message = f"The sign of {quoted(match[0])} is outside the wrapper that holds its digits."
                yield Hit("toc-percentage-not-ltr", entry, message, "split")
        yield from self._brackets() if self.has_hebrew else ()
        yield from self._report("toc-english-text-naked", "English", self.take("phrase"))
        yield from self._words()
        spans = self.take("number")
        turned = [at for at in spans if (text := self.raw[slice(*at)]) != text[::-1] or self.table.options.strict]
        yield from self._report("toc-symbol-not-ltr", "number", turned, "number")

    def _report(self, rule: str, noun: str, spans: list[TextSpan], trigger: str = "") -> Iterator[Hit]:
        for text in (self.raw[start:end].strip() for start, end in spans):
            message = f"The {noun} {quoted(text)} is not set left to right."
            yield Hit(rule, self.entry, message, trigger or ("phrase" if " " in text else "word"))

    def _code(self) -> list[TextSpan]:
        runs = re.finditer(f"[^{MASK}]+", self.text.masked(lambda style: style.code and style.bare))
        return self.use_up([run.span() for run in runs if len(re.findall("[!-~]", self.left[slice(*run.span())])) > 1])

    def _brackets(self) -> Iterator[Hit]:
        pairs, phrase = list(_parentheses(_visible(self.text))), self.table.config.expression("phrase")
        for start, end in reversed(pairs):
            inside = self.left[start:end] if self.left[start] == "(" and "(" in self.raw[start + 1 : end] else ""
            if HEBREW.search(inside) and phrase.search(inside):
                yield from self._report("toc-nested-parens-bidi", "English within", self.use_up([(start, end + 1)]))
        stretches = [style.stretch for text, style in self.text for _ in text]
        if any(stretches[start] != stretches[end] for start, end in pairs):
            message = f"In {quoted(self.entry.title)} a wrapper holds only one half of a pair of parentheses."
            yield Hit("toc-nested-parens-bidi", self.entry, message)

    def _words(self) -> Iterator[Hit]:
        texts = [(stretch, _visible(text)) for stretch, text in _stretches(self.text) if not _visible(text).isspace()]
        for one, other in pairwise(text if stretch and LATIN.search(text) else "" for stretch, text in texts):
            if one and other:
                message = f"{quoted(one)} and {quoted(other)} are wrapped apart, so they change places."
                yield Hit("toc-mixed-alternating-complex", self.entry, message.replace(MASK, ""), "wrapped")
        spans = self.take("word")
        words = [self.raw[start:end] for start, end in spans]
        if spans and HEBREW.search(self.raw, spans[0][1], spans[-1][0]):
            message = f"{quoted(words[0])} and {quoted(words[-1])} alternate with Hebrew and are not wrapped."
            yield Hit("toc-mixed-alternating-complex", self.entry, message, "bare")
            return
        is_amid = spans and HEBREW.search(self.raw, 0, spans[0][0]) and HEBREW.search(self.raw, spans[-1][1])
        rule = "mixed-heb-eng-heb" if is_amid else "english-text-not-ltr" if self.has_hebrew else "english-text-naked"
        for span, word in zip(spans, words, strict=True):
            yield from self._report(self.rule_for(word, f"toc-{rule}"), "word", [span])


def _forced(part: Part, paragraph: Paragraph) -> set[int]:
    """The places of the text that is forced to run right to left, by ``w:bdo`` or by U+202E."""
    spans = [(each.start, each.end) for each in part.overrides if each.paragraph_index == paragraph.index]
    spans += [each.span() for each in _OVERRIDE.finditer(paragraph.text)]
    return {at for span in spans for at in range(*span)}


class _WordLine(_Title):
    def __init__(self, table: Contents, entry: Entry, stored: WordEntry) -> None:
        (start, end), part, paragraph = stored.title_span, table.document.main, stored.paragraph
        super().__init__(table, entry, MASK * start + paragraph.text[start:end])
        self.stored, self.text, self.forced = stored, paragraph.text, _forced(part, paragraph)
        self.marked = {at for span in part.right_to_left_spans.get(paragraph.index, ()) for at in range(*span)}

    def hits(self) -> Iterator[Hit]:
        entry, has_latin = self.entry, LATIN.search(self.entry.title)
        if HEBREW.search(entry.title):
            yield from self._hebrew(has_latin=bool(has_latin))
        elif has_latin and entry.heading and not entry.heading.format.right_to_left:
            message = f"The English entry {named(entry)} is on a right-to-left line, unlike its heading."
            yield Hit("toc-english-entry-not-ltr", entry, message, "paragraph")
        if entry.right_to_left:
            yield from chain(self._numbers(), self._symbols(), self._words())

    def _hebrew(self, *, has_latin: bool) -> Iterator[Hit]:
        entry, opens_so = self.entry, not self.entry.right_to_left and opens_in_hebrew(self.entry.title)
        if entry.right_to_left and self.stored.paragraph.format.align in ("right", "end"):
            message = f"The Hebrew entry {named(entry)} is aligned to the left edge."
            yield Hit("toc-left-alignment-detected", entry, message, "paragraph")
        if opens_so and self.table.right_to_left:
            message = f"The Hebrew entry {named(entry)} is in a left-to-right paragraph."
            yield Hit("toc-text-not-right-aligned", entry, message, "paragraph")
        elif opens_so and has_latin and opens_in_hebrew(entry.title[::-1]):
            message = f"{named(entry)} is in a left-to-right paragraph, so its Hebrew parts change places."
            yield Hit("toc-mixed-heb-eng-heb", entry, message, "paragraph")
        elif loose := [each.start() for each in HEBREW.finditer(self.left) if each.start() not in self.marked]:
            words = self.text[loose[0] : loose[-1] + 1]
            is_amid = LATIN.search(self.left, 0, loose[0]) and LATIN.search(self.left, loose[-1])
            is_plain = "".join(words.split()).isalpha()
            rule = "toc-mixed-eng-heb-eng" if is_amid and not is_plain else "toc-hebrew-text-not-rtl"
            yield Hit(rule, entry, f"The Hebrew {quoted(words)} is in a run not marked right to left.", "run")

    def _numbers(self) -> Iterator[Hit]:
        entry, strict, page = self.entry, self.table.options.strict, self.entry.page or ""
        number, label = entry.label.removesuffix("."), entry.heading and entry.heading.label
        if number and not HEBREW.search(number) and (strict or number != number[::-1]):
            yield from self._judge(_number_rule(entry), self.stored.label_span)
            if label and descends(label.definition.pattern) and not label.definition.right_to_left:
                message = f"The number {number} names its levels from the deepest up, and nothing turns it round."
                yield Hit(_number_rule(entry), entry, message, "pattern")
        if (rule := _page_rule(entry)) and (strict or page != page[::-1]):
            yield from self._judge(rule, self.stored.page_span)

    def _symbols(self) -> Iterator[Hit]:
        is_code = self.stored.paragraph.traits & Trait.MONOSPACE or self.stored.paragraph.format.monospace
        for kind, (rule, *_) in _SYMBOLS.items():
            expressions = [kind] if kind != "code" else ["phrase", "word"] if is_code else []
            for start, end in chain.from_iterable(map(self.take, expressions)):
                text, marks = self.text[start:end], [at in self.marked for at in range(start, end)]
                if kind == "url":  # slashes at both ends change places unseen
                    slashes = sum(text[at] == "/" and marks[at] for at in (0, -1))
                    is_wrong, shows = slashes > 0, slashes == 1
                elif kind in ("code", "formula"):  # a Latin letter leads what follows it
                    is_wrong, shows = all(marks), text[0].isdecimal()
                else:
                    is_wrong, shows = any(marks) and not all(marks), not text[-1].isalnum() and text[-1] not in ")%"
                yield from self._judge(rule, (start, end), ("edge" if shows else "run") if is_wrong else "")
        if any((start in self.marked) != (end in self.marked) for start, end in _parentheses(self.left)):
            message = f"In {named(self.entry)} only one half of a pair of parentheses is marked right to left."
            yield Hit("toc-nested-parens-bidi", self.entry, message, "run")

    def _words(self) -> Iterator[Hit]:
        spans = self.take("word")
        for start, end in spans:
            if not self.forced.isdisjoint(range(start, end)):
                yield from self._judge("toc-english-text-naked", (start, end))
            elif self.marked.issuperset(range(start, end)):
                rule = self.rule_for(self.text[start:end], "toc-english-text-not-ltr")
                yield from self._judge(rule, (start, end), "run")
        for (start, gap), (after, end) in pairwise(spans):
            if self.text[gap:after].isspace() and gap in self.marked and self.marked.isdisjoint((start, after)):
                yield from self._judge("toc-mixed-alternating-complex", (start, end), "run")

    def _judge(self, rule: str, span: TextSpan, trigger: str = "") -> Iterator[Hit]:
        """A hit if the text is forced, or else if its runs give a trigger."""
        text = quoted(self.text[slice(*span)].translate(NO_MARKS))
        if not self.forced.isdisjoint(range(*span)):
            yield Hit(rule, self.entry, f"{text} is forced to run right to left.", "forced")
        elif trigger:
            extent = "is" if self.marked.issuperset(range(*span)) else "is partly"
            yield Hit(rule, self.entry, f"{text} {extent} in a run marked right to left.", trigger)
