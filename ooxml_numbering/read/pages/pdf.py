"""Take the lines of each page from a PDF, with PDFium."""

from __future__ import annotations

import re
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_double, create_string_buffer
from itertools import islice
from math import hypot
from typing import IO, Any
from unicodedata import normalize

import pypdfium2
import pypdfium2.raw as pdfium

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import Document, Look
from ooxml_numbering.read.pages.direction import RIGHT_TO_LEFT, in_reading_order
from ooxml_numbering.read.pages.lines import RAISED, UNSPACED_SIGN, WIDE_GAP, Line, Page, rows_of
from ooxml_numbering.read.pages.parts import parts_of
from ooxml_numbering.read.word import limits

MOST_PAGES = 10_000
MOST_BYTES = 1024 * limits.MEGABYTE

_LIBRARY = threading.RLock()  # PDFium must not be used by two threads at once, even for two files
_PAGES_AT_A_TIME = 50  # PDFium keeps all that it has parsed until the file is closed
_LONGEST_TEXT_STREAM = 100_000  # in bytes; a longer one is a picture or a large font
_WIDEST_LETTERS = 0.8  # in ems, on average. A wider line holds a gap, which TeX draws as part of one piece
_STAMP_LENGTH = 200  # a scan may bear this much text, such as a signing service's stamp
_DAMAGED = "This PDF is damaged or cut short. Get a fresh copy, or open it in a PDF reader and print it to a new PDF."
_PROTECTED = "This PDF is protected by a password. Open it with the password, and save a copy without one."
_SCAN = "a picture with no text, as a scan is. Run text recognition (OCR) on the file"
_GARBLED = "garbled, since the fonts do not say which letters they draw. Run text recognition (OCR) on the file"
_BROKEN = "damaged. Get a fresh copy of the file"

_COMPRESSED = re.compile(rb"/Filter\s*\[?\s*/FlateDecode[^>]{0,200}>>\s*stream\r?\n")
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")  # PDFium marks a hyphen that ends a line
_WORD = re.compile(r"\S+")
_NO_LETTER = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_CONTROLS = dict.fromkeys(range(32), " ") | dict.fromkeys((0x02, 0xAD, 0xFFFE), "-")
_PRINTED_FORMS = re.compile(r"[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]")  # with ligatures
_MAY_HAVE_LABEL = re.compile(r"[^\W\d_]*[^\w\s,]|\S*\s?\d|\S\s")
_LABEL_TOUCHING_WORD = re.compile(r"\d[\d.]{1,12}(?=[^\W\d_]|[“\"\[])")
_NOTE_NUMBER = re.compile(r"^\d{1,3}|\d(?=[.,;:)\]”’\"]*(?:\s|$))")
_BESIDE_UNSPACED = re.compile(rf"(?<={UNSPACED_SIGN.pattern}) | (?={UNSPACED_SIGN.pattern})")
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|-medi(?!um)", re.IGNORECASE)
_DIRECTIONS = ((1, 0, "right"), (0, 1, "top"), (-1, 0, "left"), (0, -1, "bottom"))


@contextmanager
def opened(stream: IO[bytes]) -> Iterator[Any]:
    """The PDF as pypdfium2 opens it. No other thread can use that library meanwhile."""
    if stream.seek(0, 2) > MOST_BYTES:
        raise limits.over_limit(f"it is a PDF of more than {MOST_BYTES // limits.MEGABYTE:,} MB")
    with _LIBRARY:
        try:
            pdf = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            is_protected = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
            raise UnreadableDocument(_PROTECTED if is_protected else _DAMAGED) from None
        with closing(pdf):
            if len(pdf) > MOST_PAGES:
                raise limits.over_limit(f"it has more than {MOST_PAGES:,} pages")
            yield pdf


def read_pdf(stream: IO[bytes], *, every_line: bool = False) -> Document:
    """The paragraphs of a PDF, with a note on the pages that cannot be read."""
    unread: dict[str, list[int]] = {}
    parts = parts_of(_pages(stream, unread), every_line=every_line)
    notes = [f"{_named(pages)} {cause}, and check it again." for cause, pages in unread.items()]
    if not parts[0].paragraphs:
        raise UnreadableDocument(" ".join(["This PDF has no text that can be read.", *notes]))
    return Document("pdf", parts, notes, unread_pages=sorted(page for pages in unread.values() for page in pages))


def _named(pages: list[int]) -> str:
    """``Pages 2, 5-9 were not read: each is``."""
    members = set(pages)
    firsts, lasts = ([page for page in pages if page + step not in members] for step in (-1, 1))
    runs = ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
    return f"Page {runs} was not read: it is" if len(pages) == 1 else f"Pages {runs} were not read: each is"


def _pages(stream: IO[bytes], unread: dict[str, list[int]]) -> Iterator[Page]:
    """Each page. One that cannot be read is also added to ``unread``, under its cause."""
    with opened(stream) as pdf:
        indices, is_encrypted = range(len(pdf)), pdfium.FPDF_GetSecurityHandlerRevision(pdf) >= 0
    if not is_encrypted:
        _refuse_broken_streams(stream)
    for first in indices[::_PAGES_AT_A_TIME]:
        with opened(stream) as pdf:
            batch = [_read_page(pdf, index) for index in indices[first : first + _PAGES_AT_A_TIME]]
        for number, page in enumerate(batch, first + 1):
            if page.unread:
                unread.setdefault(page.unread, []).append(number)
            yield page


def _refuse_broken_streams(stream: IO[bytes]) -> None:
    """PDFium gives as much of a page as it can inflate, and does not say that the rest is lost."""
    stream.seek(0)
    try:
        while block := stream.read(limits.MEGABYTE):
            for piece in block.split(b"endstream"):
                if len(piece) < _LONGEST_TEXT_STREAM and (header := _COMPRESSED.search(piece)):
                    zlib.decompressobj().decompress(piece[header.end() :], 30 * len(piece))
    except zlib.error:
        raise UnreadableDocument(_DAMAGED) from None


def _read_page(pdf: Any, index: int) -> Page:
    try:
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
            characters = Characters(text_page)
            if len(characters.text) < _STAMP_LENGTH and _is_picture(page):
                return Page(index + 1, [], unread=_SCAN)
            return characters.page(index + 1)
    except pypdfium2.PdfiumError:
        return Page(index + 1, [], unread=_BROKEN)


def _is_picture(page: Any) -> bool:
    """Whether images cover much of a page, or it has as many shapes as letters drawn in outline make."""
    shown = list(page.get_objects())
    boxes = [each.get_bounds() for each in shown if each.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    strokes = sum(pdfium.FPDFPath_CountSegments(each) for each in shown if each.type == pdfium.FPDF_PAGEOBJ_PATH)
    return bool(covered > page.get_width() * page.get_height() / 4 or strokes > 2000)


class Characters:
    """The characters of one page. PDFium is slow to ask about each, so it is asked about the ends of words."""

    def __init__(self, text_page: Any) -> None:
        self._page, count = text_page.raw, text_page.count_chars()
        self.text: str = text_page.get_text_range(errors="replace")
        if len(self.text) != count:  # some were left out, or take two places
            codes = (pdfium.FPDFText_GetUnicode(self._page, at) for at in range(count))
            self.text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        self._x, self._y, self._box, self._matrix = c_double(), c_double(), pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._font = create_string_buffer(128)
        self._sample = [at for at in range(0, count, count // 15 + 1) if not self.text[at].isspace()]
        self._turned = Counter(self._setting(at)[1] or 0 for at in self._sample or [0]).most_common(1)[0][0]
        self._along, self._across, self._far_side = _DIRECTIONS[self._turned]

    def page(self, number: int) -> Page:
        unmapped = [at for at in self._sample if pdfium.FPDFText_HasUnicodeMapError(self._page, at) == 1]
        if 2 * len(unmapped) > len(self._sample) or 4 * len(_NO_LETTER.findall(self.text)) > len(self.text):
            return Page(number, [], unread=_GARBLED)
        lines: list[Line | None] = []
        for found in _LINE.finditer(self.text):
            start, end = found.start(), found.start() + len(found[0].rstrip())
            # Most lines are drawn as one piece: in one font, and with no wide gap but after a label.
            is_one_piece = pdfium.FPDFText_CountRects(self._page, start, end - start) == 1
            is_plain = is_one_piece and not _MAY_HAVE_LABEL.match(found[0])
            for first, stop in [(start, end)] if is_plain else self._stretches(start, end, is_one_piece):
                line = self._line(first, stop, number, is_one_piece)
                is_wide = line and line.right - line.left > _WIDEST_LETTERS * line.size * len(line.text)
                if is_wide and is_one_piece and not UNSPACED_SIGN.search(found[0]):
                    lines += [self._line(*span, number, False) for span in self._stretches(first, stop, False)]
                else:
                    lines.append(line)
        page = Page(number, rows_of(filter(None, lines)), self._turned)
        return in_reading_order(page, self._as_seen) if RIGHT_TO_LEFT.search(self.text) else page

    def _stretches(self, start: int, end: int, is_one_piece: bool) -> Iterator[tuple[int, int]]:
        """What PDFium takes for a line, cut at wide gaps and at a tab after one of its first words."""
        if label := _LABEL_TOUCHING_WORD.match(self.text, start, end):
            is_other_piece = pdfium.FPDFText_CountRects(self._page, label.end() - 1, 2) > 1
            if is_other_piece and abs(self._origin(label.end())[0] - self._end(label.end() - 1)) > 0.2:
                yield label.span()
                start = label.end()
        words = [word.span() for word in islice(_WORD.finditer(self.text, start, end), 4 if is_one_piece else None)]
        size, y = self._setting(words[len(words) // 2][0])[0], self._origin(start)[1]
        places = [self._origin(following) for following, _ in words[1:]]
        gaps = [(x - self._end(last - 1)) / size for (x, _), (_, last) in zip(places, words, strict=False)]
        for at, gap in enumerate(gaps):
            # In a justified line, the next space is as wide.
            is_tab = at < 2 and gap > max(0.5, 1.6 * gaps[at + 1] if at + 1 < len(gaps) else 0.65)
            if is_tab or not -WIDE_GAP < gap < WIDE_GAP or abs(places[at][1] - y) > 0.7 * size:
                yield start, words[at][1]
                start, y = words[at + 1][0], places[at][1]
        yield start, end

    def _line(self, start: int, end: int, page: int, is_one_piece: bool) -> Line | None:
        """``None`` for a stamp that is set at an angle."""
        (size, turned), (left, y), is_bold = self._setting(start), self._origin(start), self._is_bold(start)
        if turned != self._turned:
            return None
        text, look = self.text[start:end], Look(is_bold, is_bold, round(size * 2) / 2)
        if not is_one_piece:
            final = start + text.rfind(" ") + 1  # the last word tells whether all is bold
            look = look._replace(bold=self._is_bold(final)) if is_bold else look
            size, y = max(size, self._setting(final)[0]), max(y, self._origin(final)[1])
            for number in _NOTE_NUMBER.finditer(text):
                at = number.end() - 1
                while at >= 0 and text[at] in "0123456789" and y - self._origin(start + at)[1] > size / 5:
                    text, at = text[:at] + text[at].translate(RAISED) + text[at + 1 :], at - 1
            # PDFium makes a space of the little room that is left between Chinese and Latin letters.
            for gap in reversed(list(_BESIDE_UNSPACED.finditer(text))) if UNSPACED_SIGN.search(text) else ():
                if pdfium.FPDFText_IsGenerated(self._page, start + gap.start()) == 1:
                    text = text[: gap.start()] + text[gap.end() :]
        return Line(_plain(text), left, self._end(end - 1), y, size, page, (start, end), look)

    def _as_seen(self, line: Line) -> Iterator[Line]:
        """Each character of a line as a line of its own."""
        for at in range(*line.source):
            if not self.text[at].isspace():
                left, right = self._origin(at)[0], self._end(at)
                yield Line(_plain(self.text[at]), left, right, line.y, line.size, line.page, (at, at + 1), line.look)

    def _origin(self, at: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._page, at, self._x, self._y)
        x, y = self._x.value, self._y.value
        return x * self._along + y * self._across, x * self._across - y * self._along

    def _end(self, at: int) -> float:
        pdfium.FPDFText_GetLooseCharBox(self._page, at, self._box)
        return float(getattr(self._box, self._far_side) * (self._along + self._across))

    def _setting(self, at: int) -> tuple[float, int | None]:
        """A character's size as printed, and its quarter turns: ``None`` for any other angle."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._page, at, matrix)
        a, b = matrix.a, matrix.b
        size = abs(pdfium.FPDFText_GetFontSize(self._page, at)) * hypot(matrix.c, matrix.d)
        turned = (0 if a > 0 else 2) if abs(b) <= abs(a) / 8 else (1 if b > 0 else 3) if abs(a) < abs(b) / 8 else None
        return size if size > 2 else 10, turned  # a bitmap font has a scale of its own

    def _is_bold(self, at: int) -> bool:
        """By the font's name, since the weights that PDFs give are mostly wrong."""
        has_name = pdfium.FPDFText_GetFontInfo(self._page, at, self._font, len(self._font), None)
        return bool(has_name and _BOLD.search(self._font.value))


def _plain(text: str) -> str:
    """The text as it was typed, without ligatures and the forms that letters take in print."""
    if text.isascii() and text.isprintable():
        return text
    if len(text) == 1 and _NO_LETTER.match(text):  # a bullet from a font of symbols
        return "•"
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_CONTROLS)
    return _PRINTED_FORMS.sub(lambda form: normalize("NFKC", form[0]), text)
