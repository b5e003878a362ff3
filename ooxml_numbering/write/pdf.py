"""Mark findings in a copy of a PDF, each with a highlight that holds a note."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from ctypes import POINTER, c_ushort, cast
from datetime import UTC, datetime
from itertools import zip_longest
from typing import IO, Any

import pypdfium2.raw as pdfium

from ooxml_numbering.model.document import Document
from ooxml_numbering.model.stamp import read_stamp, stamp_for
from ooxml_numbering.read.pages.pdf import Characters, opened
from ooxml_numbering.write.comments import Remark

_YELLOW = 255, 225, 70, 255
_SIGNED = "The PDF is digitally signed. The signature does not hold in the copy, so keep the original."

_Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


def with_highlights(
    source: IO[bytes], document: Document, remarks: Sequence[Remark], author: str
) -> tuple[bytes, list[str]]:
    """The copy and any notes on it. ``document`` is the PDF as read with every line."""
    with opened(source) as pdf:
        kept = set()
        for index in range(len(pdf)):
            with closing(pdf[index]) as page:
                kept |= {(index + 1, text) for text in _remove_unanswered(page)}
        for remark in remarks:
            lines = [remark.headline, *filter(None, remark.lines)]
            note = "\n".join([*lines, str(stamp_for(remark.topic, lines))])
            number, pieces = _pieces(document, remark)
            if (number, "".join(note.split())) not in kept:
                with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as text_page:
                    _highlight(page, [_box(text_page, *piece) for piece in pieces], note, author)
        copy = io.BytesIO()
        pdf.save(copy)
        return copy.getvalue(), [_SIGNED] if pdfium.FPDF_GetSignatureCount(pdf) > 0 else []


def _remove_unanswered(page: Any) -> Iterator[str]:
    """Take out the notes of an earlier run, and give the words of those that stay, without spaces."""
    ours, answered, windows = {}, set(), {}
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        if (stamp := read_stamp(text := text_of(annotation, b"Contents"))) and stamp[1]:
            ours[index] = "".join(text.split())
        answered.add(_linked(page, annotation, b"IRT"))
        windows[index] = _linked(page, annotation, b"Popup")
        pdfium.FPDFPage_CloseAnnot(annotation)
    stale = ours.keys() - answered
    for index in sorted(stale | {windows[each] for each in stale} - {-1}, reverse=True):
        pdfium.FPDFPage_RemoveAnnot(page, index)
    return (ours[index] for index in ours.keys() & answered)


def text_of(annotation: Any, key: bytes) -> str:
    size = pdfium.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = (c_ushort * (size // 2))()
    pdfium.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


def _linked(page: Any, annotation: Any, key: bytes) -> int:
    """The index of the annotation that this one names under a key, or -1."""
    other = pdfium.FPDFAnnot_GetLinkedAnnot(annotation, key)
    index: int = pdfium.FPDFPage_GetAnnotIndex(page, other)
    pdfium.FPDFPage_CloseAnnot(other)
    return index


def _pieces(document: Document, remark: Remark) -> tuple[int, list[tuple[tuple[int, ...], str, str]]]:
    """A remark's page, and for each of its lines there: the source, the words before the remark's, and its own."""
    part = next(part for part in document.parts if part.name == remark.part)
    paragraph = next(each for each in part.paragraphs if each.index >= remark.paragraph_index and each.text)
    lines, text = part.lines[paragraph.index], paragraph.text
    start, end = remark.span or (0, 0)
    start = min(start, len(text) - 1)
    page = document.page_of(paragraph.index, part.name, start) or 1
    pieces = []
    for line, following in zip_longest(lines, lines[1:]):
        stop = following.offset if following else len(text)
        if line.page == page and start < stop and line.offset < max(end, start + 1):
            pieces.append((line.source, text[line.offset : start], text[max(start, line.offset) : min(end, stop)]))
    return page, pieces


def _box(text_page: Any, source: tuple[int, ...], before: str, words: str) -> _Box:
    """Where the words stand in a line. The whole line, if there are none or they are printed otherwise."""
    text = Characters(text_page).text
    places = [at for span in zip(source[::2], source[1::2], strict=True) for at in range(*span) if text[at].strip()]
    printed, wanted, due = "".join(text[at] for at in places), "".join(words.split()), len("".join(before.split()))
    if found := [at for at in range(len(printed)) if wanted and printed.startswith(wanted, at)]:
        first = min(found, key=lambda at: abs(at - due))
        places = places[first : first + len(wanted)]
    lefts, bottoms, rights, tops = zip(*(text_page.get_charbox(at, loose=True) for at in places), strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _highlight(page: Any, boxes: list[_Box], note: str, author: str) -> None:
    annotation = pdfium.FPDFPage_CreateAnnot(page, pdfium.FPDF_ANNOT_HIGHLIGHT)
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    pdfium.FPDFAnnot_SetRect(annotation, pdfium.FS_RECTF(min(lefts), max(tops), max(rights), min(bottoms)))
    for left, bottom, right, top in boxes:
        corners = pdfium.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
        pdfium.FPDFAnnot_AppendAttachmentPoints(annotation, corners)
    pdfium.FPDFAnnot_SetColor(annotation, pdfium.FPDFANNOT_COLORTYPE_Color, *_YELLOW)
    pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_PRINT)
    for key, value in ((b"Contents", note), (b"T", author), (b"M", datetime.now(UTC).strftime("D:%Y%m%d%H%M%SZ"))):
        wide = (value + "\0").encode("utf-16-le", "replace")
        pdfium.FPDFAnnot_SetStringValue(annotation, key, cast(wide, POINTER(c_ushort)))  # type: ignore[arg-type]
    pdfium.FPDFPage_CloseAnnot(annotation)
