"""Tell a ruled blank that lacks words of the contract from a line to sign and date on."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.language.number_words import WORD
from ooxml_numbering.language.punctuation import COLONS
from ooxml_numbering.language.scripts import UNSPACED
from ooxml_numbering.model.document import MAIN_PART, Paragraph

BlankSpan = tuple[int, int]
WORDS = re.compile(rf"[{UNSPACED}]{{1,2}}|{WORD}")
_RULED = re.compile(r"[_＿]{2,}|\.{7,}|…{3,}\.*|…[….]{4,}|\u2002{5}")  # the last is Word's empty form field
_PAGE_OR_PRICE = re.compile(r"[$£€¥]?\d|[ivx]+$")
_SENTENCE_WORDS, _LONGEST_HEADING, _LONGEST_LINE = 5, 12, 25
_REACH = 200


def ruled_blanks(
    analysis: Analysis, paragraphs: list[Paragraph], underlined: Mapping[int, list[BlankSpan]]
) -> Iterator[tuple[Paragraph, BlankSpan]]:
    """Each blank outside the signature blocks. ``underlined`` has the stretches of underlined spaces and tabs.

    A block opens with words such as "In witness", or with a line to sign on below a clause. Prose or a clause ends it.
    """
    signing, tree = analysis.vocabulary.finder("signing"), analysis.tree
    signature_line = analysis.vocabulary.finder("signature_line")
    in_block, previous = False, None
    for paragraph in paragraphs:
        text, is_main = paragraph.text, paragraph.part == MAIN_PART
        is_clause = is_main and bool(tree.clauses_in(paragraph.index))
        cue = signing.search(text)
        opens_block = cue and (len(WORDS.findall(text[: cue.start()])) < 2 or len(text.split()) <= _LONGEST_HEADING)
        ends_block = (
            is_clause or len(text.split()) > _LONGEST_LINE or tree.scope_at(paragraph.index).heading is paragraph
        )
        in_block = bool(opens_block) or (in_block and not ends_block)
        spans = sorted([*(match.span() for match in _RULED.finditer(text)), *underlined.get(paragraph.index, ())])
        lead_in = previous.text if previous and _leads_in(previous, paragraph) else ""
        sides = [_sides(text, span, lead_in) for span in spans]
        is_signed_on = cue or any(
            WORDS.search(before) and not WORDS.search(signature_line.sub("", before)) for before, _ in sides
        )
        for (start, end), (before, after) in zip(spans, sides, strict=True):
            words = len(WORDS.findall(f"{before} {after}"))
            is_sentence = words >= _SENTENCE_WORDS and (starts_small(after) or (before and not before.endswith(COLONS)))
            if _is_no_blank(text, start, end, before, after):
                continue
            if before.endswith(("$", "£", "€", "¥")) or after.startswith("%"):
                yield paragraph, (start, end)
            elif is_sentence:
                if not cue or (is_clause and not opens_block):
                    yield paragraph, (start, end)
            elif (is_signed_on and not (is_clause and words > 2)) or not (before or is_clause or starts_small(after)):
                in_block = in_block or (is_main and tree.clause_before(paragraph.index) is not None)
            elif is_main and not in_block and not after.startswith("/"):  # a Russian signatory's name follows a slash
                yield paragraph, (start, end)
        previous = paragraph


def _sides(text: str, span: BlankSpan, lead_in: str) -> tuple[str, str]:
    """The words before and after a blank, up to a line break or the next blank."""
    before = re.split(r"\n", text[max(0, span[0] - _REACH) : span[0]])[-1].strip()
    after = re.split(r"[\n\t]", text[span[1] : span[1] + _REACH])[0].strip()
    return (before or lead_in[-_REACH:]).strip().split("\t")[-1].strip("_＿…"), after


def _leads_in(previous: Paragraph, paragraph: Paragraph) -> bool:
    """Whether a paragraph names the blank in the next: as the cell beside it, or as a sentence that ends in a colon."""
    one, other = previous.container, paragraph.container
    if one.kind == other.kind == "cell" and one is not other:
        return (one.table, one.row) == (other.table, other.row) and not _RULED.search(previous.text)
    return previous.text.rstrip().endswith(COLONS) and len(previous.text.split()) >= _SENTENCE_WORDS


def _is_no_blank(text: str, start: int, end: int, before: str, after: str) -> bool:
    """A name in code, the dots that lead to a page, a price or a title, or a box to tick before its words."""
    if text[start - 1 : start].isalpha() and text[end : end + 1].isalpha() and before.isascii():
        return True
    if not before:
        return end - start < 6 and after[:1].isupper()
    is_leader = _PAGE_OR_PRICE.match(after) or (before.isalnum() and after[:1].isupper())
    return bool(is_leader) if text[start] in ".…" else after.isdigit() and len(after) < 4
