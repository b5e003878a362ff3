"""What stands between two clauses, and whether it accounts for a number that starts again or comes twice."""

from __future__ import annotations

import re
from dataclasses import replace
from enum import Enum
from functools import lru_cache

from ooxml_numbering.language.letter_case import fold, in_capitals, starts_small
from ooxml_numbering.language.punctuation import OPENING_QUOTES, SEMICOLONS
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Container, Paragraph, Trait, position_of
from ooxml_numbering.structure.cues import prose

REACH = 300
"""How many paragraphs before a clause are looked at."""

_INSTRUCTION_LENGTH = 200
_BRIEF = 50
_SIGNATURE_LINES = 12
_NO_TITLE = re.compile(r"\s*(?:[^\W\d_]+\.?\s*\d{1,3}\b|[{<])")  # Figure 3, or a template's tag
_DRAFTING_NOTE = re.compile(r"\s*\[[^\W\d_][\w ]{0,20}:[^\]]*\.\s*\]\s*$")  # [Comment: ...]
_UNREAD_LABEL = re.compile(r"[\s\[]*[\d_][\w.]{0,9}\s")  # __.1.4
_WHOLLY_BRACKETED = re.compile(r"\s*\[[^\]]*\]?\W*$")
# The tags of Jinja, Mustache, docxtemplater and their like. These are keywords of those languages, not of a document's.
TEMPLATE_TAG = re.compile(
    r"(?:\{%[-+a-z]{0,3}\s+|\{\{?\s*[#/^]?|<[<%]\s*)(?:(el(?:se|s?if))|(?:end)?if)\b|\{\{?[#/^]\w"
)


class Opening(Enum):
    """What comes before a list's first item."""

    NOTHING = 0
    PROSE = 1
    LEAD_IN = 2
    CAPTION = 3  # a few words on a line of their own
    TITLE = 4  # likewise, and set as a heading or on a new page


class Surroundings:
    """Looks at the paragraphs of one tree that are not clauses."""

    def __init__(self, tree: ClauseTree, vocabulary: Vocabulary) -> None:
        self.tree = tree
        self.paragraphs = tree.paragraphs
        self.vocabulary = vocabulary

    def position(self, paragraph: Paragraph) -> int:
        index, paragraphs = paragraph.index, self.paragraphs
        is_in_place = index < len(paragraphs) and paragraphs[index] is paragraph
        return index if is_in_place else position_of(paragraphs, index)

    def before(self, clause: Clause) -> Clause | None:
        """The last clause of an earlier paragraph in the same scope."""
        return self.tree.clause_before(clause.paragraph.index - 1)

    def line_above(self, clause: Clause) -> str:
        """The words straight before the label, in the same container."""
        paragraph = clause.paragraph
        if clause.inside:
            return paragraph.text[: clause.start].rstrip()
        position = self.position(paragraph)
        above = self.paragraphs[position - 1]
        return above.text.rstrip() if position and above.container is paragraph.container else ""

    def between(self, earlier: Clause | None, later: Clause) -> list[Paragraph]:
        """The paragraphs between two clauses. Each earlier line of the later one's own paragraph counts as one."""
        paragraph = later.paragraph
        end = self.position(paragraph)
        start = self.position(earlier.paragraph) + 1 if earlier else 0
        found = self.paragraphs[max(start, end - REACH) : end]
        if later.inside:
            is_shared = earlier is not None and earlier.paragraph is paragraph
            lines = paragraph.text[earlier.end if earlier and is_shared else 0 : later.start].split("\n")
            found += [replace(paragraph, text=line, label=None) for line in lines[is_shared:]]
        return found

    def written_between(self, earlier: Clause | None, later: Clause) -> list[Paragraph]:
        """The paragraphs with text, but for the rest of the earlier clause's table row."""
        row = earlier.paragraph.container if earlier else None
        leaves_row = row is not None and row.kind == "cell" and not same_row(row, later.paragraph.container)
        return [
            paragraph
            for paragraph in self.between(earlier, later)
            if not prose.is_blank(paragraph) and not (leaves_row and row and same_row(row, paragraph.container))
        ]

    def opening(self, earlier: Clause | None, clause: Clause) -> Opening:
        """The strongest sign that a new list opens at the clause."""
        written = [line for line in self.written_between(earlier, clause) if not _DRAFTING_NOTE.match(line.text)]
        if not written:
            return Opening.NOTHING
        if self.title_between(earlier, clause):
            return Opening.TITLE
        last = written[-1]
        if self._leads_in(last.text):
            return Opening.LEAD_IN
        if any(map(self.opens_signatures, written[-_SIGNATURE_LINES:])):
            return Opening.CAPTION
        if last.text.rstrip().endswith(SEMICOLONS) and all(starts_small(line.text) is not False for line in written):
            return Opening.NOTHING  # the closing words of a limb
        if _ends_in_address(written):
            return Opening.PROSE
        here = clause.paragraph.container
        for paragraph in reversed(written[-3:]):
            cell = paragraph.container
            is_beside = cell.kind != "cell" or (here.kind == "cell" and cell.table == here.table)
            if is_beside and not _shows_label(paragraph) and prose.reads_as_title(paragraph.text):
                return Opening.CAPTION
        is_unfinished = not last.label and (not prose.ends_sentence(last.text) or _is_brief(last.text))
        is_caption = last.container is here and (is_unfinished or _UNREAD_LABEL.match(last.text))
        return Opening.CAPTION if is_caption else Opening.PROSE

    def title_between(self, earlier: Clause | None, clause: Clause) -> Paragraph | None:
        """The last unnumbered line that is set as a title, or that opens a page."""
        title, new_page = None, False
        for paragraph in self.between(earlier, clause):
            if prose.is_blank(paragraph):
                new_page = new_page or prose.turns_page(paragraph)
                continue
            is_plain = paragraph.container.kind != "cell" and not _shows_label(paragraph)
            is_title = is_plain and prose.reads_as_title(paragraph.text) and not _NO_TITLE.match(paragraph.text)
            if is_title and (new_page or (title is None and self.stands_out(paragraph))):
                title = paragraph
            new_page = prose.turns_page(paragraph)
        return title

    def stands_out(self, paragraph: Paragraph) -> bool:
        """Whether the paragraph is set as a heading is."""
        style = paragraph.format
        return (
            style.align == "center"
            or style.outline_level is not None
            or style.page_break_before
            or bool(in_capitals(paragraph.text))
            or any(word in style.style_name for word in self.vocabulary["heading_style"])
        )

    def offers_alternative(self, earlier: Clause, clause: Clause) -> bool:
        """Whether a drafting instruction presents the clause as another version of one before it."""
        opening, closing = _instruction_patterns(self.vocabulary)
        lines = [paragraph.text for paragraph in self.written_between(earlier, clause)[-3:]]
        if any(opening.match(line[:_INSTRUCTION_LENGTH]) for line in (*lines, clause.text)):
            return True
        if lines and _WHOLLY_BRACKETED.match(lines[-1]) and not prose.ends_sentence(lines[-1].replace(":", "")):
            return True
        return closing.search(earlier.text[-40:]) is not None

    def template_tags(self, earlier: Clause | None, clause: Clause) -> tuple[bool, bool]:
        """Whether a template's condition opens or closes between two clauses, and whether a new branch of it opens."""
        lines = [earlier.text if earlier else "", *(line.text for line in self.between(earlier, clause))]
        depth, closes, branches = 0, False, False  # one that opens and closes in between leaves both clauses alone
        for tag in (tag for line in lines for tag in TEMPLATE_TAG.finditer(line)):
            is_branch, is_end = bool(tag[1]), "end" in tag[0] or "/" in tag[0]
            if not depth and (is_branch or is_end):
                closes, branches = True, is_branch
            elif not is_branch:
                depth += -1 if is_end else 1
        return closes or depth > 0, branches

    def is_under_definition(self, clause: Clause) -> bool:
        """Whether the line straight above is unnumbered, defines a term and promises a list."""
        line = self.line_above(clause)
        if not prose.is_lead_in(line) or self.tree.clause_at(clause.paragraph.index - 1):
            return False
        return line.lstrip()[0] in OPENING_QUOTES or self.vocabulary.finder("defines").search(line[:80]) is not None

    def is_unread_between(self, earlier: Clause | None, clause: Clause) -> bool:
        return any(line.traits & Trait.AFTER_UNREAD for line in (*self.between(earlier, clause), clause.paragraph))

    def opens_signatures(self, paragraph: Paragraph) -> bool:
        return fold(paragraph.text[:40]).lstrip(" \t[(（").startswith(tuple(self.vocabulary["signing"]))

    def _leads_in(self, text: str) -> bool:
        """By its punctuation, as a definition, or as a bracketed note that runs on."""
        opening = text.lstrip()
        if prose.is_lead_in(text, commas=True) or opening.lstrip("[")[:1] in self.vocabulary.quotation_marks:
            return True
        if opening.startswith("[") and text.count("[") > text.count("]"):
            return True
        return not prose.ends_sentence(text) and self.vocabulary.finder("defines").search(text[-200:]) is not None


def _is_brief(text: str) -> bool:
    """Too short for a sentence, or too full of capitals, though it has a full stop."""
    words = text.split() if len(text) <= _BRIEF and text.rstrip().endswith(".") and not starts_small(text) else []
    return 0 < len(words) <= 2 or sum(starts_small(word) is False for word in words) * 3 > len(words) * 2


def _shows_label(paragraph: Paragraph) -> bool:
    return bool(paragraph.label and paragraph.label.display)


def _ends_in_address(written: list[Paragraph]) -> bool:
    """Whether the last lines are several short ones that a colon introduced, and so no caption."""
    for count, line in enumerate(reversed(written)):
        if prose.ends_with_colon(line.text) and not prose.reads_as_title(line.text):
            return count > 1 and written[-1].index == written[-2].index + 1 and prose.same_style(*written[-2:])
        if len(line.text) > prose.LONGEST_TITLE:
            break
    return False


def same_row(one: Container, other: Container) -> bool:
    return one.kind == other.kind == "cell" and one.table == other.table and one.row == other.row


@lru_cache(maxsize=16)
def _instruction_patterns(vocabulary: Vocabulary) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """An instruction that opens a line, and one that closes the clause before."""
    words = vocabulary.pattern("alternative")
    forms = (
        rf"\W*{words}\W*(?:\w\W*)?$",  # OR
        rf"\W*{words}\s+\w{{1,6}}\s*[:–—-]",  # Option 2:
        rf"\s*\[\s*{words}\b",  # [or, if the price is fixed:
        rf"\s*[\[<{{(](?![{OPENING_QUOTES}])\W*(?:\w+\W+){{0,3}}?{words}(?<!\b\w)(?<!\b\w\w)\b",  # [Note: use if
    )
    return re.compile("|".join(forms), re.IGNORECASE), re.compile(rf"[\[\]]\s*{words}\W*$", re.IGNORECASE)
