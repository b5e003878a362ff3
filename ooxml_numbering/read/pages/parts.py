"""Build the paragraph model from pages."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, pairwise

from ooxml_numbering.language.choosing import vocabulary_for
from ooxml_numbering.model.document import MAIN_PART, Document, Format, LineStart, Paragraph, Part, Trait
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.read.pages import BODY
from ooxml_numbering.read.pages.columns import PageLayout
from ooxml_numbering.read.pages.joining import paragraphs_of
from ooxml_numbering.read.pages.lines import UNSPACED_SIGN, Line, Page
from ooxml_numbering.read.pages.margins import Footnotes, without_margins

TWIPS = 20  # to a point
_TELLING_PAGES = 6
_EARLY_END = 10  # a page that ends this many ems short was ended on purpose
_PLAIN = Format()
_WORD = re.compile(r"[^\W\d_]+")
_shared: Callable[..., Format] = lru_cache(maxsize=4096)(replace)  # paragraphs that are set alike have one format


def parts_of(pages: Iterable[Page], *, every_line: bool) -> list[Part]:
    """The main text and any footnotes. With ``every_line`` they keep the source of each line, not only their pages."""
    builder, notes = _PartBuilder(every_line=every_line), Part("footnotes", "footnotes")
    for lines in paragraphs_of(builder.body_lines(without_margins(_in_their_language(iter(pages))))):
        builder.add_paragraph(builder.main, lines)
    for lines in builder.footnotes.notes:
        builder.add_paragraph(notes, lines)
    return [builder.main, notes] if notes.paragraphs else [builder.main]


def _in_their_language(pages: Iterator[Page]) -> Iterator[Page]:
    """The pages, with their lines set to read labels in the language of the first few."""
    first = list(islice(pages, _TELLING_PAGES))
    texts = [row[-1].text for page in first for row in page.rows]
    sample = [Paragraph(MAIN_PART, index, text, _PLAIN, BODY) for index, text in enumerate(texts)]
    markers = MarkerGrammar(vocabulary_for(Document("text", [Part(MAIN_PART, paragraphs=sample)]), None, {}))
    for page in chain(first, pages):
        for line in chain.from_iterable(page.rows):
            line.markers = markers
        yield page


class _PartBuilder:
    def __init__(self, *, every_line: bool) -> None:
        self.footnotes = Footnotes()
        self.main = Part(MAIN_PART, note_marks=self.footnotes.marks)
        self._every_line = every_line
        self._right_to_left = False
        self._recent_text = ""

    def body_lines(self, pages: Iterable[Page]) -> Iterator[Line]:
        """The lines of the main text in reading order."""
        layout, traits, lowest = PageLayout(), 0, float("-inf")
        for page in pages:
            if page.unread:
                traits |= Trait.AFTER_UNREAD
                self.main.unread.append(len(self.main.paragraphs) - 1)
            elif page.rows:
                last = page.rows[-1][0]
                self._right_to_left, lowest = page.right_to_left, max(lowest, last.y)
                self._recent_text = " ".join(line.text for row in page.rows for line in row)
                self.footnotes.take_from(page)
                for line in layout.lines(page):
                    line.traits, traits = traits, 0
                    yield line
                traits = Trait.PAGE_BREAK if lowest - last.y > _EARLY_END * last.size else 0

    def add_paragraph(self, part: Part, lines: list[Line]) -> None:
        first = lines[0]
        index = part.paragraphs[-1].index + 1 if part.paragraphs else 0
        # A paragraph of text has the index of its first line, unless another column has taken that.
        index = index if first.look else max(index, first.source[0])
        text, starts = "", list[LineStart]()
        for above, line in pairwise([first, *lines]):
            if text:
                is_short = above.room > above.right and first.is_label
                text = text + "\n" if is_short else self._before(text, line.text)
            if self._every_line or not starts or starts[-1].page != line.page:
                starts.append(LineStart(len(text), line.page, line.source if self._every_line else ()))
            text += self.footnotes.without_marks(line, index, len(text))
        traits = first.traits & Trait.AFTER_UNREAD
        part.paragraphs.append(Paragraph(part.name, index, text, self._format(lines), first.container, None, traits))
        part.lines[index] = tuple(starts)

    def _before(self, text: str, line: str) -> str:
        """The text, made ready for its next line. A hyphen goes if the page has the whole word elsewhere."""
        if text[-1:] == "-" and text[-2:-1].isalnum():
            word = "".join(_WORD.findall(text[-30:])[-1:] + _WORD.findall(line[:30])[:1])
            return text[:-1] if line[:1].islower() and word in self._recent_text else text
        return text if UNSPACED_SIGN.search(text[-1:] + line[:1]) else text + " "

    def _format(self, lines: list[Line]) -> Format:
        first, last = lines[0], lines[-1]
        left = lines[1].left if len(lines) > 1 else first.left + (first.after_tab or 0)
        slack = (2 if first.look else 6) * first.size
        is_centred = all(
            min(line.left, line.room) > 3 * line.size and abs(line.left - line.room) < slack for line in lines
        )
        start, left = (0, 0) if is_centred else (round(first.left) * TWIPS, round(left) * TWIPS)
        return _shared(
            first.style or _PLAIN,
            left=left,
            first_line=start - left,
            align="center" if is_centred else "left",
            space_before=max(round((first.gap or 0) * first.size / 3), 0) * 3 * TWIPS,
            right_to_left=self._right_to_left,
            page_break_before=bool(first.traits & Trait.PAGE_BREAK),
            look=first.look and last.look and first.look._replace(bold=first.look.bold and last.look.bold),
        )
