"""Read plain text, Markdown and clause maps into the paragraph model. Each line is a paragraph."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable
from itertools import pairwise

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.model.document import MAIN_PART, Container, Document, Format, Paragraph, Part, Trait

COLUMN_TWIPS = 180
"""The width given to one leading space, so that four make the usual half-inch indent."""

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # left in text that was copied from a terminal
_FULL_LINE = range(45, 133)
_OPEN_END = re.compile(r"(?:^|[^;,\s])\s+\w+$|^\w+$|[,§]$")  # not in "; and", after which an item is due
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"), (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip
_LINE_END = re.compile(r"\r\n|\r|\n")
_HIGH_BYTES = re.compile(rb"[\xc0-\xff]+")
_IN_LATIN_WORD = re.compile(rb"[A-Za-z][\xc0-\xff]")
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


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text from a file: a byte-order mark decides, then UTF-8, then ``encoding``, then a Windows code page."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        text = data.decode(marked or "utf-8")
    except UnicodeDecodeError as error:
        if marked:
            raise UnreadableDocument(f"The text is damaged: it is not valid {marked} ({error.reason}).") from None
        text = _decode_legacy(data, encoding)
    if "\0" in text:
        raise UnreadableDocument("This is a binary file, not text. Save the document as .docx or as UTF-8 text.")
    return text


def _unmarked_utf16(data: bytes) -> str | None:
    head = data[:2000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if len(data) % 2 or max(even, odd) * 20 < len(head) or min(even, odd) * 4 >= max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_legacy(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding) if encoding else data.decode(_guess_code_page(data), errors="replace")
    except (UnicodeDecodeError, LookupError) as error:
        raise UnreadableDocument(f"The text is not valid {encoding} ({error}). Save it as UTF-8.") from None


def _guess_code_page(data: bytes) -> str:
    """Western text has accented letters singly; Hebrew, Russian and Chinese have whole words of high bytes."""
    head = data[:100_000]
    runs = _HIGH_BYTES.findall(head)
    letters = b"".join(runs)
    if not runs or len(letters) < 2 * len(runs) or 2 * len(_IN_LATIN_WORD.findall(head)) > len(runs):
        return "cp1252"
    if all(0xE0 <= byte <= 0xFA for byte in letters):  # Hebrew has 27 letters and no capitals
        return "cp1255"
    mostly_lower_case = sum(byte >= 0xE0 for byte in letters) > 0.6 * len(letters)
    try:
        return "cp1251" if mostly_lower_case or not data.decode("gb18030") else "gb18030"
    except UnicodeDecodeError:
        return "cp1251"


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(_COLOUR_CODE.sub("", text.removeprefix("\ufeff")))


def read_text(text: str, *, markdown: bool = False) -> Document:
    lines = split_lines(text)
    paragraphs = _Markdown().read(lines) if markdown else _Lines().read(lines)
    _mark_wrapped_lines(paragraphs)
    return Document("text", [Part(MAIN_PART, paragraphs=paragraphs)])


def _mark_wrapped_lines(paragraphs: list[Paragraph]) -> None:
    """In hard-wrapped text, the number of a reference can fall at the start of a line."""
    breaks = [
        (above.text, line)
        for above, line in pairwise(paragraphs)
        if line.text and len(above.text) in _FULL_LINE and _OPEN_END.search(above.text[-12:])
    ]
    openings = (line.text[:2] for _, line in breaks)
    cases = [starts_small(each) for each in openings if each[0].isalpha() and each[1:] not in (".", ")")]
    # A script without case shows no new sentence, so it takes twice as many lines that open with a word.
    is_wrapped = (2 * cases.count(True) + cases.count(None)) * 3 > 2 * len(breaks) > 4
    clause_words = load_vocabulary()["clause"]
    for above, line in breaks:
        if is_wrapped or fold(above.rsplit(None, 1)[-1]) in clause_words:
            line.traits |= Trait.WRAPPED


def read_pairs(pairs: Iterable[tuple[str, str]]) -> Document:
    """A document with one line for each number and its text."""
    lines = [f"{number.strip()}\t{' '.join(text.split())}" for number, text in pairs]
    return Document("text", [Part(MAIN_PART, paragraphs=_Lines().read(lines))])


class _Lines:
    def __init__(self) -> None:
        self._body = Container()
        self._formats: dict[tuple[int, int | None, str], Format] = {}

    def read(self, lines: list[str]) -> list[Paragraph]:
        return [self._paragraph(index, line) for index, line in enumerate(lines)]

    def _paragraph(self, index: int, line: str, heading: int | None = None, style: str = "") -> Paragraph:
        text = line.lstrip()
        indent = line[: len(line) - len(text)]
        key = len(indent.replace("\f", "").expandtabs(4)) if text else 0, heading, style
        if key not in self._formats:
            self._formats[key] = Format(
                left=key[0] * COLUMN_TWIPS, outline_level=heading, style_name=style, monospace=style == "code"
            )
        traits = Trait.PAGE_BREAK if "\f" in indent else 0
        return Paragraph(MAIN_PART, index, text.rstrip(), self._formats[key], self._body, None, traits)


class _Markdown(_Lines):
    """Reads the numbers as written, but for a list that repeats "1.", which a renderer counts up."""

    def read(self, lines: list[str]) -> list[Paragraph]:
        paragraphs: list[Paragraph] = []
        fence = ""
        for index, line in enumerate(lines):
            opening = _FENCE.match(line)
            if opening and opening[1].startswith(fence):
                fence = "" if fence else opening[1]
                paragraphs.append(self._paragraph(index, ""))
            elif fence:
                paragraphs.append(self._paragraph(index, line, style="code"))
            elif (underline := _UNDERLINE.match(line)) and index and _is_lone_prose(paragraphs, lines):
                level = 0 if underline[1] else 1
                paragraphs[-1] = self._paragraph(index - 1, paragraphs[-1].text, level, f"heading {level + 1}")
                paragraphs.append(self._paragraph(index, ""))
            else:
                paragraphs.append(self._prose(index, line))
        _count_lazy_lists(paragraphs, lines)
        return paragraphs

    def _prose(self, index: int, line: str) -> Paragraph:
        level, style = None, ""
        if _RULE.match(line):
            line = ""
        elif quote := _QUOTE.match(line):
            line, style = line[quote.end() :], "quote"
        elif heading := _HEADING.match(line):
            line, level = _CLOSING_HASHES.sub("", line[heading.end() :].rstrip()), len(heading[1]) - 1
            style = f"heading {level + 1}"
        elif bullet := _BULLET_BEFORE_LABEL.match(line):
            line = " " * len(bullet[0].expandtabs(4)) + line[bullet.end() :]
        line = line.replace("&nbsp;", " ")
        return self._paragraph(index, _MARKUP.sub(lambda match: match[1] or "", line), level, style)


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
