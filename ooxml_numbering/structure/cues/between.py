"""What stands between two clauses, and whether it accounts for a number that starts again or comes twice."""

from __future__ import annotations

import re
from bisect import bisect_left
from enum import Enum
from functools import lru_cache
from operator import attrgetter

from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Container, Paragraph
from ooxml_numbering.structure.cues import prose

REACH = 300
"""How many paragraphs before a clause are looked at."""

_INSTRUCTION_LENGTH = 200
_SIGNATURE_LINES = 12
_INDEX = attrgetter("index")
_CAPTION = re.compile(r"\s*[^\W\d_]+\.?\s*\d{1,3}\b")  # Figure 3, Table 2
_DRAFTING_NOTE = re.compile(r"\s*\[[^\W\d_][\w ]{0,20}:[^\]]*\.\s*\]\s*$")  # [Comment: ...]
_DEFINED_TERM = re.compile(r"\s*\[?[“\"«„‘]")


class Opening(Enum):
    """What comes before a list's first item."""

    NOTHING = 0
    PROSE = 1
    LEAD_IN = 2
    CAPTION = 3  # a few words on a line of their own
    TITLE = 4  # likewise, and set as a heading or on a new page


class Surroundings:
    """Looks at the paragraphs of one story that are not clauses."""

    def __init__(self, paragraphs: list[Paragraph], vocabulary: Vocabulary) -> None:
        self.paragraphs = paragraphs
        self._vocabulary = vocabulary
        self._signing_words = tuple(vocabulary["signing"])

    def position(self, paragraph: Paragraph) -> int:
        return bisect_left(self.paragraphs, paragraph.index, key=_INDEX)

    def between(self, earlier: Clause | None, later: Clause) -> list[Paragraph]:
        end = self.position(later.paragraph)
        start = self.position(earlier.paragraph) + 1 if earlier else 0
        return self.paragraphs[max(start, end - REACH) : end]

    def written_between(self, earlier: Clause | None, later: Clause) -> list[Paragraph]:
        """The paragraphs with text, but for the rest of the earlier clause's table row."""
        row = earlier.paragraph.container if earlier else None
        leaves_row = row is not None and row.kind == "cell" and not same_row(row, later.paragraph.container)
        return [
            paragraph
            for paragraph in self.between(earlier, later)
            if not prose.is_blank(paragraph) and not (leaves_row and row and same_row(row, paragraph.container))
        ]

    def opening(self, earlier: Clause | None, clause: Clause) -> tuple[Opening, Paragraph | None]:
        """The strongest sign that a new list opens at the clause, and the paragraph that gives it."""
        written = [line for line in self.written_between(earlier, clause) if not _DRAFTING_NOTE.match(line.text)]
        if not written:
            return Opening.NOTHING, None
        if title := self.title_between(earlier, clause):
            return Opening.TITLE, title
        last = written[-1]
        if prose.is_lead_in(last.text) or self._defines(last.text) or _opens_note(last.text):
            return Opening.LEAD_IN, last
        if signing := next(filter(self.opens_signatures, written[-_SIGNATURE_LINES:]), None):
            return Opening.CAPTION, signing
        if last.text.rstrip().endswith(";") and all(line.text.lstrip()[:1].islower() for line in written):
            return Opening.NOTHING, None  # the closing words of a limb
        if _ends_in_address(written):
            return Opening.PROSE, last
        here = clause.paragraph.container
        for paragraph in reversed(written[-3:]):
            if paragraph.container.kind != "cell" or (here.kind == "cell" and paragraph.container.table == here.table):
                if prose.reads_as_title(paragraph.text) and not (paragraph.label and paragraph.label.display):
                    return Opening.CAPTION, paragraph
                if prose.ends_with_colon(paragraph.text) and len(written) <= 2:
                    return Opening.LEAD_IN, paragraph
        is_caption = last.container is here and not last.label and not prose.ends_sentence(last.text)
        return Opening.CAPTION if is_caption else Opening.PROSE, last

    def title_between(self, earlier: Clause | None, clause: Clause) -> Paragraph | None:
        """The last unnumbered line that is set as a title, or that opens a page."""
        title, new_page = None, False
        for paragraph in self.between(earlier, clause):
            if prose.is_blank(paragraph):
                new_page = new_page or prose.turns_page(paragraph)
                continue
            plain = paragraph.container.kind != "cell" and not (paragraph.label and paragraph.label.display)
            if (
                plain
                and prose.reads_as_title(paragraph.text)
                and (new_page or prose.stands_out(paragraph))
                and not _CAPTION.match(paragraph.text)
            ):
                title = paragraph if title is None or new_page else title
            new_page = prose.turns_page(paragraph)
        return title

    def offers_alternative(self, earlier: Clause, clause: Clause) -> bool:
        """Whether a drafting instruction presents the clause as another version of one before it."""
        instruction = _instruction_pattern(self._vocabulary)
        lines = [paragraph.text for paragraph in self.written_between(earlier, clause)[-3:]]
        if any(instruction.match(line[:_INSTRUCTION_LENGTH]) for line in (*lines, clause.text)):
            return True
        if lines and lines[-1].lstrip().startswith("[") and not prose.ends_sentence(lines[-1].replace(":", "")):
            return True
        return _closing_instruction_pattern(self._vocabulary).search(earlier.paragraph.text[-40:]) is not None

    def opens_signatures(self, paragraph: Paragraph) -> bool:
        return paragraph.text[:40].lstrip(" \t[(（").lower().startswith(self._signing_words)

    def _defines(self, text: str) -> bool:
        unfinished = not prose.ends_sentence(text)
        return _DEFINED_TERM.match(text) is not None or (
            unfinished and _defining_pattern(self._vocabulary).search(text[-200:]) is not None
        )


def _opens_note(text: str) -> bool:
    """Whether a bracketed note runs on into the next paragraphs."""
    return text.lstrip().startswith("[") and text.count("[") > text.count("]")


def _ends_in_address(written: list[Paragraph]) -> bool:
    """Whether the last lines are several short ones that a colon introduced, and so no caption."""
    for count, line in enumerate(reversed(written)):
        if prose.ends_with_colon(line.text) and not prose.reads_as_title(line.text):
            return (
                count > 1 and prose.look_alike(written[-1], written[-2]) and written[-1].index == written[-2].index + 1
            )
        if len(line.text) > prose.LONGEST_TITLE:
            break
    return False


def same_row(one: Container, other: Container) -> bool:
    return one.kind == other.kind == "cell" and one.table == other.table and one.row == other.row


@lru_cache(maxsize=16)
def _instruction_pattern(vocabulary: Vocabulary) -> re.Pattern[str]:
    words = vocabulary.pattern("alternative")
    forms = (
        rf"\W*{words}\W*(?:\w\W*)?$",  # OR
        rf"\W*{words}\s+\w{{1,6}}\s*[:–—-]",  # Option 2:
        rf"\s*\[\s*{words}\b",  # [or, if the price is fixed:
        rf"\s*[\[<{{(]\W*(?:\w+\W+){{0,3}}?{words}(?<!\b\w)(?<!\b\w\w)\b",  # [Note: use this version if
    )
    return re.compile("|".join(forms), re.IGNORECASE)


@lru_cache(maxsize=16)
def _closing_instruction_pattern(vocabulary: Vocabulary) -> re.Pattern[str]:
    return re.compile(rf"[\[\]]\s*{vocabulary.pattern('alternative')}\W*$", re.IGNORECASE)


@lru_cache(maxsize=16)
def _defining_pattern(vocabulary: Vocabulary) -> re.Pattern[str]:
    return re.compile(vocabulary.pattern("defines"), re.IGNORECASE)
