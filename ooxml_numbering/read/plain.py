"""Read plain text, Markdown and clause maps into the paragraph model. A line is a paragraph, unless wrapped."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, starmap

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.model.document import MAIN_PART, Document, Format, LineStart, Paragraph, Part, Trait
from ooxml_numbering.read.pages import BODY
from ooxml_numbering.read.pages import COLUMN_TWIPS as COLUMN_TWIPS

LATEX_ENCODINGS = ("cp1255", "latin_1")

_UNICODE = ("ascii", "utf_8", "utf_16", "utf_32")
_UNMARKED = ("utf_16_le", "utf_16_be", "cp1252", "cp1255", "cp1251", "gb18030")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # left in text that was copied from a terminal
_FULL_LINE = range(45, 250)
_OPEN_END = re.compile(r"(?:^|[^;,\s])\s+\w+$|^\w+$|[,§]$")  # not in "; and", after which an item is due
_LINE_END = re.compile(r"\r\n|\r|\n")
_HEADING = re.compile(r" {0,3}(#{1,6})\s+")
_QUOTE = re.compile(r"(?:\s*>)+ ?")
_CLOSING_HASHES = re.compile(r"(?<!\S)#+$")
_UNDERLINE = re.compile(r" {0,3}(?:(=+)|-{2,})\s*$")
_FENCE = re.compile(r"\s*(`{3,}+(?!.*`)|~{3,})")
_RULE = re.compile(r"\s*([-*_=])(?:\s*\1){2,}\s*$")
_LIST_ITEM = re.compile(r"(\d{1,9})([.)])\s")
# Markdown has no lettered or compound lists, so writers nest such a clause as a bullet: "- (a) Text".
_BULLET_BEFORE_LABEL = re.compile(
    r"\s*[-*+] +(?=(?:\(\w{1,6}\)|\w{1,6}\\[.)]|(?:[A-Za-z]|[ivxIVX]{2,6})[.)]|\d{1,6}(?:\.\d{1,6})+\.?)(?:\s|$))"
)
_BLOCK_START = re.compile(r"\s*(?:[#>|]|[-*+]\s|\d{1,9}[.)]\s)")
_MARKUP = re.compile(r"\\([!-/:-@\[-`{-~])|\\$|\*\*|(?<!\w)__(?=[^\W_])|(?<=[^\s_])__(?!\w)")


def decode(data: bytes, encoding: str | None = None, likely: Sequence[str] = _UNMARKED) -> str:
    """Text from a file in Unicode, or else in ``encoding``, or else in the best of the ``likely`` encodings."""
    from charset_normalizer import from_bytes  # slow to import, and most runs read no text

    offered = [*_UNICODE, *([encoding] if encoding else likely)]
    match = from_bytes(data, cp_isolation=offered, threshold=float("inf"), preemptive_behaviour=False).best()
    if match is None and encoding:
        raise UnreadableDocument(f"The text is not valid {encoding}. Save it as UTF-8.")
    if match is None or "\0" in str(match):
        raise UnreadableDocument("This is a binary file, not text. Save the document as .docx or as UTF-8 text.")
    return str(match)


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(_COLOUR_CODE.sub("", text.removeprefix("\ufeff")))


def read_text(text: str, *, markdown: bool = False) -> Document:
    lines = split_lines(text)
    paragraphs = _markdown(lines) if markdown else list(starmap(_paragraph, enumerate(lines)))
    pages: list[int | None] = [None] * len(lines)
    if has_pages := "\f" in text:
        feeds = accumulate((line.count("\f") for line in lines), initial=1)
        pages = [page + line[: -len(line.lstrip())].count("\f") for page, line in zip(feeds, lines, strict=False)]
    if _is_hard_wrapped(paragraphs, has_pages=has_pages):
        from ooxml_numbering.read.pages import parts  # a Word file has no use for them
        from ooxml_numbering.read.pages import text as wrapped

        printed = wrapped.markdown_pages(paragraphs) if markdown else wrapped.text_pages(paragraphs, pages)
        return Document("text", parts.parts_of(printed, every_line=True))
    main = Part(MAIN_PART, paragraphs=paragraphs)
    main.lines = {index: (LineStart(0, page, (index,)),) for index, page in enumerate(pages) if page}
    return Document("text", [main])


def _is_hard_wrapped(lines: Sequence[Paragraph], *, has_pages: bool) -> bool:
    """Whether long lines often stop in mid-sentence."""
    texts = [line.text for line in lines if line.text]
    if has_pages and max(map(len, texts), default=0) in _FULL_LINE:
        return True
    openings = [
        line[:2] for above, line in pairwise(texts) if len(above) in _FULL_LINE and _OPEN_END.search(above[-12:])
    ]
    cases = [starts_small(each) for each in openings if each[0].isalpha() and each[1:] not in (".", ")")]
    # A script without case shows no new sentence, so it takes twice as many lines that open with a word.
    return (2 * cases.count(True) + cases.count(None)) * 3 > 2 * len(openings) > 4


def read_pairs(pairs: Iterable[tuple[str, str]]) -> Document:
    """A document with one line for each number and its text."""
    lines = [f"{number.strip()}\t{' '.join(text.split())}" for number, text in pairs]
    return Document("text", [Part(MAIN_PART, paragraphs=list(starmap(_paragraph, enumerate(lines))))])


def _paragraph(index: int, line: str, style: str = "") -> Paragraph:
    text = line.lstrip()
    indent = line[: len(line) - len(text)]
    look = _format(len(indent.replace("\f", "").expandtabs(4)) if text else 0, style)
    return Paragraph(MAIN_PART, index, text.rstrip(), look, BODY, None, Trait.PAGE_BREAK if "\f" in indent else 0)


@lru_cache(maxsize=1024)
def _format(columns: int, style: str) -> Format:
    level = int(style[-1]) - 1 if style.startswith("heading") else None
    return Format(left=columns * COLUMN_TWIPS, outline_level=level, style_name=style, monospace=style == "code")


def _markdown(lines: list[str]) -> list[Paragraph]:
    """The numbers are read as written, but for a list that repeats "1.", which a renderer counts up."""
    paragraphs: list[Paragraph] = []
    fence = ""
    for index, line in enumerate(lines):
        opening, style = _FENCE.match(line), ""
        if opening and opening[1].startswith(fence):
            fence, line = "" if fence else opening[1], ""
        elif fence:
            style = "code"
        elif (underline := _UNDERLINE.match(line)) and index and _is_lone_prose(paragraphs, lines):
            paragraphs[-1].format, line = _format(0, "heading 1" if underline[1] else "heading 2"), ""
        elif _RULE.match(line):
            line = ""
        elif quote := _QUOTE.match(line):
            line, style = line[quote.end() :], "quote"
        elif heading := _HEADING.match(line):
            line, style = _CLOSING_HASHES.sub("", line[heading.end() :].rstrip()), f"heading {len(heading[1])}"
        elif bullet := _BULLET_BEFORE_LABEL.match(line):
            line = " " * len(bullet[0].expandtabs(4)) + line[bullet.end() :]
        line = line if fence else _MARKUP.sub(lambda match: match[1] or "", line.replace("&nbsp;", " "))
        paragraphs.append(_paragraph(index, line, style))
    _count_lazy_lists(paragraphs, lines)
    return paragraphs


def _is_lone_prose(paragraphs: list[Paragraph], lines: list[str]) -> bool:
    """Whether the last line read is a paragraph of its own, which an underline makes a heading."""
    last = paragraphs[-1]
    opens = last.index == 0 or not paragraphs[-2].text
    return opens and bool(last.text) and not _BLOCK_START.match(lines[last.index])


def _count_lazy_lists(paragraphs: list[Paragraph], lines: list[str]) -> None:
    lists: list[list[Paragraph]] = []
    open_lists: dict[int, list[Paragraph]] = {}
    for paragraph, line in zip(paragraphs, lines, strict=True):
        wraps = paragraph.index > 0 and bool(paragraphs[paragraph.index - 1].text) and not _BLOCK_START.match(line)
        if paragraph.text and not wraps:
            left = paragraph.format.left
            is_item = not paragraph.format.monospace and _LIST_ITEM.match(line.lstrip()) is not None
            open_lists = {at: items for at, items in open_lists.items() if at < left or (at == left and is_item)}
            if is_item and left not in open_lists:
                lists.append(open_lists.setdefault(left, []))
            if is_item:
                open_lists[left].append(paragraph)
    for items in lists:
        if len(items) > 1 and all(item.text.startswith(("1.", "1)")) for item in items):
            for value, item in enumerate(items, 1):
                item.text = f"{value}{item.text[1:]}"
