"""Open any source, and choose the reader for it."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Protocol, TypeAlias

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import MAIN_PART, Document, Part, View
from ooxml_numbering.read import plain
from ooxml_numbering.read.word import foreign, limits
from ooxml_numbering.read.word.package import open_package
from ooxml_numbering.read.word.reader import WordReader
from ooxml_numbering.read.word.walk import Detail

WORD_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")
MARKDOWN_SUFFIXES = (".md", ".markdown")
TEXT_SUFFIXES = (".txt", *MARKDOWN_SUFFIXES)
LATEX_SUFFIXES = (".toc", ".cot")
_OTHER_SIGNATURES = (b"PK\x03\x04", foreign.OLE_SIGNATURE, b"{\\rtf")


class Saveable(Protocol):
    """A python-docx ``Document`` or a docxtpl template."""

    def save(self, path_or_stream: Any, /) -> Any: ...


Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | Saveable


class NamedBytes(io.BytesIO):
    """A document in memory. Text formats are known by the name."""

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(data)
        self.name = name

    def __str__(self) -> str:
        return str(self.name)


def path_of(source: Source) -> str | None:
    """The path of a source that is one, or the name of an open file."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)
    return name if isinstance(name, str) else None


@contextmanager
def open_source(source: Source) -> Iterator[IO[bytes]]:
    """A seekable stream of the source's bytes, at its start. The source itself is left as it was."""
    if isinstance(source, str) and not source:
        raise UnreadableDocument("The path is empty. Name a document.")
    if isinstance(source, str | os.PathLike):
        with _open_path(Path(source)) as stream:
            yield stream
    elif isinstance(source, bytes | bytearray | memoryview):
        yield io.BytesIO(source)
    elif hasattr(source, "read"):
        yield io.BytesIO(_read_stream(source))
    elif hasattr(source, "template_file") and getattr(source, "docx", None) is None:  # docxtpl, not yet rendered
        with open_source(source.template_file) as stream:
            yield stream
    elif hasattr(source, "save"):
        # A docxtpl template's own save() changes it, so the python-docx document inside is saved instead.
        buffer = io.BytesIO()
        getattr(source, "docx", source).save(buffer)
        if pending := replacements(source):
            kind: Any = type(source)
            vars(clone := kind(buffer)).update(pending, pic_map={})
            clone.save(buffer := io.BytesIO())
        buffer.seek(0)
        yield buffer
    else:
        raise TypeError(
            f"Expected a path, bytes, a binary file or a python-docx Document, not {type(source).__name__}."
        )


def replacements(source: Source) -> dict[str, object]:
    """The pictures and parts that a docxtpl template is to replace, which it does only as it saves."""
    names = ("pics_to_replace", "crc_to_new_media", "crc_to_new_embedded", "zipname_to_replace")
    return {name: pending for name in names if (pending := getattr(source, name, None))}


def load(
    source: Source, *, view: View = "accepted", detail: Detail = Detail.STRUCTURE, encoding: str | None = None
) -> Document:
    """Read a source. Word files and PDFs are known by their content, and text files by their suffix."""
    name = os.path.basename(path_of(source) or "")
    suffix = os.path.splitext(name)[1].lower()
    with open_source(source) as stream:
        if is_pdf(stream, name):
            from ooxml_numbering.read.pages.pdf import read_pdf  # which loads PDFium

            return read_pdf(stream)
        if suffix in TEXT_SUFFIXES + LATEX_SUFFIXES and not _head(stream).startswith(_OTHER_SIGNATURES):
            data = _read_text_file(stream)
            if suffix in LATEX_SUFFIXES:  # which may be empty: LaTeX writes such files
                # Every entry ends in ASCII, so anything else at the end is of a file cut short, perhaps in mid-letter.
                text = plain.decode(data.rstrip(bytes(range(128, 256))), encoding, plain.LATEX_ENCODINGS)
                return Document("latex", [Part(MAIN_PART)], source_text=text, path=path_of(source))
            if not data:
                raise UnreadableDocument(foreign.describe_bytes(data, name))
            return plain.read_text(plain.decode(data, encoding), markdown=suffix in MARKDOWN_SUFFIXES)
        document = WordReader(open_package(stream, name)).read(view=view, detail=detail)
    document.from_template = hasattr(source, "template_file")
    return document


def is_pdf(stream: IO[bytes], name: str) -> bool:
    """Readers allow anything before a PDF's signature, but text may merely mention one."""
    head = _head(stream)
    if name.lower().endswith(TEXT_SUFFIXES + LATEX_SUFFIXES) or head.startswith(_OTHER_SIGNATURES):
        return head.startswith(b"%PDF-")
    return b"%PDF-" in head


def _head(stream: IO[bytes]) -> bytes:
    head = stream.read(1024)
    stream.seek(0)
    return head


def _read_text_file(stream: IO[bytes]) -> bytes:
    data = stream.read(limits.WHOLE_PART_BYTES + 1)
    if len(data) > limits.WHOLE_PART_BYTES:
        raise limits.over_limit(f"it is a text file of more than {limits.WHOLE_PART_BYTES // limits.MEGABYTE} MB")
    if max(data.count(b"\n"), data.count(b"\r")) > limits.PARAGRAPHS:
        raise limits.over_limit(f"it has more than {limits.PARAGRAPHS:,} lines")
    return data


def _open_path(path: Path) -> IO[bytes]:
    try:
        stream = path.open("rb")
        if stream.seekable():
            return stream
        with stream:
            return io.BytesIO(stream.read())
    except FileNotFoundError:
        raise UnreadableDocument("There is no such file. Check the path.") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # Windows reports a folder as a matter of permissions
            raise UnreadableDocument("This is a folder, not a file. Name a document inside it.") from None
        reason = getattr(error, "strerror", None) or error
        raise UnreadableDocument(f"The file cannot be opened ({reason}). Check its path and permissions.") from None


def _read_stream(stream: Any) -> bytes:
    """All the bytes, even if the stream has just been written and stands at its end."""
    if not isinstance(stream.read(0), bytes):
        raise TypeError("The file must be opened in binary mode.")
    position = stream.tell() if getattr(stream, "seekable", bool)() else None
    if position is not None:
        stream.seek(0)
    data: bytes = stream.read()
    if position is not None:
        stream.seek(position)
    return data
